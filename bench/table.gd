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
	"ratio": "%.3f",
}

const LEGEND := """
case     method/outlined objects/width/size, then what is not the default
Medians per frame, less those of the bare scene. Times are in ms.
gpu      from the frame's first GPU command to its last; Compatibility cannot tell
cpu      the main thread, when it need not wait for the GPU
wall     the whole frame
process  processor time over all threads, a software renderer's included
limn     Limn's own step before drawing, with the engine calls that it makes
memory   textures and buffers, in MB
draws    draw calls of viewports; compositor effects' passes are not counted
bare     the bare scene's own {judged} time
noise    the standard error of the added {judged} time
hitch    the worst wall time on switching on, over that of a steady outlined frame
ratio    the added {judged} time over the baseline's; below 1 Limn is cheaper"""

var _title_width := 0
var _judged := _steadiest_measure()
var _costs: Dictionary[String, float] = {}  # by title, in the judged measure


func _init(cases: Array[Case]) -> void:
	for case in cases:
		_title_width = maxi(_title_width, case.title().length())


func print_heading() -> void:
	print(Machine.describe(), "\n")
	_print_line("case", COLUMNS.keys(), "baseline")


func print_row(case: Case, figures: Dictionary[String, float]) -> void:
	_costs[case.title()] = figures.get(_judged, NAN)
	figures.bare = figures.get("bare_" + _judged, NAN)
	figures.noise = figures.get("error_" + _judged, NAN)
	var baseline := Catalog.baseline_of(case)
	if baseline and _costs[baseline.title()] > 0:
		figures.ratio = _costs[case.title()] / _costs[baseline.title()]

	var cells: PackedStringArray = []
	for key in COLUMNS:
		var value: float = figures.get(key, NAN)
		cells.append("-" if is_nan(value) else COLUMNS[key] % value)
	_print_line(case.title(), cells, baseline.method if baseline else "")


func print_legend() -> void:
	print(LEGEND.format({"judged": _judged}), "\n")


static func _steadiest_measure() -> String:
	if Machine.is_software():
		return "process" if CpuClock.is_available() else "wall"
	return "gpu" if RenderingServer.get_rendering_device() else "wall"


func _print_line(title: String, cells: PackedStringArray, baseline: String) -> void:
	var line := title.rpad(_title_width)
	for cell in cells:
		line += " " + cell.lpad(8)
	print((line + "  " + baseline).strip_edges())
