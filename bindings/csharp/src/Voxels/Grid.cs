using Karst.Native;

namespace Karst;

/// <summary>Ground in one managed array, to fill and mesh with no world.</summary>
public sealed unsafe class Grid
{
    private readonly Ground[] samples;

    /// <summary>Makes a grid of air.</summary>
    public Grid(Region region)
    {
        Int3 size = region.Size;
        if (size.X < 1 || size.Y < 1 || size.Z < 1 || (double)size.X * size.Y * size.Z > Limits.Grid)
        {
            throw new ArgumentException($"A grid has 1 to {Limits.Grid} samples.", nameof(region));
        }
        Region = region;
        samples = new Ground[size.X * size.Y * size.Z];
        Samples.Fill(Ground.Air);
    }

    public Region Region { get; }

    /// <summary>X runs fastest, then Z, then Y.</summary>
    public Span<Ground> Samples => samples;

    public ref Ground this[int i, int j, int k] =>
        ref samples[(uint)i < Region.Size.X && (uint)j < Region.Size.Y && (uint)k < Region.Size.Z
            ? Region.Index(i, j, k)
            : throw new ArgumentOutOfRangeException(null, $"({i}, {j}, {k}) is outside the grid.")];

    /// <summary>Replaces every sample with what a generator of ground gives.</summary>
    public void Fill(Generator generator)
    {
        using var context = new GeneratorContext();
        karst_generator native = Errors.NotNull(generator, nameof(generator)).Bind(context);
        karst_error error;
        fixed (Ground* first = samples)
        {
            var grid = new karst_grid { Region = Region, Samples = first };
            context.Check(Api.karst_grid_fill(&grid, &native, Simd.Best, &error), &error);
        }
    }
}
