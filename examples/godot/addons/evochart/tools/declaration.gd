extends RefCounted
## Holds a game's PALETTE to its methods, and spells it out as a world's program would declare it.

const Agent := preload("../agent.gd")
const Arena := preload("../arena.gd")

const KEYS := ["senses", "guards", "events", "actions", "activities", "arguments", "help"]
const LONGEST_TIMER_SECONDS := 3

## The PALETTE itself.
var source: Dictionary
var palette := {}
## The first thing that is wrong, or "".
var fault := ""

var _host: Node
## The scripts that are known to suit it, the first agent's first.
var _scripts: Array[Script] = []


func _init(agent: Agent, arena: Arena) -> void:
	_host = agent.get_parent()
	_scripts.append(_host.get_script())
	source = agent.palette()
	for key: String in source:
		if key not in KEYS:
			_refuse("it has '%s', but its keys are %s" % [key, ", ".join(KEYS)])
		elif key in ["senses", "arguments", "help"] and source[key] is not Dictionary:
			_refuse("its %s must be a dictionary, by name" % key)
	if not fault.is_empty():
		return
	var metrics: Variant = arena.get_parent().get("METRICS")
	palette = {
		protocol = 1,
		senses = source.get("senses", {}).keys().map(_sense),
		guards = _names(source.get("guards", []), "guards").map(_callable_word),
		actions = _names(source.get("actions", []), "actions").map(_callable_word),
		events = _names(source.get("events", []), "events").map(_word),
		activities = _activities(agent),
		metrics = _names([] if metrics == null else metrics, "METRICS").map(_word),
		longest_timer = LONGEST_TIMER_SECONDS * Engine.physics_ticks_per_second,
	}


## Why another agent cannot run the same charts, or "".
func fault_in(agent: Agent, arena: Arena) -> String:
	var script: Script = agent.get_parent().get_script()
	if script in _scripts:
		return ""
	if agent.palette() != source:
		var paths := [_scripts[0].resource_path, script.resource_path]
		return "%s and %s have different palettes; turn off Evolves on the agent of one" % paths
	_scripts.append(script)
	return new(agent, arena).fault


func _refuse(cause: String) -> void:
	if fault.is_empty():
		fault = "the PALETTE of %s is wrong: %s" % [_host.get_script().resource_path, cause]


func _names(list: Variant, what: String) -> Array:
	var is_name := func(entry: Variant) -> bool: return entry is String or entry is StringName
	if list is Array and list.all(is_name):
		return list
	_refuse('%s must be a list of names, such as ["one", "two"]' % what)
	return []


func _word(name: String) -> Dictionary:
	return {name = name, help = str(source.get("help", {}).get(name, ""))}


## Empty if there is none. The engine's own methods serve too.
func _method(name: String) -> Dictionary:
	for method in _host.get_method_list():
		if method.name == name:
			return method
	var clash := ", which cannot share its name with the variable" if name in _host else ""
	_refuse("the script has no func %s()%s" % [name, clash])
	return {}


func _callable_word(name: String) -> Dictionary:
	var method := _method(name)
	if not method.is_empty() and method.args.size() > method.default_args.size():
		_refuse("%s() must need no arguments" % name)
	return _word(name)


func _range(ends: Variant, name: String, type: int) -> Dictionary:
	var is_number := func(end: Variant) -> bool: return end is int or end is float
	if ends is Array and ends.size() == 2 and ends.all(is_number) and ends.all(is_finite):
		return {low = ends[0], high = ends[1], whole = type == TYPE_INT}
	_refuse("'%s' needs a range of two finite numbers, such as [0, 100]" % name)
	return {}


func _sense(name: String) -> Dictionary:
	var type: int = _method(name).get("return", {}).get("type", TYPE_NIL)
	if type not in [TYPE_NIL, TYPE_INT, TYPE_FLOAT]:
		_refuse("the sense %s() must return a float or an int" % name)
	return _callable_word(name).merged(_range(source.senses[name], name, type))


func _activities(agent: Agent) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var ranges: Dictionary = source.get("arguments", {})
	var unused := ranges.duplicate()
	for name: String in ranges:
		_range(ranges[name], name, TYPE_NIL)
	if source.get("activities") is not Dictionary:
		_names(source.get("activities", []), "activities")
	for channel: String in agent.channels() if fault.is_empty() else {}:
		var names := _names(agent.channels()[channel], "a channel")
		if names.is_empty():
			_refuse("the channel '%s' has no activities" % channel)
		for name: String in names:
			var defaults := agent.parameters_of(name)
			var arguments: Array[Dictionary] = []
			for parameter: Dictionary in _method("do_" + name).get("args", []):
				var word: String = parameter.name
				if defaults.get(word) == null:
					_refuse("'%s' of do_%s() needs a constant default or a range" % [word, name])
				elif word in ranges:
					unused.erase(word)
					var ends := _range(ranges[word], word, parameter.type)
					arguments.append(_word(word).merged(ends).merged({default = defaults[word]}))
			found.append(_word(name).merged({channel = channel, arguments = arguments}))
	if not unused.is_empty():
		_refuse("no activity's method has the parameter '%s'" % unused.keys()[0])
	return found
