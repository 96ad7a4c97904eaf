using Karst.Native;

namespace Karst;

/// <summary>How to make a world. It starts with the defaults. Distances are in voxels.</summary>
public sealed unsafe class WorldSettings
{
    private karst_world_desc desc = Api.karst_world_defaults();

    /// <summary>Biomes, of blocks, by default.</summary>
    public Generator Generator { get; set; } = Generator.Biomes();

    /// <summary>Null is the default table.</summary>
    public BlockTable? Blocks { get; set; }

    /// <summary>The density at which the ground's surface lies.</summary>
    public float Iso { get => desc.Iso; set => desc.Iso = value; }

    /// <summary>By default as wide as coordinates go, with Y from -2048 to 2047.</summary>
    public Box Map { get => desc.Map; set => desc.Map = value; }

    /// <summary>Terrain this near a viewer is meshed. Infinity takes in a small map.</summary>
    public double ViewDistance { get => desc.ViewDistance; set => desc.ViewDistance = value; }

    /// <summary>How far full detail reaches: 32 or more.</summary>
    public double DetailDistance { get => desc.DetailDistance; set => desc.DetailDistance = value; }

    /// <summary>Terrain this near a viewer answers queries and physics.</summary>
    public double QueryDistance { get => desc.QueryDistance; set => desc.QueryDistance = value; }

    /// <summary>Whether the whole view is shown at the coarsest level, and then sharpened.</summary>
    public bool CoarseFirst
    {
        get => desc.CoarseFirst != 0;
        set => desc.CoarseFirst = value ? 1u : 0u;
    }

    /// <summary>False for a server that draws nothing.</summary>
    public bool MakesMeshes
    {
        get => desc.Outputs != 0;
        set => desc.Outputs = value ? (uint)Constants.KARST_OUTPUT_TRIANGLES : 0;
    }

    /// <summary>What meshes of blocks bake; less gives fewer triangles.</summary>
    public Shading Shading { get => desc.TriangleShading; set => desc.TriangleShading = value; }

    /// <summary>Bytes for the world and the meshes it has shown. Detail drops to fit.</summary>
    public ulong MemoryBudget { get => desc.MemoryBudget; set => desc.MemoryBudget = value; }

    /// <summary>Undo forgets its oldest steps to stay within this.</summary>
    public ulong HistoryBytes { get => desc.HistoryBytes; set => desc.HistoryBytes = value; }

    /// <summary>The most that one update starts for streaming.</summary>
    public int JobsPerFrame { get => desc.JobsPerFrame; set => desc.JobsPerFrame = value; }

    /// <summary>Workers: -1, the default, suits the processor; with 0, updates do the work.</summary>
    public int Threads { get => desc.Threads; set => desc.Threads = value; }

    /// <summary>A cap on the instruction set.</summary>
    public Simd Simd { get => desc.Simd; set => desc.Simd = value; }

    /// <summary>All but the generator and the blocks.</summary>
    internal karst_world_desc Plain => desc;

    internal karst_world_desc Bind(GeneratorContext context) => desc with
    {
        Generator = Errors.NotNull(Generator, nameof(Generator)).Bind(context),
        Blocks = Blocks is null ? null : context.Keep(Blocks.Data),
    };
}
