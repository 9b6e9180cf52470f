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
