#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view python_machinery() {
  return R"skeleton(    # ---- Machinery, which does not depend on the chart's states.

    def _require_idle(self, started: bool = True) -> None:
        if self._busy:
            raise RuntimeError("inside an action, only send() moves a chart")
        if started and not self._data.active[0]:
            raise RuntimeError("call start() or restore() first")

    def _run(self, first: Callable[..., bool], *arguments: int) -> None:
        """Take a first step, and all that it sets off."""
        self._busy = True
        try:
            steps = int(first(*arguments))
            while steps <= MAX_STEPS:
@if eventless
                if self._take_eventless():
                    steps += 1
                    continue
@end
@if raise_event follow
                waiting = self._raised or self._posted
                if not waiting:
                    return
                steps += self._handle(waiting.popleft())
@else
                if not self._posted:
                    return
                steps += self._handle(self._posted.popleft())
@end
            raise LoopError(f"the chart took {MAX_STEPS} steps on one event")
        finally:
            self._busy = False
            self._posted.clear()
@if raise_event follow
            self._raised.clear()
@end
@if regions
            self._chosen.clear()
@end
@if first_offer
            self._offered.clear()
@end
@if post

    def _post(self, event: int) -> None:
        self._posted.append(event)
@end
@if raise_event follow

    def _raise_event(self, event: int) -> None:
        self._raised.append(event)
@end
@if regions follow

    def _handle(self, event: int) -> bool:
@if regions
        for state in self._data.active:
            self._offer(state, event)
@end
@if follow
@if regions
        fired = self._take_chosen()
@else
        fired = self._offer(event)
@end
        self._recognise(event)
        return fired
@else
        return self._take_chosen()
@end
@end

    def _is_active(self, state: int) -> bool:
@if regions
        return state <= self._data.active[_REGION_OF[state]] <= _LASTS[state]
@else
        return state <= self._data.active[0] <= _LASTS[state]
@end

    def _mark_entered(self, state: int) -> None:
@if regions
        self._data.active[_REGION_OF[state]] = state
@else
        self._data.active[0] = state
@end
        self.host.on_entry(_STATE_NAMES[state])

    def _mark_exited(self, state: int) -> None:
        self.host.on_exit(_STATE_NAMES[state])
@if regions
        parent, region = _PARENTS[state], _REGION_OF[state]
        inside = _REGION_OF[parent] == region
        self._data.active[region] = parent if inside else _State.NONE
@else
        self._data.active[0] = _PARENTS[state]
@end
@if move

    def _move(self, source: int, target: int) -> bool:
        self._mark_exited(source)
        self._mark_entered(target)
        return True
@end
@if leave_below

    def _leave_below(self, outer: int) -> None:
@if remember
        self._leaving = self._data.active.copy()
@end
@if regions
        for state in range(_LASTS[outer], outer, -1):
            if self._is_active(state):
                self._run_exit(state)
@else
        while outer < self._data.active[0] <= _LASTS[outer]:
            self._run_exit(self._data.active[0])
@end
@end
@if remember

    def _remember(self, history: int) -> None:
        self._data.remembered[history] = self._leaving

    def _was_active(self, history: int, state: int) -> bool:
@if regions
        deepest = self._data.remembered[history][_REGION_OF[state]]
@else
        deepest = self._data.remembered[history][0]
@end
        return state <= deepest <= _LASTS[state]
@end
@if resume

    def _resume(self, history: int, outer: int) -> None:
        """Enter all that a deep history remembers below outer."""
        for state in range(outer + 1, _LASTS[outer] + 1):
            if self._was_active(history, state) and not self._is_active(state):
                self._run_enter(state)
@end
@if regions
@if eventless

    def _take_eventless(self) -> bool:
        for state in self._data.active:
            self._poll(state)
        return self._take_chosen()
@end
@if when

    def _take_rule(self) -> bool:
        for state in self._data.active:
            self._weigh(state)
        return self._take_chosen()
@end
@if timers

    def _take_timer(self, timer: int) -> bool:
        self._expire(timer)
        return self._take_chosen()
@end

    def _choose(self, transition: int, source: int, domain: int = -1) -> bool:
        # Of two transitions that would exit the same state the earlier wins,
        # unless the later one's source lies inside its own.
        kept = []
        for earlier in self._chosen:
            outer, inner = sorted((earlier.domain, domain))
            if outer < 0 or inner > _LASTS[outer]:
                kept.append(earlier)
            elif not earlier.source < source <= _LASTS[earlier.source]:
                return True
        self._chosen = [*kept, _Choice(domain, source, transition)]
        return True

    def _take_chosen(self) -> bool:
        """Run all exits, last state first, then actions, then entries."""
@if first_offer
        self._offered.clear()
