## Made things. Each stands on its origin and faces +Z.

const Palette = preload("palette.gd")
const Sculpt = preload("sculpt.gd")


static func crate(size := 0.8) -> MeshInstance3D:
	var s := Sculpt.new()
	for side: int in 4:
		s.frame = Transform3D(Basis(Vector3.UP, side * PI / 2.0) * size, Vector3.ZERO)
		for plank: int in 3:
			var color := s.vary(Palette.WOOD.darkened(0.15))
			s.box(Vector3(0, 0.22 + plank * 0.28, 0.41), Vector3(0.84, 0.28, 0.08), color)
		var batten := Palette.WOOD.lightened(0.12)
		s.box(Vector3(0.43, 0.5, 0.43), Vector3(0.15, 1, 0.15), batten)
		s.box(Vector3(0, 0.07, 0.43), Vector3(0.74, 0.13, 0.13), batten)
		s.box(Vector3(0, 0.93, 0.43), Vector3(0.74, 0.13, 0.13), batten)
		s.box(Vector3(0, 0.5, 0.45), Vector3(1.05, 0.12, 0.06), batten, Vector3(0, 0, 45))
		s.box(Vector3(0, 0.5, 0), Vector3(0.8, 0.9, 0.8), Palette.WOOD)
	return s.to_node()


static func barrel() -> MeshInstance3D:
	var s := Sculpt.new()
	var staves := [0.29, 0, 0.37, 0.28, 0.37, 0.6, 0.29, 0.88, 0.25, 0.88, 0.25, 0.83]
	s.lathe(Vector3.ZERO, staves, Palette.WOOD, 12)
	s.lathe(Vector3.ZERO, [0.345, 0.14, 0.37, 0.23], Palette.IRON, 12)
	s.lathe(Vector3.ZERO, [0.37, 0.65, 0.345, 0.74], Palette.IRON, 12)
	return s.to_node()


static func chest() -> MeshInstance3D:
	var s := Sculpt.new()
	var lying := Vector3(0, 0, 90)
	s.box(Vector3(0, 0.21, 0), Vector3(0.92, 0.42, 0.6), Palette.ROOF.darkened(0.2))
	s.lathe(Vector3(0, 0.42, 0), [0.29, -0.45, 0.29, 0.45], Palette.ROOF, 12, lying)
	for x: float in [-0.33, 0.33]:
		s.box(Vector3(x, 0.21, 0), Vector3(0.11, 0.43, 0.64), Palette.GOLD)
		s.lathe(Vector3(x, 0.42, 0), [0.32, -0.05, 0.32, 0.05], Palette.GOLD, 12, lying)
	s.box(Vector3(0, 0.39, 0.31), Vector3(0.15, 0.19, 0.07), Palette.GOLD)
	return s.to_node()


static func well() -> MeshInstance3D:
	var s := Sculpt.new()
	for course: int in 3:
		for stone: int in 10:
			var turn := (stone + course / 2.0) * 36.0
			var at := Vector3(0, 0.11 + course * 0.22, 0.62).rotated(Vector3.UP, deg_to_rad(turn))
			s.box(at, Vector3(0.46, 0.23, 0.24), s.vary(Palette.STONE, 0.14), Vector3(0, turn, 0))
	s.lathe(Vector3.ZERO, [0.6, 0, 0.6, 0.5], Palette.WATER)
	for x: float in [-0.64, 0.64]:
		s.box(Vector3(x, 1.3, 0), Vector3(0.12, 1.4, 0.12), Palette.DARK_WOOD)
	s.lathe(Vector3(0, 1.4, 0), [0.06, -0.85, 0.06, 0.75], Palette.WOOD, 6, Vector3(0, 0, 90))
	s.box(Vector3(0.85, 1.3, 0), Vector3(0.05, 0.28, 0.06), Palette.IRON)
	s.box(Vector3(0, 1.25, 0), Vector3(0.03, 0.3, 0.03), Palette.SAND)
	s.lathe(Vector3(0, 0.9, 0), [0.11, 0, 0.15, 0.22], Palette.WOOD, 8)
	_roof(s, 2.2, 1.7, 2, Palette.SLATE)
	return s.to_node()


