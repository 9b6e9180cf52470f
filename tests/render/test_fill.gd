extends "support/suite.gd"
## fill_color and hidden_color, under each occlusion rule. A wall hides the right half of the view.

const WIDTH = 6
const HALF_GREEN = Color(0, 1, 0, 0.5)
## For each rule, whether it shows what is in plain sight, and what is hidden.
const SHOWN = {
	OutlineStyle.OCCLUSION_HIDE: [1.0, 0.0],
	OutlineStyle.OCCLUSION_XRAY: [1.0, 1.0],
	OutlineStyle.OCCLUSION_ONLY_HIDDEN: [0.0, 1.0],
}


func test_fill_and_line_follow_the_occlusion_rule(technique):
	var ball = stage.add_shape(Meshes.sphere(1.5))
	var silhouette = await stage.silhouette()
	var style = stage.add_outline(ball, {technique = technique, thickness = WIDTH}).style
	style.fill_color = HALF_GREEN
	_add_wall()
	for rule in SHOWN:
		style.occlusion = rule
		var picture = await stage.capture()
		var line = _by_side(Expectation.line(silhouette, WIDTH, technique), SHOWN[rule])
		check_picture(picture, line, "line under rule %d" % rule)
		var fill = _by_side(_fill(silhouette), SHOWN[rule])
		check_picture(picture, fill, "fill under rule %d" % rule, Picture.GREEN)


func test_fill_blends_once_over_overlapping_parts(technique):
	var group = stage.add_group()
	for at in _pile():
		stage.add_shape(Meshes.sphere(), at, group)
	await _check_blends_once([stage.add_outline(group, {technique = technique}).style])


func test_fill_blends_once_over_merged_members(technique):
	var styles = []
	for at in _pile():
		var ball = stage.add_shape(Meshes.sphere(), at)
		styles.append(stage.add_outline(ball, {technique = technique, merge_group = true}).style)
	styles[0].thickness = 2
	await _check_blends_once(styles)


func test_fill_needs_no_line_and_fades_with_strength(technique):
	var ball = stage.add_shape(Meshes.sphere())
	var silhouette = await stage.silhouette()
	var outline = stage.add_outline(ball, {technique = technique, thickness = 0})
	outline.style.fill_color = Color.GREEN
	outline.strength = 0.5
	var picture = await stage.capture()
	check_picture(picture, _fill(silhouette), "fill", Picture.GREEN)
	check_equal(picture.area(), 0.0, "the area of the line")


func test_hidden_stretch_takes_the_hidden_color(technique):
	var ball = stage.add_shape(Meshes.sphere(1.5))
	var silhouette = await stage.silhouette()
	var style = stage.add_outline(ball, {technique = technique, thickness = WIDTH}).style
	style.hidden_color = HALF_GREEN
	_add_wall()
	for rule in SHOWN:
		style.occlusion = rule
		var picture = await stage.capture()
		var seen = _by_side(Expectation.line(silhouette, WIDTH, technique), [SHOWN[rule][0], 0.0])
		check_values(picture, picture.amounts(), seen, "seen stretch under rule %d" % rule)
		var hidden = Expectation.line(silhouette, WIDTH, technique).translucent(0.5)
		_by_side(hidden, [0.0, SHOWN[rule][1]])
		check_values(picture, picture.amounts(Picture.GREEN), hidden, "hidden under rule %d" % rule)


func test_floor_does_not_count_as_hiding_the_base(technique):
	stage.add_floor()
	var box = stage.add_shape(Meshes.box(), Vector3(0, 1, 0))
	box.rotation.y = 0.6
	stage.add_outline(box, {
		technique = technique, occlusion = OutlineStyle.OCCLUSION_ONLY_HIDDEN, fill_color = HALF_GREEN,
	})
	await check_no_outline()


func test_own_parts_do_not_hide_a_fill_under_msaa(technique):
	stage.msaa_3d = Viewport.MSAA_4X
	var group = stage.add_group()
	stage.add_shape(Meshes.box(3), Vector3(0, 0, -2), group).rotation = TILT
	for at in _pile():
		stage.add_shape(Meshes.box(0.7), at + Vector3.BACK * 2, group).rotation = TILT * at.x
	var insets = (await stage.silhouette()).insets()
	var style = stage.add_outline(group, {technique = technique, thickness = 0, fill_color = HALF_GREEN}).style
	for rule in [OutlineStyle.OCCLUSION_HIDE, OutlineStyle.OCCLUSION_ONLY_HIDDEN]:
		style.occlusion = rule
		var picture = await stage.capture()
		var expectation = Expectation.new(insets.size())
		expectation.lows.fill(1.0)
		expectation.highs.fill(1.0)
		expectation.translucent(0.5 * SHOWN[rule][0]).ignoring_where(func(i): return insets[i] < 2.0)
		check_values(picture, picture.amounts(Picture.GREEN), expectation, "fill under rule %d" % rule)


func test_no_seam_shows_between_line_and_fill_under_msaa():
	stage.msaa_3d = Viewport.MSAA_4X
	var ball = stage.add_shape(Meshes.sphere(1.5))
	var distances = (await stage.silhouette()).distances()
	stage.add_outline(ball, {thickness = WIDTH, fill_color = Color.RED})
	var expectation = Expectation.new(distances.size())
	for i in distances.size():
		expectation.highs[i] = 1.0
		expectation.lows[i] = 1.0 - Expectation.ROUNDING if distances[i] < WIDTH - 1 else 0.0
	check_picture(await stage.capture(), expectation)


func _add_wall():
	stage.add_scenery(Meshes.quad(4, 8), Vector3(2, 0, 4))


func _pile():
	return [Vector3(-1.2, 0, 0), Vector3(-0.4, 0.4, 1), Vector3(0.5, -0.2, -1), Vector3(1.1, 0.3, 0.5)]


func _check_blends_once(styles):
	var silhouette = await stage.silhouette()
	_add_wall()
	for rule in SHOWN:
		for style in styles:
			style.outline_transparency = 0.0
			style.fill_color = HALF_GREEN
			style.occlusion = rule
		var fill = _by_side(_fill(silhouette), SHOWN[rule])
		check_picture(await stage.capture(), fill, "fill under rule %d" % rule, Picture.GREEN)


func _fill(silhouette):
	return Expectation.fill(silhouette).translucent(0.5)


## Scales an expectation by one factor left of the wall's edge, and another right of it.
func _by_side(expectation, factors):
	for i in expectation.lows.size():
		var factor = factors[int(i % stage.size.x >= stage.size.x / 2)]
		expectation.lows[i] *= factor
		expectation.highs[i] *= factor
	return expectation
