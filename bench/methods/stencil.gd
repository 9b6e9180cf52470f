## Godot's own outline: BaseMaterial3D.STENCIL_MODE_OUTLINE. Its width is in metres, so it is the
## case's only in the middle of the scene, and it comes apart at hard edges.
extends "method.gd"


func attach() -> void:
	_scene.paints.outline_width_m = _case.width_px * _scene.metres_per_px()
	_scene.repaint(Paints.Role.STENCIL_OUTLINE)


func detach() -> void:
	_scene.repaint(Paints.Role.PLAIN)
