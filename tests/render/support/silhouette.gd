extends RefCounted
## The pixels that a shape covers, and exact measures of them. It shares no code with the add-on,
## and test_reference.gd checks it against brute force. Distances run between pixel centres, so a
## pixel beside the shape is at 1, and a line of width w along a straight edge ends at w + 0.5.

## The measures leave out this border, but the covered pixels in it still count.
var margin_px := 0

var _size: Vector2i
var _covered := PackedByteArray()
var _distances := PackedFloat32Array()


func _init(size: Vector2i, coverage: PackedFloat32Array):
	_size = size
	_covered.resize(coverage.size())
	for i in coverage.size():
		if coverage[i] >= 0.45:  # two of four MSAA samples, after rounding
			_covered[i] = 1


func area() -> int:
	return _covered.count(1)


func equals(other) -> bool:
	return _covered == other._covered


## Per pixel, the distance to the nearest covered one: 0 on the shape, INF if there is none.
func distances() -> PackedFloat32Array:
	if _distances.is_empty():
		_distances = _distances_to(1)
	return _without_margin(_distances)


## Per pixel, the distance to the nearest uncovered one.
func insets() -> PackedFloat32Array:
	return _without_margin(_distances_to(0))


## Per pixel, the covered share of the pixels at dx * dx + dy * dy <= radius * radius from it.
func disc_means(radius: float) -> PackedFloat32Array:
	# A disc is a stack of rows, so each run of covered pixels adds a trapezium to each row near
	# it. Its four corners are recorded as changes of slope, and summed twice.
	var reach := floori(radius)
	var stride := _size.x + 2 * reach + 2
	var bends := PackedInt32Array()
	bends.resize(stride * _size.y)
	var runs := _runs()
	var disc_area := 0
	for dy in range(-reach, reach + 1):
		var half := floori(sqrt(radius * radius - dy * dy))
		disc_area += 2 * half + 1
		for run in runs:
			if run.z + dy < 0 or run.z + dy >= _size.y:
				continue
			var origin := (run.z + dy) * stride + reach
			bends[origin + run.x - half] += 1
			bends[origin + run.x + half + 1] -= 1
			bends[origin + run.y - half] -= 1
			bends[origin + run.y + half + 1] += 1

	var means := PackedFloat32Array()
	for y in _size.y:
		var slope := 0
		var count := 0
		for x in range(-reach, _size.x):
			slope += bends[y * stride + reach + x]
			count += slope
			if x >= 0:
				means.append(float(count) / disc_area)
	return _without_margin(means)


## Each horizontal run of covered pixels, as (first x, one past the last x, y).
func _runs() -> Array[Vector3i]:
	var runs: Array[Vector3i] = []
	for y in _size.y:
		var row := _covered.slice(y * _size.x, (y + 1) * _size.x)
		row.append(0)
		var first := row.find(1)
		while first >= 0:
			var end := row.find(0, first)
			runs.append(Vector3i(first, end, y))
			first = row.find(1, end)
	return runs


# Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled Functions": along a column, the
# squared distance is the lower envelope of one parabola for each row.
func _distances_to(value: int) -> PackedFloat32Array:
	var result := _row_distances_to(value)
	for x in _size.x:
		var rows := PackedInt32Array()
		var heights := PackedFloat64Array()  # of each parabola at y = 0
		var starts := PackedFloat64Array()  # the y from which it is the lowest
		for y in _size.y:
			var across := result[y * _size.x + x]
			if across == INF:
				continue
			var height := across * across + y * y
			var start := -INF
			var kept := rows.size()
			while kept > 0:
				start = (height - heights[kept - 1]) / (2 * (y - rows[kept - 1]))
				if start > starts[kept - 1]:
					break
				kept -= 1
			rows.resize(kept)
			heights.resize(kept)
			starts.resize(kept)
			rows.append(y)
			heights.append(height)
			starts.append(start)
		if rows.is_empty():
			continue
		starts.append(INF)
		var k := 0
		for y in _size.y:
			while starts[k + 1] < y:
				k += 1
			result[y * _size.x + x] = sqrt(heights[k] + y * (y - 2 * rows[k]))
	return result


func _row_distances_to(value: int) -> PackedFloat32Array:
	var result := PackedFloat32Array()
	result.resize(_covered.size())
	result.fill(INF)
	for first in range(0, _covered.size(), _size.x):
		if not _covered.slice(first, first + _size.x).has(value):
			continue
		var distance := INF
		for i in range(first, first + _size.x):
			distance = 0.0 if _covered[i] == value else distance + 1.0
			result[i] = distance
		for i in range(first + _size.x - 2, first - 1, -1):
			result[i] = minf(result[i], result[i + 1] + 1.0)
	return result


func _without_margin(values: PackedFloat32Array) -> PackedFloat32Array:
	var inner := PackedFloat32Array()
	for y in range(margin_px, _size.y - margin_px):
		inner.append_array(values.slice(y * _size.x + margin_px, (y + 1) * _size.x - margin_px))
	return inner
