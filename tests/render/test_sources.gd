extends "support/gallery.gd"
## Each kind of node that draws solid geometry.

const LEFT = Vector3(-0.5, -0.4, 0)
const RIGHT = Vector3(0.5, 0.4, 0)


func test_meshes_of_every_build(technique):
	var pair = joined([[Meshes.sphere(0.4), LEFT, blue()], [Meshes.box(0.6), RIGHT, blue()]])
	show_mesh(pair, null, technique).rotation.y = 0.3
	show_mesh(pair, null, technique).scale = Vector3(-1, 0.7, 1.5)
	show_mesh(Meshes.positions_only(Meshes.box(1)), blue(), technique).rotation = TILT
	var strip = [Vector3(-0.7, -0.7, 0), Vector3(-0.7, 0.2, 0), Vector3(0, -0.5, 0)]
	strip += [Vector3(0, 0.7, 0), Vector3(0.7, -0.7, 0)]
	show_mesh(_sketch(ImmediateMesh.new(), Mesh.PRIMITIVE_TRIANGLE_STRIP, strip), blue(), technique)
	var compressed = ArrayMesh.new()
	compressed.add_surface_from_arrays(
		Mesh.PRIMITIVE_TRIANGLES, Meshes.sphere(0.7).get_mesh_arrays(), [], {},
		Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES
	)
	show_mesh(compressed, blue(), technique)
	show_mesh(made(TextMesh, {text = "L", pixel_size = 0.12, depth = 0.3}), blue(), technique)
	await check_gallery("meshes", technique)


func test_lines_and_points():
	var corners = [Vector3(-0.8, -0.7, 0), Vector3(0, 0.7, 0), Vector3(0.8, -0.3, 0), LEFT]
	for primitive in [Mesh.PRIMITIVE_LINES, Mesh.PRIMITIVE_LINE_STRIP]:
		show_mesh(_sketch(ImmediateMesh.new(), primitive, corners), blue())
	var dots = _sketch(ImmediateMesh.new(), Mesh.PRIMITIVE_POINTS, corners)
	show_mesh(dots, blue({use_point_size = true, point_size = 9}))
	await check_gallery("lines and points")


func test_meshes_edited_at_run_time(technique):
	var triangle = [Vector3(-0.7, -0.7, 0), Vector3(0, 0.7, 0), Vector3(0.7, -0.7, 0)]
	var sketch = _sketch(ImmediateMesh.new(), Mesh.PRIMITIVE_TRIANGLES, triangle)
	var rebuilt = Meshes.shifted(Meshes.sphere(0.4), LEFT)
	var rewritten = Meshes.positions_only(Meshes.box(0.5))
	var primitive = Meshes.box(0.5)
	for mesh in [sketch, rebuilt, rewritten, primitive]:
		show_mesh(mesh, blue(), technique)
	var swapped = show_mesh(Meshes.box(0.5), blue(), technique)
	await check_gallery("before", technique)

	await stage.draw()
	sketch.clear_surfaces()
	_sketch(sketch, Mesh.PRIMITIVE_TRIANGLES, triangle.map(func(corner): return -corner))
	rebuilt.add_surface_from_arrays(
		Mesh.PRIMITIVE_TRIANGLES, Meshes.shifted(Meshes.box(0.5), RIGHT).surface_get_arrays(0)
	)
	var larger = Meshes.positions_only(Meshes.box(1.3)).surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
	rewritten.surface_update_vertex_region(0, 0, larger.to_byte_array())
	primitive.size.y = 1.5
	swapped.mesh = Meshes.sphere(0.7)
	await check_gallery("edited", technique)

	await stage.draw()
	sketch.clear_surfaces()
	rebuilt.surface_remove(0)
	rewritten.clear_surfaces()
	swapped.mesh = null
	await check_gallery("emptied", technique, true)


