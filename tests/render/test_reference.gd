extends "support/suite.gd"
## The measures on which the other tests rest.

const SIZE = Vector2i(37, 29)


func test_distances_equal_brute_force():
	for density in [0.0, 0.002, 0.02, 0.5]:
		var coverage = _speckles(density)
		var covered = _covered_pixels(coverage)
		var distances = Silhouette.new(SIZE, coverage).distances()
		var wrong = 0
		for i in distances.size():
			var nearest = INF
			for pixel in covered:
				nearest = minf(nearest, pixel.distance_to(_pixel(i)))
			wrong += int(not is_equal_approx(distances[i], nearest))
		check_equal(wrong, 0, "the count of wrong distances at density %s" % density)


func test_disc_means_equal_brute_force():
	var coverage = _speckles(0.3)
	var covered = _covered_pixels(coverage)
	for disc in [[1.0, 5], [2.5, 21], [5.0, 81], [30.0, 2821]]:  # radius, and its lattice points
		var means = Silhouette.new(SIZE, coverage).disc_means(disc[0])
		var wrong = 0
		for i in means.size():
			var count = 0.0
			for pixel in covered:
				count += int(pixel.distance_squared_to(_pixel(i)) <= disc[0] * disc[0])
			wrong += int(not is_equal_approx(means[i], count / disc[1]))
		check_equal(wrong, 0, "the count of wrong means at radius %s" % disc[0])


func test_opacity_is_recovered_from_a_picture():
	stage.add_shape(Meshes.quad(4, 8), Vector3(-2, 0, 0))
	var film = stage.add_shape(Meshes.quad(20), Vector3(0, 0, 1))
	film.material_override.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	for opacity in [0.0, 0.02, 0.1, 0.5, 0.9, 1.0]:
		film.material_override.albedo_color = Color(Color.RED, opacity)
		var amounts = (await stage.capture()).amounts()
		# Half of what the tests allow for rounding, so that the add-on has the other half.
		check_near(amounts[0], opacity, Expectation.ROUNDING / 2, "opacity over a shape")
		check_near(amounts[-1], opacity, Expectation.ROUNDING / 2, "opacity over the background")


func test_line_of_the_wrong_width_is_rejected():
	var silhouette = Silhouette.new(SIZE, _speckles(0.002))
	for width in [1, 6]:
		var expectation = Expectation.line(silhouette, width)
		for error in [-1.5, 0.0, 1.5]:
			var opacities = Array(silhouette.distances()).map(
				func(d): return clampf(width + error + 1.0 - d, 0.0, 1.0) if d > 0.0 else 0.0
			)
			var accepted = expectation.faults(opacities).is_empty()
			check_equal(accepted, error == 0.0, "the verdict on %s px" % (width + error))


func _speckles(density):
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var coverage = PackedFloat32Array()
	coverage.resize(SIZE.x * SIZE.y)
	for _speckle in roundi(density * coverage.size()):
		coverage[random.randi() % coverage.size()] = 1.0
	return coverage


func _covered_pixels(coverage):
	return range(coverage.size()).filter(func(i): return coverage[i] > 0.0).map(_pixel)


func _pixel(index):
	return Vector2i(index % SIZE.x, index / SIZE.x)
