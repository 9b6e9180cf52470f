extends "support/suite.gd"
## With a RenderingDevice, Limn draws plain meshes into the mask itself, and the rest through proxies.

var _path_count = 0


func test_each_way_of_storing_a_mesh():
	var fine = Meshes.sphere(1.5)
	fine.radial_segments = 400
	fine.rings = 200
	var compressed = ArrayMesh.new()
	compressed.add_surface_from_arrays(
		Mesh.PRIMITIVE_TRIANGLES, Meshes.shifted(Meshes.torus(), Vector3(1, 0.5, 0)).surface_get_arrays(0),
		[], {}, Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES
	)
	for mesh in [fine, _from_a_file(compressed), _from_a_file(Meshes.positions_only(Meshes.box()))]:
		var shape = stage.add_shape(mesh)
		shape.rotation = TILT
		stage.add_outline(shape, {thickness = 6})
		await check_outline(6)
		await _check_proxies(false)
		shape.free()


func test_culled_sides_also_in_a_mirror():
	var sheets = stage.add_group()
	for i in 6:
		var sheet = stage.add_shape(Meshes.quad(1.2), Vector3(2.4 * (i % 3 - 1), 1.2 - 2.4 * (i / 3), 0), sheets)
		sheet.material_override.cull_mode = i % 3
		sheet.rotation.y = PI * (i / 3)
	stage.add_outline(sheets, {thickness = 4})
	for mirror in [Vector3.ONE, Vector3(-1, 1, 1), Vector3(1, 1, -1)]:
		sheets.scale = mirror
		await check_outline(4)
	await _check_proxies(false)


func test_skin_with_four_or_eight_weights():
	for influences in [4, 8]:
		var skeleton = stage.add_skeleton()
		var limb = stage.add_shape(_bending(influences), Vector3.ZERO, skeleton)
		limb.skeleton = ^".."
		stage.add_outline(limb, {thickness = 5})
		for angle in [0.0, 0.9, -0.9]:
			skeleton.set_bone_pose_rotation(1, Quaternion(Vector3.BACK, angle))
			await check_outline(5)
		await _check_proxies(false)
		skeleton.free()


func test_levels_of_detail_change_where_the_view_changes_them():
	var arrays = Meshes.quad(3).get_mesh_arrays()
	var mesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(
		Mesh.PRIMITIVE_TRIANGLES, arrays, [], {0.05: arrays[Mesh.ARRAY_INDEX].slice(0, 3)}
	)
	var sheet = stage.add_shape(_from_a_file(mesh))
	sheet.scale = Vector3(1.2, 0.8, 1)
	stage.add_outline(sheet, {thickness = 4})
	# The coarse level errs by 1.44 pixels, so the engine takes it up to a bias of 0.694.
	for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
		stage.camera.projection = projection
		var pictures = []
		for bias in [0.68, 0.71]:
			sheet.lod_bias = bias
			await check_outline(4)
			pictures.append((await stage.capture_plain()).image.get_data())
		check(pictures[0] != pictures[1], "the view drew one level both times")
	await _check_proxies(false)
	ProjectSettings.set_setting("rendering/scaling_3d/scale", 0.5)
	await check_outline(4)
	ProjectSettings.set_setting("rendering/scaling_3d/scale", 1.0)


func test_one_shape_of_both_kinds_beside_one_of_each():
	var both = stage.add_shape(Meshes.sphere(0.9), Vector3(-2, 0, 0))
	var torus = stage.add_shape(Meshes.torus(0.4, 0.8), Vector3(0.6, 0.9, 0), both)
	var ball = stage.add_shape(Meshes.sphere(0.6), Vector3(2, 1.4, 0))
	var ring = stage.add_shape(torus.mesh, Vector3(2, -1.4, 0))
	for shape in [both, ball, ring]:
		stage.add_outline(shape, {thickness = 4})
	await check_outline(4)
	await _check_proxies(true)
	torus.hide()
	ring.hide()
	await check_outline(4)
	await _check_proxies(false)
	ring.show()
	await check_outline(4)


func test_lines_at_one_depth_overlap_alike_on_either_path():
	var cards = [stage.add_shape(Meshes.quad(), Vector3(-1.2, 0, 0.3)), stage.add_shape(Meshes.quad(), Vector3(1.2, 0.4, 0.3))]
	stage.add_outline(cards[0], {thickness = 8})
	stage.add_outline(cards[1], {thickness = 8, outline_color = Color.GREEN})
	var as_pieces = await stage.capture()
	for card in cards:
		card.visibility_range_end = 100  # which takes a proxy
		check_same(await stage.capture(), as_pieces, 0, "picture")
		card.visibility_range_end = 0