func test_multimesh(technique):
	var tilted = Transform3D(Basis.from_euler(TILT).scaled(Vector3(1.4, 0.7, 1)), RIGHT)
	var mirrored = Transform3D(Basis.from_scale(Vector3(-1, 1, 1)), RIGHT)
	var vanished = Transform3D(Basis.from_scale(Vector3.ZERO), RIGHT)
	var ball = Meshes.sphere(0.4)
	var plain = show(copies(Meshes.box(0.6), [LEFT, tilted], blue()), technique).multimesh
	var two_sided = blue({cull_mode = BaseMaterial3D.CULL_DISABLED})
	show(copies(ball, [LEFT, mirrored], two_sided), technique)
	show(copies(ball, [LEFT, vanished], blue()), technique).scale.x = -1
	var extras = {use_colors = true, use_custom_data = true}
	var partial = show(copies(ball, [LEFT, RIGHT], blue(), extras), technique).multimesh
	partial.visible_instance_count = 1
	var flat = made(MultiMesh, {mesh = ball, instance_count = 1})
	flat.set_instance_transform_2d(0, Transform2D(0.5, Vector2(1.6, 1), 0, Vector2(0.3, 0)))
	if not is_compatibility():  # which squashes 2D copies and moves them along z
		show(made(MultiMeshInstance3D, {multimesh = flat, material_override = blue()}), technique)
	await check_gallery("before", technique)

	await stage.draw()
	plain.set_instance_transform(0, Transform3D(Basis(), Vector3(-0.6, 0.6, 0)))
	partial.visible_instance_count = 2
	flat.instance_count = 0
	partial.mesh = Meshes.box(0.5)
	await check_gallery("edited", technique, true)

	await stage.draw()
	plain.set_instance_transform(1, Transform3D(Basis(), Vector3(0.6, -0.6, 0)))
	partial.visible_instance_count = 1
	await check_gallery("edited again", technique, true)


func test_multimesh_whose_custom_bounds_hold_only_its_origins():
	var node = show(copies(Meshes.sphere(0.5), [Vector3.LEFT * 0.5, Vector3.RIGHT * 0.5], blue()))
	node.multimesh.custom_aabb = AABB(Vector3(-0.5, -0.01, -0.01), Vector3(1, 0.02, 0.02))
	await check_gallery("copies")


func test_multimesh_with_cut_outs():
	var tree = joined([
		[Meshes.box(0.2, 0.6, 0.2), Vector3.DOWN * 0.6, blue()],
		[Meshes.quad(1), Vector3.UP * 0.3, cut_out()],
	])
	show(copies(tree, [Vector3.LEFT * 0.55, Vector3.RIGHT * 0.55]))
	var tinted = cut_out({vertex_color_use_as_albedo = true})
	var colored = show(copies(Meshes.quad(1), [LEFT, RIGHT], tinted, {use_colors = true}))
	colored.multimesh.set_instance_color(0, Color.WHITE)
	colored.multimesh.set_instance_color(1, Color(1, 1, 1, 0.2))
	await check_gallery("cut-outs")


func test_csg(technique):
	var block = made(CSGBox3D, {size = Vector3.ONE * 1.3, material = blue()})
	var bite = made(CSGBox3D, {
		size = Vector3(1, 1, 3), position = RIGHT, material = blue(),
		operation = CSGShape3D.OPERATION_SUBTRACTION,
	})
	block.add_child(bite)
	show(block, technique)
	var combiner = made(CSGCombiner3D, {material_override = blue()})
	combiner.add_child(made(CSGSphere3D, {radius = 0.4, position = LEFT}))
	combiner.add_child(made(CSGCylinder3D, {radius = 0.3, height = 0.8, position = RIGHT}))
	show(combiner, technique)
	await check_gallery("before", technique)

	await stage.draw()
	bite.position = LEFT
	combiner.get_child(0).free()
	await check_gallery("edited", technique)


