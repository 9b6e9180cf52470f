## Turns the command line into a list of cases.
extends RefCounted

const Case := preload("case.gd")
const Options := preload("options.gd")
const Suites := preload("suites.gd")


## Each case appears once, and after its baseline.
static func select(options: Options) -> Array[Case]:
	var by_title: Dictionary[String, Case] = {}
	for suite in options.suites:
		for axes in _combinations(Suites.SUITES[suite], options.axes):
			var case := Case.new(axes)
			if not case.can_run() or not options.only.search(case.title()):
				continue
			var baseline := baseline_of(case)
			if baseline:
				by_title[baseline.title()] = baseline
			by_title[case.title()] = case
	return by_title.values()


static func baseline_of(case: Case) -> Case:
	var axes := case.baseline_axes()
	var baseline := Case.new(axes) if axes else null
	return baseline if baseline and baseline.can_run() else null


static func _combinations(suite: Dictionary, overrides: Dictionary) -> Array[Dictionary]:
	var combinations: Array[Dictionary] = [{}]
	for axis in Suites.DEFAULTS:
		var longer: Array[Dictionary] = []
		for partial in combinations:
			for value: Variant in overrides.get(axis, suite.get(axis, Suites.DEFAULTS[axis])):
				longer.append(partial.merged({axis: value}))
		combinations = longer
	return combinations
