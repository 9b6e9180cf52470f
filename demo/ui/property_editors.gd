## Makes the control that edits one entry of an object's get_property_list().


## Returns null for a type that has no editor.
static func create(object: Object, property: Dictionary) -> Control:
	var value: Variant = object.get(property.name)
	var write := func(new_value: Variant) -> void:
		object.set(property.name, type_convert(new_value, property.type))
	match property.type:
		TYPE_BOOL:
			return _switch(value, write)
		TYPE_INT when property.hint == PROPERTY_HINT_ENUM:
			return _choice(value, property.hint_string, write)
		TYPE_INT, TYPE_FLOAT when property.hint == PROPERTY_HINT_RANGE:
			return _slider(value, property.hint_string, write)
		TYPE_INT, TYPE_FLOAT:
			return _number(value, 1.0 if property.type == TYPE_INT else 0.01, write)
		TYPE_COLOR:
			return _swatch(value, write)
		TYPE_VECTOR3:
			return _vector(object, property.name)
		TYPE_OBJECT when property.hint_string == "Gradient":
			return _gradient(value, write)
	return null


static func _switch(value: bool, write: Callable) -> Control:
	var button := CheckButton.new()
	button.button_pressed = value
	button.toggled.connect(write)
	return button


## `hint` is "Name,Name" or "Name:value,Name:value".
static func _choice(value: int, hint: String, write: Callable) -> Control:
	var menu := OptionButton.new()
	var id := 0
	for entry: String in hint.split(","):
		if ":" in entry:
			id = entry.get_slice(":", 1).to_int()
		menu.add_item(entry.get_slice(":", 0), id)
		id += 1
	menu.select(menu.get_item_index(value))
	menu.item_selected.connect(func(index: int) -> void: write.call(menu.get_item_id(index)))
	return menu


## `hint` is "min,max", then optionally a step and flags.
static func _slider(value: float, hint: String, write: Callable) -> Control:
	var parts := hint.split(",")
	var slider := HSlider.new()
	slider.min_value = parts[0].to_float()
	slider.max_value = parts[1].to_float()
	slider.step = parts[2].to_float() if parts.size() > 2 and parts[2].is_valid_float() else 1.0
	slider.exp_edit = "exp" in parts
	slider.allow_greater = "or_greater" in parts
	slider.allow_lesser = "or_less" in parts
	slider.value = value
	slider.scrollable = false  # the wheel scrolls the panel
	slider.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	slider.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	slider.value_changed.connect(write)

	var field := LineEdit.new()
	field.alignment = HORIZONTAL_ALIGNMENT_RIGHT
	field.select_all_on_focus = true
	field.add_theme_constant_override("minimum_character_width", 3)
	var show_value := func(number: float) -> void:
		field.text = String.num(number, 3 if absf(number) < 1.0 else 1).trim_suffix(".0")
	show_value.call(value)
	slider.value_changed.connect(show_value)
	field.text_submitted.connect(func(text: String) -> void:
		if text.is_valid_float():
			slider.value = text.to_float()
		show_value.call(slider.value)
	)
	var row := HBoxContainer.new()
	row.add_child(slider)
	row.add_child(field)
	return row


static func _number(value: float, step: float, write: Callable) -> SpinBox:
	var box := SpinBox.new()
	box.step = step
	box.allow_greater = true
	box.allow_lesser = true
	box.value = value
	box.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	box.get_line_edit().add_theme_constant_override("minimum_character_width", 2)
	box.value_changed.connect(write)
	return box


static func _swatch(value: Color, write: Callable) -> Control:
	var button := ColorPickerButton.new()
	button.color = value
	button.custom_minimum_size.y = 22
	button.color_changed.connect(write)
	return button


static func _vector(object: Object, property: String) -> Control:
	var row := HBoxContainer.new()
	for axis: String in ["x", "y", "z"]:
		var path := NodePath("%s:%s" % [property, axis])
		var write := func(number: float) -> void: object.set_indexed(path, number)
		row.add_child(_number(object.get_indexed(path), 0.01, write))
	return row


## The engine's gradient editor is not in games, so this offers a few ready ones.
static func _gradient(value: Gradient, write: Callable) -> Control:
	var clear := Color(1, 1, 1, 0)
	var choices: Dictionary[String, Gradient] = {
		"None": null,
		"Line and glow": _ramp({0.25: Color.WHITE, 0.3: Color(1, 1, 1, 0.4), 1.0: clear}),
		"Double line": _ramp({0.3: Color.WHITE, 0.35: clear, 0.65: clear, 0.7: Color.WHITE}),
		"Fire": _ramp({0.0: Color.LIGHT_YELLOW, 0.4: Color.ORANGE, 1.0: Color(1, 0, 0, 0)}),
	}
	if value:
		choices["Its own"] = value
	var write_choice := func(index: int) -> void: write.call(choices.values()[index])
	return _choice(choices.values().find(value), ",".join(choices.keys()), write_choice)


static func _ramp(stops: Dictionary[float, Color]) -> Gradient:
	var gradient := Gradient.new()
	gradient.offsets = PackedFloat32Array(stops.keys())
	gradient.colors = PackedColorArray(stops.values())
	return gradient
