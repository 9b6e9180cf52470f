extends Node3D
## A skinned walker, facing +Z. It walks on the spot, or round a circle about its parent's origin.

const Palette = preload("palette.gd")
const Sculpt = preload("sculpt.gd")

enum { HIPS, CHEST, HEAD, ARM_L, FOREARM_L, THIGH_L, SHIN_L, ARM_R, FOREARM_R, THIGH_R, SHIN_R }

const PARENTS: Array[int] = [-1, HIPS, CHEST, CHEST, ARM_L, HIPS, THIGH_L, CHEST, ARM_R, HIPS, THIGH_R]
## In mesh space.
const JOINTS: Array[Vector3] = [
	Vector3(0, 0.72, 0), Vector3(0, 0.88, 0), Vector3(0, 1.24, 0),
	Vector3(0.27, 1.16, 0), Vector3(0.27, 0.92, 0), Vector3(0.11, 0.7, 0), Vector3(0.11, 0.38, 0),
	Vector3(-0.27, 1.16, 0), Vector3(-0.27, 0.92, 0), Vector3(-0.11, 0.7, 0), Vector3(-0.11, 0.38, 0),
]
const SPEED := 1.1  # metres a second
const STRIDE := 1.35  # metres covered by two steps

var route_radius := 0.0
## Radians round the route, from +Z towards +X.
var route_angle := 0.0
var skeleton := Skeleton3D.new()

var _phase := 4.6


func _init(cloth: Color) -> void:
	for bone: int in JOINTS.size():
		var parent := PARENTS[bone]
		var offset := JOINTS[bone] - (JOINTS[parent] if parent >= 0 else Vector3.ZERO)
		skeleton.add_bone("Bone%d" % bone)
		skeleton.set_bone_parent(bone, parent)
		skeleton.set_bone_rest(bone, Transform3D(Basis.IDENTITY, offset))
	skeleton.reset_bone_poses()
	var body := _sculpt(cloth)
	body.skin = skeleton.create_skin_from_rest_transforms()
	body.skeleton = ^".."
	skeleton.add_child(body)
	add_child(skeleton)


func _process(delta: float) -> void:
	_phase += delta * SPEED / STRIDE * TAU
	if route_radius > 0.0:
		route_angle += delta * SPEED / route_radius
		position = Vector3(sin(route_angle), 0, cos(route_angle)) * route_radius
		rotation.y = route_angle + PI / 2.0
	skeleton.set_bone_pose_position(HIPS, JOINTS[HIPS] + Vector3.UP * 0.025 * cos(2.0 * _phase))
	_turn(CHEST, 0.07, 0.14 * sin(_phase))
	_turn(HEAD, -0.08, -0.1 * sin(_phase))
	for side: int in 2:
		var shift := side * (ARM_R - ARM_L)
		var phase := _phase + side * PI
		_turn(THIGH_L + shift, -0.55 * sin(phase) - 0.1)
		_turn(SHIN_L + shift, 0.15 + 0.9 * maxf(0.0, cos(phase + 0.5)))
		_turn(ARM_L + shift, 0.7 * sin(phase))
		_turn(FOREARM_L + shift, -0.5 + 0.3 * sin(phase))


func _turn(bone: int, pitch: float, yaw := 0.0) -> void:
	skeleton.set_bone_pose_rotation(bone, Quaternion.from_euler(Vector3(pitch, yaw, 0)))


static func _sculpt(cloth: Color) -> MeshInstance3D:
	var s := Sculpt.new()
	s.weigh = _blend.bind(HIPS, CHEST, JOINTS[CHEST].y)
	s.lathe(Vector3.ZERO, [0.28, 0.58, 0.2, 0.84, 0.24, 1.12, 0.1, 1.26], cloth)
	s.lathe(Vector3.ZERO, [0.225, 0.8, 0.222, 0.88], Palette.DARK_WOOD)
	s.lathe(Vector3.ZERO, [0.2, 1.18, 0.17, 1.29], Palette.GOLD)
	s.box(Vector3(0, 1.0, -0.28), Vector3(0.34, 0.38, 0.2), Palette.WOOD)

	s.weigh = _blend.bind(HEAD, HEAD, 0.0)
	s.ball(Vector3(0, 1.45, 0), Vector3.ONE * 0.22, Palette.SKIN, 0.0, 12)
	s.ball(Vector3(0, 1.42, 0.22), Vector3.ONE * 0.045, Palette.SKIN.darkened(0.08))
	var hat := [0.37, 0, 0.36, 0.025, 0.21, 0.07, 0.11, 0.28, 0, 0.5]
	s.lathe(Vector3(0, 1.55, -0.02), hat, cloth.darkened(0.15), 12, Vector3(-16, 0, 0))
	for x: float in [-0.085, 0.085]:
		s.ball(Vector3(x, 1.48, 0.19), Vector3(0.025, 0.04, 0.025), Palette.IRON)

	for shift: int in [0, ARM_R - ARM_L]:
		var elbow := JOINTS[FOREARM_L + shift]
		s.weigh = _blend.bind(FOREARM_L + shift, ARM_L + shift, elbow.y)
		s.lathe(elbow, [0.07, -0.17, 0.065, 0, 0.08, 0.22, 0.03, 0.3], cloth, 8)
		s.ball(elbow + Vector3.DOWN * 0.23, Vector3.ONE * 0.075, Palette.SKIN)
		var knee := JOINTS[SHIN_L + shift]
		s.weigh = _blend.bind(SHIN_L + shift, THIGH_L + shift, knee.y)
		s.lathe(knee, [0.065, -0.2, 0.075, 0, 0.095, 0.32], Palette.PLASTER, 8)
		s.lathe(knee, [0.075, -0.33, 0.095, -0.12], Palette.DARK_WOOD, 8)
		s.box(knee + Vector3(0, -0.32, 0.05), Vector3(0.16, 0.12, 0.28), Palette.DARK_WOOD)
	return s.to_node()


## Shares the points near a joint between the bones below and above it.
static func _blend(point: Vector3, below: int, above: int, joint_y: float) -> Vector3:
	return Vector3(below, above, smoothstep(joint_y - 0.1, joint_y + 0.1, point.y))
