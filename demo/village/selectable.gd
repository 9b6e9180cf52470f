extends StaticBody3D
## Gives its parent two outlines, and a shape for the pointer to hit. `priority` decides which
## outline shows: selection over hover, and hover over the one worn at rest.

const AT_REST := 0
const HOVERED := 1
const SELECTED := 2

var title: String
var outline := Outline3D.new()
var hover_outline := Outline3D.new()
## Whether `outline` shows while this is not selected.
var worn := false

var selected := false:
	set(value):
		selected = value
		outline.priority = SELECTED if selected else AT_REST
		outline.enabled = selected or worn


func _init(shape: Shape3D, shape_center := Vector3.ZERO) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.position = shape_center
	add_child(collider)
	hover_outline.priority = HOVERED
	hover_outline.enabled = false
	for child: Outline3D in [outline, hover_outline]:
		child.target = ^"../.."
		add_child(child)


func _ready() -> void:
	selected = selected
