## Named series of measurements.
extends RefCounted

var _series: Dictionary[String, PackedFloat64Array] = {}


## NAN stands for a figure that this machine cannot give, and is left out.
func add(figures: Dictionary[String, float]) -> void:
	for key in figures:
		if is_nan(figures[key]):
			continue
		if key not in _series:
			_series[key] = PackedFloat64Array()
		_series[key].append(figures[key])


func medians() -> Dictionary[String, float]:
	var result: Dictionary[String, float] = {}
	for key in _series:
		result[key] = _quantile(key, 0.5)
	return result


## Roughly the standard error of a series' median, from its quartiles.
func error(key: String) -> float:
	if key not in _series:
		return NAN
	return (_quantile(key, 0.75) - _quantile(key, 0.25)) / sqrt(_series[key].size())


func _quantile(key: String, share: float) -> float:
	var values := _series[key]
	values.sort()
	var place := share * (values.size() - 1)
	return lerpf(values[floori(place)], values[ceili(place)], place - floorf(place))