static func cottage() -> MeshInstance3D:
	var s := Sculpt.new()
	s.box(Vector3(0, 0.15, 0), Vector3(3.15, 0.4, 2.35), Palette.STONE)
	s.box(Vector3(0, 1.1, 0), Vector3(3, 1.8, 2.2), Palette.PLASTER)
	# The gables are a prism, lying on its side and squashed to the roof's pitch.
	s.frame = Transform3D(Basis.from_scale(Vector3(1, 0.49, 1)), Vector3(0, 2.31, 0))
	s.lathe(Vector3.ZERO, [1.27, -1.49, 1.27, 1.49], Palette.PLASTER, 3, Vector3(0, 0, 90))
	s.frame = Transform3D.IDENTITY
	s.box(Vector3(0, 1.93, 0), Vector3(3.08, 0.14, 2.26), Palette.DARK_WOOD)
	for x: float in [-1.47, 1.47]:
		for z: float in [-1.07, 1.07]:
			s.box(Vector3(x, 1.1, z), Vector3(0.17, 1.7, 0.17), Palette.DARK_WOOD)
	s.box(Vector3(0, 0.9, 1.1), Vector3(0.86, 1.45, 0.12), Palette.DARK_WOOD)
	s.box(Vector3(0, 0.86, 1.14), Vector3(0.64, 1.3, 0.1), Palette.SLATE)
	s.ball(Vector3(0.2, 0.85, 1.22), Vector3.ONE * 0.05, Palette.GOLD)
	s.box(Vector3(0, 0.08, 1.38), Vector3(1.1, 0.22, 0.5), Palette.STONE)
	s.box(Vector3(0.9, 2.9, -0.3), Vector3(0.45, 1.1, 0.45), Palette.STONE)
	s.box(Vector3(0.9, 3.45, -0.3), Vector3(0.58, 0.16, 0.58), Palette.ROCK)
	_roof(s, 3.0, 3.5, 5, Palette.ROOF)

	var panes := Sculpt.new()
	for window: Vector4 in [
		Vector4(-0.92, 1.25, 1.1, 0), Vector4(0.92, 1.25, 1.1, 0),
		Vector4(1.5, 1.25, 0, 90), Vector4(-1.5, 1.25, 0, -90), Vector4(0, 1.25, -1.1, 180),
	]:
		var facing := Basis(Vector3.UP, deg_to_rad(window.w))
		s.frame = Transform3D(facing, Vector3(window.x, window.y, window.z))
		s.box(Vector3.ZERO, Vector3(0.62, 0.68, 0.08), Palette.DARK_WOOD)
		s.box(Vector3.ZERO, Vector3(0.05, 0.6, 0.15), Palette.DARK_WOOD)
		s.box(Vector3.ZERO, Vector3(0.55, 0.05, 0.15), Palette.DARK_WOOD)
		panes.frame = s.frame
		panes.box(Vector3.ZERO, Vector3(0.48, 0.54, 0.11), Palette.DARK_WOOD)
	return panes.to_node(Sculpt.luminous(Palette.FLAME, 1.8), s.to_mesh())


## Surface 0 is the post and the cage, and surface 1 the glass.
static func lantern() -> MeshInstance3D:
	var s := Sculpt.new()
	var lamp := Vector3(0.48, 1.35, 0)
	var square := Vector3(0, 45, 0)
	s.box(Vector3(0, 0.1, 0), Vector3(0.32, 0.24, 0.32), Palette.STONE)
	s.box(Vector3(0, 1.05, 0), Vector3(0.12, 2.1, 0.12), Palette.DARK_WOOD)
	s.box(Vector3(0.24, 1.95, 0), Vector3(0.74, 0.09, 0.09), Palette.DARK_WOOD)
	s.lathe(lamp, [0.23, 0.3, 0.03, 0.45, 0.02, 0.58], Palette.IRON, 4, square)
	s.lathe(lamp, [0.08, -0.06, 0.15, 0], Palette.IRON, 4, square)
	var mesh := s.to_mesh()
	s.lathe(lamp, [0.12, 0, 0.17, 0.3], Palette.FLAME, 4, square)
	var node := s.to_node(Sculpt.luminous(Palette.FLAME, 3.0), mesh)
	var light := OmniLight3D.new()
	light.position = lamp
	light.light_color = Palette.FLAME
	light.light_energy = 1.6
	light.omni_range = 3.2
	node.add_child(light)
	return node


## A ruin: each course of stones is shorter than the one below.
static func wall(stones := 6, courses := 5) -> MeshInstance3D:
	var s := Sculpt.new(stones)
	for course: int in courses:
		var count := stones - ceili(course / 2.0)
		for stone: int in count:
			var x := (stone - stones / 2.0 + 0.5 + 0.5 * (course % 2)) * 0.56
			var size := Vector3(0.6, 0.33, s.random.randf_range(0.38, 0.46))
			var color := Palette.STONE.lerp(Palette.PINE, maxf(0.0, s.random.randf() - 0.65))
			s.box(Vector3(x, 0.15 + course * 0.29, 0), size, s.vary(color, 0.13))
	return s.to_node()


static func plinth(radius: float, color := Palette.STONE) -> MeshInstance3D:
	var s := Sculpt.new()
	s.lathe(Vector3.ZERO, [radius + 0.16, -0.26, radius + 0.14, -0.13], color.darkened(0.2), 16)
	s.lathe(Vector3.ZERO, [radius, -0.13, radius, -0.04, radius - 0.04, 0], color, 16)
	return s.to_node()


static func _roof(s: Sculpt, ridge_y: float, length: float, rows: int, color: Color) -> void:
	var columns := roundi(length / 0.42)
	var width := length / columns
	for side: int in 2:
		var slope := Basis.from_euler(Vector3(deg_to_rad(40), side * PI, 0))
		s.frame = Transform3D(slope, Vector3(0, ridge_y, 0))
		for row: int in rows:
			for column: int in columns:
				var at := Vector3((column + 0.5) * width - length / 2.0, 0, 0.22 + row * 0.34)
				s.box(at, Vector3(width + 0.02, 0.08, 0.44), s.vary(color, 0.1), Vector3(-9, 0, 0))
	s.frame = Transform3D.IDENTITY
	s.box(Vector3(0, ridge_y + 0.02, 0), Vector3(length + 0.1, 0.14, 0.16), Palette.DARK_WOOD)
