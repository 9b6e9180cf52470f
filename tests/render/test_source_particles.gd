extends "support/gallery.gd"
## Particles move between any two frames, so each picture's line is held against the particles in
## that same picture.


func test_solid_particles(technique):
	var ball = joined([[Meshes.sphere(0.25), Vector3.ZERO, blue()]])
	show(_cpu(ball), technique)
	show(_gpu([ball]), technique)
	show(_gpu([ball], {local_coords = true}), technique).rotation.z = 0.5
	var beside = joined([[Meshes.sphere(0.15), Vector3.UP * 0.7, blue()]])
	show(_gpu([null, ball, beside]), technique)
	await _check_moving(technique)


func test_billboards_with_cut_outs():
	var leaf = Meshes.quad(0.7)
	leaf.material = cut_out({
		billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES, billboard_keep_scale = true,
		particles_anim_h_frames = 2, particles_anim_v_frames = 1, particles_anim_loop = true,
	})
	var motion = {angle_max = 180.0, anim_speed_min = 2.0, anim_speed_max = 2.0}
	var cpu = show(_cpu(leaf))
	var gpu = show(_gpu([leaf]))
	for property in motion:
		cpu.set(property, motion[property])
		gpu.process_material.set(property, motion[property])
	cpu.scale_amount_max = 1.6
	gpu.process_material.scale_max = 1.6
	await _check_moving()


func test_trails():
	if is_compatibility():
		return skip("the renderer has no trails")
	var tube = made(TubeTrailMesh, {radius = 0.15, material = blue({use_particle_trails = true})})
	show(_gpu([tube], {trail_enabled = true, trail_lifetime = 0.25}))
	await _check_moving()


func test_cpu_particles_keep_each_surfaces_material():
	var sprout = joined([
		[Meshes.sphere(0.15), Vector3.LEFT * 0.5, blue()],
		[Meshes.quad(0.8), Vector3.RIGHT * 0.3, cut_out()],
	])
	show(_cpu(sprout))
	var late = _cpu(sprout)
	late.emitting = false
	show(late)
	RenderingServer.frame_pre_draw.connect(late.translate.bind(Vector3.BACK * 0.01))
	outline_of(late).surfaces = [0, 1]  # no fault, though it has no particles yet
	await stage.draw()
	check_near(late.position.z, 0.01, 1e-4, "the work of a script's own callback in a frame")
	late.restart()  # so that it writes its buffer after Limn's turn
	await _check_moving()


func test_idle_emitters_take_no_mask_and_have_their_line_once_they_emit():
	stage.resize(Vector2i(320, 180))
	var body = stage.add_shape(Meshes.sphere(0.3), Vector3.UP)
	var spark = joined([[Meshes.sphere(0.25), Vector3.ZERO, blue()]])
	var emitters = [_cpu(spark), _gpu([spark])]
	for i in emitters.size():
		emitters[i].emitting = false
		emitters[i].position.x = 4 * i - 2
		body.add_child(emitters[i])
	var outline = stage.add_outline(body, {thickness = WIDTH})
	outline.exclude = emitters.map(outline.get_path_to)
	await check_outline(WIDTH)
	var alone = video_bytes()
	outline.exclude = []
	await check_outline(WIDTH)
	check_near(video_bytes(), alone, 1000, "video memory")  # their proxies have a few uniforms
	for emitter in emitters:
		emitter.emitting = true
	for _frame in 4:
		var picture = await stage.capture()
		check_line(picture, picture.silhouette(), "a first frame")
	await _check_moving()


func test_mask_of_cpu_billboards_is_small_and_holds_them():
	stage.resize(Vector2i(640, 360))
	var card = Meshes.quad(0.5)
	card.material = blue({billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES, billboard_keep_scale = true})
	var particles = _cpu(card)
	particles.scale_amount_min = 3.0
	particles.scale_amount_max = 3.0
	particles.rotation.y = PI / 2  # so that the server measures them edge-on
	particles.local_coords = true
	stage.add_child(particles)
	await stage.draw()
	var bare = video_bytes()
	stage.add_outline(particles, {thickness = WIDTH})
	await _check_moving()
	var measured = video_bytes() - bare
	particles.visibility_aabb = AABB(Vector3.ZERO, Vector3.ONE / 100)
	await _check_moving()
	var guessed = video_bytes() - bare
	check(measured < guessed / 2, "it takes %d bytes, and %d with no bound" % [measured, guessed])


func test_passes_that_differ_are_reported_once():
	var ball = joined([[Meshes.sphere(0.25), Vector3.ZERO, blue()]])
	var two_sided = blue({cull_mode = BaseMaterial3D.CULL_DISABLED})
	show(_gpu([ball, joined([[Meshes.sphere(0.15), Vector3.UP * 0.7, two_sided]])]))
	expect_message("shaped by the material of the first")
	await _check_moving()


func test_colliders_outlive_a_hull():
	var ball = joined([[Meshes.sphere(0.25), Vector3.ZERO, blue()]])
	var particles = show(_gpu([ball], {amount = 1, lifetime = 9.0, explosiveness = 1.0}), HULL)
	particles.process_material = made(ParticleProcessMaterial, {
		gravity = Vector3(0, -30, 0), collision_mode = ParticleProcessMaterial.COLLISION_RIGID
	})
	var ground = made(GPUParticlesCollisionBox3D, {size = Vector3(2, 2, 2)})
	ground.position = particles.position + Vector3.DOWN * 1.2
	stage.add_child(ground)
	for _frame in 15:
		await stage.draw()
	var resting = await stage.silhouette()
	outline_of(particles).free()
	for _frame in 15:
		await stage.draw()
	check(resting.area() > 0 and resting.equals(await stage.silhouette()), "it fell through")


func _check_moving(technique = SCREEN):
	var previous
	for round in 2:
		for _frame in 10:
			await stage.draw()
		var picture = await stage.capture()
		var silhouette = picture.silhouette()
		check(not previous or not silhouette.equals(previous), "nothing moved")
		previous = silhouette
		check_line(picture, silhouette, "round %d" % round, technique)


func _cpu(mesh):
	return made(CPUParticles3D, _emitter().merged(_flight()).merged({mesh = mesh}))


func _gpu(meshes, properties = {}):
	var particles = made(GPUParticles3D, _emitter().merged(properties, true))
	particles.process_material = made(ParticleProcessMaterial, _flight())
	particles.draw_passes = meshes.size()
	for i in meshes.size():
		particles.set_draw_pass_mesh(i, meshes[i])
	return particles


func _emitter():
	return {amount = 2, lifetime = 0.3, use_fixed_seed = true, seed = 1, fixed_fps = 0}


## Three pixels a frame, so that a line one frame late would fail.
func _flight():
	return {
		gravity = Vector3.ZERO, direction = Vector3.DOWN, spread = 5.0,
		initial_velocity_max = 7.5, initial_velocity_min = 7.5,
	}
