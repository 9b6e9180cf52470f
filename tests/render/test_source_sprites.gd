extends "support/gallery.gd"
## Sprites and labels.

const PIXEL_ART = {
	pixel_size = 0.2, modulate = Color.BLUE, texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
}


func test_sprites():
	var plain = _show_sprite({})
	var flipped = _show_sprite({flip_h = true, offset = Vector2(1, 0), rotation = TILT})
	_show_sprite({rotation = Vector3(0, 2.8, 0), scale = Vector3(1, -0.8, 1)})
	_show_sprite({hframes = 2, frame = 1})
	_show_sprite({region_enabled = true, region_rect = Rect2(0, 0, 16, 8), pixel_size = 0.12})
	var atlas = made(AtlasTexture, {atlas = flag(), region = Rect2(0, 2, 6, 6)})
	_show_sprite({texture = atlas})
	_show_sprite({billboard = BaseMaterial3D.BILLBOARD_ENABLED, rotation = Vector3(0, 1.5, 1)})
	_show_sprite({alpha_cut = SpriteBase3D.ALPHA_CUT_HASH})
	var frames = SpriteFrames.new()
	frames.add_frame("default", flag())
	frames.add_frame("default", flag(Color.TRANSPARENT, true))
	var animated = show(made(AnimatedSprite3D, PIXEL_ART.merged({sprite_frames = frames})))
	await check_gallery("before")

	await stage.draw()
	animated.frame = 1
	plain.texture = null
	flipped.modulate.a = 0
	await check_gallery("changed", SCREEN, true)


func test_sprite_that_shows_a_newer_viewport():
	var sprite = _show_sprite({})
	await stage.draw()
	var viewport = made(SubViewport, {size = Vector2i(8, 8), transparent_bg = true, disable_3d = true})
	var bar = made(ColorRect, {size = Vector2(2, 6)})
	viewport.add_child(bar)
	sprite.add_child(viewport)
	sprite.texture = viewport.get_texture()
	await stage.draw()
	for i in 2:
		bar.position.x += 3
		await check_gallery("moved")


func test_labels():
	var font = ThemeDB.fallback_font.duplicate()
	font.multichannel_signed_distance_field = true
	var settings = {
		text = "Lo", font_size = 32, pixel_size = 0.05, outline_size = 0, modulate = Color.BLUE,
		outline_modulate = Color.BLUE, alpha_cut = Label3D.ALPHA_CUT_DISCARD,
	}
	var label = show(made(Label3D, settings))
	show(made(Label3D, settings.merged({outline_size = 8}, true)))
	show(made(Label3D, settings.merged({font = font})))
	show(made(Label3D, settings.merged({font = font, outline_size = 4}, true)))
	await check_gallery("before")

	await stage.draw()
	label.text = "iT"
	label.font_size = 40
	await check_gallery("changed")


func test_ink_that_overhangs_a_labels_bounds():
	stage.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var label = made(Label3D, {
		text = "Wolf\nj_f", pixel_size = 0.06, outline_size = 24, line_spacing = -25, modulate = Color.BLUE,
		outline_modulate = Color.BLUE, alpha_cut = Label3D.ALPHA_CUT_DISCARD,
	})
	stage.add_child(label)
	stage.add_outline(label, {thickness = WIDTH})
	for mode in [BaseMaterial3D.BILLBOARD_DISABLED, BaseMaterial3D.BILLBOARD_FIXED_Y]:
		label.billboard = mode
		await check_outline(WIDTH)


func test_mask_of_a_sprite_that_faces_the_camera_is_no_larger():
	stage.resize(Vector2i(640, 360))
	var sprite = made(Sprite3D, PIXEL_ART.merged({texture = flag(), pixel_size = 0.5}, true))
	stage.add_child(sprite)
	stage.add_outline(sprite, {thickness = WIDTH})
	await stage.draw()
	var plain = video_bytes()
	sprite.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	await check_outline(WIDTH)
	sprite.fixed_size = true
	sprite.pixel_size /= stage.camera.position.z
	await check_outline(WIDTH)
	check(video_bytes() <= plain, "it takes %d bytes more" % (video_bytes() - plain))


func test_hull_leaves_them_alone():
	show(made(Sprite3D, PIXEL_ART.merged({texture = flag()})), HULL)
	await check_no_outline()


func _show_sprite(properties):
	return show(made(Sprite3D, PIXEL_ART.merged({texture = flag()}).merged(properties, true)))
