extends "support/suite.gd"
## The line sits on the shape, at its width, through any camera.

const WIDTH = 6


func test_orthographic_camera(technique):
	_add_ball(technique)
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	await check_outline(WIDTH, technique)


func test_camera_with_h_and_v_offset(technique):
	_add_ball(technique)
	stage.camera.h_offset = 1.5
	stage.camera.v_offset = -0.8
	await check_outline(WIDTH, technique)


func test_off_axis_frustum(technique):
	_add_ball(technique)
	stage.camera.set_frustum(0.6, Vector2(0.15, -0.05), 1.0, 100.0)
	await check_outline(WIDTH, technique)


func test_camera_that_keeps_its_width(technique):
	_add_ball(technique)
	stage.camera.keep_aspect = Camera3D.KEEP_WIDTH
	await check_outline(WIDTH, technique)


func test_wide_angle_camera(technique):
	var ball = _add_ball(technique)
	ball.position = Vector3(3, 1.2, 6)
	stage.camera.fov = 100
	await check_outline(WIDTH, technique)


func test_line_follows_a_moving_camera(technique):
	_add_ball(technique)
	await stage.draw()
	stage.camera.look_at_from_position(Vector3(6, 4, -5), Vector3(1, 0, 0), Vector3(0.3, 1, 0))
	await check_outline(WIDTH, technique)


func test_line_follows_a_cut_to_another_camera(technique):
	_add_ball(technique)
	await stage.draw()
	var other = Camera3D.new()
	stage.add_child(other)
	other.position = Vector3(1.5, 0, 4)
	other.make_current()
	await check_outline(WIDTH, technique)


func test_scene_far_from_the_origin(technique):
	var far_away = Vector3(1000, -500, 2000)
	_add_ball(technique).position += far_away
	stage.camera.position += far_away
	await check_outline(WIDTH, technique)


func _add_ball(technique):
	var ball = stage.add_shape(Meshes.sphere(), Vector3(0.5, 0.3, 0))
	stage.add_outline(ball, {technique = technique, thickness = WIDTH})
	return ball
