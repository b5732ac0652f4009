#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view gdscript_features() {
  return R"skeleton(@if regions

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
