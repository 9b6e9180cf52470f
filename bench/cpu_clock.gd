## Time spent on a processor, in ms, from Linux's scheduler statistics. Unlike the wall clock it
## stands still while other programs run.
extends RefCounted

const THREADS := "/proc/self/task"


static func is_available() -> bool:
	return _read_ms("/proc/self") > 0


## Where there are no statistics this is the wall clock.
static func main_thread_ms() -> float:
	var ms := _read_ms("/proc/self")
	return ms if ms > 0 else Time.get_ticks_usec() / 1000.0


## Over all threads; NAN where there are no statistics.
static func process_ms() -> float:
	if not is_available():
		return NAN
	var sum := 0.0
	for thread in DirAccess.get_directories_at(THREADS):
		sum += _read_ms(THREADS.path_join(thread))
	return sum


## A running thread's figure is only brought up to date on a scheduler tick, or when it sleeps.
static func update() -> void:
	OS.delay_usec(1)


static func _read_ms(folder: String) -> float:
	var file := FileAccess.open(folder.path_join("schedstat"), FileAccess.READ)
	return file.get_line().get_slice(" ", 0).to_int() / 1e6 if file else 0.0
