extends "support/suite.gd"
## The scripts of demo/recipes, each alone on the stage as in a user's game, driven by input events.

const BoxSelection = preload("res://demo/recipes/box_selection.gd")
const HoverAndClick = preload("res://demo/recipes/hover_and_click.gd")
const Teammate = preload("res://demo/recipes/teammate.gd")
const User = preload("support/user.gd")

const LEFT = Vector3(-2, 0, 0)
const RIGHT = Vector3(2, 0, 0)
const NOWHERE = Vector3(0, 2.5, 0)


func test_hover_follows_the_pointer():
	var user = User.new(stage)
	_add_clickable(LEFT)
	_add_clickable(RIGHT)
	await user.move(user.over(LEFT))
	await _check_lines(Color.WHITE, true, false, "over the left ball")
	await user.move(user.over(RIGHT))
	await _check_lines(Color.WHITE, false, true, "over the right ball")
	await user.move(user.over(NOWHERE))
	await check_no_outline()


func test_click_selects_and_outranks_hover():
	var user = User.new(stage)
	_add_clickable(LEFT)
	_add_clickable(RIGHT)
	await user.click(user.over(LEFT))
	await _check_lines(Color.GOLD, true, false, "after a click")
	await _check_lines(Color.WHITE, false, false, "after a click")
	await user.click(user.over(RIGHT))
	await _check_lines(Color.GOLD, false, true, "after a click on the other")
	user.shift = true
	await user.click(user.over(LEFT))
	await _check_lines(Color.GOLD, true, true, "after a click with Shift")
	user.shift = false
	await user.click(user.over(NOWHERE))
	await check_no_outline()


func test_box_selects_among_500_units():
	var user = User.new(stage)
	var mesh = QuadMesh.new()
	mesh.size = Vector2.ONE * 0.25  # edge to edge, so that a selection is one rectangle
	var units = []
	for i in 500:
		units.append(stage.add_shape(mesh, Vector3(i % 25 - 12, i / 25 - 9.5, 0) * 0.25))
		units[i].add_to_group("units")
	var recipe = BoxSelection.new()
	stage.add_child(recipe)

	await user.drag(user.over(Vector3(-0.1, -2.8, 0)), user.over(Vector3(-3.5, 2.8, 0)))
	check_equal(recipe.get_selected().size(), 12 * 20, "the count after a backward drag")
	await _check_lines(BoxSelection.COLOR, true, false, "after a drag")
	user.shift = true
	await user.drag(user.over(Vector3(-0.1, 2.8, 0)), user.over(Vector3(3.5, -2.8, 0)))
	check_equal(recipe.get_selected().size(), 500, "the count after a drag with Shift")
	var picture = await stage.capture()
	var inside = picture.image.get_region(Rect2i(24, 15, 144, 114))
	check_equal(_count(inside, BoxSelection.COLOR), 0, "the line's area inside the crowd")
	await _check_lines(BoxSelection.COLOR, true, true, "with all selected")

	units[0].free()
	check_equal(recipe.get_selected().size(), 499, "the count after a unit is freed")
	user.shift = false
	await user.click(user.over(Vector3(0, 2.8, 0)))
	await check_no_outline()


func test_teammate_shows_only_behind_a_wall():
	var user = User.new(stage)
	for at in [LEFT, RIGHT]:
		stage.add_shape(SphereMesh.new(), at).add_child(Teammate.new())
	var wall = QuadMesh.new()
	wall.size = Vector2(3, 3)
	stage.add_scenery(wall, LEFT + Vector3.BACK)
	var color = Color("5ce6ff")
	await _check_lines(color, true, false, "at first")
	await user.press_key(KEY_T)
	await check_no_outline()
	await user.press_key(KEY_T)
	await _check_lines(color, true, false, "after T twice")


func _add_clickable(at):
	stage.physics_object_picking = true
	var body = StaticBody3D.new()
	body.position = at
	var collider = CollisionShape3D.new()
	collider.shape = SphereShape3D.new()
	body.add_child(collider)
	stage.add_shape(SphereMesh.new(), Vector3.ZERO, body)
	body.add_child(HoverAndClick.new())
	stage.add_child(body)


## Whether each half of the next frame has a line of this colour.
func _check_lines(color, on_left, on_right, when):
	var image = (await stage.capture()).image
	var half = Vector2i(stage.size.x / 2, stage.size.y)
	var found = []
	for x in [0, half.x]:
		found.append(_count(image.get_region(Rect2i(Vector2i(x, 0), half)), color) > 0)
	check_equal(found, [on_left, on_right], "%s, #%s on [left, right]" % [when, color.to_html(false)])


func _count(image, color):
	var count = 0
	for y in image.get_height():
		for x in image.get_width():
			var off = image.get_pixel(x, y) - color
			# Far more than rounding, and far less than separates any two colours in use.
			count += int(Vector3(off.r, off.g, off.b).length() < 0.1)
	return count
