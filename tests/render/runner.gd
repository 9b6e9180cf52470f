extends SceneTree
## Runs each test_ method of each test_*.gd in this folder, on a stage of its own. A method that
## takes a `technique` runs once with each. Start it through tests/run, which reads these lines:
##   @renderer NAME              the renderer in use
##   @begin TEST ... @end        the engine's output in between belongs to that test
##   @fail, @expect, @skip TEXT  from support/suite.gd, as are @allow and @note
##   @done                       no test is left

const Stage = preload("support/stage.gd")
const FOLDER = "res://tests/render"

var _options = {"filter": "", "after": "", "pictures": ""}
# The engine drops a shader with its last material, and software takes seconds to compile it again.
var _kept_material = Stage.paint(Color.BLACK)


func _initialize():
	for argument in OS.get_cmdline_user_args():
		var pair = argument.trim_prefix("--").split("=", true, 1)
		_options[pair[0]] = pair[1]
	root.disable_3d = true
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	_kept_material.get_rid()
	print("@renderer ", RenderingServer.get_current_rendering_method())
	_check_required_library()
	await process_frame

	var resumed = _options.after == ""
	for test in _find_tests():
		if resumed and (_options.filter == "" or _options.filter in test.name):
			await _run(test)
		resumed = resumed or test.name == _options.after
	# An engine that quits with shaders still queued for its worker threads can wait for ever.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func(): pass))
	print("@done")
	quit()


## Without its library, `make sanitize` or `make validate` would pass and prove nothing.
func _check_required_library():
	var library = OS.get_environment("REQUIRED_LIBRARY")
	OS.unset_environment("REQUIRED_LIBRARY")  # an engine that a test starts has its own arguments
	if library and OS.execute("grep", ["-qF", library, "/proc/%d/maps" % OS.get_process_id()]) != 0:
		push_error("the engine has not loaded " + library)


func _find_tests():
	var tests = []
	for file in DirAccess.get_files_at(FOLDER):
		if not file.match("test_*.gd"):
			continue
		var script = load(FOLDER.path_join(file))
		if not script or not script.can_instantiate():
			continue  # The engine has printed the error, which fails the run.
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			var title = "%s.%s" % [file.get_basename().substr(5), method.name.substr(5)]
			var variants = {"": []}
			if method.args.any(func(argument): return argument.name == "technique"):
				variants = {
					".screen": [OutlineStyle.TECHNIQUE_SCREEN],
					".hull": [OutlineStyle.TECHNIQUE_HULL],
				}
			for suffix in variants:
				tests.append({
					"name": title + suffix,
					"suite": script,
					"method": method.name,
					"arguments": variants[suffix],
				})
	return tests


func _run(test):
	print("@begin ", test.name)
	var stage = Stage.new(_options.pictures.path_join(test.name))
	root.add_child(stage)
	await stage.processed
	var suite = test.suite.new()
	suite.stage = stage
	await suite.callv(test.method, test.arguments)
	suite.finish()
	stage.queue_free()
	# Errors from the clean-up belong to this test too.
	await process_frame
	await RenderingServer.frame_post_draw
	print("@end")
