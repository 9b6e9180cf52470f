extends "support/suite.gd"
## Bad values give one message that names the node, odd geometry does no harm, and the next good
## value draws as it should. tests/run fails any message that is not expected, or comes twice.

const BAD_NUMBERS = [NAN, INF, -INF, -1e30, 1e30]


func test_each_bad_style_value_is_reported_once(technique):
	stage.resize(Vector2i(96, 72))
	var outline = stage.add_outline(stage.add_shape(Meshes.box(1.0)), {technique = technique})
	var good = outline.style.duplicate()
	var names = _number_properties("OutlineStyle")
	for property in names:
		expect_message("%s: OutlineStyle.%s has the" % [outline.get_path(), property])
	for number in BAD_NUMBERS:
		for property in names:
			outline.style.set(property, _like(good.get(property), number))
		await stage.draw()
	for property in names:
		outline.style.set(property, good.get(property))
	await check_outline(4, technique)


func test_unknown_enum_values_draw_as_the_default():
	var outline = stage.add_outline(stage.add_shape(Meshes.sphere()))
	for property in ClassDB.class_get_property_list("OutlineStyle", true):
		if property.hint == PROPERTY_HINT_ENUM:
			expect_message("%s: OutlineStyle.%s has the unknown" % [outline.get_path(), property.name])
			outline.style.set(property.name, -1 if property.name.length() % 2 else 1 << 40)
	await check_outline(4)


func test_bad_strength_is_reported_once(technique):
	var outline = stage.add_outline(stage.add_shape(Meshes.sphere()), {technique = technique})
	expect_message("%s: Outline3D.strength has the value" % outline.get_path())
	for number in BAD_NUMBERS:
		outline.strength = number
		await stage.draw()
		outline.fade_to(number, number)
		await stage.draw()
	outline.fade_to(1, 0)
	await check_outline(4, technique)


func test_missing_target_is_reported_once_and_a_freed_one_is_not():
	var ball = stage.add_shape(Meshes.sphere())
	var outline = stage.add_outline(stage)
	outline.target = ^"../Late"
	expect_message('%s: Outline3D.target has "../Late"' % outline.get_path())
	await check_no_outline()
	ball.name = "Late"
	await check_outline(4)
	var other = stage.add_outline(stage)
	other.target = ^"../Late"
	await stage.draw()
	ball.free()
	await check_no_outline()


func test_stale_indices_and_paths_are_ignored(technique):
	var group = stage.add_group()
	stage.add_shape(Meshes.sphere(), Vector3.ZERO, group)
	var grid = GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	group.add_child(grid)
	var outline = stage.add_outline(group, {technique = technique})
	outline.surfaces = [0, 7, -1, 1 << 40]
	outline.instances = [3, -1]
	outline.cells = [Vector3i(1, 2, 3), Vector3i.MAX, Vector3i.MIN]
	outline.exclude = [^"Nowhere"]
	outline.cameras = [^"Nobody", stage.camera.get_path()]
	for property in ["surfaces", "instances", "cells", "exclude", "cameras"]:
		expect_message("%s: Outline3D.%s has" % [outline.get_path(), property])
	await check_outline(4, technique)


func test_items_of_the_wrong_type_are_ignored():
	var outline = stage.add_outline(stage.add_shape(Meshes.sphere()))
	var freed = Node.new()
	var junk = [Color.RED, null, [], freed]
	freed.free()
	outline.surfaces = junk + [0]
	outline.cameras = junk + [stage.camera.get_path()]
	for property in ["surfaces", "instances", "cells", "exclude", "cameras"]:
		if not outline.get(property):
			outline.set(property, junk)
		expect_message("%s: Outline3D.%s has" % [outline.get_path(), property])
	await check_outline(4)


