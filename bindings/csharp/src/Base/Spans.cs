using System.Runtime.InteropServices;

namespace Karst;

internal static class Spans
{
    /// <summary>
    /// What to pin. Debian's Mono lacks the method that pinning the span itself would call. An
    /// empty span may or may not give null.
    /// </summary>
    public static ref T Start<T>(this ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);
}
