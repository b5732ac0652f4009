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
@if regions

    // A transition that waits to be taken. If it moves, it exits and enters below its domain.
    struct Choice {
        public Transition Transition;
        public State Source, Domain;
        public bool Moves;

        public bool Crosses(State domain) =>
            Moves && (Domain == domain || Contains(Domain, domain) || Contains(domain, Domain));
    }

    bool Choose(Transition transition, State source) {
        chosen[chosenCount++] = new Choice {Transition = transition, Source = source};
        return true;
    }

    // Of two transitions that would exit the same state the earlier wins, unless the later one's
    // source lies inside its own.
    bool Choose(Transition transition, State source, State domain) {
        for (int i = 0; i < chosenCount; ++i) {
            if (chosen[i].Crosses(domain) && !Contains(chosen[i].Source, source)) return true;
        }
        int kept = 0;
        for (int i = 0; i < chosenCount; ++i) {
            if (!chosen[i].Crosses(domain)) chosen[kept++] = chosen[i];
        }
        chosen[kept] =
            new Choice {Transition = transition, Source = source, Domain = domain, Moves = true};
        chosenCount = kept + 1;
        return true;
    }

    // All exits come first, in reverse order of the chart, then all actions, then all entries.
    bool TakeChosen() {
@if first_offer
        System.Array.Clear(offered, 0, offered.Length);
@end
        if (chosenCount == 0) return false;
        int count = 0;
        for (int i = 0; i < chosenCount; ++i) {
            if (!chosen[i].Moves) continue;
            int place = count++;
            for (; place > 0 && moving[place - 1].Domain > chosen[i].Domain; --place) {
                moving[place] = moving[place - 1];
            }
            moving[place] = chosen[i];
        }
        for (int i = count - 1; i >= 0; --i) LeaveBelow(moving[i].Domain);
        for (int i = 0; i < chosenCount; ++i) RunActions(chosen[i].Transition);
        for (int i = 0; i < count; ++i) Arrive(moving[i].Transition);
        chosenCount = 0;
        return true;
    }
@end
@if first_offer

    // A state above several regions answers only the first that hands it an event.
    bool FirstOffer(State state) {
        if (offered[(int)state]) return false;
        offered[(int)state] = true;
        return true;
    }
@end
@if timers schedule

    void WakeAt(long due) => data.NextDue = System.Math.Min(data.NextDue, due);

    bool PassTo(long until) {
        while (data.NextDue <= until) {
            data.Now = data.NextDue;
            busy = true;
            try {
                if (!FireDue()) return false;
            } finally {
                EndTurn();
            }
        }
        data.Now = until;
        return true;
    }

    // Fires the first thing that is due now. If nothing is, finds when the next will be.
    bool FireDue() {
@if timers
        for (int i = 0; i < data.Timers.Length; ++i) {
            if (data.Timers[i] != data.Now) continue;
            data.Timers[i] = 0;
@if final
            if (Finished) return true;
@end
@if regions
            Expire((Timer)i);
            return Settle(TakeChosen());
@else
            return Settle(Expire((Timer)i));
@end
        }
@end
@if schedule
        for (int i = 0; i < data.Delayed.Count; ++i) {
            DelayedSend waiting = data.Delayed[i];
            if (waiting.Due != data.Now) continue;
            data.Delayed.RemoveAt(i);
            return Settle(Handle(waiting.Event));
        }
@end
        data.NextDue = long.MaxValue;
@if timers
        foreach (long due in data.Timers) {
            if (due != 0) WakeAt(due);
        }
@end
@if schedule
        foreach (DelayedSend waiting in data.Delayed) WakeAt(waiting.Due);
@end
        return true;
    }
@end
@if timers

    void StartTimer(Timer timer, long delay) => WakeAt(data.Timers[(int)timer] = data.Now + delay);
    void StopTimer(Timer timer) => data.Timers[(int)timer] = 0;
@end
@if schedule

    // Sends that pile up without end are a loop too.
    void Schedule(Event e, long delay, Label label) {
        if (data.Delayed.Count == MaxWaitingSends) {
            overflowed = true;
            return;
        }
        data.Delayed.Add(new DelayedSend {Due = data.Now + delay, Event = e, Label = label});
        WakeAt(data.Now + delay);
    }
@end
@if cancel

@if schedule
    void Cancel(Label label) {
        for (int i = data.Delayed.Count - 1; i >= 0; --i) {
            if (data.Delayed[i].Label == label) data.Delayed.RemoveAt(i);
        }
    }
@else
    void Cancel(Label label) {}  // this chart delays no send
@end
@end
@if follow

    void Follow(Sequence sequence, int[] next, Event whole) {
        int matched = data.Matched[(int)sequence] = next[data.Matched[(int)sequence]];
        if (matched == next.Length - 1) RaiseEvent(whole);
    }
@end
@if senses

    static double Sense(string name, double reading) {
        if (!double.IsNaN(reading) && !double.IsInfinity(reading)) return reading;
        throw new System.NotFiniteNumberException(
            "The sense '" + name + "' is " + reading + ", but must be finite.", reading);
    }
@end
@if in_ticks in_seconds

    // A delay lasts a whole number of ticks, and at least one.
@end
@if in_ticks
    static long InTicks(long count) => System.Math.Max(count, 1);
@end
@if in_seconds
    static long InSeconds(double seconds) {
        double ticks = (double)((double)(seconds / TickSeconds) + 0.5) + $tick_slack$;
        return ticks < 1 ? 1 : (long)System.Math.Min(ticks, $max_delay$);
    }
@end
@if add subtract multiply number

@end
@if add
    static long Add(long a, long b) => unchecked(a + b);
@end
@if subtract
    static long Subtract(long a, long b) => unchecked(a - b);
@end
@if multiply
    static long Multiply(long a, long b) => unchecked(a * b);
@end
@if number
    static long Number(bool truth) => truth ? 1 : 0;
@end
}
)skeleton";
}

}  // namespace evochart::hsm::code
