extends "support/suite.gd"
## What a screen line shows across its width.


func test_gradient_runs_from_the_shape_outward_and_multiplies_the_color():
	var distances = (await _add_box_and_measure()).distances()
	var gradient = _gradient([0.0, 0.5], [Color.RED, Color(0, 1, 1)])
	gradient.interpolation_mode = Gradient.GRADIENT_INTERPOLATE_CONSTANT
	var style = _outline({outline_color = Color.YELLOW, thickness = 16, gradient = gradient})
	for gap in [0.0, 6.0]:
		style.gap = gap
		var picture = await stage.capture()
		check_picture(picture, _between(distances, gap, gap + 8), "inner half")
		check_picture(picture, _between(distances, gap + 8, gap + 16), "outer half", Picture.GREEN)
		check_near(picture.area(Picture.BLUE), distances.count(0.0), 1.0, "the blue area")


func test_gradient_makes_a_crisp_line_with_a_soft_glow():
	var distances = (await _add_box_and_measure()).distances()
	var gradient = _gradient([0.2, 0.201, 1.0], [Color.WHITE, Color(1, 1, 1, 0.5), Color(1, 1, 1, 0)])
	_outline({thickness = 20, gradient = gradient})
	var expectation = Expectation.new(distances.size())
	for i in distances.size():
		if distances[i] > 0.0:  # a pixel either way, as for any width
			expectation.lows[i] = gradient.sample((distances[i] + 0.75) / 20).a - Expectation.ROUNDING
			expectation.highs[i] = gradient.sample((distances[i] - 1.5) / 20).a + Expectation.ROUNDING
	check_picture(await stage.capture(), expectation)


func test_gradient_multiplies_a_soft_profile():
	var silhouette = await _add_box_and_measure()
	var style = _outline({thickness = 12, gradient = _gradient([0.0], [Color(1, 1, 1, 0.5)])})
	style.profile = OutlineStyle.PROFILE_FADE
	check_picture(await stage.capture(), Expectation.fade(silhouette, 12).translucent(0.5), "fade")
	style.profile = OutlineStyle.PROFILE_BLUR
	check_picture(await stage.capture(), Expectation.blur(silhouette, 12).translucent(0.5), "blur")


func test_edit_of_a_gradient_shows_in_the_same_frame():
	var silhouette = await _add_box_and_measure()
	var style = _outline({thickness = 6, gradient = _gradient([0.0], [Color.WHITE])})
	check_picture(await stage.capture(), Expectation.line(silhouette, 6))
	style.gradient.set_color(0, Color(1, 1, 1, 0.25))
	check_picture(await stage.capture(), Expectation.line(silhouette, 6).translucent(0.25), "edited")
	style.gradient = null
	check_picture(await stage.capture(), Expectation.line(silhouette, 6), "removed")


func test_gap_moves_the_line_out_or_in():
	await _add_box_and_measure()
	await _check_gaps([_outline({})], [2.0, 8.0, 24.0, -2.0, -4.0, -14.0])


func test_gap_holds_in_a_hole():
	stage.add_shape(Meshes.torus(1.0, 2.2))
	await _check_gaps([_outline({})], [6.0, -8.0])


func test_gap_is_measured_from_a_whole_merged_group():
	var style = OutlineStyle.new()
	style.outline_color = Color.RED
	style.merge_group = true
	for at in [Vector3(-1.1, 0.4, 0), Vector3(0, -0.6, 0.5), Vector3(1.2, 0.5, -1)]:
		stage.add_outline(stage.add_shape(Meshes.sphere(1.1), at)).style = style
	await _check_gaps([style], [8.0, -4.0, -10.0])


func test_gap_is_measured_from_a_group_whose_members_differ():
	var styles = []
	for x in [-0.8, 0.8]:
		var ball = stage.add_shape(Meshes.sphere(1.3), Vector3(x, 0, x))
		styles.append(stage.add_outline(ball, {merge_group = true}).style)
	styles[1].outline_color = Color.YELLOW
	await _check_gaps(styles, [3.0, 8.0])

	# Each member draws its own inner line, so the two meet in a mitre and not round the corner.
	var outer_ramp = _between((await stage.silhouette()).distances(), -4, 0)
	var insets = PackedFloat32Array()
	insets.resize(stage.size.x * stage.size.y)
	var own
	for ball in stage.find_children("*", "MeshInstance3D", false, false):
		own = (await stage.silhouette(ball)).insets()
		for i in own.size():
			insets[i] = maxf(insets[i], own[i])
	for style in styles:
		style.gap = -4.0
	var expectation = _between(insets, 0, 4).joined_with(outer_ramp)
	for i in own.size():
		if own[i] == 1.0:  # the nearer ball hides the other's line, and its own has a smooth edge
			expectation.lows[i] = 0.0
	check_picture(await stage.capture(), expectation, "inner line")


func test_gap_is_in_the_unit_of_the_thickness():
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var distances = (await _add_box_and_measure()).distances()
	_outline({thickness_unit = OutlineStyle.UNIT_WORLD, thickness = 0.25, gap = 0.5})
	check_picture(await stage.capture(), _between(distances, 12, 18))


func test_inner_line_is_not_drawn_along_the_border_or_an_occluder():
	stage.add_shape(Meshes.sphere(2.0), Vector3(3, 0, 0))
	var insets = (await stage.silhouette_past_border(24)).insets()
	_outline({thickness = 4, gap = -8})
	var pole = stage.add_shape(Meshes.quad(0.5, 8), Vector3(1.5, 0, 4))
	var expectation = _between(insets, 4, 8).hidden_by(await stage.silhouette(pole))
	check_picture(await stage.capture(), expectation)


func _add_box_and_measure():
	stage.add_shape(Meshes.box()).rotation = TILT
	return await stage.silhouette()


## Outlines the first shape, and returns the style.
func _outline(properties):
	return stage.add_outline(stage.find_children("*", "MeshInstance3D", false, false)[0], properties).style


func _gradient(offsets, colors):
	var gradient = Gradient.new()
	gradient.offsets = offsets
	gradient.colors = colors
	return gradient


func _check_gaps(styles, gaps):
	var silhouette = await stage.silhouette()
	var distances = silhouette.distances()
	var insets = silhouette.insets()
	for gap in gaps:
		for style in styles:
			style.gap = gap
		var outer = _between(distances, gap, gap + 4)
		var expectation = outer.joined_with(_between(insets, -gap - 4, -gap))
		check_picture(await stage.capture("gap-%s" % gap), expectation, "gap of %s px" % gap)


## A line between two distances from the edge, each to within a pixel as in Expectation.line.
func _between(distances, from_px, to_px):
	var expectation = Expectation.new(distances.size())
	for i in distances.size():
		var from_edge = distances[i] - 0.5
		if distances[i] > 0.0 and from_edge > from_px - 1.25 and from_edge < to_px + 1.0:
			expectation.highs[i] = 1.0
			if from_edge >= from_px + 1.0 and from_edge <= to_px - 1.25:
				expectation.lows[i] = 1.0 - Expectation.ROUNDING
	return expectation
