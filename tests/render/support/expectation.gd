extends RefCounted
## The lowest and highest opacity that each pixel may have. The methods that amend it return it.

## Near full brightness one 8-bit sRGB step is 0.009 of linear light. Mobile's 10-bit target and
## Compatibility's approximate sRGB curves each add up to half a step.
const ROUNDING = 0.02

## A hull's corners are bevelled, so at a hard edge it can be thinner than asked.
const HULL_SHARE = 0.85

var lows := PackedFloat32Array()
var highs := PackedFloat32Array()


## It starts as no line anywhere.
func _init(pixel_count: int):
	lows.resize(pixel_count)
	highs.resize(pixel_count)


## A line that reaches one distance from the shape, is absent from another, and is not on the shape.
## A smooth edge is a ramp one pixel wide, and a line reaches as far as the middle of that ramp.
static func band(silhouette, reach_px: float, absent_from_px: float):
	var distances: PackedFloat32Array = silhouette.distances()
	var result = new(distances.size())
	var lows: PackedFloat32Array = result.lows
	var highs: PackedFloat32Array = result.highs
	for i in distances.size():
		var distance := distances[i]
		if distance == 0.0 or distance >= absent_from_px:
			continue
		highs[i] = 1.0
		if distance <= reach_px - 0.5:
			lows[i] = 1.0 - ROUNDING
		elif distance <= maxf(reach_px, 1.0):  # even the thinnest line is unbroken
			lows[i] = 0.5 - ROUNDING
	return result


## A solid line that ends within one pixel of width_px + 0.5, the true end between pixel centres.
static func line(silhouette, width_px: float, technique = OutlineStyle.TECHNIQUE_SCREEN):
	var share := HULL_SHARE if technique == OutlineStyle.TECHNIQUE_HULL else 1.0
	return band(silhouette, share * width_px - 0.5, width_px + 1.5)


## All of the shape, and nothing off it. The pixels on either side of its edge may have less.
static func fill(silhouette):
	var insets = silhouette.insets()
	var distances = silhouette.distances()
	var result = new(insets.size())
	for i in insets.size():
		result.lows[i] = 1.0 if insets[i] > 1.0 else 0.0
		result.highs[i] = 1.0 if distances[i] <= 1.0 else 0.0
	return result


## The covered share of a disc, to the 0.03 that Limn promises.
static func blur(silhouette, radius_px: float):
	return _around(silhouette, silhouette.disc_means(radius_px), 0.03, radius_px)


## (r - d) / r, where d may be out by a pixel, as the solid line's width may.
static func fade(silhouette, radius_px: float):
	var opacities := PackedFloat32Array()
	for distance in silhouette.distances():
		opacities.append(maxf(radius_px - (distance - 0.5), 0.0) / radius_px)
	return _around(silhouette, opacities, 1.0 / radius_px + ROUNDING / 2, radius_px)


static func _around(silhouette, opacities: PackedFloat32Array, tolerance: float, width_px: float):
	var result = line(silhouette, width_px)
	for i in opacities.size():
		if result.highs[i] > 0.0:
			result.lows[i] = opacities[i] - tolerance
			result.highs[i] = opacities[i] + tolerance
	return result


func translucent(opacity: float):
	for i in lows.size():
		if highs[i] > 0.0:
			lows[i] = lows[i] * opacity - ROUNDING
			highs[i] = highs[i] * opacity + ROUNDING
	return self


## Adds another line of the same colour.
func joined_with(other):
	for i in lows.size():
		lows[i] = maxf(lows[i], other.lows[i])
		highs[i] = maxf(highs[i], other.highs[i])
	return self


## Something covers the line on a silhouette and out to hidden_to_px from it, and may do so out to
## unsure_to_px.
func hidden_by(silhouette, hidden_to_px := 0.0, unsure_to_px := hidden_to_px):
	var distances: PackedFloat32Array = silhouette.distances()
	for i in lows.size():
		if distances[i] <= unsure_to_px:
			lows[i] = 0.0
		if distances[i] <= hidden_to_px:
			highs[i] = 0.0
	return self


## Accepts anything on a silhouette and out to reach_px from it.
func ignoring(silhouette, reach_px := 0.0):
	var distances: PackedFloat32Array = silhouette.distances()
	return ignoring_where(func(i): return distances[i] <= reach_px)


## Accepts anything at the pixels for whose index is_ignored returns true.
func ignoring_where(is_ignored: Callable):
	for i in lows.size():
		if is_ignored.call(i):
			lows[i] = 0.0
			highs[i] = 1.0
	return self


## The indices of the pixels that are out of bounds.
func faults(opacities: PackedFloat32Array) -> PackedInt32Array:
	var indices := PackedInt32Array()
	for i in opacities.size():
		if opacities[i] < lows[i] or opacities[i] > highs[i]:
			indices.append(i)
	return indices
