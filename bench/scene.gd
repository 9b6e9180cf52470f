## A lit floor with at least 1,000 scattered objects, of which the first few are the subjects:
## those to be outlined. Only subjects move, or have a skin, a custom shader or a dress.
extends SubViewport

const Case := preload("case.gd")
const Paints := preload("paints.gd")
const Shapes := preload("shapes.gd")

const FEWEST_OBJECTS := 1000
const FOV_DEGREES := 30.0
const DISTANCE_M := 50.0
## An object has the span of the first key above its index, or else the smallest. At 1080p they
## are about 300, 110, 30 and 10 px tall.
const SPANS_M: Dictionary[int, float] = {1: 7.0, 20: 2.7, 1000: 0.75}
const SMALLEST_SPAN_M := 0.25
const SWING_M := 0.5

var camera := Camera3D.new()
var paints: Paints
var subjects: Array[MeshInstance3D] = []

var _case: Case
var _shapes := Shapes.new()
var _homes: PackedVector3Array = []  # of the subjects
var _skeletons: Array[Skeleton3D] = []
var _frame := 0


func _init(case: Case) -> void:
	_case = case
	paints = Paints.new(case.mesh == "shader")
	size = case.size_px
	own_world_3d = true
	positional_shadow_atlas_size = 0
	render_target_update_mode = UPDATE_ALWAYS


func _ready() -> void:
	_add_setting()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for index in maxi(_case.count, FEWEST_OBJECTS):
		var spot := Vector2(random.randf_range(0.04, 0.96), random.randf_range(0.06, 0.94))
		_add_object(index, spot if index > 0 else Vector2(0.5, 0.5))
	repaint(Paints.Role.PLAIN)


## Steps the motion by one frame.
func advance() -> void:
	if not _case.moving:
		return
	_frame += 1
	for index in subjects.size():
		var angle := index + _frame * 0.05
		var swing := Vector3(cos(angle), 0, sin(angle)) * SWING_M
		subjects[index].transform = Transform3D(Basis(Vector3.UP, angle), _homes[index] + swing)
	for index in _skeletons.size():
		var bend := Quaternion(Vector3.BACK, 0.5 * sin(index + _frame * 0.1))
		_skeletons[index].set_bone_pose_rotation(Shapes.BENDING_BONE, bend)


func repaint(role: Paints.Role) -> void:
	for index in subjects.size():
		subjects[index].material_override = paints.of_subject(index, role)


## The length that spans a pixel in the middle of the scene.
func metres_per_px() -> float:
	return 2 * DISTANCE_M * tan(deg_to_rad(FOV_DEGREES / 2)) / size.y


func _add_setting() -> void:
	camera.fov = FOV_DEGREES
	camera.near = 1
	camera.far = 200
	camera.cull_mask = 1
	camera.rotation_degrees.x = -55
	camera.position = camera.basis.z * DISTANCE_M
	camera.environment = Environment.new()
	add_child(camera)

	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-50, 40, 0)
	add_child(sun)

	var plane := PlaneMesh.new()
	plane.size = Vector2(200, 200)
	plane.material = Paints.standard(Color.DIM_GRAY)
	var ground := MeshInstance3D.new()
	ground.mesh = plane
	add_child(ground)


## `spot` is a share of the view's size.
func _add_object(index: int, spot: Vector2) -> void:
	var span := _span_m(index)
	var ray := camera.project_ray_normal(spot * Vector2(size))
	var is_subject := index < _case.count
	var skinned := is_subject and _case.mesh == "skinned"
	var object := MeshInstance3D.new()
	object.mesh = _shapes.mesh(index, span, skinned)
	object.position = Plane(Vector3.UP, span / 2).intersects_ray(camera.position, ray)
	if skinned:
		_skeletons.append(_shapes.rig(object))
	if is_subject and _case.mesh == "dressed":
		_shapes.dress(object)
	if is_subject:
		if "out_of_view" in _case.variation:
			object.position.x += 2 * DISTANCE_M
		subjects.append(object)
		_homes.append(object.position)
	else:
		object.material_override = paints.of_bystander(index)
	add_child(object)


static func _span_m(index: int) -> float:
	for end in SPANS_M:
		if index < end:
			return SPANS_M[end]
	return SMALLEST_SPAN_M
