## Prints the results, a row as soon as it is measured.
extends RefCounted

const Case := preload("case.gd")
const Catalog := preload("catalog.gd")
const CpuClock := preload("cpu_clock.gd")
const Machine := preload("machine.gd")

const COLUMNS: Dictionary[String, String] = {
	"gpu": "%.3f",
	"cpu": "%.3f",
	"wall": "%.3f",
	"process": "%.3f",
	"limn": "%.3f",
	"memory": "%.1f",
	"draws": "%.0f",
	"bare": "%.2f",
	"noise": "%.3f",
	"hitch": "%.2f",
}

const LEGEND := """
case     method/outlined objects/width/size, then what is not the default
Medians per frame, less those of the bare scene. Times are in ms.
gpu      from the frame's first GPU command to its last; Compatibility cannot tell
cpu      the main thread, when it need not wait for the GPU
wall     the whole frame
process  processor time over all threads, a software renderer's included
limn     Limn's own step before drawing, with the engine calls that it makes
memory   textures and buffers, in MB; what is allocated once for good counts in the first row
draws    as the engine counts them: no passes on the RenderingDevice, and in Mobile one for each instance
bare     the bare scene's own {judged} time
noise    the standard error of the added {judged} time; a busy machine adds more
hitch    the worst wall time on switching on, over that of a steady outlined frame
ratio    the added {judged} time over the baseline's; ? where that is under three times its noise"""

var _title_width := 0
var _judged := _steadiest_measure()
var _rows: Dictionary[String, Dictionary] = {}  # the figures, by title


func _init(cases: Array[Case]) -> void:
	for case in cases:
		_title_width = maxi(_title_width, case.title().length())


func print_heading() -> void:
	print(Machine.describe(), "\n")
	_print_line("case", COLUMNS.keys() + ["ratio"], "baseline")


func print_row(case: Case, figures: Dictionary[String, float]) -> void:
	_rows[case.title()] = figures
	figures.bare = figures.get("bare_" + _judged, NAN)
	figures.noise = figures.get("error_" + _judged, NAN)

	var cells: PackedStringArray = []
	for key in COLUMNS:
		var value: float = figures.get(key, NAN)
		cells.append("-" if is_nan(value) else COLUMNS[key] % value)
	var baseline := Catalog.baseline_of(case)
	cells.append(_ratio(figures, _rows[baseline.title()]) if baseline else "-")
	_print_line(case.title(), cells, baseline.method if baseline else "")


func print_legend() -> void:
	print(LEGEND.format({"judged": _judged}), "\n")


static func _steadiest_measure() -> String:
	if Machine.is_software():
		return "process" if CpuClock.is_available() else "wall"
	return "gpu" if RenderingServer.get_rendering_device() else "wall"


func _ratio(figures: Dictionary, baseline: Dictionary) -> String:
	var baseline_ms: float = baseline.get(_judged, NAN)
	if not baseline_ms > 0:
		return "?"
	var ratio: float = figures.get(_judged, NAN) / baseline_ms
	return "%.3f%s" % [ratio, "?" if baseline_ms < 3 * baseline.noise else ""]


func _print_line(title: String, cells: PackedStringArray, baseline: String) -> void:
	var line := title.rpad(_title_width)
	for cell in cells:
		line += " " + cell.lpad(8)
	print((line + "  " + baseline).strip_edges())
