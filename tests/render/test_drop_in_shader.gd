extends "support/suite.gd"
## hull_outline.gdshader, and how it compares with the hull article's own shader. That one is not
## ours to copy, so it is read from the article where a copy lies beside the checkout.

const DROP_IN = "res://addons/limn/shaders/hull_outline.gdshader"
const ARTICLE = "articles/inverted-hull-with-group-merge.txt"
const STEPS = 1  # of 8 bits: the same sums in another order may round the other way
const RED_LINE = {outline_color = Color.RED, thickness = 0.25}
const RED_LINE_PX = 0.25 * Stage.PX_PER_UNIT


func test_uniforms_are_the_articles():
	var article = _article_shader()
	if article:
		check_equal(_uniforms(load(DROP_IN)), _uniforms(article), "the list of uniforms")


func test_default_values_give_the_articles_picture():
	await _check_like_the_article([{}])


func test_other_values_give_the_articles_picture():
	await _check_like_the_article([
		{thickness = 0.3, outline_color = Color(0.9, 0.5, 0.2)},
		{thickness = 0.2, outline_transparency = 0.4},
		{thickness = 0.2, outline_energy = 0.0},
		{thickness = 0.2, outline_energy = 2.0, outline_color = Color(0.4, 0.3, 0.2)},
	])


func test_merging_gives_the_articles_picture():
	if is_compatibility():
		skip("the article's shader does not merge in this renderer")
		return
	await _check_like_the_article([
		{thickness = 0.2, merge_group = true},
		{thickness = 0.2, merge_group = true, merge_depth_range = 1.5},
	])


func test_hull_technique_can_give_the_articles_picture():
	var article = _article_shader()
	if not article:
		return
	var shapes = _add_still_life()
	_apply(article, shapes, RED_LINE)
	var expected = await stage.capture("article")
	for shape in shapes:
		shape.material_override.next_pass = null
		stage.add_outline(shape, RED_LINE.merged({
			technique = OutlineStyle.TECHNIQUE_HULL,
			thickness_unit = OutlineStyle.UNIT_WORLD,
			hull_expansion = OutlineStyle.EXPANSION_RADIAL,
		}))
	check_same(await stage.capture(), expected, STEPS, "picture")


func test_works_as_an_overlay():
	var ball = stage.add_shape(Meshes.sphere())
	var silhouette = await stage.silhouette()
	ball.material_overlay = _material(load(DROP_IN), RED_LINE)
	_check_red_line(await stage.capture(), silhouette)


func test_merges_in_every_renderer():
	# Seen without perspective, the line is as wide on the far ball as on the near one.
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var balls = _add_two_balls()
	var silhouette = await stage.silhouette()
	_apply(load(DROP_IN), balls, RED_LINE.merged({merge_group = true}))
	_check_red_line(await stage.capture(), silhouette)


func test_merges_only_within_the_depth_range():
	var balls = _add_two_balls()
	var far = await stage.silhouette(balls[1])
	var insets = far.insets()
	for depth_range in [0.5, 5.0]:
		var values = RED_LINE.merged({merge_group = true, merge_depth_range = depth_range})
		_apply(load(DROP_IN), balls, values)
		var line = (await stage.capture()).amounts()
		var is_split = range(line.size()).any(func(i): return insets[i] > 1.0 and line[i] > 0.5)
		check_equal(is_split, depth_range == 0.5, "a line between, at range %s," % depth_range)


func _article_shader():
	var path = shared_file(ARTICLE)
	if not path:
		return null
	var text = FileAccess.get_file_as_string(path)
	var shader = Shader.new()
	shader.code = text.substr(text.find("shader_type"))
	return shader


func _uniforms(shader):
	var uniforms = {}
	for uniform in shader.get_shader_uniform_list():
		var default = RenderingServer.shader_get_parameter_default(shader.get_rid(), uniform.name)
		uniforms[uniform.name] = [uniform.type, uniform.hint, uniform.hint_string, default]
	return uniforms


func _add_two_balls():
	return [
		stage.add_shape(Meshes.sphere(), Vector3(-0.6, 0, 0)),
		stage.add_shape(Meshes.sphere(), Vector3(0.8, 0.2, -3)),
	]


func _add_still_life():
	stage.add_scenery(Meshes.quad(6, 12), Vector3(4, 0, -6))
	var box = stage.add_shape(Meshes.box(1), Vector3(-2.4, -1.2, 0))
	box.rotation = TILT
	box.scale = Vector3(1.5, 0.7, 1)
	return _add_two_balls() + [box, stage.add_shape(Meshes.torus(0.5, 1), Vector3(2.4, 1.4, 0))]


func _material(shader, values):
	var material = ShaderMaterial.new()
	material.shader = shader
	for uniform in values:
		material.set_shader_parameter(uniform, values[uniform])
	return material


func _apply(shader, shapes, values):
	var material = _material(shader, values)
	for shape in shapes:
		shape.material_override.next_pass = material


func _check_like_the_article(value_sets):
	var article = _article_shader()
	if not article:
		return
	var drop_in = load(DROP_IN)
	var shapes = _add_still_life()
	var plain = await stage.capture_plain()
	for values in value_sets:
		_apply(article, shapes, values)
		var expected = await stage.capture("article")
		check(expected.bytes != plain.bytes, "the article's shader drew nothing")
		_apply(drop_in, shapes, values)
		check_same(await stage.capture("drop-in"), expected, STEPS, "picture for %s" % values)


func _check_red_line(picture, silhouette):
	check_picture(picture, Expectation.line(silhouette, RED_LINE_PX, OutlineStyle.TECHNIQUE_HULL))
