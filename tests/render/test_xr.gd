extends "support/view_suite.gd"
## Stereo views, through MobileVRInterface. They get the hull whatever the style asks for.

const EYE_SHADER = """shader_type canvas_item;
uniform sampler2DArray eyes : filter_nearest;
uniform float eye;
void fragment() {
	COLOR = vec4(texture(eyes, vec3(UV, eye)).rgb, 1.0);
}"""

var _interface
var _first_world  # the engine complains if a window's world is freed as it is replaced
var _eyes = []


## One test, since it needs an engine of its own: stereo shaders are a start-up setting, which would
## slow every other test.
func test_both_eyes_have_the_line():
	if rerun_with({"xr/shaders/enabled": true}):
		return
	await _enter_xr()
	stage.camera.position.z = 1
	for technique in [OutlineStyle.TECHNIQUE_SCREEN, OutlineStyle.TECHNIQUE_HULL]:
		var ball = add_ball(technique, {}, 0.25)
		ball.position = Vector3(0.05, 0, -0.8)
		await _check_eyes()
		await check_views({stage: WIDTH}, technique)
		var ground = stage.add_scenery(Meshes.box(9, 1, 9), Vector3(0, -1, 0))
		ball.position.y = -0.25
		await _check_eyes()
		ground.free()
		ball.free()

	var style = {merge_group = true, occlusion = OutlineStyle.OCCLUSION_XRAY}
	add_ball(OutlineStyle.TECHNIQUE_SCREEN, style, 0.2).position = Vector3(-0.1, 0, -0.8)
	add_ball(OutlineStyle.TECHNIQUE_SCREEN, style, 0.2).position = Vector3(0.1, 0, -1.0)
	await _check_eyes()
	stage.get_tree().root.use_xr = false
	_interface.uninitialize()


func _check_eyes():
	await stage.draw()  # the copies are drawn before the window, so they are a frame behind
	await check_views({_eyes[0]: WIDTH, _eyes[1]: WIDTH}, OutlineStyle.TECHNIQUE_HULL)
	var images = _eyes.map(func(eye): return eye.get_texture().get_image().get_data())
	check(images[0] != images[1], "both eyes see the same")


## The eyes have three times the window's height in pixels, as a headset's may.
func _enter_xr():
	_interface = XRServer.find_interface("Native mobile")
	_interface.eye_height = 0.0
	_interface.oversample = 3.0
	_interface.display_to_lens = 16.0
	_interface.initialize()
	var root = stage.get_tree().root
	_first_world = root.world_3d
	root.world_3d = stage.world_3d
	root.disable_3d = false
	root.use_xr = true
	var rig = XROrigin3D.new()
	rig.add_child(XRCamera3D.new())
	root.add_child(rig)
	await stage.draw()

	var shader = Shader.new()
	shader.code = EYE_SHADER
	for eye in 2:
		var view = SubViewport.new()
		view.size = _interface.get_render_target_size()
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		var copy = ColorRect.new()
		copy.size = view.size
		copy.material = ShaderMaterial.new()
		copy.material.shader = shader
		copy.material.set_shader_parameter("eyes", root.get_texture())
		copy.material.set_shader_parameter("eye", eye)
		view.add_child(copy)
		stage.add_child(view)
		_eyes.append(view)
