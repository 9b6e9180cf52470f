extends "support/suite.gd"
## Pulses, fades and tweens. tests/run fixes the rate at 60 frames a second.

const WIDTH = 8
const ON_THE_LINE = 72 * 192 + 96 + 24 + WIDTH / 2  # of a unit sphere at the origin
const ROUNDING = Expectation.ROUNDING
const TWEEN_FRAMES = 6
## For each number and colour of a style, a value that switches its feature on.
const TARGETS = {
	outline_color = Color(1, 0.5, 0, 0.75),
	outline_energy = 2.0,
	outline_transparency = 0.75,
	thickness = 30.0,
	min_pixels = 2.0,
	max_pixels = 20.0,
	fill_color = Color(0, 1, 0, 0.5),
	gap = -3.0,
	dash_length = 8.0,
	dash_speed = 20.0,
	radial_origin = Vector3(0.25, 0, 0),
	merge_depth_range = 2.0,
	hidden_color = Color(1, 1, 0, 0.5),
	pulse_speed = 2.0,
	pulse_amount = 0.5,
	distance_fade_begin = 8.0,
	distance_fade_length = 20.0,
}


func test_pulse_has_the_rate_and_depth_asked_for(technique):
	var style = _add_ball(technique).style
	style.pulse_amount = 0.8
	for rate in [5.0, 7.5]:
		style.pulse_speed = rate
		# One cycle's Fourier term at that rate holds the whole swing only if the rate is right.
		var frames = roundi(60 / rate)
		var mean = 0.0
		var term = Vector2.ZERO
		var opacities = []
		for frame in frames + 1:
			opacities.append(await _opacity())
		for frame in frames:
			mean += opacities[frame] / frames
			term += Vector2.from_angle(TAU * frame / frames) * opacities[frame] * 2 / frames
		check_near(mean, 0.6, ROUNDING, "the mean at %s Hz" % rate)
		check_near(term.length(), 0.4, ROUNDING, "the amplitude at %s Hz" % rate)
		check_near(opacities[frames], opacities[0], ROUNDING, "the opacity a cycle later")
	style.pulse_speed = 0.0
	check_near(await _opacity(), 1.0, ROUNDING, "the opacity at 0 Hz")


func test_tween_of_the_pulse_speed_does_not_make_it_race(technique):
	var style = _add_ball(technique).style
	style.pulse_amount = 1.0
	style.pulse_speed = 1.0
	var last = await _opacity()
	for frame in 8:
		style.pulse_speed += 0.125
		var opacity = await _opacity()
		check_near(opacity, last, PI * style.pulse_speed / 60 + ROUNDING, "the opacity a frame later")
		last = opacity


func test_strength_fades_one_node_of_a_shared_style(technique):
	var outline = _add_ball(technique)
	outline.style.outline_transparency = 0.8
	var other = stage.add_outline(stage.add_shape(outline.get_parent().mesh, Vector3(-2.8, 0, 0)))
	other.style = outline.style
	var own = await stage.silhouette(outline.get_parent())
	var others = await stage.silhouette(other.get_parent())
	for strength in [0.5, 0.125, 1.0]:
		outline.strength = strength
		var expectation = Expectation.line(own, WIDTH, technique).translucent(0.8 * strength)
		expectation.joined_with(Expectation.line(others, WIDTH, technique).translucent(0.8))
		check_picture(await stage.capture(), expectation, "strength of %s" % strength)
	other.strength = 0.0
	outline.strength = 0.0
	await check_no_outline()


func test_fade_to_is_linear_and_returns_its_tween(technique):
	var outline = _add_ball(technique)
	var tween = outline.fade_to(0.2, 8 / 60.0)
	var finishes = []
	tween.finished.connect(func(): finishes.append(true))
	for frame in range(1, 11):
		check_near(await _opacity(), maxf(1.0 - 0.1 * frame, 0.2), ROUNDING, "frame %d" % frame)
	check_equal(finishes.size(), 1, "the count of finished signals")


func test_fade_to_replaces_the_last_fade():
	var outline = _add_ball(OutlineStyle.TECHNIQUE_SCREEN)
	var first = outline.fade_to(0.0, 10 / 60.0)
	for _frame in 5:
		await stage.processed
	outline.fade_to(0.75, 2 / 60.0)
	check(not first.is_valid(), "the first tween lives on")
	for _frame in 8:
		await stage.processed
	check_near(outline.strength, 0.75, 1e-6, "the strength")
	outline.fade_to(0.25, 0.0)
	check_near(outline.strength, 0.25, 1e-6, "the strength after a fade of no length")
	outline.fade_to(1.0, 1.0)
	outline.free()
	await stage.draw()


