extends "support/suite.gd"
## What hides a line, and what must not.

const WIDTH = 6


func test_box_on_a_floor_keeps_the_line_at_its_base(technique):
	stage.add_floor()
	var box = stage.add_shape(Meshes.box(), Vector3(0, 1, 0))
	box.rotation.y = 0.6
	await _check_whole_line(box, technique, WIDTH)


func test_ball_on_a_floor_keeps_a_wide_line(technique):
	stage.add_floor()
	await _check_whole_line(stage.add_shape(Meshes.sphere(), Vector3(0, 1, 0)), technique, 16)


func test_floor_at_a_grazing_angle_leaves_the_line(technique):
	stage.add_floor(8.0)
	var box = stage.add_shape(Meshes.box(), Vector3(0, 1, 0))
	box.rotation.y = 0.6
	await _check_whole_line(box, technique, WIDTH)


func test_sheet_on_a_floor_keeps_the_line_at_its_near_edge(technique):
	stage.add_floor(40.0)
	var rug = stage.add_shape(Meshes.quad(3), Vector3(0, 0.01, 0))
	rug.rotation = Vector3(-PI / 2, 0.4, 0)
	await _check_whole_line(rug, technique, WIDTH)


func test_box_on_a_hilltop_keeps_the_line_at_its_base():
	stage.add_floor().hide()
	var hill = CylinderMesh.new()
	hill.top_radius = 1.5
	hill.bottom_radius = 6.0
	stage.add_scenery(hill, Vector3(0, -1, 0))
	var box = stage.add_shape(Meshes.box(), Vector3(0, 1, 0))
	box.rotation.y = 0.6
	await _check_whole_line(box, OutlineStyle.TECHNIQUE_SCREEN, 16)


func test_rough_ground_leaves_a_wide_line():
	var ground = PlaneMesh.new()
	ground.size = Vector2(8, 8)
	ground.subdivide_width = 40
	ground.subdivide_depth = 40
	stage.add_scenery(Meshes.displaced(ground, func(at):
		return at + Vector3.UP * 0.12 * (sin(5.0 * at.x) * sin(6.0 * at.z) - 1.0)))
	var box = stage.add_shape(Meshes.box(), Vector3(0, 1, 0))
	box.rotation.y = 0.6
	stage.add_outline(box, {thickness = 20})
	for pitch in [35.0, 6.0]:
		stage.add_floor(pitch).free()
		await check_outline(20)


func test_floor_before_a_wall_shows_no_line_of_what_is_behind_it():
	stage.add_floor(5.0)
	stage.add_scenery(Meshes.quad(20), Vector3(0, 0, 3))
	stage.add_outline(stage.add_shape(Meshes.box(), Vector3(0, 1, -1)), {thickness = 24})
	await check_no_outline()


## Its side is seen edge-on, so the depth of its rim differs widely from pixel to pixel.
func test_line_of_a_sunk_box_ends_without_speckles():
	stage.add_floor()
	var box = stage.add_shape(Meshes.box(3.0), Vector3(0, 0.9, 0))
	stage.add_outline(box, {thickness = 12})
	for turn in [0.2, 0.25, 0.3, 0.35]:
		box.rotation.y = turn
		var red = (await stage.capture()).amounts(Picture.RED)
		var speckles = 0
		for i in range(stage.size.x, red.size() - stage.size.x):
			var steps = Vector2(red[i] - red[i - stage.size.x], red[i] - red[i + stage.size.x])
			speckles += int(minf(steps.x, steps.y) > 0.5 or maxf(steps.x, steps.y) < -0.5)
		# Each of the line's two ends may have a tooth.
		check(speckles <= 2, "at %s, %d pixels are unlike those above and below" % [turn, speckles])
	check((await stage.capture()).area() > 1000, "the box has no line")


func test_wall_just_behind_leaves_the_line(technique):
	stage.add_scenery(Meshes.quad(20), Vector3(0, 0, -1.01))
	await _check_whole_line(stage.add_shape(Meshes.sphere()), technique, WIDTH)


func test_wall_at_a_grazing_angle_leaves_the_line_of_what_hangs_on_it(technique):
	var wall = stage.add_scenery(Meshes.quad(16))
	wall.rotation.y = deg_to_rad(78)
	var shape = stage.add_shape(null)
	stage.add_outline(shape, {technique = technique, thickness = WIDTH})
	for mesh in [Meshes.quad(3), Meshes.box(3, 2, 0.1), Meshes.box(3, 2, 1)]:
		shape.mesh = mesh
		shape.transform = wall.transform.translated_local(Vector3(0, 0, 0.005 - mesh.get_aabb().position.z))
		await check_outline(WIDTH, technique)


