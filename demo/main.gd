extends Node
## Shows one page at a time, and takes models from the command line and from the desktop.

const Header = preload("ui/header.gd")
const Model = preload("village/model.gd")
const Page = preload("page.gd")
const Village = preload("village/village.gd")

const PAGES: Dictionary[String, GDScript] = {
	"Village": Village,
	"Gallery": preload("gallery/gallery.gd"),
	"Hover and click": preload("recipe_pages/hover_and_click_page.gd"),
	"Box selection": preload("recipe_pages/box_selection_page.gd"),
	"Teammates": preload("recipe_pages/teammates_page.gd"),
}
const LAYOUT_SIZE := Vector2i(1280, 720)

var page: Page
var header := Header.new(PAGES.keys())


func _ready() -> void:
	var window := get_viewport() as Window
	if window:
		window.content_scale_size = LAYOUT_SIZE
		window.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
		window.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_EXPAND
		window.msaa_3d = Viewport.MSAA_4X
	get_window().files_dropped.connect(_on_files_dropped)
	header.page_chosen.connect(open_page)
	add_child(header)
	open_page("Village")
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with("--model="):
			open_model(argument.trim_prefix("--model="))


func open_page(title: String) -> void:
	if page:
		remove_child(page)  # at once, since a world has room for one environment
		page.queue_free()
	page = PAGES[title].new()
	add_child(page)
	header.show_page(title, page.hint)


## Stands a glTF file in the village. An unusable file is reported, and changes nothing.
func open_model(path: String) -> void:
	var model := Model.new()
	var problem := model.read(path)
	if problem:
		model.free()
		var message := "Cannot show %s: %s." % [path.get_file(), problem]
		printerr(message)
		header.show_error(message)
		return
	header.show_error("")
	if page is not Village:
		open_page("Village")
	(page as Village).exhibit(model)


func _on_files_dropped(paths: PackedStringArray) -> void:
	open_model(paths[0])
