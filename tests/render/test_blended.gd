extends "support/suite.gd"
## Outlines on shapes that the engine draws among the transparent objects.

const HALF_GREEN = Color(0, 1, 0, 0.5)
const HULL = OutlineStyle.TECHNIQUE_HULL


func test_fill_covers_a_blended_shape(technique):
	var ball = stage.add_shape(Meshes.sphere(1.2), Vector3(-1.5, 0.5, 0))
	var fill = Expectation.fill(await stage.silhouette()).translucent(0.5)
	stage.add_outline(ball, {technique = technique, fill_color = HALF_GREEN})
	stage.add_outline(stage.add_shape(Meshes.sphere(), Vector3(3, 0, -4)), {technique = technique})
	var material = ball.material_override
	var edits = {
		"faded": func(): ball.transparency = 0.1,
		"antialiased": func():
			ball.transparency = 0
			material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
			material.alpha_antialiasing_mode = BaseMaterial3D.ALPHA_ANTIALIASING_ALPHA_TO_COVERAGE,
		"blended": func(): material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA,
		"with depth": func(): material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS,
		"sorted forward": func(): ball.sorting_offset = 4,
		"of a high priority": func(): material.render_priority = 3,
	}
	if not can_antialias_alpha():
		edits.erase("antialiased")
	for what in edits:
		edits[what].call()
		var picture = await stage.capture()
		check_picture(picture, fill, what, Picture.GREEN)
		check(picture.area(Picture.BLUE) > 1000, what + ": the shape is missing under its fill")


func test_fill_and_inner_line_cover_a_sprite_but_not_one_in_front():
	var sprite = _add_sprite(Color.BLUE)
	var style = stage.add_outline(sprite, {fill_color = HALF_GREEN, gap = -4, thickness = 4}).style
	var cover = _add_sprite(Color.BLACK)
	for step in 8:
		stage.camera.projection = step % 2
		sprite.position = Vector3(step * 0.7 - 2.5, sin(step), 0)
		sprite.render_priority = 2 * int(step > 5)
		cover.hide()
		var picture = await stage.capture()
		check_near(picture.area(), 48 * 48 - 40 * 40, 100, "the line's area at step %d" % step)
		check_near(picture.area(Picture.GREEN), 40 * 40 / 2, 50, "the fill's area at step %d" % step)
		cover.show()
		cover.position = sprite.position.move_toward(stage.camera.position, 0.3)
		cover.render_priority = sprite.render_priority
		check_near((await stage.capture()).area(Picture.GREEN), 0, 20, "the covered fill's area")
	style.fill_color = Color.TRANSPARENT
	cover.hide()
	check_near((await stage.capture()).area(), 48 * 48 - 40 * 40, 100, "the lone line's area")


func test_fill_blends_once_over_blended_parts(technique):
	var group = stage.add_group()
	for x in [-0.5, 0.5]:
		_blend(stage.add_shape(Meshes.sphere(), Vector3(x, 0, x), group), Color(0, 0, 1, 0.9))
	var fill = Expectation.fill(await stage.silhouette()).translucent(0.5)
	stage.add_outline(group, {technique = technique, fill_color = HALF_GREEN})
	check_picture(await stage.capture(), fill, "fill", Picture.GREEN)


func test_fill_keeps_an_overlay(technique):
	var ball = stage.add_shape(Meshes.sphere())
	ball.material_overlay = Stage.glass(Color(1, 0, 0, 0.5))
	stage.add_outline(stage.add_shape(Meshes.sphere(), Vector3(3, 0, -4)), {outline_color = Color.BLUE})
	var flash = (await stage.capture()).area()
	stage.add_outline(ball, {technique = technique, thickness = 0, fill_color = Color(0, 1, 0, 0.1)})
	check_near((await stage.capture()).area() / flash, 0.9, 0.11, "the overlay's share that is left")


func test_fill_keeps_what_lies_on_its_shape_or_is_drawn_after_it(technique):
	var board = stage.add_shape(Meshes.quad(2), Vector3(-2, 0, 0))
	var case = _blend(stage.add_shape(Meshes.sphere(), Vector3(2, 0, 0)), Color(0, 0, 1, 0.2))
	for at in [Vector3(-2, 0, 0.01), Vector3(2, 0, 0)]:
		_blend(stage.add_shape(Meshes.quad(1), at), Color.RED).material_override.render_priority = 5
	var labels = (await stage.capture()).area()
	for shape in [board, case]:
		stage.add_outline(shape, {technique = technique, thickness = 0, fill_color = HALF_GREEN})
	check_near((await stage.capture()).area(), labels, 5, "the labels' area")


