## The scene's meshes: spheres, boxes, capsules and tori in turn, shared among objects.
extends RefCounted

const KINDS := 4
const BENDING_BONE := 1

var _meshes: Dictionary[Array, Mesh] = {}
var _skin := Skin.new()


func _init() -> void:
	for bone in BENDING_BONE + 1:
		_skin.add_bind(bone, Transform3D.IDENTITY)


func mesh(index: int, span_m: float, skinned: bool) -> Mesh:
	var key := [index % KINDS, span_m, skinned]
	if key not in _meshes:
		var plain := _primitive(index % KINDS, span_m)
		_meshes[key] = _with_weights(plain, span_m) if skinned else plain as Mesh
	return _meshes[key]


## Gives a skinned object a skeleton of its own, as each character in a game has.
func rig(object: MeshInstance3D) -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	skeleton.name = "Skeleton"
	skeleton.add_bone("base")
	skeleton.add_bone("top")
	object.add_child(skeleton)
	object.skin = _skin
	object.skeleton = ^"Skeleton"
	return skeleton


## Adds what a game's characters often carry: a name of a fixed size, and an effect that is not playing.
func dress(object: MeshInstance3D) -> void:
	var label := Label3D.new()
	label.text = "Name"
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.fixed_size = true
	label.pixel_size = 0.0003
	label.position.y = 0.7 * object.get_aabb().size.y
	object.add_child(label)
	var sparks := GPUParticles3D.new()
	sparks.emitting = false
	sparks.draw_pass_1 = QuadMesh.new()
	sparks.process_material = ParticleProcessMaterial.new()
	object.add_child(sparks)


static func _primitive(kind: int, span_m: float) -> PrimitiveMesh:
	match kind:
		0:
			var sphere := SphereMesh.new()
			sphere.radius = span_m / 2
			sphere.height = span_m
			sphere.radial_segments = 24
			sphere.rings = 12
			return sphere
		1:
			var box := BoxMesh.new()
			box.size = Vector3.ONE * span_m * 0.7
			return box
		2:
			var capsule := CapsuleMesh.new()
			capsule.radius = span_m / 4
			capsule.height = span_m
			capsule.radial_segments = 16
			capsule.rings = 4
			return capsule
	var torus := TorusMesh.new()
	torus.inner_radius = span_m / 4
	torus.outer_radius = span_m / 2
	torus.rings = 20
	torus.ring_segments = 10
	return torus


## The higher a vertex, the more it follows the bending bone.
static func _with_weights(plain: PrimitiveMesh, span_m: float) -> Mesh:
	var arrays := plain.get_mesh_arrays()
	var bones: PackedInt32Array = []
	var weights: PackedFloat32Array = []
	for vertex: Vector3 in arrays[Mesh.ARRAY_VERTEX]:
		var share := clampf(vertex.y / span_m + 0.5, 0, 1)
		bones.append_array([0, BENDING_BONE, 0, 0])
		weights.append_array([1 - share, share, 0, 0])
	arrays[Mesh.ARRAY_BONES] = bones
	arrays[Mesh.ARRAY_WEIGHTS] = weights
	var skinned := ArrayMesh.new()
	skinned.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return skinned
