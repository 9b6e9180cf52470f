extends "support/suite.gd"
## The demo, as a visitor uses it. Any engine error fails a test, so opening a page is a check.

const Main = preload("res://demo/main.gd")
const User = preload("support/user.gd")

var _demo
var _user


func test_each_page_opens_from_its_button():
	await _open_demo()
	for title in Main.PAGES:
		await _click_control(_demo.header.buttons[title])
		check_equal(_demo.page.get_script(), Main.PAGES[title], "the page behind " + title)
		await _draw_cheaply(title)


func test_pointer_hovers_and_selects_in_the_village():
	await _open_demo()
	var village = _demo.page
	var chest = _user.over(Vector3(0.2, 0.35, 5.1))
	await _user.move(chest)
	check(village.picker.hovered and village.picker.hovered.hover_outline.enabled, "no hover")
	await _user.click(chest)
	check_equal(village.selection.title, "Chest (loot pulse)", "the selection")

	await _user.move(village.panel.rows.thickness.get_global_rect().get_center())
	check_equal(village.picker.hovered, null, "what is hovered through the panel")
	await _user.drag(Vector2(30, 200), Vector2(90, 200))
	check(village.camera.yaw_degrees != 0.0, "a drag did not turn the camera")
	check(village.selection != null, "a drag cleared the selection")
	await _user.click(Vector2(30, 100))
	check(not village.selection and not village.panel.visible, "a click on the sky kept the selection")


func test_panel_edits_the_style_and_follows_its_property_list():
	await _open_demo()
	var style = _demo.page.selection.outline.style
	var rows = _demo.page.panel.rows
	await _click_control(rows.thickness.find_children("*", "HSlider", true, false)[0])
	check(style.thickness > 8, "the slider left the thickness at %s" % style.thickness)

	for technique in [OutlineStyle.TECHNIQUE_HULL, OutlineStyle.TECHNIQUE_SCREEN]:
		style.technique = technique
		style.hull_expansion = OutlineStyle.EXPANSION_RADIAL
		await stage.processed
		for property in style.get_property_list():
			if property.type == TYPE_NIL or property.name in Resource.new():
				continue
			var shown = property.name in rows and rows[property.name].visible
			check_equal(shown, property.usage & PROPERTY_USAGE_EDITOR != 0, property.name + " shown")
			check(not shown or rows[property.name].get_child(1) is not Label, property.name + " has no editor")


func test_preset_is_copied_into_the_selection():
	await _open_demo()
	var menu = _demo.page.panel.find_children("*", "MenuButton", true, false)[0].get_popup()
	check_equal(menu.item_count, 8, "the count of presets")
	var style = _demo.page.selection.outline.style
	for index in menu.item_count:
		menu.index_pressed.emit(index)
		var preset = load(menu.get_item_metadata(index))
		for property in ["technique", "outline_color", "thickness", "gradient"]:
			check_equal(style.get(property), preset.get(property), property)
		await stage.processed


func test_dropped_model_is_fitted_animated_and_selected():
	var path = shared_file("models/Fox.glb")
	if not path:
		return
	await _open_demo()
	await _click_control(_demo.header.buttons["Teammates"])
	_drop(path)
	await stage.processed
	check_equal(_demo.page.selection.title, "Fox.glb", "the selection")
	var model = _demo.page.selection.get_parent()
	check_near(model.bounds.size.z, model.FIT.z, 0.001, "the fox's length")
	check(model.find_children("*", "AnimationPlayer", true, false)[0].is_playing(), "it is still")


func test_bad_file_gives_one_message_and_changes_nothing():
	await _open_demo()
	var selection = _demo.page.selection
	var folder = DirAccess.create_temp("limn")
	var files = {
		"absent.glb": [null, "there is no such file"],
		"text.glb": ["This is a text file, and not a model.".to_utf8_buffer(), "it is not a .glb file"],
		"short.glb": [_glb('{"asset":{"version":"2.0"}}').slice(0, 24), "it is cut short"],
		"damaged.glb": [_glb("{{{{"), "it is damaged"],
		"empty.glb": [
			_glb('{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{}]}'),
			"it has no meshes",
		],
	}
	for file in files:
		var path = folder.get_current_dir().path_join(file)
		if files[file][0] != null:
			FileAccess.open(path, FileAccess.WRITE).store_buffer(files[file][0])
		_demo.header.show_error("")
		expect_message("Cannot show %s: %s" % [file, files[file][1]])
		_drop(path)
		check(_demo.header.has_error(), "no message is on screen for " + file)
	check_equal(_demo.page.selection, selection, "the selection")


## Input needs the full layout but no picture, and software is slow to draw one of that size.
func _open_demo():
	stage.render_target_update_mode = SubViewport.UPDATE_DISABLED
	stage.size = Main.LAYOUT_SIZE
	stage.camera.queue_free()
	_user = User.new(stage)
	_demo = load("res://demo/main.tscn").instantiate()
	stage.add_child(_demo)
	for _layout_pass in 3:
		await stage.processed


## Small and without the effects whose shaders take longest to compile. Limn's are all drawn.
func _draw_cheaply(label):
	_demo.page.dusk.sun.shadow_enabled = false
	_demo.page.dusk.environment.glow_enabled = false
	stage.size = Main.LAYOUT_SIZE / 8
	stage.render_target_update_mode = SubViewport.UPDATE_ONCE
	await stage.capture(label)
	stage.render_target_update_mode = SubViewport.UPDATE_DISABLED
	stage.size = Main.LAYOUT_SIZE


func _click_control(control):
	await _user.click(control.get_global_rect().get_center())


func _drop(path):
	stage.get_window().files_dropped.emit(PackedStringArray([path]))


func _glb(json):
	var chunk = json.rpad(snappedi(json.length() + 2, 4)).to_utf8_buffer()
	var header = PackedInt32Array([0x46546C67, 2, 20 + chunk.size(), chunk.size(), 0x4E4F534A])
	return header.to_byte_array() + chunk
