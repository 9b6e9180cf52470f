## The axes of the benchmark, and the named selections from them.
extends RefCounted

const AXES: Dictionary[String, Array] = {
	"size": ["1080p", "4k"],
	"mesh": ["plain", "skinned", "shader", "dressed"],
	"motion": ["still", "moving"],
	"count": [1, 20, 1000, 10000],
	"width": [4, 16, 64, 256],
	"method": ["flood", "flood_fragment", "screen", "fade", "article", "blur", "stencil", "hull"],
	"variation": [],  # variations.gd has them
}

const DEFAULTS: Dictionary[String, Array] = {
	"size": ["1080p"],
	"mesh": ["plain"],
	"motion": ["moving"],  # a still scene keeps its mask, which would flatter the screen technique
	"count": [20],
	"width": [16],
	"method": ["screen", "hull"],
	"variation": ["default"],
}

## A suite is every combination of its axes' values, with DEFAULTS for the axes that it leaves
## out. Baselines are added to match.
const SUITES: Dictionary[String, Dictionary] = {
	"quick": {"count": [1, 20, 1000]},
	"targets": {"count": [1, 20, 1000], "width": [4, 16, 64]},
	"wide": {"method": ["screen"], "count": [1, 20], "width": [16, 256]},
	"profiles": {"method": ["screen", "fade", "blur"], "width": [4, 16, 64]},
	"crowd": {"motion": ["still", "moving"], "count": [20, 10000], "width": [4]},
	"meshes": {"mesh": ["plain", "skinned", "shader", "dressed"], "motion": ["moving"]},
	"still": {"method": ["screen"], "motion": ["still"], "count": [1, 20, 1000]},
	"4k": {"size": ["4k"], "count": [1, 20]},
	"features":
	{
		"variation":
		["default", "translucent", "merged", "xray", "fill", "pulse", "gradient", "gap", "inside",
		"dashed", "radial"]
	},
	"idle": {"count": [20, 1000], "variation": ["disabled", "out_of_view"]},
	"hitch": {"variation": ["switch_on", "switch_on_late"]},
}
