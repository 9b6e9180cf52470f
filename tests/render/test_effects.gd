extends "support/view_suite.gd"
## Lines among the scene's other effects.


class Counter:
	extends CompositorEffect
	var sizes = []

	func _render_callback(_type, data):
		sizes.append(data.get_render_scene_buffers().get_internal_size())


func test_glass_in_front_tints_the_line(technique):
	add_ball(technique)
	await _check_glass(technique, [_add_glass(Vector3(0, 0, 3))], 0.5)


func test_glass_behind_leaves_the_line(technique):
	add_ball(technique)
	await _check_glass(technique, [_add_glass(Vector3(0, 0, -3))], 1.0)


func test_glass_behind_a_translucent_line(technique):
	add_ball(technique, {outline_transparency = 0.6})
	await _check_glass(technique, [_add_glass(Vector3(0, 0, -3))], 0.6)


func test_glass_on_both_sides_of_a_translucent_line(technique):
	add_ball(technique, {outline_transparency = 0.6})
	await _check_glass(technique, [_add_glass(Vector3(0, 0, 3)), _add_glass(Vector3(0, 0, -3))], 0.3)


func test_glass_shows_through_a_translucent_line(technique):
	var group = stage.add_group()
	for x in [-0.4, 0.4]:
		stage.add_shape(Meshes.sphere(), Vector3(x, 0, 0), group)
	stage.add_outline(group, {technique = technique, thickness = WIDTH, outline_transparency = 0.6})
	_add_glass(Vector3(0, 0, -1.5))
	var picture = await stage.capture()
	var line = picture.amounts()
	var glass = picture.amounts(Picture.GREEN)
	var on_line = range(line.size()).filter(func(i): return absf(line[i] - 0.6) < 0.02 and picture.bytes[3 * i + 2] == 0)
	check(on_line.size() > 500, "the line is missing")
	check_near(on_line.map(func(i): return glass[i]).min(), 0.5 * 0.4, 0.02, "the glass behind the line")


func test_water_behind_that_is_drawn_later_leaves_a_strong_translucent_line(technique):
	add_ball(technique, {outline_transparency = 0.8})
	var water = _add_glass(Vector3(0, 0, -3))
	water.sorting_offset = 8  # as a sea whose middle is near the camera
	await _check_glass(technique, [water], 0.8)


func test_glass_between_two_translucent_hulls_tints_only_the_further():
	var technique = OutlineStyle.TECHNIQUE_HULL
	var near = add_ball(technique, {outline_transparency = 0.6}, 0.7)
	near.position = Vector3(-1.3, 0, 3)
	var far = add_ball(technique, {outline_transparency = 0.6})
	far.position = Vector3(2, 0, -3)
	_add_glass(Vector3.ZERO)
	var picture = await stage.capture()
	var tinted = Expectation.line(await stage.silhouette(far), WIDTH, technique).translucent(0.3)
	var clear = Expectation.line(await stage.silhouette(near), WIDTH, technique).translucent(0.6)
	for i in clear.lows.size():
		clear.lows[i] += tinted.lows[i]
		clear.highs[i] += tinted.highs[i]
	check_picture(picture, clear)


## The engine sorts by distance and not by depth. An opaque hull is not sorted.
func test_glass_just_in_front_at_the_side_of_the_view():
	var technique = OutlineStyle.TECHNIQUE_SCREEN
	stage.camera.fov = 80
	add_ball(technique).position = Vector3(7, 0, 0)
	await _check_glass(technique, [_add_glass(Vector3(6, 0, 1.5), 7)], 0.5)


func test_glass_between_two_lines_tints_only_the_further(technique):
	var near = add_ball(technique, {}, 0.7)
	near.position = Vector3(-1.3, 0, 3)
	var far = add_ball(technique)
	far.position = Vector3(2, 0, -3)
	_add_glass(Vector3.ZERO)
	var picture = await stage.capture()
	var tinted = Expectation.line(await stage.silhouette(far), WIDTH, technique).translucent(0.5)
	check_picture(picture, tinted.joined_with(Expectation.line(await stage.silhouette(near), WIDTH, technique)))


