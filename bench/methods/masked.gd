## What methods built on a full-size mask viewport share. They ignore depth.
@abstract extends "method.gd"

const MASK_LAYER := 2

var _nodes: Array[Node] = []  # in the order of creation, so parents come first
var _shaders: Dictionary[String, Shader] = {}


func detach() -> void:
	while _nodes:
		_nodes.pop_back().free()


## Returns a picture of the subjects, white on black, which is drawn before `reader`.
func _add_mask(reader: Viewport) -> Texture2D:
	var mask := _add_viewport(reader)
	mask.world_3d = _scene.find_world_3d()
	var camera := _scene.camera.duplicate() as Camera3D
	camera.cull_mask = MASK_LAYER
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	mask.add_child(camera)

	# As children in the same world, the copies follow their subjects with no script's help.
	for subject in _scene.subjects:
		var copy := MeshInstance3D.new()
		copy.mesh = subject.mesh
		copy.layers = MASK_LAYER
		copy.material_override = _scene.paints.of_subject(0, Paints.Role.MASK)
		if subject.skin:
			copy.skin = subject.skin
			copy.skeleton = "../%s" % subject.skeleton
		_add(subject, copy)
	return mask.get_texture()


func _add_viewport(reader: Viewport) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = _scene.size
	viewport.positional_shadow_atlas_size = 0
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_add(reader, viewport)
	return viewport


## Covers `target` with a variant of a canvas shader.
func _add_pass(target: Viewport, shader: Shader, defines: PackedStringArray) -> ShaderMaterial:
	var code := ""
	for define in defines:
		code += "#define %s\n" % define
	code += shader.code
	if code not in _shaders:
		_shaders[code] = Shader.new()
		_shaders[code].code = code
	var material := ShaderMaterial.new()
	material.shader = _shaders[code]
	material.set_shader_parameter("ink", Paints.INK)
	var cover := ColorRect.new()
	cover.size = _scene.size
	cover.material = material
	_add(target, cover)
	return material


func _add(parent: Node, node: Node) -> void:
	parent.add_child(node)
	_nodes.append(node)
