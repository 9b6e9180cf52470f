## The look of the demo's controls.

const Palette = preload("../art/palette.gd")

const TEXT := Color("e9e7f5")
const DIM_TEXT := Color("b4b3d1")
const ACCENT := Palette.AMBER_LINE


static func make_theme() -> Theme:
	var theme := Theme.new()
	theme.default_font_size = 13
	theme.set_stylebox("panel", "PanelContainer", plate(Color(Palette.NIGHT, 0.9), 14, 12, 10))
	theme.set_stylebox("panel", "PopupMenu", plate(Palette.NIGHT, 6, 6))
	theme.set_color("font_color", "Label", TEXT)
	theme.set_stylebox("normal", "Button", plate(Color(1, 1, 1, 0.08), 9, 3))
	theme.set_stylebox("hover", "Button", plate(Color(1, 1, 1, 0.16), 9, 3))
	theme.set_stylebox("pressed", "Button", plate(Color(ACCENT, 0.18), 9, 3))
	theme.set_color("font_pressed_color", "Button", ACCENT)
	theme.set_color("font_hover_pressed_color", "Button", ACCENT)
	theme.set_stylebox("normal", "LineEdit", plate(Color(1, 1, 1, 0.08), 5, 2))
	theme.set_constant("scrollbar_h_separation", "ScrollContainer", 6)
	theme.set_stylebox("scroll", "VScrollBar", plate(Color(1, 1, 1, 0.04), 2, 2))
	theme.set_stylebox("grabber", "VScrollBar", plate(Color(1, 1, 1, 0.2), 2, 2))
	theme.set_stylebox("slider", "HSlider", plate(Color(1, 1, 1, 0.14), 0, 2))
	for state: String in ["grabber_area", "grabber_area_highlight"]:
		theme.set_stylebox(state, "HSlider", plate(ACCENT, 0, 2))
	for state: String in ["normal", "hover", "pressed", "hover_pressed"]:
		theme.set_stylebox(state, "CheckButton", StyleBoxEmpty.new())
		theme.set_stylebox(state, "ColorPickerButton", plate(Color(1, 1, 1, 0.08), 3, 3))
	return theme


static func plate(color: Color, margin_x: float, margin_y: float, corner := 5) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = color
	box.set_corner_radius_all(corner)
	box.content_margin_left = margin_x
	box.content_margin_right = margin_x
	box.content_margin_top = margin_y
	box.content_margin_bottom = margin_y
	return box


static func label(text: String, font_size := 13, color := TEXT) -> Label:
	var result := Label.new()
	result.text = text
	result.add_theme_font_size_override("font_size", font_size)
	result.add_theme_color_override("font_color", color)
	return result
