extends WorldEnvironment
## A low warm sun, cool shade and a little glow.

## One for all pages: Compatibility leaks a sky that is freed before it is first drawn.
const SKY := preload("sky.tres")

var sun := DirectionalLight3D.new()


func _init() -> void:
	environment = Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = SKY
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color("8f96dc")
	environment.ambient_light_energy = 0.7
	environment.glow_enabled = true
	environment.glow_intensity = 0.8
	environment.glow_hdr_threshold = 1.1

	sun.light_color = Color("ffd0a0")
	# Compatibility adds a light that casts shadows in sRGB, which makes it much brighter.
	var is_compatibility := RenderingServer.get_current_rendering_method() == "gl_compatibility"
	sun.light_energy = 0.6 if is_compatibility else 1.25
	sun.rotation_degrees = Vector3(-30, -58, 0)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 55.0
	add_child(sun)


## Puts a plain colour in the place of the sky.
func use_backdrop(color: Color) -> void:
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = color
	environment.glow_enabled = false  # with glow, Compatibility washes a plain background out
