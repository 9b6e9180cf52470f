extends "support/suite.gd"
## Dashes, measured along the middle of the line. Paths run clockwise from the top of the shape.

const WIDTH = 4.0
const DASH = 10.0
const STEP_PX = 0.25
## Each end of a dash is placed from a mask of whole pixels.
const LENGTH_TOLERANCE_PX = 1.25
## Each corner of a shape adds most of a pixel to one run, and so this share to their mean.
const LENGTH_BIAS = 0.02
## The silhouette itself moves in whole pixels, so this much motion cannot be told from its own.
const SWIM_TOLERANCE_PX = 1.25

## The middle of the shape, or of a group's first member, in pixels from the origin.
var _anchor_x = 0.0


func test_dashes_are_even_on_a_curve():
	var style = _add_dashed(Meshes.sphere(2.0)).style
	for dash in [4.0, 7.0, 10.0, 20.0]:
		style.dash_length = dash
		await _check_even(_path(Vector2.ZERO, 48 + WIDTH / 2), dash)


func test_dashes_are_even_on_straight_and_slanted_edges():
	var card = _add_dashed(Meshes.quad(4, 3)).get_parent()
	for degrees in [0.0, 5.0, 22.5, 45.0, 70.0]:
		card.rotation_degrees.z = -degrees
		await _check_even(_path(Vector2(48, 36), WIDTH / 2, deg_to_rad(degrees)), DASH)


func test_dashes_are_even_in_a_hole():
	_add_dashed(Meshes.torus(1.5, 2.5))
	await _check_even(_path(Vector2.ZERO, 36 - WIDTH / 2), DASH)
	await _check_even(_path(Vector2.ZERO, 60 + WIDTH / 2), DASH)


func test_dashes_are_even_on_offset_and_inner_lines():
	var outline = _add_dashed(Meshes.sphere(2.0))
	for gap in [6.0, 16.0, -WIDTH, -12.0]:
		outline.style.gap = gap
		await _check_even(_path(Vector2.ZERO, 48 + gap + WIDTH / 2), DASH)
	outline.get_parent().mesh = Meshes.quad(3, 2)
	outline.get_parent().rotation.z = -0.3
	outline.style.gap = 12.0
	await _check_even(_path(Vector2(36, 24), 12 + WIDTH / 2, 0.3), DASH)


## Length is counted as if each turn were an arc, and on the inside of a sharp one it is a mitre.
func test_sharp_inside_corner_shortens_only_the_run_on_it():
	var outline = _add_dashed(Meshes.quad(5, 4))
	outline.style.gap = -12.0
	await _check_even(_path(Vector2(50, 38), 0.0), DASH, (2 - PI / 2) * 10)


func test_dashes_in_world_units_scale_with_the_shape():
	var style = _add_dashed(Meshes.sphere(2.0)).style
	style.thickness_unit = OutlineStyle.UNIT_WORLD
	style.thickness = WIDTH / Stage.PX_PER_UNIT
	style.dash_length = DASH / Stage.PX_PER_UNIT
	await _check_even(_path(Vector2.ZERO, 48 + WIDTH / 2), DASH)
	stage.camera.size *= 1.5
	await _check_even(_path(Vector2.ZERO, (48 + WIDTH / 2) / 1.5), DASH / 1.5)


func test_dashes_march_clockwise_at_the_speed_asked_for():
	var style = _add_dashed(Meshes.sphere(2.0)).style
	var path = _path(Vector2.ZERO, 48 + WIDTH / 2)
	for speed in [30.0, -90.0]:
		style.dash_speed = speed
		var before = await _ends(path)
		for _frame in 2:
			await stage.draw()
		var moves = _moves(before, await _ends(path), path)
		# The mean of 30 ends is good to a tenth of a pixel.
		var expected = speed * 3 / 60
		check_near(_mean(moves), expected, 0.1, "the march at %s" % speed)


func test_dashes_hold_still_as_the_camera_pans():
	var outline = _add_dashed(Meshes.sphere(2.0))
	var pans = range(9).map(func(i): return Vector2(0.23, 0.14) * i)
	await _check_still(_path(Vector2.ZERO, 48 + WIDTH / 2), pans)
	outline.get_parent().mesh = Meshes.quad(4, 3)
	outline.get_parent().rotation.z = -0.3
	await _check_still(_path(Vector2(48, 36), WIDTH / 2, 0.3), pans)
	outline.get_parent().mesh = Meshes.torus(1.5, 2.5)
	await _check_still(_path(Vector2.ZERO, 36 - WIDTH / 2), pans)


func test_dashes_hold_still_as_the_shape_crosses_the_border():
	_add_dashed(Meshes.sphere(2.0))
	for way in [Vector2(1, 0), Vector2(-1, 0), Vector2(0, 0.75), Vector2(0, -0.75)]:
		var pans = [0, 44, 60, 96, 124].map(func(px): return way * px)
		await _check_still(_path(Vector2.ZERO, 48 + WIDTH / 2), pans)


func test_dashes_hold_still_as_the_camera_orbits_a_sphere():
	_add_dashed(Meshes.sphere(2.0))
	stage.camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	var path = _path(Vector2.ZERO, 48 / sqrt(1 - 0.2 * 0.2) + WIDTH / 2)
	var first = await _ends(path)
	for degrees in [4, 11, 22, 37, 45, 68]:
		var turn = Basis.from_euler(Vector3(-degrees / 2.0, degrees, 0) * PI / 180)
		stage.camera.transform = Transform3D(turn, turn.z * Stage.CAMERA_DISTANCE)
		_check_moves(_moves(first, await _ends(path), path), "an orbit of %s degrees" % degrees)


