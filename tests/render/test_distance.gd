extends "support/suite.gd"
## Pixel limits of world widths, and the fade with distance.


func test_world_width_stays_between_its_pixel_limits(technique):
	var ball = stage.add_shape(Meshes.sphere())
	stage.add_outline(ball, {
		technique = technique, thickness_unit = OutlineStyle.UNIT_WORLD, thickness = 0.25,
		min_pixels = 4, max_pixels = 8,
	})
	for distance_and_width in [[5.0, 8], [10.0, 6], [40.0, 4]]:
		stage.camera.position.z = distance_and_width[0]
		await check_outline(distance_and_width[1], technique)


func test_least_width_wins_over_a_smaller_greatest(technique):
	stage.add_outline(stage.add_shape(Meshes.sphere()), {
		technique = technique, thickness_unit = OutlineStyle.UNIT_WORLD, thickness = 0.1,
		min_pixels = 7, max_pixels = 3,
	})
	await check_outline(7, technique)


func test_pixel_width_ignores_the_limits(technique):
	var ball = stage.add_shape(Meshes.sphere())
	stage.add_outline(ball, {technique = technique, thickness = 4, min_pixels = 10})
	await check_outline(4, technique)


func test_line_fades_evenly_with_distance(technique):
	var ball = stage.add_shape(Meshes.sphere())
	var style = stage.add_outline(ball, {
		technique = technique, thickness = 6, distance_fade_enabled = true,
		distance_fade_begin = 20, distance_fade_length = 40,
	}).style
	for distance in [10.0, 30.0, 50.0]:
		stage.camera.position.z = distance
		var opacity = minf(1.0 - (distance - 20) / 40, 1.0)
		var expectation = Expectation.line(await stage.silhouette(), 6, technique).translucent(opacity)
		check_picture(await stage.capture(), expectation, "line at %s m" % distance)
	stage.camera.position.z = 62.0
	style.fill_color = Color.GREEN
	await check_no_outline("picture past the fade")
	style.fill_color = Color.TRANSPARENT
	style.distance_fade_enabled = false
	await check_outline(6, technique)


func test_fade_does_not_change_as_the_camera_turns(technique):
	stage.camera.fov = 70
	stage.add_outline(stage.add_shape(Meshes.sphere(0.3)), {
		technique = technique, distance_fade_enabled = true,
		distance_fade_begin = 5, distance_fade_length = 10,
	})
	for degrees in [0, 35]:
		stage.camera.rotation_degrees.y = degrees
		var opacity = Array((await stage.capture()).amounts()).max()
		# The ball's radius is 0.03 of the fade's length.
		check_near(opacity, 0.5, 0.03 + Expectation.ROUNDING, "the opacity at %s degrees" % degrees)
