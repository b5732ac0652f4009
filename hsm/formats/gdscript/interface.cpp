#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view gdscript_interface() {
  return R"skeleton(# A state machine that evochart made from this chart, for Godot 3 and Godot 4.
#
$chart$
#
# To run it, in a script that has the methods of HOST_METHODS:
#
#   const $class$ = preload("$file$")
#   var chart = $class$.new(self)
#
#   chart.start()
#   chart.send($class$.$example$)  # when something happens
@if tick
#   chart.update(delta)  # once a frame, or else advance() once a tick
@else
#   chart.advance()  # once a tick
@end
#   chart.act()
#
# The script names no base class, because Godot 4 renamed the default one. start, send and advance
# return false if the chart loops: they stop after MAX_STEPS steps and drop the waiting events.
@if senses
# They also return false, with an error that names it, if a sense is not a finite number.
@end
#
# warning-ignore-all:return_value_discarded

# Before a state's entry actions, and after its exit actions.
signal entered(state)
signal exited(state)
# Before a transition's actions, with its state and its text as the chart has it.
signal fired(state, transition)

$State$

# OTHER stands for every event that the chart does not name.
$Event$
@if activities

$Activity$

$Channel$
@end
@if numbers

# The chart's named numbers, which you may edit.
$numbers$
@end

# What the chart asks of your game, each with whether start() insists on it.
const HOST_METHODS = {
$host$
}

# Names as the chart spells them, by the enums above.
$state_names$
$event_names$
@if activities
$activity_names$

# What states run, and with which arguments. On a channel, the first whose state is active runs.
const ACTIVITIES = [
$activity_rows$
]
@end

@if tick
const TICK_SECONDS: float = $tick_seconds$
@end
const MAX_STEPS = $max_steps$
@if schedule
const MAX_WAITING_SENDS = $max_waiting_sends$
@end

# A host that is counted by reference and keeps the chart must set this to null to be freed.
var host
@if variables

var variables = {
$variables$
}
@end

func _init(chart_host) -> void:
	host = chart_host
@if remember
	for _history in _History:
		_remembered.append(_active)
@end
	_blank = save()

# Enters the chart's defaults at tick 0, forgetting all before. Refused inside an action.
func start() -> bool:
	if _busy:
		return false
	for method in HOST_METHODS:
@if either_name
		if method in _GODOTS_OWN:
			if not _can_call(method):
				push_error("The chart's host has no method %s_()." % method)
				return false
			continue
@end
		if HOST_METHODS[method] and not host.has_method(method):
			push_error("The chart's host has no method %s()." % method)
			return false
	_busy = true
	restore(_blank)
$start$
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
@if when
	while _now < until and is_active($root$) and not finished():
@if timers schedule
		if not _pass_to(_now + 1):
			return false
@else
		_now += 1
@end
		_busy = true
		if not _settle(_take_rule()):
			return false
@end
@if timers schedule
	return _pass_to(until)
@else
	_now = until
	return true
@end
@if tick

# Runs the ticks that are due after so many more seconds, and keeps what is left over.
# Refused inside an action, backwards, or for more ticks than a delay may have.
func update(seconds: float) -> bool:
	var ticks: float = floor((_spare_seconds + seconds) / TICK_SECONDS + $tick_slack$)
	if _busy or is_nan(ticks) or seconds < 0 or ticks > $max_delay$:
		return false
	_spare_seconds += seconds
	if ticks < 1:
		return true
	_spare_seconds -= ticks * TICK_SECONDS
	return advance(int(ticks))
@end
@if activities

# Calls the host's method for the activity on each channel.
func act() -> void:
$act$

# That of the deepest active state that names one.
func get_activity(channel: int = Channel.MAIN) -> int:
$activity$
@else

# Calls the host's methods for activities, of which this chart has none.
func act() -> void:
	pass
@end
@unless regions

# The deepest active state.
func leaf() -> int:
	return _active[0]
@end

func is_active(state: int) -> bool:
@if regions
	return state != State.NONE and _holds(_active, state)
@else
	return state != State.NONE and state <= _active[0] and _active[0] <= _LASTS[state]
@end

# Whether the chart has come to a final child of its root, after which it ignores everything.
func finished() -> bool:
	return $finished$

func now() -> int:
	return _now

# All that the chart knows between events, as a copy that holds only numbers.
func save() -> Dictionary:
	var snapshot = {"active": _active, "now": _now}
@if tick
	snapshot["spare_seconds"] = _spare_seconds
@end
@if timers
	snapshot["timers"] = _timers
@end
@if schedule
	snapshot["delayed"] = _delayed
@end
@if remember
	snapshot["remembered"] = _remembered
@end
@if follow
	snapshot["matched"] = _matched
@end
@if variables
	snapshot["variables"] = variables
@end
	return snapshot.duplicate(true)

# For use between events. Runs no action.
func restore(snapshot: Dictionary) -> void:
@if regions
	_active = _integers(snapshot["active"])
@else
	_active = [int(snapshot["active"][0])]
@end
	_now = int(snapshot["now"])
@if tick
	_spare_seconds = float(snapshot["spare_seconds"])
@end
@if timers
	_timers = _integers(snapshot["timers"])
@end
@if schedule
	_delayed = _integers(snapshot["delayed"])
@end
@if remember
	_remembered = _integers(snapshot["remembered"])
@end
@if follow
	_matched = _integers(snapshot["matched"])
@end
@if variables
	for key in variables.keys():
		variables[key] = int(snapshot["variables"][key])
@end
@if timers schedule
	_find_next_due()
@end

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
@if activities

# Activity.NONE if there is no such activity.
static func find_activity(text: String) -> int:
	return ACTIVITY_NAMES.find(text) if text in ACTIVITY_NAMES else 0
@end

# ---- Tables. A state's descendants are the states after it, up to its last.

$parents$
$lasts$
@if regions
$region_of$
@end
@if schedule cancel
$Label$
@end

$private_enums$
$functions$
)skeleton";
}

}  // namespace evochart::hsm::code
