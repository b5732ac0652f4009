#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view csharp_machinery() {
  return R"skeleton($private_enums$
$functions$
    // ---- Tables. A state's descendants are the states after it, up to its last.

$state_names$
$event_names$
@if activities
$activity_names$
@end
$parents$
$lasts$
@if regions
$region_of$
@end

    // ---- The rest is machinery, which does not depend on the chart's states.

    const int Regions = $regions$;
    const long LastTick = 1L << 62;  // leaves room to add any delay
    static readonly Snapshot Blank = new Snapshot();

    readonly IHost host;
    readonly Snapshot data = new Snapshot();

    // What follows matters only while an event is being handled.
    bool busy;
    readonly System.Collections.Generic.Queue<Event> posted =
        new System.Collections.Generic.Queue<Event>();
@if raise_event follow
    readonly System.Collections.Generic.Queue<Event> raised =
        new System.Collections.Generic.Queue<Event>();
@end
@if schedule
    bool overflowed;
@end
@if remember
    readonly State[] leaving = new State[Regions];
@end
@if first_offer
    readonly bool[] offered = new bool[Parents.Length];
@end
@if regions
    readonly Choice[] chosen = new Choice[Regions];
    readonly Choice[] moving = new Choice[Regions];
    int chosenCount;
@end

    void EndTurn() {
        busy = false;
        if (posted.Count > 0) posted.Clear();
@if raise_event follow
        if (raised.Count > 0) raised.Clear();
@end
@if schedule
        overflowed = false;
@end
@if regions
        chosenCount = 0;
@end
@if first_offer
        System.Array.Clear(offered, 0, offered.Length);
@end
    }
@if unity_message

#if UNITY_5_3_OR_NEWER
$calls_in_unity$
#else
$calls_elsewhere$
#endif
@end
@if post raise_event follow

@end
@if post
    void Post(Event e) => posted.Enqueue(e);
@end
@if raise_event follow
    void RaiseEvent(Event e) => raised.Enqueue(e);
@end
@if regions follow

    // Returns whether a transition fired.
    bool Handle(Event e) {
@if regions
        foreach (State state in data.Active) Offer(state, e);
        bool fired = TakeChosen();
@else
        bool fired = Offer(e);
@end
@if follow
        Recognise(e);
@end
        return fired;
    }
@end
@if regions
@if eventless

    bool TakeEventless() {
        foreach (State state in data.Active) Poll(state);
        return TakeChosen();
    }
@end
@if when

    bool TakeRule() {
        foreach (State state in data.Active) Weigh(state);
        return TakeChosen();
    }
@end
@end

    // Runs to completion, after a first step that fired or not.
    bool Settle(bool fired) {
        for (int steps = 0;;) {
            if (fired && ++steps > MaxSteps) return false;
@if schedule
            if (overflowed) return false;
@end
@if eventless
            fired = TakeEventless();
            if (fired) continue;
@end
@if raise_event follow
            if (raised.Count > 0) {
                fired = Handle(raised.Dequeue());
                continue;
            }
@end
            if (posted.Count == 0) return true;
            fired = Handle(posted.Dequeue());
        }
    }
@if leave_below remember

    static bool Contains(State outer, State inner) => outer < inner && inner <= Lasts[(int)outer];
@end
@if regions remember

    static bool Holds(State[] active, int first, State state) {
@if regions
        State deepest = active[first + RegionOf[(int)state]];
@else
        State deepest = active[first];
@end
        return deepest == state || Contains(state, deepest);
    }
@end

    void MarkEntered(State state) {
@if regions
        data.Active[RegionOf[(int)state]] = state;
@else
        data.Active[0] = state;
@end
        Entered(state);
    }

    void MarkExited(State state) {
        Exited(state);
@if regions
        State parent = Parents[(int)state];
        int region = RegionOf[(int)state];
        data.Active[region] = RegionOf[(int)parent] == region ? parent : State.None;
@else
        data.Active[0] = Parents[(int)state];
@end
    }
@if move

    bool Move(State from, State to) {
        MarkExited(from);
        MarkEntered(to);
        return true;
    }
@end
@if leave_below

    void LeaveBelow(State outer) {
@if remember
        data.Active.CopyTo(leaving, 0);
@end
@if regions
        for (State state = Lasts[(int)outer]; state > outer; --state) {
            if (IsActive(state)) RunExit(state);
        }
@else
        while (Contains(outer, data.Active[0])) RunExit(data.Active[0]);
@end
    }
@end
@if remember

    void Remember(History history) => leaving.CopyTo(data.Remembered, (int)history * Regions);
    bool WasActive(History history, State state) =>
        Holds(data.Remembered, (int)history * Regions, state);
@end
@if resume

    // Enters all that a deep history remembers below outer.
    void Resume(History history, State outer) {
        for (State state = outer + 1; state <= Lasts[(int)outer]; ++state) {
            if (WasActive(history, state) && !IsActive(state)) RunEnter(state);
        }
    }
@end
)skeleton";
}

}  // namespace evochart::hsm::code
