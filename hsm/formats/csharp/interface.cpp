#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view csharp_interface() {
  return R"skeleton(// A state machine that evochart made from this chart. It needs C# 6 and nothing else.
//
$chart$
//
// To run it:
//
//   var chart = new $class$(host);  // the host implements $class$.IHost
//   chart.Start();
//   chart.Send($class$.$example$);  // when something happens
@if tick
//   chart.Update(seconds);  // once a frame, or else Advance() once a tick
@else
//   chart.Advance();  // once a tick
@end
//   chart.Act();

// A chart may have constant conditions, never call its host, or assign a variable to itself.
#pragma warning disable 162, 414, 429, 1717

/// <summary>
/// One running chart. Start, Send and Advance return false if the chart loops: they stop after
/// MaxSteps steps and drop the waiting events. If the host throws, start or restore the chart.
@if senses
/// A sense that is not finite throws NotFiniteNumberException.
@end
/// </summary>
public sealed class $class$ {
$State$

    /// <summary>Other stands for every event that the chart does not name.</summary>
$Event$
@if activities

$Activity$

$Channel$
@end

    /// <summary>What the chart asks of your game.</summary>
    public interface IHost {
$host$
    }
@if variables

    [System.Serializable]
    public sealed class VariableSet {
$variables$
    }
@end
@if numbers

    /// <summary>The chart's named numbers, which you may edit.</summary>
    public static class Numbers {
$numbers$
    }
@end

@if tick
    public const double TickSeconds = $tick_seconds$;
@end
    public const int MaxSteps = $max_steps$;
@if schedule
    public const int MaxWaitingSends = $max_waiting_sends$;
@end

    /// <summary>Raised before a state's entry actions.</summary>
    public event System.Action<State> Entered = delegate {};
    /// <summary>Raised after a state's exit actions.</summary>
    public event System.Action<State> Exited = delegate {};

    public $class$(IHost host) {
        if (host == null) throw new System.ArgumentNullException(nameof(host));
        this.host = host;
    }

    /// <summary>Enters the defaults at tick 0, forgetting all before. Refused inside an action.</summary>
    public bool Start() {
        if (busy) return false;
        busy = true;
        try {
            data.CopyFrom(Blank);
    $start$
            return Settle(true);
        } finally {
            EndTurn();
        }
    }

    /// <summary>Handles an event and all that it sets off. Inside an action, it waits its turn.</summary>
    public bool Send(Event e) {
        if (busy) {
            posted.Enqueue(e);
            return true;
        }
        busy = true;
        try {
            return Settle(Handle(e));
        } finally {
            EndTurn();
        }
    }

    /// <summary>Lets time pass, firing what comes due at its own tick. Refused inside an action.</summary>
    public bool Advance(long ticks = 1) {
        if (ticks < 0) throw new System.ArgumentOutOfRangeException(nameof(ticks));
        if (busy) return false;
        long until = ticks < LastTick - data.Now ? data.Now + ticks : LastTick;
@if when
        while (data.Now < until && IsActive($root$) && !Finished) {
@if timers schedule
            if (!PassTo(data.Now + 1)) return false;
@else
            ++data.Now;
@end
            busy = true;
            try {
                if (!Settle(TakeRule())) return false;
            } finally {
                EndTurn();
            }
        }
@end
@if timers schedule
        return PassTo(until);
@else
        data.Now = until;
        return true;
@end
    }
@if tick

    /// <summary>Runs the ticks that are due after these seconds, and keeps the rest.</summary>
    public bool Update(double seconds) {
        double spare = (double)(data.SpareSeconds + seconds);
        double ticks = System.Math.Floor((double)(spare / TickSeconds) + $tick_slack$);
        if (!(seconds >= 0 && ticks <= $max_delay$)) {
            throw new System.ArgumentOutOfRangeException(nameof(seconds));
        }
        if (busy) return false;
        data.SpareSeconds = ticks < 1 ? spare : spare - (double)(ticks * TickSeconds);
        return Advance(ticks < 1 ? 0 : (long)ticks);
    }
@end
@if activities

    /// <summary>Calls the host's method for the activity on each channel.</summary>
    public void Act() {
$act$
    }

    /// <summary>That of the deepest active state that names one.</summary>
    public Activity GetActivity(Channel channel = Channel.Main) {
$activity$
    }
@else

    /// <summary>Calls the host's methods for activities, of which this chart has none.</summary>
    public void Act() {}
@end

@if regions
    public bool IsActive(State state) => state != State.None && Holds(data.Active, 0, state);
@else
    /// <summary>The deepest active state.</summary>
    public State Leaf => data.Active[0];
    public bool IsActive(State state) =>
        state != State.None && state <= Leaf && Leaf <= Lasts[(int)state];
@end
    /// <summary>Whether the chart has come to a final child of its root, and so ignores everything.</summary>
    public bool Finished => $finished$;
    public long Now => data.Now;
@if variables
    public VariableSet Variables => data.Variables;
@end

    /// <summary>For use between events.</summary>
    public Snapshot Save() => Save(new Snapshot());

    /// <summary>Fills a snapshot of yours, and so allocates nothing.</summary>
    public Snapshot Save(Snapshot into) {
        into = into ?? new Snapshot();
        into.CopyFrom(data);
        return into;
    }

    /// <summary>For use between events. Runs no action.</summary>
    public void Restore(Snapshot snapshot) => data.CopyFrom(snapshot);

    // Names as the chart spells them.
    public static string NameOf(State state) => StateNames[(int)state];
    public static string NameOf(Event e) => EventNames[(int)e];
@if activities
    public static string NameOf(Activity activity) => ActivityNames[(int)activity];
@end

    /// <summary>State.None if there is no such state.</summary>
    public static State FindState(string name) =>
        (State)System.Math.Max(System.Array.IndexOf(StateNames, name), 0);

    /// <summary>The event of that name or of its longest dotted prefix, else Event.Other.</summary>
    public static Event FindEvent(string name) {
        for (int length = name.Length; length > 0; length = name.LastIndexOf('.', length - 1)) {
            for (int i = 0; i < EventNames.Length; ++i) {
                if (EventNames[i].Length != length) continue;
                if (string.CompareOrdinal(EventNames[i], 0, name, 0, length) == 0) return (Event)i;
            }
        }
        return Event.Other;
    }
@if activities

    /// <summary>Activity.None if there is no such activity.</summary>
    public static Activity FindActivity(string name) =>
        (Activity)System.Math.Max(System.Array.IndexOf(ActivityNames, name), 0);
@end
)skeleton";
}

}  // namespace evochart::hsm::code
