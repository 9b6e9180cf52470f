extends "support/suite.gd"
## Other threads, and engines that draw on a thread of their own or not at all.

const Churn = preload("support/churn.gd")


func test_scenes_load_and_instantiate_on_other_threads(technique):
	var ball = stage.add_shape(Meshes.sphere())
	stage.add_outline(ball, {technique = technique}).owner = ball
	var scene = PackedScene.new()
	scene.pack(ball)
	var folder = DirAccess.create_temp("limn")
	var path = folder.get_current_dir().path_join("ball.tscn")
	ResourceSaver.save(scene, path)
	ResourceLoader.load_threaded_request(path, "", true)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await stage.draw()
	scene = ResourceLoader.load_threaded_get(path)

	var threads = [Thread.new(), Thread.new(), Thread.new()]
	for thread in threads:
		thread.start(_make_and_free_outlines)
	while threads.any(func(thread): return thread.is_alive()):
		await stage.draw()
	threads.map(func(thread): thread.wait_to_finish())
	threads[0].start(scene.instantiate)
	while threads[0].is_alive():
		await stage.draw()
	ball.free()
	stage.add_child(threads[0].wait_to_finish())
	await check_outline(4, technique)


func test_nodes_that_process_on_other_threads_may_edit_outlines():
	var script = GDScript.new()
	script.source_code = "extends Node\nfunc _process(_d: float) -> void: get_child(0).strength = 1"
	script.reload()
	var ball = stage.add_shape(Meshes.sphere())
	var worker = script.new()
	worker.process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD
	var outline = stage.add_outline(worker)
	outline.target = ^"../.."
	outline.strength = 0
	ball.add_child(worker)
	await stage.draw()
	await check_outline(4)


## Bones, uniforms, sprites and a MultiMesh are read from the server. With a render thread, the engine
## warns of any call that waits for it on more than five frames in a row.
func test_sources_that_are_read_from_the_server():
	var skeleton = stage.add_skeleton()
	var shape = stage.add_shape(Meshes.skinned(Meshes.sphere()), Vector3.ZERO, skeleton)
	shape.skeleton = ^".."
	shape.material_override = Churn.make_kit(false).materials[1]
	var copies = MultiMeshInstance3D.new()
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.mesh = Meshes.box(0.1)
	copies.multimesh.instance_count = 1
	copies.multimesh.set_instance_transform(0, Transform3D())
	copies.material_override = shape.material_override
	skeleton.add_child(copies)
	var outline = stage.add_outline(skeleton)
	for technique in [OutlineStyle.TECHNIQUE_SCREEN, OutlineStyle.TECHNIQUE_HULL]:
		outline.style.technique = technique
		for frame in 8:
			skeleton.position.x += 0.1
			await stage.draw()
		await check_outline(4, technique)


func test_separate_render_thread():
	if "--gpu-validation" in OS.get_environment("ENGINE_ARGS"):
		return skip("the engine leaks its Vulkan device on leaving a render thread")
	var renderer = RenderingServer.get_current_rendering_method()
	_run_engine([
		"--render-thread", "separate", "--rendering-method", renderer, "--resolution", "64x64",
		"--script", "res://tests/render/runner.gd",
		"--", "--filter=threads.sources_that", "--pictures=" + stage.picture_folder,
	], "@end")


func test_headless_server_keeps_outlines_and_draws_nothing():
	if not is_compatibility():
		return skip("needs no renderer, so it runs with one")
	_run_engine(["--headless", "--script", "res://tests/render/support/server.gd"], "@done")


func _make_and_free_outlines():
	for i in 300:
		var outline = Outline3D.new()
		outline.style = OutlineStyle.new()
		outline.style.thickness = i % 9
		outline.duplicate().free()
		outline.free()
	Outline3D.prewarm()


## The other engine's failures and errors become this test's.
func _run_engine(arguments, last_line):
	var output = []
	var common = ["--path", ProjectSettings.globalize_path("res://"), "--audio-driver", "Dummy"]
	check_equal(OS.execute(OS.get_executable_path(), common + arguments, output, true), 0, "the exit status")
	var lines = output[0].split("\n")
	check(last_line in lines, "the engine ended early")
	var complaint = RegEx.create_from_string(
		"^@fail|ERROR|Sanitizer|runtime error|WARNING.*(Limn|synchroniz)"
	)
	# The engine says this on leaving a Vulkan render thread, with or without Limn.
	allow_message("This function (finalize) can only be called from the render thread")
	for line in lines:
		if complaint.search(line):
			print(line)
