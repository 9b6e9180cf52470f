extends Node
## Two small views whose scenes are edited at random. Each method that starts with _do_ is one kind
## of edit. Nothing moves with time, so equal scenes give equal pictures.

const Meshes = preload("meshes.gd")
const Stage = preload("stage.gd")

const SIZE = Vector2i(64, 48)
const MOST_NODES = 40
const NAMES = ["A", "B", "C"]
const SWAY = """shader_type spatial;
render_mode unshaded;
uniform float lean;
void vertex() { VERTEX.x += lean * VERTEX.y; }
void fragment() { ALBEDO = vec3(0.0, 0.0, 1.0); }"""

var views = []

var _random: RandomNumberGenerator
var _kit
var _edits = get_method_list().map(func(method): return method.name).filter(
	func(method): return method.begins_with("_do_")
)


## What runs share. A thorough one has more materials and hull modes, each of which takes seconds to
## compile in software.
static func make_kit(thorough):
	var materials = [Stage.paint(Color.BLUE), ShaderMaterial.new()]
	materials[1].shader = Shader.new()
	materials[1].shader.code = SWAY
	if thorough:
		materials.append(Stage.paint(Color.BLUE))
		materials[2].transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	for material in materials:
		material.get_rid()  # keeps its shader compiled
	return {thorough = thorough, materials = materials, priority = 0}


func _init(random, kit):
	_random = random
	_kit = kit
	process_mode = PROCESS_MODE_PAUSABLE
	for i in 2:
		var view = SubViewport.new()
		view.size = SIZE
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		view.positional_shadow_atlas_size = 0
		view.world_3d = World3D.new()
		view.add_child(Node3D.new())
		add_child(view)
		views.append(view)


func edit():
	call(_pick(_edits))


## Gives each view a size and a camera.
func make_visible():
	for view in views:
		view.size = view.size.max(SIZE)
		if not view.get_camera_3d():
			_replace_camera(view)


## The same scenes from new nodes and resources, of which Limn knows nothing.
func fresh_copy():
	var copy = get_script().new(_random, _kit)
	if views[0].world_3d == views[1].world_3d:
		var _old = copy.views[1].world_3d
		copy.views[1].world_3d = copy.views[0].world_3d
	for i in 2:
		copy.views[i].size = views[i].size
		copy.views[i].get_child(0).free()
		copy.views[i].add_child(views[i].get_child(0).duplicate())
	for node in copy.find_children("*", "", true, false):
		for property in ["mesh", "material_override", "style"]:
			if node.get(property):
				node.set(property, node.get(property).duplicate())
	return copy


func _do_add_shape():
	for i in _random.randi_range(1, 3):
		var shape = MeshInstance3D.new()
		shape.mesh = _mesh()
		shape.material_override = _material()
		shape.skeleton = ^".."
		if _add(shape) and _chance(0.7):
			shape.add_child(_outline())


func _do_add_copies():
	var copies = MultiMeshInstance3D.new()
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.mesh = Meshes.box(0.5)
	copies.multimesh.instance_count = 2
	for i in 2:
		copies.multimesh.set_instance_transform(i, _place())
	copies.material_override = _material()
	_add(copies)


func _do_add_skeleton():
	var skeleton = Skeleton3D.new()
	skeleton.add_bone("low")
	skeleton.add_bone("high")
	_add(skeleton)


func _do_add_outline():
	_add(_outline())


func _do_free():
	_with("Node", func(node):
		if _chance(0.7):
			node.free()
		else:
			node.queue_free()
	)


func _do_reparent_within_or_between_worlds():
	var parent = _parent()
	_with("Node", func(node):
		if node != parent and not node.is_ancestor_of(parent):
			node.reparent(parent, false)
	)


func _do_move():
	_with("Node3D", func(node): node.transform = _place())


func _do_hide():
	_with("Node3D", func(node): node.visible = _chance(0.8))


func _do_change_scene():
	if _chance(0.1):
		var view = _pick(views)
		var old = view.get_child(0)
		view.remove_child(old)
		view.add_child(old.duplicate() if _chance(0.7) else Node3D.new())
		old.queue_free()


func _do_join_or_part_worlds():
	if _chance(0.3):
		var _old = views[1].world_3d  # the engine uses its scenario after it lets go of it
		views[1].world_3d = views[0].world_3d if _chance(0.3) else World3D.new()
		for shape in views[1].find_children("*", "MeshInstance3D", true, false):
			shape.skeleton = shape.skeleton  # and it detaches skeletons


func _do_swap_mesh():
	var mesh = _pick([null, _mesh(), _mesh(), _any("MeshInstance3D", "mesh")])
	_with("MeshInstance3D", func(shape): shape.mesh = mesh)


func _do_edit_mesh():
	var mesh = _any("MeshInstance3D", "mesh")
	if mesh is BoxMesh:
		mesh.size.x = _random.randf_range(0.3, 2)
	elif mesh:
		var arrays = Meshes.skinned(_box()).surface_get_arrays(0)
		mesh.clear_surfaces()
		for i in _random.randi_range(0, 1):
			mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)


