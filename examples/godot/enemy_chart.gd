# A state machine that evochart made from this chart, for Godot 3 and Godot 4.
#
#   Enemy:
#     - sense distance, ammo_left, player_ammo
#     - tick 1/30s
#     - when player_ammo == 0 >> Rush
#     Snipe:
#       - do shoot
#       - hurt >> Duck
#       - when ammo_left == 0 >> Stalk
#     Duck:
#       - do take_cover
#       - after 1s >> Snipe
#     Stalk:
#       - do circle(radius = 120)
#     Rush:
#       - do charge
#       - when player_ammo > 0 && distance > 60 >> Snipe
#
# To run it, in a script that has the methods of HOST_METHODS:
#
#   const EnemyChart = preload("enemy_chart.gd")
#   var chart = EnemyChart.new(self)
#
#   chart.start()
#   chart.send(EnemyChart.Event.HURT)  # when something happens
#   chart.update(delta)  # once a frame, or else advance() once a tick
#   chart.act()
#
# The script names no base class, because Godot 4 renamed the default one. start, send and advance
# return false if the chart loops: they stop after MAX_STEPS steps and drop the waiting events.
# They also return false, with an error that names it, if a sense is not a finite number.
#
# warning-ignore-all:return_value_discarded

# Before a state's entry actions, and after its exit actions.
signal entered(state)
signal exited(state)
# Before a transition's actions, with its state and its text as the chart has it.
signal fired(state, transition)

enum State {NONE, ENEMY, SNIPE, DUCK, STALK, RUSH}

# OTHER stands for every event that the chart does not name.
enum Event {OTHER, HURT}

enum Activity {NONE, SHOOT, TAKE_COVER, CIRCLE, CHARGE}

enum Channel {MAIN}

# What the chart asks of your game, each with whether start() insists on it.
const HOST_METHODS = {
	# Senses. Each gives a finite number.
	"distance": true,
	"ammo_left": true,
	"player_ammo": true,
	# Activities. Only act() needs them.
	"do_shoot": false,
	"do_take_cover": false,
	"do_circle": false,  # takes radius
	"do_charge": false,
}

# Names as the chart spells them, by the enums above.
const STATE_NAMES = ["", "Enemy", "Snipe", "Duck", "Stalk", "Rush"]
const EVENT_NAMES = ["*", "hurt"]
const ACTIVITY_NAMES = ["", "shoot", "take_cover", "circle", "charge"]

# What states run, and with which arguments. On a channel, the first whose state is active runs.
const ACTIVITIES = [
	[State.SNIPE, "shoot", {}],
	[State.DUCK, "take_cover", {}],
	[State.STALK, "circle", {"radius": 120.0}],
	[State.RUSH, "charge", {}],
]

const TICK_SECONDS: float = 1.0 / 30.0
const MAX_STEPS = 100000

# A host that is counted by reference and keeps the chart must set this to null to be freed.
var host

func _init(chart_host) -> void:
	host = chart_host
	_blank = save()

# Enters the chart's defaults at tick 0, forgetting all before. Refused inside an action.
func start() -> bool:
	if _busy:
		return false
	for method in HOST_METHODS:
		if HOST_METHODS[method] and not host.has_method(method):
			push_error("The chart's host has no method %s()." % method)
			return false
	_busy = true
	restore(_blank)
	_mark_entered(State.ENEMY)
	_mark_entered(State.SNIPE)
	return _settle(true)

# Handles an event and all that it sets off. Inside an action, the event waits its turn.
func send(event: int) -> bool:
	if _busy:
		_posted.append(event)
		return true
	_busy = true
	return _settle(_handle(event))

# Lets time pass, firing what comes due at its own tick. Refused inside an action, or backwards.
func advance(ticks: int = 1) -> bool:
	if _busy or ticks < 0:
		return false
	var until: int = _now + ticks if ticks < _LAST_TICK - _now else _LAST_TICK
	while _now < until and is_active(State.ENEMY) and not finished():
		if not _pass_to(_now + 1):
			return false
		_busy = true
		if not _settle(_take_rule()):
			return false
	return _pass_to(until)

# Runs the ticks that are due after so many more seconds, and keeps what is left over.
# Refused inside an action, backwards, or for more ticks than a delay may have.
func update(seconds: float) -> bool:
	var ticks: float = floor((_spare_seconds + seconds) / TICK_SECONDS + 1e-09)
	if _busy or is_nan(ticks) or seconds < 0 or ticks > 2000000000.0:
		return false
	_spare_seconds += seconds
	if ticks < 1:
		return true
	_spare_seconds -= ticks * TICK_SECONDS
	return advance(int(ticks))

