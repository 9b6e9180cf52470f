extends "support/view_suite.gd"
## Lines that show through the scene. The visible stretch is red and the hidden one green.

const XRAY = {occlusion = OutlineStyle.OCCLUSION_XRAY, hidden_color = Color.GREEN}
const ONLY_HIDDEN = {occlusion = OutlineStyle.OCCLUSION_ONLY_HIDDEN, hidden_color = Color.GREEN}


func test_hidden_stretch_takes_the_hidden_color(technique):
	await _check_behind(_add_wall(), add_ball(technique, XRAY, 1.5), technique)


func test_only_the_hidden_stretch_is_drawn(technique):
	await _check_behind(_add_wall(), add_ball(technique, ONLY_HIDDEN, 1.5), technique)


func test_clear_hidden_color_is_the_line_color(technique):
	_add_wall()
	var style = {occlusion = OutlineStyle.OCCLUSION_XRAY, outline_transparency = 0.5}
	var ball = add_ball(technique, style, 1.5)
	var picture = await stage.capture()
	var line = Expectation.line(await stage.silhouette(ball), WIDTH, technique)
	check_picture(picture, line.translucent(0.5))


func test_concave_shape_behind_a_wall(technique):
	await _check_behind(_add_wall(), _outlined(_add_ring(), technique, XRAY), technique)


func test_shape_of_many_parts_behind_a_wall(technique):
	await _check_behind(_add_wall(), _outlined(_add_cluster(), technique, XRAY), technique)


func test_orthographic_camera(technique):
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	await _check_behind(_add_wall(), _outlined(_add_cluster(), technique, XRAY), technique)


func test_shape_behind_another_with_the_same_style(technique):
	var front = stage.add_shape(Meshes.sphere(1.2), Vector3(1, 0, 4))
	_outlined(front, technique, ONLY_HIDDEN)
	await _check_behind(front, add_ball(technique, ONLY_HIDDEN, 1.5), technique)


func test_line_survives_occlusion_culling(technique):
	var wall = stage.add_shape(Meshes.quad(20), Vector3(0, 0, 6))
	var occluder = OccluderInstance3D.new()
	occluder.occluder = QuadOccluder3D.new()
	occluder.occluder.size = Vector2(20, 20)
	wall.add_child(occluder)
	var ball = add_ball(technique, XRAY)
	var outline = ball.get_child(0)
	var line = Expectation.line(await stage.silhouette(ball), WIDTH, technique)
	stage.use_occlusion_culling = true
	outline.enabled = false
	# The engine builds its occluders on a thread, and waits some frames before it culls.
	for i in 200:
		await stage.draw()
		if _objects_drawn() == 1:
			break
	check_equal(_objects_drawn(), 1, "the number of objects left by the culling")
	outline.enabled = true
	for occlusion in [OutlineStyle.OCCLUSION_XRAY, OutlineStyle.OCCLUSION_ONLY_HIDDEN]:
		outline.style.occlusion = occlusion
		await draw_frames(12)
		check_picture(await stage.capture(), line, "hidden line", Picture.GREEN)


func test_nearer_hidden_line_covers_a_further_one(technique):
	stage.add_scenery(Meshes.quad(20), Vector3(0, 0, 5))
	var balls = [stage.add_shape(Meshes.sphere()), stage.add_shape(Meshes.sphere())]
	for ball in balls:
		_outlined(ball, technique, XRAY)
	for near in 2:  # they trade places, so the order in which they were made cannot decide
		balls[near].position = Vector3(-0.6, 0, 1.5)
		balls[1 - near].position = Vector3(0.7, 0, -1.5)
		balls[near].get_child(0).style.hidden_color = Color.RED
		balls[1 - near].get_child(0).style.hidden_color = Color.GREEN
		var picture = await stage.capture()
		check_picture(picture, Expectation.line(await stage.silhouette(balls[near]), WIDTH, technique))


## Each ball overlaps the next, and they lie in another order on each round.
func test_hidden_line_of_each_in_a_crowd_is_drawn_over_those_behind_it():
	var technique = OutlineStyle.TECHNIQUE_HULL
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	stage.add_scenery(Meshes.quad(20), Vector3(0, 0, 5))
	var balls = range(30).map(func(_i): return stage.add_shape(Meshes.sphere(0.5)))
	for ball in balls:
		_outlined(ball, technique, XRAY)
	for turn in 2:
		for i in balls.size():
			balls[i].position = Vector3(0.7 * (i % 10 - 4.5), 2.0 * (i / 10 - 1), -1.5 * (i % 10) - 0.1 * (i / 10))
		var picture = await stage.capture()
		var green = picture.amounts(Picture.GREEN)
		for ball in balls:
			var over_next = ball.position + Vector3.RIGHT * (0.5 + WIDTH / 2.0 / Stage.PX_PER_UNIT)
			var pixel = Vector2i(stage.camera.unproject_position(over_next))
			check(green[pixel.y * picture.size.x + pixel.x] > 0.9, "no line at %s" % pixel)
		balls.reverse()


