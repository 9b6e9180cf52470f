## The method of "Making a 3D shader outline in Godot": a full-size mask, and a disc of taps at
## every pixel.
extends "masked.gd"

const DISC := preload("../shaders/disc.gdshader")


func attach() -> void:
	var blur := _add_pass(_scene, DISC, ["RADIUS_PX %d" % _case.width_px])
	blur.set_shader_parameter("mask", _add_mask(_scene))
