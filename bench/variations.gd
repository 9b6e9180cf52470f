## Departures from the default style, or from steady drawing. Only Limn's rows have them.
##
## "style" holds OutlineStyle properties, and "technique" the only one that they affect.
extends RefCounted

const SCREEN := OutlineStyle.TECHNIQUE_SCREEN
const HULL := OutlineStyle.TECHNIQUE_HULL


static func table() -> Dictionary[String, Dictionary]:
	var gradient := Gradient.new()
	gradient.colors = [Color.WHITE, Color.BLUE]
	return {
		"default": {},
		"translucent": {"style": {"outline_transparency": 0.5}},
		"merged": {"style": {"merge_group": true}},
		"xray": {"style": {"occlusion": OutlineStyle.OCCLUSION_XRAY, "hidden_color": Color.CYAN}},
		"fill": {"style": {"fill_color": Color(0, 1, 1, 0.4)}},
		"pulse": {"style": {"pulse_amount": 0.5, "pulse_speed": 1.0}},
		"gradient": {"technique": SCREEN, "style": {"gradient": gradient}},
		"gap": {"technique": SCREEN, "style": {"gap": 4.0}},
		"inside": {"technique": SCREEN, "style": {"gap": -8.0}},
		"dashed": {"technique": SCREEN, "style": {"dash_length": 12.0, "dash_speed": 20.0}},
		"radial": {"technique": HULL, "style": {"hull_expansion": OutlineStyle.EXPANSION_RADIAL}},
		"disabled": {"disabled": true},
		"out_of_view": {"out_of_view": true},
		# How long the outlines stay off. The longer pause outlasts Limn's hold on its buffers.
		"switch_on": {"pause_frames": 3},
		"switch_on_late": {"pause_frames": 1000},
	}
