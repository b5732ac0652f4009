// Plays steps on generated classes, and prints the lines that code_trial.hpp describes.
using System;
using System.Text;

public abstract class Player {
    const int CoinRounds = 6;
    readonly StringBuilder words = new StringBuilder();
    bool tossing;
    long seed = 1;

    protected abstract bool Begin();
    // Goes on in a new chart, restored from the last. An empty name lets time pass.
    protected abstract bool Take(string name, long ticks);
    protected abstract void Describe();

    protected void Say(char mark, long number) => words.Append(mark).Append(number).Append(' ');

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

    public void Play(string[] names, long[] ticks) {
        Begin();
        for (int i = 0; i <= names.Length; ++i) {
            if (i > 0) Take(names[i - 1], ticks[i - 1]);
            Describe();
            words.Append("| ");
        }
        Console.WriteLine(words);
        words.Clear();
        tossing = true;
        bool ended = Begin();
        for (int i = 0; i < CoinRounds * names.Length; ++i) {
            ended = ended && Take(names[i % names.Length], ticks[i % names.Length]);
        }
        Console.WriteLine(ended ? words.ToString() : "loop");
    }
}