# Calls the host's method for the activity on each channel.
func act() -> void:
	match get_activity(Channel.MAIN):
		Activity.SHOOT:
			host.do_shoot()
		Activity.TAKE_COVER:
			host.do_take_cover()
		Activity.CIRCLE:
			host.do_circle(120.0)
		Activity.CHARGE:
			host.do_charge()

# That of the deepest active state that names one.
func get_activity(channel: int = Channel.MAIN) -> int:
	if channel == Channel.MAIN:
		if is_active(State.SNIPE):
			return Activity.SHOOT
		if is_active(State.DUCK):
			return Activity.TAKE_COVER
		if is_active(State.STALK):
			return Activity.CIRCLE
		if is_active(State.RUSH):
			return Activity.CHARGE
	return Activity.NONE

# The deepest active state.
func leaf() -> int:
	return _active[0]

func is_active(state: int) -> bool:
	return state != State.NONE and state <= _active[0] and _active[0] <= _LASTS[state]

# Whether the chart has come to a final child of its root, after which it ignores everything.
func finished() -> bool:
	return false

func now() -> int:
	return _now

# All that the chart knows between events, as a copy that holds only numbers.
func save() -> Dictionary:
	var snapshot = {"active": _active, "now": _now}
	snapshot["spare_seconds"] = _spare_seconds
	snapshot["timers"] = _timers
	return snapshot.duplicate(true)

# For use between events. Runs no action.
func restore(snapshot: Dictionary) -> void:
	_active = [int(snapshot["active"][0])]
	_now = int(snapshot["now"])
	_spare_seconds = float(snapshot["spare_seconds"])
	_timers = _integers(snapshot["timers"])
	_find_next_due()

# State.NONE if there is no such state.
static func find_state(text: String) -> int:
	return STATE_NAMES.find(text) if text in STATE_NAMES else 0

# The event of that name or of its longest dotted prefix, else Event.OTHER.
static func find_event(text: String) -> int:
	while not (text in EVENT_NAMES):
		if text.rfind(".") < 0:
			return Event.OTHER
		text = text.substr(0, text.rfind("."))
	return EVENT_NAMES.find(text)

# Activity.NONE if there is no such activity.
static func find_activity(text: String) -> int:
	return ACTIVITY_NAMES.find(text) if text in ACTIVITY_NAMES else 0

# ---- Tables. A state's descendants are the states after it, up to its last.

const _PARENTS = [State.NONE, State.NONE, State.ENEMY, State.ENEMY, State.ENEMY, State.ENEMY]
const _LASTS = [State.RUSH, State.RUSH, State.SNIPE, State.DUCK, State.STALK, State.RUSH]

# In the order in which timers that are due together fire.
enum _TimerId {DUCK_AFTER_30}

# ---- Events. A state takes one, or hands it to its ancestors.

func _handle(event: int) -> bool:
	if _active[0] == State.SNIPE:
		if event == Event.HURT:
			_mark_fired(State.SNIPE, "hurt >> Duck")
			_mark_exited(State.SNIPE)
			_enter_duck()
			return true
	return false

# ---- When rules. The first that holds wins, and does nothing if its targets are active.

func _take_rule() -> bool:
	match _active[0]:
		State.DUCK, State.STALK:
			return _weigh_enemy()
		State.SNIPE:
			if _trusted(_sense("ammo_left", host.ammo_left()) == 0.0):
				_mark_fired(State.SNIPE, "when ammo_left == 0 >> Stalk")
				return _move(State.SNIPE, State.STALK)
			return _weigh_enemy()
		State.RUSH:
			if _trusted(_sense("player_ammo", host.player_ammo()) > 0.0 and _sense("distance", host.distance()) > 60.0):
				_mark_fired(State.RUSH, "when player_ammo > 0 && distance > 60 >> Snipe")
				return _move(State.RUSH, State.SNIPE)
			return _weigh_enemy()
	return false

func _weigh_enemy() -> bool:
	if _trusted(_sense("player_ammo", host.player_ammo()) == 0.0):
		if is_active(State.RUSH):
			return false
		_mark_fired(State.ENEMY, "when player_ammo == 0 >> Rush")
		_leave_below(State.ENEMY)
		_mark_entered(State.RUSH)
		return true
	return false

