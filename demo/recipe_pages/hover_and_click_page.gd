extends "../page.gd"
## Props that each carry recipes/hover_and_click.gd.

const HoverAndClick = preload("../recipes/hover_and_click.gd")
const Nature = preload("../art/nature.gd")
const Props = preload("../art/props.gd")


func _ready() -> void:
	hint = "Point and click  ·  Shift adds to the selection  ·  demo/recipes/hover_and_click.gd"
	camera.drag_buttons &= ~MOUSE_BUTTON_MASK_LEFT
	camera.aim(Vector3(0, 0.6, 0), 13.0, 23.0)
	get_viewport().physics_object_picking = true
	add_child(Nature.island(4.0))
	_add(Props.well(), Vector3(0, 0, -0.8), -22)
	_add(Props.crate(), Vector3(-2.1, 0, 0.4), 25)
	_add(Props.chest(), Vector3(-0.5, 0, 1.9), 15)
	_add(Props.barrel(), Vector3(1.5, 0, 1.3), 0)
	_add(Nature.pine(2.8), Vector3(2.3, 0, -1.2), 0)


func _add(prop: MeshInstance3D, at: Vector3, yaw_degrees: float) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = prop.mesh.create_trimesh_shape()
	var body := StaticBody3D.new()
	body.add_child(prop)
	body.add_child(collider)
	body.add_child(HoverAndClick.new())
	place(body, at, yaw_degrees)
