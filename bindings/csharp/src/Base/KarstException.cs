namespace Karst;

/// <summary>
/// A failure, with the library's message. A wrong argument is an <see cref="ArgumentException"/>
/// instead.
/// </summary>
public sealed class KarstException(Result code, string message) : Exception(message)
{
    /// <summary>The kind of failure: one of the negative results.</summary>
    public Result Code { get; } = code;
}
