extends RefCounted
## Sends a stage the input events that a mouse and a keyboard would.

var shift = false

var _stage
var _at = Vector2.ZERO
var _buttons = 0


func _init(stage):
	_stage = stage
	stage.notify_mouse_entered()


## Where a point of the world is on screen.
func over(point):
	return _stage.get_camera_3d().unproject_position(point)


func move(to):
	var event = InputEventMouseMotion.new()
	event.relative = to - _at
	_at = to
	await _send_mouse(event)


func click(at):
	await move(at)
	await _set_left_button(true)
	await _set_left_button(false)


func drag(from, to):
	await move(from)
	await _set_left_button(true)
	await move(to)
	await _set_left_button(false)


func press_key(keycode):
	for pressed in [true, false]:
		var event = InputEventKey.new()
		event.keycode = keycode
		event.pressed = pressed
		await _send(event)


func _set_left_button(pressed):
	var event = InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = pressed
	_buttons = MOUSE_BUTTON_MASK_LEFT if pressed else 0
	await _send_mouse(event)


func _send_mouse(event):
	event.position = _at
	event.global_position = _at
	event.button_mask = _buttons
	event.shift_pressed = shift
	await _send(event)


## Picking happens in the next physics tick.
func _send(event):
	_stage.push_input(event)
	await _stage.get_tree().physics_frame
	await _stage.processed
