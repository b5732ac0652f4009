extends RefCounted
## One episode under evochart: gives its agents the chart, counts what they do, and takes the score.

const Agent := preload("../agent.gd")
const Arena := preload("../arena.gd")
const Declaration := preload("declaration.gd")
const Recorder := preload("recorder.gd")

var arena: Arena
## The first of those that evolve.
var first_agent: Agent
## Null unless the episode is for a replay.
var recorder: Recorder
## Empty until it is over.
var result := {}

var _number: int
var _chart: GDScript
## Null while the palette is still being sought.
var _declaration: Declaration
var _frames_left: int
var _seed := 0
## For each agent in the tree, how many of his ticks are in the counts below.
var _counted: Dictionary[Agent, int] = {}
var _ticks := 0
var _switches := 0
var _activity_ticks: Dictionary[StringName, int] = {}
var _events := {}


func _init(number: int, chart: GDScript, declaration: Declaration, max_ticks: int) -> void:
	_number = number
	_chart = chart
	_declaration = declaration
	_frames_left = max_ticks


## For a game that is not yet in the tree. Returns whether it can be played.
func prepare(game: Node, episode_seed: int, parameters: Dictionary) -> bool:
	_seed = episode_seed
	arena = _arena_in(game)
	if arena == null:
		_fail("%s has no EvochartArena; add one under its root" % game.scene_file_path)
		return false
	arena.episode_seed = episode_seed
	arena.is_training = true
	arena.finished.connect(_on_finished)
	for property: String in parameters:
		_set_parameter(arena.get_parent(), property, parameters[property])
	return result.is_empty()


## For each agent that enters the scene. One may come back, as from a pool.
func join(agent: Agent) -> void:
	if agent.heard.is_connected(_on_heard):
		_counted[agent] = agent.ticks
	elif not agent.preparing.is_connected(_on_preparing):
		agent.preparing.connect(_on_preparing.bind(agent))


func end_frame() -> void:
	_frames_left -= 1
	if recorder != null:
		recorder.add_frame()
	if not is_instance_valid(arena):
		_fail("the arena was freed before finish() was called, with the seed %d" % _seed)
	elif _frames_left < 0 and arena.get_tree().paused:
		_fail("the game is paused, as one arena can do to all; try world.arenas = 1")
	elif _frames_left < 0:
		var script: Script = arena.get_parent().get_script()
		_fail(
			"%s had not called finish() on its arena after world.max_ticks ticks, with the seed %d"
			% [script.resource_path, _seed]
		)


## What to tell evochart once it is over.
func lines() -> Array[Dictionary]:
	if "score" not in result:
		return [result]
	for agent in _counted:
		_count(agent)
	result.merge({
		ticks = _ticks, switches = _switches, activities = _activity_ticks, events = _events.keys()
	})
	var told: Array[Dictionary] = []
	if recorder != null:
		told = recorder.lines()
	told.append(result)
	return told


static func _arena_in(node: Node) -> Arena:
	for child in node.get_children():
		var found := child as Arena if child is Arena else _arena_in(child)
		if found != null:
			return found
	return null


func _set_parameter(game: Node, property: String, value: Variant) -> void:
	if property not in game:
		_fail("world.parameters.%s names no variable of %s" % [property, game.name])
		return
	var before: Variant = game.get(property)
	if before is Array and value is Array:
		# A copy keeps the type of the entries.
		var typed: Array = before.duplicate()
		typed.assign(value)
		value = typed
	elif before is int and value is float and value == floorf(value):
		value = int(value)
	game.set(property, value)
	var after: Variant = game.get(property)
	if type_convert(after, typeof(value)) != value or (before is String) != (value is String):
		var kind := type_string(typeof(before))
		_fail("world.parameters.%s cannot be %s, as its type is %s" % [property, value, kind])


func _fail(cause: String) -> void:
	if result.is_empty():
		result = {error = cause}


func _count(agent: Agent) -> void:
	var ticks := agent.ticks - _counted[agent]
	_counted[agent] = agent.ticks
	_ticks += ticks
	for activity in agent.activities:
		_activity_ticks[activity] = _activity_ticks.get(activity, 0) + ticks


## By now the game has set him up. If it later gives him another chart, he starts ours again.
func _on_preparing(agent: Agent) -> void:
	if not agent.evolves:
		return
	agent.chart = _chart
	if agent.heard.is_connected(_on_heard):
		return
	var fault := "" if _declaration == null else _declaration.fault_in(agent, arena)
	if not fault.is_empty():
		_fail(fault)
	# Until his methods are known to be sound, calling them would only hide what is wrong.
	if _declaration == null or not result.is_empty():
		agent.process_mode = Node.PROCESS_MODE_DISABLED
	if first_agent == null:
		first_agent = agent
	_counted[agent] = agent.ticks
	agent.switching.connect(_on_switching.bind(agent))
	agent.heard.connect(_on_heard)
	agent.failed.connect(_on_failed.bind(agent))
	agent.tree_exiting.connect(_on_leaving.bind(agent))
	if recorder != null:
		recorder.add(agent)


func _on_switching(agent: Agent) -> void:
	_count(agent)
	_switches += int(agent.ticks > 0)


func _on_heard(event: StringName) -> void:
	_events[event] = true


func _on_leaving(agent: Agent) -> void:
	_count(agent)
	_counted.erase(agent)


func _on_failed(agent: Agent) -> void:
	for sense: String in agent.palette().get("senses", {}):
		_require_number(agent.get_parent().call(sense), "the sense %s()" % sense)
	if result.is_empty():
		result = {episode = _number, loops = true}


func _on_finished(score: float, metrics: Dictionary, outcome: String) -> void:
	var numbers := {}
	for metric: String in metrics:
		var value: Variant = metrics[metric]
		numbers[metric] = int(value) if value is bool else value
		_require_number(numbers[metric], "the metric " + metric)
	_require_number(score, "the score")
	if result.is_empty():
		result = {episode = _number, score = score, metrics = numbers, outcome = outcome}


func _require_number(value: Variant, what: String) -> void:
	if not (value is int or (value is float and is_finite(value))):
		_fail("%s is %s, and not a finite number, with the seed %d" % [what, value, _seed])
