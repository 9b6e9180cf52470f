extends "support/view_suite.gd"
## Windows and their stretch: a line is as many pixels wide as a 2D control of its thickness.

const BASE = Vector2i(80, 60)
const ROOT_SETTINGS = [
	"size", "disable_3d", "world_3d", "gui_embed_subwindows", "content_scale_mode",
	"content_scale_aspect", "content_scale_size", "content_scale_stretch", "content_scale_factor",
]

var _root: Window
var _saved = {}
var _camera


func finish():
	if _camera:
		_camera.free()
	for setting in _saved:
		_root.set(setting, _saved[setting])
	super()


func test_every_stretch_mode_of_the_main_window(technique):
	await _show_in_root(technique)
	# The mode, its aspect, whether in whole steps, the factor, and the scale that they come to.
	for case in [
		[Window.CONTENT_SCALE_MODE_DISABLED, Window.CONTENT_SCALE_ASPECT_KEEP, 0, 1.5, 1.5],
		[Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, Window.CONTENT_SCALE_ASPECT_IGNORE, 0, 1.0, 2.5],
		[Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, Window.CONTENT_SCALE_ASPECT_KEEP, 0, 1.0, 2.125],
		[Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, Window.CONTENT_SCALE_ASPECT_KEEP, 1, 1.0, 2.0],
		[Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, Window.CONTENT_SCALE_ASPECT_KEEP_WIDTH, 0, 1.0, 2.125],
		[Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, Window.CONTENT_SCALE_ASPECT_KEEP_HEIGHT, 0, 1.0, 2.125],
		[Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, Window.CONTENT_SCALE_ASPECT_EXPAND, 0, 0.7, 1.4875],
		[Window.CONTENT_SCALE_MODE_VIEWPORT, Window.CONTENT_SCALE_ASPECT_KEEP, 0, 1.0, 1.0],
		[Window.CONTENT_SCALE_MODE_VIEWPORT, Window.CONTENT_SCALE_ASPECT_EXPAND, 0, 0.7, 1.0],
	]:
		_root.content_scale_mode = case[0]
		_root.content_scale_aspect = case[1]
		_root.content_scale_stretch = case[2]
		_root.content_scale_factor = case[3]
		await check_views({_root: WIDTH * case[4]}, technique)


func test_window_of_its_own(technique):
	await _show_in_root(technique)
	_root.gui_embed_subwindows = false
	var window = _add_window()
	window.content_scale_factor = 1.5
	await check_views({_root: WIDTH, window: 1.5 * WIDTH}, technique)
	window.hide()
	await draw_frames(3)
	window.show()
	await check_views({window: 1.5 * WIDTH}, technique)
	window.free()


func test_embedded_window_takes_the_stretch_of_its_embedder(technique):
	await _show_in_root(technique)
	_root.gui_embed_subwindows = true
	for factor in [1.0, 1.7]:
		_root.content_scale_factor = factor
		var window = _add_window()
		await check_views({window: factor * WIDTH}, technique)
		window.free()


func test_2d_size_without_stretch_leaves_the_width(technique):
	add_ball(technique)
	stage.size_2d_override = Vector2i(50, 200)
	await check_outline(WIDTH, technique)


func test_container_that_shrinks_its_view(technique):
	add_ball(technique)
	var container = SubViewportContainer.new()
	container.stretch = true
	container.stretch_shrink = 2
	container.size = Vector2(180, 140)
	stage.add_child(container)
	await check_views({add_view(BASE, Vector3(0, 0, 10), container): WIDTH}, technique)


## On white, a red line can only take away green and blue. Less red is a dark fringe.
func test_transparent_background_leaves_no_dark_fringe(technique):
	add_ball(technique)
	var silhouette = await stage.silhouette()
	stage.transparent_bg = true
	var shown = await _shown_on_white(CanvasItemMaterial.BLEND_MODE_MIX)
	var distances = silhouette.distances()
	var opacities = PackedFloat32Array()
	var fringe = PackedFloat32Array()
	for i in distances.size():
		var outside = distances[i] > 0.0
		opacities.append(1.0 - shown.bytes[3 * i + Picture.GREEN] / 255.0 if outside else 0.0)
		fringe.append(255 - shown.bytes[3 * i + Picture.RED] if outside else 0)
	check_values(shown, opacities, Expectation.line(silhouette, WIDTH, technique), "line")
	var rounding = Expectation.new(distances.size())
	rounding.highs.fill(2)
	check_values(shown, fringe, rounding, "dark fringe")


func test_translucent_line_on_a_transparent_background_is_like_a_material(technique):
	add_ball(technique, {outline_transparency = 0.6})
	var pane = stage.add_shape(Meshes.quad(), Vector3(-2.5, 0, 0))
	pane.material_override = Stage.paint(Color(1, 0, 0, 0.6))
	pane.material_override.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	stage.transparent_bg = true
	var shown = await _shown_on_white(CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA)
	var on_line = shown.image.get_pixelv(stage.camera.unproject_position(Vector3(1.62, 0.3, 0)))
	var on_pane = shown.image.get_pixelv(stage.camera.unproject_position(pane.position))
	for channel in 3:
		check_near(on_line[channel], on_pane[channel], Expectation.ROUNDING, "the line")


func _shown_on_white(blend_mode):
	var page = SubViewport.new()
	page.size = stage.size
	page.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var white = ColorRect.new()
	white.size = page.size
	var sprite = TextureRect.new()
	sprite.texture = stage.get_texture()
	sprite.material = CanvasItemMaterial.new()
	sprite.material.blend_mode = blend_mode
	page.add_child(white)
	page.add_child(sprite)
	stage.add_sibling(page)
	await stage.draw()
	var picture = await stage.capture("on-white", page)
	page.free()
	return picture


func _show_in_root(technique):
	add_ball(technique)
	_root = stage.get_tree().root
	for setting in ROOT_SETTINGS:
		_saved[setting] = _root.get(setting)
	_root.disable_3d = false
	_root.world_3d = stage.world_3d
	_root.content_scale_size = BASE
	_root.size = Vector2i(170, 150)
	_camera = add_camera(_root, Vector3(0, 0, 10))
	await draw_frames(2)


func _add_window():
	var window = Window.new()
	window.size = BASE
	_root.add_child(window)
	add_camera(window, Vector3(5, 2, 8))
	return window
