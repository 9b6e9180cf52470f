## Measures one case. The bare and the outlined scene take turns, first and last the bare one, so
## that a machine whose speed drifts affects both alike.
extends RefCounted

const Case := preload("case.gd")
const Machine := preload("machine.gd")
const Meter := preload("meter.gd")
const Method := preload("methods/method.gd")
const Options := preload("options.gd")
const Samples := preload("samples.gd")
const Scene := preload("scene.gd")

const Limn := preload("methods/limn.gd")
const BASELINES: Dictionary[String, GDScript] = {
	"stencil": preload("methods/stencil.gd"),
	"flood": preload("methods/flood.gd"),
	"flood_fragment": preload("methods/flood_fragment.gd"),
	"article": preload("methods/article.gd"),
}

const MOST_WARM_UP_FRAMES := 20
## Work that switching on puts off for a frame or two is still a hitch.
const HITCH_FRAMES := 4

var _case: Case
var _meter: Meter
var _options: Options
var _scene: Scene
var _method: Method


func _init(case: Case, meter: Meter, options: Options) -> void:
	_case = case
	_meter = meter
	_options = options


## Returns the figures that table.gd describes. Those that cannot be measured are missing.
func run() -> Dictionary[String, float]:
	# A new view for each case, so that none inherits another's buffers.
	_scene = Scene.new(_case)
	_meter.add_child(_scene)
	_method = _method_script().new(_scene, _case)

	var bare := Samples.new()
	var outlined := Samples.new()
	var hitches := Samples.new()
	await _take_turn(bare)
	var memory_mb := -_meter.video_memory_mb()
	for turn in _options.rounds:
		_method.attach()
		await _take_turn(outlined)
		if turn == 0:
			memory_mb += _meter.video_memory_mb()
			_save_picture()
		if "pause_frames" in _case.variation:
			hitches.add({"hitch": await _worst_frame_after_pause() / outlined.medians().wall})
		_method.detach()
		await _take_turn(bare)
	_method = null
	_scene.free()

	var figures := _difference(outlined, bare)
	figures.memory = memory_mb
	figures.merge(hitches.medians())
	return figures


func _method_script() -> GDScript:
	if _case.is_limn():
		return Limn
	if _case.method == "flood" and not RenderingServer.get_rendering_device():
		return BASELINES.flood_fragment
	return BASELINES[_case.method]


func _difference(outlined: Samples, bare: Samples) -> Dictionary[String, float]:
	var figures: Dictionary[String, float] = {}
	var with := outlined.medians()
	var without := bare.medians()
	for key in with:
		if key in without:
			figures[key] = with[key] - without[key]
			figures["bare_" + key] = without[key]
			figures["error_" + key] = Vector2(outlined.error(key), bare.error(key)).length()
	if not _case.is_limn():
		figures.erase("limn")
	return figures


func _take_turn(samples: Samples) -> void:
	await _warm_up()
	if Machine.is_software():
		# The CPU is the GPU, so running freely would show nothing new.
		await _sample(samples, _meter.lone_frame, [])
	else:
		# Between lone frames a GPU slows its clock, and the CPU's caches go cold.
		await _sample(samples, _meter.free_frame, [])
		await _sample(samples, _meter.lone_frame, ["gpu", "wall", "limn"])


func _sample(samples: Samples, frame: Callable, ignored: PackedStringArray) -> void:
	_meter.begin_series()
	var end_us := Time.get_ticks_usec() + _options.seconds * 1e6
	var frames := 0
	while frames < _options.frames or Time.get_ticks_usec() < end_us:
		var figures: Dictionary[String, float] = await frame.call(_scene.advance)
		for key in ignored:
			figures.erase(key)
		samples.add(figures)
		frames += 1


## Pipelines compile in the background, and slower ones stand in until they are ready.
func _warm_up() -> void:
	for frame in MOST_WARM_UP_FRAMES:
		var pipelines := _meter.pipeline_count()
		await _meter.lone_frame(_scene.advance)
		_meter.wait_for_other_threads()
		if frame > 0 and _meter.pipeline_count() == pipelines:
			return


func _worst_frame_after_pause() -> float:
	var limn := _method as Limn
	limn.set_enabled(false)
	# Limn counts the frames whether or not the view is drawn, and they pass faster if it is not.
	_scene.render_target_update_mode = SubViewport.UPDATE_DISABLED
	for frame: int in _case.variation.pause_frames:
		await _meter.free_frame(_scene.advance)
	_scene.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	await _warm_up()

	var worst_ms: float = (await _meter.lone_frame(limn.set_enabled.bind(true))).wall
	for frame in HITCH_FRAMES - 1:
		worst_ms = maxf(worst_ms, (await _meter.lone_frame(_scene.advance)).wall)
	return worst_ms


func _save_picture() -> void:
	if _options.shots:
		var renderer := RenderingServer.get_current_rendering_method()
		var file := "%s-%s.png" % [renderer, _case.title().replace("/", "-")]
		_scene.get_texture().get_image().save_png(_options.shots.path_join(file))
