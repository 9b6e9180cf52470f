extends "suite.gd"
## A suite that shows several cases in one picture, each in a cell of a grid, since software takes
## far longer to compile a shader than to draw with it.

const SCREEN = OutlineStyle.TECHNIQUE_SCREEN
const HULL = OutlineStyle.TECHNIQUE_HULL
const WIDTH = 4
const COLUMNS = 4
const CELL = 2.5  # its side, in units
const GRID_PX = Vector2i(240, 180)

var _places = []  # of the cells that must show something


## Puts a node in the next cell, with an outline of its own, and returns it.
func show(node, technique = SCREEN):
	if _places.is_empty():
		stage.resize(GRID_PX)
	@warning_ignore("integer_division")
	var cell = Vector2(_places.size() % COLUMNS, _places.size() / COLUMNS)
	_places.append(Vector3(cell.x - 1.5, 1.0 - cell.y, 0) * CELL)
	node.position += _places[-1]
	stage.add_child(node)
	stage.add_outline(node, {technique = technique, thickness = WIDTH})
	return node


func show_mesh(mesh, material = null, technique = SCREEN):
	return show(made(MeshInstance3D, {mesh = mesh, material_override = material}), technique)


func outline_of(node):
	return node.find_children("*", "Outline3D", false, false)[0]


## The next frame has a line around all that is drawn, and no cell is blank unless allowed.
func check_gallery(what, technique = SCREEN, may_be_blank = false):
	var picture = await stage.capture(what.validate_filename())
	var silhouette = await stage.silhouette()
	check_line(picture, silhouette, what, technique)
	var distances = silhouette.distances()
	for i in 0 if may_be_blank else _places.size():
		var middle = Vector2i(stage.camera.unproject_position(_places[i]))
		var distance = distances[middle.y * stage.size.x + middle.x]
		check(distance < 0.4 * CELL * Stage.PX_PER_UNIT, "%s: cell %d is blank" % [what, i])
	return silhouette


## A hull also draws contours inside the silhouette, but they must leave most of it showing.
func check_line(picture, silhouette, what, technique = SCREEN):
	var expectation = Expectation.line(silhouette, WIDTH, technique)
	if technique == HULL:
		expectation.ignoring(silhouette)
		var red = picture.amounts()
		var distances = silhouette.distances()
		var hidden = 0.0
		for i in red.size():
			hidden += red[i] if distances[i] == 0.0 else 0.0
		check(hidden < 0.3 * silhouette.area(), what + ": the hull covers the shape")
	return check_picture(picture, expectation, what)


static func made(type, properties = {}):
	var object = type.new()
	for property in properties:
		assert(property in object, "%s has no property %s" % [object, property])
		object.set(property, properties[property])
	return object


static func blue(properties = {}):
	var plain = {shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED, albedo_color = Color.BLUE}
	return made(StandardMaterial3D, plain.merged(properties, true))


## Blue, and cut to the flag() by its alpha.
static func cut_out(properties = {}):
	return blue({
		transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
		albedo_texture = flag(),
		texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST,
	}.merged(properties, true))


## A ShaderMaterial from the code that follows the shader_type line.
static func shaded(code, parameters = {}):
	var material = ShaderMaterial.new()
	material.shader = made(Shader, {code = "shader_type spatial; render_mode unshaded;\n" + code})
	for parameter in parameters:
		material.set_shader_parameter(parameter, parameters[parameter])
	return material


## A white P, which has a hole and no symmetry.
static func flag(background = Color.TRANSPARENT, mirrored = false):
	var image = Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	image.fill(background)
	image.fill_rect(Rect2i(1, 0, 6, 5), Color.WHITE)
	image.fill_rect(Rect2i(1, 5, 2, 3), Color.WHITE)
	image.fill_rect(Rect2i(3, 1, 3, 3), background)
	if mirrored:
		image.flip_x()
	return ImageTexture.create_from_image(image)


## One mesh with a surface for each [mesh, offset, material].
static func joined(pieces):
	var mesh = ArrayMesh.new()
	for piece in pieces:
		var arrays = Meshes.shifted(piece[0], piece[1]).surface_get_arrays(0)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		mesh.surface_set_material(mesh.get_surface_count() - 1, piece[2])
	return mesh


## A MultiMeshInstance3D with a copy of the mesh at each Transform3D or Vector3.
static func copies(mesh, places, material = null, properties = {}):
	var settings = {transform_format = MultiMesh.TRANSFORM_3D, mesh = mesh}
	var multimesh = made(MultiMesh, settings.merged(properties))
	multimesh.instance_count = places.size()
	for i in places.size():
		var place = places[i] if places[i] is Transform3D else Transform3D(Basis(), places[i])
		multimesh.set_instance_transform(i, place)
	return made(MultiMeshInstance3D, {multimesh = multimesh, material_override = material})


## A GridMap whose items are the meshes, with each cell's item given by its place.
static func grid_map(meshes, items):
	var library = MeshLibrary.new()
	for i in meshes.size():
		library.create_item(i)
		library.set_item_mesh(i, meshes[i])
	var map = made(GridMap, {mesh_library = library, cell_size = Vector3.ONE})
	for cell in items:
		map.set_cell_item(cell, items[cell])
	return map
