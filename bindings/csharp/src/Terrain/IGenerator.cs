using Karst.Native;

namespace Karst;

/// <summary>
/// Terrain of your own. A voxel must depend on its coordinates alone, and calls come on several
/// threads at once. An exception is thrown again by the call that needed the voxels, such as
/// <see cref="World.Update"/>; the world stays usable, and asks again.
/// </summary>
public interface IGenerator
{
    void Fill(FillRequest request);
}

/// <summary>A generator that knows its heights, so that sky and bedrock are never filled.</summary>
public interface IBoundedGenerator : IGenerator
{
    /// <summary>Over a region's X and Z. It may be wider than the truth, never narrower.</summary>
    HeightSpan Bound(Region region);
}

/// <summary>
/// Replaces a stage of a built-in generator, on the terms of <see cref="IGenerator"/>.
/// </summary>
public interface ITerrainHook
{
    /// <summary>Sets every value: one for each column of a surface, or sample of carving.</summary>
    void Sample(Region region, Span<float> values);
}

/// <summary>
/// A request for one layer, whose span is all air; the other's is empty. Distant terrain is asked
/// for at steps above 1.
/// </summary>
public readonly ref struct FillRequest
{
    internal unsafe FillRequest(karst_fill* fill)
    {
        Region = fill->Region;
        int count = Region.Size.X * Region.Size.Y * Region.Size.Z;
        Blocks = new(fill->Blocks, fill->Blocks == null ? 0 : count);
        Ground = new(fill->Ground, fill->Ground == null ? 0 : count);
        Tops = new(fill->Tops, fill->Tops == null ? 0 : count);
    }

    public Region Region { get; }

    public Span<Block> Blocks { get; }

    public Span<Ground> Ground { get; }

    /// <summary>
    /// Empty, or for far blocks from a generator that fills tops: where a surface runs through a
    /// cell one step high, set how many sixteenths of the cell are filled, from 1 to 16.
    /// </summary>
    public Span<byte> Tops { get; }
}
