## One node of each kind that Limn can outline. Each fits a plinth of radius 1.

const Figure = preload("../art/figure.gd")
const Palette = preload("../art/palette.gd")
const Ribbon = preload("ribbon.gd")
const Sculpt = preload("../art/sculpt.gd")
const Textures = preload("textures.gd")


static func walker() -> Node3D:
	var figure := Figure.new(Palette.ROOF)
	figure.rotation_degrees.y = -50
	figure.scale *= 0.85
	return figure


## Surface 0 is the stalk, and surface 1 the cap.
static func mushroom() -> Node3D:
	var s := Sculpt.new()
	s.lathe(Vector3.ZERO, [0.3, 0, 0.33, 0.2, 0.2, 1.05], Palette.PLASTER)
	var mesh := s.to_mesh()
	s.lathe(Vector3(0, 1, 0), [0.66, 0, 0.72, 0.1, 0.56, 0.4, 0.28, 0.58, 0, 0.62], Palette.ROOF, 12)
	for i: int in 7:
		var at := Vector3(0.52, 1.38, 0).rotated(Vector3.UP, TAU * i / 7)
		s.ball(at, Vector3.ONE * 0.09, Palette.PLASTER)
	return s.to_node(Sculpt.matte(), mesh)


static func pawns() -> Node3D:
	var s := Sculpt.new()
	s.lathe(Vector3.ZERO, [0.2, 0, 0.2, 0.08, 0.1, 0.2, 0.06, 0.55, 0.14, 0.6], Palette.STONE)
	s.ball(Vector3(0, 0.72, 0), Vector3.ONE * 0.14, Palette.STONE)
	var node := MultiMeshInstance3D.new()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.mesh = s.to_mesh()
	node.multimesh.instance_count = 5
	for i: int in 5:
		var at := Vector3(0, 0, 0.7).rotated(Vector3.UP, TAU * i / 5)
		node.multimesh.set_instance_transform(i, Transform3D(Basis.IDENTITY * 1.15, at))
	return node


static func carved_cube() -> Node3D:
	var cube := CSGBox3D.new()
	cube.size = Vector3.ONE * 1.15
	cube.material = _paint(Palette.WATER)
	cube.position.y = 0.6
	cube.rotation_degrees.y = 25
	var hollow := CSGSphere3D.new()
	hollow.operation = CSGShape3D.OPERATION_SUBTRACTION
	hollow.radius = 0.73
	hollow.radial_segments = 24
	hollow.rings = 12
	hollow.material = _paint(Palette.PLASTER)
	cube.add_child(hollow)
	return cube


static func steps() -> Node3D:
	var s := Sculpt.new()
	s.box(Vector3.ZERO, Vector3.ONE * 0.44, Palette.STONE)
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, s.to_mesh())
	grid.cell_size = Vector3.ONE * 0.44
	grid.cell_center_x = false
	grid.cell_center_z = false
	grid.rotation_degrees.y = -35
	for x: int in range(-1, 2):
		for z: int in range(-1, 2):
			for y: int in 2 - maxi(x, z):
				grid.set_cell_item(Vector3i(x, y, z), 0)
	return grid


static func heart() -> Node3D:
	var sprite := Sprite3D.new()
	sprite.texture = Textures.heart()
	return _stand_up(sprite, 0.0058)


static func bat() -> Node3D:
	var sprite := AnimatedSprite3D.new()
	sprite.sprite_frames = SpriteFrames.new()
	sprite.sprite_frames.set_animation_speed(&"default", 8.0)
	for lift: float in [1.0, 0.5, 0.0, 0.5]:
		sprite.sprite_frames.add_frame(&"default", Textures.bat(lift))
	sprite.autoplay = "default"
	return _stand_up(sprite, 0.008)


static func word() -> Node3D:
	var label := Label3D.new()
	label.text = "Limn"
	label.font_size = 128
	label.outline_size = 0
	label.modulate = Palette.SLATE
	label.pixel_size = 0.0065
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.position.y = 0.9
	return label


static func cpu_fountain() -> Node3D:
	var particles := CPUParticles3D.new()
	particles.mesh = _pebble(Palette.WATER)
	_set_up_fountain(particles, particles)
	return particles


