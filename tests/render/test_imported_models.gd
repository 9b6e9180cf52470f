extends "support/gallery.gd"
## Every model in the folder beside the checkout, with its own materials' shapes.

const SCRATCH = "res://build/imported_models"
const CONCAVE_SHARE = 0.71  # of its width, that a hull keeps towards a concave right angle
## Its leaves end in tips that pass between the pixels' centres, and a hull goes round those too.
const THIN_TIPS = "orange_flower.glb"

static var _is_imported = false


func test_loaded_at_run_time(technique):
	if await _check_models(technique, _load_at_run_time):
		expect_message("The load-time scene is not defined")  # the engine's, about one of the files


func test_imported_by_the_editor(technique):
	await _check_models(technique, _load_imported)


func _check_models(technique, loader):
	var folder = shared_file("models/Fox.glb").get_base_dir()
	if not folder:
		return false
	stage.resize(Vector2i(160, 144))
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() != "glb":
			continue
		var model = loader.call(folder.path_join(file))
		var holder = stage.add_group()
		holder.add_child(model)
		_paint_blue(model, technique == SCREEN)  # a hull has no line along a cut
		for player in model.find_children("*", "AnimationPlayer", true, false):
			player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
			player.play(player.get_animation_list()[-1])
			player.advance(0.4)
		await stage.draw()
		_fit(holder)
		stage.add_outline(holder, {technique = technique, thickness = WIDTH, merge_group = true})
		var picture = await stage.capture(file)
		var silhouette = await stage.silhouette_past_border(WIDTH + 2)
		check(silhouette.area() > 100, file + " is not in view")
		var share = CONCAVE_SHARE if technique == HULL else 1.0
		var line = Expectation.band(silhouette, share * WIDTH - 0.5, WIDTH + 1.5)
		if technique == HULL and file == THIN_TIPS:
			var to_tips = (await _touched_pixels()).distances()
			var to_shape = silhouette.distances()
			line.ignoring_where(func(i): return to_tips[i] < WIDTH + 1.5 and to_shape[i] >= WIDTH + 1.5)
		check_picture(picture, line, file)
		holder.free()
	return true


func _touched_pixels():
	stage.msaa_3d = Viewport.MSAA_4X
	var amounts = (await stage.capture_plain()).amounts(Picture.BLUE)
	stage.msaa_3d = Viewport.MSAA_DISABLED
	return Silhouette.new(stage.size, PackedFloat32Array(Array(amounts).map(ceilf)))


func _load_at_run_time(path):
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	check_equal(document.append_from_file(path, state), OK, "the result of loading " + path)
	return document.generate_scene(state)


## The editor imports copies in a project of their own, whose files are then mounted from a pack.
func _load_imported(path):
	if not _is_imported:
		_is_imported = true
		_import(path.get_base_dir())
	return load("res://models/" + path.get_file()).instantiate()


## Engines run side by side, and a pack is read for as long as it is mounted, so each has its own.
func _import(folder):
	var project = ProjectSettings.globalize_path(SCRATCH).path_join(
		RenderingServer.get_current_rendering_method()
	)
	for file in _files_in(folder):
		var copy = project.path_join("models" + file.trim_prefix(folder))
		DirAccess.make_dir_recursive_absolute(copy.get_base_dir())
		DirAccess.copy_absolute(file, copy)
	FileAccess.open(project.path_join("project.godot"), FileAccess.WRITE).close()
	var output = []
	var arguments = ["--headless", "--path", project, "--import"]
	if not check(OS.execute(OS.get_executable_path(), arguments, output, true) == 0, str(output)):
		return
	var packer = PCKPacker.new()
	packer.pck_start(project + ".pck")
	for file in _files_in(project + "/models") + _files_in(project + "/.godot/imported"):
		packer.add_file("res:/" + file.trim_prefix(project), file)
	packer.add_file("res://.godot/uid_cache.bin", project + "/.godot/uid_cache.bin")
	packer.flush()
	check(ProjectSettings.load_resource_pack(project + ".pck"), "the pack did not load")


func _files_in(folder):
	var files = Array(DirAccess.get_files_at(folder)).map(func(file): return folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		files += _files_in(folder.path_join(child))
	return files


## Keeps each material's culling and cut-out. Blending becomes a scissor at the alpha from which
## the docs say that it counts, since a silhouette needs a sharp edge.
func _paint_blue(model, with_cut_outs):
	for part in model.find_children("*", "MeshInstance3D", true, false):
		for surface in part.mesh.get_surface_count():
			var own = part.get_active_material(surface)
			var material = blue({cull_mode = own.cull_mode} if own else {})
			if with_cut_outs and own and own.transparency:
				var image = own.albedo_texture.get_image()
				material.albedo_texture = _whitened(image)
				material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
				var blends = own.transparency != BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
				material.alpha_scissor_threshold = 0.1 if blends else own.alpha_scissor_threshold
			part.set_surface_override_material(surface, material)


func _whitened(image):
	image = image.duplicate()
	image.decompress()
	image.clear_mipmaps()
	image.resize(64, 64)
	for y in 64:
		for x in 64:
			image.set_pixel(x, y, Color(Color.WHITE, image.get_pixel(x, y).a))
	return ImageTexture.create_from_image(image)


func _fit(holder):
	var bounds
	for part in holder.find_children("*", "MeshInstance3D", true, false):
		var box = part.global_transform * part.get_aabb()
		bounds = bounds.merge(box) if bounds else box
	var basis = Basis.from_euler(Vector3(0.2, 0.5, 0)) * (5.0 / bounds.size.length())
	holder.transform = Transform3D(basis, basis * -bounds.get_center())
