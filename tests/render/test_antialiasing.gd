extends "support/view_suite.gd"
## Under each kind of antialiasing and upscaling, a line is as even and as steady as ordinary
## geometry. The reference is a twin view in which a larger red ball stands in for the line.

const RADIUS = 1.0
const RAYS = 48
const SETTLING_FRAMES = 16
const MEASURED_FRAMES = 5
const STEP = Vector3(0.055, 0.02, 0)  # a frame's motion: 1.4 px, in no whole number of pixels

## What a line may add to the reference's error, in rendered pixels. The mask has one sample in a
## pixel, which places an edge to within half of one.
const UNEVEN_PX = 0.5
const SHIMMER_PX = 0.25


func test_msaa(technique):
	await _check_with(technique, {msaa_3d = Viewport.MSAA_4X})


func test_fxaa(technique):
	if is_compatibility():
		return skip("Compatibility has no FXAA")
	await _check_with(technique, {screen_space_aa = Viewport.SCREEN_SPACE_AA_FXAA})


func test_smaa(technique):
	if is_compatibility():
		return skip("Compatibility has no SMAA")
	await _check_with(technique, {screen_space_aa = Viewport.SCREEN_SPACE_AA_SMAA})


func test_taa(technique):
	if not is_forward_plus():
		return skip("only Forward+ has TAA")
	await _check_with(technique, {use_taa = true})


func test_fsr(technique):
	if not is_forward_plus():
		return skip("only Forward+ has FSR")
	await _check_with(technique, {scaling_3d_mode = Viewport.SCALING_3D_MODE_FSR, scaling_3d_scale = 0.67})


func test_fsr2(technique):
	if not is_forward_plus():
		return skip("only Forward+ has FSR2")
	await _check_with(technique, {scaling_3d_mode = Viewport.SCALING_3D_MODE_FSR2, scaling_3d_scale = 0.67})


## Neither the frustum's offset may be taken for jitter, nor the floor for a far background.
func test_msaa_leaves_no_seam_on_a_floor_in_an_off_axis_view(technique):
	stage.add_floor().material_override = Stage.paint(Color.GREEN)
	stage.camera.set_frustum(0.6, Vector2(0.1, -0.05), 1.0, 100.0)
	stage.msaa_3d = Viewport.MSAA_4X
	var box = stage.add_shape(Meshes.box(), Vector3(0, 1, 0))
	box.rotation.y = 0.6
	stage.add_outline(box, {technique = technique, thickness = WIDTH})
	var picture = await stage.capture()
	var distances = (await stage.silhouette(box)).distances()
	var floor_seen = Expectation.new(distances.size())
	floor_seen.ignoring_where(func(i): return distances[i] > WIDTH / 2.0)
	check_values(picture, picture.amounts(Picture.GREEN), floor_seen, "floor beside the shape")


func test_msaa_leaves_no_pinholes_over_the_nose_of_a_step():
	stage.add_floor(25.0).hide()
	stage.msaa_3d = Viewport.MSAA_4X
	var step = stage.add_scenery(Meshes.box(12, 4, 2.8), Vector3(0, -2, 0))
	step.material_override = Stage.paint(Color.GREEN)
	step.rotation.y = 0.15
	var box = stage.add_shape(Meshes.box(), Vector3(0, 1, 0))
	stage.add_outline(box, {thickness = 12})
	var picture = await stage.capture()
	var distances = (await stage.silhouette(box)).distances()
	var step_seen = Expectation.new(distances.size())
	step_seen.ignoring_where(func(i): return distances[i] > 10.0)
	check_values(picture, picture.amounts(Picture.GREEN), step_seen, "step beside the shape")


func _check_with(technique, settings):
	stage.resize(Vector2i(104, 88))
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	stage.camera.cull_mask = 1
	var twin = add_view(stage.size, stage.camera.position)
	twin.get_camera_3d().set_orthogonal(stage.camera.size, stage.camera.near, stage.camera.far)
	for setting in settings:
		stage.set(setting, settings[setting])
		twin.set(setting, settings[setting])

	var ball = stage.add_shape(Meshes.sphere(RADIUS), Vector3(-0.4, -0.15, 0))
	var outline = stage.add_outline(ball, {technique = technique, thickness = WIDTH})
	var stand_in = stage.add_shape(Meshes.sphere(RADIUS + WIDTH / Stage.PX_PER_UNIT), Vector3(0, 0, -2), ball)
	stand_in.material_override = Stage.paint(Color.RED)
	stand_in.layers = 2
	outline.cameras = [stage.camera.get_path()]
	outline.exclude = [stand_in.get_path()]

	var temporal = stage.use_taa or stage.scaling_3d_mode == Viewport.SCALING_3D_MODE_FSR2
	await draw_frames(SETTLING_FRAMES if temporal else 1)
	await _compare(twin, ball, Vector3.ZERO, 0.0, "still")
	# The engine gives blended surfaces no motion vectors, so a screen line may trail by a frame.
	var trails = temporal and technique == OutlineStyle.TECHNIQUE_SCREEN
	await _compare(twin, ball, STEP, STEP.length() * Stage.PX_PER_UNIT if trails else 0.0, "moving")


func _compare(twin, ball, step, trail_px, what):
	for i in MEASURED_FRAMES if step else 0:
		ball.position += step
		await stage.draw()
	var line = []
	var reference = []
	for i in MEASURED_FRAMES:
		ball.position += step
		var centre = stage.camera.unproject_position(ball.position)
		line.append(_edge_errors(await stage.capture(what), centre))
		var picture = Picture.new(twin.get_texture().get_image())
		stage.save(picture.image, "reference")
		reference.append(_edge_errors(picture, centre))
	var rendered_px = 1.0 / stage.scaling_3d_scale
	var allowed = _worst(reference) + UNEVEN_PX * rendered_px + trail_px
	check_near(_worst(line), 0.0, allowed, what + ": the worst error")
	allowed = _worst_change(reference) + (UNEVEN_PX if step else SHIMMER_PX) * rendered_px + trail_px / 2
	check_near(_worst_change(line), 0.0, allowed, what + ": the worst change between frames")


## Along each ray from the centre, how much too long the covered stretch is, and then the blue one.
func _edge_errors(picture, centre):
	var red = picture.amounts(Picture.RED)
	var blue = picture.amounts(Picture.BLUE)
	var radius_px = RADIUS * Stage.PX_PER_UNIT
	var errors = []
	for ray in RAYS:
		var direction = Vector2.from_angle(TAU * ray / RAYS)
		var sums = Vector2.ZERO
		for i in 40:  # half-pixel steps, from 7 px inside the shape
			var at = centre + direction * (radius_px - 6.75 + 0.5 * i)
			sums += 0.5 * Vector2(_sample(red, at), _sample(blue, at))
		errors.append_array([sums.x + sums.y - 7.0 - WIDTH, sums.y - 7.0])
	return errors


func _sample(values, at):
	var corner = (at - Vector2(0.5, 0.5)).floor()
	var share = at - Vector2(0.5, 0.5) - corner
	var i = int(corner.y) * stage.size.x + int(corner.x)
	var below = i + stage.size.x
	return lerpf(
		lerpf(values[i], values[i + 1], share.x), lerpf(values[below], values[below + 1], share.x), share.y
	)


func _worst(frames):
	return frames.map(func(errors): return maxf(errors.max(), -errors.min())).max()


func _worst_change(frames):
	var worst = 0.0
	for frame in range(1, frames.size()):
		for i in frames[frame].size():
			worst = maxf(worst, absf(frames[frame][i] - frames[frame - 1][i]))
	return worst
