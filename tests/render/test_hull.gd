extends "support/suite.gd"
## How TECHNIQUE_HULL expands a mesh.

const HULL = OutlineStyle.TECHNIQUE_HULL
const WIDTH = 8


func test_smooth_shape_is_within_a_pixel():
	var ball = stage.add_shape(Meshes.sphere())
	var silhouette = await stage.silhouette()
	var outline = _add_hull(ball)
	for width in [2, 4, 16, 40]:
		outline.style.thickness = width
		check_picture(await stage.capture(), Expectation.line(silhouette, width), "%d px" % width)


func test_hull_stays_closed_at_hard_edges():
	var box = stage.add_shape(Meshes.box())
	_add_hull(box)
	for rotation in [Vector3.ZERO, Vector3(0, 0.7, 0), TILT]:
		box.rotation = rotation
		await check_outline(WIDTH, HULL)


func test_mesh_without_normals_is_expanded():
	_add_hull(stage.add_shape(Meshes.positions_only(Meshes.sphere()), Vector3(-1.8, 0, 0)))
	var box = stage.add_shape(Meshes.positions_only(Meshes.box(1.6)), Vector3(1.8, 0, 0))
	box.rotation = TILT
	_add_hull(box)
	await check_outline(WIDTH, HULL)


func test_hole_of_a_torus_has_a_line():
	_add_hull(stage.add_shape(Meshes.torus()))
	await check_outline(WIDTH, HULL)


func test_off_centre_pivot_does_not_skew_the_line():
	var offset = Vector3(4, -3, 2)
	_add_hull(stage.add_shape(Meshes.shifted(Meshes.sphere(), offset), -offset))
	await check_outline(WIDTH, HULL)


func test_mirrored_shape_has_a_line():
	var ball = stage.add_shape(Meshes.sphere())
	ball.scale.x = -1
	_add_hull(ball)
	await check_outline(WIDTH, HULL)


func test_uneven_scale_does_not_skew_the_line():
	var ball = stage.add_shape(Meshes.sphere())
	ball.scale = Vector3(2.5, 0.8, 1)
	ball.rotation.z = 0.4
	_add_hull(ball)
	await check_outline(WIDTH, HULL)


func test_every_surface_of_a_mesh_is_expanded():
	var mesh = Meshes.shifted(Meshes.sphere(), Vector3(-1.8, 0, 0))
	var second = Meshes.shifted(Meshes.sphere(0.6), Vector3(1.8, 0, 0))
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, second.surface_get_arrays(0))
	_add_hull(stage.add_shape(mesh))
	await check_outline(WIDTH, HULL)


func test_contour_is_drawn_inside_the_silhouette():
	var group = stage.add_group()
	var knob = stage.add_shape(Meshes.sphere(0.6), Vector3(0, 0, 3), group)
	stage.add_shape(Meshes.sphere(2.0), Vector3(0, 0, -1), group)
	_add_hull(group)
	var picture = await stage.capture()
	var contour = Expectation.line(await stage.silhouette(knob), WIDTH, HULL)
	var outer_line = Expectation.line(await stage.silhouette(), WIDTH, HULL)
	check_picture(picture, contour.joined_with(outer_line))


func test_radial_hull_moves_each_vertex_away_from_the_origin():
	var mesh = Meshes.box(3, 1, 1)
	var box = stage.add_shape(mesh)
	box.rotation = TILT
	var silhouette = await stage.silhouette()
	var style = stage.add_outline(box, {
		technique = HULL,
		hull_expansion = OutlineStyle.EXPANSION_RADIAL,
		thickness_unit = OutlineStyle.UNIT_WORLD,
		thickness = 0.5,
	}).style
	for origin in [style.radial_origin, Vector3(1.2, -0.4, 0)]:
		style.radial_origin = origin
		var picture = await stage.capture()
		var grow = func(vertex): return vertex + 0.5 * origin.direction_to(vertex)
		var grown = stage.add_shape(Meshes.displaced(mesh, grow))
		grown.rotation = TILT
		var hull = await stage.silhouette(grown)
		grown.free()

		# The CPU and the GPU may round a vertex differently, which moves an edge by up to a pixel.
		var insets = hull.insets()
		var expectation = Expectation.new(insets.size()).ignoring(hull, 1.0)
		for i in insets.size():
			expectation.lows[i] = 1.0 - Expectation.ROUNDING if insets[i] > 1.0 else 0.0
		check_picture(picture, expectation.hidden_by(silhouette), "hull from %s" % origin)


func test_radial_hull_takes_a_width_in_pixels():
	var outline = _add_hull(stage.add_shape(Meshes.sphere()))
	outline.style.hull_expansion = OutlineStyle.EXPANSION_RADIAL
	await check_outline(WIDTH, HULL)


func test_camera_inside_a_shape_sees_no_hull():
	var ball = stage.add_shape(Meshes.sphere(), stage.camera.position + Vector3(0.2, 0.3, 0))
	for properties in [
		{},
		{outline_transparency = 0.5},
		{merge_group = true},
		{occlusion = OutlineStyle.OCCLUSION_XRAY},
	]:
		var outline = stage.add_outline(ball, properties.merged({technique = HULL}))
		await check_no_outline(str(properties))
		outline.free()


