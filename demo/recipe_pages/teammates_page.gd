extends "../page.gd"
## Walkers among ruins. Those in blue carry recipes/teammate.gd.

const Figure = preload("../art/figure.gd")
const Nature = preload("../art/nature.gd")
const Palette = preload("../art/palette.gd")
const Props = preload("../art/props.gd")
const Teammate = preload("../recipes/teammate.gd")

const ROAD_RADIUS := 2.3
const WALKERS := 5


func _ready() -> void:
	hint = "Blue is your team  ·  T switches the lines  ·  Drag to orbit  ·  demo/recipes/teammate.gd"
	camera.aim(Vector3(0, 0.7, 0), 15.0, 17.0)
	add_child(Nature.island(5.0, ROAD_RADIUS))
	place(Props.wall(6, 8), Vector3(0.1, 0, 0))
	place(Props.wall(5, 6), Vector3(-2.1, 0, 3.0), -25)
	place(Props.wall(4, 4), Vector3(2.5, 0, 2.7), 35)
	place(Nature.pine(3.4), Vector3(-3.2, 0, -2.4))
	for i: int in WALKERS:
		var is_teammate := i != 1
		var figure := Figure.new(Palette.SLATE if is_teammate else Palette.ROOF)
		figure.route_radius = ROAD_RADIUS
		figure.route_angle = TAU * i / WALKERS + 0.4
		if is_teammate:
			figure.add_child(Teammate.new())
		add_child(figure)
