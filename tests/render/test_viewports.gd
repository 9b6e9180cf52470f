extends "support/suite.gd"
## Anti-aliasing, resolution scale, size, stretch, and kinds of viewport.

const WIDTH = 10


func test_msaa_leaves_no_seam(technique):
	_add_ball(technique)
	stage.msaa_3d = Viewport.MSAA_4X
	# Samples lie up to half a pixel from the centre at which the silhouette is judged.
	await _check_resampled_line(technique, 0.5)


func test_width_ignores_a_lower_3d_scale(technique):
	_add_ball(technique)
	for scale in [0.5, 0.77]:
		stage.scaling_3d_scale = scale
		# Bilinear upscaling spreads an edge by one rendered pixel each way.
		await _check_resampled_line(technique, 1.0 / scale)


func test_width_ignores_supersampling(technique):
	_add_ball(technique)
	stage.scaling_3d_scale = 2.0
	await _check_resampled_line(technique, 0.5)  # four samples a pixel, as with MSAA


func test_line_follows_a_resize(technique):
	_add_ball(technique)
	for size in [Vector2i(251, 133), Vector2i(97, 203)]:
		await stage.draw()
		stage.resize(size)
		await check_outline(WIDTH, technique)


func test_width_scales_with_the_stretch(technique):
	_add_ball(technique)
	stage.size_2d_override = stage.size / 2
	stage.size_2d_override_stretch = true
	await check_outline(2 * WIDTH, technique)


func test_line_is_drawn_in_the_main_window(technique):
	var window = stage.get_tree().root
	var scene = stage.add_group(window)
	var camera = Camera3D.new()
	camera.position.z = 4
	camera.environment = stage.environment
	scene.add_child(camera)
	var ball = stage.add_shape(Meshes.sphere(), Vector3.ZERO, scene)
	window.disable_3d = false
	var plain = await stage.capture("plain", window)
	stage.add_outline(ball, {technique = technique, thickness = WIDTH})
	var picture = await stage.capture("outlined", window)
	window.disable_3d = true
	scene.free()
	check_picture(picture, Expectation.line(plain.silhouette(), WIDTH, technique))


func test_each_world_shows_only_its_own_lines(technique):
	_add_ball(technique)
	var other = Stage.new(stage.picture_folder.path_join("other"))
	other.resize(Vector2i(120, 100))
	stage.add_sibling(other)
	var ball = other.add_shape(Meshes.sphere(0.6), Vector3(-1, -0.5, 0))
	other.add_outline(ball, {technique = technique, thickness = 3})
	await check_outline(WIDTH, technique)
	var picture = await other.capture()
	check_picture(picture, Expectation.line(await other.silhouette(), 3, technique), "other line")
	other.queue_free()


func _add_ball(technique):
	var ball = stage.add_shape(Meshes.sphere(1.3), Vector3(0.5, 0.3, 0))
	stage.add_outline(ball, {technique = technique, thickness = WIDTH})


## Where the view blurs each edge by spread_px, the line and the shape mix, and the line may tuck a
## pixel over the shape. No background may show between them, and the mean width is still right.
func _check_resampled_line(technique, spread_px):
	var picture = await stage.capture()
	var plain = await stage.capture_plain()
	var silhouette = plain.silhouette()
	var distances = silhouette.distances()
	var insets = silhouette.insets()
	var share = Expectation.HULL_SHARE if technique == OutlineStyle.TECHNIQUE_HULL else 1.0
	var reach_px = share * WIDTH - 0.5 - spread_px
	var line = Expectation.band(silhouette, reach_px, WIDTH + 1.5 + spread_px)
	var seam = Expectation.new(distances.size())
	seam.highs.fill(INF)
	var filled = picture.amounts(Picture.RED)
	var shape = picture.amounts(Picture.BLUE)
	for i in filled.size():
		filled[i] += shape[i]
		if distances[i] <= 1.0 + spread_px:
			seam.lows[i] = 1.0 - 2 * Expectation.ROUNDING  # two channels are rounded
	line.ignoring_where(func(i): return distances[i] + insets[i] <= 1.5 + spread_px)
	check_picture(picture, line)
	check_values(picture, filled, seam, "line and shape together")

	var outer_radius = sqrt((picture.area(Picture.RED) + picture.area(Picture.BLUE)) / PI)
	check_near(outer_radius - sqrt(plain.area(Picture.BLUE) / PI), WIDTH, 1.0, "the mean width")
