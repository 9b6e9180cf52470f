## The command line.
extends RefCounted

const Suites := preload("suites.gd")
const Variations := preload("variations.gd")

const USAGE := """Usage: bench/run [NAME=VALUE]... [list] [help]

  suite=quick        any of %s, or all
  renderer=NAME      any of forward_plus (the default), mobile, gl_compatibility, or all
  only=REGEX         keeps the cases whose titles match, and their baselines
  shots=DIR          saves a picture of each case
  rounds=3           how often the bare and the outlined scene take turns
  frames=4           the fewest frames in a turn
  seconds=0.25       the shortest turn
  list               prints the titles and measures nothing

An axis replaces the suite's values with a list, such as count=1,20, or with all of these.
Counts, widths (px) and sizes (such as 640x360) may be any others too.

%s"""

var suites: PackedStringArray = ["quick"]
var axes: Dictionary[String, Array] = {}
var only := RegEx.create_from_string("")
var shots := ""
var rounds := 3
var frames := 4
var seconds := 0.25
var list := false
var help := false


static func usage() -> String:
	var lines: PackedStringArray = []
	var known := _known_values()
	for axis in known:
		lines.append("  %-10s %s" % [axis, ",".join(known[axis])])
	return USAGE % [", ".join(Suites.SUITES.keys()), "\n".join(lines)]


## Returns what is wrong with the arguments, or nothing.
func parse(arguments: PackedStringArray) -> String:
	for argument in arguments:
		var key := argument.get_slice("=", 0)
		if not _take(key, argument.substr(key.length() + 1)):
			return "cannot use '%s'" % argument
	return ""


static func _known_values() -> Dictionary[String, Array]:
	var known := Suites.AXES.duplicate()
	known.variation = Variations.table().keys()
	return known


func _take(key: String, value: String) -> bool:
	match key:
		"list", "help":
			set(key, true)
			return true
		"rounds", "frames":
			set(key, value.to_int())
			return value.to_int() > 0
		"seconds":
			seconds = value.to_float()
			return value.is_valid_float()
		"only":
			return only.compile(value, false) == OK
		"shots":
			shots = value
			return DirAccess.make_dir_recursive_absolute(shots) == OK
		"suite":
			suites = PackedStringArray(Suites.SUITES.keys()) if value == "all" else value.split(",")
			return Suites.SUITES.has_all(suites)
	var known := _known_values()
	if key not in known:
		return false
	axes[key] = known[key] if value == "all" else Array(value.split(","))
	return axes[key].all(func(item: Variant) -> bool: return _fits(key, str(item), known[key]))


static func _fits(axis: String, value: String, known: Array) -> bool:
	if axis in ["count", "width"]:
		return value.is_valid_int() and value.to_int() > 0
	if axis == "size" and RegEx.create_from_string(r"^[1-9]\d+x[1-9]\d+$").search(value):
		return true
	return value in known
