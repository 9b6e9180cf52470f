@tool
extends EditorPlugin
## The library attaches this script to a plugin of its own, so there is nothing to enable.

const Inspector := preload("inspector.gd")
const Presets := preload("presets.gd")

var _inspector := Inspector.new()


func _enter_tree() -> void:
	add_inspector_plugin(_inspector)
	# After a reload of the library, the inspector is rebuilt before this plugin is back.
	var shown := EditorInterface.get_inspector().get_edited_object()
	if shown:
		shown.notify_property_list_changed()


func _exit_tree() -> void:
	remove_inspector_plugin(_inspector)


# A save writes every resource that was touched, even by an animation or a tool script.
func _apply_changes() -> void:
	for path: String in Presets.paths():
		var preset := ResourceLoader.get_cached_ref(path) as OutlineStyle
		if preset:
			EditorInterface.set_object_edited(preset, false)
			if preset.gradient:
				EditorInterface.set_object_edited(preset.gradient, false)
