// Plays steps on generated classes, and prints the lines that code_trial.hpp describes.
using System;
using System.Text;

public abstract class Player {
    const int CoinRounds = 6;
    readonly StringBuilder words = new StringBuilder();
    protected readonly double[] senses = new double[16];
    protected bool tossing;
    long seed = 1;

    protected abstract bool Begin();
    // Goes on in a new chart, restored from the last. An empty name lets time pass.
    protected abstract bool Take(string name, long ticks, double seconds);
    // Returns the tick.
    protected abstract long Act();
    protected abstract void Describe();

    protected void Say(char mark, long number) => words.Append(mark).Append(number).Append(' ');
    protected void Hear(double? argument) =>
        Say(argument == null ? 'n' : 'p', BitConverter.DoubleToInt64Bits(argument ?? 0));

#if NET
    protected static T Stored<T>(T snapshot) => System.Text.Json.JsonSerializer.Deserialize<T>(
        System.Text.Json.JsonSerializer.Serialize(snapshot))!;
#else
    protected static T Stored<T>(T snapshot) => snapshot;
#endif

    protected bool Ask(int id, bool answer) {
        Say('g', id);
        if (!tossing) return answer;
        seed = unchecked(seed * 6364136223846793005 + 1442695040888963407);
        return seed < 0;
    }

    // A step's numbers are its ticks, its sense or -1, and the bits of its value.
    bool Follow(string name, long[] numbers) {
        double value = BitConverter.Int64BitsToDouble(numbers[2]);
        if (numbers[1] >= 0) {
            senses[numbers[1]] = value;
            return true;
        }
        bool ended = Take(name, numbers[0], value);
        if (tossing) Say('t', Act());
        return ended;
    }

    public void Play(string[] names, long[][] numbers) {
        Begin();
        for (int i = 0; i <= names.Length; ++i) {
            if (i > 0) Follow(names[i - 1], numbers[i - 1]);
            Describe();
            words.Append("| ");
        }
        Console.WriteLine(words);
        words.Clear();
        tossing = true;
        Array.Clear(senses, 0, senses.Length);
        bool ended = Begin();
        for (int i = 0; i < CoinRounds * names.Length; ++i) {
            ended = ended && Follow(names[i % names.Length], numbers[i % names.Length]);
        }
        Console.WriteLine(ended ? words.ToString() : "loop");
    }
}
