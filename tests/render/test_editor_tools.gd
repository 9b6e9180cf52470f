extends "support/suite.gd"
## The class reference, the warnings, the inspector and the C# wrappers. None depends on a renderer.

const Project = preload("support/project.gd")

const PRESET = """[gd_resource type="OutlineStyle" format=3]

[sub_resource type="Gradient" id="across"]

[resource]
thickness = 9.0
gradient = SubResource("across")
"""


func test_reference_describes_every_member_and_no_other():
	for type in ["Outline3D", "OutlineStyle"]:
		var page = FileAccess.get_file_as_string("res://src/editor/reference/%s.xml" % type)
		var entry = RegEx.create_from_string('<(\\w+) name="(\\w+)">\\s*(?:<description>\\s*)?[^<\\s]')
		var described = entry.search_all(page).map(func(found): return "%s %s" % Array(found.strings).slice(1))
		var members = _members(type)
		for member in members:
			check(member in described, "%s.xml does not describe the %s" % [type, member])
		for member in described:
			check(member in members, "%s.xml describes the %s, which does not exist" % [type, member])
		for link in RegEx.create_from_string("\\[(member|method|constant) (?:(\\w+)\\.)?(\\w+)]").search_all(page):
			var linked = _members(link.strings[2] if link.strings[2] else type)
			check("%s %s" % [link.strings[1], link.strings[3]] in linked, link.strings[0] + " leads nowhere")


func test_warnings_presets_and_help_work_in_the_editor():
	if not is_compatibility():
		return skip("one renderer is enough")
	var project = Project.driven_by("inspector_plugin")
	project.write("addons/limn/styles/test_ink.tres", PRESET)
	project.run(self, ["--headless", "--editor", "res://scene.tscn"], [])


func test_games_get_nothing_of_the_editor():
	check(not ClassDB.class_exists("LimnEditorPlugin"), "the plugin is registered")
	check(not OutlineStyle.new().has_method("_is_read_only"), "styles have the inspector's method")


func test_csharp_wrappers_compile():
	if not is_compatibility():
		return skip("one renderer is enough")
	if OS.execute("sh", ["-c", "command -v dotnet"], []) != 0:
		return skip("needs dotnet, from the .NET 8 SDK")
	var project = ProjectSettings.globalize_path("res://tests/csharp")
	var output = []
	var status = OS.execute("dotnet", [
		"build", project, "--disable-build-servers",
		"--source", project,  # it needs no package, so no registry is asked
		"--artifacts-path", ProjectSettings.globalize_path("res://build/csharp"),
	], output, true)
	check(status == 0, "".join(output))


## Each as the reference's links name it, such as "member thickness". Accessors are left out.
func _members(type):
	var members = []
	var accessors = []
	for property in ClassDB.class_get_property_list(type, true):
		if property.type != TYPE_NIL:
			members.append("member " + property.name)
			accessors.append(String(ClassDB.class_get_property_getter(type, property.name)))
			accessors.append(String(ClassDB.class_get_property_setter(type, property.name)))
	for method in ClassDB.class_get_method_list(type, true):
		if method.name not in accessors:
			members.append("method " + method.name)
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		members.append("constant " + constant)
	for each in ClassDB.class_get_signal_list(type, true):
		members.append("signal " + each.name)
	return members
