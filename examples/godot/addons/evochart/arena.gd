class_name EvochartArena
extends Node
## Makes a scene one that evochart can play: it begins from a seed, and ends with a score.
##
## Each episode is a new instance of the scene. Once the arena's parent is ready, the arena calls
## its method [code]reset(episode_seed)[/code], and the game later calls [method finish]. The parent
## may name what else it measures, as in [code]const METRICS = ["hits"][/code].

## Emitted once, by [method finish].
signal finished(score: float, metrics: Dictionary, outcome: String)

## The seed for [code]reset[/code] and for [method @GlobalScope.randf] and its like, or -1 for a
## random one. [code]evochart score --each[/code] lists those of the episodes that it plays.
@export var episode_seed := -1

## Whether evochart is playing. The game must then neither quit nor change scene.
var is_training := false
var is_finished := false


func _ready() -> void:
	if episode_seed < 0:
		episode_seed = randi() >> 1
	else:
		seed(episode_seed)
	var game := get_parent()
	assert(game.has_method("reset"), "The script of %s needs a func reset(seed)." % game.name)
	if game.is_node_ready():
		game.call("reset", episode_seed)
	else:
		game.ready.connect(Callable(game, "reset").bind(episode_seed), CONNECT_ONE_SHOT)


## Ends the episode. A higher score is better for the agents. [param metrics] has a number for each
## of METRICS, and [param outcome] is a few words for replays. Only the first call counts.
func finish(score: float, metrics := {}, outcome := "The episode ended") -> void:
	if not is_finished:
		is_finished = true
		finished.emit(score, metrics, outcome)