func _do_swap_material():
	var material = _pick([null, _material(), _any("MeshInstance3D", "material_override")])
	_with("GeometryInstance3D", func(shape): shape.material_override = material)


func _do_edit_material():
	var material = _any("MeshInstance3D", "material_override")
	if material is ShaderMaterial:
		material.set_shader_parameter("lean", _pick([null, 0.3, -0.3]))


func _do_swap_skeleton():
	_with("MeshInstance3D", func(shape): shape.skeleton = _pick([^"", ^".."]))


func _do_pose():
	_with("Skeleton3D", func(skeleton): skeleton.set_bone_pose(1, _place()))


func _do_swap_share_or_duplicate_style():
	var other = _any("Outline3D", "style")
	var style = _pick([null, _style(), other, other.duplicate() if other else null])
	_with("Outline3D", func(outline): outline.style = style)


func _do_edit_style():
	var style = _any("Outline3D", "style")
	if style:
		_edit_style(style)


func _do_edit_outline():
	var sibling = NodePath("../" + _pick(NAMES))
	var choices = {
		enabled = [true, true, false],
		strength = [1.0, 1.0, 0.5, 0.0],
		priority = [_priority()],
		target = [^"", ^"..", sibling],
		exclude = [[], [sibling]],
		surfaces = [[], [], [0], [1]],
		instances = [[], [1]],
		cameras = [[], [], [^"../../Camera"]],
	}
	var property = _pick(choices.keys())
	_with("Outline3D", func(outline): outline.set(property, _pick(choices[property])))


func _do_swap_camera():
	var view = _pick(views)
	_replace_camera(view)
	if _chance(0.1):
		view.get_camera_3d().free()


func _do_resize():
	if _chance(0.2):
		_pick(views).size = _pick([Vector2i.ZERO, Vector2i(3, 50), SIZE, SIZE + Vector2i(9, 5)])


func _do_pause():
	get_tree().paused = _chance(0.3)


func _replace_camera(view):
	if view.get_camera_3d():
		view.get_camera_3d().free()
	var camera = Camera3D.new()
	camera.name = "Camera"
	camera.projection = _pick([Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL])
	camera.fov = 30
	camera.size = 7
	camera.far = 100
	camera.position.z = _random.randf_range(12, 16)
	view.get_child(0).add_child(camera)


func _outline():
	var outline = Outline3D.new()
	outline.style = _style()
	outline.priority = _priority()
	return outline


## No two are equal, since a tie goes by the order of entering the tree, which a copy does not keep.
func _priority():
	_kit.priority += 1
	return _kit.priority * _pick([1, -1])


func _style():
	var style = OutlineStyle.new()
	for i in 5:
		_edit_style(style)
	return style


func _edit_style(style):
	var choices = {
		technique = [0, 1],
		outline_color = [Color.RED, Color.GREEN],
		thickness = [0.0, 2.0, 3.0, 7.0],
		profile = [0, 1, 2],
		gap = [0.0, 2.0],
		gradient = [null, Gradient.new()],
		hull_expansion = [0, 1],
	}
	if _kit.thorough:
		choices.merge({merge_group = [false, true], merge_id = [0, 1], occlusion = [0, 0, 1]})
	var property = _pick(choices.keys())
	style.set(property, _pick(choices[property]))


func _box():
	return Meshes.box(_random.randf_range(0.5, 1.5), _random.randf_range(0.5, 1.5))


func _mesh():
	return _box() if _chance(0.6) else Meshes.skinned(_box())


func _material():
	return _pick(_kit.materials).duplicate()


func _place():
	var turn = Basis.from_euler(_vector(3))
	return Transform3D(turn.scaled(Vector3(-1 if _chance(0.1) else 1, 1, 1)), _vector(1.5))


func _vector(reach):
	return (Vector3(_random.randf(), _random.randf(), _random.randf()) * 2 - Vector3.ONE) * reach


func _add(node):
	if _all("Node").size() >= MOST_NODES:
		node.free()
		return false
	if node is Node3D:
		node.transform = _place()
	node.name = _pick(NAMES)
	_parent().add_child(node, true)
	return true


func _parent():
	var nodes = _all("Node3D")
	return _pick(nodes) if nodes and _chance(0.4) else _pick(views).get_child(0)


## The nodes of a class in both scenes, less the cameras and what skeletons add themselves.
func _all(type):
	var nodes = []
	for view in views:
		nodes += Array(view.get_child(0).find_children("*", type, true, false))
	return nodes.filter(func(node): return node is not Camera3D and node is not SkeletonModifier3D)


func _with(type, action):
	var nodes = _all(type)
	if nodes:
		action.call(_pick(nodes))


func _any(type, property):
	var nodes = _all(type)
	return _pick(nodes).get(property) if nodes else null


func _pick(choices):
	return choices[_random.randi() % choices.size()]


func _chance(share):
	return _random.randf() < share
