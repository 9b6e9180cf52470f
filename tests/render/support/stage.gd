extends SubViewport
## A small world of its own, seen from +Z, in which each colour channel has one job: shapes and
## scenery are blue on black, and lines are red, or green where a test needs a second one.
## The default view spans x from -4 to 4 and y from -3 to 3 on the plane z = 0.

## Comes after every other node's _process. Tests run from here, so an outline that read the scene
## any earlier in the frame would lag behind their changes.
signal processed

const Picture = preload("picture.gd")

const PX_PER_UNIT = 24.0  # on the plane z = 0
const CAMERA_DISTANCE = 10.0
const SHAPE_COLOR = Color(0, 0, 1)
const SCENERY_COLOR = Color(0, 0, 0.3)  # too dark to count as part of a silhouette

var camera = Camera3D.new()
var environment = Environment.new()
var picture_folder

var _picture_count = 0


static func paint(color):
	var material = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	return material


static func glass(color):
	var material = paint(color)
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	return material


func _init(folder):
	picture_folder = folder
	process_priority = 1 << 30
	render_target_update_mode = UPDATE_ALWAYS
	world_3d = World3D.new()
	world_3d.environment = environment
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color.BLACK
	camera.position.z = CAMERA_DISTANCE
	camera.far = 100.0
	add_child(camera)
	resize(Vector2i(192, 144))


func _process(_delta):
	processed.emit()


## Shows more or less of the scene, at the same scale.
func resize(size_px):
	size = size_px
	camera.size = size.y / PX_PER_UNIT
	camera.fov = rad_to_deg(2.0 * atan(camera.size / 2.0 / CAMERA_DISTANCE))


func add_group(parent = self):
	var group = Node3D.new()
	parent.add_child(group)
	return group


func add_shape(mesh, at = Vector3.ZERO, parent = self):
	var shape = MeshInstance3D.new()
	shape.mesh = mesh
	shape.material_override = paint(SHAPE_COLOR)
	shape.position = at
	parent.add_child(shape)
	return shape


## With the two bones that Meshes.skinned pulls by.
func add_skeleton(parent = self):
	var skeleton = Skeleton3D.new()
	skeleton.add_bone("low")
	skeleton.add_bone("high")
	parent.add_child(skeleton)
	return skeleton


func add_scenery(mesh, at = Vector3.ZERO):
	var scenery = add_shape(mesh, at)
	scenery.material_override = paint(SCENERY_COLOR)
	return scenery


## A floor at y = 0, with the camera moved to look down on it.
func add_floor(pitch_degrees = 30.0):
	var direction = Vector3.BACK.rotated(Vector3.LEFT, deg_to_rad(pitch_degrees))
	var focus = Vector3(0, 0.75, 0)
	camera.look_at_from_position(focus + direction * CAMERA_DISTANCE, focus)
	var plane = PlaneMesh.new()
	plane.size = Vector2(40, 40)
	return add_scenery(plane)


## A red outline, with any other properties of its style given by name.
func add_outline(parent, properties = {}):
	var outline = Outline3D.new()
	outline.style = OutlineStyle.new()
	outline.style.outline_color = Color.RED
	for property in properties:
		assert(property in outline.style, "OutlineStyle has no property " + property)
		outline.style.set(property, properties[property])
	parent.add_child(outline)
	return outline


## Draws exactly one frame.
func draw():
	await RenderingServer.frame_post_draw
	await processed


## Draws exactly one frame, and returns its Picture.
func capture(label = "outlined", viewport = self):
	await draw()
	var picture = Picture.new(viewport.get_texture().get_image())
	save(picture.image, label)
	return picture


## The Picture with every outline switched off.
func capture_plain():
	var outlines = find_children("*", "Outline3D", true, false).filter(func(o): return o.enabled)
	_set_all(outlines, "enabled", false)
	var picture = await capture("plain")
	_set_all(outlines, "enabled", true)
	return picture


## The Silhouette of all the shapes as they are seen, or the whole silhouette of one subtree.
func silhouette(subtree = self):
	var others = find_children("*", "GeometryInstance3D", true, false).filter(
		func(node): return node.visible and node != subtree and not subtree.is_ancestor_of(node)
	)
	_set_all(others, "visible", false)
	var plain = await capture_plain()
	_set_all(others, "visible", true)
	return plain.silhouette()


## A Silhouette whose measures take in what lies up to margin_px off screen.
func silhouette_past_border(margin_px):
	var view_size = size
	resize(view_size + Vector2i.ONE * 2 * margin_px)
	var wider = await silhouette()
	wider.margin_px = margin_px
	resize(view_size)
	return wider


## tests/run deletes the pictures of a test that passes.
func save(image, label):
	_picture_count += 1
	DirAccess.make_dir_recursive_absolute(picture_folder)
	image.save_png(picture_folder.path_join("%02d-%s.png" % [_picture_count, label]))


func _set_all(nodes, property, value):
	for node in nodes:
		node.set(property, value)
