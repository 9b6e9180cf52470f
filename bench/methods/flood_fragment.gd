## The jump flood where there is no compute: a mask viewport, then an 8-bit 2D viewport for each
## jump. The first jump reads the mask itself and the last draws the line, which saves two passes.
extends "masked.gd"

const Flood := preload("flood.gd")

const JUMP := preload("../shaders/flood.gdshader")


## A viewport is drawn after its children, so the chain is built from the last pass back.
func attach() -> void:
	var jumps := Flood.jumps_px(_case.width_px)
	var target: SubViewport = _scene
	for index: int in range(jumps.size() - 1, -1, -1):
		var defines: PackedStringArray = []
		if index == 0:
			defines.append("READS_MASK")
		if target == _scene:
			defines.append("DRAWS_LINE")
		var jump := _add_pass(target, JUMP, defines)
		jump.set_shader_parameter("jump_px", jumps[index])
		jump.set_shader_parameter("width_px", _case.width_px)
		if index == 0:
			jump.set_shader_parameter("source", _add_mask(target))
		else:
			target = _add_seed_viewport(target)
			jump.set_shader_parameter("source", target.get_texture())


func _add_seed_viewport(reader: Viewport) -> SubViewport:
	var viewport := _add_viewport(reader)
	viewport.disable_3d = true
	viewport.transparent_bg = true  # keeps all eight bits of alpha
	viewport.render_target_clear_mode = SubViewport.CLEAR_MODE_NEVER
	return viewport
