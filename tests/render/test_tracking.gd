extends "support/suite.gd"
## The line follows a change in the very frame that shows it. A frame is drawn before each change,
## so that there is a stale line to be caught.

const WIDTH = 5
const LEFT = Vector3(-2, 0, 0)
const RIGHT = Vector3(2, 0.5, 0)

var _technique
var _group
var _ball
var _outline


func test_transforms(technique):
	_set_up(technique)
	await _check_follows(func(): _ball.position = RIGHT)
	await _check_follows(func(): _group.rotation.z = 2.6)
	await _check_follows(func(): _ball.scale = Vector3.ONE * 0.5)
	await _check_follows(func(): _group.scale.x = -1)


func test_skinning(technique):
	_set_up(technique)
	var skeleton = stage.add_skeleton(_group)
	var body = stage.add_shape(Meshes.skinned(Meshes.sphere(0.8)), Vector3.ZERO, skeleton)
	body.skin = skeleton.create_skin_from_rest_transforms()
	body.skeleton = ^".."
	await _check_follows(func(): skeleton.set_bone_pose_position(1, Vector3(0, 1.2, 0)))
	# Out of the bounds of its rest pose, and turned, so that stale bounds or normals show.
	await _check_follows(
		func():
			for bone in 2:
				skeleton.set_bone_pose_position(bone, RIGHT)
				skeleton.set_bone_pose_rotation(bone, Quaternion(Vector3.BACK, 2.0))
	)


func test_blend_shapes(technique):
	_set_up(technique)
	_ball.mesh = Meshes.morphing(Meshes.sphere(0.6), Meshes.shifted(Meshes.sphere(1.2), 2 * RIGHT))
	for weight in [0.4, 1.0, 0.0]:
		await _check_follows(func(): _ball.set_blend_shape_value(0, weight))


func test_swapped_mesh(technique):
	_set_up(technique)
	await _check_follows(func(): _ball.mesh = Meshes.torus(0.8, 1.5))
	await _check_vanishes(func(): _ball.mesh = null)
	await _check_follows(func(): _ball.mesh = Meshes.sphere(0.5))


func test_mesh_edited_in_place(technique):
	_set_up(technique)
	await _check_follows(
		func():
			_ball.mesh.radius = 1.5
			_ball.mesh.height = 3.0
	)
	_ball.mesh = Meshes.torus(0.8, 1.5)
	await _check_follows(
		func():
			_ball.mesh.clear_surfaces()
			var arrays = Meshes.sphere(0.5).get_mesh_arrays()
			_ball.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	)


func test_added_part(technique):
	_set_up(technique)
	await _check_follows(func(): stage.add_shape(Meshes.sphere(), RIGHT, stage.add_group(_group)))


func test_hidden_part(technique):
	_set_up(technique)
	var branch = stage.add_group(_group)
	stage.add_shape(Meshes.sphere(), RIGHT, branch)
	await _check_follows(branch.hide)
	await _check_follows(branch.show)
	await _check_follows(_ball.hide)
	await _check_vanishes(_group.hide)


func test_freed_part(technique):
	_set_up(technique)
	var second = stage.add_shape(Meshes.sphere(), RIGHT, _group)
	await _check_follows(func(): second.free())
	await _check_vanishes(_ball.queue_free)


func test_part_moved_out_of_the_subtree(technique):
	_set_up(technique)
	var second = stage.add_shape(Meshes.sphere(), RIGHT, _group)
	await stage.draw()
	second.reparent(stage)
	await check_outline(WIDTH, technique, _group)


func test_cull_layers(technique):
	_set_up(technique)
	var second = stage.add_shape(Meshes.sphere(), RIGHT, _group)
	stage.camera.cull_mask = 0b01
	await _check_follows(func(): second.layers = 0b10)
	await _check_follows(func(): stage.camera.cull_mask = 0b10)
	await _check_vanishes(func(): stage.camera.cull_mask = 0b100)


func test_target(technique):
	_set_up(technique)
	var other = stage.add_shape(Meshes.sphere(), RIGHT)
	await stage.draw()
	_outline.target = _outline.get_path_to(other)
	await check_outline(WIDTH, technique, other)
	await stage.draw()
	_outline.target = NodePath()
	await check_outline(WIDTH, technique, _group)


func test_freed_target(technique):
	_set_up(technique)
	var other = stage.add_shape(Meshes.sphere(), RIGHT)
	_outline.target = _outline.get_path_to(other)
	await _check_vanishes(func(): other.free())


func test_enabled(technique):
	_set_up(technique)
	await _check_vanishes(func(): _outline.enabled = false)
	_ball.position = RIGHT
	await stage.draw()
	_outline.enabled = true
	await check_outline(WIDTH, technique)


func test_outline_moved_to_another_parent_and_freed(technique):
	_set_up(technique)
	var other = stage.add_shape(Meshes.sphere(), RIGHT)
	await stage.draw()
	_outline.reparent(other)
	await check_outline(WIDTH, technique, other)
	await _check_vanishes(func(): _outline.free())


func test_subtree_that_leaves_the_tree_and_returns(technique):
	_set_up(technique)
	await _check_vanishes(func(): stage.remove_child(_group))
	await _check_follows(func(): stage.add_child(_group))


func test_paused_tree(technique):
	_set_up(technique)
	_group.process_mode = Node.PROCESS_MODE_DISABLED
	await _check_follows(func(): _ball.position = RIGHT)


func test_edited_style(technique):
	_set_up(technique)
	var other = stage.add_outline(stage.add_shape(Meshes.sphere(), RIGHT))
	other.style = _outline.style
	await stage.draw()
	_outline.style.thickness = 12
	await check_outline(12, technique)


func test_swapped_style(technique):
	_set_up(technique)
	var old_style = _outline.style
	await stage.draw()
	_outline.style = old_style.duplicate()
	_outline.style.thickness = 12
	old_style.thickness = 2
	await check_outline(12, technique)


func test_switched_technique():
	_set_up(OutlineStyle.TECHNIQUE_SCREEN)
	_outline.style.outline_transparency = 0.5  # a line left behind would blend a second time
	var silhouette = await stage.silhouette()
	for technique in [OutlineStyle.TECHNIQUE_HULL, OutlineStyle.TECHNIQUE_SCREEN]:
		await stage.draw()
		_outline.style.technique = technique
		var expectation = Expectation.line(silhouette, WIDTH, technique).translucent(0.5)
		check_picture(await stage.capture(), expectation)


func _set_up(technique):
	_technique = technique
	_group = stage.add_group()
	_ball = stage.add_shape(Meshes.sphere(), LEFT, _group)
	_outline = stage.add_outline(_group, {technique = technique, thickness = WIDTH})


func _check_follows(change):
	var before = await stage.capture("before")
	change.call()
	var after = await stage.capture("after")
	check(
		before.amounts(Picture.BLUE) != after.amounts(Picture.BLUE),
		"the change did not show in the shapes themselves"
	)
	check_picture(after, Expectation.line(await stage.silhouette(), WIDTH, _technique))


func _check_vanishes(change):
	check((await stage.capture("before")).area() > 0.0, "there was no line before the change")
	change.call()
	await check_no_outline()