@end
        chosen, self._chosen = self._chosen, []
        moving = sorted(choice for choice in chosen if choice.domain >= 0)
        for choice in reversed(moving):
            self._leave_below(choice.domain)
        for choice in chosen:
            self._run_actions(choice.transition)
        for choice in moving:
            self._arrive(choice.transition)
        return bool(chosen)
@end
@if first_offer

    def _first_offer(self, state: int) -> bool:
        """A state above several regions answers only the first that asks."""
        is_first = state not in self._offered
        self._offered.add(state)
        return is_first
@end
@if timers schedule

    def _pass_to(self, until: int) -> None:
        data = self._data
        while (due := data.next_due()) and due <= until:
            data.now = due
@if timers
@if schedule
            if due not in data.timers:
                self._run(self._handle, data.delayed.pop(0)[1])
                continue
@end
            timer = data.timers.index(due)
            data.timers[timer] = 0
@if final
            if self.finished:
                continue
@end
@if regions
            self._run(self._take_timer, timer)
@else
            self._run(self._expire, timer)
@end
@else
            self._run(self._handle, data.delayed.pop(0)[1])
@end
        data.now = until
@end
@if timers

    def _start_timer(self, timer: int, delay: int) -> None:
        self._data.timers[timer] = self._data.now + delay

    def _stop_timer(self, timer: int) -> None:
        self._data.timers[timer] = 0
@end
@if schedule

    def _schedule(self, event: int, delay: int, label: int) -> None:
        delayed, due = self._data.delayed, self._data.now + delay
        if len(delayed) == MAX_WAITING_SENDS:
            raise LoopError(f"over {MAX_WAITING_SENDS} sends are waiting")
        place = len(delayed)
        while place > 0 and delayed[place - 1][0] > due:
            place -= 1
        delayed.insert(place, [due, event, label])
@end
@if cancel

    def _cancel(self, label: int) -> None:
@if schedule
        delayed = self._data.delayed
        delayed[:] = [send for send in delayed if send[2] != label]
@else
        """This chart delays no send."""
@end
@end
@if follow

    def _follow(self, sequence: int, after: list[int], whole: int) -> None:
        matched = self._data.matched
        matched[sequence] = after[matched[sequence]]
        if matched[sequence] == len(after) - 1:
            self._raise_event(whole)
@end
@if senses

    def _sense(self, name: str) -> float:
        reading = getattr(self.host, name)
        if not math.isfinite(reading):
            raise ValueError(f"the sense {name} is {reading}, and not finite")
        return float(reading)
@end
@if in_ticks

    def _in_ticks(self, count: int) -> int:
        return max(count, 1)
@end
@if in_seconds

    def _in_seconds(self, seconds: float) -> int:
        """A delay lasts a whole number of ticks, and at least one."""
        ticks = seconds / TICK_SECONDS + 0.5 + $tick_slack$
        return int(min(max(ticks, 1.0), $max_delay$))
@end
@if wrap


def _wrap(value: int) -> int:
    """A chart's integers have 64 bits, and wrap round."""
    return (value + 2**63) % 2**64 - 2**63
@end


class _Data:
    def __init__(self) -> None:
        self.active = [0] * $regions$  # the deepest active state of each region
        self.now = 0
@if tick
        self.spare_seconds = 0.0  # what update() has left over
@end
@if timers
        self.timers = [0] * $timers$  # when each is due; 0 while it is stopped
@end
@if schedule
        self.delayed: list[list[int]] = []  # [due, event, label], by due
@end
@if remember
        # What was active as each state with a history was last left.
        self.remembered = [[0] * $regions$ for _ in range($histories$)]
@end
@if follow
        self.matched = [0] * $sequences$  # how many events of each sequence have come
@end
@if variables
        self.variables = $variables$
@end
@if timers schedule

    def next_due(self) -> int:
        """The tick at which something next fires, or else 0."""
@if timers
@if schedule
        sends = [send[0] for send in self.delayed[:1]]
        return min(filter(None, self.timers + sends), default=0)
@else
        return min(filter(None, self.timers), default=0)
@end
@else
        return self.delayed[0][0] if self.delayed else 0
@end
@end
@if regions


class _Choice(NamedTuple):
    domain: int  # it exits and enters below this; -1 if it has no target
    source: int
    transition: int


$_Transition$
@end
@if timers


# In the order in which timers that are due together fire.
$_Timer$
@end
@if schedule cancel


$_Label$
@end
@if remember


$_History$
@end
@if follow


$_Sequence$
@end


# OTHER stands for every event that the chart does not name.
$_Event$


# A state's descendants are the states after it, up to its last.
$_State$


$event_names$
$state_names$
$parents$
$lasts$
@if regions
$region_of$
@end
@if activities

# On each channel, the first whose state is active runs.
_ACTIVITIES = [
$activity_rows$
]
@end
)skeleton";
}

}  // namespace evochart::hsm::code
