extends "support/suite.gd"
## What scripts, saved resources and the inspector rely on.

const OUTLINE_DEFAULTS = {
	enabled = true,
	style = null,
	strength = 1.0,
	priority = 0,
	target = NodePath(),
	exclude = [],
	surfaces = [],
	instances = [],
	cells = [],
	cameras = [],
}
const STYLE_DEFAULTS = {
	technique = OutlineStyle.TECHNIQUE_SCREEN,
	outline_color = Color(1, 0.95, 1),
	outline_energy = 1.0,
	outline_transparency = 1.0,
	thickness = 4.0,
	thickness_unit = OutlineStyle.UNIT_PIXELS,
	merge_group = false,
	merge_id = 0,
	merge_depth_range = 10.0,
	merge_with = OutlineStyle.MERGE_MEMBERS,
	profile = OutlineStyle.PROFILE_SOLID,
	hull_expansion = OutlineStyle.EXPANSION_NORMALS,
	radial_origin = Vector3(0, 0.05, 0),
	min_pixels = 0.0,
	max_pixels = 256.0,
	fill_color = Color(0, 0, 0, 0),
	gradient = null,
	gap = 0.0,
	dash_length = 0.0,
	dash_speed = 0.0,
	occlusion = OutlineStyle.OCCLUSION_HIDE,
	hidden_color = Color(0, 0, 0, 0),
	pulse_speed = 0.0,
	pulse_amount = 0.0,
	distance_fade_enabled = false,
	distance_fade_begin = 40.0,
	distance_fade_length = 10.0,
}
# Each differs from its default, and is exact in a 32-bit float.
const STYLE_EDITS = {
	technique = OutlineStyle.TECHNIQUE_HULL,
	outline_color = Color(0.25, 0.5, 0.75),
	outline_energy = 2.5,
	outline_transparency = 0.5,
	thickness = 0.125,
	thickness_unit = OutlineStyle.UNIT_WORLD,
	merge_group = true,
	merge_id = 7,
	merge_depth_range = 3.0,
	merge_with = OutlineStyle.MERGE_ANY_SURFACE,
	profile = OutlineStyle.PROFILE_BLUR,
	hull_expansion = OutlineStyle.EXPANSION_RADIAL,
	radial_origin = Vector3(1, 2, 3),
	min_pixels = 2.0,
	max_pixels = 12.0,
	fill_color = Color(1, 0, 0, 0.25),
	gap = -3.0,
	dash_length = 6.0,
	dash_speed = -20.0,
	occlusion = OutlineStyle.OCCLUSION_ONLY_HIDDEN,
	hidden_color = Color(0, 1, 1, 0.5),
	pulse_speed = 1.5,
	pulse_amount = 0.75,
	distance_fade_enabled = true,
	distance_fade_begin = 15.0,
	distance_fade_length = 5.0,
}
# Saved resources hold these numbers.
const ENUM_VALUES = {
	TECHNIQUE_SCREEN = 0,
	TECHNIQUE_HULL = 1,
	UNIT_PIXELS = 0,
	UNIT_WORLD = 1,
	MERGE_MEMBERS = 0,
	MERGE_ANY_SURFACE = 1,
	PROFILE_SOLID = 0,
	PROFILE_FADE = 1,
	PROFILE_BLUR = 2,
	EXPANSION_NORMALS = 0,
	EXPANSION_RADIAL = 1,
	OCCLUSION_HIDE = 0,
	OCCLUSION_XRAY = 1,
	OCCLUSION_ONLY_HIDDEN = 2,
}


func test_outline_has_the_documented_defaults():
	var outline = Outline3D.new()
	_check_properties(outline, OUTLINE_DEFAULTS)
	_check_all_listed("Outline3D", OUTLINE_DEFAULTS)
	outline.free()


func test_style_has_the_documented_defaults():
	_check_properties(OutlineStyle.new(), STYLE_DEFAULTS)
	_check_all_listed("OutlineStyle", STYLE_DEFAULTS)


func test_enums_keep_their_values():
	var known = ClassDB.class_get_integer_constant_list("OutlineStyle", true)
	check_equal(known.size(), ENUM_VALUES.size(), "the count of constants")
	for constant in ENUM_VALUES:
		if check(known.has(constant), "%s is missing" % constant):
			var value = ClassDB.class_get_integer_constant("OutlineStyle", constant)
			check_equal(value, ENUM_VALUES[constant], constant)


