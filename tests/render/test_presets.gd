extends "support/suite.gd"
## The styles in addons/limn/styles.

const FOLDER = "res://addons/limn/styles/"
## Users' scenes refer to the presets by these.
const UIDS = {
	enemy_behind_wall = "uid://bkixc5gqmu6gr",
	error = "uid://b3wvbpk5siuux",
	hover = "uid://8xidr82yne4g",
	loot_pulse = "uid://bu20yjdf36kgh",
	marching_ants = "uid://jk1w4t87nwjq",
	neon = "uid://1pwfaevc87pu",
	selection = "uid://b6qcu14c7bu1x",
	toon_ink = "uid://c3eh4348508p",
}
const TONEMAPPERS = [
	Environment.TONE_MAPPER_LINEAR, Environment.TONE_MAPPER_FILMIC,
	Environment.TONE_MAPPER_ACES, Environment.TONE_MAPPER_AGX,
]
## In 8-bit steps of the channel that changes most: a quarter of the range.
const PLAIN_TO_SEE = 64


func test_presets_keep_their_uids():
	check_equal(DirAccess.get_files_at(FOLDER).size(), UIDS.size(), "the count of presets")
	for preset in UIDS:
		check_equal(load(UIDS[preset]).resource_path, FOLDER + preset + ".tres", "the path")


func test_presets_stand_out_on_bright_and_dark_under_each_tonemapper():
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var walls = []
	for i in UIDS.size():
		var at = stage.camera.project_position(_tile(i).get_center(), Stage.CAMERA_DISTANCE)
		var style = load(FOLDER + UIDS.keys()[i] + ".tres").duplicate()
		style.pulse_amount = 0.0
		stage.add_outline(stage.add_shape(Meshes.sphere(0.5), at)).style = style
		if style.occlusion == OutlineStyle.OCCLUSION_ONLY_HIDDEN:
			walls.append(stage.add_scenery(Meshes.quad(), at + Vector3.BACK))
	for backdrop in [Color("e4e2d8"), Color("1b1e33")]:
		stage.environment.background_color = backdrop
		walls[0].material_override.albedo_color = backdrop
		for tonemapper in TONEMAPPERS:
			stage.environment.tonemap_mode = tonemapper
			var changes = (await stage.capture()).differences(await stage.capture_plain())
			for i in UIDS.size():
				if UIDS.keys()[i] == "toon_ink" and backdrop.v < 0.5:
					continue  # ink is meant to vanish in the dark
				var count = _count_plain_to_see(changes, _tile(i))
				check(count >= 37, "%s on %s under tonemapper %d shows in only %d pixels, not half its loop" % [
					UIDS.keys()[i], backdrop.to_html(false), tonemapper, count,
				])


func _tile(index):
	return Rect2i(Vector2i(index % 4 * 48, index / 4 * 72), Vector2i(48, 72))


func _count_plain_to_see(changes, tile):
	var count = 0
	for y in range(tile.position.y, tile.end.y):
		for x in range(tile.position.x, tile.end.x):
			count += int(changes[y * stage.size.x + x] >= PLAIN_TO_SEE)
	return count
