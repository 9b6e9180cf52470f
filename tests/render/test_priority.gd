extends "support/suite.gd"
## Which of several outlines shows: by `priority` on one target, and by group among many.


func test_highest_enabled_outline_is_drawn_alone(technique):
	var ball = stage.add_shape(Meshes.sphere())
	var silhouette = await stage.silhouette()
	var selection = stage.add_outline(ball, {technique = technique, thickness = 4})
	var hover = stage.add_outline(ball, {thickness = 10, outline_color = Color.GREEN})
	var thin = Expectation.line(silhouette, 4, technique)
	var wide = Expectation.line(silhouette, 10)
	selection.priority = 1
	await _check_only(thin, Picture.RED, "the higher")
	selection.enabled = false
	await _check_only(wide, Picture.GREEN, "the lower, with the higher off")
	selection.enabled = true
	await _check_only(thin, Picture.RED, "the higher, on again")
	hover.priority = 2
	await _check_only(wide, Picture.GREEN, "the one raised")
	hover.priority = 1
	await _check_only(wide, Picture.GREEN, "the later of two equals")
	hover.free()
	await _check_only(thin, Picture.RED, "the one left")


func test_outline_faded_to_nothing_outranks_until_it_is_disabled(technique):
	var ball = stage.add_shape(Meshes.sphere())
	var silhouette = await stage.silhouette()
	stage.add_outline(ball, {technique = technique, thickness = 6})
	var flash = stage.add_outline(ball, {outline_color = Color.GREEN})
	flash.priority = 1
	flash.strength = 0.0
	await check_no_outline()
	flash.enabled = false
	await _check_only(Expectation.line(silhouette, 6, technique), Picture.RED, "the lower")


func test_three_groups_keep_their_members_colors_and_widths(technique):
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var expectations = {}
	for channel in [Picture.RED, Picture.GREEN]:
		expectations[channel] = Expectation.new(stage.size.x * stage.size.y)
	for group in 3:
		var pair = stage.add_group()
		var members = []
		for channel in expectations:
			var at = Vector3(2.6 * group - 2.6, channel - 0.5, 0.5 * channel)
			var ball = stage.add_shape(Meshes.sphere(0.8), at, pair)
			var width = [[3, 8], [9, 4], [5, 5]][group][channel]
			stage.add_outline(ball, {
				technique = technique, merge_group = true, merge_id = 100 * group - 100,
				thickness = width, outline_color = [Color.RED, Color.GREEN][channel],
			})
			members.append({width = width, silhouette = await stage.silhouette(ball)})
		for channel in expectations:
			var own = members[channel]
			var other = members[1 - channel]
			var line = Expectation.line(own.silhouette, own.width, technique)
			expectations[channel].joined_with(line.hidden_by(other.silhouette, 0.0, other.width + 1.5))
	var picture = await stage.capture()
	for channel in expectations:
		check_picture(picture, expectations[channel], "channel %d" % channel, channel)


func _check_only(expectation, channel, what):
	var picture = await stage.capture()
	check_picture(picture, expectation, what, channel)
	check_equal(picture.area(Picture.GREEN - channel), 0.0, "the area of the rival of " + what)
