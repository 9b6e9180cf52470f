extends SceneTree
## Saves a picture of one page and quits. demo/run starts it with these arguments:
##   --output=FILE   .png, or .jpg for the README
##   --page=TITLE    optional
##   --model=FILE    optional; main.gd reads it

const Main = preload("main.gd")

## At demo/run's fixed frame rate, enough for cloth and particles to get going.
const WARM_UP_FRAMES := 30
const JPEG_QUALITY := 0.86  # keeps a 1600 x 900 picture under 200 KB


func _initialize() -> void:
	var options: Dictionary[String, String] = {}
	for argument: String in OS.get_cmdline_user_args():
		options[argument.get_slice("=", 0)] = argument.substr(argument.find("=") + 1)

	RenderingServer.render_loop_enabled = false  # a frame drawn in software takes a second
	root.gui_disable_input = true  # wherever the pointer is, it hovers nothing
	var main: Main = load("res://demo/main.tscn").instantiate()
	root.add_child(main)
	await process_frame
	if main.header.has_error():
		quit(1)
		return
	if "--page" in options:
		main.open_page(options["--page"])
	for _frame: int in WARM_UP_FRAMES:
		await process_frame
	RenderingServer.render_loop_enabled = true
	for _frame: int in 4:
		await RenderingServer.frame_post_draw
	quit(0 if _save(root.get_texture().get_image(), options["--output"]) == OK else 1)


func _save(image: Image, path: String) -> Error:
	if path.get_extension() == "jpg":
		return image.save_jpg(path, JPEG_QUALITY)
	return image.save_png(path)
