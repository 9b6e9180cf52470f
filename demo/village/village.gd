extends "../page.gd"
## The front page: a diorama in which each prop can be selected and its style edited.

const Figure = preload("../art/figure.gd")
const Model = preload("model.gd")
const Nature = preload("../art/nature.gd")
const Palette = preload("../art/palette.gd")
const Picker = preload("picker.gd")
const Props = preload("../art/props.gd")
const Selectable = preload("selectable.gd")
const StylePanel = preload("../ui/style_panel.gd")

const ROAD_RADIUS := 2.3
const PLINTH_TOP := Vector3(-2.5, 0.26, 3.7)

var selection: Selectable
var panel := StylePanel.new()
var picker := Picker.new()

var _on_plinth: Node3D


func _ready() -> void:
	hint = "Click to select  ·  Drag to orbit  ·  Scroll to zoom  ·  Drop a .glb file on the window"
	camera.aim(Vector3(0, 0.35, 0), 22.5, 23.0)
	camera.h_offset = 2.5  # centres the island beside the panel
	picker.clicked.connect(select)
	add_child(picker)
	add_child(panel)
	_add_scenery()
	_add_outlined_props()
	_add_walkers()


## Null selects nothing.
func select(selectable: Selectable) -> void:
	if selection:
		selection.selected = false
	selection = selectable
	if selection:
		selection.selected = true
		panel.edit(selection.outline.style, selection.title)
	else:
		panel.edit(null)


## Puts a model on the plinth, in the place of what was there, and selects it.
func exhibit(model: Model) -> void:
	place(model, PLINTH_TOP, 40)
	var shape := BoxShape3D.new()
	shape.size = model.bounds.size.maxf(0.1)
	select(_attach(Selectable.new(shape, model.bounds.get_center()), model, model.title))
	_on_plinth.queue_free()
	_on_plinth = model


func _add_scenery() -> void:
	add_child(Nature.island(6.5, ROAD_RADIUS))
	place(Props.plinth(0.8), PLINTH_TOP)
	_add_prop("Cottage", Props.cottage(), Vector3(-2.3, 0, -4.0), 24)
	_add_prop("Wall", Props.wall(), Vector3(2.6, 0, 2.85), 18)
	_add_prop("Maple", Nature.tree(Palette.AUTUMN), Vector3(4.1, 0, -2.9))
	_add_prop("Pine", Nature.pine(4.3), Vector3(1.0, 0, -5.2))
	_add_prop("Pine", Nature.pine(3.2), Vector3(2.5, 0, -4.9))
	_add_prop("Pine", Nature.pine(3.6), Vector3(-5.2, 0, -2.0))
	_add_prop("Lantern", Props.lantern(), Vector3(-3.4, 0, -0.6), -10)
	_add_prop("Lantern", Props.lantern(), Vector3(3.1, 0, -0.9), 190)


func _add_outlined_props() -> void:
	select(_add_prop("Well", Props.well(), Vector3.ZERO, -22))

	var merged := make_style({outline_color = Palette.MINT_LINE, thickness = 3, merge_group = true})
	for at: Vector3 in [Vector3(4.05, 0, 0.7), Vector3(4.6, 0, 0.05), Vector3(4.9, 0, 0.8)]:
		_add_prop("Barrels (one merged line)", Props.barrel(), at, 0, merged)

	var ink := copy_preset("toon_ink")
	ink.min_pixels = 2.0  # the camera stands far off
	_add_prop("Crates (hull)", Props.crate(0.9), Vector3(-5.0, 0, 1.2), 20, ink)
	_add_prop("Crates (hull)", Props.crate(0.62), Vector3(-4.95, 0.9, 1.2), 48, ink)
	_add_prop("Crates (hull)", Props.crate(0.62), Vector3(-4.2, 0, 1.9), -15, ink)

	var glow := make_style({
		profile = OutlineStyle.PROFILE_BLUR, outline_color = Palette.VIOLET_LINE,
		outline_energy = 2.5, thickness = 20,
	})
	_on_plinth = Nature.crystal()
	_add_prop("Crystal (blur)", _on_plinth, PLINTH_TOP, 0, glow)

	_add_prop("Chest (loot pulse)", Props.chest(), Vector3(0.2, 0, 5.1), -24, copy_preset("loot_pulse"))


func _add_walkers() -> void:
	_add_walker("Scout (x-ray)", Palette.SLATE, 0.62, make_style({
		occlusion = OutlineStyle.OCCLUSION_XRAY, outline_color = Color.WHITE,
		hidden_color = Palette.CYAN_LINE, thickness = 2.5,
	}))
	_add_walker("Pedlar (hull)", Palette.ROOF, -1.35, make_style({
		technique = OutlineStyle.TECHNIQUE_HULL, outline_color = Palette.INK_LINE, thickness = 2,
	}))


func _add_walker(title: String, cloth: Color, route_angle: float, style: OutlineStyle) -> void:
	var figure := Figure.new(cloth)
	figure.route_radius = ROAD_RADIUS
	figure.route_angle = route_angle
	add_child(figure)
	var shape := CapsuleShape3D.new()
	shape.radius = 0.4
	_attach(Selectable.new(shape, Vector3.UP), figure, title, style)


func _add_prop(
	title: String, prop: MeshInstance3D, at: Vector3, yaw_degrees := 0.0, style: OutlineStyle = null
) -> Selectable:
	place(prop, at, yaw_degrees)
	return _attach(Selectable.new(prop.mesh.create_trimesh_shape()), prop, title, style)


## A node with a style of its own wears it at rest. The others are outlined only when selected.
func _attach(
	selectable: Selectable, node: Node3D, title: String, style: OutlineStyle = null
) -> Selectable:
	selectable.title = title
	selectable.worn = style != null
	if not style:
		style = copy_preset("selection")
	selectable.outline.style = style
	selectable.hover_outline.style = preload("res://addons/limn/styles/hover.tres")
	node.add_child(selectable)
	return selectable