func test_pillar_just_behind_a_wall_shows_no_line_along_its_side(technique):
	var pillar = stage.add_shape(Meshes.box(2, 10, 2))
	pillar.rotation.y = 0.25
	stage.add_outline(pillar, {technique = technique, thickness = WIDTH})
	stage.add_scenery(Meshes.quad(20), Vector3(0, 0, 1.6))
	await check_no_outline()


func test_occluder_hides_the_line_and_gets_none_along_its_edge(technique):
	await _check_occluded(technique, Meshes.quad(4, 8), Vector3(2, 0, 4))


func test_thin_pole_cuts_the_line(technique):
	await _check_occluded(technique, Meshes.quad(0.25, 8), Vector3(0, 0, 4))


## Near its rim it slopes away like a floor that passes behind the shape.
func test_round_occluder_hides_a_wide_line_up_to_its_rim():
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var ball = stage.add_shape(Meshes.sphere(), Vector3(-1, 0, 0))
	var occluder = stage.add_shape(Meshes.sphere(1.5))
	stage.add_outline(ball, {thickness = 32})
	for place in [Vector3(1.2, 0.5, 2), Vector3(2, 0, 2), Vector3(1.6, -1.5, 3)]:
		occluder.position = place
		var picture = await stage.capture()
		var expectation = Expectation.line(await stage.silhouette(ball), 32)
		check_picture(picture, await _behind(occluder, ball, expectation), "behind %s" % place)


func test_wall_just_below_a_shape_hides_the_line_from_a_level_camera():
	await _check_occluded(OutlineStyle.TECHNIQUE_SCREEN, Meshes.quad(8, 2), Vector3(0, -2.3, 2))


func test_neighbour_at_the_same_depth_leaves_a_wide_line():
	stage.add_scenery(Meshes.sphere(1.5), Vector3(1.7, 0, 0))
	await _check_whole_line(
		stage.add_shape(Meshes.sphere(), Vector3(-1, 0, 0)), OutlineStyle.TECHNIQUE_SCREEN, 32
	)


func test_floor_shows_the_line_on_both_sides_of_a_rail():
	stage.add_floor(12.0)
	var box = stage.add_shape(Meshes.box(), Vector3(0, 1, 0))
	var rail = stage.add_shape(Meshes.quad(8, 0.1), Vector3(0, 1.42, 6))
	stage.add_outline(box, {thickness = 20})
	var picture = await stage.capture()
	var expectation = Expectation.line(await stage.silhouette(box), 20)
	check_picture(picture, await _behind(rail, box, expectation))


func test_occluder_hides_the_line_from_an_orthographic_camera(technique):
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	await _check_occluded(technique, Meshes.quad(4, 8), Vector3(2, 0, 4))


func test_hidden_shape_has_no_line(technique):
	stage.add_outline(stage.add_shape(Meshes.sphere()), {technique = technique, thickness = WIDTH})
	stage.add_scenery(Meshes.quad(3), Vector3(0, 0, 4))
	await check_no_outline()


func test_occluder_hides_a_blur():
	var ball = stage.add_shape(Meshes.sphere(1.5))
	var wall = stage.add_shape(Meshes.quad(4, 8), Vector3(2, 0, 4))
	stage.add_outline(ball, {profile = OutlineStyle.PROFILE_BLUR, thickness = 12})
	var picture = await stage.capture()
	var expectation = Expectation.blur(await stage.silhouette(ball), 12)
	check_picture(picture, await _behind(wall, ball, expectation), "blur")


func _check_whole_line(shape, technique, width_px):
	stage.add_outline(shape, {technique = technique, thickness = width_px})
	await check_outline(width_px, technique)


func _check_occluded(technique, mesh, at):
	var ball = stage.add_shape(Meshes.sphere(1.5))
	var occluder = stage.add_shape(mesh, at)
	stage.add_outline(ball, {technique = technique, thickness = WIDTH})
	var picture = await stage.capture()
	var expectation = Expectation.line(await stage.silhouette(ball), WIDTH, technique)
	check_picture(picture, await _behind(occluder, ball, expectation))


## Depth is read from the pixels around, so the line may end a pixel to either side of the
## occluder's edge. Along the stretch of that edge that crosses the shape there is no such slack.
func _behind(occluder, shape, expectation):
	var cover = await stage.silhouette(occluder)
	var insets = cover.insets()
	var to_cover = cover.distances()
	var to_shape = (await stage.silhouette(shape)).distances()
	return expectation.hidden_by(cover).ignoring_where(
		func(i): return insets[i] + to_cover[i] <= 1.0 and to_shape[i] > 0.0
	)
