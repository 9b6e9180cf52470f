extends Control
## Drag a box to select the Node3Ds in the group "units". Shift adds to the selection.
## Add it anywhere in the scene.

const COLOR := Color("7dffb8")

var _style := OutlineStyle.new()
var _outlines: Dictionary[Node3D, Outline3D] = {}
var _kept: Array[Node3D] = []
var _dragging := false
var _box := Rect2()  # from the press to the pointer, so its size may be negative


func _ready() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	_style.outline_color = COLOR
	_style.thickness = 2.0
	_style.merge_group = true  # a crowd gets one line around it


func _unhandled_input(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	if button and button.pressed and button.button_index == MOUSE_BUTTON_LEFT:
		_dragging = true
		_box = Rect2(button.position, Vector2.ZERO)
		_kept.assign(get_selected() if button.shift_pressed else [])
		_select()


## Once begun, a drag goes on over other controls.
func _input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if _dragging and mouse:
		_dragging = mouse.button_mask & MOUSE_BUTTON_MASK_LEFT != 0
		_box.end = mouse.position
		_select()


func _draw() -> void:
	if _dragging:
		draw_rect(_box.abs(), Color(COLOR, 0.12))
		draw_rect(_box.abs(), COLOR, false, 1.0)


func get_selected() -> Array[Node3D]:
	var selected: Array[Node3D] = []
	for unit: Node3D in _outlines:
		if _outlines[unit].enabled:
			selected.append(unit)
	return selected


func _select() -> void:
	var camera := get_viewport().get_camera_3d()
	for unit: Node3D in get_tree().get_nodes_in_group("units"):
		var at := unit.global_position
		var in_front := not camera.is_position_behind(at)
		var boxed := in_front and _box.abs().has_point(camera.unproject_position(at))
		_outline_of(unit).enabled = boxed or unit in _kept
	queue_redraw()


func _outline_of(unit: Node3D) -> Outline3D:
	if unit not in _outlines:
		_outlines[unit] = Outline3D.new()
		_outlines[unit].style = _style
		unit.add_child(_outlines[unit])
		unit.tree_exiting.connect(_forget.bind(unit), CONNECT_ONE_SHOT)
	return _outlines[unit]


func _forget(unit: Node3D) -> void:
	_outlines[unit].queue_free()
	_outlines.erase(unit)
	_kept.erase(unit)
