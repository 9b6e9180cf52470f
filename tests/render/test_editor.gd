extends "support/suite.gd"
## The real editor, driven by plugins in support/.

const Project = preload("support/project.gd")

const PLUGIN = """[plugin]
name="Driver"
description=""
author=""
version=""
script="../../tests/render/support/%s.gd"
"""


func test_3d_views_show_outlines_live():
	_drive_with("editor_plugin")


func test_outlines_survive_undo_tabs_reloads_and_reimports():
	_drive_with("editor_work")


func _drive_with(plugin):
	if not is_compatibility() and not OS.has_environment("EDITOR_IN_EVERY_RENDERER"):
		return skip("slow in software; EDITOR_IN_EVERY_RENDERER=1 runs it")
	var plugins = PackedStringArray(["res://addons/driver/plugin.cfg"])
	var project = Project.new(plugin, {"editor_plugins/enabled": plugins})
	project.write("addons/driver/plugin.cfg", PLUGIN % plugin)
	project.write(".godot/editor/editor_layout.cfg", "")  # or the last run's tabs open again
	project.write("scene.tscn", '[gd_scene format=3]\n\n[node name="Scene" type="Node3D"]\n')
	project.run(self, ["--editor", "--resolution", "1100x700", "res://scene.tscn"], [stage.picture_folder])
