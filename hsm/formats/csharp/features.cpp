#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view csharp_features() {
  return R"skeleton(@if regions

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