func test_many_new_meshes_have_their_line_while_they_are_read():
	var group = _add_many_meshes()
	var expectation = Expectation.line(await stage.silhouette(), 3)
	stage.add_outline(group, {thickness = 3})
	check_picture(await stage.capture(), expectation)
	await _check_proxies(true)
	for frame in 3:
		check_picture(await stage.capture(), expectation)
	await _check_proxies(false)


func test_prewarm_reads_all_meshes_and_disturbs_no_line():
	var group = _add_many_meshes()
	var outline = stage.add_outline(group, {thickness = 3})
	outline.enabled = false
	stage.add_outline(stage.add_shape(Meshes.sphere(0.3), Vector3(0, 0, 1)))
	var before = await stage.capture()
	var objects = _objects_drawn()
	Outline3D.prewarm()
	for frame in 3:
		check_same(await stage.capture(), before, 1, "a frame of the prewarm")
	outline.enabled = true
	await stage.draw()
	check(_objects_drawn() == objects or is_compatibility(), "proxies were drawn")


func test_shape_past_the_border_stays_out_of_other_cells():
	var beam = stage.add_shape(Meshes.box(60, 0.8, 0.8), Vector3(0, -1.8, 0))
	var ball = stage.add_shape(Meshes.sphere(), Vector3(0, 1, 0))
	var post = stage.add_shape(Meshes.box(0.5, 30, 0.5), Vector3(3, 14.5, 0))
	for shape in [beam, ball, post]:
		stage.add_outline(shape, {thickness = 4})
	var picture = await stage.capture()
	check_picture(picture, Expectation.line(await stage.silhouette_past_border(8), 4))


## None of these changes the shape's bounds.
func test_kept_mask_is_drawn_again_when_a_piece_changes():
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var ball = stage.add_shape(Meshes.sphere(2.0))
	ball.scale.y = 0.5
	var bump = stage.add_shape(Meshes.quad(0.6), Vector3(1.6, 1.6, 0), ball)
	stage.add_outline(ball, {thickness = 6})
	for change in [
		func(): bump.position.x *= -1,
		func(): bump.material_override.cull_mode = BaseMaterial3D.CULL_FRONT,
		func(): bump.mesh = Meshes.sphere(0.3),
		func(): bump.hide(),
	]:
		for frame in 4:
			await stage.draw()
		change.call()
		await check_outline(6)


func test_custom_bounds_make_the_line_follow_vertices_rewritten_on_the_server():
	var mesh = _from_a_file(Meshes.positions_only(Meshes.box(3)))
	var box = stage.add_shape(mesh)
	stage.add_outline(box, {thickness = 6})
	await _check_proxies(false)
	mesh.custom_aabb = mesh.get_aabb()
	for side in [1, 2]:
		var vertices = Meshes.positions_only(Meshes.box(side)).surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
		for frame in 4:
			await stage.draw()
		RenderingServer.mesh_surface_update_vertex_region(mesh, 0, 0, vertices.to_byte_array())
		await check_outline(6)


func test_edited_mesh_goes_to_a_proxy():
	var ball = stage.add_shape(Meshes.sphere())
	stage.add_outline(ball, {thickness = 4})
	await _check_proxies(false)
	ball.mesh.radius = 1.6
	await check_outline(4)
	await _check_proxies(true)


## More than two frames may read.
func _add_many_meshes():
	var group = stage.add_group()
	for i in 48:
		stage.add_shape(Meshes.box(0.4), Vector3(i % 8 - 3.5, i / 8 - 2.5, 0) * 0.9, group)
	return group


## The engine counts the composite, and each proxy.
func _check_proxies(expected):
	var counts = []
	for capture in [stage.capture_plain, stage.capture]:
		await capture.call()
		counts.append(_objects_drawn())
	check_equal(counts[1] - counts[0] > 1, expected or is_compatibility(), "the use of proxies")


func _objects_drawn():
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_OBJECTS_IN_FRAME)


func _from_a_file(mesh):
	_path_count += 1
	mesh.set_path_cache("res://mesh_%d.res" % _path_count)
	return mesh


## A bar whose weights shade from bone 0 to bone 1, which has the last of each vertex's places.
func _bending(influences):
	var bar = Meshes.box(0.8, 4, 0.8)
	bar.subdivide_height = 12
	var arrays = bar.get_mesh_arrays()
	var bones = PackedInt32Array()
	var weights = PackedFloat32Array()
	for vertex in arrays[Mesh.ARRAY_VERTEX]:
		var share = vertex.y / 4 + 0.5
		for place in influences:
			bones.append(int(place == influences - 1))
			weights.append(share if bones[-1] else (1 - share) / (influences - 1))
	arrays[Mesh.ARRAY_BONES] = bones
	arrays[Mesh.ARRAY_WEIGHTS] = weights
	var mesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(
		Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS * int(influences == 8)
	)
	return mesh
