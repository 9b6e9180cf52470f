extends "support/gallery.gd"
## What a StandardMaterial3D does to the shape.

const TURNED = Vector3(0.3, 2.6, 0.2)  # shows a quad's back


func test_cut_outs():
	var quad = Meshes.quad(1.7)
	show_mesh(quad, cut_out())
	show_mesh(quad, cut_out({transparency = BaseMaterial3D.TRANSPARENCY_ALPHA}))
	show_mesh(quad, cut_out({transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_HASH}))
	show_mesh(quad, cut_out({uv1_scale = Vector3(-2, 1, 1), uv1_offset = Vector3(0.3, 0.25, 0)}))
	var half_clear = flag(Color(1, 1, 1, 0.4))
	show_mesh(quad, cut_out({albedo_texture = half_clear, alpha_scissor_threshold = 0.3}))
	show_mesh(quad, cut_out({albedo_texture = half_clear, alpha_scissor_threshold = 0.5}))
	show_mesh(Meshes.positions_only(quad), cut_out({uv1_offset = Vector3(0.2, 0.2, 0)}))
	show_mesh(quad, cut_out({
		transparency = BaseMaterial3D.TRANSPARENCY_DISABLED,
		blend_mode = BaseMaterial3D.BLEND_MODE_ADD, albedo_texture = flag(Color.BLACK),
	}))
	await check_gallery("cut-outs")


func test_triplanar_cut_outs():
	for in_world in [false, true]:
		var material = cut_out({uv1_triplanar = true, uv1_world_triplanar = in_world})
		material.uv1_scale = Vector3.ONE * 0.6
		show_mesh(Meshes.box(1.3), material).rotation.z = 0.4
	await check_gallery("triplanar")


func test_sides_of_a_sheet(technique):
	for cull in [BaseMaterial3D.CULL_DISABLED, BaseMaterial3D.CULL_BACK, BaseMaterial3D.CULL_FRONT]:
		for rotation in [TILT, TURNED]:
			show_mesh(Meshes.quad(1.4), blue({cull_mode = cull}), technique).rotation = rotation
	await check_gallery("sides", technique, true)


func test_billboards():
	stage.camera.look_at_from_position(Vector3(3, 4, 9), Vector3.ZERO)
	for properties in [
		{billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED},
		{billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED, billboard_keep_scale = true},
		{billboard_mode = BaseMaterial3D.BILLBOARD_FIXED_Y},
	]:
		for scale in [Vector3(1.3, 0.6, 1), Vector3(-0.3, -0.3, 0.3)]:
			var shape = show_mesh(Meshes.quad(1.4), blue(properties))
			shape.rotation = TURNED
			shape.scale = scale
	var facing = blue({billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED})
	var edge_on = Basis(Vector3.UP, PI / 2)
	show(copies(Meshes.quad(1.4), [Transform3D(edge_on)], facing))
	await check_gallery("billboards")


func test_off_centre_billboards_from_a_rolled_camera():
	stage.resize(Vector2i(320, 240))
	stage.camera.look_at_from_position(Vector3(-5, 6, 6), Vector3.ZERO, Vector3(0.5, 1, 0))
	var card = stage.add_shape(Meshes.shifted(Meshes.quad(1.2, 0.5), Vector3(0.9, 0.6, 0.3)), Vector3(-1, -0.5, 1))
	card.rotation = TILT
	card.scale = Vector3(1.5, -1.2, 0.7)
	var sign = stage.add_shape(Meshes.shifted(Meshes.quad(0.1, 0.04), Vector3(-0.1, 0.08, 0)), Vector3(1, 1, -2))
	sign.rotation = TILT
	sign.scale = Vector3(1.3, 0.8, 1)
	for shape in [card, sign]:
		stage.add_outline(shape, {thickness = WIDTH})
	for mode in [BaseMaterial3D.BILLBOARD_ENABLED, BaseMaterial3D.BILLBOARD_FIXED_Y, BaseMaterial3D.BILLBOARD_PARTICLES]:
		var settings = {billboard_mode = mode, billboard_keep_scale = mode != BaseMaterial3D.BILLBOARD_PARTICLES}
		settings.cull_mode = BaseMaterial3D.CULL_DISABLED
		card.material_override = blue(settings)
		sign.material_override = blue(settings.merged({fixed_size = true}))
		for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
			stage.camera.projection = projection
			await check_outline(WIDTH)


