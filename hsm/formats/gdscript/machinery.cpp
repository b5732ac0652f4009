#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view gdscript_machinery() {
  return R"skeleton(# ---- The rest is machinery, which does not depend on the chart's states.

const _LAST_TICK = 4611686018427387904  # leaves room to add any delay

var _blank: Dictionary  # the snapshot that start() begins from
$var_active$
var _now: int = 0
@if tick
var _spare_seconds: float = 0.0  # what update() has left over
@end
@if timers schedule
var _next_due: int = _LAST_TICK + 1  # nothing is due before this
@end
@if timers
$var_timers$
@end
@if schedule
var _delayed = []  # each is [due, event, label], in the order they were sent
@end
@if remember
var _remembered = []  # what was active as each state with a history was last left
@end
@if follow
$var_matched$
@end

# What follows matters only while an event is being handled.
var _busy: bool = false
var _posted = []
@if raise_event follow
var _raised = []
@end
@if schedule senses
var _failed: bool = false
@end
@if remember
var _leaving = []
@end
@if first_offer
var _offered = []
@end
@if regions
var _chosen = []  # each is [transition, source, domain]
@end
@if regions timers schedule remember follow

# A deep copy. Numbers that have been through JSON are floats.
static func _integers(values: Array) -> Array:
	var copy = []
	for value in values:
		if typeof(value) == TYPE_ARRAY:
			copy.append(_integers(value))
		else:
			copy.append(int(value))
	return copy
@end
@if either_name

# Godot has methods of these names, which a script that inherits them cannot define again.
$godots_own$

func _call_either(renamed: String, method: String):
	return host.call(renamed if host.has_method(renamed) else method)

# Godot's own method will do, unless it needs arguments.
func _can_call(method: String) -> bool:
	if host.has_method(method + "_"):
		return true
	var kind = host.get_class()
	if not ClassDB.class_has_method(kind, method):
		return host.has_method(method)
	# Listing every inherited method would take milliseconds.
	while not ClassDB.class_has_method(kind, method, true):
		kind = ClassDB.get_parent_class(kind)
	for info in ClassDB.class_get_method_list(kind, true):
		if info["name"] == method:
			return info.get("args", []).size() <= info.get("default_args", []).size()
	return true
@end
@if post

func _post(event: int) -> void:
	_posted.append(event)
@end
@if raise_event follow

func _raise_event(event: int) -> void:
	_raised.append(event)
@end
@if regions follow

# Returns whether a transition fired.
func _handle(event: int) -> bool:
@if regions
	for state in _active:
		_offer(state, event)
	var fired: bool = _take_chosen()
@else
	var fired: bool = _offer(event)
@end
@if follow
	_recognise(event)
@end
	return fired
@end
@if regions
@if eventless

func _take_eventless() -> bool:
	for state in _active:
		_poll(state)
	return _take_chosen()
@end
@if when

func _take_rule() -> bool:
	for state in _active:
		_weigh(state)
	return _take_chosen()
@end
@end

# Runs to completion, after a first step that fired or not, and gets ready for the next event.
func _settle(fired: bool) -> bool:
@if raise_event follow
	var next_raised: int = 0
@end
	var next_posted: int = 0
	var steps: int = int(fired)
@if schedule senses
	while steps <= MAX_STEPS and not _failed:
@else
	while steps <= MAX_STEPS:
@end
@if eventless
@if senses
		if _take_eventless() or _failed:
@else
		if _take_eventless():
@end
			steps += 1
			continue
@end
@if raise_event follow
		if next_raised < _raised.size():
			steps += int(_handle(_raised[next_raised]))
			next_raised += 1
			continue
@end
		if next_posted == _posted.size():
			break
		steps += int(_handle(_posted[next_posted]))
		next_posted += 1
	_busy = false
	_posted.clear()
@if raise_event follow
	_raised.clear()
@end
@if schedule senses
	if _failed:
		_failed = false
		return false
@end
	return steps <= MAX_STEPS
@if leave_below

static func _contains(outer: int, inner: int) -> bool:
	return outer < inner and inner <= _LASTS[outer]
@end
@if regions remember

static func _holds(active: Array, state: int) -> bool:
@if regions
	var deepest: int = active[_REGION_OF[state]]
@else
	var deepest: int = active[0]
@end
	return state <= deepest and deepest <= _LASTS[state]
@end

@if mark_fired
func _mark_fired(state: int, transition: String) -> void:
	emit_signal("fired", state, transition)

@end
func _mark_entered(state: int) -> void:
@if regions
	_active[_REGION_OF[state]] = state
@else
	_active[0] = state
@end
	emit_signal("entered", state)

func _mark_exited(state: int) -> void:
	emit_signal("exited", state)
@if regions
	var parent: int = _PARENTS[state]
	var region: int = _REGION_OF[state]
	_active[region] = parent if _REGION_OF[parent] == region else 0
@else
	_active[0] = _PARENTS[state]
@end
@if move

func _move(from: int, to: int) -> bool:
	_mark_exited(from)
	_mark_entered(to)
	return true
@end
@if leave_below

func _leave_below(outer: int) -> void:
@if remember
	_leaving = _active.duplicate()
@end
@if regions
	for state in range(_LASTS[outer], outer, -1):
		if is_active(state):
			_run_exit(state)
@else
	while _contains(outer, _active[0]):
		_run_exit(_active[0])
@end
@end
@if remember

func _remember(history: int) -> void:
	_remembered[history] = _leaving

func _was_active(history: int, state: int) -> bool:
	return _holds(_remembered[history], state)
@end
@if resume

# Enters all that a deep history remembers below outer.
func _resume(history: int, outer: int) -> void:
	for state in range(outer + 1, _LASTS[outer] + 1):
		if _was_active(history, state) and not is_active(state):
			_run_enter(state)
@end
)skeleton";
}

}  // namespace evochart::hsm::code
