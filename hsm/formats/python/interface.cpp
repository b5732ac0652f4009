#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view python_interface() {
  return R"skeleton(
from __future__ import annotations

@if senses
import math
@end
from collections import deque
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

@if numbers
# The chart's named numbers, which you may edit.
$numbers$

@end
@if tick
TICK_SECONDS: float = $tick_seconds$
@end
MAX_STEPS = $max_steps$
@if schedule
MAX_WAITING_SENDS = $max_waiting_sends$
@end


class Activity(NamedTuple):
    """What to keep doing. The name is empty if there is nothing."""

    name: str
    arguments: Mapping[str, float]


class LoopError(RuntimeError):
    """The chart set itself off without end."""


class Host:
    """What the chart reads and calls. Subclass it to define the methods."""
$host$

    def on_entry(self, state: str) -> None:
        """Called before a state's entry actions."""

    def on_exit(self, state: str) -> None:
        """Called after a state's exit actions."""


class $class$:
    """One running chart. After an exception, start or restore it."""

    def __init__(self, host: Host | None = None) -> None:
        self.host = Host() if host is None else host
@if guards
        # A method would pass for a guard that always holds.
        for name in Host.__annotations__:
            if callable(getattr(type(self.host), name, None)):
                raise TypeError(f"{name} must be an attribute or a property")
@end
        self._data = _Data()
        # The rest matters only while an event is being handled.
        self._busy = False
        self._posted: deque[int] = deque()
@if raise_event follow
        self._raised: deque[int] = deque()
@end
@if remember
        self._leaving: list[int] = []
@end
@if first_offer
        self._offered: set[int] = set()
@end
@if regions
        self._chosen: list[_Choice] = []
@end

    def start(self) -> None:
        """Enter the chart's defaults at tick 0, forgetting all before."""
        self._require_idle(started=False)
        self._data = _Data()
        self._run(self._begin)

    def step(self, $keywords$**_unused: object) -> Activity:
        """Set what the chart reads, pass one tick, and return the activity."""
$set_inputs$
        self.advance()
        return self.activity()

    def send(self, event: str) -> None:
        """Handle an event. Inside an action, it waits its turn."""
        while event and event not in _EVENT_NAMES:
            event = event.rpartition(".")[0]
        number = _EVENT_NAMES.index(event) if event else _Event.OTHER
        if self._busy:
            self._posted.append(number)
        else:
            self._require_idle()
            self._run(self._handle, number)

    def advance(self, ticks: int = 1) -> None:
        """Let time pass, firing what comes due at its own tick."""
        self._require_idle()
        if ticks < 0:
            raise ValueError(f"cannot advance by {ticks} ticks")
@if when
@if final
        until = self._data.now + ticks
        while self._data.now < until and not self.finished:
@else
        for _ in range(ticks):
@end
@if timers schedule
            self._pass_to(self._data.now + 1)
@else
            self._data.now += 1
@end
            self._run(self._take_rule)
@if final
        self._data.now = until
@end
@else
@if timers schedule
        self._pass_to(self._data.now + ticks)
@else
        self._data.now += ticks
@end
@end
@if tick

    def update(self, seconds: float) -> None:
        """Run the ticks that are due, and keep the seconds left over."""
        self._require_idle()
        spare = self._data.spare_seconds + float(seconds)
        ticks = spare / TICK_SECONDS + $tick_slack$
        if not (seconds >= 0 and ticks < $max_delay$ + 1):
            raise ValueError(f"cannot update by {seconds} seconds")
        self._data.spare_seconds = spare - int(ticks) * TICK_SECONDS
        self.advance(int(ticks))
@end

    def activity(self, channel: str = "") -> Activity:
        """Return that of the deepest active state that names one."""
@if activities
        for state, its_channel, activity in _ACTIVITIES:
            if its_channel == channel and self._is_active(state):
                return activity
@end
        return Activity("", {})

    def is_active(self, state: str) -> bool:
        if not state or state not in _STATE_NAMES:
            raise ValueError(f"the chart has no state {state!r}")
        return self._is_active(_STATE_NAMES.index(state))
@unless regions

    @property
    def leaf(self) -> str:
        """The deepest active state."""
        return _STATE_NAMES[self._data.active[0]]
@end

    @property
    def finished(self) -> bool:
        """Whether the chart has come to a final child of its root."""
        return $finished$

    @property
    def now(self) -> int:
        return self._data.now
@if variables

    @property
    def variables(self) -> dict[str, int]:
        return self._data.variables
@end

    def save(self) -> dict[str, Any]:
        """Copy all that the chart knows between events, fit for JSON."""
        return deepcopy(vars(self._data))

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        """Go back to what save() gave. No action is run."""
        self._require_idle(started=False)
        vars(self._data).update(deepcopy(snapshot))

    def _begin(self) -> bool:
$start$
        return True

$functions$
)skeleton";
}

}  // namespace evochart::hsm::code
