## The scene's materials, and the versions of them that the baselines need. Each is kept once it
## is made, so that taking turns compiles no shader twice.
extends RefCounted

enum Role { PLAIN, WRITES_STENCIL, STENCIL_OUTLINE, MASK }

const SWAY := preload("shaders/sway.gdshader")

const INK := Color.MAGENTA
const HUES := 4
const STENCIL_REFERENCE := 1

## The width of STENCIL_OUTLINE. Set it before asking for that role.
var outline_width_m := 0.0

var _custom: bool
var _materials: Dictionary[Array, Material] = {}
var _shaders: Dictionary[String, Shader] = {}


## `custom` gives subjects a shader that moves their vertices.
func _init(custom: bool) -> void:
	_custom = custom


static func standard(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	return material


func of_subject(index: int, role: Role) -> Material:
	return _material(0 if role == Role.MASK else index % HUES, role, _custom)


func of_bystander(index: int) -> Material:
	return _material(index % HUES, Role.PLAIN, false)


func _material(hue: int, role: Role, custom: bool) -> Material:
	var key := [hue, role, custom]
	if key not in _materials:
		var color := Color.from_hsv(0.1 + hue * 0.15, 0.5, 0.8)
		if role == Role.MASK:
			color = Color.WHITE
		_materials[key] = _custom_for(role, color) if custom else _standard_for(role, color)
	return _materials[key]


func _standard_for(role: Role, color: Color) -> Material:
	var material := standard(color)
	match role:
		Role.WRITES_STENCIL:
			material.stencil_mode = BaseMaterial3D.STENCIL_MODE_CUSTOM
			material.stencil_flags = BaseMaterial3D.STENCIL_FLAG_WRITE
			material.stencil_reference = STENCIL_REFERENCE
		Role.STENCIL_OUTLINE:
			material.stencil_mode = BaseMaterial3D.STENCIL_MODE_OUTLINE
			material.stencil_color = INK
			material.stencil_outline_thickness = outline_width_m
		Role.MASK:
			material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return material


## The engine's outline is for standard materials only, so here its two passes are set up by hand.
func _custom_for(role: Role, color: Color) -> Material:
	if role != Role.STENCIL_OUTLINE:
		return _sway(Role.find_key(role), color)
	var line := _sway("GROWN", INK)
	line.set_shader_parameter("grow_m", outline_width_m)
	line.render_priority = 1
	var material := _sway("WRITES_STENCIL", color)
	material.next_pass = line
	return material


func _sway(define: String, color: Color) -> ShaderMaterial:
	if define not in _shaders:
		_shaders[define] = Shader.new()
		_shaders[define].code = "#define %s\n%s" % [define, SWAY.code]
	var material := ShaderMaterial.new()
	material.shader = _shaders[define]
	material.set_shader_parameter("color", color)
	return material
