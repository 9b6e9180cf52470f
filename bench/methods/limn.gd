## An Outline3D on each subject, all with one style.
extends "method.gd"

var _style := OutlineStyle.new()
var _outlines: Array[Outline3D] = []


func _init(scene: Scene, case: Case) -> void:
	super(scene, case)
	_style.outline_color = Paints.INK
	_style.thickness = case.width_px
	var properties := case.style()
	for property: String in properties:
		_style.set(property, properties[property])


func attach() -> void:
	for subject in _scene.subjects:
		var outline := Outline3D.new()
		outline.style = _style
		outline.enabled = "disabled" not in _case.variation
		subject.add_child(outline)
		_outlines.append(outline)


func detach() -> void:
	for outline in _outlines:
		outline.free()
	_outlines.clear()


func set_enabled(enabled: bool) -> void:
	for outline in _outlines:
		outline.enabled = enabled
