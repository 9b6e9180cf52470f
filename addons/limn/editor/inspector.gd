@tool
extends EditorInspectorPlugin
## Adds the presets to an Outline3D, and the preview to an OutlineStyle.

const Presets := preload("presets.gd")
const Preview := preload("preview.gd")


func _can_handle(object: Object) -> bool:
	return object is Outline3D or object is OutlineStyle


func _parse_begin(object: Object) -> void:
	var style := object as OutlineStyle
	if not style:
		return
	add_custom_control(Preview.new(style))
	var in_outline := EditorInterface.get_inspector().get_edited_object() is Outline3D
	if _is_preset(style):
		add_custom_control(_preset_notice(in_outline))
	elif not in_outline: # which has the buttons already
		add_custom_control(Presets.new(style))


func _parse_property(
	object: Object, _type: Variant.Type, name: String, _hint: PropertyHint, _hint_text: String,
	_usage: int, _wide: bool
) -> bool:
	if object is Outline3D and name == "style":
		add_custom_control(Presets.new(object))
	# The Gradient editor would ignore that its owner is read-only.
	return object is OutlineStyle and name == "gradient" and _is_preset(object)


func _is_preset(style: Object) -> bool:
	return style.call(&"_is_read_only")


func _preset_notice(in_outline: bool) -> Label:
	var label := Label.new()
	label.text = "Presets are read-only. " + (
		"Click a preset's button above for a copy to edit." if in_outline
		else "To edit a copy, use Make Unique, or duplicate the file into a folder of your own."
	)
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	return label
