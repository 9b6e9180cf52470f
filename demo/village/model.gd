extends Node3D
## A glTF file, read at run time, scaled to fit, standing on this node's origin and animated.

const FIT := Vector3(2.3, 2.0, 2.3)  # metres
const GLB_HEADER_BYTES := 20  # with the header of the first chunk
## These stay in one place, which "run" and the like often do not.
const FAVOURITE_ANIMATIONS: Array[String] = ["idle", "walk"]

var title := ""
## In this node's space. Known once the node is ready.
var bounds := AABB()

var _holder := Node3D.new()  # takes the fit, since an animation may move the scene's own root


func _init() -> void:
	add_child(_holder)


## Returns what is wrong with the file, or "" once it is loaded.
func read(path: String) -> String:
	var problem := _inspect(path)
	if problem:
		return problem
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_EMBED_AS_UNCOMPRESSED
	# The importer reports one fault on many lines, in terms of its own source.
	var was_printing := Engine.print_error_messages
	Engine.print_error_messages = false
	var error := document.append_from_file(path, state)
	Engine.print_error_messages = was_printing
	var scene := document.generate_scene(state) if error == OK else null
	if not scene:
		return "it is damaged, or needs a glTF extension that Godot lacks"

	_holder.add_child(scene)
	var extent := _measure(scene)
	if extent.size == Vector3.ZERO or not extent.is_finite():
		return "it has no meshes"
	title = path.get_file()
	for light: Light3D in find_children("*", "Light3D", true, false):
		light.light_energy = 0.0  # not hidden, since it may have meshes below it
	for camera: Camera3D in find_children("*", "Camera3D", true, false):
		camera.current = false
	return ""


func _ready() -> void:
	var extent := _measure(_holder)
	_animate()
	var posed := _measure(_holder)  # an animation may stand far from where the file's nodes rest
	if posed.has_volume():
		extent = posed
	var ratios := extent.size / FIT
	_holder.scale = Vector3.ONE / ratios[ratios.max_axis_index()]
	_holder.position = -(extent.position + extent.size * Vector3(0.5, 0, 0.5)) * _holder.scale
	bounds = _holder.transform * extent


func _animate() -> void:
	for player: AnimationPlayer in find_children("*", "AnimationPlayer", true, false):
		var names := Array(player.get_animation_list())
		names.erase("RESET")
		for word: String in FAVOURITE_ANIMATIONS:
			var matches := names.filter(func(other: String) -> bool: return other.containsn(word))
			if matches:
				names = matches
		if names:
			# With no RESET animation, the mixer zeroes whatever only the others would move.
			for other: String in player.get_animation_list():
				if other != names[0]:
					player.get_animation_library(&"").remove_animation(other)
			player.get_animation(names[0]).loop_mode = Animation.LOOP_LINEAR
			player.play(names[0])
			player.advance(0.0)


static func _inspect(path: String) -> String:
	if DirAccess.dir_exists_absolute(path):
		return "it is a folder, not a .glb file"
	if not FileAccess.file_exists(path):
		return "there is no such file"
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		return "it cannot be read"
	if path.get_extension().to_lower() == "gltf":
		return ""
	if file.get_length() < GLB_HEADER_BYTES or file.get_buffer(4) != "glTF".to_ascii_buffer():
		return "it is not a .glb file"
	if file.get_32() != 2:
		return "it is not glTF version 2"
	return "it is cut short" if file.get_32() > file.get_length() else ""


## The bounds of the meshes, with skeletons at rest, in the space of the node's parent.
static func _measure(node: Node, above := Transform3D.IDENTITY) -> AABB:
	var placement := above * (node as Node3D).transform if node is Node3D else above
	var extent := AABB()
	var part := node as MeshInstance3D
	if part and part.mesh:
		extent = placement * _skinning(part) * part.mesh.get_aabb()
	for child: Node in node.get_children():
		var other := _measure(child, placement)
		if other.size != Vector3.ZERO:
			extent = other if extent.size == Vector3.ZERO else extent.merge(other)
	return extent


## Exporters often leave a change of unit or axis in the bind poses. At rest all bones agree on it.
static func _skinning(part: MeshInstance3D) -> Transform3D:
	var skeleton := part.get_parent() as Skeleton3D
	if not skeleton or not part.skin or part.skin.get_bind_count() == 0:
		return Transform3D.IDENTITY
	var bone := part.skin.get_bind_bone(0)
	if bone < 0:
		bone = skeleton.find_bone(part.skin.get_bind_name(0))
	return skeleton.get_bone_global_rest(bone) * part.skin.get_bind_pose(0)
