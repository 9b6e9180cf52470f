extends "support/view_suite.gd"
## Several views at once, and cameras that change.

const SIZE = Vector2i(100, 80)
const FRONT = Vector3(0, 0, 10)
const SIDE = Vector3(7, 3, -4)


func test_each_view_of_a_world_has_its_own_line(technique):
	add_ball(technique)
	var side = add_view(Vector2i(90, 130), SIDE)
	var nested = add_view(SIZE, -SIDE, side)
	await check_views({stage: WIDTH, side: WIDTH, nested: WIDTH}, technique)
	side.get_camera_3d().position.y += 0.7
	nested.size = Vector2i(71, 99)
	await check_views({stage: WIDTH, side: WIDTH, nested: WIDTH}, technique)


func test_views_from_one_pose_do_not_share_a_line(technique):
	add_ball(technique)
	var first = add_view(SIZE, FRONT)
	var second = add_view(SIZE, FRONT)
	second.get_camera_3d().fov = 22
	await check_views({first: WIDTH, second: WIDTH}, technique)


func test_view_that_changes_its_world(technique):
	add_ball(technique)
	var view = add_view(SIZE, FRONT)
	view.get_camera_3d().environment = stage.environment
	var inner = stage.add_shape(Meshes.sphere(0.5), Vector3(-2, 0, 0), view)
	stage.add_outline(inner, {technique = technique, thickness = WIDTH})
	var own_world = World3D.new()
	for world in [own_world, stage.world_3d, own_world]:
		view.world_3d = world
		await check_views({stage: WIDTH, view: WIDTH}, technique)


func test_view_that_leaves_the_tree_and_returns(technique):
	add_ball(technique)
	var view = add_view(SIZE, SIDE)
	await stage.draw()
	stage.remove_child(view)
	await draw_frames(3)
	view.get_child(0).position.y += 1
	stage.add_child(view)
	await check_views({stage: WIDTH, view: WIDTH}, technique)


func test_view_that_updates_once(technique):
	var ball = add_ball(technique)
	var view = add_view(SIZE, SIDE)
	for i in 2:
		view.render_target_update_mode = SubViewport.UPDATE_ONCE
		await check_views({view: WIDTH}, technique)
		ball.position.y -= 0.6
		await draw_frames(3)


func test_views_that_no_longer_update_leave_room_for_others(technique):
	add_ball(technique)
	for i in 20:
		add_view(Vector2i(8, 8), SIDE).render_target_update_mode = SubViewport.UPDATE_DISABLED
		add_view(Vector2i(8, 8), SIDE).render_target_update_mode = SubViewport.UPDATE_ONCE
		await stage.draw()
	await check_views({stage: WIDTH, add_view(SIZE, SIDE): WIDTH}, technique)


func test_only_the_listed_cameras_show_the_line(technique):
	var outline = add_ball(technique).get_child(0)
	var twin = add_view(stage.size, FRONT)
	outline.cameras = [stage.camera.get_path()]
	await check_views({stage: WIDTH, twin: 0}, technique)
	outline.cameras = [twin.get_camera_3d().get_path()]
	await check_views({stage: 0, twin: WIDTH}, technique)
	add_camera(twin, SIDE).make_current()
	await check_views({stage: 0, twin: 0}, technique)


func test_each_player_sees_a_style_of_their_own(technique):
	var ball = add_ball(technique)
	var view = add_view(SIZE, SIDE)
	var wider = stage.add_outline(ball, {technique = technique, thickness = 10})
	wider.priority = 1
	wider.cameras = [view.get_camera_3d().get_path()]
	await check_views({stage: WIDTH, view: 10}, technique)


func test_views_that_swap_their_cameras(technique):
	add_ball(technique)
	var view = add_view(SIZE, SIDE)
	await stage.draw()
	view.get_camera_3d().reparent(stage)
	stage.camera.reparent(view)
	await check_views({stage: WIDTH, view: WIDTH}, technique)
	view.get_camera_3d().free()
	await check_views({stage: WIDTH}, technique)


func test_cull_mask_edits_are_followed_and_kept(technique):
	add_ball(technique).layers = 2
	var view = add_view(SIZE, SIDE)
	var camera = view.get_camera_3d()
	for mask in [2, 1, 3, 3, 0xFFFFFFFF]:
		camera.cull_mask = mask
		await check_views({stage: WIDTH, view: WIDTH if mask & 2 else 0}, technique)
		check_equal(camera.cull_mask, mask, "the camera's mask")


func test_every_projection_keeps_either_side(technique):
	add_ball(technique)
	var widths = {}
	for keep in [Camera3D.KEEP_WIDTH, Camera3D.KEEP_HEIGHT]:
		for projection in 3:
			var view = add_view(Vector2i(70, 100), FRONT)
			var camera = view.get_camera_3d()
			camera.keep_aspect = keep
			if projection == Camera3D.PROJECTION_ORTHOGONAL:
				camera.set_orthogonal(7.0, 0.1, 50.0)
			elif projection == Camera3D.PROJECTION_FRUSTUM:
				camera.set_frustum(0.7, Vector2(0.1, -0.05), 1.0, 50.0)
			widths[view] = WIDTH
	await check_views(widths, technique)


func test_camera_inside_the_bounds(technique):
	var group = stage.add_group()
	stage.add_shape(Meshes.sphere(), Vector3(0.5, 0.3, 0), group)
	stage.add_shape(Meshes.sphere(), Vector3(0, 0, 14), group)
	stage.add_outline(group, {technique = technique, thickness = WIDTH})
	await check_outline(WIDTH, technique)

	group.free()
	var ring = stage.add_shape(Meshes.torus(7.0, 8.0), stage.camera.position)
	ring.rotation = Vector3(PI / 2, 0, 0)
	ring.rotate_z(0.2)
	stage.add_outline(ring, {technique = technique, thickness = WIDTH})
	var picture = await stage.capture()
	var silhouette = await stage.silhouette_past_border(10)
	var line = Expectation.line(silhouette, WIDTH, technique)
	if technique == OutlineStyle.TECHNIQUE_HULL:
		# The ring's edge lies along its bounds, which a hull enters by a fraction of a pixel.
		var insets = silhouette.insets()
		line.ignoring_where(func(i): return insets[i] == 1.0)
	check_picture(picture, line)


func test_view_added_to_a_paused_tree(technique):
	add_ball(technique)
	stage.process_mode = Node.PROCESS_MODE_ALWAYS
	var paused = stage.add_group()
	paused.process_mode = Node.PROCESS_MODE_PAUSABLE
	stage.get_tree().paused = true
	await check_views({add_view(SIZE, SIDE, paused): WIDTH}, technique)
	stage.get_tree().paused = false
