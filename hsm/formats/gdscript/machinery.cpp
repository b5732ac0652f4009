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
@if regions

# A transition exits and enters below its domain. One without a target has none.
const _NO_DOMAIN = -1

static func _conflict(a: int, b: int) -> bool:
	return a != _NO_DOMAIN and b != _NO_DOMAIN and (a == b or _contains(a, b) or _contains(b, a))

# Of two transitions that would exit the same state the earlier wins, unless the later one's source
# lies inside its own.
func _choose(transition: int, source: int, domain: int = _NO_DOMAIN) -> bool:
	var kept = []
	for earlier in _chosen:
		if not _conflict(earlier[2], domain):
			kept.append(earlier)
		elif not _contains(earlier[1], source):
			return true
	kept.append([transition, source, domain])
	_chosen = kept
	return true

# All exits come first, in reverse order of the chart, then all actions, then all entries.
func _take_chosen() -> bool:
@if first_offer
	_offered.clear()
@end
	if _chosen.size() == 0:
		return false
	var moving = []
	for choice in _chosen:
		if choice[2] != _NO_DOMAIN:
			var place: int = moving.size()
			while place > 0 and moving[place - 1][2] > choice[2]:
				place -= 1
			moving.insert(place, choice)
	for i in range(moving.size() - 1, -1, -1):
		_leave_below(moving[i][2])
	for choice in _chosen:
		_run_actions(choice[0])
	for choice in moving:
		_arrive(choice[0])
	_chosen.clear()
	return true
@end
@if first_offer

# A state above several regions answers only the first that hands it an event.
func _first_offer(state: int) -> bool:
	if state in _offered:
		return false
	_offered.append(state)
	return true
@end
@if timers schedule

func _wake_at(due: int) -> void:
	if due < _next_due:
		_next_due = due

func _find_next_due() -> void:
	_next_due = _LAST_TICK + 1
@if timers
	for due in _timers:
		if due != 0:
			_wake_at(due)
@end
@if schedule
	for waiting in _delayed:
		_wake_at(waiting[0])
@end

func _pass_to(until: int) -> bool:
	while _next_due <= until:
		_now = _next_due
		if not _fire_due():
			return false
	_now = until
	return true

# Fires the first thing that is due now. If nothing is, finds when the next will be.
func _fire_due() -> bool:
@if timers
	var timer: int = _timers.find(_now)
	if timer >= 0:
		_timers[timer] = 0
@if final
		if finished():
			return true
@end
		_busy = true
@if regions
		_expire(timer)
		return _settle(_take_chosen())
@else
		return _settle(_expire(timer))
@end
@end
@if schedule
	for waiting in _delayed:
		if waiting[0] == _now:
			_delayed.erase(waiting)
			_busy = true
			return _settle(_handle(waiting[1]))
@end
	_find_next_due()
	return true
@end
@if timers

func _start_timer(timer: int, delay: int) -> void:
	_timers[timer] = _now + delay
	_wake_at(_now + delay)

func _stop_timer(timer: int) -> void:
	_timers[timer] = 0
@end
@if schedule

# Sends that pile up without end are a loop too.
func _schedule(event: int, delay: int, label: int) -> void:
	if _delayed.size() == MAX_WAITING_SENDS:
		_failed = true
		return
	_delayed.append([_now + delay, event, label])
	_wake_at(_now + delay)
@end
@if cancel

@if schedule
func _cancel(label: int) -> void:
	for waiting in _delayed.duplicate():
		if waiting[2] == label:
			_delayed.erase(waiting)
@else
func _cancel(_label: int) -> void:
	pass  # this chart delays no send
@end
@end
@if follow

func _follow(sequence: int, next: Array, whole: int) -> void:
	_matched[sequence] = next[_matched[sequence]]
	if _matched[sequence] == next.size() - 1:
		_raise_event(whole)
@end
@if senses

func _sense(sense_name: String, reading) -> float:
	if reading is int or (reading is float and not is_nan(reading) and not is_inf(reading)):
		return float(reading)
	push_error("The sense '%s' is %s, but must be a finite number." % [sense_name, reading])
	_failed = true
	return 0.0

# A condition that read a bad sense does not hold.
func _trusted(condition: bool) -> bool:
	return condition and not _failed
@end
@if in_ticks

static func _in_ticks(count: int) -> int:
	return count if count > 1 else 1
@end
@if in_seconds

# A delay lasts a whole number of ticks, and at least one.
static func _in_seconds(seconds: float) -> int:
	return int(clamp(seconds / TICK_SECONDS + 0.5 + $tick_slack$, 1.0, $max_delay$))
@end
)skeleton";
}

}  // namespace evochart::hsm::code
