extends "support/gallery.gd"
## Which parts an outline takes. The reference is the scene with only those parts left in it.

const PLACES = [Vector3(-2.4, 0, 0), Vector3(0, 0.5, 0), Vector3(2.4, 0, 0)]


func test_exclude_leaves_subtrees_out(technique):
	var group = stage.add_group()
	var balls = PLACES.map(func(at): return stage.add_shape(Meshes.sphere(0.7), at, group))
	var bar = stage.add_shape(Meshes.box(1, 0.3, 0.3), Vector3.UP * 1.5, balls[0])
	var outline = _add(group, technique)
	var paths: Array[NodePath] = [outline.get_path_to(balls[0]), outline.get_path_to(balls[2])]
	outline.exclude = paths
	await check_outline(WIDTH, technique, balls[1])
	await stage.draw()
	bar.reparent(balls[1])
	await check_outline(WIDTH, technique, balls[1])


func test_surfaces(technique):
	var pieces = PLACES.map(func(at): return [Meshes.sphere(0.6), at, blue()])
	var group = stage.add_group()
	var shape = stage.add_shape(joined(pieces), Vector3.UP * 1.2, group)
	var multimesh = copies(shape.mesh, [Vector3.DOWN * 1.5])
	group.add_child(multimesh)
	var outline = _add(group, technique)
	for chosen in [[1], [2, 0]]:
		outline.surfaces = chosen
		var picture = await stage.capture()
		var whole = shape.mesh
		shape.mesh = joined(chosen.map(func(i): return pieces[i]))
		multimesh.multimesh.mesh = shape.mesh
		await _check(picture, technique, "surfaces %s" % [chosen])
		shape.mesh = whole
		multimesh.multimesh.mesh = whole


func test_list_that_was_never_set_is_edited_in_place(technique):
	var group = stage.add_group()
	var ball = stage.add_shape(Meshes.sphere(), Vector3.LEFT * 2, group)
	var other = stage.add_shape(Meshes.sphere(), Vector3.RIGHT * 2, group)
	var outline = stage.add_outline(group, {technique = technique, thickness = WIDTH})
	await stage.draw()
	var excluded = outline.exclude
	await stage.draw()
	excluded.append(outline.get_path_to(other))
	await check_outline(WIDTH, technique, ball)


func test_instances(technique):
	var shape = copies(Meshes.sphere(0.7), PLACES, blue())
	stage.add_child(shape)
	var outline = _add(shape, technique)
	outline.instances = [2, 0]
	var picture = await stage.capture()
	shape.multimesh.set_instance_transform(1, Transform3D(Basis(), PLACES[0]))
	await _check(picture, technique, "two instances")
	await stage.draw()
	shape.multimesh.visible_instance_count = 2
	await _check(await stage.capture(), technique, "one of them hidden")


func test_chosen_instance_keeps_its_id():
	var shape = copies(Meshes.sphere(0.7), PLACES, shaded("""
		void vertex() { VERTEX.y -= float(INSTANCE_ID); }
		void fragment() { ALBEDO = vec3(0, 0, 1); }"""))
	stage.add_child(shape)
	_add(shape, SCREEN).instances = [2]
	var picture = await stage.capture()
	for i in 2:
		shape.multimesh.set_instance_transform(i, Transform3D(Basis(), Vector3.UP * 99))
	await _check(picture, SCREEN, "the last instance")


func test_cells(technique):
	var ball = joined([[Meshes.sphere(0.7), Vector3.ZERO, blue()]])
	var map = grid_map([ball], {Vector3i(-3, 0, 0): 0, Vector3i(0, -1, 0): 0, Vector3i(2, 0, 0): 0})
	stage.add_child(map)
	var chosen: Array[Vector3i] = [Vector3i(-3, 0, 0), Vector3i(2, 0, 0)]
	_add(map, technique).cells = chosen
	var picture = await stage.capture()
	map.set_cell_item(Vector3i(0, -1, 0), GridMap.INVALID_CELL_ITEM)
	await _check(picture, technique, "two cells")


func test_part_belongs_to_the_nearest_and_highest_outline(technique):
	var knight = stage.add_group()
	stage.add_shape(Meshes.sphere(), PLACES[0], knight)
	var sword = stage.add_shape(Meshes.sphere(0.7), PLACES[2], knight)
	_add(knight, technique)
	var hover = _add(sword, technique)
	var selection = _add(sword, technique)
	selection.style.outline_color = Color.GREEN
	var around_sword = Expectation.line(await stage.silhouette(sword), WIDTH, technique)
	hover.priority = -1
	var picture = await stage.capture()
	check_picture(picture, around_sword, "selection", Picture.GREEN)
	sword.visible = false
	await _check(picture, technique, "the knight alone")
	sword.visible = true
	hover.priority = 1
	await check_outline(WIDTH, technique)
	hover.enabled = false
	selection.free()
	await check_outline(WIDTH, technique)


func _add(target, technique):
	return stage.add_outline(target, {technique = technique, thickness = WIDTH})


func _check(picture, technique, what):
	check_picture(picture, Expectation.line(await stage.silhouette(), WIDTH, technique), what)