func test_merged_members_share_one_loop_of_dashes():
	var left = _add_dashed(Meshes.quad(3, 3))
	left.get_parent().position.x = -1
	_anchor_x = -Stage.PX_PER_UNIT
	left.style.merge_group = true
	stage.add_outline(stage.add_shape(Meshes.quad(3, 3), Vector3(1, 0, 0.1))).style = left.style
	await _check_even(_path(Vector2(60, 36), WIDTH / 2), DASH)


func test_shape_smaller_than_a_dash_still_has_a_line():
	_add_dashed(Meshes.sphere(0.1)).style.dash_length = 40
	check((await stage.capture()).area() > 20, "the line is gone")


func _add_dashed(mesh):
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	return stage.add_outline(stage.add_shape(mesh), {thickness = WIDTH, dash_length = DASH})


## Points STEP_PX apart round a rectangle with rounded corners, about the origin.
func _path(half_size, radius, turn = 0.0):
	var curve = Curve2D.new()
	curve.add_point(Vector2(0, -half_size.y - radius))
	for quarter in 4:
		var corner = half_size * Vector2(1, -1).rotated(quarter * PI / 2).sign()
		for i in 33:
			var point = corner + Vector2.UP.rotated((quarter + i / 32.0) * PI / 2) * radius
			if point.distance_to(curve.get_point_position(curve.point_count - 1)) > 0.01:
				curve.add_point(point)
	if half_size.x > 0:
		curve.add_point(curve.get_point_position(0))
	var points = PackedVector2Array()
	for i in int(curve.get_baked_length() / STEP_PX):
		points.append(curve.sample_baked(i * STEP_PX).rotated(turn))
	return points


## Where on screen the dashes start and stop: x is the length along the path, y is 1 at a start.
func _ends(path, pan_px = Vector2.ZERO):
	var amounts = (await stage.capture()).amounts()
	var on_screen = Rect2(Vector2.ZERO, stage.size - Vector2i.ONE)
	var ends = []
	var last = NAN
	for i in range(-1, path.size()):
		var at = path[i] + on_screen.get_center() - pan_px
		var amount = _sample(amounts, at) if on_screen.has_point(at) else NAN
		if not is_nan(amount + last) and (amount > 0.5) != (last > 0.5):
			ends.append(Vector2((i - (amount - 0.5) / (amount - last)) * STEP_PX, amount > 0.5))
		last = amount
	return ends


func _sample(amounts, at):
	var i = int(at.y) * stage.size.x + int(at.x)
	var share = at - at.floor()
	var below = i + stage.size.x
	return lerpf(
		lerpf(amounts[i], amounts[i + 1], share.x),
		lerpf(amounts[below], amounts[below + 1], share.x),
		share.y
	)


## There may be one odd dash, with its spaces, opposite the anchor.
func _check_even(path, dash, corner_loss_px = 0.0):
	var ends = await _ends(path)
	var loop = path.size() * STEP_PX
	var lengths = []
	for i in ends.size():
		var length = fposmod(ends[i].x - ends[i - 1].x, loop)
		if _from_opposite(path, ends[i].x - length / 2) > 1.5 * dash:
			lengths.append(length)
	var what = "%.1f px on a loop of %.0f px" % [dash, loop]
	if not check(lengths.size() >= loop / dash - 5, "only %d runs of %s" % [lengths.size(), what]):
		return
	var mean = _mean(lengths)
	var expected = dash - 4 * corner_loss_px / lengths.size()
	check_near(mean, expected, dash * LENGTH_BIAS, "the mean run of " + what)
	check_near(lengths.min(), mean, LENGTH_TOLERANCE_PX + corner_loss_px, "the shortest run of " + what)
	check_near(lengths.max(), mean, LENGTH_TOLERANCE_PX, "the longest run of " + what)


func _check_still(path, pans_px):
	var first
	for pan in pans_px:
		stage.camera.position.x = pan.x / Stage.PX_PER_UNIT
		stage.camera.position.y = -pan.y / Stage.PX_PER_UNIT
		var ends = await _ends(path, pan)
		if first == null:
			first = ends
		else:
			_check_moves(_moves(first, ends, path), "a pan of %s px" % pan)


## The distance along a path from the point opposite its anchor, its top at _anchor_x.
func _from_opposite(path, along_px):
	var anchor = 0
	for i in path.size():
		if path[i - 1].x < _anchor_x and path[i].x >= _anchor_x:
			anchor = i
	return absf(fposmod(along_px - anchor * STEP_PX, path.size() * STEP_PX) - path.size() * STEP_PX / 2)


## How far each end is from the nearest one of its kind before, leaving out the odd dash.
func _moves(before, after, path):
	var loop = path.size() * STEP_PX
	var moves = []
	for end in after:
		if _from_opposite(path, end.x) < DASH:
			continue
		var nearest = INF
		for old in before:
			var move = wrapf(end.x - old.x, -loop / 2, loop / 2)
			if old.y == end.y and absf(move) < absf(nearest):
				nearest = move
		moves.append(nearest)
	return moves


func _check_moves(moves, what):
	if check(moves.size() >= 3, "too few dashes after " + what):
		check_near(moves.map(absf).max(), 0.0, SWIM_TOLERANCE_PX, "the largest move after " + what)


func _mean(values):
	return values.reduce(func(sum, value): return sum + value, 0.0) / values.size()
