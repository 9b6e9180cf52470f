@tool
extends EditorPlugin
## Uses the warnings, the inspector and the help, for test_editor_tools.gd. It reads the editor's
## own controls, so a change that the editor was never told of fails.

const PRESET = "res://addons/limn/styles/test_ink.tres"
const PATIENCE_MS = 20000

var _scene
var _outline


func _ready():
	while not EditorInterface.get_edited_scene_root():
		await get_tree().process_frame
	_scene = EditorInterface.get_edited_scene_root()
	_outline = _add(Outline3D.new())
	await _follow_warnings()
	await _click_presets()
	await _try_to_edit_a_preset()
	await _read_help()
	await _reload()
	print("@done")
	get_tree().quit()


func _follow_warnings():
	await _expect_warning("no geometry")
	var sprite = _add(Sprite3D.new())
	await _expect_warning("")
	_outline.exclude = [_outline.get_path_to(sprite)]
	await _expect_warning("beyond what is in Exclude")
	_outline.exclude = []
	_outline.enabled = false  # as a hover outline is saved, which needs its warnings no less
	_outline.target = ^"../Later"
	await _expect_warning("leads to no node")
	sprite.name = "Later"
	await _expect_warning("")
	_outline.cameras = [^"../Later"]
	await _expect_warning("not a Camera3D")
	_outline.cameras = []

	_outline.style = OutlineStyle.new()
	_outline.style.technique = OutlineStyle.TECHNIQUE_HULL
	await _expect_warning("is flat")
	_outline.style.technique = OutlineStyle.TECHNIQUE_SCREEN
	_outline.style.outline_energy = 2
	await _expect_warning("glow is off")
	var world = _add(WorldEnvironment.new())
	world.environment = Environment.new()
	world.environment.glow_enabled = true
	await _expect_warning("")
	world.environment.glow_enabled = false
	await _expect_warning("glow is off")


func _click_presets():
	var preset = load(PRESET)
	var own = _outline.style
	await _click_preset(_outline)
	var copy = _outline.style
	_check(copy != preset and copy.thickness == preset.thickness, "the node has no copy of the preset")
	_check(copy.gradient and copy.gradient != preset.gradient, "the copy has no gradient of its own")
	_undo(_outline)
	_check(_outline.style == own, "undo did not bring the node's style back")

	await _click_preset(own)
	_check(own.thickness == preset.thickness, "the style did not take the preset's values")
	var previewed = _in_inspector("Outline3D").filter(func(outline): return outline.style == own)
	_check(not previewed.is_empty(), "the inspector has no preview of the style")
	_undo(own)
	_check(own.outline_energy == 2 and not own.gradient, "undo did not bring the values back")


func _try_to_edit_a_preset():
	var saved = FileAccess.get_file_as_string(PRESET)
	var preset = load(PRESET)
	await _inspect(preset)
	for row in _in_inspector("EditorProperty"):
		var property = row.get_edited_property()
		_check(row.read_only and property != "gradient", "a preset's %s can be edited" % property)
	preset.set("thickness", 1)  # as an animation would
	preset.gradient.set("interpolation_mode", Gradient.GRADIENT_INTERPOLATE_CUBIC)
	EditorInterface.save_scene_as(_scene.scene_file_path, false)
	_check(FileAccess.get_file_as_string(PRESET) == saved, "saving the scene overwrote a preset")


func _read_help():
	# An editor that had no help cache reads extensions' prose only when it builds the help again.
	GDExtensionManager.extensions_reloaded.emit()
	var editor = EditorInterface.get_script_editor()
	editor.goto_help("class_name:Node")  # waits for the help's thread, which then defers the rest
	await get_tree().process_frame
	await get_tree().process_frame
	editor.goto_help("class_name:Outline3D")
	var is_page = func(label):
		var text = label.get_parsed_text()
		return "Draws an outline around" in text and "Tween" in text and not "no description" in text
	await _until("the help describes Outline3D", func():
		return editor.find_children("*", "RichTextLabel", true, false).any(is_page)
	)


func _reload():
	await _inspect(_outline.style)
	var status = GDExtensionManager.reload_extension("res://addons/limn/limn.gdextension")
	_check(status == GDExtensionManager.LOAD_STATUS_OK, "the library did not reload")
	_outline.target = ^"../Gone"
	await _expect_warning("leads to no node")
	await _click_preset(_outline)


func _add(node):
	_scene.add_child(node, true)
	node.owner = _scene
	return node


func _undo(object):
	var manager = get_undo_redo()
	manager.get_history_undo_redo(manager.get_object_history_id(object)).undo()


func _inspect(object):
	EditorInterface.inspect_object(object)
	await _until("the inspector shows %s" % object, func():
		return EditorInterface.get_inspector().get_edited_object() == object
	)


func _in_inspector(type):
	return EditorInterface.get_inspector().find_children("*", type, true, false)


func _click_preset(object):
	await _inspect(object)
	var buttons = _in_inspector("Button").filter(func(button): return button.text == "Test Ink")
	_check(buttons.size() == 1, "there are %d buttons for one preset" % buttons.size())
	buttons[0].pressed.emit()


## The tooltip of the outline's warning sign in the Scene dock, or "". Null until it has a row.
func _shown_warning():
	for dock in EditorInterface.get_base_control().find_children("*", "SceneTreeDock", true, false):
		for tree in dock.find_children("*", "Tree", true, false):
			var item = tree.get_root() if tree.get_window() == dock.get_window() else null
			while item and item.get_text(0) != _outline.name:
				item = item.get_next_in_tree()
			if item:
				return item.get_button_tooltip_text(0, 0) if item.get_button_count(0) else ""
	return null


func _expect_warning(text):
	await _until('the warning is "%s"' % text, func():
		var shown = _shown_warning()
		return shown != null and (text in shown if text else shown == "")
	)


func _until(what, condition):
	var deadline = Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	_check(condition.call(), "gave up waiting until " + what)


func _check(condition, message):
	if not condition:
		print("@fail ", message)
