extends Node
## Outlines its parent while the pointer is over it, and more boldly once it is clicked.
## Add it under a StaticBody3D, an Area3D or any other CollisionObject3D that holds the meshes.

var hover := Outline3D.new()
var selection := Outline3D.new()


func _ready() -> void:
	var body: CollisionObject3D = get_parent()
	_set_up(hover, Color.WHITE, 2.0)
	_set_up(selection, Color.GOLD, 5.0)
	selection.priority = 1  # hides the hover line, so neither needs to know of the other

	body.mouse_entered.connect(hover.set_enabled.bind(true))
	body.mouse_exited.connect(hover.set_enabled.bind(false))
	body.input_event.connect(_on_body_input.unbind(3))


## Godot calls this before it picks: a click clears the selection, and then the body hit takes it.
func _unhandled_input(event: InputEvent) -> void:
	if _is_click(event) and not (event as InputEventMouseButton).shift_pressed:
		selection.enabled = false


func _on_body_input(_camera: Node, event: InputEvent) -> void:
	if _is_click(event):
		selection.enabled = not selection.enabled


func _is_click(event: InputEvent) -> bool:
	var button := event as InputEventMouseButton
	return button and button.pressed and button.button_index == MOUSE_BUTTON_LEFT


func _set_up(outline: Outline3D, color: Color, thickness: float) -> void:
	outline.style = OutlineStyle.new()
	outline.style.outline_color = color
	outline.style.thickness = thickness
	outline.enabled = false
	outline.target = ^"../.."
	add_child(outline)