func test_shape_never_hides_itself(technique):
	for add in [_add_ring, _add_cluster]:
		var shape = _outlined(add.call(), technique, ONLY_HIDDEN)
		for msaa in [Viewport.MSAA_DISABLED, Viewport.MSAA_4X]:
			stage.msaa_3d = msaa
			await check_no_outline("shape with MSAA %d" % msaa)
		shape.free()


func test_jitter_does_not_make_a_shape_hide_itself(technique):
	if not is_forward_plus():
		return skip("only Forward+ has TAA")
	stage.use_taa = true
	_outlined(_add_cluster(), technique, ONLY_HIDDEN)
	for i in 6:
		check_equal((await stage.capture()).area(Picture.GREEN), 0.0, "the hidden line's area")


func test_floor_does_not_hide_what_rests_on_it(technique):
	stage.add_floor()
	var box = stage.add_shape(Meshes.box(), Vector3(-1.6, 1, 0))
	box.rotation.y = 0.6
	_outlined(box, technique, ONLY_HIDDEN)
	_outlined(stage.add_shape(Meshes.sphere(), Vector3(2, 1, 0)), technique, ONLY_HIDDEN)
	await check_no_outline()


func test_half_buried_shape(technique):
	stage.add_floor()
	var ball = _outlined(stage.add_shape(Meshes.sphere(1.6)), technique, XRAY)
	var picture = await stage.capture()
	var whole = await stage.silhouette(ball)
	_check_unbroken(picture, whole, technique)

	# The silhouette meets the floor on the row of the ball's centre. The colour may change within
	# four widths of that: the line there lies over the floor on both sides, and changes gradually.
	var row = stage.camera.unproject_position(ball.position).y
	var is_above = func(i): return i / stage.size.x < row + 4 * WIDTH
	var is_below = func(i): return i / stage.size.x > row - 4 * WIDTH
	var nothing = func(): return Expectation.new(stage.size.x * stage.size.y)
	check_values(picture, picture.amounts(Picture.RED), nothing.call().ignoring_where(is_above), "red")
	check_values(
		picture, picture.amounts(Picture.GREEN), nothing.call().ignoring_where(is_below), "green"
	)


func _add_wall():
	return stage.add_shape(Meshes.quad(4, 8), Vector3(2, 0, 4))


func _add_ring():
	var ring = stage.add_shape(Meshes.torus(1.1, 2.3))
	ring.rotation = Vector3(0.6, 0, 0.4)
	return ring


func _add_cluster():
	var group = stage.add_group()
	stage.add_shape(Meshes.sphere(1.2), Vector3(-0.8, 0.5, -3), group)
	stage.add_shape(Meshes.sphere(0.8), Vector3(0, -0.2, 2), group)
	stage.add_shape(Meshes.sphere(0.9), Vector3(1.2, 0.4, 0), group)
	return group


func _outlined(shape, technique, style):
	stage.add_outline(shape, style.merged({technique = technique, thickness = WIDTH}))
	return shape


func _objects_drawn():
	return stage.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_OBJECTS_IN_FRAME)


## The two colours make one line. A hull also draws the contours inside a silhouette.
func _check_unbroken(picture, silhouette, technique):
	var both = picture.amounts(Picture.RED)
	var green = picture.amounts(Picture.GREEN)
	for i in both.size():
		both[i] = minf(both[i] + green[i], 1.0)  # a mix of the two sums to more in sRGB
	var line = Expectation.line(silhouette, WIDTH, technique)
	if technique == OutlineStyle.TECHNIQUE_HULL:
		line.ignoring(silhouette)
	check_values(picture, both, line, "both stretches")


## The colour may change a pixel to either side of the occluder's edge.
func _check_behind(occluder, shape, technique):
	var picture = await stage.capture()
	var whole = await stage.silhouette(shape)
	var cover = await stage.silhouette(occluder)
	var to_cover = cover.distances()
	var insets = cover.insets()
	var hidden = Expectation.line(whole, WIDTH, technique)
	var seen = Expectation.new(insets.size())
	if shape.get_child(-1).style.occlusion == OutlineStyle.OCCLUSION_XRAY:
		_check_unbroken(picture, whole, technique)
		seen.highs.fill(1.0)
	for i in insets.size():
		hidden.lows[i] *= float(insets[i] > 1.0)
		hidden.highs[i] *= float(to_cover[i] <= 1.0)
		seen.highs[i] *= float(insets[i] <= 1.0)
	check_picture(picture, hidden, "hidden stretch", Picture.GREEN)
	check_values(picture, picture.amounts(), seen, "visible stretch")
