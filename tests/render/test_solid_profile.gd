extends "support/suite.gd"
## The screen technique's solid line is as wide as asked, whatever the shape.


func test_narrow_lines_are_within_a_pixel():
	await _check_widths(_add_box_and_ball(), [1, 2, 2.5, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33])


func test_wide_lines_are_within_a_pixel():
	stage.resize(Vector2i(600, 580))
	await _check_widths(_add_box_and_ball(), [48, 64, 100, 128, 200, 256])


func test_line_rounds_a_sharp_corner():
	var spike = PrismMesh.new()
	spike.size = Vector3(1, 3.5, 0.5)
	var shape = stage.add_shape(spike)
	shape.rotation = Vector3(0.2, 0.3, 1.1)
	await _check_widths(shape, [1, 4, 20])


func test_line_enters_a_hole_and_closes_it_when_wide():
	await _check_widths(stage.add_shape(Meshes.torus()), [1, 6, 20, 26])


func test_line_surrounds_parts_a_pixel_thin():
	var group = stage.add_group()
	for angle in [0.0, 0.4, PI / 2]:
		var rod = stage.add_shape(Meshes.box(4, 0.05, 0.05), Vector3(0.01, 0.01, 0), group)
		rod.rotation.z = angle
	stage.add_shape(Meshes.box(0.06), Vector3(2.52, -1.52, 0), group)
	await _check_widths(group, [1, 4, 16])


func test_line_surrounds_a_flat_shape():
	var card = stage.add_shape(Meshes.quad(3, 2))
	card.rotation = TILT
	await _check_widths(card, [1, 8])


func test_line_surrounds_mirrored_shapes():
	var group = _add_box_and_ball()
	# One-sided, so that it is lost if a mirror turns the culling round.
	stage.add_shape(Meshes.quad(1), Vector3(2.5, -1.5, 0), group)
	group.scale.x = -1
	await _check_widths(group, [5])


func test_face_turned_away_has_no_line():
	var card = stage.add_shape(Meshes.quad())
	card.rotation.y = PI
	stage.add_outline(card)
	await check_no_outline()


func test_parts_far_apart_each_have_a_line():
	var group = stage.add_group()
	for at in [Vector3(-3, 2, 0), Vector3(3, -2, 0), Vector3(8, 6, -30), Vector3(0, 0, 7)]:
		stage.add_shape(Meshes.sphere(0.3), at, group)
	await _check_widths(group, [6])


func test_outer_edge_is_smooth():
	var bar = stage.add_shape(Meshes.quad(12, 4), Vector3(0, -2, 0))
	var outline = stage.add_outline(bar)
	for slope in [1.0 / 5.3, -1.0 / 12.7]:
		bar.rotation.z = atan(slope)
		for width in [2, 4, 16]:
			outline.style.thickness = width
			var offsets = _edge_offsets(await stage.capture(), slope)
			# A staircase strays over a whole pixel. Half of that no longer shows as steps.
			check_near(
				offsets.max() - offsets.min(), 0.0, 0.5,
				"the wobble of a %d px line at slope %.2f" % [width, slope]
			)


## For each of the middle columns, the height of the line's upper edge above a straight line.
func _edge_offsets(picture, slope):
	var line = picture.amounts(Picture.RED)
	var shape = picture.amounts(Picture.BLUE)
	var offsets = []
	for x in range(48, picture.size.x - 48):
		var height = 0.0
		for y in picture.size.y / 2 + 24:
			height += line[y * picture.size.x + x] + shape[y * picture.size.x + x]
		offsets.append(height - slope * x)
	return offsets


func _add_box_and_ball():
	var group = stage.add_group()
	stage.add_shape(Meshes.box(1.5), Vector3(-0.5, 0, 0), group).rotation = TILT
	stage.add_shape(Meshes.sphere(0.7), Vector3(0.8, 0.3, 0), group)
	return group


func _check_widths(target, widths_px):
	var silhouette = await stage.silhouette()
	var outline = stage.add_outline(target)
	for width in widths_px:
		outline.style.thickness = width
		var picture = await stage.capture("%s-px" % width)
		check_picture(picture, Expectation.line(silhouette, width), "line of %s px" % width)
