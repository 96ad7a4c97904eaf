using System.Runtime.CompilerServices;

namespace Karst.Tests;

internal static class Check
{
    public static void That(bool holds, [CallerLineNumber] int line = 0) => Equal(true, holds, line);

    public static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual))
        {
            throw new CheckFailedException($"line {line}: expected {expected}, got {actual}");
        }
    }

    /// <summary>It throws this type, with these words in its message.</summary>
    public static T Throws<T>(string words, Action action, [CallerLineNumber] int line = 0)
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception) when (exception.Message.Contains(words, StringComparison.Ordinal))
        {
            return exception;
        }
        throw new CheckFailedException($"line {line}: nothing was thrown");
    }

    public static void Refused(string words, Action action, [CallerLineNumber] int line = 0) =>
        Throws<ArgumentException>(words, action, line);

    private sealed class CheckFailedException(string message) : Exception(message);
}
