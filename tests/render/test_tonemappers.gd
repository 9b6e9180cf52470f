extends "support/suite.gd"
## How far each tonemapper moves a picked colour, on a plain unshaded material and on a line.
## With KEEP_PICTURES=1, the figures of docs/styles.md are left in delta-e.md beside the pictures.

const TONEMAPPERS = {
	Linear = Environment.TONE_MAPPER_LINEAR,
	Reinhard = Environment.TONE_MAPPER_REINHARDT,
	Filmic = Environment.TONE_MAPPER_FILMIC,
	ACES = Environment.TONE_MAPPER_ACES,
	AgX = Environment.TONE_MAPPER_AGX,
}
const COLORS = [
	"ffffff", "808080", "17101f", "ff0000", "00ff00", "0000ff",
	"ffc233", "ff4f42", "5ce6ff", "7dffb8", "cf8bff", "3f8f5a",
]
const MUTED = ["808080", "3f8f5a"]
const JUST_NOTICEABLE = 2.3  # in CIE 1976 delta E
const WIDTH = 8


func test_line_is_nearer_the_picked_color_than_a_plain_material(technique):
	_add_swatches(technique)
	var table = "| Tonemapper | White | Plain, mean | Plain, worst | Line, mean | Line, worst |\n"
	for title in TONEMAPPERS:
		stage.environment.tonemap_mode = TONEMAPPERS[title]
		for white in [1.0, 6.0] if title in ["Reinhard", "Filmic", "ACES"] else [1.0]:
			stage.environment.tonemap_white = white
			var image = (await stage.capture(title)).image
			var plain = _errors(image, 0)
			var line = _errors(image, 6 + WIDTH / 2)
			var what = "under %s with a white of %s" % [title, white]
			for i in COLORS.size():
				var limit = JUST_NOTICEABLE + (0.0 if COLORS[i] in MUTED else plain[i])
				check(line[i] <= limit, "%s %s is off by %.1f, plain by %.1f" % [COLORS[i], what, line[i], plain[i]])
			if _mean(plain) > JUST_NOTICEABLE:
				check(_mean(line) < _mean(plain), "the correction does not help " + what)
			table += "| %s | %d | %.1f | %.1f | %.1f | %.1f |\n" % [
				title, white, _mean(plain), plain.max(), _mean(line), line.max(),
			]
	FileAccess.open(stage.picture_folder.path_join("delta-e.md"), FileAccess.WRITE).store_string(table)


func test_line_keeps_its_color_under_exposure(technique):
	_add_swatches(technique)
	for title in ["Linear", "Filmic"]:
		stage.environment.tonemap_mode = TONEMAPPERS[title]
		for exposure in [0.6, 2.0]:
			stage.environment.tonemap_exposure = exposure
			var errors = _errors((await stage.capture()).image, 6 + WIDTH / 2)
			for color in MUTED:
				var what = "the error of %s under %s at %s" % [color, title, exposure]
				check_near(errors[COLORS.find(color)], 0.0, JUST_NOTICEABLE, what)


func test_correction_causes_no_bloom(technique):
	for swatch in _add_swatches(technique):
		swatch.material_override.albedo_color = Color.BLACK
	stage.environment.glow_blend_mode = Environment.GLOW_BLEND_MODE_ADDITIVE
	stage.environment.glow_intensity = 1.0
	stage.environment.tonemap_white = 6.0
	for title in TONEMAPPERS:
		stage.environment.tonemap_mode = TONEMAPPERS[title]
		for exposure in [1.0, 0.6]:
			stage.environment.tonemap_exposure = exposure
			stage.environment.glow_enabled = true
			var image = (await stage.capture(title)).image
			var brightest = 0
			for i in COLORS.size():
				var beside = image.get_pixelv(_middle(i) + Vector2i(6 + WIDTH + 3, 0))
				brightest = max(brightest, beside.r8, beside.g8, beside.b8)
			check_near(brightest, 0, 1, "the halo under %s at an exposure of %s" % [title, exposure])


## Squares 12 pixels wide, each with a line of its own colour.
func _add_swatches(technique):
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var swatches = []
	for i in COLORS.size():
		var at = stage.camera.project_position(_middle(i), Stage.CAMERA_DISTANCE)
		var swatch = stage.add_shape(Meshes.box(0.5), at)
		swatch.material_override.albedo_color = Color(COLORS[i])
		stage.add_outline(swatch, {technique = technique, thickness = WIDTH, outline_color = Color(COLORS[i])})
		swatches.append(swatch)
	return swatches


func _middle(index):
	return Vector2i(index % 4, index / 4) * 48 + Vector2i(24, 24)


func _errors(image, offset_px):
	return range(COLORS.size()).map(func(i):
		var shown = image.get_pixelv(_middle(i) + Vector2i(offset_px, 0))
		return _lab(shown).distance_to(_lab(Color(COLORS[i])))
	)


## CIE 1976 L*a*b*, under D65.
func _lab(srgb):
	var linear = srgb.srgb_to_linear()
	var rgb = Vector3(linear.r, linear.g, linear.b)
	var f = Vector3(
		rgb.dot(Vector3(0.4124, 0.3576, 0.1805)) / 0.9505,
		rgb.dot(Vector3(0.2126, 0.7152, 0.0722)),
		rgb.dot(Vector3(0.0193, 0.1192, 0.9505)) / 1.089
	)
	for i in 3:
		f[i] = pow(f[i], 1.0 / 3.0) if f[i] > 0.008856 else 7.787 * f[i] + 16.0 / 116.0
	return Vector3(116.0 * f.y - 16.0, 500.0 * (f.x - f.y), 200.0 * (f.y - f.z))


func _mean(values):
	return values.reduce(func(sum, value): return sum + value, 0.0) / values.size()
