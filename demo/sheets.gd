extends SceneTree
## Saves the contact sheets of docs/styles.md and quits. demo/run starts it with --output=FOLDER.

const Figure = preload("art/figure.gd")
const Look = preload("ui/look.gd")
const Nature = preload("art/nature.gd")
const Page = preload("page.gd")
const Palette = preload("art/palette.gd")
const Props = preload("art/props.gd")

const PRESETS: Array[String] = [
	"selection", "hover", "enemy_behind_wall", "toon_ink",
	"neon", "loot_pulse", "marching_ants", "error",
]
const TONEMAPPERS: Dictionary[String, Environment.ToneMapper] = {
	"Linear": Environment.TONE_MAPPER_LINEAR,
	"Filmic": Environment.TONE_MAPPER_FILMIC,
	"ACES": Environment.TONE_MAPPER_ACES,
	"AgX": Environment.TONE_MAPPER_AGX,
}
const TILE_METRES := 2.7
const BRIGHT := Color("e4e2d8")
const JPEG_QUALITY := 0.92  # keeps the three sheets under 600 KB

var _folder: String
var _failed := false
var _view := SubViewport.new()
var _camera := Camera3D.new()
var _environment := Environment.new()
var _sun := DirectionalLight3D.new()
var _row: Node3D
var _captions: Array[Label] = []


func _initialize() -> void:
	_folder = OS.get_cmdline_user_args()[0].trim_prefix("--output=")
	_set_up_view()
	await process_frame
	_save(await _draw_presets(), "presets.jpg")
	_save(await _draw_tonemappers(), "tonemappers.jpg")
	_save(await _draw_features(), "features.jpg")
	quit(int(_failed))


func _draw_presets() -> Array[Image]:
	var rows: Array[Image] = []
	for first: int in [0, 4]:
		_show_presets(PRESETS.slice(first, first + 4), 256)
		for bright: bool in [true, false]:
			rows.append(await _draw_row(bright))
	return rows


func _draw_tonemappers() -> Array[Image]:
	var rows: Array[Image] = []
	_show_presets(PRESETS, 144)
	for caption: Label in _captions:
		caption.text = ""
	for bright: bool in [true, false]:
		for title: String in TONEMAPPERS:
			_environment.tonemap_mode = TONEMAPPERS[title]
			_captions[0].text = title
			rows.append(await _draw_row(bright))
	_environment.tonemap_mode = Environment.TONE_MAPPER_LINEAR
	return rows


func _draw_features() -> Array[Image]:
	var gradient := Gradient.new()
	gradient.offsets = [0.0, 0.5, 1.0]
	gradient.colors = [Palette.CYAN_LINE, Palette.VIOLET_LINE, Palette.ROSE_LINE]
	var features: Dictionary[String, Dictionary] = {
		"PROFILE_SOLID": {},
		"PROFILE_FADE": {profile = OutlineStyle.PROFILE_FADE, thickness = 14},
		"PROFILE_BLUR": {profile = OutlineStyle.PROFILE_BLUR, thickness = 14},
		"TECHNIQUE_HULL": {technique = OutlineStyle.TECHNIQUE_HULL},
		"gradient": {gradient = gradient, outline_color = Color.WHITE, thickness = 12},
		"gap = 6": {gap = 6, thickness = 3},
		"gap = -3": {gap = -3, thickness = 3},
		"dash_length = 10": {dash_length = 10, gap = 4},
		"fill_color": {fill_color = Color(Palette.CYAN_LINE, 0.4)},
		"merge_group": {merge_group = true},
		"OCCLUSION_XRAY, hidden_color": {
			occlusion = OutlineStyle.OCCLUSION_XRAY, hidden_color = Palette.ROSE_LINE,
		},
		"OCCLUSION_ONLY_HIDDEN": {occlusion = OutlineStyle.OCCLUSION_ONLY_HIDDEN},
	}
	var rows: Array[Image] = []
	for first: int in range(0, features.size(), 4):
		_begin_row(4, 256)
		for title: String in features.keys().slice(first, first + 4):
			var properties: Dictionary[StringName, Variant] = {outline_color = Palette.CYAN_LINE}
			properties.merge(features[title], true)
			var style := Page.make_style(properties)
			var props: Array[Node3D] = [_figure(Palette.ROOF)]
			if style.merge_group:
				props.append(Props.barrel())
				props[1].position = Vector3(0.5, 0, -0.3)
			_add_tile(title, style, props)
		rows.append(await _draw_row(false))
	return rows