func test_every_number_and_color_has_a_target_here():
	for property in ClassDB.class_get_property_list("OutlineStyle", true):
		if property.type in [TYPE_FLOAT, TYPE_COLOR, TYPE_VECTOR3]:
			check(property.name in TARGETS, property.name + " is not animated by these tests")


func test_tweens_compile_nothing(technique):
	var outline = _add_unseen_kind_of_ball({technique = technique})
	# Mobile has other pipelines for the scene itself while nothing reads its depth.
	outline.enabled = false
	await _settled_compile_count()
	outline.enabled = true
	var count = await _settled_compile_count()
	# One at a time and back, so that each feature is switched on alone before all are together.
	for property in TARGETS:
		var initial = outline.style.get(property)
		outline.style.set(property, TARGETS[property])
		await stage.draw()
		outline.style.set(property, initial)
	for strength in [0.5, 0.0, 1.0]:
		outline.strength = strength
		await stage.draw()
	var tween = outline.create_tween().set_parallel()
	for property in TARGETS:
		tween.tween_property(outline.style, str(property), TARGETS[property], TWEEN_FRAMES / 60.0)
	await _check_arrival(outline, count)


func test_animation_player_compiles_nothing(technique):
	var outline = _add_unseen_kind_of_ball({
		technique = technique, merge_group = true, distance_fade_enabled = true,
		occlusion = OutlineStyle.OCCLUSION_XRAY,
	})
	var animation = Animation.new()
	animation.length = TWEEN_FRAMES / 60.0
	for property in TARGETS:
		_add_track(animation, ".:style:" + property, outline.style.get(property), TARGETS[property])
	_add_track(animation, ".:strength", 0.0, 1.0)
	var player = AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("all", animation)
	outline.add_child(player)
	var count = await _settled_compile_count()
	player.play("all")
	await _check_arrival(outline, count)


func test_prewarm_draws_nothing_and_leaves_nothing_to_compile(technique):
	var outline = _add_unseen_kind_of_ball({technique = technique, fill_color = Color(0, 1, 0, 0.5)})
	outline.enabled = false
	var cold = await _settled_compile_count()
	var plain = await stage.capture("plain")
	Outline3D.prewarm()
	for _frame in 4:
		check_same(await stage.capture(), plain, 0, "a frame of the prewarm")
	var warm = await _settled_compile_count()
	check(warm > cold or is_compatibility(), "the prewarm compiled nothing")
	outline.enabled = true
	check_near(await _opacity(), 1.0, ROUNDING, "the opacity on the first frame")
	outline.strength = 0.5
	check_equal(await _settled_compile_count() - warm, 0, "the count of compiles")


func _add_ball(technique):
	return stage.add_outline(stage.add_shape(Meshes.sphere()), {technique = technique, thickness = WIDTH})


## Its vertex shader is new to the engine, so no earlier test has compiled Limn's passes for it.
func _add_unseen_kind_of_ball(properties):
	var ball = stage.add_shape(Meshes.sphere())
	ball.material_override = ShaderMaterial.new()
	ball.material_override.shader = Shader.new()
	ball.material_override.shader.code = """
		shader_type spatial;
		render_mode unshaded;
		void vertex() { VERTEX.z += %d.0e-9; }
		void fragment() { ALBEDO = vec3(0.0, 0.0, 1.0); }
	""" % Engine.get_frames_drawn()
	return stage.add_outline(ball, properties.merged({thickness = WIDTH}))


func _add_track(animation, path, from, to):
	var track = animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, path)
	animation.track_insert_key(track, 0.0, from)
	animation.track_insert_key(track, animation.length, to)


func _check_arrival(outline, compile_count):
	var last = await stage.capture()
	for frame in TWEEN_FRAMES - 1:
		var picture = await stage.capture()
		check(picture.bytes != last.bytes, "frame %d is like the one before" % frame)
		last = picture
	check_equal(await _settled_compile_count() - compile_count, 0, "the count of compiles")
	for property in TARGETS:
		var value = outline.style.get(property)
		var target = TARGETS[property]
		var arrived = is_equal_approx(value, target) if value is float else value.is_equal_approx(target)
		check(arrived, "%s ended at %s" % [property, value])


## Compatibility counts none. Specializations are left out: the engine makes them in the background
## while it draws with a pipeline that it has.
func _settled_compile_count():
	for _frame in 3:
		await stage.draw()
	var count = 0
	for kind in [
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_CANVAS,
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_MESH,
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_SURFACE,
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_DRAW,
	]:
		count += RenderingServer.get_rendering_info(kind)
	return count


func _opacity():
	return (await stage.capture()).amounts()[ON_THE_LINE]
