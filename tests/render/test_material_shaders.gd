extends "support/gallery.gd"
## ShaderMaterial and VisualShader, as users write them.

const BLUE = "void fragment() { ALBEDO = vec3(0, 0, 1); }"


func test_vertex_motion(technique):
	RenderingServer.global_shader_parameter_add(
		"test_wind", RenderingServer.GLOBAL_VAR_TYPE_FLOAT, 0.0
	)
	var material = shaded("""
		global uniform float test_wind;
		instance uniform float spin = 0.0;
		uniform vec2 offsets[2];
		uniform float swell;
		void vertex() {
			VERTEX += NORMAL * swell;
			VERTEX.xy = mat2(vec2(cos(spin), sin(spin)), vec2(-sin(spin), cos(spin))) * VERTEX.xy;
			VERTEX.xy += offsets[1] + INSTANCE_CUSTOM.xy;
			VERTEX.x += test_wind * VERTEX.y;
		}""" + BLUE)
	var bar = Meshes.box(1.4, 0.5, 0.5)
	show_mesh(bar, material, technique)
	var spun = show_mesh(bar, material, technique)
	var swollen = material.duplicate()
	swollen.set_shader_parameter("swell", 0.3)
	show_mesh(Meshes.sphere(0.4), swollen, technique)
	show_mesh(Meshes.quad(1.2), swollen, technique).rotation.x = -0.8
	var grass = copies(Meshes.sphere(0.4), [Vector3.ZERO], material, {use_custom_data = true})
	show(grass, technique).multimesh.set_instance_custom_data(0, Color(0.5, 0, 0, 0))
	var before = await check_gallery("at rest", technique)

	await stage.draw()
	spun.set_instance_shader_parameter("spin", 1.6)
	material.set_shader_parameter("offsets", PackedVector2Array([Vector2.ZERO, Vector2(0, -0.4)]))
	RenderingServer.global_shader_parameter_set("test_wind", 0.4)
	check(not before.equals(await check_gallery("moved", technique)), "nothing moved")
	for node in stage.find_children("*", "GeometryInstance3D", false, false):
		node.free()
	await stage.draw()
	RenderingServer.global_shader_parameter_remove("test_wind")


func test_vertex_spaces(technique):
	for code in [
		"""render_mode world_vertex_coords;
		void vertex() { VERTEX.y += 0.3 * sin(VERTEX.x + 9.0 * TIME); }""",
		"""render_mode skip_vertex_transform;
		void vertex() { VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz + vec3(0.3, 0, 0); }""",
		"""void vertex() {
			POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
			POSITION.xy += vec2(12.0, 20.0) / VIEWPORT_SIZE * POSITION.w;
		}""",
	]:
		show_mesh(Meshes.sphere(0.7), shaded(code + BLUE), technique).rotation = TILT
	await stage.draw()
	var picture = await stage.capture()  # TIME moves on, so the shapes come from this very frame
	check_line(picture, picture.silhouette(), "moving", technique)


func test_cut_by_the_views_projection():
	var sheet = stage.add_shape(Meshes.quad(4))
	stage.add_outline(sheet, {thickness = WIDTH})
	sheet.material_override = shaded("""void fragment() {
		vec4 clip = PROJECTION_MATRIX * vec4(VERTEX, 1.0);
		vec4 ray = INV_PROJECTION_MATRIX * vec4(0.2, 0.0, 0.5, 1.0);
		if (length(clip.xy / clip.w) > 0.45 || VERTEX.x > VERTEX.z * ray.x / ray.z) discard;
		ALBEDO = vec3(0, 0, 1);
	}""")
	await check_outline(WIDTH)