## Once anything has read the screen, Mobile reports an error for the tiny views of later tests.
func test_clear_refracting_glass_keeps_its_line():
	if rerun_with({"application/config/description": "an engine of its own"}):
		return
	var glass = Stage.glass(Color.TRANSPARENT)
	glass.refraction_enabled = true
	glass.refraction_scale = 0
	var lines = Expectation.new(stage.size.x * stage.size.y)
	for technique in [OutlineStyle.TECHNIQUE_SCREEN, OutlineStyle.TECHNIQUE_HULL]:
		var ball = add_ball(technique)
		ball.position.x = 4 * technique - 2
		lines.joined_with(Expectation.line(await stage.silhouette(ball), WIDTH, technique))
		ball.material_override = glass
	check_picture(await stage.capture(), lines)


## The reference is a red disc of the line's size, at the depth of the shape's edge.
func test_depth_of_field_blurs_the_line_like_geometry(technique):
	if is_compatibility():
		return skip("Compatibility has no depth of field")
	var ball = add_ball(technique)
	ball.position = Vector3.ZERO
	var distances = (await stage.silhouette()).distances()
	var radius = Stage.CAMERA_DISTANCE * tan(asin(1.0 / Stage.CAMERA_DISTANCE))
	var disc = stage.add_shape(Meshes.sphere(radius + WIDTH / Stage.PX_PER_UNIT))
	disc.material_override = Stage.paint(Color.RED)
	disc.scale.z = 0.01
	var lens = CameraAttributesPractical.new()
	lens.dof_blur_far_enabled = true
	lens.dof_blur_far_transition = 1.0
	stage.camera.attributes = lens
	for blurred_from in [14.0, 3.0]:
		lens.dof_blur_far_distance = blurred_from
		disc.show()
		var reference = (await stage.capture_plain()).amounts()
		disc.hide()
		# The smooth edge is translucent, so it has the background's depth.
		var line = _like(reference).ignoring_where(func(i): return absf(distances[i] - WIDTH - 0.5) < 1.0)
		check_picture(await stage.capture(), line, "line blurred from %s" % blurred_from)


func test_compositor_effects_run_once_and_only_for_the_view(technique):
	if is_compatibility():
		return skip("Compatibility has no compositor")
	add_ball(technique)
	var world = WorldEnvironment.new()
	stage.add_child(world)
	for holder in [world, stage.camera]:
		var counter = Counter.new()
		holder.compositor = Compositor.new()
		holder.compositor.compositor_effects = [counter]
		await check_views({stage: WIDTH}, technique)
		check_equal(counter.sizes, [stage.size], "the effect's calls")
		check_equal(holder.compositor.compositor_effects, [counter], "the compositor's effects")


func test_stencil_effects_of_other_objects_are_unchanged(technique):
	var ball = add_ball(technique, {merge_group = true, occlusion = OutlineStyle.OCCLUSION_XRAY})
	ball.position = Vector3.ZERO
	_use_stencil(stage.add_shape(Meshes.sphere(0.8), Vector3(-2.7, 0, 0)), BaseMaterial3D.STENCIL_MODE_OUTLINE)
	_use_stencil(stage.add_shape(Meshes.sphere(0.8), Vector3(2.7, 0, 0)), BaseMaterial3D.STENCIL_MODE_XRAY)
	stage.add_scenery(Meshes.quad(1, 3), Vector3(2.6, 0, 2))
	await _check_beside_stencil(ball, technique)


func test_stencil_outline_on_the_same_object(technique):
	var ball = add_ball(technique)
	_use_stencil(ball, BaseMaterial3D.STENCIL_MODE_OUTLINE)
	await _check_over_stencil(ball)


func test_stencil_xray_on_the_same_object(technique):
	var ball = add_ball(technique)
	_use_stencil(ball, BaseMaterial3D.STENCIL_MODE_XRAY)
	stage.add_scenery(Meshes.quad(2, 6), Vector3(1.5, 0, 3))
	await _check_over_stencil(ball)


