extends "../page.gd"
## Twenty squads of 25 for recipes/box_selection.gd.

const BoxSelection = preload("../recipes/box_selection.gd")
const Nature = preload("../art/nature.gd")
const Palette = preload("../art/palette.gd")
const Sculpt = preload("../art/sculpt.gd")

const SQUADS := Vector2i(5, 4)
const SQUAD_SIDE := 5

var box_selection := BoxSelection.new()


func _ready() -> void:
	hint = "Drag a box  ·  Shift adds  ·  Right-drag to orbit  ·  demo/recipes/box_selection.gd"
	camera.drag_buttons &= ~MOUSE_BUTTON_MASK_LEFT
	camera.aim(Vector3(0, 0, 0.5), 21.0, 38.0)
	add_child(Nature.island(9.0))
	add_child(box_selection)
	var meshes: Array[Mesh] = [_soldier(Palette.SLATE), _soldier(Palette.ROOF)]
	for column: int in SQUADS.x:
		for row: int in SQUADS.y:
			var center := Vector3(column - (SQUADS.x - 1) / 2.0, 0, row - (SQUADS.y - 1) / 2.0) * 2.6
			_add_squad(meshes[(column + row) % 2], center)


func _add_squad(mesh: Mesh, center: Vector3) -> void:
	for file: int in SQUAD_SIDE:
		for rank: int in SQUAD_SIDE:
			var unit := MeshInstance3D.new()
			unit.mesh = mesh
			unit.add_to_group("units")
			var slot := Vector3(file, 0, rank) - Vector3(1, 0, 1) * (SQUAD_SIDE - 1) / 2.0
			place(unit, center + slot * 0.35)


func _soldier(cloth: Color) -> Mesh:
	var s := Sculpt.new()
	s.lathe(Vector3.ZERO, [0.17, 0, 0.11, 0.34], cloth, 6)
	s.lathe(Vector3.ZERO, [0.08, 0.34, 0.11, 0.46], Palette.SKIN, 6)
	s.lathe(Vector3.ZERO, [0.13, 0.46, 0, 0.62], Palette.STONE, 6)
	return s.to_mesh()
