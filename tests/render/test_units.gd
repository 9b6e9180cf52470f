extends "support/suite.gd"
## Widths in pixels and in world units.

const WORLD_WIDTH = 0.5
const WORLD_WIDTH_PX = WORLD_WIDTH * Stage.PX_PER_UNIT  # on the plane z = 0


func test_pixel_width_ignores_distance_and_scale(technique):
	var ball = stage.add_shape(Meshes.sphere())
	stage.add_outline(ball, {technique = technique, thickness = 6})
	for placing in [[8.0, 0.2], [-20.0, 1.0], [-70.0, 10.0]]:
		ball.position.z = placing[0]
		ball.scale = Vector3.ONE * placing[1]
		await check_outline(6, technique)


func test_world_width_shrinks_with_distance(technique):
	var ball = _add_ball(technique)
	for times_as_far in [1.0, 2.0, 4.0]:
		ball.position.z = Stage.CAMERA_DISTANCE * (1.0 - times_as_far)
		await check_outline(WORLD_WIDTH_PX / times_as_far, technique)


func test_world_width_ignores_scale(technique):
	var ball = _add_ball(technique)
	for scale in [0.3, 1.5]:
		ball.scale = Vector3.ONE * scale
		await check_outline(WORLD_WIDTH_PX, technique)


func test_world_width_follows_an_orthographic_zoom(technique):
	_add_ball(technique).position.z = -20
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	await check_outline(WORLD_WIDTH_PX, technique)
	stage.camera.size *= 2
	await check_outline(WORLD_WIDTH_PX / 2, technique)


func test_zero_width_draws_nothing(technique):
	stage.add_outline(stage.add_shape(Meshes.sphere()), {technique = technique, thickness = 0})
	await check_no_outline()


func _add_ball(technique):
	var ball = stage.add_shape(Meshes.sphere())
	stage.add_outline(
		ball,
		{technique = technique, thickness_unit = OutlineStyle.UNIT_WORLD, thickness = WORLD_WIDTH}
	)
	return ball