## The engine leaks a probe's textures, which would fail the whole run.
func test_reflection_probe_does_not_see_the_line():
	if rerun_with({"rendering/reflections/reflection_atlas/reflection_count": 2}):
		return
	var screen = add_ball(OutlineStyle.TECHNIQUE_SCREEN, {}, 0.7)
	screen.position = Vector3(-1.5, 1, 2)
	var hull = add_ball(OutlineStyle.TECHNIQUE_HULL, {}, 0.7)
	hull.position = Vector3(-1.5, -1, 2)
	var mirror = stage.add_shape(Meshes.sphere(1.8), Vector3(1.6, 0, 0))
	mirror.material_override = StandardMaterial3D.new()
	mirror.material_override.metallic = 1.0
	mirror.material_override.roughness = 0.0
	mirror.layers = 2
	var probe = ReflectionProbe.new()
	probe.cull_mask = 1
	probe.position.z = 0.5
	mirror.add_child(probe)
	await draw_frames(20)  # a probe takes a frame for each face and each step of its filter
	var picture = await stage.capture()
	var lines = Expectation.line(await stage.silhouette(screen), WIDTH)
	lines.joined_with(Expectation.line(await stage.silhouette(hull), WIDTH, OutlineStyle.TECHNIQUE_HULL))
	check_picture(picture, lines)
	var blue = picture.amounts(Picture.BLUE)
	var on_mirror = func(i): return i % stage.size.x > stage.size.x / 2 and blue[i] > 0.1
	check(range(blue.size()).any(on_mirror), "nothing is reflected")


func test_ssao_leaves_far_pixels_unchanged(technique):
	if RenderingServer.get_current_rendering_method() == "mobile":
		return skip("Mobile has no SSAO")
	var ground = stage.add_floor()
	ground.material_override = StandardMaterial3D.new()
	ground.material_override.albedo_color = Color(0, 0.8, 0)
	var ball = add_ball(technique)
	ball.position.y = 1
	stage.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	stage.environment.ambient_light_color = Color.WHITE
	stage.environment.ssao_enabled = true
	stage.environment.ssao_radius = 0.5
	# An opaque hull is geometry, and shades what is within that radius of it like any other.
	var reach_px = 0.5 * Stage.PX_PER_UNIT if technique == OutlineStyle.TECHNIQUE_HULL else 0.0
	var picture = await stage.capture()
	var plain = await stage.capture_plain()
	var unchanged = Expectation.new(stage.size.x * stage.size.y)
	var distances = (await stage.silhouette(ball)).distances()
	for i in distances.size():
		unchanged.highs[i] = 255 if distances[i] < WIDTH + 1.5 + reach_px else 0
	check_values(picture, picture.differences(plain), unchanged, "pixels off the line")


## The line's edge may be a pixel from the reference's, and a ring that is a pixel wider is that
## much brighter once it is blurred.
func _like(reference):
	var result = Expectation.new(reference.size())
	var row = stage.size.x
	for i in range(row + 1, reference.size() - row - 1):
		var around = [-row - 1, -row, -row + 1, -1, 0, 1, row - 1, row, row + 1].map(
			func(offset): return reference[i + offset]
		)
		result.lows[i] = around.min() - 1.0 / WIDTH
		result.highs[i] = around.max() + 1.0 / WIDTH
	return result


func _add_glass(at, size = 20):
	var glass = stage.add_shape(Meshes.quad(size), at)
	glass.material_override = Stage.glass(Color(0, 1, 0, 0.5))
	return glass


func _check_glass(technique, panes, opacity):
	var picture = await stage.capture()
	for pane in panes:
		pane.hide()
	var line = Expectation.line(await stage.silhouette(), WIDTH, technique)
	check_picture(picture, line.translucent(opacity))


func _use_stencil(shape, mode):
	shape.material_override.stencil_mode = mode
	shape.material_override.stencil_color = Color.GREEN
	shape.material_override.stencil_outline_thickness = 0.1


func _check_beside_stencil(ball, technique):
	var picture = await stage.capture()
	var plain = await stage.capture_plain()
	check(plain.area(Picture.GREEN) > 400, "the stencil effects do not show")
	check_equal(picture.amounts(Picture.GREEN) == plain.amounts(Picture.GREEN), true, "whether they are kept")
	check_picture(picture, Expectation.line(await stage.silhouette(ball), WIDTH, technique))


## Both effects claim the pixels around the shape, but the shape itself must look as it did.
func _check_over_stencil(ball):
	var plain = await stage.capture_plain()
	var unchanged = Expectation.new(stage.size.x * stage.size.y)
	var distances = (await stage.silhouette(ball)).distances()
	for i in distances.size():
		unchanged.highs[i] = 255 if distances[i] > 0.0 else 0
	var style = ball.get_child(0).style
	for property in ["", "merge_group", "occlusion"]:
		if property:
			style.set(property, 1)
		var picture = await stage.capture()
		check(picture.area() > 100, "no line shows with " + property)
		check_values(picture, picture.differences(plain), unchanged, "the shape with " + property)
