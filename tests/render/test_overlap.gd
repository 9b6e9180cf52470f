extends "support/suite.gd"
## Several parts, or several outlines, in one frame.


func test_translucent_line_blends_once_over_many_parts(technique):
	var group = stage.add_group()
	for i in 4:
		stage.add_shape(Meshes.sphere(), Vector3(0.4 * i - 0.6, 0.1 * i, 0.5 * (i % 2)), group)
	stage.add_outline(group, {technique = technique, thickness = 10, outline_transparency = 0.5})
	await _check_blended_once(technique)


func test_translucent_line_blends_once_where_a_shape_overlaps_itself(technique):
	var ring = stage.add_shape(Meshes.torus())
	ring.rotation = Vector3(1.1, 0.2, 0)
	stage.add_outline(ring, {technique = technique, thickness = 10, outline_transparency = 0.5})
	await _check_blended_once(technique)


func test_translucent_line_blends_once_over_merged_members(technique):
	for i in 3:
		stage.add_outline(
			stage.add_shape(Meshes.sphere(), Vector3(0.8 * i - 0.8, 0, -0.5 * i)),
			{technique = technique, thickness = 10, outline_transparency = 0.5, merge_group = true}
		)
	var picture = await stage.capture()
	var expectation = Expectation.line(await stage.silhouette(), 10, technique)
	check_picture(picture, expectation.translucent(0.5))


func test_each_outline_has_its_own_color_width_and_profile():
	var styles = [
		{thickness = 2},
		{thickness = 14, profile = OutlineStyle.PROFILE_BLUR},
		{thickness = 5, technique = OutlineStyle.TECHNIQUE_HULL},
		{thickness = 11, outline_color = Color.GREEN},
		{thickness = 12, outline_color = Color.GREEN, profile = OutlineStyle.PROFILE_FADE},
	]
	var balls = []
	for i in styles.size():
		var at = Vector3(2.6 * (i % 3 - 1), 1.4 if i < 3 else -1.4, 0)
		balls.append(stage.add_shape(Meshes.sphere(0.7), at))
		stage.add_outline(balls[i], styles[i])
	var picture = await stage.capture()
	var shapes = []
	for ball in balls:
		shapes.append(await stage.silhouette(ball))

	var red = Expectation.line(shapes[0], 2).joined_with(Expectation.blur(shapes[1], 14))
	red.joined_with(Expectation.line(shapes[2], 5, OutlineStyle.TECHNIQUE_HULL))
	check_picture(picture, red, "red lines")
	var green = Expectation.line(shapes[3], 11).joined_with(Expectation.fade(shapes[4], 12))
	check_picture(picture, green, "green lines", Picture.GREEN)


func test_crowd_of_outlines_keeps_every_line(technique):
	var reds = stage.add_group()
	var greens = stage.add_group()
	var mesh = Meshes.sphere(0.15)
	for i in 88:
		var at = Vector3(0.68 * (i % 11 - 5), 0.68 * (i / 11 - 3.5), 0)
		if i % 2:
			stage.add_outline(stage.add_shape(mesh, at, reds), {technique = technique})
		else:
			var style = {technique = technique, thickness = 2, outline_color = Color.GREEN}
			stage.add_outline(stage.add_shape(mesh, at, greens), style)
	var picture = await stage.capture()
	var red = Expectation.line(await stage.silhouette(reds), 4, technique)
	check_picture(picture, red, "red lines")
	var green = Expectation.line(await stage.silhouette(greens), 2, technique)
	check_picture(picture, green, "green lines", Picture.GREEN)


func test_pile_of_wide_outlines_keeps_its_outer_line(technique):
	var mesh = Meshes.sphere(0.8)
	for i in 40:
		var at = Vector3(cos(i * 2.4), sin(i * 2.4), 0) * 0.2 * sqrt(i) + Vector3(0, 0, -0.05 * i)
		stage.add_outline(stage.add_shape(mesh, at), {technique = technique, thickness = 16})
	var picture = await stage.capture()
	var pile = await stage.silhouette()
	check_picture(picture, Expectation.line(pile, 16, technique).ignoring(pile))


func test_nearer_outline_covers_a_further_one(technique):
	await _check_layers(technique, 8, technique, 8)


func test_nearer_translucent_line_is_drawn_over_a_further_one(technique):
	var near = stage.add_shape(Meshes.sphere(), Vector3(-0.7, 0, 0.5))
	var far = stage.add_shape(Meshes.sphere(), Vector3(0.9, 0.2, -5))
	var style = {technique = technique, thickness = 8, outline_transparency = 0.5}
	stage.add_outline(near, style)
	stage.add_outline(far, style.merged({outline_color = Color.GREEN}))
	var picture = await stage.capture()
	var line = Expectation.line(await stage.silhouette(near), 8, technique).translucent(0.5)
	if is_compatibility() and technique == OutlineStyle.TECHNIQUE_SCREEN:
		# Crossing screen lines mix in linear light, and Compatibility then blends that in sRGB.
		var crossed = 0.75 * Color(2.0 / 3, 0, 0).linear_to_srgb().r
		var green = picture.amounts(Picture.GREEN)
		for i in green.size():
			line.highs[i] += crossed - 0.5 if green[i] > 0.0 and line.highs[i] > 0.02 else 0.0
	check_picture(picture, line)


func test_thin_line_in_front_does_not_bite_a_wide_one(technique):
	await _check_layers(technique, 2, technique, 20)


func test_thin_line_behind_does_not_bite_a_wide_one(technique):
	await _check_layers(technique, 20, technique, 2)


func test_nearer_outline_covers_one_of_the_other_technique(technique):
	var is_hull = technique == OutlineStyle.TECHNIQUE_HULL
	var other = OutlineStyle.TECHNIQUE_SCREEN if is_hull else OutlineStyle.TECHNIQUE_HULL
	await _check_layers(technique, 8, other, 8)


## A hull may draw contours on its own shape, but those too must blend once.
func _check_blended_once(technique):
	var picture = await stage.capture()
	var silhouette = await stage.silhouette()
	var expectation = Expectation.line(silhouette, 10, technique)
	if technique == OutlineStyle.TECHNIQUE_HULL:
		expectation.ignoring(silhouette)
	check_picture(picture, expectation.translucent(0.5))


## A red line in front of a green one. The two balls then trade roles, so that the order in which
## they were made cannot decide.
func _check_layers(near_technique, near_px, far_technique, far_px):
	var balls = [stage.add_shape(Meshes.sphere()), stage.add_shape(Meshes.sphere())]
	var outlines = balls.map(stage.add_outline)
	for near in 2:
		var far = 1 - near
		balls[near].position = Vector3(-0.7, 0, 1.5)
		balls[far].position = Vector3(0.9, 0.2, -2.5)
		_restyle(outlines[near], near_technique, near_px, Color.RED)
		_restyle(outlines[far], far_technique, far_px, Color.GREEN)
		var picture = await stage.capture()
		var front = await stage.silhouette(balls[near])
		var back = await stage.silhouette(balls[far])
		check_picture(picture, Expectation.line(front, near_px, near_technique), "near line")
		var behind = Expectation.line(back, far_px, far_technique)
		behind.hidden_by(front, Expectation.HULL_SHARE * near_px - 0.5, near_px + 1.5)
		check_picture(picture, behind, "far line", Picture.GREEN)


func _restyle(outline, technique, width_px, color):
	outline.style.technique = technique
	outline.style.thickness = width_px
	outline.style.outline_color = color
