extends "support/suite.gd"
## Runs each GDScript sample of the manual, with the objects that the samples speak of.

const CONTEXT = """extends Node
var enemy: MeshInstance3D
var selection: Outline3D
var player_one_camera: Camera3D
"""


func test_every_sample_runs_and_leaves_an_outline():
	var pages = ["res://README.md", "res://addons/limn/README.md"]
	for file in DirAccess.get_files_at("res://docs"):
		if file.ends_with(".md"):
			pages.append("res://docs/" + file)
	var fence = RegEx.create_from_string("(?s)```gdscript\\n(.*?)```")
	var count = 0
	for page in pages:
		for found in fence.search_all(FileAccess.get_file_as_string(page)):
			count += 1
			await _run(found.get_string(1), page)
	check(count >= 9, "only %d samples were found" % count)


func _run(sample, page):
	var script = GDScript.new()
	if sample.begins_with("extends"):  # a whole test
		script.source_code = '@warning_ignore_start("untyped_declaration")\n' + sample.replace(
			'"support/', '"res://tests/render/support/'
		)
		if check_equal(script.reload(), OK, page + ": the result of compiling"):
			stage.environment.background_color = Color.BLACK
			var suite = script.new()
			suite.stage = stage
			await suite.test_line_surrounds_a_sphere(OutlineStyle.TECHNIQUE_SCREEN)
		_clear()
		return

	var makes_outline = "var outline" in sample
	var members = "" if makes_outline else "var outline: Outline3D\n"
	script.source_code = CONTEXT + members + "func run() -> void:\n" + sample.indent("\t")
	if not check_equal(script.reload(), OK, page + ": the result of compiling"):
		return
	stage.environment.background_color = Color.DIM_GRAY  # one sample draws in black
	var host = script.new()
	host.enemy = stage.add_shape(Meshes.sphere())
	host.player_one_camera = stage.camera
	stage.add_shape(Meshes.quad(2), Vector3(1, 0, 3))  # for the samples that show only what is hidden
	var plain = await stage.capture("plain")
	if not makes_outline and "material_overlay" not in sample:
		host.outline = stage.add_outline(host.enemy)
		host.selection = host.outline
	host.run()
	var changed = Array((await stage.capture()).differences(plain)).filter(func(steps): return steps > 0)
	check(changed.size() > 50, page + ": no outline shows after " + sample)
	host.free()
	_clear()


func _clear():
	for shape in stage.find_children("*", "MeshInstance3D", false, false):
		shape.free()
