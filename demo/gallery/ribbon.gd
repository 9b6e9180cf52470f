extends MeshInstance3D
## A spiral trail, rebuilt on every frame in an ImmediateMesh.

const SEGMENTS := 64

var _angle := 0.0


func _init() -> void:
	mesh = ImmediateMesh.new()


func _process(delta: float) -> void:
	_angle += delta * 2.0
	var strip := mesh as ImmediateMesh
	strip.clear_surfaces()
	strip.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for i: int in SEGMENTS + 1:
		var along := float(i) / SEGMENTS
		var outward := Vector3.RIGHT.rotated(Vector3.UP, _angle + along * TAU * 2.0)
		var middle := outward * lerpf(0.75, 0.3, along) + Vector3.UP * (0.2 + along * 1.4)
		strip.surface_set_normal(outward)
		for edge: float in [-0.14, 0.14]:
			strip.surface_add_vertex(middle + Vector3.UP * edge * sin(along * PI))
	strip.surface_end()
