@tool
extends EditorPlugin
## Edits a scene in the editor and checks its 3D views, for test_editor.gd. It never asks for a
## frame: a change that does not make the editor redraw by itself fails the check that follows.

const Expectation = preload("expectation.gd")
const Picture = preload("picture.gd")

const QUIET_S = 0.4

var _scene
var _outline
var _check_count = 0


func _ready():
	var settings = EditorInterface.get_editor_settings()
	settings.set_setting("interface/editor/unfocused_low_processor_mode_sleep_usec", 5000)
	while not EditorInterface.get_edited_scene_root():
		await get_tree().process_frame
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.distraction_free_mode = true
	await _drive()
	print("@done")
	get_tree().quit()


func _drive():
	var ball = _build_scene()
	await _show_viewports(1)
	await _check("added", 1, 6)
	ball.position = Vector3(0.6, 0.4, 0)
	await _check("moved", 1, 6)
	_outline.style.thickness = 12
	await _check("wider", 1, 12)
	_outline.enabled = false
	await _check("disabled", 1, 0)
	_outline.enabled = true

	await _show_viewports(4)
	await _check("four", 4, 12)
	ball.position = Vector3(-0.4, 0, 0.3)
	_outline.style.thickness = 5
	await _check("four-edited", 4, 5)
	_outline.style.technique = OutlineStyle.TECHNIQUE_HULL
	await _check("four-hull", 4, 5)
	_outline.style.technique = OutlineStyle.TECHNIQUE_SCREEN

	var camera = _add(Camera3D.new(), _scene)
	camera.position = Vector3(1, 0, 3)
	EditorInterface.edit_node(camera)
	await _settle()
	var control = EditorInterface.get_editor_viewport_3d(0).get_parent().get_parent()
	var preview = control.find_children("*", "CheckBox", true, false).filter(
		func(box): return box.text == "Preview"
	)[0]
	preview.button_pressed = true
	await _check("preview", 1, 5)
	preview.button_pressed = false
	camera.free()
	await _check("after-preview", 4, 5)


func _build_scene():
	_scene = EditorInterface.get_edited_scene_root()
	var world = _add(WorldEnvironment.new(), _scene)
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_COLOR
	var ball = _add(MeshInstance3D.new(), _scene)
	ball.mesh = SphereMesh.new()
	ball.material_override = StandardMaterial3D.new()
	ball.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	ball.material_override.albedo_color = Color.BLUE
	_outline = _add(Outline3D.new(), ball)
	_outline.style = OutlineStyle.new()
	_outline.style.outline_color = Color.RED
	_outline.style.thickness = 6
	return ball


func _add(node, parent):
	parent.add_child(node)
	node.owner = _scene
	return node


func _show_viewports(count):
	for button in EditorInterface.get_editor_main_screen().find_children("*", "MenuButton", true, false):
		var menu = button.get_popup()
		for i in menu.item_count:
			if menu.get_item_text(i) == ("1 Viewport" if count == 1 else "%d Viewports" % count):
				menu.id_pressed.emit(menu.get_item_id(i))
	for i in count:  # without the grid and the gizmos, whose colours would count
		EditorInterface.get_editor_viewport_3d(i).get_camera_3d().cull_mask = (1 << 20) - 1
	await _settle()


## Waits until the editor stops drawing.
func _settle():
	for attempt in 25:
		var frames = Engine.get_frames_drawn()
		await get_tree().create_timer(QUIET_S).timeout
		if Engine.get_frames_drawn() == frames:
			return
	print("@fail the editor redraws while idle")


func _check(label, view_count, width_px):
	await _settle()
	_check_count += 1
	var folder = OS.get_cmdline_user_args()[0]
	DirAccess.make_dir_recursive_absolute(folder)
	get_viewport().get_texture().get_image().save_png("%s/%02d-%s.png" % [folder, _check_count, label])
	for i in view_count:
		var picture = _around_the_ball(EditorInterface.get_editor_viewport_3d(i).get_texture().get_image())
		var silhouette = picture.silhouette()
		var line = Expectation.new(picture.size.x * picture.size.y)
		if width_px:
			line = Expectation.line(silhouette, width_px, _outline.style.technique)
		var faults = line.faults(picture.amounts()).size()
		if faults or silhouette.area() < 500:
			print("@fail %s, view %d: %d pixels are wrong around a shape of %d" % [
				label, i, faults, silhouette.area()
			])


func _around_the_ball(image):
	var size = image.get_size().min(Vector2i(360, 300))
	return Picture.new(image.get_region(Rect2i((image.get_size() - size) / 2, size)))
