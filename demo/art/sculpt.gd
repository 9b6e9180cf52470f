extends RefCounted
## Builds one flat-shaded, vertex-coloured mesh out of simple solids. Angles are in degrees.

## Applies to the solids that are added from now on.
var frame := Transform3D.IDENTITY
## For a skinned mesh: takes a point and returns Vector3(bone, other bone, the other's weight).
var weigh := Callable()
## Seeded, so that each run builds the same scene.
var random := RandomNumberGenerator.new()

var _tool := SurfaceTool.new()


static func matte() -> StandardMaterial3D:
	return preload("matte.tres")


static func luminous(color: Color, energy: float) -> StandardMaterial3D:
	var material: StandardMaterial3D = matte().duplicate()
	material.emission_enabled = true
	material.emission = color
	material.emission_energy_multiplier = energy
	return material


func _init(variation := 1) -> void:
	random.seed = variation
	_tool.begin(Mesh.PRIMITIVE_TRIANGLES)


## A colour a little lighter or darker.
func vary(color: Color, amount := 0.08) -> Color:
	return Color(color * (1.0 + random.randf_range(-amount, amount)), 1.0)


## A box whose edges are bevelled to catch the light.
func box(at: Vector3, size: Vector3, color: Color, turn := Vector3.ZERO) -> void:
	var half := size / 2.0
	var bevel := minf(0.04, half[half.min_axis_index()] * 0.4)
	var rings: Array[PackedVector3Array] = []
	for level: Vector2 in [
		Vector2(-half.y, bevel), Vector2(bevel - half.y, 0),
		Vector2(half.y - bevel, 0), Vector2(half.y, bevel),
	]:
		var x := half.x - level.y
		var z := half.z - level.y
		var y := level.x
		rings.append(PackedVector3Array([
			Vector3(x, y, z - bevel), Vector3(x - bevel, y, z),
			Vector3(bevel - x, y, z), Vector3(-x, y, z - bevel),
			Vector3(-x, y, bevel - z), Vector3(bevel - x, y, -z),
			Vector3(x - bevel, y, -z), Vector3(x, y, bevel - z),
		]))
	_loft(rings, _placement(at, turn), color)


## Spins a profile of (radius, height) pairs, listed from the bottom, about the vertical.
## `roughness` is how far each point may stray, in metres.
func lathe(
	at: Vector3, profile: PackedFloat32Array, color: Color,
	sides := 10, turn := Vector3.ZERO, roughness := 0.0
) -> void:
	var rings: Array[PackedVector3Array] = []
	for i: int in range(0, profile.size(), 2):
		var ring := PackedVector3Array()
		for side: int in sides:
			var point := Vector3(profile[i], profile[i + 1], 0).rotated(Vector3.DOWN, TAU * side / sides)
			ring.append(point + _stray(minf(roughness, profile[i])))
		rings.append(ring)
	_loft(rings, _placement(at, turn), color)


func ball(at: Vector3, radii: Vector3, color: Color, roughness := 0.0, sides := 8) -> void:
	var rings: Array[PackedVector3Array] = []
	var bands := ceili(sides * 0.6)
	for band: int in bands + 1:
		var ring := PackedVector3Array()
		var rim := Vector3.DOWN.rotated(Vector3.BACK, PI * band / bands)
		for side: int in sides:
			var point := rim.rotated(Vector3.DOWN, TAU * (side - band / 2.0) / sides)
			ring.append((point + _stray(roughness * rim.x)) * radii)
		rings.append(ring)
	_loft(rings, _placement(at, Vector3.ZERO), color)


## Adds what has been built as a surface of `mesh`, or of a new one, and starts afresh.
func to_mesh(material: Material = matte(), mesh: ArrayMesh = null) -> ArrayMesh:
	_tool.set_material(material)
	_tool.index()
	var result := _tool.commit(mesh)
	_tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	return result


func to_node(material: Material = matte(), mesh: ArrayMesh = null) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = to_mesh(material, mesh)
	return node


func _stray(reach: float) -> Vector3:
	return (Vector3(random.randf(), random.randf(), random.randf()) * 2.0 - Vector3.ONE) * reach


func _placement(at: Vector3, turn: Vector3) -> Transform3D:
	return frame * Transform3D(Basis.from_euler(turn * PI / 180.0), at)


## Joins rings of equal length into a tube, and caps its ends.
func _loft(rings: Array[PackedVector3Array], placement: Transform3D, color: Color) -> void:
	var count := rings[0].size()
	var low := placement * rings[0]
	for i: int in range(1, count - 1):
		_triangle(low[0], low[i + 1], low[i], color)
	for ring: PackedVector3Array in rings.slice(1):
		var high := placement * ring
		for i: int in count:
			var next := (i + 1) % count
			_triangle(low[i], low[next], high[next], color)
			_triangle(low[i], high[next], high[i], color)
		low = high
	for i: int in range(1, count - 1):
		_triangle(low[0], low[i], low[i + 1], color)


func _triangle(a: Vector3, b: Vector3, c: Vector3, color: Color) -> void:
	var normal := (c - a).cross(b - a)
	if normal.length_squared() < 1e-12:
		return
	_tool.set_color(color)
	_tool.set_normal(normal.normalized())
	for point: Vector3 in [a, b, c]:
		if weigh:
			var blend: Vector3 = weigh.call(point)
			_tool.set_bones([int(blend.x), int(blend.y), 0, 0])
			_tool.set_weights([1.0 - blend.z, blend.z, 0.0, 0.0])
		_tool.add_vertex(point)
