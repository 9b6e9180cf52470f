extends Node3D
## The base of every page: a scene at dusk, with a camera.

const Dusk = preload("art/dusk.gd")
const OrbitCamera = preload("ui/orbit_camera.gd")

## One line of instructions, shown at the foot of the window.
var hint := ""
var camera := OrbitCamera.new()
var dusk := Dusk.new()


func _init() -> void:
	add_child(dusk)
	add_child(camera)


static func make_style(properties: Dictionary[StringName, Variant]) -> OutlineStyle:
	var style := OutlineStyle.new()
	for property: StringName in properties:
		assert(property in style, "OutlineStyle has no property " + property)
		style.set(property, properties[property])
	return style


## A copy, which the panel can edit without changing the preset.
static func copy_preset(preset: String) -> OutlineStyle:
	return load("res://addons/limn/styles/%s.tres" % preset).duplicate(true)


## Adds a node at a place, turned about the vertical, and returns it.
func place(node: Node3D, at: Vector3, yaw_degrees := 0.0) -> Node3D:
	node.position = at
	node.rotation_degrees.y = yaw_degrees
	add_child(node)
	return node