func test_vertex_features(technique):
	show_mesh(Meshes.sphere(0.3), blue({grow = true, grow_amount = 0.5}), technique)
	show_mesh(Meshes.sphere(0.07), blue({fixed_size = true}), technique)
	await check_gallery("perspective", technique)
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	await check_gallery("orthogonal", technique)


func test_first_person_weapon_inside_a_wall(technique):
	stage.add_scenery(Meshes.quad(20), Vector3(0, 0, 2))
	var weapon = stage.add_shape(Meshes.sphere(0.8), Vector3(1, -0.5, 0))
	weapon.material_override = blue({
		use_fov_override = true, fov_override = 25, use_z_clip_scale = true, z_clip_scale = 0.3
	})
	stage.add_outline(weapon, {technique = technique, thickness = WIDTH})
	await check_outline(WIDTH, technique)


func test_node_transparency_keeps_the_line_outside(technique):
	var ball = stage.add_shape(Meshes.sphere())
	var line = Expectation.line(await stage.silhouette(), WIDTH, technique)
	stage.add_outline(ball, {technique = technique, thickness = WIDTH})
	ball.transparency = 0.5
	check_picture(await stage.capture(), line)

	# Mobile and Compatibility still draw it.
	ball.transparency = 1.0
	if (await stage.capture_plain()).area(Picture.BLUE) > 0.0:
		check_picture(await stage.capture(), line)
	else:
		await check_no_outline()


func test_node_transparency_moves_a_cut():
	var ramp = _round_ramp()
	var scaled = shaded("""uniform sampler2D ramp;
		void fragment() { ALBEDO = vec3(0, 0, 1); ALPHA *= step(0.5, ALPHA * texture(ramp, UV).a) * 9.0; }""",
		{ramp = ramp})
	var unaffected = shaded("void fragment() { ALBEDO = vec3(0, 0, 1); ALPHA = 1.0; }")
	var shapes = [cut_out({albedo_texture = ramp, texture_filter = 1}), scaled, unaffected].map(
		func(material): return show_mesh(Meshes.quad(2), material)
	)
	for transparency in [0.0, 0.3, 0.6, 1.0, 0.0]:
		for shape in shapes:
			shape.transparency = transparency
		await check_gallery("at %s" % transparency, SCREEN, true)


func test_alpha_antialiasing_moves_a_cut():
	if not can_antialias_alpha():
		return skip("the engine fails validation")
	var ramp = _round_ramp()
	var smooth = {alpha_antialiasing_mode = BaseMaterial3D.ALPHA_ANTIALIASING_ALPHA_TO_COVERAGE}
	show_mesh(Meshes.quad(2), cut_out(smooth.merged({albedo_texture = ramp, texture_filter = 1})))
	show_mesh(Meshes.quad(2), shaded("""render_mode alpha_to_coverage;
		uniform sampler2D ramp;
		void fragment() {
			ALBEDO = vec3(0, 0, 1);
			ALPHA = texture(ramp, UV).a;
			ALPHA_SCISSOR_THRESHOLD = 0.5;
			ALPHA_ANTIALIASING_EDGE = 0.4;
			ALPHA_TEXTURE_COORDINATE = UV * 400.0;
		}""", {ramp = ramp}))
	show(made(Sprite3D, smooth.merged({
		texture = ramp, pixel_size = 0.06, modulate = Color.BLUE,
		alpha_cut = SpriteBase3D.ALPHA_CUT_DISCARD, alpha_antialiasing_edge = 0.3,
	})))
	var picture = await stage.capture()
	var silhouette = await stage.silhouette()
	# The cut is a ramp one pixel wide.
	check_picture(picture, Expectation.band(silhouette, WIDTH - 1.5, WIDTH + 1.5).ignoring(silhouette, 1.5))


