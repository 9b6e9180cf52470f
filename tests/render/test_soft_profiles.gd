extends "support/suite.gd"
## PROFILE_BLUR and PROFILE_FADE.


func test_blur_is_the_covered_share_of_a_disc():
	await _check_blur(_add_box(), [1, 2, 3, 4, 6.5, 8, 16, 32])


func test_wide_blur_is_the_covered_share_of_a_disc():
	stage.resize(Vector2i(400, 300))
	var box = _add_box()
	box.scale *= 2.2
	await _check_blur(box, [64, 128, 256])


func test_blur_gathers_in_a_hole():
	await _check_blur(stage.add_shape(Meshes.torus(0.5, 1.6)), [6, 16, 30])


func test_blur_of_thin_parts_is_faint():
	var comb = stage.add_group()
	for i in 5:
		var tooth = stage.add_shape(Meshes.box(0.1, 3, 0.1), Vector3(0.4 * i - 0.8, 0, 0), comb)
		tooth.rotation.z = 0.2
	await _check_blur(comb, [4, 12])


func test_blur_counts_overlapping_parts_once():
	var group = stage.add_group()
	for x in [-0.3, 0.0, 0.3]:
		stage.add_shape(Meshes.sphere(), Vector3(x, 0, x), group)
	await _check_blur(group, [12])


func test_fade_falls_evenly_to_nothing():
	await _check_fade(_add_box(), [4, 8, 16, 48])


func test_fade_takes_the_nearest_edge_in_a_hole():
	await _check_fade(stage.add_shape(Meshes.torus(0.5, 1.6)), [20])


func test_transparency_scales_a_soft_profile():
	var box = _add_box()
	var silhouette = await stage.silhouette()
	var style = stage.add_outline(box, {thickness = 16, outline_transparency = 0.5}).style
	style.profile = OutlineStyle.PROFILE_BLUR
	check_picture(await stage.capture(), Expectation.blur(silhouette, 16).translucent(0.5), "blur")
	style.profile = OutlineStyle.PROFILE_FADE
	check_picture(await stage.capture(), Expectation.fade(silhouette, 16).translucent(0.5), "fade")


func _add_box():
	var box = stage.add_shape(Meshes.box())
	box.rotation = TILT
	return box


func _check_blur(target, radii_px):
	await _check_profile(target, OutlineStyle.PROFILE_BLUR, Expectation.blur, radii_px)


func _check_fade(target, radii_px):
	await _check_profile(target, OutlineStyle.PROFILE_FADE, Expectation.fade, radii_px)


func _check_profile(target, profile, expect, radii_px):
	var silhouette = await stage.silhouette()
	var outline = stage.add_outline(target, {profile = profile})
	for radius in radii_px:
		outline.style.thickness = radius
		var picture = await stage.capture("%s-px" % radius)
		check_picture(picture, expect.call(silhouette, radius), "radius of %s px" % radius)
