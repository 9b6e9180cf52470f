@tool
extends "editor_plugin.gd"
## Ordinary work in the editor, for test_editor.gd.

const EXTENSION = "res://addons/limn/limn.gdextension"


func _drive():
	var ball = _build_scene()
	ball.name = "Ball"
	_outline.name = "Outline"
	await _show_viewports(1)
	await _undo_and_redo(ball)
	await _duplicate(ball)
	await _save()
	await _switch_tabs()
	await _reload_extension()
	await _reimport()
	EditorInterface.save_scene()
	EditorInterface.close_scene()
	await _settle()


func _undo_and_redo(ball):
	var actions = get_undo_redo()
	var history = actions.get_history_undo_redo(actions.get_object_history_id(_scene))
	actions.create_action("Widen", UndoRedo.MERGE_DISABLE, _scene)
	actions.add_do_property(_outline.style, "thickness", 12)
	actions.add_undo_property(_outline.style, "thickness", 6)
	actions.commit_action()
	actions.create_action("Delete", UndoRedo.MERGE_DISABLE, _scene)
	actions.add_do_method(ball, "remove_child", _outline)
	actions.add_undo_method(self, "_add", _outline, ball)
	actions.add_undo_reference(_outline)
	actions.commit_action()
	await _check("deleted", 1, 0)
	history.undo()
	history.undo()
	await _check("undone", 1, 6)
	history.redo()
	await _check("redone", 1, 12)


## With the scene dock's own shortcut.
func _duplicate(ball):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(ball)
	await _settle()
	var dock = get_tree().root.find_children("*", "SceneTreeDock", true, false)[0]
	EditorInterface.distraction_free_mode = false
	for tree in dock.find_children("*", "Tree", true, false):
		if tree.is_visible_in_tree():
			tree.grab_focus()
	var keys = InputEventKey.new()
	keys.keycode = KEY_D
	keys.command_or_control_autoremap = true
	keys.pressed = true
	get_tree().root.push_input(keys)
	EditorInterface.distraction_free_mode = true
	await _settle()
	EditorInterface.get_selection().clear()
	var copy = _scene.get_node("Ball2")
	copy.position.x = 0.5
	ball.hide()
	await _check("duplicated", 1, 12)
	ball.show()
	get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(_scene)).undo()


func _save():
	EditorInterface.save_scene()
	var sections = []
	for line in FileAccess.get_file_as_string(_scene.scene_file_path).split("\n"):
		if line.begins_with("[") and not line.begins_with("[gd_scene"):
			sections.append(line.get_slice('type="', 1).get_slice('"', 0))
	sections.sort()
	var expected = [
		"Environment", "MeshInstance3D", "Node3D", "Outline3D", "OutlineStyle", "SphereMesh",
		"StandardMaterial3D", "WorldEnvironment",
	]
	if sections != expected:
		print("@fail the saved scene holds ", sections)


func _switch_tabs():
	var path = _scene.scene_file_path
	EditorInterface.save_scene_as("res://copy.tscn", false)
	_outline.style.thickness = 3
	EditorInterface.open_scene_from_path(path)
	await _check_open_scene("second-tab", 12)
	EditorInterface.open_scene_from_path("res://copy.tscn")
	await _check_open_scene("first-tab", 3)
	EditorInterface.save_scene()
	EditorInterface.close_scene()
	await _check_open_scene("closed-tab", 12)


func _reload_extension():
	for technique in [OutlineStyle.TECHNIQUE_SCREEN, OutlineStyle.TECHNIQUE_HULL]:
		_outline.style.technique = technique
		await _settle()
		if GDExtensionManager.reload_extension(EXTENSION) != GDExtensionManager.LOAD_STATUS_OK:
			print("@fail the extension did not reload")
		await _check("reloaded", 1, 12)
	_outline.style.thickness = 7
	await _check("edited-after-reload", 1, 7)


func _reimport():
	var ball = _scene.get_node("Ball")
	await _write_model(ball.mesh)
	ball.mesh = null
	var model = load("res://model.glb").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	_add(model, ball)
	await _check("imported", 1, 7)
	var capsule = CapsuleMesh.new()
	capsule.height = 1.5
	await _write_model(capsule)
	await _check("reimported", 1, 7)
	if ball.find_children("*", "MeshInstance3D", true, false)[0].get_aabb().size.y < 1.4:
		print("@fail the model was not reimported")


func _write_model(mesh):
	var shape = MeshInstance3D.new()
	shape.name = "Shape"
	shape.mesh = mesh
	mesh.material = _scene.get_node("Ball").material_override
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	document.append_from_scene(shape, state)
	document.write_to_filesystem(state, "res://model.glb")
	shape.free()
	var files = EditorInterface.get_resource_filesystem()
	files.update_file("res://model.glb")
	files.reimport_files(["res://model.glb"])
	await _settle()


func _check_open_scene(label, width_px):
	await _settle()
	_scene = EditorInterface.get_edited_scene_root()
	_outline = _scene.get_node("Ball/Outline")
	await _show_viewports(1)
	await _check(label, 1, width_px)


## Saving draws frames of its own, which must not start from within a timer's signal.
func _settle():
	await super()
	await get_tree().process_frame