func test_discard_and_includes():
	var include = made(ShaderInclude, {code = "bool gone(vec2 uv) { return uv.x > 0.5 + uv.y; }"})
	include.take_over_path("res://tests/render/clip.gdshaderinc")
	var material = shaded("\r\n".join([
		'#include "res://tests/render/clip.gdshaderinc"',
		"#define BODY fragment",
		"uniform sampler2D limn_records : filter_nearest, hint_default_white; // void vertex() {",
		"uniform float limn_shape = 0.5; varying vec3 limn_cell_px;",
		"void\tvertex ( ) { limn_cell_px = VERTEX; } /* discard; } */",
		"void BODY\r\n(\r\n) { float limn_alpha = texture(limn_records, UV).a;",
		"if (gone(UV) || limn_alpha < limn_shape || limn_cell_px.y < -0.6) discard;",
		"if (FRAGCOORD.x < 24.0 || SCREEN_UV.y < 0.08) discard;",
		"ALBEDO = vec3(0, 0, 1); } void light() { DIFFUSE_LIGHT = vec3(1); }",
	]))
	show_mesh(Meshes.quad(1.7), material)
	var dissolving = material.duplicate()
	dissolving.set_shader_parameter("limn_records", flag())
	show_mesh(Meshes.quad(1.7), dissolving)
	var before = await check_gallery("before")

	await _let_pipelines_finish()
	include.code = include.code.replace(">", "<")
	material.shader.set_default_texture_parameter("limn_records", flag(Color.TRANSPARENT, true))
	check(not before.equals(await check_gallery("edited")), "nothing changed")


func test_shape_that_only_discards_keeps_its_contours():
	var group = stage.add_group()
	var knob = stage.add_shape(Meshes.sphere(0.6), Vector3(0, 0, 3), group)
	stage.add_shape(Meshes.sphere(2.0), Vector3(0, 0, -1), group)
	knob.material_override = shaded("""uniform float cut = 2.0;
		void fragment() { if (UV.y > cut) discard; ALBEDO = vec3(0, 0, 1); }""")
	stage.add_outline(group, {technique = HULL, thickness = WIDTH})
	var picture = await stage.capture()
	var contour = Expectation.line(await stage.silhouette(knob), WIDTH, HULL)
	check_picture(picture, contour.joined_with(Expectation.line(await stage.silhouette(), WIDTH, HULL)))


func test_shape_that_discards_its_back_faces(technique):
	show_mesh(Meshes.sphere(0.8), shaded("""render_mode cull_disabled;
		void fragment() { ALBEDO = vec3(0, 0, 1); if (!FRONT_FACING) { discard; } }"""), technique)
	await check_gallery("fronts", technique)


func test_visual_shader_edited_at_run_time():
	const VERTEX = VisualShader.TYPE_VERTEX
	const FRAGMENT = VisualShader.TYPE_FRAGMENT
	var graph = VisualShader.new()
	graph.set("flags/unshaded", true)
	graph.add_node(FRAGMENT, made(VisualShaderNodeColorConstant, {constant = Color.BLUE}), Vector2(), 2)
	graph.connect_nodes(FRAGMENT, 2, 0, VisualShader.NODE_ID_OUTPUT, 0)
	var material = made(ShaderMaterial, {shader = graph})
	show_mesh(Meshes.sphere(0.7), material)
	var before = await check_gallery("plain")

	await _let_pipelines_finish()
	graph.add_node(VERTEX, made(VisualShaderNodeInput, {input_name = "vertex"}), Vector2(), 2)
	graph.add_node(VERTEX, made(VisualShaderNodeVec3Parameter, {parameter_name = "push"}), Vector2(), 3)
	graph.add_node(VERTEX, VisualShaderNodeVectorOp.new(), Vector2(), 4)
	graph.connect_nodes(VERTEX, 2, 0, 4, 0)
	graph.connect_nodes(VERTEX, 3, 0, 4, 1)
	graph.connect_nodes(VERTEX, 4, 0, VisualShader.NODE_ID_OUTPUT, 0)
	material.set_shader_parameter("push", Vector3(3, -2, 0))
	check(not before.equals(await check_gallery("pushed", SCREEN, true)), "nothing moved")


func test_shader_that_cannot_be_followed_is_reported_once():
	var material = shaded("""uniform sampler2D depth : hint_depth_texture;
		void fragment() { ALBEDO = vec3(0, 0, 1); ALPHA = 1.0 - texture(depth, SCREEN_UV).r; }""")
	show_mesh(Meshes.sphere(0.7), material)
	show_mesh(Meshes.box(1), material.duplicate())
	expect_message("cannot follow this shader")
	await check_gallery("plain mesh")
	await check_gallery("again")


## The engine can deadlock if a shader's code changes while its pipelines compile in the background.
func _let_pipelines_finish():
	await stage.draw()
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func(): pass))
