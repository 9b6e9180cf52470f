extends RefCounted
## A throw-away project with the add-on and the tests' support, for what needs an engine of its own.

const DRIVER = """[plugin]
name="Driver"
description=""
author=""
version=""
script="../../tests/render/support/%s.gd"
"""

var folder


## A project with an empty scene.tscn, whose editor is driven by that plugin of this folder.
static func driven_by(plugin):
	var plugins = PackedStringArray(["res://addons/driver/plugin.cfg"])
	var project = new(plugin, {"editor_plugins/enabled": plugins})
	project.write("addons/driver/plugin.cfg", DRIVER % plugin)
	project.write(".godot/editor/editor_layout.cfg", "")  # or the last run's tabs open again
	project.write("scene.tscn", '[gd_scene format=3]\n\n[node name="Scene" type="Node3D"]\n')
	return project


func _init(title, settings):
	var renderer = RenderingServer.get_current_rendering_method()
	folder = ProjectSettings.globalize_path("res://build/projects/%s-%s" % [title, renderer])
	DirAccess.make_dir_recursive_absolute(folder + "/.godot")
	for path in ["addons/limn", "tests/render/support"]:
		_copy(ProjectSettings.globalize_path("res://" + path), folder.path_join(path))
	# An editor that discovers an extension by itself aborts on exit (godot#111048).
	write(".godot/extension_list.cfg", "res://addons/limn/limn.gdextension\n")
	var file = ConfigFile.new()
	file.set_value("", "config_version", 5)
	for setting in settings:
		file.set_value(setting.get_slice("/", 0), setting.split("/", true, 1)[1], settings[setting])
	file.save(folder + "/project.godot")


func add(path):
	write(path, FileAccess.get_file_as_string("res://" + path))


func write(path, text):
	DirAccess.make_dir_recursive_absolute(folder.path_join(path).get_base_dir())
	FileAccess.open(folder.path_join(path), FileAccess.WRITE).store_string(text)


## Runs the engine until it prints "@done". Its failures and errors become the suite's. Its settings
## stay in the project, apart from the developer's own.
func run(suite, arguments, user_arguments):
	var command = ["-c", 'exec env "$@" 2>&1', "sh"]
	for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME"]:
		command.append("%s=%s/.home" % [variable, folder])
	command += [OS.get_executable_path(), "--path", folder, "--audio-driver", "Dummy"]
	command += ["--rendering-method", RenderingServer.get_current_rendering_method()]
	var engine = OS.execute_with_pipe("sh", command + arguments + ["--"] + user_arguments)
	var line = ""
	while line != "@done" and not "SCRIPT ERROR" in line and engine.stdio.get_error() == OK:
		line = engine.stdio.get_line()
		if line.begins_with("@fail") or "ERROR" in line or "WARNING: Limn" in line:
			print(line)
	# An engine that quits with shaders still queued for its worker threads can wait for ever.
	OS.kill(engine.pid)
	suite.check(line == "@done", "the engine ended early")


func _copy(from, to):
	DirAccess.make_dir_recursive_absolute(to)
	for file in DirAccess.get_files_at(to):
		DirAccess.remove_absolute(to.path_join(file))
	for file in DirAccess.get_files_at(from):
		DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for inner in DirAccess.get_directories_at(from):
		_copy(from.path_join(inner), to.path_join(inner))
