@tool
extends VBoxContainer
## A button for each shipped style. A click gives an Outline3D a copy of that style, or copies its
## values into an OutlineStyle, so that later edits never reach the shipped file.

const Self := preload("presets.gd")

var _edited: Object


func _init(edited: Object = null) -> void:
	_edited = edited


func _ready() -> void:
	var caption := Label.new()
	caption.text = "Style Presets"
	var buttons := HFlowContainer.new()
	add_child(caption)
	add_child(buttons)
	for path: String in paths():
		var preset := load(path) as OutlineStyle
		if not preset:
			continue
		var button := Button.new()
		button.text = path.get_file().get_basename().capitalize()
		button.tooltip_text = "Start from a copy of the %s preset." % button.text
		button.icon = _swatch(preset.outline_color)
		button.theme_type_variation = &"InspectorActionButton"
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		for state: String in ["normal", "hover", "pressed", "hover_pressed", "focus"]:
			button.add_theme_color_override("icon_%s_color" % state, Color.WHITE)
		button.pressed.connect(apply.bind(preset, _edited, "Use %s Preset" % button.text))
		buttons.add_child(button)
	visible = buttons.get_child_count() > 0


static func paths() -> PackedStringArray:
	var folder := (Self as Script).resource_path.get_base_dir().get_base_dir().path_join("styles")
	var found := PackedStringArray()
	if DirAccess.dir_exists_absolute(folder):
		for file: String in DirAccess.get_files_at(folder):
			if file.get_extension() == "tres":
				found.append(folder.path_join(file))
	return found


## Changes `edited`, an Outline3D or an OutlineStyle, in one step that can be undone.
static func apply(preset: OutlineStyle, edited: Object, action: String) -> void:
	var copy := preset.duplicate_deep(Resource.DEEP_DUPLICATE_ALL) as OutlineStyle
	var values: Dictionary[StringName, Variant] = {}
	if edited is Outline3D:
		values[&"style"] = copy
	else:
		for property: Dictionary in ClassDB.class_get_property_list(&"OutlineStyle", true):
			if property.usage & PROPERTY_USAGE_STORAGE:
				values[property.name] = copy.get(property.name)

	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, edited)
	for property: StringName in values:
		history.add_do_property(edited, property, values[property])
		history.add_undo_property(edited, property, edited.get(property))
	history.commit_action()


static func _swatch(color: Color) -> Texture2D:
	var ring := '<circle cx="6" cy="6" r="4.5" fill="none" stroke="#%s" stroke-width="2.5"/>'
	var svg := '<svg width="12" height="12">%s</svg>' % (ring % color.clamp().to_html(false))
	return DPITexture.create_from_string(svg, EditorInterface.get_editor_scale())
