extends "support/suite.gd"
## Random edits leave nothing behind. SOAK_OPERATIONS makes the run long, as `make soak` does, and
## SOAK_SEED chooses another one.

const Churn = preload("support/churn.gd")

const ROUNDS = 10
const SWEEP_FRAMES = 70  # Limn drops what it derived from freed resources within 64

var _random = RandomNumberGenerator.new()
var _checkpoints = 0
var _lined_checkpoints = 0


func test_edited_scene_looks_like_one_built_fresh():
	var operations = int(OS.get_environment("SOAK_OPERATIONS"))
	var kit = Churn.make_kit(operations > 0)
	_random.seed = int(OS.get_environment("SOAK_SEED"))
	stage.process_mode = Node.PROCESS_MODE_ALWAYS
	stage.render_target_update_mode = SubViewport.UPDATE_DISABLED
	# Paths and indices go stale as nodes move.
	allow_message("which is the path of no node")
	allow_message("which the target lacks")
	if operations:
		await _run_long(kit, operations)
	else:
		await _run_round(kit, 600, 12, 100)
	note("%d pictures compared, %d with lines" % [_checkpoints, _lined_checkpoints])
	check(_lined_checkpoints * 2 > _checkpoints, "most pictures have no line")


func _run_long(kit, operations):
	var uses = []
	for i in ROUNDS:
		if i == ROUNDS / 2:
			_random.seed = _random.seed
		await _run_round(kit, operations / ROUNDS, 80, 500)
		for frame in SWEEP_FRAMES:
			await stage.draw()
		uses.append(_use())
		note("after %d operations: %s" % [(i + 1) * operations / ROUNDS, uses[-1]])
	# The first half fills caches: Limn's of shaders, and the engine's and the driver's pools. The second
	# repeats its edits, so a leak of one object or 200 bytes in each hundred operations would show.
	var slack = {objects = 4, engine_kb = 100, video_kb = 100, resident_kb = 32768}
	for what in slack:
		var growth = uses[-1][what] - uses[ROUNDS / 2 - 1][what]
		check(growth <= slack[what], "%s grew by %d in the second half" % [what, growth])


func _run_round(kit, operations, most_in_a_frame, checkpoint_every):
	var churn = Churn.new(_random, kit)
	stage.add_child(churn)
	var next_frame = 0
	for done in range(1, operations + 1):
		churn.edit()
		if done % checkpoint_every == 0:
			await _check_against_fresh_copy(churn)
		elif done >= next_frame:
			next_frame = done + _random.randi_range(1, most_in_a_frame)
			await stage.draw()
	stage.get_tree().paused = false
	churn.free()


func _check_against_fresh_copy(churn):
	churn.make_visible()
	await stage.draw()  # queued frees and skeletons settle
	var edited = _pictures(churn)
	var copy = churn.fresh_copy()
	stage.add_child(copy)
	await stage.draw()
	var fresh = _pictures(copy)
	copy.free()
	for i in 2:
		_checkpoints += 1
		_lined_checkpoints += int(_has_line(edited[i]))
		# A cell's place in the atlas depends on the past, and may round a pixel of the mask the
		# other way. That moves a short piece of the line. And a mesh that is edited often has wider
		# bounds, so it may share no cell with its group, and three lines then blend in another order.
		var wrong = Array(edited[i].differences(fresh[i])).filter(func(steps): return steps > 8).size()
		if not check(wrong <= 24, "picture %d: %d pixels differ" % [_checkpoints, wrong]):
			stage.save(edited[i].image, "edited-%d" % _checkpoints)
			stage.save(fresh[i].image, "fresh-%d" % _checkpoints)


func _pictures(churn):
	return churn.views.map(func(view): return Picture.new(view.get_texture().get_image()))


## The background is a dark grey.
func _has_line(picture):
	return _any_above(picture.amounts(Picture.RED), 0.5) or _any_above(picture.amounts(Picture.GREEN), 0.5)


func _use():
	var resident = []
	OS.execute("ps", ["-o", "rss=", "-p", OS.get_process_id()], resident)
	return {
		objects = int(Performance.get_monitor(Performance.OBJECT_COUNT)),
		engine_kb = OS.get_static_memory_usage() / 1024,
		video_kb = int(Performance.get_monitor(Performance.RENDER_VIDEO_MEM_USED)) / 1024,
		resident_kb = int(resident[0]),
	}
