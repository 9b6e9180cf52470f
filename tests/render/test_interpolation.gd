extends "support/view_suite.gd"
## With physics interpolation, the line is on what is drawn, which lags behind the nodes.

const Gallery = preload("support/gallery.gd")


func test_moving_shape_and_camera(technique):
	var ball = add_ball(technique)
	ball.position.x = -2
	await _check_interpolated(technique, ball, func():
		ball.position.x += 0.6
		stage.camera.position.y += 0.25)


## As a first-person camera is set up, so that the mouse turns it at once.
func test_camera_that_opts_out_on_a_body_that_does_not(technique):
	add_ball(technique)
	var body = stage.add_group()
	stage.camera.reparent(body)
	stage.camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	stage.camera.h_offset = -1.0
	await _check_interpolated(technique, body, func(): body.position.x += 0.5)


func test_camera_that_has_not_moved_since_it_was_switched_on(technique):
	var ball = add_ball(technique)
	await _check_interpolated(technique, ball, func(): ball.position.x -= 0.5)


func test_each_kind_of_source_on_a_moving_body(technique):
	var ball = Gallery.joined([[Meshes.sphere(0.4), Vector3.ZERO, Gallery.blue()]])
	var still = {mesh = ball, amount = 1, lifetime = 9.0, gravity = Vector3.ZERO, local_coords = true}
	var copies = Gallery.copies(ball, [Vector3.ZERO])
	var sources = [
		Gallery.grid_map([ball], {Vector3i.ZERO: 0}),
		copies,
		Gallery.made(CSGSphere3D, {radius = 0.4, material = Gallery.blue()}),
		Gallery.made(CPUParticles3D, still),
		Gallery.made(MeshInstance3D, {mesh = ball, physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF}),
	]
	var body = stage.add_group()
	for i in sources.size():
		sources[i].position = Vector3(1.5 * i - 3.3, -2, 0)
		body.add_child(sources[i])
	RenderingServer.multimesh_set_physics_interpolated(copies.multimesh, true)
	stage.add_outline(body, {technique = technique, thickness = WIDTH})
	await _check_interpolated(technique, body, func():
		body.position.y += 0.6
		copies.multimesh.set_instance_transform(0, Transform3D(Basis(), Vector3.DOWN * body.position.y / 2)))


func test_zoom(technique):
	var ball = add_ball(technique, {}, 0.6)
	ball.position = Vector3(2.2, 1.4, 0)
	for lens in ["fov", "size"]:
		await _check_interpolated(technique, ball, func():
			ball.position.y -= 0.1
			stage.camera[lens] *= 1.06)
		stage.camera.set_frustum(0.6, Vector2(0.1, -0.05), 1.0, 100.0)


## tick: changes the scene, and moves `node`.
func _check_interpolated(technique, node, tick):
	await stage.draw()  # or the engine would lose the changes so far
	var tree = stage.get_tree()
	var ticks = Engine.physics_ticks_per_second
	Engine.physics_ticks_per_second = 20
	tree.physics_interpolation = true
	tree.physics_frame.connect(tick)
	await draw_frames(7)
	var lagged = false
	for i in 4:
		await check_views({stage: WIDTH}, technique)
		lagged = lagged or node.get_global_transform_interpolated() != node.global_transform
	check(lagged, "nothing was interpolated")
	tree.physics_frame.disconnect(tick)
	tree.physics_interpolation = false
	Engine.physics_ticks_per_second = ticks