func test_each_edit_of_a_style_is_signalled():
	var style = OutlineStyle.new()
	var signals = []
	style.changed.connect(func(): signals.append(true))
	for property in STYLE_EDITS:
		signals.clear()
		style.set(property, STYLE_EDITS[property])
		check_equal(signals.size(), 1, "the count of signals for " + property)


func test_style_survives_saving():
	var style = OutlineStyle.new()
	for property in STYLE_EDITS:
		style.set(property, STYLE_EDITS[property])
	var folder = DirAccess.create_temp("limn")
	var path = folder.get_current_dir().path_join("style.tres")
	check_equal(ResourceSaver.save(style, path), OK, "the result of saving")
	_check_properties(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE), STYLE_EDITS)


func test_inspector_has_ranges_choices_and_groups():
	var hints = {}
	var groups = 0
	for property in ClassDB.class_get_property_list("OutlineStyle", true):
		hints[property.name] = property.hint
		groups += int(property.usage & PROPERTY_USAGE_GROUP != 0)
	for property in ["outline_energy", "outline_transparency", "thickness", "merge_depth_range"]:
		check_equal(hints.get(property), PROPERTY_HINT_RANGE, "the hint of " + property)
	for property in ["technique", "thickness_unit", "merge_with", "profile", "hull_expansion"]:
		check_equal(hints.get(property), PROPERTY_HINT_ENUM, "the hint of " + property)
	check(groups > 0, "the style has no groups")


func test_inspector_hides_what_does_not_apply_and_still_saves_it():
	var screen_only = ["profile", "gradient", "gap", "dash_length", "dash_speed"]
	var limits = ["min_pixels", "max_pixels"]
	var style = OutlineStyle.new()
	var refreshes = []
	style.property_list_changed.connect(func(): refreshes.append(true))
	_check_hidden(style, limits + ["hull_expansion", "radial_origin"])
	style.technique = OutlineStyle.TECHNIQUE_HULL
	_check_hidden(style, limits + screen_only + ["radial_origin"])
	style.hull_expansion = OutlineStyle.EXPANSION_RADIAL
	_check_hidden(style, limits + screen_only)
	style.thickness_unit = OutlineStyle.UNIT_WORLD
	_check_hidden(style, screen_only)
	style.thickness = 1.0  # a refresh would take the slider from under the pointer
	check_equal(refreshes.size(), 3, "the count of refreshes")


func test_saved_scene_holds_only_the_outline_and_still_draws(technique):
	var ball = stage.add_shape(Meshes.sphere())
	var outline = stage.add_outline(ball, {technique = technique})
	outline.owner = ball
	var before = _saved_state(ball)
	await stage.draw()
	check_equal(_saved_state(ball), before, "the saved scene")

	var scene = PackedScene.new()
	scene.pack(ball)
	check_equal(scene.get_state().get_node_count(), 2, "the count of saved nodes")
	ball.free()
	stage.add_child(scene.instantiate())
	await check_outline(4, technique)


func test_users_objects_are_left_as_they_were(technique):
	var ball = stage.add_shape(Meshes.positions_only(Meshes.sphere()))
	var objects = [ball, ball.mesh, ball.material_override, stage.camera, stage.environment]
	var before = objects.map(_stored_properties)
	stage.add_outline(ball, {technique = technique, merge_group = true})
	await check_outline(4, technique)
	for i in objects.size():
		check(_stored_properties(objects[i]) == before[i], objects[i].get_class() + " was changed")


func _check_properties(object, expected):
	for property in expected:
		check_equal(object.get(property), expected[property], property)


func _check_all_listed(type, defaults):
	for property in ClassDB.class_get_property_list(type, true):
		if property.type != TYPE_NIL:
			check(property.name in defaults, "the default of %s is not pinned" % property.name)


func _check_hidden(style, hidden):
	for property in style.get_property_list():
		if property.name in STYLE_DEFAULTS:
			var shown = property.usage & PROPERTY_USAGE_EDITOR != 0
			check_equal(shown, property.name not in hidden, property.name + " shown")
			check(property.usage & PROPERTY_USAGE_STORAGE, property.name + " is not saved")


func _saved_state(node):
	var scene = PackedScene.new()
	scene.pack(node)
	var state = scene.get_state()
	var entries = []
	for i in state.get_node_count():
		entries.append(state.get_node_path(i))
		for j in state.get_node_property_count(i):
			entries.append(state.get_node_property_name(i, j))
			entries.append(state.get_node_property_value(i, j))
	entries.append(state.get_connection_count())
	return entries


func _stored_properties(object):
	var values = {}
	for property in object.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			values[property.name] = object.get(property.name)
	return values
