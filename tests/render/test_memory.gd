extends "support/gallery.gd"
## Each of Limn's allocations fails in turn, through tests/native/allocator.c.

const FOREVER = 1 << 30
const SWAY = """shader_type spatial;
render_mode unshaded;
uniform float lean = 0.4;
void vertex() { VERTEX.x += lean * VERTEX.y; }
void fragment() { ALBEDO = vec3(0.0, 0.0, 1.0); }"""


func test_outlines_return_after_any_allocation_fails():
	if not OS.has_environment("LIMN_LIBRARY"):
		return skip("`make sanitize` runs it")
	expect_message("Limn: memory ran out")
	allow_message("memory")
	stage.resize(Vector2i(96, 48))
	var scene = _build_scene()
	var reference = await stage.capture()
	var stride = maxi(int(OS.get_environment("ALLOCATION_STRIDE")), 1)
	var first = 1
	while true:
		# A frame with no memory at all makes Limn start over, and so make every allocation again.
		await _draw_failing(scene, 1, FOREVER)
		var failed = await _draw_failing(scene, first, first if first % 4 else FOREVER)
		for frame in 2:
			await stage.draw()
		check_same(await stage.capture(), reference, 0, "the picture after failure %d" % first)
		if not failed:
			break
		first += stride
	note("%d allocations" % first)
	check(first > 50, "hardly any allocation failed")


func test_object_that_cannot_be_allocated_is_null():
	if not OS.has_environment("LIMN_LIBRARY"):
		return skip("`make sanitize` runs it")
	OS.set_environment("LIMN_FAIL_ALLOCATION", "0 %d" % FOREVER)
	var made = [ClassDB.instantiate("Outline3D"), ClassDB.instantiate("OutlineStyle")]
	OS.unset_environment("LIMN_FAIL_ALLOCATION")
	check(not made[0] and not made[1], "half an object was made")


func test_steady_frame_allocates_nothing():
	if not OS.has_environment("LIMN_LIBRARY"):
		return skip("`make sanitize` runs it")
	var scene = _build_scene()
	for lap in 2:  # the first makes room for all that the motion needs
		if lap:
			OS.unset_environment("LIMN_ALLOCATION_FAILED")
			OS.set_environment("LIMN_FAIL_ALLOCATION", "0 %d" % FOREVER)
		for frame in 12:
			scene.rotation.z = 0.1 * mini(frame, 6)
			await stage.draw()
	OS.unset_environment("LIMN_FAIL_ALLOCATION")
	check(not OS.has_environment("LIMN_ALLOCATION_FAILED"), "a frame allocated")


func _draw_failing(scene, first, last):
	OS.unset_environment("LIMN_ALLOCATION_FAILED")
	OS.set_environment("LIMN_FAIL_ALLOCATION", "%d %d at %d" % [first, last, Time.get_ticks_usec()])
	stage.remove_child(scene)
	stage.add_child(scene)
	await stage.draw()
	OS.unset_environment("LIMN_FAIL_ALLOCATION")
	return OS.has_environment("LIMN_ALLOCATION_FAILED")


func _build_scene():
	var skeleton = stage.add_skeleton()
	var skinned = stage.add_shape(Meshes.skinned(Meshes.box(0.6)), Vector3.LEFT, skeleton)
	skinned.skeleton = ^".."
	stage.add_outline(skinned, {technique = OutlineStyle.TECHNIQUE_HULL})

	var swaying = stage.add_shape(Meshes.box(0.6), Vector3.RIGHT, skeleton)
	swaying.material_override = ShaderMaterial.new()
	swaying.material_override.shader = Shader.new()
	swaying.material_override.shader.code = SWAY
	var outline = stage.add_outline(swaying, {gradient = Gradient.new()})
	outline.surfaces = [0]
	outline.cameras = [stage.camera.get_path()]

	var brick = joined([[Meshes.box(0.3), Vector3.ZERO, blue()]])
	var crowd = stage.add_group(skeleton)
	crowd.add_child(grid_map([brick, brick], {Vector3i(0, 0, 0): 0, Vector3i(-1, 0, 0): 1}))
	crowd.add_child(copies(brick, [Vector3.DOWN * 0.6]))
	stage.add_outline(crowd, {technique = HULL, thickness = 2})

	var arrays = Meshes.quad(0.6).get_mesh_arrays()
	var levelled = ArrayMesh.new()
	var lods = {1.0: arrays[Mesh.ARRAY_INDEX].slice(0, 3)}
	levelled.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], lods)
	var sheet = stage.add_shape(levelled, Vector3.UP, skeleton)
	stage.add_outline(sheet, {technique = HULL})
	return skeleton
