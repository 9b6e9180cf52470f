extends "support/suite.gd"
## Hulls of meshes that are not closed.

const Gallery = preload("support/gallery.gd")

const HULL = OutlineStyle.TECHNIQUE_HULL
const WIDTH = 6
const STYLES = [
	{},
	{outline_transparency = 0.5},
	{merge_group = true},
	{occlusion = OutlineStyle.OCCLUSION_XRAY},
]


func test_hull_does_not_show_through_the_culled_side_of_a_bowl():
	var bowl = stage.add_shape(_dome())
	for tilt in [-0.6, -1.1, -2.0]:
		bowl.rotation.x = tilt
		await _check_only_around(bowl, STYLES)


func test_hull_does_not_show_through_the_culled_side_of_a_tube():
	var mesh = CylinderMesh.new()
	mesh.cap_top = false
	mesh.cap_bottom = false
	var tube = stage.add_shape(mesh)
	tube.scale = Vector3(3, 0.8, 3)
	tube.rotation.x = 0.4
	await _check_only_around(tube, STYLES.slice(0, 1))


func test_hull_does_not_hide_a_room_that_is_seen_from_outside():
	var mesh = Meshes.box()
	mesh.flip_faces = true
	var room = stage.add_shape(mesh)
	room.rotation = TILT
	var plain = await stage.capture_plain()
	stage.add_outline(room, {technique = HULL, thickness = WIDTH})
	check_equal((await stage.capture()).area(Picture.BLUE), plain.area(Picture.BLUE), "the room's area")


func test_hull_stays_behind_a_thin_side_of_the_bounds():
	stage.add_floor(50).position.y = -0.01
	var tray = CylinderMesh.new()
	tray.cap_top = false
	tray.height = 0.2
	var post = [Meshes.box(0.1, 1, 0.1), Vector3(0, 0.5, 0), null]
	var meshes = {
		"a sheet under a post": Gallery.joined([[PlaneMesh.new(), Vector3.ZERO, null], post]),
		"a slab under a post": Gallery.joined([[Meshes.box(2, 0.004, 2), Vector3.ZERO, null], post]),
		"a sheet behind a post": Gallery.joined([[Meshes.quad(2), Vector3(0, 1, -0.3), null], post]),
		"two sheets": Gallery.joined([[PlaneMesh.new(), Vector3.ZERO, null], [PlaneMesh.new(), Vector3(0, 1, -1), null]]),
		"a small sheet beside a post": Gallery.joined([[Gallery.made(PlaneMesh, {size = Vector2.ONE}), Vector3(0.8, 0, 0.8), null], post]),
		"a two-sided tray": Meshes.shifted(tray, Vector3(0, 0.1, 0)),
	}
	var shape = stage.add_shape(null)
	shape.scale = Vector3(2, 1, 2)
	shape.material_override.cull_mode = BaseMaterial3D.CULL_DISABLED
	stage.add_outline(shape, {technique = HULL, thickness = 2})
	for msaa in [Viewport.MSAA_DISABLED, Viewport.MSAA_4X]:
		stage.msaa_3d = msaa
		for what in meshes:
			shape.mesh = meshes[what]
			var picture = await stage.capture()
			var silhouette = await stage.silhouette(shape)
			check(picture.silhouette().area() > 0.8 * silhouette.area(), "the hull covers " + what)
			if msaa == Viewport.MSAA_DISABLED:
				check_picture(picture, Expectation.line(silhouette, 2, HULL).ignoring(silhouette), what)


func test_hidden_bowl_has_only_a_line():
	var bowl = stage.add_shape(_dome())
	bowl.rotation.x = -0.9
	stage.add_scenery(Meshes.quad(20), Vector3(0, 0, 5))
	await _check_only_around(bowl, [{occlusion = OutlineStyle.OCCLUSION_XRAY}], true)


func test_open_bottom_costs_no_pass_from_above():
	var dome = stage.add_shape(_dome())
	stage.add_outline(dome, {technique = HULL})
	var counts = []
	for tilt in [0.5, -0.5]:
		dome.rotation.x = tilt
		await stage.draw()
		await stage.draw()
		counts.append(stage.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME))
	check(counts[0] < counts[1], "triangles from above and below: %s" % [counts])


func test_sheet_keeps_its_line_at_any_slant():
	var sheet = _add_sheet()
	stage.add_outline(sheet, {technique = HULL, thickness = WIDTH})
	for slant in [-1.35, -0.8, 0.8, 1.35, 2.2]:
		sheet.rotation = Vector3(slant, 0, 0.3)
		await check_outline(WIDTH, HULL)


func test_fill_of_a_sheet_blends_once():
	var sheet = _add_sheet()
	stage.add_outline(sheet, {technique = HULL, thickness = 0, fill_color = Color(0, 1, 0, 0.5)})
	var fill = (await stage.capture()).amounts(Picture.GREEN)
	check_near(Array(fill).max(), 0.5, Expectation.ROUNDING, "the fill's greatest opacity")


## Its triangles are smaller than the line is wide.
func _add_sheet():
	var mesh = Meshes.quad(3)
	mesh.subdivide_width = 20
	mesh.subdivide_depth = 20
	var sheet = stage.add_shape(mesh)
	sheet.material_override.cull_mode = BaseMaterial3D.CULL_DISABLED
	return sheet


## The upper half of a sphere.
func _dome():
	var sphere = Meshes.sphere(1.8)
	sphere.rings = 23
	var arrays = sphere.get_mesh_arrays()
	arrays[Mesh.ARRAY_INDEX] = arrays[Mesh.ARRAY_INDEX].slice(0, arrays[Mesh.ARRAY_INDEX].size() / 2)
	var tool = SurfaceTool.new()
	tool.create_from_arrays(arrays)
	tool.deindex()  # drops the vertices of the other half
	return tool.commit()


## The line goes round the whole mesh. Through the culled side it shows only along the faces in view.
func _check_only_around(shape, styles, hidden = false):
	var seen = await stage.silhouette(shape)
	shape.material_override.cull_mode = BaseMaterial3D.CULL_DISABLED
	var whole = await stage.silhouette(shape)
	shape.material_override.cull_mode = BaseMaterial3D.CULL_BACK
	check(seen.area() < whole.area(), "no culled face is in view")
	var insets = whole.insets()
	for style in styles:
		var outline = stage.add_outline(shape, style.merged({technique = HULL, thickness = WIDTH}))
		var line = Expectation.line(whole, WIDTH, HULL).ignoring(seen)
		var along_seen = Expectation.line(seen, WIDTH, HULL)
		if hidden:
			along_seen.lows.fill(0.0)
		line.joined_with(along_seen)
		for i in insets.size():  # a face near the edge may be too thin to cover a pixel
			if insets[i] > 0.0 and insets[i] <= WIDTH + 1.5:
				line.highs[i] = 1.0
		check_picture(await stage.capture(), line.translucent(outline.style.outline_transparency), str(style))
		outline.free()
