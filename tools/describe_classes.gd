extends SceneTree
## Writes what ClassDB knows of an extension's classes, as JSON.
##
## Usage: godot --headless --script describe_classes.gd -- GDEXTENSION_FILE OUT_FILE


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if GDExtensionManager.load_extension(arguments[0]) != GDExtensionManager.LOAD_STATUS_OK:
		quit(1)
		return
	var classes: Array[Dictionary] = []
	for type: String in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION:
			classes.append(_describe(type))
	FileAccess.open(arguments[1], FileAccess.WRITE).store_string(JSON.stringify(classes, "\t", false))
	quit()


func _describe(type: String) -> Dictionary:
	var enums := {}
	for enum_name: String in ClassDB.class_get_enum_list(type, true):
		enums[enum_name] = {}
		for constant: String in ClassDB.class_get_enum_constants(type, enum_name, true):
			enums[enum_name][constant] = ClassDB.class_get_integer_constant(type, constant)

	var properties: Array[Dictionary] = []
	var accessors: Array[String] = []
	for property: Dictionary in ClassDB.class_get_property_list(type, true):
		if property.type != TYPE_NIL:
			properties.append(_typed(property))
			accessors.append(ClassDB.class_get_property_getter(type, property.name))
			accessors.append(ClassDB.class_get_property_setter(type, property.name))

	var methods: Array[Dictionary] = []
	for method: Dictionary in ClassDB.class_get_method_list(type, true):
		if method.name not in accessors:
			methods.append({
				name = method.name,
				is_static = method.flags & METHOD_FLAG_STATIC != 0,
				arguments = method.args.map(_typed),
				result = _typed(method["return"]),
			})
	var parent := ClassDB.get_parent_class(type)
	return {name = type, parent = parent, enums = enums, properties = properties, methods = methods}


func _typed(info: Dictionary) -> Dictionary:
	var value := {"name": info.name, "type": type_string(info.type), "class": info["class_name"]}
	if info.hint == PROPERTY_HINT_TYPE_STRING:
		value.item_type = type_string(info.hint_string.to_int())
	return value
