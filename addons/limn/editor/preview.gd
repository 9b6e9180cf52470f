@tool
extends SubViewportContainer
## A style on a little scene: two overlapping shapes show merging, and a wall in front of them
## shows what happens behind walls. Dragging turns it.

const HEIGHT := 140.0
const RADIANS_PER_PIXEL := 0.01

var _style: OutlineStyle
var _turntable: Node3D
var _outlines: Array[Outline3D] = []


func _init(style: OutlineStyle = null) -> void:
	_style = style


func _ready() -> void:
	stretch = true
	custom_minimum_size.y = HEIGHT * EditorInterface.get_editor_scale()
	mouse_default_cursor_shape = CURSOR_DRAG

	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	viewport.msaa_3d = Viewport.MSAA_4X
	add_child(viewport)
	viewport.add_child(_camera())
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-50, -30, 0)
	viewport.add_child(sun)
	viewport.add_child(_backdrop())
	_turntable = Node3D.new()
	viewport.add_child(_turntable)

	var box := _add_shape(BoxMesh.new(), Vector3(0.4, 0, -0.5), Color.GRAY)
	box.rotation_degrees = Vector3(15, 25, 0)
	var ball := _add_shape(SphereMesh.new(), Vector3(-0.55, -0.1, 0.4), Color.GRAY)
	var wall := _add_shape(BoxMesh.new(), Vector3(0.85, -0.6, 0.9), Color.DIM_GRAY)
	wall.scale = Vector3(0.7, 1.2, 0.1)
	for shape: Node in [box, ball]:
		var outline := Outline3D.new()
		outline.style = _style
		shape.add_child(outline)
		_outlines.append(outline)
	visibility_changed.connect(_follow_visibility)
	_follow_visibility()


func _gui_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_LEFT:
		_turntable.rotate_y(motion.relative.x * RADIANS_PER_PIXEL)


# A pulsing or marching line keeps the editor redrawing.
func _follow_visibility() -> void:
	for outline: Outline3D in _outlines:
		outline.enabled = is_visible_in_tree()


func _camera() -> Camera3D:
	var camera := Camera3D.new()
	camera.position.z = 4.5
	camera.fov = 26
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.45, 0.45, 0.5)
	camera.environment.glow_enabled = true
	return camera


# With glow on, Compatibility draws a background color far too bright.
func _backdrop() -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = Color(0.25, 0.27, 0.32) # dark lines must show too
	var backdrop := MeshInstance3D.new()
	backdrop.mesh = QuadMesh.new()
	backdrop.material_override = material
	backdrop.scale *= 1000
	backdrop.position.z = -20
	return backdrop


func _add_shape(mesh: PrimitiveMesh, place: Vector3, color: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	var shape := MeshInstance3D.new()
	shape.mesh = mesh
	shape.position = place
	_turntable.add_child(shape)
	return shape
