extends Node2D
## Twenty frames long. A walker sets out at once and another after ten, and each pixel scores.

const METRICS = ["rings"]

@export var bonus := 0
var start := 0.0
var rings := 0
var frames := 0


func reset(episode_seed: int) -> void:
	start = episode_seed % 7
	add_child(Walker.new())


func _physics_process(_delta: float) -> void:
	frames += 1
	if frames == 10:
		add_child(Walker.new())
	if frames == 20:
		var score := start + bonus
		for walker: Walker in get_children().slice(1):
			score += walker.position.x
		$Arena.finish(score, {rings = rings})
