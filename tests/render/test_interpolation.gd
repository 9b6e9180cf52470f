extends "support/view_suite.gd"
## The line is on what is drawn, where that lags behind the nodes: with physics interpolation, or after
## a move late in the frame.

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


func test_shake_of_a_camera_that_opts_out():
	add_ball(OutlineStyle.TECHNIQUE_SCREEN)
	var body = stage.add_group()
	stage.camera.reparent(body)
	stage.camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	stage.processed.connect(func(): stage.camera.h_offset = 0.2 - stage.camera.h_offset)
	await _check_interpolated(OutlineStyle.TECHNIQUE_SCREEN, body, func(): body.position.x += 0.3)


func test_part_that_was_hidden_while_its_body_moved(technique):
	var ball = add_ball(technique, {}, 0.6)
	var body = stage.add_group()
	ball.reparent(body)
	body.position.x = -3
	var walk = func(): body.position.x += 0.25
	await _begin(walk)
	var tree = stage.get_tree()
	for stops in [false, true]:
		ball.hide()
		await draw_frames(12)
		if stops:
			tree.physics_frame.disconnect(walk)
			await draw_frames(9)
		await tree.physics_frame
		ball.show()
		for i in 4:
			await check_views({stage: WIDTH}, technique)
	_end()


func test_body_that_starts_to_move_after_a_rest(technique):
	var ball = add_ball(technique)
	await _begin(func(): pass)
	for start in 2:
		await stage.get_tree().physics_frame
		ball.position.x -= 1.0
		for i in 8:
			await check_views({stage: WIDTH}, technique)
	_end()


func test_tween_through_a_remote_transform(technique):
	for driven in [add_ball(technique), stage.camera]:
		var remote = Gallery.made(RemoteTransform3D, {transform = driven.transform, remote_path = driven.get_path()})
		stage.add_child(remote)
		await stage.draw()
		remote.create_tween().tween_property(remote, "position:x", -1.5, 0.1)
		for i in 3:
			await check_views({stage: WIDTH}, technique)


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
	await _begin(tick)
	var lagged = false
	for i in 4:
		await check_views({stage: WIDTH}, technique)
		lagged = lagged or node.get_global_transform_interpolated() != node.global_transform
	check(lagged, "nothing was interpolated")
	stage.get_tree().physics_frame.disconnect(tick)
	_end()


## A tick comes every third frame.
func _begin(tick):
	await stage.draw()  # or the engine would lose the changes so far
	Engine.physics_ticks_per_second = 20
	stage.get_tree().physics_interpolation = true
	stage.get_tree().physics_frame.connect(tick)
	await draw_frames(7)


func _end():
	stage.get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = ProjectSettings.get_setting("physics/common/physics_ticks_per_second")
