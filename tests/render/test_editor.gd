extends "support/suite.gd"
## The real editor, driven by plugins in support/.

const Project = preload("support/project.gd")


func test_3d_views_show_outlines_live():
	_drive_with("editor_plugin", ["gl_compatibility"])


func test_outlines_survive_undo_tabs_reloads_and_reimports():
	_drive_with("editor_work", ["gl_compatibility", "mobile"])


func _drive_with(plugin, usual_renderers):
	var is_usual = RenderingServer.get_current_rendering_method() in usual_renderers
	if not is_usual and not OS.has_environment("EDITOR_IN_EVERY_RENDERER"):
		return skip("slow in software; EDITOR_IN_EVERY_RENDERER=1 runs it")
	var project = Project.driven_by(plugin)
	project.run(self, ["--editor", "--resolution", "1100x700", "res://scene.tscn"], [stage.picture_folder])