func test_filled_sprite_brings_no_other_line_forward():
	stage.add_outline(stage.add_shape(Meshes.sphere(0.5), Vector3(2, 0, -3)))
	_add_sprite(Color.BLACK).position = Vector3(1.5, 0, 0)
	var hovered = _add_sprite(Color.BLUE)
	hovered.position = Vector3(-1.5, 0, 2)
	hovered.render_priority = 1
	stage.add_outline(hovered, {thickness = 0, fill_color = HALF_GREEN})
	var picture = await stage.capture()
	check(picture.area(Picture.GREEN) > 1000, "the fill is missing")
	check_equal(picture.area(), 0.0, "the area of the line behind the black sprite")


func test_nearer_line_covers_the_fill_of_a_blended_shape():
	var near = stage.add_shape(Meshes.sphere(0.5), Vector3(0, 0, 3))
	var line = Expectation.line(await stage.silhouette(), 6)
	stage.add_outline(near, {thickness = 6, occlusion = OutlineStyle.OCCLUSION_XRAY})
	var far = _blend(stage.add_shape(Meshes.sphere(2)), Color.BLUE)
	stage.add_outline(far, {thickness = 0, fill_color = Color.GREEN, occlusion = OutlineStyle.OCCLUSION_XRAY})
	stage.add_scenery(Meshes.quad(8), Vector3(0, 0, 5))
	var picture = await stage.capture()
	check(picture.area(Picture.GREEN) > 5000, "the fill is missing")
	check_picture(picture, line)


func test_no_ring_shows_between_line_and_fill_under_msaa():
	stage.msaa_3d = Viewport.MSAA_4X
	var ball = stage.add_shape(Meshes.sphere(1.5))
	stage.add_outline(ball, {fill_color = HALF_GREEN})
	var alone = await stage.capture()
	_blend(stage.add_shape(Meshes.sphere(0.1), Vector3.ZERO, ball), Color.BLUE)
	check_same(await stage.capture(), alone, 2, "the ball with a blended part inside")


func test_hull_does_not_show_through_a_window_in_its_shape():
	var arrays = Meshes.box().get_mesh_arrays()
	var indices = arrays[Mesh.ARRAY_INDEX]
	var mesh = ArrayMesh.new()
	for faces in [indices.slice(0, 6), indices.slice(6)]:  # the front comes first
		arrays[Mesh.ARRAY_INDEX] = faces
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, Stage.glass(Color(0, 0, 1, 0.8)))
	mesh.surface_set_material(1, Stage.paint(Color.BLUE))
	var body = stage.add_shape(mesh)
	body.material_override = null
	body.rotation = TILT
	var style = stage.add_outline(body, {technique = HULL}).style
	for rule in [OutlineStyle.OCCLUSION_HIDE, OutlineStyle.OCCLUSION_XRAY]:
		style.occlusion = rule
		await check_outline(4, HULL)


func test_hulls_with_a_blended_surface_keep_the_line_between_them():
	var shapes = [Vector3(-0.5, 0, 1), Vector3(0.5, 0, -1)].map(
		func(at): return stage.add_shape(Meshes.sphere(), at)
	)
	for shape in shapes:
		stage.add_outline(shape, {technique = HULL})
	var line = (await stage.capture()).area()
	for shape in shapes:
		_blend(stage.add_shape(Meshes.sphere(0.1), Vector3.BACK, shape), Color.BLUE)
	check_near((await stage.capture()).area() / line, 1, 0.1, "the line's share that is left")


func test_hull_does_not_show_through_a_shape_that_fades_with_distance():
	var dithered = stage.add_shape(Meshes.sphere(), Vector3(-2, 0, 0))
	var ranged = stage.add_shape(Meshes.sphere(), Vector3(2, 0, 0))
	var line = Expectation.line(await stage.silhouette(), 4, HULL)
	dithered.material_override.distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_PIXEL_DITHER
	dithered.material_override.distance_fade_max_distance = 20
	ranged.visibility_range_end = 11
	ranged.visibility_range_end_margin = 4
	ranged.visibility_range_fade_mode = GeometryInstance3D.VISIBILITY_RANGE_FADE_SELF
	for shape in [dithered, ranged]:
		stage.add_outline(shape, {technique = HULL})
	check_picture(await stage.capture(), line)


func _blend(shape, color):
	shape.material_override = Stage.glass(color)
	return shape


func _add_sprite(color):
	var image = Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	image.fill(color)
	var sprite = Sprite3D.new()
	sprite.texture = ImageTexture.create_from_image(image)
	sprite.pixel_size = 0.25
	sprite.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	stage.add_child(sprite)
	return sprite