func _show_presets(presets: Array[String], tile_px: int) -> void:
	_begin_row(presets.size(), tile_px)
	for preset: String in presets:
		var style := Page.copy_preset(preset)
		style.pulse_amount = 0.0  # each is shown at its brightest
		style.dash_speed = 0.0
		_add_tile(preset, style, [_prop_for(preset)])


func _prop_for(preset: String) -> Node3D:
	var prop: Node3D
	match preset:
		"hover":
			prop = Props.barrel()
		"neon":
			return Nature.crystal()
		"loot_pulse":
			prop = Props.chest()
		"marching_ants":
			return Nature.pine(1.8)
		"error":
			prop = Props.well()
			prop.scale *= 0.5
		_:
			return _figure(Palette.SLATE)
	prop.scale *= 1.4
	return prop


func _figure(cloth: Color) -> Figure:
	var figure := Figure.new(cloth)
	figure.process_mode = Node.PROCESS_MODE_DISABLED
	figure.ready.connect(figure._process.bind(0.0))  # the same stride in every tile
	return figure


func _set_up_view() -> void:
	_view.world_3d = World3D.new()
	_view.world_3d.environment = _environment
	_view.msaa_3d = Viewport.MSAA_4X
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_environment.background_mode = Environment.BG_COLOR
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_environment.ambient_light_color = Color("c4c8e8")
	_camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	_camera.size = TILE_METRES
	_camera.far = 30.0
	_camera.rotation_degrees.x = -18.0
	_camera.position = Vector3(0, 0.74, 0) + _camera.basis.z * 10.0
	_sun.rotation_degrees = Vector3(-45, -35, 0)
	_view.add_child(_camera)
	_view.add_child(_sun)
	root.add_child(_view)


func _begin_row(tile_count: int, tile_px: int) -> void:
	if _row:
		_row.free()
	_captions.clear()
	_view.size = Vector2i(tile_count * tile_px, tile_px)
	_row = Node3D.new()
	_row.position.x = -TILE_METRES * (tile_count - 1) / 2.0
	_view.add_child(_row)


## A style that shows through walls gets one in front of it.
func _add_tile(title: String, style: OutlineStyle, props: Array[Node3D]) -> void:
	var tile := Node3D.new()
	tile.position.x = TILE_METRES * _captions.size()
	_row.add_child(tile)
	for prop: Node3D in props:
		var outline := Outline3D.new()
		outline.style = style
		prop.rotation_degrees.y = -30.0
		prop.add_child(outline)
		tile.add_child(prop)
	if style.occlusion != OutlineStyle.OCCLUSION_HIDE:
		var wall := Props.wall(3, 4)
		wall.position = Vector3(0, 0.15, 0.8)
		tile.add_child(wall)

	var caption := Look.label(title, 13)
	caption.position = Vector2(_view.size.y * _captions.size(), _view.size.y - 21)
	caption.size.x = _view.size.y
	caption.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_captions.append(caption)
	_row.add_child(caption)


func _draw_row(bright: bool) -> Image:
	_environment.background_color = BRIGHT if bright else Palette.NIGHT
	_environment.ambient_light_energy = 0.9 if bright else 0.4
	_sun.light_energy = 1.1 if bright else 0.55
	for caption: Label in _captions:
		caption.add_theme_color_override("font_color", Palette.NIGHT if bright else BRIGHT)
	for _frame: int in 2:
		await RenderingServer.frame_post_draw
	return _view.get_texture().get_image()


func _save(rows: Array[Image], file: String) -> void:
	var size := rows[0].get_size()
	var sheet := Image.create_empty(size.x, size.y * rows.size(), false, rows[0].get_format())
	for i: int in rows.size():
		sheet.blit_rect(rows[i], Rect2i(Vector2i.ZERO, size), Vector2i(0, size.y * i))
	var path := _folder.path_join(file)
	if sheet.save_jpg(path, JPEG_QUALITY) == OK:
		print(path)
	else:
		_failed = true
