extends "support/suite.gd"
## Real skinned models, mid-animation. They are read from the folder beside the checkout.

const WIDTH = 5


func test_fox_is_outlined_mid_run(technique):
	await _check_model(technique, "Fox.glb", "Run", 0.04, Vector3(0, -1.6, 0))


func test_mannequin_is_outlined_mid_run(technique):
	await _check_model(technique, "mannequiny.glb", "run_root_001", 2.7, Vector3(0, -2.4, 0))


func test_wide_hull_leaves_the_mannequin_visible():
	var model = _add_model("mannequiny.glb", 2.7)
	if not model:
		return
	model.position.y = -2.4
	var silhouette = await stage.silhouette()
	stage.add_outline(model, {technique = OutlineStyle.TECHNIQUE_HULL, thickness = 16})
	var hidden_share = 1.0 - (await stage.capture()).area(Picture.BLUE) / silhouette.area()
	check(hidden_share < 0.3, "the hull hides %.2f of the model" % hidden_share)


## Its mesh is turned, so its soles are at the high end of an axis, and just below the floor.
func test_mannequin_keeps_the_hull_around_its_feet():
	var model = _add_model("mannequiny.glb", 2.7)
	if model:
		await _check_hull_on_floor(model)


func test_walking_fox_keeps_the_hull_around_its_paws():
	var fox = _add_model("Fox.glb", 0.04)
	if not fox:
		return
	fox.rotation.y = 1.1
	var player = fox.find_children("*", "AnimationPlayer", true, false)[0]
	player.play("Walk")
	player.seek(0.3, true)
	player.pause()
	await _check_hull_on_floor(fox)


func _check_hull_on_floor(model):
	var ground = stage.add_floor(40.0)
	stage.add_outline(model, {technique = OutlineStyle.TECHNIQUE_HULL, thickness = WIDTH})
	var on_floor = (await stage.capture()).area()
	ground.hide()
	check_near(on_floor / (await stage.capture()).area(), 1.0, 0.01, "the share of the line left")


func _add_model(file, scale):
	var path = shared_file("models/" + file)
	if not path:
		return null
	var model = _load_model(path)
	model.scale = Vector3.ONE * scale
	stage.add_child(model)
	for part in model.find_children("*", "MeshInstance3D", true, false):
		part.material_override = Stage.paint(Stage.SHAPE_COLOR)
	return model


func _check_model(technique, file, animation, scale, at):
	var path = shared_file("models/" + file)
	if not path:
		return
	stage.resize(Vector2i(224, 160))
	var holder = stage.add_group()
	holder.transform = Transform3D(Basis(Vector3.UP, 1.1).scaled(Vector3.ONE * scale), at)
	holder.add_child(_load_model(path))
	for part in holder.find_children("*", "MeshInstance3D", true, false):
		part.material_override = Stage.paint(Stage.SHAPE_COLOR)
	var player = holder.find_children("*", "AnimationPlayer", true, false)[0]
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	player.play(animation)
	player.advance(0.0)
	stage.add_outline(holder, {technique = technique, thickness = WIDTH})

	var previous = await stage.silhouette()
	for _pose in 3:
		await stage.draw()
		player.advance(0.17)
		var picture = await stage.capture()
		var silhouette = await stage.silhouette()
		check(not silhouette.equals(previous), "the model did not move")
		previous = silhouette
		var expectation = Expectation.line(silhouette, WIDTH, technique)
		if technique == OutlineStyle.TECHNIQUE_HULL:
			expectation.ignoring(silhouette)  # contours, as where a leg crosses the body
			var hidden_share = 1.0 - picture.area(Picture.BLUE) / silhouette.area()
			check(hidden_share < 0.5, "contours hide %.2f of the model" % hidden_share)
		check_picture(picture, expectation)


func _load_model(path):
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_DISCARD_TEXTURES
	check_equal(document.append_from_file(path, state), OK, "the result of loading")
	return document.generate_scene(state)
