extends RefCounted
## The base of every test_*.gd. A failed check is reported, and the test goes on.
##
##   func test_line_surrounds_a_sphere(technique):
##       var ball = stage.add_shape(Meshes.sphere())
##       stage.add_outline(ball, {technique = technique, thickness = 6})
##       await check_outline(6, technique)

const Expectation = preload("expectation.gd")
const Meshes = preload("meshes.gd")
const Picture = preload("picture.gd")
const Silhouette = preload("silhouette.gd")
const Stage = preload("stage.gd")

## Shows three faces of a box, and no edge along a row or column.
const TILT = Vector3(0.5, 0.6, 0.3)

var stage: Stage

var _has_verdict = false


## Called by the runner. A check whose `await` was forgotten must not pass for want of a failure.
func finish():
	check(_has_verdict, "the test checked nothing")


func skip(reason):
	_has_verdict = true
	print("@skip ", reason)


## The engine must print a line with this text exactly once during the test.
func expect_message(text):
	_has_verdict = true
	print("@expect ", text)


## The engine may print any number of lines with this text during the test.
func allow_message(text):
	print("@allow ", text)


## A measurement, shown under the test's verdict.
func note(text):
	print("@note ", text)


## The path of a file in the folder beside the checkout. Where it is absent, skips and returns "".
func shared_file(relative_path):
	var path = ProjectSettings.globalize_path("res://").path_join("../shared/" + relative_path)
	if FileAccess.file_exists(path):
		return path
	skip("../shared/%s is absent" % relative_path)
	return ""


func is_compatibility():
	return RenderingServer.get_current_rendering_method() == "gl_compatibility"


## Mobile's own shaders for it fail the validation layers, with no outline in the scene.
func can_antialias_alpha():
	var validates = "--gpu-validation" in OS.get_environment("ENGINE_ARGS")
	return not validates or RenderingServer.get_current_rendering_method() != "mobile"


func video_bytes():
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_VIDEO_MEM_USED)


func check(condition, message):
	_has_verdict = true
	if not condition:
		print("@fail ", _place_in_test(), message.replace("\n", " "))
	return condition


func check_equal(actual, expected, what):
	return check(actual == expected, "%s is %s, not %s" % [what, actual, expected])


func check_near(actual, expected, tolerance, what):
	return check(
		absf(actual - expected) <= tolerance,
		"%s is %.3f, not within %.3f of %.3f" % [what, actual, tolerance, expected]
	)


## Compares one channel of a Picture with an Expectation.
func check_picture(picture, expectation, what = "line", channel = Picture.RED):
	check(_any_above(expectation.lows, 0.0), what + ": no pixel is expected to show it")
	return check_values(picture, picture.amounts(channel), expectation, what)


## Compares values taken from a Picture with an Expectation, and saves a map of the faults: yellow
## where there is too little, white where there is too much.
func check_values(picture, values, expectation, what):
	var faults = expectation.faults(values)
	if faults.is_empty():
		return check(true, what)
	var map = picture.image.duplicate()
	var worst = faults[0]
	var worst_error = 0.0
	for i in faults:
		var error = maxf(expectation.lows[i] - values[i], values[i] - expectation.highs[i])
		if error > worst_error:
			worst = i
			worst_error = error
		var too_little = values[i] < expectation.lows[i]
		map.set_pixelv(_pixel_at(picture, i), Color.YELLOW if too_little else Color.WHITE)
	stage.save(map, "faults")
	return check(false, "%s: %d pixels are wrong; %s has %.3f, not %.3f to %.3f" % [
		what, faults.size(), _pixel_at(picture, worst), values[worst],
		expectation.lows[worst], expectation.highs[worst],
	])


## The very next frame has a solid red line around all the shapes, or around one subtree.
func check_outline(width_px, technique = OutlineStyle.TECHNIQUE_SCREEN, subtree = stage):
	var picture = await stage.capture()
	var expectation = Expectation.line(await stage.silhouette(subtree), width_px, technique)
	return check_picture(picture, expectation, "line of %s px" % width_px)


## The very next frame is the same as one with every outline off.
func check_no_outline(what = "picture"):
	var picture = await stage.capture()
	return check_same(picture, await stage.capture_plain(), 0, what)


## Two Pictures differ by no more than some 8-bit steps.
func check_same(picture, reference, steps, what):
	var expectation = Expectation.new(picture.size.x * picture.size.y)
	expectation.highs.fill(steps)
	return check_values(picture, picture.differences(reference), expectation, what)


func _any_above(values: PackedFloat32Array, limit: float):
	for value in values:
		if value > limit:
			return true
	return false


func _pixel_at(picture, index):
	return Vector2i(index % picture.size.x, index / picture.size.x)


## The stack ends at the last await, so it does not always reach the test.
func _place_in_test():
	for frame in get_stack():
		if frame.source.get_file().begins_with("test_"):
			return "%s:%d: " % [frame.source.get_file(), frame.line]
	return ""
