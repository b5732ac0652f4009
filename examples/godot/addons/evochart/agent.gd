class_name EvochartAgent
extends Node
## Runs a chart for its parent, one tick in each physics frame.
##
## The parent's script lists what a chart may use, and has a method for each entry:
## [codeblock]
## const PALETTE = {
## 	senses = {distance = [0, 600]},  # func distance() -> float
## 	guards = ["sees_player"],        # func sees_player() -> bool
## 	events = ["hurt"],               # signal hurt, or a call of send("hurt")
## 	actions = ["shout"],             # func shout() -> void
## 	activities = ["wait", "charge"], # func do_wait(), func do_charge(speed := 1.0)
## 	arguments = {speed = [0.3, 1.0]},
## }
## [/codeblock]
## A shipped game needs this file and the chart's script, and nothing else of evochart's.

## [member chart] is about to be read. It may still be replaced, or the agent disabled.
signal preparing
## A chart is about to start, as [member machine].
signal starting
## An event is about to reach the chart.
signal heard(event: StringName)
## The chart has taken its tick, and its activities are about to run.
signal ticked
## [member activities] is about to change.
signal switching
## The chart set itself off without end, or read a sense that was not a finite number.
signal failed

const _LIVE := "tools/live.gd"

## By the script of a parent: the parameters of each of its activities, with their defaults.
static var _parameters := {}

## A script from [code]evochart show CHART --format gdscript[/code]. Setting it starts it afresh.
## With none, each channel runs its first activity.
@export var chart: GDScript:
	set(value):
		chart = value
		_is_started = false
## Whether evolution and evochart's editor replace [member chart]. Turn it off for other characters.
@export var evolves := true

## The running instance of [member chart], or null. It has the signals entered, exited and fired.
var machine: Object
## The activity that runs on each channel. It is empty before the first tick.
var activities: Array[StringName] = []
## How many physics frames it has acted in.
var ticks := 0

var _is_started := false
var _is_stale := false
var _early_events: Array[StringName] = []
var _event_ids: Dictionary[StringName, int] = {}
var _tick_seconds := 0.0
## By channel: the rows [state, activity, call] in order of rank. The last is the default's.
var _choices: Array[Array] = []
var _calls: Array[Callable] = []


func _init() -> void:
	# All agents decide before any body moves, so their order in the tree favours none.
	process_physics_priority = -1


func _ready() -> void:
	var host := get_parent()
	assert("PALETTE" in host, "The script of %s needs a const PALETTE." % host.name)
	for event: StringName in palette().get("events", []):
		for declared in host.get_signal_list() if host.has_signal(event) else []:
			if declared.name == event:
				var sender := send.bind(event)
				var unwanted: int = declared.args.size()
				host.connect(event, sender.unbind(unwanted) if unwanted > 0 else sender)
	# Only the editor's own builds have this feature, so an exported game never looks for evochart.
	var live: String = get_script().resource_path.get_base_dir().path_join(_LIVE)
	if OS.has_feature("editor") and ResourceLoader.exists(live):
		load(live).add(self)


func _physics_process(delta: float) -> void:
	if not _is_started:
		preparing.emit()
		if not can_process():
			return
		_start()
	if machine != null:
		var in_step := _tick_seconds == 0.0 or is_equal_approx(delta, _tick_seconds)
		if not (machine.advance() if in_step else machine.update(delta)):
			failed.emit()
	if _is_stale:
		_choose_activities()
	ticks += 1
	ticked.emit()
	for activity in _calls:
		activity.call()


## Tells the chart of one of the palette's events. Before the first tick, it waits.
func send(event: StringName) -> void:
	if not _is_started:
		_early_events.append(event)
		return
	assert(event in _event_ids, "PALETTE.events has no event '%s'." % event)
	heard.emit(event)
	if machine != null and not machine.send(_event_ids.get(event, 0)):
		failed.emit()


## The parent's PALETTE.
func palette() -> Dictionary:
	return get_parent().get("PALETTE")


## The names of the palette's activities, by channel.
func channels() -> Dictionary:
	var listed: Variant = palette().get("activities", {})
	if listed is Dictionary:
		return listed
	return {} if listed.is_empty() else {main = listed}


## The parameters of an activity's method in order, each with its default or else its least value.
func parameters_of(activity: StringName) -> Dictionary:
	var script: Script = get_parent().get_script()
	if script not in _parameters:
		var ranges: Dictionary = palette().get("arguments", {})
		_parameters[script] = {}
		for method in script.get_script_method_list():
			var defaults := {}
			for at: int in method.args.size():
				var word: String = method.args[at].name
				var given: int = at - method.args.size() + method.default_args.size()
				if given >= 0 or word in ranges:
					defaults[word] = method.default_args[given] if given >= 0 else ranges[word][0]
			# A script's own methods come before those that it overrides.
			_parameters[script].get_or_add(method.name, defaults)
	return _parameters[script].get("do_" + activity, {})


func _start() -> void:
	_is_started = true
	_is_stale = true
	machine = chart.new(get_parent()) if chart != null else null
	var constants := chart.get_script_constant_map() if chart != null else {}
	_tick_seconds = constants.get("TICK_SECONDS", 0.0)
	for event: StringName in palette().get("events", []):
		_event_ids[event] = machine.find_event(event) if machine != null else 0
	_list_choices(constants.get("ACTIVITIES", []))
	starting.emit()
	if machine != null:
		machine.entered.connect(func(_state: int) -> void: _is_stale = true)
		if not machine.start():
			failed.emit()
	while not _early_events.is_empty():
		send(_early_events.pop_front())


func _list_choices(rows: Array) -> void:
	_choices.clear()
	var listed := 0
	for names: Array in channels().values():
		var choices: Array[Array] = []
		for row: Array in rows + [[0, names[0], {}]]:
			if row[1] in names:
				var values := parameters_of(row[1]).duplicate()
				for word: String in values:
					values[word] = row[2].get(word, values[word])
				var method := Callable(get_parent(), "do_" + row[1])
				choices.append([row[0], StringName(row[1]), method.bindv(values.values())])
		listed += choices.size() - 1
		_choices.append(choices)
	assert(listed == rows.size(), "The chart has an activity that PALETTE lacks.")


func _choose_activities() -> void:
	_is_stale = false
	_calls.clear()
	var chosen: Array[StringName] = []
	for choices in _choices:
		for choice: Array in choices:
			if choice[0] == 0 or machine.is_active(choice[0]):
				chosen.append(choice[1])
				_calls.append(choice[2])
				break
	if chosen != activities:
		switching.emit()
		activities = chosen
