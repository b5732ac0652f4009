extends RefCounted
## Notes what one agent's chart does, for a replay or for evochart's editor.

const Agent := preload("../agent.gd")

var agent: Agent

var _senses := {}
var _events: Array[StringName] = []
var _fired: Array[Dictionary] = []


func _init(watched: Agent) -> void:
	agent = watched
	agent.starting.connect(_on_starting)
	agent.heard.connect(_on_heard)
	agent.ticked.connect(_read_senses)
	_on_starting()


## His parent's name. For one that was spawned, that of its kind.
static func name_of(named: Agent) -> String:
	var host := named.get_parent()
	return String(host.name) if host.owner else kind_of(host).capitalize()


## The name of its scene, or else of its script, or else of its class.
static func kind_of(node: Node) -> String:
	var script: Script = node.get_script()
	var path := node.scene_file_path
	if path.is_empty() and script != null:
		path = script.resource_path
	return path.get_file().get_basename() if path else node.get_class()


## How the chart stands, and all that has happened to it since the last call.
func take() -> Dictionary:
	var told := {events = _events, fired = _fired, senses = _senses, active = [], activities = []}
	_events = []
	_fired = []
	if not is_instance_valid(agent):
		return told
	told.activities = agent.activities
	var names: Array = agent.machine.STATE_NAMES if agent.machine != null else []
	for state in names.size():
		if agent.machine.is_active(state):
			told.active.append(names[state])
	return told


func _on_starting() -> void:
	if agent.machine != null:
		agent.machine.fired.connect(_on_fired)


func _on_heard(event: StringName) -> void:
	_events.append(event)


func _on_fired(state: int, transition: String) -> void:
	_read_senses()
	var source: String = agent.machine.STATE_NAMES[state]
	_fired.append({tick = agent.ticks, state = source, text = transition, senses = _senses})


## One that is not a finite number keeps its last value. If the chart reads it, that is an error.
func _read_senses() -> void:
	_senses = _senses.duplicate()
	for sense: String in agent.palette().get("senses", {}):
		var value: Variant = agent.get_parent().call(sense)
		if value is int or (value is float and is_finite(value)):
			_senses[sense] = value