# ---- Timers that run out.

func _expire(timer: int) -> bool:
	if timer == _TimerId.DUCK_AFTER_30:
		_mark_fired(State.DUCK, "after 1s >> Snipe")
		_exit_duck()
		_mark_entered(State.SNIPE)
		return true
	return false

# ---- Entering and leaving. To begin a state is to enter it and its defaults.

func _enter_duck() -> void:
	_mark_entered(State.DUCK)
	_start_timer(_TimerId.DUCK_AFTER_30, _in_seconds(1.0))
func _exit_duck() -> void:
	_stop_timer(_TimerId.DUCK_AFTER_30)
	_mark_exited(State.DUCK)

func _run_exit(state: int) -> void:
	if state == State.DUCK:
		_exit_duck()
	else:
		_mark_exited(state)

# ---- The rest is machinery, which does not depend on the chart's states.

const _LAST_TICK = 4611686018427387904  # leaves room to add any delay

var _blank: Dictionary  # the snapshot that start() begins from
var _active = [0]  # the deepest active state of each region
var _now: int = 0
var _spare_seconds: float = 0.0  # what update() has left over
var _next_due: int = _LAST_TICK + 1  # nothing is due before this
var _timers = [0]  # when each is due; 0 while it is stopped

# What follows matters only while an event is being handled.
var _busy: bool = false
var _posted = []
var _failed: bool = false

# A deep copy. Numbers that have been through JSON are floats.
static func _integers(values: Array) -> Array:
	var copy = []
	for value in values:
		if typeof(value) == TYPE_ARRAY:
			copy.append(_integers(value))
		else:
			copy.append(int(value))
	return copy

# Runs to completion, after a first step that fired or not, and gets ready for the next event.
func _settle(fired: bool) -> bool:
	var next_posted: int = 0
	var steps: int = int(fired)
	while steps <= MAX_STEPS and not _failed:
		if next_posted == _posted.size():
			break
		steps += int(_handle(_posted[next_posted]))
		next_posted += 1
	_busy = false
	_posted.clear()
	if _failed:
		_failed = false
		return false
	return steps <= MAX_STEPS

static func _contains(outer: int, inner: int) -> bool:
	return outer < inner and inner <= _LASTS[outer]

func _mark_fired(state: int, transition: String) -> void:
	emit_signal("fired", state, transition)

func _mark_entered(state: int) -> void:
	_active[0] = state
	emit_signal("entered", state)

func _mark_exited(state: int) -> void:
	emit_signal("exited", state)
	_active[0] = _PARENTS[state]

func _move(from: int, to: int) -> bool:
	_mark_exited(from)
	_mark_entered(to)
	return true

func _leave_below(outer: int) -> void:
	while _contains(outer, _active[0]):
		_run_exit(_active[0])

func _wake_at(due: int) -> void:
	if due < _next_due:
		_next_due = due

func _find_next_due() -> void:
	_next_due = _LAST_TICK + 1
	for due in _timers:
		if due != 0:
			_wake_at(due)

func _pass_to(until: int) -> bool:
	while _next_due <= until:
		_now = _next_due
		if not _fire_due():
			return false
	_now = until
	return true

# Fires the first thing that is due now. If nothing is, finds when the next will be.
func _fire_due() -> bool:
	var timer: int = _timers.find(_now)
	if timer >= 0:
		_timers[timer] = 0
		_busy = true
		return _settle(_expire(timer))
	_find_next_due()
	return true

func _start_timer(timer: int, delay: int) -> void:
	_timers[timer] = _now + delay
	_wake_at(_now + delay)

func _stop_timer(timer: int) -> void:
	_timers[timer] = 0

func _sense(sense_name: String, reading) -> float:
	if reading is int or (reading is float and not is_nan(reading) and not is_inf(reading)):
		return float(reading)
	push_error("The sense '%s' is %s, but must be a finite number." % [sense_name, reading])
	_failed = true
	return 0.0

# A condition that read a bad sense does not hold.
func _trusted(condition: bool) -> bool:
	return condition and not _failed

# A delay lasts a whole number of ticks, and at least one.
static func _in_seconds(seconds: float) -> int:
	return int(clamp(seconds / TICK_SECONDS + 0.5 + 1e-09, 1.0, 2000000000.0))
