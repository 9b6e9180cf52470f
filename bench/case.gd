## One row of the table: a value on each axis.
extends RefCounted

const Variations := preload("variations.gd")

const NAMED_SIZES: Dictionary[String, String] = {"1080p": "1920x1080", "4k": "3840x2160"}

## Limn's methods: the style that selects each, and what it is compared with.
const LIMN_METHODS: Dictionary[String, Dictionary] = {
	"screen": {"baseline": "flood", "style": {}},
	"fade": {"baseline": "flood", "style": {"profile": OutlineStyle.PROFILE_FADE}},
	"blur": {"baseline": "article", "style": {"profile": OutlineStyle.PROFILE_BLUR}},
	"hull": {"baseline": "stencil", "style": {"technique": OutlineStyle.TECHNIQUE_HULL}},
}

## The article's taps grow with the square of the width: beyond this a frame can hang a driver.
const WIDEST_ARTICLE_PX := 16

var method: String
var count: int
var width_px: int
var size_px: Vector2i
var mesh: String
var moving: bool
var variation: Dictionary

var _axes: Dictionary


func _init(axes: Dictionary) -> void:
	_axes = axes
	method = axes.method
	count = int(axes.count)
	width_px = int(axes.width)
	var size: String = NAMED_SIZES.get(axes.size, axes.size)
	size_px = Vector2i(size.get_slice("x", 0).to_int(), size.get_slice("x", 1).to_int())
	mesh = axes.mesh
	moving = axes.motion == "moving"
	variation = Variations.table()[axes.variation]


## Such as screen/20/16px/1080p/skinned/moving/xray. The last three are left out at their defaults.
func title() -> String:
	var words: PackedStringArray = [method, str(count), "%dpx" % width_px, _axes.size]
	for word: String in [mesh, _axes.motion, _axes.variation]:
		if word not in ["plain", "moving", "default"]:
			words.append(word)
	return "/".join(words)


func is_limn() -> bool:
	return method in LIMN_METHODS


func is_idle() -> bool:
	return "disabled" in variation or "out_of_view" in variation


## The OutlineStyle properties of one of Limn's rows.
func style() -> Dictionary:
	var of_method: Dictionary = LIMN_METHODS[method].style
	return of_method.merged(variation.get("style", {}))


func can_run() -> bool:
	if not is_limn():
		return variation.is_empty() and (method != "article" or width_px <= WIDEST_ARTICLE_PX)
	var blank := OutlineStyle.new()
	var technique: int = style().get("technique", blank.technique)
	return (
		variation.get("technique", technique) == technique
		and style().keys().all(func(property: String) -> bool: return property in blank)
	)


## The axes of the row that this one is compared with; empty if there is none.
func baseline_axes() -> Dictionary:
	if not is_limn() or is_idle() or "pause_frames" in variation:
		return {}
	return _axes.merged({"method": LIMN_METHODS[method].baseline, "variation": "default"}, true)
