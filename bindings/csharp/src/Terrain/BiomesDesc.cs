using Karst.Native;

namespace Karst;

/// <summary>The settings of <see cref="Generator.Biomes"/>. They start as the defaults.</summary>
public sealed unsafe class BiomesDesc
{
    // This is a class because Mono cannot pass so large a struct.
    internal karst_biomes_desc Data = Api.karst_biomes_defaults();

    /// <summary>The base height is sea level, and the amplitude that of the highest peaks.</summary>
    public ref TerrainDesc Terrain => ref Data.Terrain;

    public ref BiomeTable Biomes => ref Data.Biomes;

    public ref StructureTable Structures => ref Data.Structures;

    /// <summary>Finds dry, level land near the origin, in some tens of milliseconds.</summary>
    public Start FindStart()
    {
        karst_biomes_desc desc = Bare();
        karst_error error;
        Start start;
        Errors.Check(Api.karst_biomes_find_start(&desc, &start, &error), &error);
        return start;
    }

    /// <summary>The height, climate and biome of columns. Ask for many at once.</summary>
    public void GetLand(ReadOnlySpan<Column> columns, Span<Land> land)
    {
        Errors.NeedRoom(land.Length, columns.Length, 1, 1, nameof(land));
        karst_biomes_desc desc = Bare();
        karst_error error;
        fixed (Column* first = &columns.Start())
        fixed (Land* answers = land)
        {
            Errors.Check(Api.karst_land_at(
                &desc, first, (nuint)columns.Length, 1, Simd.Best, answers, &error), &error);
        }
    }

    // Without structures of models, which may be gone and have no bearing on the land.
    private karst_biomes_desc Bare()
    {
        karst_biomes_desc desc = Data;
        foreach (ref StructureRule entry in desc.Structures.Entries.Span)
        {
            if (entry.Model != null)
            {
                entry = StructureRule.Of(StructureKind.Bush) with { Density = 0 };
            }
        }
        return desc;
    }
}
