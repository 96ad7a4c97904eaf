namespace Karst;

/// <summary>
/// Something in native memory. Using it after <see cref="Dispose"/>, or on two threads at once
/// where that is not allowed, throws. Its memory lasts until all that depends on it is gone too.
/// </summary>
public abstract class Resource : IDisposable
{
    private const int Idle = 0, Writing = -1, Disposed = -2;

    private readonly List<Resource> held = [];
    private int state; // One of those, or the number of readers.
    private int owners = 1; // Its user, and each resource that holds it.

    private protected Resource()
    {
    }

    // Owners are counted, so the order in which finalisers run does not matter.
    ~Resource()
    {
        // Mono stops its threads before the last finalisers, so a world would wait for ever for a
        // worker that is in a generator. A reload of scripts stops none, and must free everything.
        if (Environment.HasShutdownStarted && !AppDomain.CurrentDomain.IsFinalizingForUnload())
        {
            return;
        }
        try
        {
            Release();
        }
        catch (Exception failure) when (failure is TypeLoadException or BadImageFormatException)
        {
            // The native library cannot be loaded, which the constructor has already thrown.
        }
    }

    /// <exception cref="InvalidOperationException">A call on it is still running.</exception>
    public void Dispose()
    {
        int was = Interlocked.CompareExchange(ref state, Disposed, Idle);
        if (was == Disposed)
        {
            return;
        }
        if (was != Idle)
        {
            throw Refusal(was);
        }
        GC.SuppressFinalize(this);
        try
        {
            Finish();
        }
        finally
        {
            Release();
        }
    }

    /// <summary>Guards a call that any number of threads may make at once.</summary>
    internal Lease Read()
    {
        while (true)
        {
            int readers = Volatile.Read(ref state);
            if (readers < Idle)
            {
                throw Refusal(readers);
            }
            if (Interlocked.CompareExchange(ref state, readers + 1, readers) == readers)
            {
                return new Lease(this);
            }
        }
    }

    /// <summary>Guards a call that must be the only one.</summary>
    internal Lease Write()
    {
        int was = Interlocked.CompareExchange(ref state, Writing, Idle);
        return was == Idle ? new Lease(this) : throw Refusal(was);
    }

    /// <summary>Keeps another resource's memory for as long as this one's.</summary>
    internal void Hold(Resource other)
    {
        using Lease lease = other.Read();
        held.Add(other);
        Interlocked.Increment(ref other.owners);
    }

    /// <summary>Runs when it is disposed of, and may throw. A finaliser skips it.</summary>
    private protected virtual void Finish()
    {
    }

    /// <summary>Frees the memory, which a constructor that threw may not have made.</summary>
    private protected abstract void Free();

    private void Release()
    {
        if (Interlocked.Decrement(ref owners) == 0)
        {
            state = Disposed;
            Free();
            held.ForEach(other => other.Release());
            held.Clear();
        }
    }

    private InvalidOperationException Refusal(int was) => was == Disposed
        ? new ObjectDisposedException(GetType().Name)
        : new InvalidOperationException(
            $"The {GetType().Name} is in use, by another thread or by the caller of a generator.");

    /// <summary>A call in progress. It also keeps the finaliser from running.</summary>
    internal readonly ref struct Lease(Resource? resource)
    {
        public void Dispose()
        {
            if (resource is null)
            {
                return;
            }
            if (resource.state == Writing)
            {
                Volatile.Write(ref resource.state, Idle);
            }
            else
            {
                Interlocked.Decrement(ref resource.state);
            }
        }
    }
}
