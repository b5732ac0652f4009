#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view csharp_snapshot() {
  return R"skeleton(@if schedule cancel

$Label$
@end
@if schedule

    [System.Serializable]
    public struct DelayedSend {
        public long Due;
        public Event Event;
        public Label Label;
    }
@end

    /// <summary>All that a chart knows between events.</summary>
    [System.Serializable]
    public sealed class Snapshot {
        public State[] Active = new State[Regions];  // the deepest active state of each region
        public long Now;
@if tick
        public double SpareSeconds;  // what Update has left over
@end
@if timers schedule
        public long NextDue = long.MaxValue;  // nothing is due before this
@end
@if timers
        public long[] Timers = new long[$timers$];  // when each is due; 0 while it is stopped
@end
@if schedule
        // In the order they were sent.
        public System.Collections.Generic.List<DelayedSend> Delayed =
            new System.Collections.Generic.List<DelayedSend>();
@end
@if remember
        // What was active as each state with a history was last left.
        public State[] Remembered = new State[$histories$ * Regions];
@end
@if follow
        public int[] Matched = new int[$sequences$];  // how many events of each sequence have come
@end
@if variables
        public VariableSet Variables = new VariableSet();
@end

        public void CopyFrom(Snapshot other) {
            if (other == this) return;
            other.Active.CopyTo(Active, 0);
            Now = other.Now;
@if tick
            SpareSeconds = other.SpareSeconds;
@end
@if timers schedule
            NextDue = other.NextDue;
@end
@if timers
            other.Timers.CopyTo(Timers, 0);
@end
@if schedule
            Delayed.Clear();
            foreach (DelayedSend waiting in other.Delayed) Delayed.Add(waiting);
@end
@if remember
            other.Remembered.CopyTo(Remembered, 0);
@end
@if follow
            other.Matched.CopyTo(Matched, 0);
@end
@if variables
$copy_variables$
@end
        }

        /// <summary>
        /// A copy of all the fields, for System.Text.Json, which by default sees only properties.
        /// </summary>
        public long[] Numbers {
            get {
                var numbers = new System.Collections.Generic.List<long>();
                Rewrite(number => { numbers.Add(number); return number; });
@if schedule
                foreach (DelayedSend waiting in Delayed) {
                    numbers.Add(waiting.Due);
                    numbers.Add((long)waiting.Event);
                    numbers.Add((long)waiting.Label);
                }
@end
                return numbers.ToArray();
            }
            set {
                if (value == null) throw new System.ArgumentNullException(nameof(value));
                int rest = value.Length;
                Rewrite(number => { --rest; return number; });
@if schedule
                if (rest < 0 || rest % 3 != 0) {
@else
                if (rest != 0) {
@end
                    throw new System.ArgumentException("The snapshot is not one of $class$.");
                }
                int next = 0;
                Rewrite(number => value[next++]);
@if schedule
                Delayed.Clear();
                for (; next < value.Length; next += 3) {
                    Delayed.Add(new DelayedSend {
                        Due = value[next], Event = (Event)value[next + 1], Label = (Label)value[next + 2]
                    });
                }
@end
            }
        }

        /// <summary>Keeps that copy from Json.NET and XmlSerializer, which see the fields.</summary>
        public bool ShouldSerializeNumbers() => false;

        // Passes each number that has a fixed place through a function, always in the same order.
        void Rewrite(System.Func<long, long> change) {
            for (int i = 0; i < Active.Length; ++i) Active[i] = (State)change((long)Active[i]);
            Now = change(Now);
@if tick
            long bits = change(System.BitConverter.DoubleToInt64Bits(SpareSeconds));
            SpareSeconds = System.BitConverter.Int64BitsToDouble(bits);
@end
@if timers schedule
            NextDue = change(NextDue);
@end
@if timers
            for (int i = 0; i < Timers.Length; ++i) Timers[i] = change(Timers[i]);
@end
@if remember
            for (int i = 0; i < Remembered.Length; ++i) {
                Remembered[i] = (State)change((long)Remembered[i]);
            }
@end
@if follow
            for (int i = 0; i < Matched.Length; ++i) Matched[i] = (int)change(Matched[i]);
@end
@if variables
$rewrite_variables$
@end
        }
    }

)skeleton";
}

}  // namespace evochart::hsm::code
