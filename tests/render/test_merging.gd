extends "support/suite.gd"
## Groups that share one outer line. Most tests use two balls that overlap on screen.

const WIDTH = 6
const DEPTH_GAP = 3.0  # between their centres

var _near
var _far


func test_members_share_one_outer_line(technique):
	_add_pair(technique)
	await check_outline(WIDTH, technique)


func test_members_that_intersect_share_one_line(technique):
	_add_pair(technique)
	_far.position.z = _near.position.z - 1.0
	await check_outline(WIDTH, technique)


func test_outlines_do_not_merge_unless_asked(technique):
	_add_pair(technique, {merge_group = false}, {merge_group = false})
	await _check_line_between(technique)


func test_member_does_not_merge_with_an_outsider(technique):
	_add_pair(technique, {}, {merge_group = false})
	await _check_line_between(technique)


func test_different_ids_keep_the_line_between(technique):
	_add_pair(technique, {merge_id = 1}, {merge_id = 2})
	await _check_line_between(technique)


func test_two_groups_merge_in_one_frame(technique):
	for id in [3, 700]:
		_add_pair(technique, {merge_id = id}, {merge_id = id})
		for ball in [_near, _far]:
			ball.position.y += 1.4 if id == 3 else -1.4
	await check_outline(WIDTH, technique)


func test_depth_range_decides_whether_the_line_between_stays(technique):
	var styles = _add_pair(technique)
	# The surfaces are 2 to 3 apart where the line crosses; its own depth may be a radius off.
	for style in styles:
		style.merge_depth_range = 0.5
	await _check_line_between(technique)
	for style in styles:
		style.merge_depth_range = DEPTH_GAP + 1.5
	await check_outline(WIDTH, technique)


func test_members_beyond_the_default_range_keep_the_line_between(technique):
	_add_pair(technique)
	_far.position = Vector3(1.5, 0.4, -14)
	_far.scale *= 2
	await _check_line_between(technique)


func test_wall_in_range_does_not_erase_the_line(technique):
	_add_pair(technique)
	stage.add_scenery(Meshes.quad(20), Vector3(0, 0, -4))
	await check_outline(WIDTH, technique)


func test_floor_in_range_does_not_erase_the_line(technique):
	stage.add_floor()
	_add_pair(technique)
	_near.position = Vector3(-0.6, 1, 1)
	_far.position = Vector3(0.6, 1, -1)
	await check_outline(WIDTH, technique)


func test_hole_in_a_member_keeps_its_line(technique):
	var style = {technique = technique, thickness = WIDTH, merge_group = true}
	stage.add_outline(stage.add_shape(Meshes.torus()), style)
	stage.add_outline(stage.add_shape(Meshes.sphere(0.8), Vector3(2.3, 0, -1.5)), style)
	stage.add_scenery(Meshes.quad(20), Vector3(0, 0, -4))
	await check_outline(WIDTH, technique)


func test_off_centre_pivot_does_not_skew_a_member(technique):
	_add_pair(technique)
	_near.mesh = Meshes.shifted(_near.mesh, Vector3(5, 3, 0))
	_near.position -= Vector3(5, 3, 0)
	await check_outline(WIDTH, technique)


func test_members_keep_their_own_color_and_width(technique):
	_add_pair(technique, {}, {outline_color = Color.GREEN, thickness = 12})
	var picture = await stage.capture()
	var near = await stage.silhouette(_near)
	var far = await stage.silhouette(_far)
	# Where the two lines cross, either colour will do.
	var red = Expectation.line(near, WIDTH, technique).hidden_by(far, 0.0, 12 + 1.5)
	check_picture(picture, red, "near member's line")
	var green = Expectation.line(far, 12, technique).hidden_by(near, 0.0, WIDTH + 1.5)
	check_picture(picture, green, "far member's line", Picture.GREEN)


func test_merged_blur_is_the_blur_of_the_union():
	var blur = {profile = OutlineStyle.PROFILE_BLUR, thickness = 14}
	_add_pair(OutlineStyle.TECHNIQUE_SCREEN, blur, blur)
	var picture = await stage.capture()
	check_picture(picture, Expectation.blur(await stage.silhouette(), 14), "blur")


func test_any_surface_in_range_erases_the_line_when_asked(technique):
	var ball = stage.add_shape(Meshes.sphere())
	var wall = stage.add_shape(Meshes.quad(6, 12), Vector3(3, 0, -4))
	var outline = stage.add_outline(ball, {
		technique = technique,
		thickness = WIDTH,
		merge_group = true,
		merge_with = OutlineStyle.MERGE_ANY_SURFACE,
	})
	var picture = await stage.capture()
	var backdrop = await stage.silhouette(wall)
	var insets = backdrop.insets()
	var expectation = Expectation.line(await stage.silhouette(ball), WIDTH, technique)
	# Depth is read from the pixels around, so the wall's edge is known to a pixel.
	expectation.hidden_by(backdrop, 0.0, 1.0).ignoring_where(func(i): return insets[i] == 1.0)
	check_picture(picture, expectation)

	outline.style.merge_depth_range = 2.0
	await check_outline(WIDTH, technique, ball)


## Returns the two styles.
func _add_pair(technique, near_style = {}, far_style = {}):
	var member = {technique = technique, thickness = WIDTH, merge_group = true}
	_near = stage.add_shape(Meshes.sphere(), Vector3(-0.6, 0, 1))
	_far = stage.add_shape(Meshes.sphere(), Vector3(0.8, 0.2, 1 - DEPTH_GAP))
	return [
		stage.add_outline(_near, near_style.merged(member)).style,
		stage.add_outline(_far, far_style.merged(member)).style,
	]


func _check_line_between(technique):
	var picture = await stage.capture()
	var near = await stage.silhouette(_near)
	var far_line = Expectation.line(await stage.silhouette(_far), WIDTH, technique).hidden_by(near)
	check_picture(picture, Expectation.line(near, WIDTH, technique).joined_with(far_line))
