extends "support/suite.gd"
## The line's colour, energy and transparency, and the scene's effects on it.

const WIDTH = 8
const ON_THE_LINE = Vector2i(96 + 24 + WIDTH / 2, 72)  # of a unit sphere at the origin
# One step for the picture's rounding, and two for Compatibility's approximate sRGB curves.
const COLOR_STEPS = 3


func test_no_style_draws_the_default_one():
	var ball = stage.add_shape(Meshes.sphere())
	ball.add_child(Outline3D.new())
	await check_outline(4)
	_check_color(await stage.capture(), Color(1, 0.95, 1), Vector2i(96 + 24 + 1, 72))


func test_line_has_the_color_asked_for(technique):
	var style = _add_ball(technique)
	for color in [Color(0.9, 0.6, 0.3), Color(0.25, 0.5, 0.75)]:
		style.outline_color = color
		_check_color(await stage.capture(), color)


func test_energy_scales_linear_light(technique):
	stage.environment.background_color = Color.GRAY
	var style = _add_ball(technique)
	style.outline_color = Color(0.7, 0.5, 0.4)
	for energy in [0.0, 0.5, 1.8]:
		style.outline_energy = energy
		var expected = (style.outline_color.srgb_to_linear() * energy).linear_to_srgb()
		_check_color(await stage.capture(), expected)


func test_energy_above_one_blooms(technique):
	var style = _add_ball(technique)
	var distances = (await stage.silhouette()).distances()
	stage.environment.glow_enabled = true
	stage.environment.glow_blend_mode = Environment.GLOW_BLEND_MODE_ADDITIVE
	stage.environment.glow_intensity = 1.0
	var halos = []
	for energy in [1.0, 4.0]:
		style.outline_energy = energy
		var amounts = (await stage.capture()).amounts()
		var brightest = 0.0
		for i in amounts.size():
			if distances[i] > WIDTH + 3:
				brightest = maxf(brightest, amounts[i])
		halos.append(brightest)
	check_near(halos[0], 0.0, Expectation.ROUNDING, "the halo at energy 1")
	# The renderers' glows differ widely; this asks only for one that is plain to see.
	check(halos[1] > 0.05, "the halo at energy 4 is only %.3f" % halos[1])


func test_transparency_is_the_opacity(technique):
	var style = _add_ball(technique)
	stage.add_scenery(Meshes.quad(6, 12), Vector3(3, 0, -4))
	var silhouette = await stage.silhouette()
	for opacity in [0.25, 0.75]:
		style.outline_transparency = opacity
		var expectation = Expectation.line(silhouette, WIDTH, technique).translucent(opacity)
		check_picture(await stage.capture(), expectation, "line at %s" % opacity)
	style.outline_transparency = 0.0
	await check_no_outline()


func test_fog_does_not_touch_the_line(technique):
	_add_ball(technique)
	var silhouette = await stage.silhouette()
	stage.environment.fog_enabled = true
	stage.environment.fog_light_color = Color.GREEN
	stage.environment.fog_density = 0.2
	var picture = await stage.capture()
	check(picture.image.get_pixel(96, 72).g > 0.5, "the ball is not in fog")
	check_picture(picture, Expectation.line(silhouette, WIDTH, technique))
	_check_color(picture, Color.RED)


func test_line_takes_no_light_and_casts_no_shadow(technique):
	_add_ball(technique)
	var distances = (await stage.silhouette()).distances()
	var wall = stage.add_scenery(Meshes.quad(20), Vector3(0, 0, -2))
	wall.material_override = StandardMaterial3D.new()
	var sun = DirectionalLight3D.new()
	sun.rotation.y = -0.9
	sun.light_color = Color(0.3, 0.8, 0.5)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 20
	stage.add_child(sun)
	await stage.draw()  # Mobile gets the shadow right only from the second frame

	var picture = await stage.capture()
	var plain = await stage.capture_plain()
	check(plain.image.get_pixel(146, 72).g < plain.image.get_pixel(46, 72).g, "there is no shadow")
	_check_color(picture, Color.RED)
	var unchanged = Expectation.new(distances.size())
	for i in distances.size():
		if distances[i] > 0.0 and distances[i] < WIDTH + 1.5:
			unchanged.highs[i] = 255
	check_values(picture, picture.differences(plain), unchanged, "change away from the line")


## Returns the style.
func _add_ball(technique):
	var ball = stage.add_shape(Meshes.sphere())
	return stage.add_outline(ball, {technique = technique, thickness = WIDTH}).style


func _check_color(picture, expected, pixel = ON_THE_LINE):
	var actual = picture.image.get_pixelv(pixel)
	for channel in 3:
		var what = "channel %d of %s" % [channel, expected.to_html(false)]
		check_near(actual[channel] * 255, expected[channel] * 255, COLOR_STEPS, what)
