using Karst.Native;

namespace Karst;

/// <summary>Turns failures and wrong arguments into exceptions.</summary>
internal static unsafe class Errors
{
    public static Result Check(Result result, karst_error* error) =>
        result >= 0 ? result : throw ToException(result, Message(error));

    public static string Message(karst_error* error) => Text.Read(error->Message);

    public static T NotNull<T>(T? value, string name) where T : class =>
        value ?? throw new ArgumentNullException(name);

    /// <summary>
    /// Refuses a span that is too short for a box of this size. The library refuses a box that is
    /// inside out.
    /// </summary>
    public static void NeedRoom(int length, double x, double y, double z, string name)
    {
        double needed = Math.Abs(x * y * z);
        if (length < needed)
        {
            throw new ArgumentException($"The span has {length} items, and needs {needed}.", name);
        }
    }

    public static void NeedRoom(int length, Box box, string name) =>
        NeedRoom(length, (double)box.Max.X - box.Min.X, (double)box.Max.Y - box.Min.Y,
            (double)box.Max.Z - box.Min.Z, name);

    private static Exception ToException(Result code, string message) =>
        code == Result.ErrorArgument
            ? new ArgumentException(message)
            : new KarstException(code, message);
}
