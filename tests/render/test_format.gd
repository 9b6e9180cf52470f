extends "support/suite.gd"
## Files that a release saved must open unchanged in every later one. So never edit a released file
## in fixtures/: a new property goes into a new file.

const FOLDER = "res://tests/render/fixtures"


func test_fixtures_open_with_the_values_that_they_state():
	for file in DirAccess.get_files_at(FOLDER):
		var object = _open(file)
		var stated = _stated(file)
		for property in stated:
			if "Resource(" in stated[property]:
				check(object.get(property) is Resource, "%s: %s is lost" % [file, property])
			else:
				check_equal(object.get(property), str_to_var(stated[property]), file + ": " + property)


func test_fixtures_set_every_property():
	var changed = {}
	for file in DirAccess.get_files_at(FOLDER):
		var object = _open(file)
		for property in _stated(file):
			if object.get(property) != ClassDB.class_get_property_default_value(object.get_class(), property):
				changed[object.get_class() + "." + property] = true
	for type in ["Outline3D", "OutlineStyle"]:
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_STORAGE:
				check(type + "." + property.name in changed, "no fixture sets " + property.name)


func _open(file):
	var resource = load(FOLDER.path_join(file))
	if resource is not PackedScene:
		return resource
	var scene = resource.instantiate()
	stage.add_child(scene)
	return scene.get_node("Outline")


## The text of each property in the file's last section.
func _stated(file):
	var stated = {}
	for line in FileAccess.get_file_as_string(FOLDER.path_join(file)).split("\n", false):
		if line.begins_with("["):
			stated.clear()
		else:
			stated[line.get_slice(" = ", 0)] = line.get_slice(" = ", 1)
	return stated
