## Measures each chosen case and prints its row. options.gd lists the arguments, and table.gd
## explains the columns.
extends SceneTree

const Case := preload("case.gd")
const Catalog := preload("catalog.gd")
const Meter := preload("meter.gd")
const Options := preload("options.gd")
const Table := preload("table.gd")
const Trial := preload("trial.gd")


## Figures taken after an engine error may time a method that drew nothing.
class ErrorWatch:
	extends Logger

	var failed := false

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		_code: String,
		_rationale: String,
		_editor_notify: bool,
		error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		failed = failed or error_type != ERROR_TYPE_WARNING


var _errors := ErrorWatch.new()


func _initialize() -> void:
	OS.add_logger(_errors)
	var options := Options.new()
	var problem := options.parse(OS.get_cmdline_user_args())
	var cases: Array[Case] = []
	if not problem:
		cases = Catalog.select(options)
		problem = "" if cases else "no case matches"

	if problem:
		printerr("bench: %s; `help` lists the arguments" % problem)
	elif options.help:
		print(Options.usage())
	elif options.list:
		for case in cases:
			print(case.title())
	else:
		await _measure(cases, options)
	quit(1 if problem or _errors.failed else 0)


func _process(_delta: float) -> bool:
	if _errors.failed:
		quit(1)
	return false


func _finalize() -> void:
	OS.remove_logger(_errors)


func _measure(cases: Array[Case], options: Options) -> void:
	await process_frame
	var meter := Meter.new()
	root.add_child(meter)
	var table := Table.new(cases)
	table.print_heading()
	for case in cases:
		table.print_row(case, await Trial.new(case, meter, options).run())
	table.print_legend()