static func gpu_fountain() -> Node3D:
	var particles := GPUParticles3D.new()
	particles.draw_pass_1 = _pebble(Palette.AUTUMN)
	particles.process_material = ParticleProcessMaterial.new()
	_set_up_fountain(particles, particles.process_material)
	return particles


static func banner() -> Node3D:
	var sheet := PlaneMesh.new()
	sheet.size = Vector2(1.3, 1.0)
	sheet.subdivide_width = 7
	sheet.subdivide_depth = 7
	var cloth := SoftBody3D.new()
	cloth.mesh = sheet
	cloth.material_override = _paint(Palette.WATER)
	cloth.position = Vector3(0, 1.65, 0.5)  # level at first, so that it swings down
	cloth.linear_stiffness = 0.9
	cloth.damping_coefficient = 0.03
	var points: PackedVector3Array = sheet.get_mesh_arrays()[Mesh.ARRAY_VERTEX]
	var root := Node3D.new()
	root.add_child(cloth)
	cloth.ready.connect(func() -> void:
		for i: int in points.size():
			if points[i].z < -0.49 and absf(points[i].x) > 0.64:
				cloth.set_point_pinned(i, true)
	)
	var s := Sculpt.new()
	for x: float in [-0.7, 0.7]:
		s.box(Vector3(x, 0.87, 0), Vector3(0.09, 1.74, 0.09), Palette.WOOD)
	root.add_child(s.to_node())
	return root


static func ribbon() -> Node3D:
	var node := Ribbon.new()
	node.material_override = _paint(Palette.GOLD)
	return node


static func leaves() -> Node3D:
	var material := _paint(Color.WHITE)
	material.albedo_texture = Textures.leaf()
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	var quad := QuadMesh.new()
	quad.size = Vector2(1.1, 1.5)
	quad.center_offset.y = 0.75
	quad.material = material
	var root := Node3D.new()
	for side: int in range(-1, 2):
		var leaf := MeshInstance3D.new()
		leaf.mesh = quad
		leaf.rotation_degrees = Vector3(-15 + absi(side) * 10, side * 15, side * 52)
		leaf.scale *= 1.1 - absi(side) * 0.2
		root.add_child(leaf)
	return root


static func reeds() -> Node3D:
	var s := Sculpt.new()
	for i: int in 5:
		var at := Vector3(-0.7 + i * 0.3, 0, s.random.randf_range(-0.2, 0.2))
		var top := 1.35 - absi(i - 2) * 0.22
		var stalk := [0.06, 0, 0.05, top * 0.35, 0.04, top * 0.7, 0.025, top]
		s.lathe(at, stalk, Palette.LEAF, 5)
		s.ball(at + Vector3.UP * (top + 0.1), Vector3(0.08, 0.22, 0.08), Palette.WOOD)
	return s.to_node(_shade(preload("wind.gdshader")))


static func burning_orb() -> Node3D:
	var sphere := SphereMesh.new()
	sphere.radius = 0.75
	sphere.height = 1.5
	sphere.radial_segments = 32
	sphere.rings = 16
	sphere.material = _shade(preload("dissolve.gdshader"))
	var node := MeshInstance3D.new()
	node.mesh = sphere
	node.position.y = 0.85
	return node


static func _paint(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	return material


static func _shade(shader: Shader) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	return material


static func _stand_up(sprite: SpriteBase3D, pixel_size: float) -> Node3D:
	sprite.pixel_size = pixel_size
	sprite.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	sprite.position.y = 0.95
	return sprite


static func _pebble(color: Color) -> Mesh:
	var s := Sculpt.new()
	s.ball(Vector3.ZERO, Vector3.ONE * 0.13, color)
	return s.to_mesh()


## The two kinds of particles share these names, but no base class. `motion` is the CPU node
## itself, or the GPU node's material.
static func _set_up_fountain(particles: GeometryInstance3D, motion: Object) -> void:
	particles.position.y = 0.15
	particles.set(&"amount", 14)
	particles.set(&"lifetime", 1.8)
	particles.set(&"preprocess", 2.0)
	particles.set(&"use_fixed_seed", true)
	particles.set(&"seed", 3)
	motion.set(&"direction", Vector3.UP)
	motion.set(&"spread", 11.0)
	motion.set(&"gravity", Vector3.DOWN * 3.0)
	motion.set(&"initial_velocity_max", 2.9)
	motion.set(&"initial_velocity_min", 2.7)
