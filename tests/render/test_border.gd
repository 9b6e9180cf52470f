extends "support/suite.gd"
## At the screen's border, the picture is a crop of what a larger screen would show.

const WIDTH = 10


func test_line_does_not_run_along_the_border(technique):
	var group = stage.add_group()
	for at in [Vector3(-4, 0, 0), Vector3(4, 3, 0), Vector3(0.5, -3, 0)]:
		stage.add_shape(Meshes.sphere(), at, group)
	stage.add_outline(group, {technique = technique, thickness = WIDTH})
	await _check_crop(technique)


func test_part_just_off_screen_casts_its_line_into_view(technique):
	# Seen head on, a shape's bounds are no looser than the shape, so culling cannot miss by luck.
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	for at in [Vector3(-5.1, 0, 0), Vector3(5.1, 1, 0), Vector3(0, 4.1, 0), Vector3(1, -4.1, 0)]:
		var ball = stage.add_shape(Meshes.sphere(), at)
		stage.add_outline(ball, {technique = technique, thickness = WIDTH})
	await _check_crop(technique)


func test_shape_that_fills_the_screen_shows_no_line(technique):
	stage.add_outline(stage.add_shape(Meshes.box(12, 12, 1)), {technique = technique})
	await check_no_outline()


func test_blur_counts_what_is_off_screen():
	var ball = stage.add_shape(Meshes.sphere(1.5), Vector3(3.5, -2.5, 0))
	stage.add_outline(ball, {profile = OutlineStyle.PROFILE_BLUR, thickness = 16})
	var picture = await stage.capture()
	check_picture(picture, Expectation.blur(await stage.silhouette_past_border(20), 16), "blur")


func test_shape_that_reaches_behind_the_camera_keeps_its_line():
	var beam = stage.add_shape(Meshes.box(0.6, 0.6, 30), Vector3(0.8, -0.7, 5))
	stage.add_outline(beam, {thickness = WIDTH})
	await _check_crop(OutlineStyle.TECHNIQUE_SCREEN)


func _check_crop(technique):
	var picture = await stage.capture()
	var silhouette = await stage.silhouette_past_border(WIDTH + 2)
	check_picture(picture, Expectation.line(silhouette, WIDTH, technique))