func test_camera_inside_one_copy_sees_the_hull_of_another_shape():
	var copies = MultiMeshInstance3D.new()
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.mesh = Meshes.box()
	copies.multimesh.instance_count = 2
	copies.multimesh.set_instance_transform(0, Transform3D(Basis(), Vector3(30, 0, 0)))
	copies.multimesh.set_instance_transform(1, stage.camera.transform)
	stage.add_child(copies)
	var outline = _add_hull(stage.add_shape(Meshes.sphere()))
	for opacity in [1.0, 0.5]:
		outline.style.outline_transparency = opacity
		var alone = await stage.capture()
		var around = _add_hull(copies)
		check_same(await stage.capture(), alone, 0, "opacity %s" % opacity)
		around.free()


func test_hull_does_not_fill_the_cut_of_the_near_plane():
	_add_hull(stage.add_shape(Meshes.sphere(2.0)))
	stage.camera.near = Stage.CAMERA_DISTANCE - 1.0
	var picture = await stage.capture()
	var middle = picture.size / 2
	check_equal(picture.image.get_pixelv(middle).r, 0.0, "red in the cut")
	check(picture.area() > 2000, "the line around the shape is missing")


## From above, the shell is kept out of the floor by vertex, where it is otherwise by fragment.
func test_round_shapes_seen_from_above_keep_the_line_at_their_base():
	stage.add_floor(55.0)
	var coarse = Meshes.sphere()
	coarse.radial_segments = 12
	coarse.rings = 4
	var cone = CylinderMesh.new()
	cone.bottom_radius = 0.0
	var pole = CapsuleMesh.new()
	pole.radius = 0.1
	var shape = stage.add_shape(null, Vector3.UP)
	var outline = _add_hull(shape)
	for mesh in [Meshes.sphere(), coarse, cone, pole, CylinderMesh.new()]:
		shape.mesh = mesh
		for width in [2, WIDTH, 30]:
			outline.style.thickness = width
			await check_outline(width, HULL)


func test_scaled_copies_seen_from_above_keep_the_line_at_their_base():
	stage.add_floor(60.0)
	var copies = MultiMeshInstance3D.new()
	copies.material_override = Stage.paint(Stage.SHAPE_COLOR)
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.mesh = Meshes.sphere()
	copies.multimesh.instance_count = 3
	var scales = [Vector3(0.8, 0.3, 0.5), Vector3(0.4, 1, 0.7), Vector3.ZERO]
	for i in 3:
		var basis = Basis(Vector3.UP, i) * Basis.from_scale(scales[i])
		copies.multimesh.set_instance_transform(i, Transform3D(basis, Vector3(2.6 * i - 1.3, scales[i].y, 0)))
	stage.add_child(copies)
	_add_hull(copies)
	for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
		stage.camera.projection = projection
		await check_outline(WIDTH, HULL)


func test_floor_does_not_show_under_a_multisampled_hull_from_above():
	var ground = stage.add_floor(55.0)
	stage.msaa_3d = Viewport.MSAA_4X
	_add_hull(stage.add_shape(CylinderMesh.new(), Vector3.UP))
	var on_floor = (await stage.capture()).area()
	ground.hide()
	check_near(on_floor, (await stage.capture()).area(), 1.0, "the line's area")


func test_line_is_the_same_from_above_and_with_a_level_view_open():
	stage.add_floor(55.0)
	stage.add_scenery(Meshes.quad(20), Vector3(0, 0, -1))
	_add_hull(stage.add_shape(Meshes.sphere(), Vector3.UP)).style.thickness = 16
	var alone = await stage.capture()
	var level = SubViewport.new()
	level.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	level.size = Vector2i(16, 16)
	stage.add_child(level)
	level.add_child(Camera3D.new())
	level.get_child(0).position = Vector3(0, 1, 10)
	check_same(await stage.capture(), alone, 0, "the view from above")


## The halves are separate surfaces whose levels begin at different distances.
func test_hull_follows_levels_of_detail():
	var mesh = ArrayMesh.new()
	for half in 2:
		var arrays = _half_of_a_sphere(half, 1)
		var lods = {0.02 + 0.01 * half: _half_of_a_sphere(half, 4)[Mesh.ARRAY_INDEX]}
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], lods)
	var ball = stage.add_shape(mesh)
	ball.rotation = TILT
	var outline = _add_hull(ball)
	var triangles = []
	for bias in [100.0, 0.1]:
		ball.lod_bias = bias
		await check_outline(WIDTH, HULL)
		for enabled in [false, true]:
			outline.enabled = enabled
			await stage.draw()
			await stage.draw()
			triangles.append(stage.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME))
	check(triangles[3] - triangles[2] < (triangles[1] - triangles[0]) / 4, "triangles: %s" % [triangles])


## With every step-th row and column of vertices.
func _half_of_a_sphere(half, step):
	var sphere = Meshes.sphere(2.0)
	sphere.rings = 23
	var arrays = sphere.get_mesh_arrays()
	var row = sphere.radial_segments + 1
	var indices = PackedInt32Array()
	for y in range(12 * half, 12 * half + 12, step):
		for x in range(0, row - 1, step):
			for corner in [0, 1, row, 1, row + 1, row]:
				indices.append(y * row + x + corner * step)
	arrays[Mesh.ARRAY_INDEX] = indices
	return arrays


func test_hull_of_a_skinned_shape_follows_a_material_that_grows():
	var skeleton = stage.add_skeleton()
	var ball = stage.add_shape(Meshes.skinned(Meshes.sphere()), Vector3.ZERO, skeleton)
	ball.skin = skeleton.create_skin_from_rest_transforms()
	ball.skeleton = ^".."
	ball.material_override.grow = true
	ball.material_override.grow_amount = 0.5
	_add_hull(ball)
	await check_outline(WIDTH, HULL)


func _add_hull(target):
	return stage.add_outline(target, {technique = HULL, thickness = WIDTH})