func test_grid_map(technique):
	var brick = joined([[Meshes.box(0.8, 0.4, 0.4), Vector3.ZERO, blue()]])
	var ball = joined([[Meshes.sphere(0.3), Vector3.ZERO, blue()]])
	var map = grid_map([brick, ball], {Vector3i(0, 0, 0): 0, Vector3i(-1, -1, 0): 1})
	map.mesh_library.set_item_mesh_transform(0, Transform3D(Basis(Vector3.BACK, 0.3), Vector3.ZERO))
	show(map, technique).rotation.z = 0.2
	await check_gallery("before", technique)

	await stage.draw()
	var upright = map.get_orthogonal_index_from_basis(Basis(Vector3.BACK, PI / 2))
	map.set_cell_item(Vector3i(1, -1, 0), 0, upright)
	map.set_cell_item(Vector3i(-1, -1, 0), GridMap.INVALID_CELL_ITEM)
	map.cell_scale = 1.2
	await check_gallery("edited", technique)

	var library = map.mesh_library
	var edits = {
		"turned": func(): map.set_cell_item(Vector3i(1, -1, 0), 0),
		"another item": func(): map.set_cell_item(Vector3i(0, 0, 0), 1),
		"scaled": func(): map.cell_scale = 0.8,
		"spaced": func(): map.cell_size = Vector3.ONE * 0.7,
		"not centred": func(): map.cell_center_y = false,
		"item moved": func(): library.set_item_mesh_transform(1, Transform3D(Basis(), LEFT)),
		"item grown": func(): library.set_item_mesh(1, joined([[Meshes.sphere(0.7), RIGHT, blue()]])),
		"baked": map.make_baked_meshes,
	}
	for what in edits:
		await stage.draw()
		edits[what].call()
		await check_gallery(what, technique)
	await stage.draw()
	map.clear()
	await check_no_outline("cleared")


func test_soft_body(technique):
	var mesh = Meshes.sphere(0.8)
	mesh.radial_segments = 16
	mesh.rings = 8
	var body = show(made(SoftBody3D, {mesh = mesh, material_override = blue()}), technique)
	var start = await stage.silhouette()
	for _frame in 20:
		await stage.draw()
	PhysicsServer3D.set_active(false)
	var fallen = await check_gallery("fallen", technique)
	PhysicsServer3D.set_active(true)
	check(not fallen.equals(start), "the body did not move")
	body.position = Vector3(1.5, 0, 0)
	for _frame in 2:
		await stage.draw()
	PhysicsServer3D.set_active(false)
	await check_gallery("moved", technique, true)
	PhysicsServer3D.set_active(true)
	body.free()


func test_skinned_copies_keep_their_own_poses(technique):
	var mesh = Meshes.skinned(joined([[_dumbbell(), Vector3.ZERO, null]]))
	var skeletons = []
	for _copy in 2:
		var skeleton = Skeleton3D.new()
		skeleton.add_bone("low")
		skeleton.add_bone("high")
		skeleton.add_child(made(MeshInstance3D, {
			mesh = mesh, material_override = blue(), skeleton = ^"..",
			skin = skeleton.create_skin_from_rest_transforms(),
		}))
		skeletons.append(show(skeleton, technique))
	await stage.draw()
	skeletons[0].set_bone_pose_rotation(1, Quaternion(Vector3.BACK, 1.0))
	skeletons[1].set_bone_pose_position(0, Vector3(0.6, -0.3, 0))
	await check_gallery("posed", technique)


func test_blend_shape_that_turns_a_mesh(technique):
	var bar = Meshes.box(1.6, 0.5, 0.5)
	var turn = Basis(Vector3.BACK, 1.4)
	var absolute = Meshes.morphing(bar, Meshes.displaced(bar, func(v): return turn * v))
	var relative = Meshes.morphing(bar, Meshes.displaced(bar, func(v): return turn * v - v))
	relative.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_RELATIVE
	for mesh in [absolute, relative]:
		for weight in [0.5, 1.0]:
			show_mesh(mesh, blue(), technique).set_blend_shape_value(0, weight)
	await check_gallery("turned", technique)


