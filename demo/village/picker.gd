extends Node3D
## Hovers the Selectable under the pointer, and reports clicks. A drag is not a click.

## `selectable` is null for a click on nothing.
signal clicked(selectable: Selectable)

const Selectable = preload("selectable.gd")

const CLICK_SLACK_PX := 5.0

var hovered: Selectable

var _pointer := Vector2.INF
var _pressed_at := Vector2.INF
var _clicked_at := Vector2.INF


func _ready() -> void:
	get_window().mouse_exited.connect(_forget_pointer)


## _unhandled_input finds the pointer again, unless a control is under it.
func _input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		_forget_pointer()


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	var button := event as InputEventMouseButton
	if motion and not motion.button_mask:
		_pointer = motion.position
	elif button and button.button_index == MOUSE_BUTTON_LEFT:
		if button.pressed:
			_pressed_at = button.position
		elif button.position.distance_to(_pressed_at) <= CLICK_SLACK_PX:
			_clicked_at = button.position


## Looks on every tick, since a figure can walk under a still pointer.
func _physics_process(_delta: float) -> void:
	if is_instance_valid(hovered):
		hovered.hover_outline.enabled = false
	hovered = _find(_pointer) if _pointer.is_finite() else null
	if hovered:
		hovered.hover_outline.enabled = true
	if _clicked_at.is_finite():
		clicked.emit(_find(_clicked_at))
		_clicked_at = Vector2.INF


func _forget_pointer() -> void:
	_pointer = Vector2.INF


func _find(point: Vector2) -> Selectable:
	var camera := get_viewport().get_camera_3d()
	var from := camera.project_ray_origin(point)
	var to := from + camera.project_ray_normal(point) * camera.far
	var ray := PhysicsRayQueryParameters3D.create(from, to)
	return get_world_3d().direct_space_state.intersect_ray(ray).get("collider") as Selectable
