extends CanvasLayer
## What every page shows: the buttons that change page, a hint, and the last error.

signal page_chosen(title: String)

const Look = preload("look.gd")

const MARGIN := 16

var buttons: Dictionary[String, Button] = {}

var _hint := Look.label("", 13, Look.DIM_TEXT)
var _error := Look.label("", 14)


func _init(titles: Array[String]) -> void:
	var row := HBoxContainer.new()
	row.add_theme_constant_override("separation", 6)
	row.add_child(Look.label("Limn  ", 18))
	var group := ButtonGroup.new()
	for title: String in titles:
		var button := Button.new()
		button.text = title
		button.toggle_mode = true
		button.button_group = group
		button.focus_mode = Control.FOCUS_NONE
		button.pressed.connect(page_chosen.emit.bind(title))
		row.add_child(button)
		buttons[title] = button

	var bar := PanelContainer.new()
	bar.theme = Look.make_theme()
	bar.add_theme_stylebox_override("panel", Look.plate(Color(Look.Palette.NIGHT, 0.9), 12, 7, 10))
	bar.position = Vector2(MARGIN, MARGIN)
	bar.add_child(row)
	add_child(bar)

	_error.add_theme_stylebox_override("normal", Look.plate(Color("9c3548"), 12, 7, 8))
	_error.position = Vector2(MARGIN, 66)
	_error.hide()
	add_child(_error)

	_hint.add_theme_stylebox_override("normal", Look.plate(Color(Look.Palette.NIGHT, 0.8), 10, 4, 8))
	_hint.set_anchors_preset(Control.PRESET_BOTTOM_LEFT)
	_hint.offset_left = MARGIN
	_hint.offset_bottom = -MARGIN
	_hint.offset_top = -MARGIN
	_hint.grow_vertical = Control.GROW_DIRECTION_BEGIN
	add_child(_hint)


func show_page(title: String, hint: String) -> void:
	for other: String in buttons:
		buttons[other].set_pressed_no_signal(other == title)
	_hint.text = hint
	_hint.size.x = 0  # shrinks to the new text
	show_error("")


## An empty message clears it.
func show_error(message: String) -> void:
	_error.text = message
	_error.size.x = 0
	_error.visible = message != ""


func has_error() -> bool:
	return _error.visible
