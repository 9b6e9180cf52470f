extends VBoxContainer
## Edits an OutlineStyle live. Its rows come from the style's own property list, as the
## inspector's do.

const Look = preload("look.gd")
const PropertyEditors = preload("property_editors.gd")

const PRESETS := "res://addons/limn/styles"
const WIDTH := 312
const LABEL_WIDTH := 126
const MARGIN := 16

## By property name, or by a group's name.
var rows: Dictionary[String, Control] = {}

var _style: OutlineStyle
var _title := Look.label("", 17, Look.ACCENT)
var _presets := MenuButton.new()
var _scroll := ScrollContainer.new()
var _list := VBoxContainer.new()


func _init() -> void:
	theme = Look.make_theme()
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_RIGHT_WIDE)
	offset_left = -MARGIN - WIDTH
	offset_right = -MARGIN
	offset_top = MARGIN
	offset_bottom = -MARGIN
	grow_horizontal = GROW_DIRECTION_BEGIN

	_title.size_flags_horizontal = SIZE_EXPAND_FILL
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_list_presets()
	var heading := HBoxContainer.new()
	heading.add_child(_title)
	heading.add_child(_presets)
	_list.size_flags_horizontal = SIZE_EXPAND_FILL
	_list.add_theme_constant_override("separation", 2)
	_list.minimum_size_changed.connect(_fit_height)
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroll.add_child(_list)
	var column := VBoxContainer.new()
	column.add_child(heading)
	column.add_child(_scroll)
	var plate := PanelContainer.new()
	plate.mouse_force_pass_scroll_events = false
	plate.add_child(column)
	add_child(plate)
	hide()


func _ready() -> void:
	get_viewport().size_changed.connect(_fit_height)


## A null style hides the panel.
func edit(style: OutlineStyle, title := "") -> void:
	if _style:
		_style.property_list_changed.disconnect(_update_rows)
	_style = style
	_title.text = title
	visible = style != null
	for row: Control in rows.values():
		row.hide()
		row.queue_free()
	rows.clear()
	if style:
		style.property_list_changed.connect(_update_rows, CONNECT_DEFERRED)
		_update_rows()


## Rows that stay are kept, since the slider that caused the change may still be held.
func _update_rows() -> void:
	if not _style:
		return
	var listed: Array[String] = []
	var group := ""
	for property: Dictionary in _style.get_property_list():
		if property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_CATEGORY):
			group = property.name if property.usage & PROPERTY_USAGE_GROUP else ""
		elif property.usage & PROPERTY_USAGE_EDITOR and _is_own(property):
			if group and group not in listed:
				listed.append(group)
				if group not in rows:
					_add_heading(group)
			listed.append(property.name)
			if property.name not in rows:
				_add_row(property)
	for key: String in rows:
		rows[key].visible = key in listed
	for key: String in listed:
		_list.move_child(rows[key], -1)


func _is_own(property: Dictionary) -> bool:
	return property.name != "script" and not property.name.begins_with("resource_")


func _add_heading(group: String) -> void:
	var heading := Look.label(group.to_upper(), 10, Look.DIM_TEXT)
	heading.custom_minimum_size.y = 20
	heading.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	rows[group] = heading
	_list.add_child(heading)


func _add_row(property: Dictionary) -> void:
	var label := Look.label(property.name.trim_prefix("outline_").capitalize(), 12)
	label.custom_minimum_size.x = LABEL_WIDTH
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	label.tooltip_text = property.name
	label.mouse_filter = MOUSE_FILTER_PASS
	var editor := PropertyEditors.create(_style, property)
	if not editor:
		editor = Look.label("In the inspector only", 12, Look.DIM_TEXT)
	editor.size_flags_horizontal = SIZE_EXPAND_FILL
	var row := HBoxContainer.new()
	row.add_child(label)
	row.add_child(editor)
	rows[property.name] = row
	_list.add_child(row)


## As tall as its rows, and scrolling only where the window is too short.
func _fit_height() -> void:
	if is_inside_tree():
		var room := get_viewport_rect().size.y - 2 * MARGIN - 54  # the title and the padding
		_scroll.custom_minimum_size.y = minf(_list.get_combined_minimum_size().y, room)


func _list_presets() -> void:
	var menu := _presets.get_popup()
	for file: String in ResourceLoader.list_directory(PRESETS):
		if file.get_extension() == "tres":
			menu.add_item(file.get_basename().capitalize())
			menu.set_item_metadata(-1, PRESETS.path_join(file))
	menu.index_pressed.connect(func(index: int) -> void: _copy(load(menu.get_item_metadata(index))))
	_presets.text = "Presets"
	_presets.flat = false
	_presets.visible = menu.item_count > 0


## Copies the values, so that the preset stays as it is and a shared style stays shared.
func _copy(preset: OutlineStyle) -> void:
	for property: Dictionary in ClassDB.class_get_property_list(&"OutlineStyle", true):
		if property.type != TYPE_NIL:
			_style.set(property.name, preset.get(property.name))
	edit(_style, _title.text)