func test_faint_glass_keeps_its_line(technique):
	var ball = Meshes.sphere(0.8)
	var faint = {transparency = BaseMaterial3D.TRANSPARENCY_ALPHA, albedo_color = Color(0, 0, 1, 0.05)}
	var shapes = [
		show_mesh(ball, blue(faint), technique),
		show_mesh(ball, shaded("void fragment() { ALBEDO = vec3(0, 0, 1); ALPHA = 0.05; }"), technique),
		show_mesh(ball, shaded("""void fragment() {
			ALBEDO = vec3(0, 0, 1);
			ALPHA = pow(1.0 - dot(NORMAL, VIEW), 4.0);
		}"""), technique),
	]
	var picture = await stage.capture()
	for shape in shapes:
		shape.material_override = blue()
	check_picture(picture, Expectation.line(await stage.silhouette(), WIDTH, technique))


func test_shape_that_has_faded_in_as_one_close_to_the_camera(technique):
	var ball = stage.add_shape(Meshes.sphere(0.1), stage.camera.position + Vector3.FORWARD * 0.9)
	ball.material_override = blue({
		distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_OBJECT_DITHER,
		distance_fade_min_distance = 1.0, distance_fade_max_distance = 1.3,
	})
	stage.add_outline(ball, {technique = technique, thickness = WIDTH})
	await check_outline(WIDTH, technique)


func test_shape_faded_by_distance_has_no_line():
	for range in [Vector2(1, 2), Vector2(20, 30), Vector2(5, 4)]:
		show_mesh(Meshes.sphere(0.8), blue({
			distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_PIXEL_DITHER,
			distance_fade_min_distance = range.x, distance_fade_max_distance = range.y,
		}))
	await check_gallery("faded", SCREEN, true)


func test_further_passes_add_to_the_shape():
	var grown = blue({grow = true, grow_amount = 0.5})
	show_mesh(Meshes.sphere(0.3), blue({next_pass = blue({next_pass = grown})}))
	show_mesh(Meshes.sphere(0.3), blue()).material_overlay = grown
	show_mesh(Meshes.quad(1.5), cut_out()).material_overlay = blue()
	var pair = joined([
		[Meshes.sphere(0.1), Vector3.LEFT * 0.5, blue({next_pass = grown})],
		[Meshes.sphere(0.2), Vector3.RIGHT * 0.7, blue()],
	])
	show_mesh(pair)
	show(copies(pair, [Vector3.ZERO]))
	await check_gallery("passes")


func test_changes_at_run_time():
	var quad = Meshes.quad(1.7)
	var shared = cut_out()
	show_mesh(quad, shared)
	show_mesh(quad, shared)
	var opaque = show_mesh(quad, cut_out({transparency = BaseMaterial3D.TRANSPARENCY_DISABLED}))
	var swapped = show_mesh(quad, cut_out())
	var surfaces = show_mesh(joined([[quad, Vector3.ZERO, blue()]]))
	var repainted = show_mesh(quad, cut_out()).material_override
	var before = await check_gallery("before")

	await stage.draw()
	shared.albedo_texture = flag(Color.TRANSPARENT, true)
	shared.uv1_offset.y = 0.25
	opaque.material_override.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	swapped.material_override = blue()
	surfaces.set_surface_override_material(0, shared)
	repainted.albedo_texture = null
	check(not before.equals(await check_gallery("changed")), "nothing changed")


## White, with an alpha that falls from 1 near the middle to 0 at the border.
func _round_ramp():
	var image = Image.create_empty(32, 32, false, Image.FORMAT_RGBA8)
	for y in 32:
		for x in 32:
			var alpha = clampf(1.25 - Vector2(x - 15.5, y - 15.5).length() / 12, 0, 1)
			image.set_pixel(x, y, Color(1, 1, 1, alpha))
	return ImageTexture.create_from_image(image)
