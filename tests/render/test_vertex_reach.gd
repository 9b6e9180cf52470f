extends "support/gallery.gd"
## A mask holds all that a vertex shader or an edit lets a shape reach, and little more.

const CODE = """
	uniform float gain = 0.0;
	uniform vec2 way = vec2(1.0, -1.0);
	instance uniform float own = 0.0;
	uniform sampler2D heights : hint_default_black, filter_nearest;
	void vertex() { VERTEX.xy += way * (gain * UV.x + own + texture(heights, vec2(0.5)).r); }
	void fragment() { ALBEDO = vec3(0, 0, 1); }"""


func test_line_follows_each_kind_of_input_far_out_of_the_bounds():
	var material = shaded(CODE)
	var arrays = Meshes.sphere(0.4).get_mesh_arrays()
	arrays[Mesh.ARRAY_TEX_UV].fill(Vector2(8, 0))
	var ball = stage.add_shape(Meshes.from_arrays(arrays), Vector3(-1.5, 1.0, 0))
	ball.mesh.take_over_path("res://far_uvs.mesh")
	ball.material_override = material
	stage.add_outline(ball, {thickness = WIDTH})
	await check_outline(WIDTH)
	var inputs = [
		["gain", 0.25],
		["gain", -0.1],
		["heights", _texel(1.0, Image.FORMAT_R8)],
		["heights", _texel(2.5, Image.FORMAT_RF)],
		["heights", CanvasTexture.new()],
		["heights", await _bright_viewport_texture()],
	]
	for input in inputs:
		material.set_shader_parameter(input[0], input[1])
		await check_outline(WIDTH)
		material.set_shader_parameter(input[0], null)
	ball.set_instance_shader_parameter("own", 0.5)
	for way in [Vector2(4, -3), Vector2i(4, -3)]:
		material.set_shader_parameter("way", way)
		await check_outline(WIDTH)
	material.set_shader_parameter("way", null)
	ball.transform = Transform3D(Basis(Vector3.BACK, PI / 4).scaled(Vector3(4, 1, 1)), ball.position)
	await check_outline(WIDTH)


func test_line_follows_a_step_in_the_world_and_towards_the_camera():
	stage.camera.position.z = 4.0
	stage.camera.fov = 100.0
	var ball = stage.add_shape(Meshes.sphere(3.0), Vector3(2, 1, 0))
	ball.scale = Vector3.ONE / 10.0
	ball.material_override = shaded("""
		render_mode world_vertex_coords;
		void vertex() { VERTEX += vec3(0.6, 0.6, 1.3); }
		void fragment() { ALBEDO = vec3(0, 0, 1); }""")
	stage.add_outline(ball, {thickness = WIDTH})
	await check_outline(WIDTH)


func test_mask_of_a_small_swaying_shape_is_small():
	stage.resize(Vector2i(1280, 720))
	var ball = stage.add_shape(Meshes.sphere())
	ball.material_override = shaded(CODE, {gain = 0.2})
	await stage.draw()
	var bare = video_bytes()
	stage.add_outline(ball)
	await stage.draw()
	var bounded = video_bytes() - bare
	ball.material_override.set_shader_parameter("heights", _texel(0.0, Image.FORMAT_RF))
	await stage.draw()
	var unbounded = video_bytes() - bare
	# The engine's copy of the view's depth is in both.
	check(bounded < unbounded / 3, "it takes %d bytes, and %d with no bound" % [bounded, unbounded])


func test_mask_of_an_edited_mesh_holds_its_vertices_and_is_small_if_edits_are_rare():
	stage.resize(Vector2i(640, 360))
	var mesh = Meshes.positions_only(Meshes.box(0.5))
	stage.add_outline(stage.add_shape(mesh), {thickness = WIDTH})
	await stage.draw()
	var bytes = [video_bytes()]
	for side in [2.0, 4.0]:
		mesh.surface_update_vertex_region(0, 0, _box_vertices(side))
		await check_outline(WIDTH)
		bytes.append(video_bytes())
	check(bytes[1] - bytes[0] < (bytes[2] - bytes[0]) / 4, "the edits took %s bytes" % [bytes])


func test_line_follows_an_edit_from_out_of_view_into_the_nodes_bounds():
	var mesh = Meshes.positions_only(Meshes.shifted(Meshes.box(), Vector3(40, 0, 0)))
	var box = stage.add_shape(mesh)
	box.custom_aabb = AABB(-Vector3.ONE * 3, Vector3.ONE * 6)
	stage.add_outline(box, {thickness = WIDTH})
	await stage.draw()
	mesh.surface_update_vertex_region(0, 0, _box_vertices(1.0))
	await check_outline(WIDTH)
	RenderingServer.mesh_surface_update_vertex_region(mesh, 0, 0, _box_vertices(3.0))
	await check_outline(WIDTH)


func test_line_follows_a_mesh_that_outgrows_its_multimeshs_bounds():
	for mode in [BaseMaterial3D.BILLBOARD_DISABLED, BaseMaterial3D.BILLBOARD_ENABLED]:
		var card = Meshes.quad(0.2)
		var cards = copies(card, [Vector3.LEFT, Vector3.RIGHT], blue({billboard_mode = mode}))
		stage.add_child(cards)
		stage.add_outline(cards, {thickness = WIDTH})
		await stage.draw()
		card.size = Vector2(1.5, 4)
		await check_outline(WIDTH)
		cards.free()


func _box_vertices(side):
	return Meshes.positions_only(Meshes.box(side)).surface_get_arrays(0)[Mesh.ARRAY_VERTEX].to_byte_array()


func _bright_viewport_texture():
	var viewport = made(SubViewport, {size = Vector2i(2, 2), use_hdr_2d = true, disable_3d = true})
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	viewport.add_child(made(ColorRect, {size = Vector2(2, 2), color = Color(1.5, 0, 0)}))
	stage.add_child(viewport)
	await stage.draw()
	return viewport.get_texture()


func _texel(value, format):
	var image = Image.create_empty(1, 1, false, format)
	image.fill(Color(value, 0, 0))
	return ImageTexture.create_from_image(image)
