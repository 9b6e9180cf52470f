extends "support/suite.gd"
## With no outline to show, a frame has no more draw calls than without Limn.

var _ball
var _outline


func test_disabled_outline_draws_nothing(technique):
	await _check_idle_after(technique, func(): _outline.enabled = false)


func test_freed_outline_draws_nothing(technique):
	await _check_idle_after(technique, func(): _outline.free())


func test_hidden_target_draws_nothing(technique):
	await _check_idle_after(technique, func(): _ball.hide())


func test_target_out_of_view_draws_nothing(technique):
	await _check_idle_after(technique, func(): _ball.position.x = 30)


func test_target_behind_the_camera_draws_nothing(technique):
	await _check_idle_after(technique, func(): _ball.position.z = 30)


func test_still_scene_keeps_its_mask_until_something_changes():
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var ball = stage.add_shape(Meshes.sphere(2.0))
	ball.scale.y = 0.5
	stage.add_shape(Meshes.positions_only(Meshes.box(1)), Vector3.ZERO, ball)  # a proxy, to count
	var bump = stage.add_shape(Meshes.box(0.6, 0.6, 0.6), Vector3(1.6, 1.6, 0), ball)
	stage.add_outline(ball, {thickness = 6})
	# The bump stays within the ball's bounds, so only the last of these changes the plan.
	var changes = [
		func(): bump.position.x *= -1,
		func(): bump.mesh = Meshes.sphere(0.3),
		func(): bump.hide(),
		func(): stage.camera.position.x = 0.3,
	]
	for change in changes:
		await _settle()
		var resting = await _work_in_a_frame()
		change.call()
		var changed = await stage.capture()
		check(await _work_in_a_frame() != resting or not bump.visible, "the mask was never kept")
		await _settle()
		check_same(await stage.capture(), changed, 0, "picture at rest")
		check_picture(changed, Expectation.line(await stage.silhouette(), 6))


func test_kept_mask_follows_vertices_rewritten_in_place():
	var smaller = Meshes.positions_only(Meshes.box(1)).surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
	for on_the_server in [false, true]:
		var mesh = Meshes.positions_only(Meshes.box(3))
		var box = stage.add_shape(mesh)
		stage.add_outline(box, {thickness = 6})
		var at_first = await _work_in_a_frame()
		await _settle()
		check(await _work_in_a_frame() != at_first, "the mask was never kept")
		if on_the_server:
			RenderingServer.mesh_surface_update_vertex_region(mesh, 0, 0, smaller.to_byte_array())
		else:
			mesh.surface_update_vertex_region(0, 0, smaller.to_byte_array())
		await check_outline(6)
		box.free()


func _settle():
	for i in 4:
		await stage.draw()


func _check_idle_after(technique, change):
	stage.add_scenery(Meshes.quad(), Vector3(2, 0, -2))
	var without_ball = await _work_in_a_frame()
	_ball = stage.add_shape(Meshes.sphere())
	var with_ball = await _work_in_a_frame()
	_outline = stage.add_outline(_ball, {technique = technique})
	check(await _work_in_a_frame() != with_ball, "the counters do not see an outline")

	change.call()
	var ball_shows = _ball.visible and _ball.position == Vector3.ZERO
	check_equal(await _work_in_a_frame(), with_ball if ball_shows else without_ball, "the work")


## Of all viewports together. Each renderer leaves some passes out of one counter or another.
func _work_in_a_frame():
	await stage.draw()
	return [
		RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME,
		RenderingServer.RENDERING_INFO_TOTAL_OBJECTS_IN_FRAME,
		RenderingServer.RENDERING_INFO_TOTAL_PRIMITIVES_IN_FRAME,
	].map(RenderingServer.get_rendering_info)