func test_degenerate_meshes_do_no_harm(technique):
	var corners = [Vector3(0, 0, 0), Vector3(0, 1, 0), Vector3(1, 0, 0)]
	var meshes = [
		ArrayMesh.new(),
		ImmediateMesh.new(),
		PlaceholderMesh.new(),
		PointMesh.new(),
		Meshes.box(0.0),
		_mesh_of([Vector3.ONE, Vector3.ONE, Vector3.ONE]),
		_mesh_of([Vector3.ZERO, Vector3.UP, Vector3.DOWN]),
		_mesh_of([Vector3.ZERO, Vector3.UP * 1e18, Vector3.RIGHT * 1e18]),
		_mesh_of(corners + [Vector3.ZERO, Vector3.UP, Vector3(NAN, 0, 0)]),
		_mesh_of([Vector3.ONE * NAN, Vector3.ZERO, Vector3.UP] + corners),
		_mesh_of(corners + [Vector3.ZERO, Vector3.UP, Vector3.INF]),
		_mesh_of(corners, Mesh.PRIMITIVE_LINE_STRIP),
		_mesh_of(corners.slice(1), Mesh.PRIMITIVE_LINES),
		_mesh_of(corners, Mesh.PRIMITIVE_TRIANGLE_STRIP),
		_mesh_of(PackedVector2Array([Vector2.ZERO, Vector2.DOWN, Vector2.RIGHT])),
	]
	var shape = stage.add_shape(null)
	stage.add_outline(shape, {technique = technique})
	for mesh in meshes:
		shape.mesh = mesh
		await stage.draw()
	shape.mesh = Meshes.positions_only(Meshes.sphere())
	await check_outline(4, technique)


func test_extreme_scales_do_no_harm(technique):
	var ball = stage.add_shape(Meshes.sphere())
	stage.add_outline(ball, {technique = technique})
	for scale in [Vector3(0, 1, 1), Vector3(1, 1, 0), Vector3.ONE * 1e-20, Vector3.ONE * 1e12]:
		ball.basis = Basis.from_scale(scale)
		await stage.draw()
	ball.basis = Basis.from_scale(Vector3.ZERO)
	await check_no_outline("a shape of no size")
	for scale in [Vector3(-1, 1, 1), Vector3(-1, -1, -1)]:
		ball.basis = Basis.from_scale(scale)
		await check_outline(4, technique)


## The editor's progress dialogs and some loading screens draw from within any callback.
func test_frame_drawn_while_a_scene_enters_or_leaves(technique):
	var group = Node3D.new()
	var outlines = [stage.add_outline(group), stage.add_outline(group)]
	var trigger = stage.add_group(group)
	var ball = stage.add_shape(Meshes.sphere(), Vector3.ZERO, group)
	outlines[0].target = outlines[0].get_path_to(ball)
	for outline in outlines:
		outline.style.technique = technique
	stage.add_shape(Meshes.sphere(0.1), Vector3.ZERO, group)
	trigger.tree_entered.connect(RenderingServer.force_draw)
	trigger.tree_exiting.connect(RenderingServer.force_draw)
	stage.add_child(group)
	await check_outline(4, technique)
	stage.remove_child(group)
	group.free()
	await check_no_outline()


func _number_properties(type):
	return ClassDB.class_get_property_list(type, true).filter(
		func(property): return property.type in [TYPE_FLOAT, TYPE_COLOR, TYPE_VECTOR3]
	).map(func(property): return property.name)


func _like(value, number):
	if value is Color:
		return Color(number, number, number, number)
	return Vector3(number, number, number) if value is Vector3 else number


func _mesh_of(vertices, primitive = Mesh.PRIMITIVE_TRIANGLES):
	var arrays = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(vertices) if vertices is Array else vertices
	var mesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(primitive, arrays)
	return mesh


func test_long_path_is_cut_between_characters():
	expect_message('é", which is the path of no node')
	stage.add_outline(stage.add_shape(Meshes.sphere()), {}).target = NodePath("é".repeat(100))
	await stage.draw()
