using System.Runtime.InteropServices;
using System.Text;

namespace Karst;

/// <summary>Between strings and UTF-8 with a terminating zero.</summary>
internal static unsafe class Text
{
    // Half of a surrogate pair is refused, since replacing it would name something else.
    private static readonly UTF8Encoding Strict = new(false, throwOnInvalidBytes: true);

    public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    public static string Read(ReadOnlySpan<byte> field)
    {
        int end = field.IndexOf((byte)0);
        return Encoding.UTF8.GetString(end < 0 ? field : field[..end]);
    }

    public static void Write(string name, Span<byte> field)
    {
        if (Measure(name, nameof(name)) >= field.Length)
        {
            throw new ArgumentException(
                $"The name has over {field.Length - 1} bytes of UTF-8.", nameof(name));
        }
        field[Strict.GetBytes(name, field)..].Clear();
    }

    public static byte[] Terminated(string text, string name)
    {
        byte[] bytes = new byte[Measure(text, name) + 1];
        Strict.GetBytes(text, bytes);
        return bytes;
    }

    private static int Measure(string text, string name) =>
        Errors.NotNull(text, name).Contains('\0')
            ? throw new ArgumentException("The text has a null character.", name)
            : Strict.GetByteCount(text);
}
