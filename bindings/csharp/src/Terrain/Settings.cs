using Karst.Native;

namespace Karst;

public partial record struct TerrainDesc
{
    public static TerrainDesc Hills => Api.karst_hills_defaults();

    public static TerrainDesc Ridged => Api.karst_ridged_defaults();

    public static TerrainDesc Caves => Api.karst_caves_defaults();
}

public unsafe partial struct StructureRule
{
    /// <summary>An entry of default blocks that grows on any gentle, dry land.</summary>
    public static StructureRule Of(StructureKind kind) => Api.karst_structure_defaults(kind);

    /// <summary>
    /// An entry that scatters a model, in the nearest solid blocks of a table. Give the model to
    /// <see cref="Generator.Biomes"/> too.
    /// </summary>
    public static StructureRule Of(Model model, BlockTable? blocks = null)
    {
        using Resource.Lease lease = Errors.NotNull(model, nameof(model)).Read();
        karst_error error;
        StructureRule entry;
        fixed (karst_block_table* table = &BlockTable.DataOf(blocks))
        {
            Errors.Check(Api.karst_structure_from_model(model.Pointer, table, &entry, &error), &error);
        }
        return entry;
    }
}

public unsafe partial record struct StructureTable
{
    public void Add(StructureRule entry)
    {
        karst_error error;
        fixed (StructureTable* table = &this)
        {
            Errors.Check(Api.karst_structure_table_add(table, &entry, &error), &error);
        }
    }

    /// <summary>The owners of the entries' pointers, none of which is followed without one.</summary>
    internal Model[] ModelsAmong(Model[] models) =>
    [
        .. Entries.Span.ToArray().Take((int)Math.Min(Count, Limits.Structure))
            .Where(entry => entry.Model != null)
            .Select(entry => Array.Find(models, model => model is not null && model.Pointer == entry.Model)
                ?? throw new ArgumentException(
                    $"The model of the structure \"{entry.Name}\" is missing.", nameof(models))),
    ];
}
