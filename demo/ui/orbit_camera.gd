extends Camera3D
## Circles a point: drag to turn, and scroll or pinch to zoom.

const DEGREES_PER_PX := 0.3
const ZOOM_STEP := 1.1

var focus := Vector3.ZERO
var yaw_degrees := 0.0
var pitch_degrees := 25.0
var distance := 25.0
var drag_buttons := MOUSE_BUTTON_MASK_LEFT | MOUSE_BUTTON_MASK_RIGHT | MOUSE_BUTTON_MASK_MIDDLE


func _init() -> void:
	fov = 30.0
	near = 0.5
	far = 200.0
	current = true


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	var button := event as InputEventMouseButton
	if motion and motion.button_mask & drag_buttons:
		yaw_degrees -= motion.relative.x * DEGREES_PER_PX
		pitch_degrees += motion.relative.y * DEGREES_PER_PX
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_UP:
		distance /= ZOOM_STEP
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		distance *= ZOOM_STEP
	elif event is InputEventMagnifyGesture:
		distance /= (event as InputEventMagnifyGesture).factor
	elif event is InputEventPanGesture:  # how macOS reports a trackpad's scrolling
		distance *= ZOOM_STEP ** (event as InputEventPanGesture).delta.y
	else:
		return
	aim(focus, distance, pitch_degrees)


func aim(at: Vector3, from_distance: float, down_degrees: float) -> void:
	focus = at
	distance = clampf(from_distance, 7.0, 50.0)
	pitch_degrees = clampf(down_degrees, 2.0, 80.0)
	rotation_degrees = Vector3(-pitch_degrees, yaw_degrees, 0)
	position = focus + basis.z * distance
	size = 2.0 * distance * tan(deg_to_rad(fov) / 2.0)  # so that an orthographic view zooms too
