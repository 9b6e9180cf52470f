extends "suite.gd"
## The base of the tests that look through other viewports, or at views that blur their edges.

const Project = preload("project.gd")

const WIDTH = 6


func add_ball(technique, properties = {}, radius = 1.0):
	var ball = stage.add_shape(Meshes.sphere(radius), Vector3(0.5, 0.3, 0))
	stage.add_outline(ball, properties.merged({technique = technique, thickness = WIDTH}))
	return ball


## Another view of the parent's world, from a camera that looks at the origin.
func add_view(size, from, parent = stage):
	var view = SubViewport.new()
	view.size = size
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	parent.add_child(view)
	add_camera(view, from)
	return view


func add_camera(view, from):
	var camera = Camera3D.new()
	camera.fov = stage.camera.fov
	camera.transform = Transform3D(Basis.looking_at(-from), from)
	view.add_child(camera)
	return camera


## In the very next frame each view has a line of the width that it maps to, or none for 0.
## The silhouettes come from that frame too, so the scene may be in motion.
func check_views(widths_px, technique):
	await stage.draw()
	for view in widths_px:
		var picture = Picture.new(view.get_texture().get_image())
		var what = "view %d" % widths_px.keys().find(view)
		stage.save(picture.image, what.to_kebab_case())
		if widths_px[view] == 0:
			check_equal(picture.area(), 0.0, "the line's area in " + what)
		else:
			var line = Expectation.line(picture.silhouette(), widths_px[view], technique)
			check_picture(picture, line, what)


## Runs the current test in an engine of its own that starts with these settings, and returns true.
## In that engine it returns false.
func rerun_with(settings):
	if settings.keys().all(func(key): return ProjectSettings.get_setting(key) == settings[key]):
		return false
	var test = stage.picture_folder.get_file()
	var project = Project.new(test.get_slice(".", 0), settings)
	project.add("tests/render/runner.gd")
	project.add(get_script().resource_path.trim_prefix("res://"))
	project.run(
		self,
		["--resolution", "64x64", "--script", "res://tests/render/runner.gd"],
		["--filter=" + test, "--pictures=" + stage.picture_folder.get_base_dir()]
	)
	return true


func is_forward_plus():
	return RenderingServer.get_current_rendering_method() == "forward_plus"


func draw_frames(count):
	for i in count:
		await stage.draw()
