extends Outline3D
## Shows a teammate through walls, and draws nothing where it is in plain sight. T switches it.
## Add it under the teammate's root node.

@export var team_color := Color("5ce6ff")


func _ready() -> void:
	style = OutlineStyle.new()
	style.occlusion = OutlineStyle.OCCLUSION_ONLY_HIDDEN
	style.outline_color = team_color
	style.fill_color = Color(team_color, 0.25)
	style.thickness = 3.0


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key and key.pressed and not key.echo and key.keycode == KEY_T:
		enabled = not enabled