func test_visibility_ranges(technique):
	var ball = Meshes.sphere(0.7)
	show_mesh(ball, blue(), technique).visibility_range_end = 13
	show_mesh(ball, blue(), technique).visibility_range_begin = 13
	# Its middle is in range when its near surface is not, and the other way round.
	var long = joined([
		[Meshes.sphere(0.4), Vector3(0, 0.4, 4), blue()],
		[Meshes.sphere(0.4), Vector3(0, -0.8, -4), blue()],
	])
	show_mesh(long, null, technique).visibility_range_end = 13
	var stand_in = show_mesh(Meshes.box(1), blue(), technique)
	stand_in.visibility_range_begin = 13
	var detail = made(MeshInstance3D, {mesh = ball, material_override = blue()})
	detail.position.y = -2
	stand_in.add_child(detail)
	detail.visibility_parent = ^".."
	for distance in [10, 14]:
		stage.camera.position.z = distance
		await check_gallery("at %d" % distance, technique, true)


func test_outline_that_starts_within_a_ranges_margin(technique):
	var ball = made(MeshInstance3D, {mesh = Meshes.sphere(), material_override = blue()})
	ball.visibility_range_end = 11
	ball.visibility_range_end_margin = 2
	stage.add_child(ball)
	stage.camera.position.z = 5
	await stage.draw()
	stage.add_outline(ball, {technique = technique, thickness = WIDTH})
	for distance in [10, 12.5]:
		stage.camera.position.z = distance
		var picture = await stage.capture()
		check_line(picture, picture.silhouette(), "at %s" % distance, technique)


func test_visibility_parent_is_followed_as_it_changes(technique):
	var stand_in = stage.add_shape(Meshes.box(0.5), Vector3(3, 0, 0))
	stand_in.visibility_range_begin = 5
	var group = stage.add_group()
	var detail = stage.add_shape(Meshes.sphere(), Vector3.ZERO, stage.add_group(group))
	detail.top_level = true  # which inherits a visibility parent all the same
	stage.add_outline(detail, {technique = technique, thickness = WIDTH})
	for holder in [detail, group]:
		await stage.draw()
		holder.visibility_parent = holder.get_path_to(stand_in)
		var replaced = await stage.capture()
		stand_in.name = "Renamed%d" % holder.get_instance_id()
		var renamed = await stage.capture()
		var plain = await stage.capture_plain()
		check_same(replaced, plain, 0, "replaced by its stand-in")
		check_same(renamed, plain, 0, "after the stand-in was renamed")
		await stage.draw()
		holder.visibility_parent = ^""
		await check_outline(WIDTH, technique, detail)


func test_level_of_detail_is_the_one_drawn():
	var arrays = Meshes.quad(1.6).get_mesh_arrays()
	var mesh = ArrayMesh.new()
	var lods = {0.02: arrays[Mesh.ARRAY_INDEX].slice(0, 3)}
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], lods)
	var shapes = [show_mesh(mesh, blue()), show_mesh(mesh, blue())]
	shapes[0].lod_bias = 0.25
	shapes[1].lod_bias = 4
	var mixed = await check_gallery("biased")
	stage.mesh_lod_threshold = 0
	var whole = await check_gallery("off")
	check(mixed.area() < whole.area(), "no coarse level was drawn")


func _dumbbell():
	var tool = SurfaceTool.new()
	for y in [-0.55, 0.55]:
		tool.append_from(Meshes.box(0.5), 0, Transform3D(Basis(), Vector3(0, y, 0)))
	return tool.commit()


func _sketch(mesh, primitive, vertices):
	mesh.surface_begin(primitive)
	for vertex in vertices:
		mesh.surface_add_vertex(vertex)
	mesh.surface_end()
	return mesh
