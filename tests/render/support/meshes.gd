## Meshes for the stage. Round ones are fine enough to be round to a tenth of a pixel.


static func sphere(radius = 1.0):
	var mesh = SphereMesh.new()
	mesh.radius = radius
	mesh.height = 2.0 * radius
	mesh.radial_segments = 48
	mesh.rings = 24
	return mesh


static func box(x = 2.0, y = x, z = x):
	var mesh = BoxMesh.new()
	mesh.size = Vector3(x, y, z)
	return mesh


## One-sided, facing the camera.
static func quad(x = 2.0, y = x):
	var mesh = QuadMesh.new()
	mesh.size = Vector2(x, y)
	return mesh


## Its hole faces the camera.
static func torus(inner_radius = 1.0, outer_radius = 1.8):
	var mesh = TorusMesh.new()
	mesh.inner_radius = inner_radius
	mesh.outer_radius = outer_radius
	mesh.rings = 48
	mesh.ring_segments = 24
	var turn = Basis(Vector3.RIGHT, PI / 2)
	var arrays = mesh.get_mesh_arrays()
	for kind in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL]:
		arrays[kind] = Transform3D(turn) * arrays[kind]
	return from_arrays(arrays)


## A copy with each vertex passed through move, and the normals as they were.
static func displaced(mesh, move):
	var arrays = mesh.surface_get_arrays(0)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(Array(arrays[Mesh.ARRAY_VERTEX]).map(move))
	return from_arrays(arrays)


static func shifted(mesh, offset):
	return displaced(mesh, func(vertex): return vertex + offset)


## Bare triangles, with no normals and no indices.
static func positions_only(mesh):
	var source = mesh.surface_get_arrays(0)
	var arrays = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(
		Array(source[Mesh.ARRAY_INDEX]).map(func(index): return source[Mesh.ARRAY_VERTEX][index])
	)
	return from_arrays(arrays)


## A copy in which bone 0 moves the vertices below y = 0, and bone 1 the rest.
static func skinned(mesh):
	var arrays = mesh.surface_get_arrays(0)
	var bones = PackedInt32Array()
	var weights = PackedFloat32Array()
	for vertex in arrays[Mesh.ARRAY_VERTEX]:
		bones.append_array([int(vertex.y >= 0.0), 0, 0, 0])
		weights.append_array([1.0, 0.0, 0.0, 0.0])
	arrays[Mesh.ARRAY_BONES] = bones
	arrays[Mesh.ARRAY_WEIGHTS] = weights
	return from_arrays(arrays)


## A mesh whose one blend shape turns it into target, which has the same layout.
static func morphing(mesh, target):
	var source = target.surface_get_arrays(0)
	var blend_arrays = []
	blend_arrays.resize(Mesh.ARRAY_MAX)
	for kind in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL, Mesh.ARRAY_TANGENT]:
		blend_arrays[kind] = source[kind]
	var result = ArrayMesh.new()
	result.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	result.add_blend_shape("target")
	result.add_surface_from_arrays(
		Mesh.PRIMITIVE_TRIANGLES, mesh.surface_get_arrays(0), [blend_arrays]
	)
	return result


static func from_arrays(arrays):
	var mesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
