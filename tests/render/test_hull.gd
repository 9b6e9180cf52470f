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


func _add_hull(target):
	return stage.add_outline(target, {technique = HULL, thickness = WIDTH})
