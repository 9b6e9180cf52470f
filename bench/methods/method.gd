## A way to outline the scene's subjects.
@abstract extends RefCounted

const Case := preload("../case.gd")
const Paints := preload("../paints.gd")
const Scene := preload("../scene.gd")

var _scene: Scene
var _case: Case


func _init(scene: Scene, case: Case) -> void:
	_scene = scene
	_case = case


@abstract func attach() -> void


## Leaves the scene bare again.
@abstract func detach() -> void
