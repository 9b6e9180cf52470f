## A full-screen jump flood (Rong and Tan, 2006), seeded from the stencil. It outlines the visible
## pixels of all subjects as one shape, in one colour, over everything else.
extends "method.gd"

const FloodEffect := preload("flood_effect.gd")

var _compositor := Compositor.new()


## The fewest jumps that reach `width_px`, longest first.
static func jumps_px(width_px: int) -> PackedInt32Array:
	var jumps: PackedInt32Array = []
	var left := width_px
	while left > 0:
		jumps.append(ceili(left / 2.0))
		left -= jumps[-1]
	return jumps


func _init(scene: Scene, case: Case) -> void:
	super(scene, case)
	_compositor.compositor_effects = [FloodEffect.new(case.width_px, jumps_px(case.width_px))]


func attach() -> void:
	_scene.repaint(Paints.Role.WRITES_STENCIL)
	_scene.camera.compositor = _compositor


func detach() -> void:
	_scene.repaint(Paints.Role.PLAIN)
	_scene.camera.compositor = null
