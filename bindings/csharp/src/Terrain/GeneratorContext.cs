using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Karst.Native;

namespace Karst;

/// <summary>All that a native generator points to, and the exceptions that it has met.</summary>
internal sealed unsafe class GeneratorContext : Resource
{
    private readonly List<IntPtr> memory = [];
    private readonly List<(GCHandle Handle, Callback Target)> callbacks = [];

    // The latest exceptions. A failure's message has the number of its own.
    private readonly ExceptionDispatchInfo?[] thrown = new ExceptionDispatchInfo?[256];
    private int throws;

    /// <summary>A copy that never moves.</summary>
    public T* Keep<T>(in T value) where T : unmanaged
    {
        memory.Add(Marshal.AllocHGlobal(sizeof(T)));
        var kept = (T*)memory[^1];
        *kept = value;
        return kept;
    }

    /// <summary>The context pointer by which a static callback finds the user's object.</summary>
    public void* Register(object user)
    {
        // A strong handle would leak any world that its own generator refers to. This kind still
        // works while the world's finaliser waits for its last jobs.
        var target = new Callback(user, this);
        var handle = GCHandle.Alloc(target, GCHandleType.WeakTrackResurrection);
        callbacks.Add((handle, target));
        return (void*)GCHandle.ToIntPtr(handle);
    }

    /// <summary>Carries an exception through native code, as a failure.</summary>
    public Result Fail(Exception exception, karst_error* error)
    {
        byte number = (byte)Interlocked.Increment(ref throws);
        thrown[number] = ExceptionDispatchInfo.Capture(exception);
        if (error != null)
        {
            error->Code = Result.ErrorGenerator;
            Text.Write($"the generator threw exception #{number}", new Span<byte>(error->Message, 64));
        }
        return Result.ErrorGenerator;
    }

    /// <summary>Throws for a failure: what the generator threw, if that was the cause.</summary>
    public Result Check(Result result, karst_error* error)
    {
        if (result < 0)
        {
            Rethrow(Errors.Message(error));
        }
        return Errors.Check(result, error);
    }

    private void Rethrow(string message)
    {
        Match match = Regex.Match(message, @"the generator threw exception #(\d+)");
        if (byte.TryParse(match.Groups[1].Value, out byte number))
        {
            thrown[number]?.Throw();
        }
    }

    private protected override void Free()
    {
        memory.ForEach(Marshal.FreeHGlobal);
        callbacks.ForEach(callback => callback.Handle.Free());
        callbacks.Clear();
    }

    internal sealed class Callback(object user, GeneratorContext context)
    {
        public object User { get; } = user;

        public GeneratorContext Context { get; } = context;

        public static Callback At(void* pointer) =>
            (Callback)GCHandle.FromIntPtr((IntPtr)pointer).Target;
    }
}
