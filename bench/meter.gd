## Draws frames one at a time, and times them. Viewports under it are drawn before it, so its own
## tiny picture marks the end of a frame's work.
extends SubViewport

const CpuClock := preload("cpu_clock.gd")

const FRAME_STEP_S := 1.0 / 60

var _device := RenderingServer.get_rendering_device()  # null in Compatibility
var _series := 0  # names each frame's first timestamp
var _limn_started_us := 0
var _limn_ms := 0.0


func _ready() -> void:
	size = Vector2i(2, 2)
	disable_3d = true
	render_target_update_mode = UPDATE_ALWAYS
	get_window().disable_3d = true
	RenderingServer.render_loop_enabled = false
	# The engine then takes a timestamp after this viewport, where no script can.
	RenderingServer.viewport_set_measure_render_time(get_viewport_rid(), _device != null)

	# Callbacks run in the order of connection, and Limn connects with its first outline, for good.
	RenderingServer.frame_pre_draw.connect(_before_limn)
	var first_outline := Outline3D.new()
	first_outline.enabled = false
	add_child(first_outline)
	first_outline.free()
	RenderingServer.frame_pre_draw.connect(_after_limn)


## GPU times arrive late. This keeps those of earlier frames out of the figures that follow.
func begin_series() -> void:
	_series += 1


## Times a frame that starts and ends with the GPU idle, so that the CPU never waits for it and
## no work is counted in another frame. `change` edits the scene, as part of the frame.
func lone_frame(change: Callable) -> Dictionary[String, float]:
	CpuClock.update()
	var process_start := CpuClock.process_ms()
	var cpu_start := CpuClock.main_thread_ms()
	var start_us := Time.get_ticks_usec()
	await _draw(change, false)
	CpuClock.update()
	var figures: Dictionary[String, float] = {
		"cpu": CpuClock.main_thread_ms() - cpu_start,
		"limn": _limn_ms,
		"gpu": _gpu_ms(),
		"draws": _info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME),
	}
	get_texture().get_image()  # waits for the GPU
	figures.wall = (Time.get_ticks_usec() - start_us) / 1000.0
	CpuClock.update()
	figures.process = CpuClock.process_ms() - process_start
	return figures


## Times a frame as a game runs it, with the CPU and GPU working side by side.
func free_frame(change: Callable) -> Dictionary[String, float]:
	var start_us := Time.get_ticks_usec()
	await _draw(change, true)
	return {"wall": (Time.get_ticks_usec() - start_us) / 1000.0, "gpu": _gpu_ms(), "limn": _limn_ms}


## Returns when no other thread is at work, such as on a pipeline.
func wait_for_other_threads() -> void:
	const NAP_MS := 30
	const MOST_NAPS := 1000
	for nap in MOST_NAPS:
		var start := CpuClock.process_ms()
		OS.delay_msec(NAP_MS)
		if not CpuClock.process_ms() - start > NAP_MS / 6.0:
			return


func video_memory_mb() -> float:
	var textures := _info(RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED)
	return (textures + _info(RenderingServer.RENDERING_INFO_BUFFER_MEM_USED)) / 1e6


func pipeline_count() -> int:
	return (
		_info(RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_SURFACE)
		+ _info(RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_DRAW)
		+ _info(RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_SPECIALIZATION)
	)


func _draw(change: Callable, present: bool) -> void:
	change.call()
	await get_tree().process_frame  # the tree passes the change on to the server
	# Compatibility waits for the GPU after drawing a window, even one that it does not present.
	var mode := RenderingServer.VIEWPORT_UPDATE_DISABLED
	if present:
		mode = RenderingServer.VIEWPORT_UPDATE_ALWAYS
	RenderingServer.viewport_set_update_mode(get_window().get_viewport_rid(), mode)
	RenderingServer.force_draw(present, FRAME_STEP_S)


## Of the latest frame whose timestamps are in, which is a frame or two old.
func _gpu_ms() -> float:
	var count := _device.get_captured_timestamps_count() if _device else 0
	if count < 2 or _device.get_captured_timestamp_name(0) != str(_series):
		return NAN
	var end_ns := _device.get_captured_timestamp_gpu_time(count - 1)
	return (end_ns - _device.get_captured_timestamp_gpu_time(0)) / 1e6


func _info(kind: RenderingServer.RenderingInfo) -> int:
	return RenderingServer.get_rendering_info(kind)


func _before_limn() -> void:
	if _device:
		_device.capture_timestamp(str(_series))
	_limn_started_us = Time.get_ticks_usec()


func _after_limn() -> void:
	_limn_ms = (Time.get_ticks_usec() - _limn_started_us) / 1000.0
