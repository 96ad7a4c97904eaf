using Karst.Native;

namespace Karst;

/// <summary>
/// A world in one file: its terrain's settings and its edits. The file stays open until both this
/// and its world are disposed of.
/// </summary>
public sealed unsafe class SaveFile : Resource
{
    private readonly karst_save* save;
    private readonly karst_world_desc terrain;
    private int claims;

    /// <summary>Opens or creates a file.</summary>
    /// <param name="path">Of the file.</param>
    /// <param name="settings">
    /// Gives a new file its generator, blocks, iso level and map. Its blocks may add to an old file's.
    /// </param>
    /// <param name="access">By default a file is created, or opened if its terrain is the same.</param>
    /// <param name="generatorName">Stored in place of a generator or hooks of your own.</param>
    /// <param name="generatorVersion">Likewise. The file opens only with the same again.</param>
    /// <param name="palette">The colours of ground, in place of the file's. Null keeps those.</param>
    public SaveFile(string path, WorldSettings? settings = null,
        SaveAccess access = SaveAccess.OpenOrCreate, string? generatorName = null,
        uint generatorVersion = 0, Palette? palette = null)
    {
        using GeneratorContext context = Context = new GeneratorContext();
        karst_world_desc world = (settings ?? new WorldSettings()).Bind(context);
        Palette colours = palette.GetValueOrDefault();
        karst_error error;
        karst_save* opened;
        fixed (byte* file = Text.Terminated(path, nameof(path)), name =
            generatorName is null ? null : Text.Terminated(generatorName, nameof(generatorName)))
        {
            karst_save_desc desc = Api.karst_save_defaults() with
            {
                Access = access,
                GeneratorName = name,
                GeneratorVersion = generatorVersion,
                Blocks = world.Blocks,
                Palette = palette is null ? null : &colours,
            };
            context.Check(Api.karst_save_open(file, &desc, &world, &opened, &error), &error);
        }
        save = opened;
        terrain = world;
        Hold(context);
    }

    /// <summary>Whether opening it created it.</summary>
    public bool IsNew => Info.IsNew != 0;

    public TerrainKind Kind => Info.Kind;

    public Palette Palette => Info.Palette;

    /// <summary>The settings of a built-in generator; null for any other terrain.</summary>
    public TerrainDesc? Terrain
    {
        get
        {
            using Lease lease = Read();
            return Info.Terrain == null ? null : *Info.Terrain;
        }
    }

    internal GeneratorContext Context { get; }

    internal bool IsWritable => terrain.Store.Write != null;

    private karst_save_info Info
    {
        get
        {
            using Lease lease = Read();
            return *Api.karst_save_get_info(save);
        }
    }

    /// <summary>Reads the whole file. Gives the first damage that it finds, or null.</summary>
    public string? FindDamage()
    {
        using Lease lease = Write();
        karst_error error;
        karst_save_report report;
        Errors.Check(Api.karst_save_check(save, &report, &error), &error);
        return report.FirstFault.Code == Result.Ok ? null : Errors.Message(&report.FirstFault);
    }

    internal karst_world_desc Complete(karst_world_desc desc) => desc with
    {
        Generator = terrain.Generator,
        Blocks = terrain.Blocks,
        Iso = terrain.Iso,
        Map = terrain.Map,
        Store = terrain.Store,
    };

    /// <summary>Sets what a copy inherits. It serves a world, so this may be disposed of.</summary>
    internal void Describe(ref karst_save_desc copy)
    {
        karst_save_info* info = Api.karst_save_get_info(save);
        copy.Palette = &info->Palette;
        if (info->Kind == TerrainKind.Custom)
        {
            copy.GeneratorName = info->GeneratorName;
            copy.GeneratorVersion = info->GeneratorVersion;
        }
    }

    internal void Claim()
    {
        if (Interlocked.Exchange(ref claims, 1) != 0)
        {
            throw new InvalidOperationException("The save has a world already: dispose of that first.");
        }
    }

    internal void Unclaim() => Volatile.Write(ref claims, 0);

    private protected override void Free() => Api.karst_save_close(save);
}
