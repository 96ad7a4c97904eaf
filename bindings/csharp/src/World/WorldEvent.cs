using Karst.Native;

namespace Karst;

/// <summary>
/// A mesh to show in place of any that its chunk had, or one to drop. Its triangles last until the
/// world's next <see cref="World.Poll"/> or <see cref="World.Wait"/>: copy them before that.
/// </summary>
public readonly struct WorldEvent
{
    private readonly World? world;
    private readonly long number;

    internal WorldEvent(World world, long number, in karst_event source)
    {
        (this.world, this.number) = (world, number);
        (Kind, Chunk, Origin) = (source.Kind, source.Chunk, source.Origin);
        BatchContinues = source.BatchContinues != 0;
    }

    /// <summary>Ignore kinds that you do not know.</summary>
    public EventKind Kind { get; }

    /// <summary>The mesh's key.</summary>
    public ChunkId Chunk { get; }

    /// <summary>Add it to the mesh's positions.</summary>
    public Int3 Origin { get; }

    /// <summary>The next event is of the same batch, which should be shown all at once.</summary>
    public bool BatchContinues { get; }

    public Triangles<BlockVertex> Blocks => World.Latest(number).Triangles.Spans();

    public Triangles<SmoothVertex> Smooth => World.Latest(number).Smooth.Spans();

    internal World World =>
        world ?? throw new InvalidOperationException("The event did not come from a world.");
}
