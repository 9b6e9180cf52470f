extends Node3D
## Outlines three balls, one in each way, and loads every resource of the add-on, whose folder is
## the first user argument. Prints an error for each fault, and at the end the renderer's name.

const RADIUS_PX = 20
const WIDTH_PX = 8
const PITCH_PX = 80


func _ready():
	var folder = OS.get_cmdline_user_args()[0]
	_load_all(folder)
	RenderingServer.set_default_clear_color(Color.BLACK)
	var camera = Camera3D.new()
	camera.set_orthogonal(get_viewport().size.y, 1, 200)  # a unit is a pixel
	camera.position.z = 100
	add_child(camera)

	_outline(_add_ball(-1), OutlineStyle.TECHNIQUE_SCREEN)
	_outline(_add_ball(0), OutlineStyle.TECHNIQUE_HULL)
	var overlay = ShaderMaterial.new()
	overlay.shader = load(folder.path_join("shaders/hull_outline.gdshader"))
	overlay.set_shader_parameter("outline_color", Color.GREEN)
	overlay.set_shader_parameter("thickness", WIDTH_PX)
	_add_ball(1).material_overlay = overlay

	for frame in 3:
		await RenderingServer.frame_post_draw
	var picture = get_viewport().get_texture().get_image()
	_expect_ring(picture, -1, "screen")
	_expect_ring(picture, 0, "hull")
	_expect_ring(picture, 1, "drop-in")
	print("@rendered ", RenderingServer.get_current_rendering_method())
	get_tree().quit()


func _load_all(folder):
	for entry in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			_load_all(folder.path_join(entry))
		elif entry.get_extension() in ["tres", "gdshader", "svg"]:
			load(folder.path_join(entry))  # the engine reports a failure


func _add_ball(place):
	var ball = MeshInstance3D.new()
	ball.mesh = SphereMesh.new()
	ball.mesh.radius = RADIUS_PX
	ball.mesh.height = 2 * RADIUS_PX
	ball.position.x = place * PITCH_PX
	add_child(ball)
	return ball


func _outline(ball, technique):
	var outline = Outline3D.new()
	outline.style = OutlineStyle.new()
	outline.style.technique = technique
	outline.style.outline_color = Color.GREEN
	outline.style.thickness = WIDTH_PX
	ball.add_child(outline)


func _expect_ring(picture, place, title):
	var middle = picture.get_size() / 2 + Vector2i(place * PITCH_PX, 0)
	var green = 0
	for x in range(-PITCH_PX / 2, PITCH_PX / 2):
		var color = picture.get_pixel(middle.x + x, middle.y)
		green += int(color.g - color.r > 0.5)
	if absi(green - 2 * WIDTH_PX) > 2:  # a row crosses the ring twice, each to within a pixel
		push_error("%s: %d green pixels across, not %d" % [title, green, 2 * WIDTH_PX])
