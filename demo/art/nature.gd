## Grown things, and the ground. Each stands on its origin.

const Palette = preload("palette.gd")
const Sculpt = preload("sculpt.gd")


static func pine(height: float) -> MeshInstance3D:
	var s := Sculpt.new(roundi(height * 100))
	s.frame = Transform3D.IDENTITY.scaled(Vector3.ONE * height / 3.5)
	s.lathe(Vector3.ZERO, [0.19, 0, 0.12, 0.9], Palette.DARK_WOOD, 6)
	for tier: int in 4:
		var radius := 1.0 - tier * 0.19
		var profile := [radius * 0.4, -0.08, radius, 0, 0, 1.2]
		var color := Palette.PINE.lerp(Palette.LEAF, tier * 0.16)
		s.lathe(Vector3(0, 0.65 + tier * 0.55, 0), profile, color, 8, Vector3(0, tier * 25, 0), 0.06)
	return s.to_node()


static func tree(color: Color) -> MeshInstance3D:
	var s := Sculpt.new(4)
	s.lathe(Vector3.ZERO, [0.3, 0, 0.17, 0.35, 0.13, 1.9], Palette.DARK_WOOD, 7)
	s.lathe(Vector3(0, 0.9, 0), [0.1, 0, 0.06, 1.1], Palette.DARK_WOOD, 5, Vector3(0, 0, -42))
	for crown: Vector4 in [
		Vector4(0, 2.55, 0, 1.05), Vector4(0.85, 1.95, 0.2, 0.65), Vector4(-0.7, 2.0, 0.35, 0.68),
	]:
		var at := Vector3(crown.x, crown.y, crown.z)
		s.ball(at, Vector3(1, 0.85, 1) * crown.w, s.vary(color, 0.12), 0.1)
	return s.to_node()


static func crystal() -> MeshInstance3D:
	var s := Sculpt.new()
	var shard := [0.12, 0, 0.22, 0.95, 0, 1.35]
	s.lathe(Vector3.ZERO, shard, Color("9670e6"), 6)
	for i: int in 4:
		var lean := Basis.from_euler(Vector3(0.6, 0.3 + i * 1.5, 0))
		s.frame = Transform3D(lean * (0.72 - i * 0.06), Vector3.ZERO)
		s.lathe(Vector3(0, 0.05, 0.1), shard, Color("7a62dc"), 6)
	return s.to_node(Sculpt.luminous(Color("7a3fe0"), 0.45))


## A floating island whose lawn is at y = 0. A paved ring road has the given radius, if any.
static func island(radius: float, road_radius := 0.0) -> MeshInstance3D:
	var s := Sculpt.new(7)
	var r := radius
	s.lathe(Vector3.ZERO, [r, -0.32, r + 0.12, -0.12, r - 0.1, 0], Palette.GRASS, 26)
	var soil := [r - 0.6, -1.1, r - 0.15, -0.7, r - 0.2, -0.25]
	s.lathe(Vector3.ZERO, soil, Palette.EARTH, 26, Vector3.ZERO, 0.14)
	var bedrock := [0, -r, r * 0.45, -r * 0.6, r * 0.8, -r * 0.33, r - 0.9, -0.8]
	s.lathe(Vector3.ZERO, bedrock, Palette.ROCK, 15, Vector3.ZERO, 0.35)
	for i: int in roundi(r * 4):
		var size := s.random.randf_range(0.2, 0.42)
		var at := _around(s, r - 0.7, r - 0.4)
		if i % 3 == 0:
			s.ball(at, Vector3(1.2, 0.8, 1) * size, s.vary(Palette.STONE), 0.2, 6)
		elif at.z < r * 0.6:  # bushes at the front would hide the exhibits
			s.ball(at + Vector3.UP * size * 0.5, Vector3.ONE * size * 1.3, s.vary(Palette.LEAF, 0.15), 0.14)
		at = _around(s, r - 1.3, r - 0.9) + Vector3.DOWN * s.random.randf_range(1.0, 1.3)
		s.ball(at, Vector3(2.6, 2.0, 2.6) * size, s.vary(Palette.ROCK, 0.15), 0.2, 6)
	if road_radius > 0.0:
		_pave(s, road_radius)
	for i: int in roundi(r * r * 4):
		var at := _around(s, 0.0, r - 0.3)
		if road_radius == 0.0 or absf(at.length() - road_radius) > 0.65:
			_tuft(s, at, i % 4 == 0)
	return s.to_node()


static func _around(s: Sculpt, from_radius: float, to_radius: float) -> Vector3:
	var radius := lerpf(from_radius, to_radius, sqrt(s.random.randf()))
	return Vector3(radius, 0, 0).rotated(Vector3.UP, s.random.randf() * TAU)


static func _pave(s: Sculpt, radius: float) -> void:
	var earth := Palette.SAND.darkened(0.25)
	s.lathe(Vector3.ZERO, [radius + 0.62, 0, radius + 0.6, 0.006], earth, 28)
	s.lathe(Vector3.ZERO, [radius - 0.58, 0, radius - 0.62, 0.02], Palette.GRASS, 20)
	for lane: float in [radius - 0.36, radius, radius + 0.36]:
		var count := roundi(TAU * lane / 0.44)
		for i: int in count:
			var at := Vector3(lane + s.random.randf_range(-0.04, 0.04), 0, 0)
			var size := s.random.randf_range(0.16, 0.22)
			var turn := Vector3(0, s.random.randf() * 60.0, 0)
			at = at.rotated(Vector3.UP, TAU * i / count)
			s.lathe(at, [size, 0, size - 0.025, 0.03], s.vary(Palette.SAND, 0.12), 6, turn)


static func _tuft(s: Sculpt, at: Vector3, in_flower: bool) -> void:
	var color := s.vary(Palette.GRASS.lightened(0.1), 0.15)
	for blade: int in 3:
		var lean := Vector3(22, blade * 120 + s.random.randf() * 60.0, 0)
		s.lathe(at, [0.04, 0, 0, s.random.randf_range(0.14, 0.26)], color, 3, lean)
	if in_flower:
		var petals := Palette.PLASTER if s.random.randf() < 0.6 else Palette.GOLD
		s.ball(at + Vector3.UP * 0.2, Vector3(0.06, 0.04, 0.06), petals, 0.0, 5)
