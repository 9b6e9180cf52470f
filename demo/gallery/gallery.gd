extends "../page.gd"
## A labelled example of each kind of source. Each has one Outline3D and nothing else.

const Exhibits = preload("exhibits.gd")
const Look = preload("../ui/look.gd")
const Palette = preload("../art/palette.gd")
const Props = preload("../art/props.gd")

const COLUMNS := 5
const SPACING := Vector2(3.6, 8.0)
const ROW_COLORS: Array[Color] = [Palette.AMBER_LINE, Palette.CYAN_LINE, Palette.ROSE_LINE]

var _captions: Dictionary[Label, Vector3] = {}


func _ready() -> void:
	hint = "One Outline3D each  ·  Drag to orbit  ·  Scroll to zoom"
	dusk.use_backdrop(Color("272a47"))
	dusk.sun.rotation_degrees = Vector3(-42, -35, 0)
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.far = 65.0  # an orthographic camera's shadows are spread over all of this
	camera.aim(Vector3(0, 0.55, 0), 20.0, 22.0)

	_add("Skinned mesh", Exhibits.walker())
	_add("Mesh: surfaces = [1]", Exhibits.mushroom()).surfaces = [1]
	_add("MultiMesh: instances = [1, 4]", Exhibits.pawns()).instances = [1, 4]
	_add("CSG", Exhibits.carved_cube())
	_add("GridMap: two cells", Exhibits.steps()).cells = [Vector3i(-1, 2, -1), Vector3i(1, 0, 1)]
	_add("Sprite3D", Exhibits.heart())
	_add("AnimatedSprite3D", Exhibits.bat())
	_add("Label3D", Exhibits.word())
	_add("CPUParticles3D", Exhibits.cpu_fountain())
	_add("GPUParticles3D", Exhibits.gpu_fountain())
	_add("SoftBody3D", Exhibits.banner())
	_add("ImmediateMesh", Exhibits.ribbon())
	_add("Alpha scissor", Exhibits.leaves())
	_add("Wind shader", Exhibits.reeds())
	_add("Dissolve shader", Exhibits.burning_orb())


func _process(_delta: float) -> void:
	var toward_camera := Vector3.BACK.rotated(Vector3.UP, camera.rotation.y)
	for caption: Label in _captions:
		var at := _captions[caption] + toward_camera * 1.2 + Vector3.DOWN * 0.27
		caption.visible = not camera.is_position_behind(at)
		if caption.visible:
			caption.position = camera.unproject_position(at) - Vector2(caption.size.x / 2.0, 0)


func _add(title: String, exhibit: Node3D) -> Outline3D:
	var column := _captions.size() % COLUMNS
	var row := floori(float(_captions.size()) / COLUMNS)
	var at := Vector3((column - (COLUMNS - 1) / 2.0) * SPACING.x, 0, (row - 1) * SPACING.y)
	var outline := Outline3D.new()
	outline.style = make_style({outline_color = ROW_COLORS[row], thickness = 2.5})
	exhibit.add_child(outline)
	var plinth := Props.plinth(1.0, Color("555b80"))
	plinth.add_child(exhibit)
	place(plinth, at)

	var caption := Look.label(title, 14)
	_captions[caption] = at
	add_child(caption)
	return outline
