extends "support/suite.gd"
## The limits in docs/limits.md: all works up to each, and past it the rest keeps drawing.


func test_outline_past_the_last_id_waits_for_room():
	var crowd = stage.add_group()
	for i in 65534:
		var filler = Outline3D.new()
		filler.enabled = false
		crowd.add_child(filler)
	var balls = [-2, 2].map(func(x): return stage.add_shape(Meshes.sphere(), Vector3(x, 0, 0)))
	var outlines = balls.map(stage.add_outline)
	expect_message("%s: no room for more than 65535 outlines" % outlines[1].get_path())
	await check_outline(4, OutlineStyle.TECHNIQUE_SCREEN, balls[0])
	crowd.free()
	await check_outline(4)


func test_seventeenth_view_is_left_out_until_another_goes():
	stage.resize(Vector2i(64, 48))
	stage.add_outline(stage.add_shape(Meshes.box(1.0)))
	var views = []
	for i in 15:
		views.append(_add_view(stage.size))
	var reference = await stage.capture()
	check(reference.area() > 0, "the first view has no line")
	var last = _add_view(stage.size)
	expect_message("%s: more than 16 views" % last.get_path())
	check_equal((await stage.capture("last", last)).area(), 0.0, "the line in the view left out")
	for view in views:
		check_same(Picture.new(view.get_texture().get_image()), reference, 0, "a view that fits")
	views[0].free()
	await stage.draw()
	check_same(await stage.capture("admitted", last), reference, 0, "the view let in")


func test_seventeenth_hull_group_draws_without_merging():
	for i in 17:
		var ball = stage.add_shape(Meshes.sphere(0.3), Vector3(i % 6 * 1.2 - 3, i / 6 * 1.2 - 1, 0))
		stage.add_outline(ball, {technique = 1, merge_group = true, merge_id = 100 + i})
	expect_message("more than 16 hull merge groups")
	await check_outline(4, OutlineStyle.TECHNIQUE_HULL)


func test_line_is_at_most_256_pixels_wide():
	stage.resize(Vector2i(320, 16))
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var wall = stage.add_shape(Meshes.quad(2, 40), Vector3(-6, 0, 0))  # ends at pixel 40
	var outline = stage.add_outline(wall, {thickness = 256})
	check_near((await stage.capture()).area() / 16, 256, 1, "the widest line")
	expect_message("OutlineStyle.thickness has the value 270, outside 0 to 256; using 256.")
	outline.style.thickness = 270
	check_near((await stage.capture()).area() / 16, 256, 1, "a wider line")


func test_shader_over_a_mebibyte_gets_the_plain_mesh():
	var ball = stage.add_shape(Meshes.sphere())
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = """shader_type spatial;
		render_mode unshaded;
		%s
		void fragment() { ALBEDO = vec3(0.0, 0.0, 1.0); }""" % "group_uniforms a_rather_long_name_for_a_group;\n".repeat(23000)
	ball.material_override = material
	stage.add_outline(ball)
	expect_message("cannot follow this shader and uses the plain mesh")
	await check_outline(4)


## In a long run each view sees the whole crowd; otherwise an eighth, which software draws in time.
func test_ten_thousand_styles_draw_in_eight_views(technique):
	const PITCH_PX = 4
	var grid = Vector2i(125, 80)
	var rows = grid.y if _is_long_run() else grid.y / 8
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	stage.resize(Vector2i(grid.x, rows) * PITCH_PX)
	stage.disable_3d = true
	var pitch = PITCH_PX / Stage.PX_PER_UNIT
	var mesh = Meshes.box(pitch / 2)
	mesh.material = Stage.paint(Color.BLUE)
	for i in grid.x * grid.y:
		var shape = MeshInstance3D.new()
		shape.mesh = mesh
		shape.position = Vector3(i % grid.x - (grid.x - 1) / 2.0, (rows - 1) / 2.0 - i / grid.x, 0) * pitch
		var color = Color(1, i % 2, i * 1e-6)
		stage.add_outline(shape, {technique = technique, thickness = 1, outline_color = color})
		stage.add_child(shape)
	var views = []
	for i in 8:
		views.append(_add_view(stage.size))
		views[i].get_camera_3d().position.y = -(i * rows % grid.y) * pitch
	await stage.draw()
	for view in views:
		var image = view.get_texture().get_image()
		var wrong = 0
		for i in grid.x * rows:
			var beside = image.get_pixelv(Vector2i(i % grid.x, i / grid.x) * PITCH_PX + Vector2i(0, 1))
			wrong += int(beside.r < 0.5 or (beside.g > 0.5) != (i % 2 == 1))
		if not check_equal(wrong, 0, "the count of shapes without their own line"):
			stage.save(image, "crowd")


func test_nearest_outlines_stay_when_a_frame_s_data_is_full():
	var mesh = Meshes.quad(0.1)
	var hidden = Stage.paint(Color.BLACK)
	for i in 8500:  # each gradient takes 4 KiB of 32 MiB
		var far = MeshInstance3D.new()
		far.mesh = mesh
		far.material_override = hidden
		far.position = Vector3(i % 100 - 50, i / 100 - 42, -500) * 0.1
		stage.add_outline(far, {gradient = Gradient.new(), outline_color = Color.BLACK, thickness = 1})
		stage.add_child(far)
	var ball = stage.add_shape(Meshes.sphere())
	stage.add_outline(ball)
	expect_message("no room for a view's 8501 screen outlines; the furthest are left out")
	await check_outline(4, OutlineStyle.TECHNIQUE_SCREEN, ball)


func test_two_million_triangles(technique):
	if not _is_long_run():
		return skip("slow in software; LONG_TESTS=1 runs it")
	var mesh = Meshes.sphere()
	mesh.radial_segments = 1000
	mesh.rings = 1000
	stage.add_outline(stage.add_shape(mesh), {technique = technique})
	await check_outline(4, technique)


func _is_long_run():
	return OS.has_environment("LONG_TESTS")


## Another view of the stage's world, from where its camera is.
func _add_view(size):
	var view = SubViewport.new()
	view.size = size
	view.positional_shadow_atlas_size = 0
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(stage.camera.duplicate())
	stage.add_child(view)
	return view
