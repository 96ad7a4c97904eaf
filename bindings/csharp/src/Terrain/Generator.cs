using Karst.Native;

namespace Karst;

/// <summary>
/// Where voxels come from. It never changes and needs no disposing of, and any number of worlds may
/// share it. Its settings are checked when it is used.
/// </summary>
public sealed unsafe class Generator
{
    internal Generator(Func<GeneratorContext, karst_generator> bind) => Bind = bind;

    private delegate karst_generator BuiltIn(TerrainDesc* desc);

    /// <summary>Makes the native generator, which lasts as long as the context.</summary>
    internal Func<GeneratorContext, karst_generator> Bind { get; }

    /// <summary>Rolling hills. Null takes the defaults, here and for the others.</summary>
    public static Generator Hills(TerrainDesc? desc = null, TerrainHooks hooks = default) =>
        Simple(Api.karst_generator_hills, desc ?? TerrainDesc.Hills, hooks);

    /// <summary>Mountains with sharp crests.</summary>
    public static Generator Ridged(TerrainDesc? desc = null, TerrainHooks hooks = default) =>
        Simple(Api.karst_generator_ridged, desc ?? TerrainDesc.Ridged, hooks);

    /// <summary>Hills carved into caves and overhangs.</summary>
    public static Generator Caves(TerrainDesc? desc = null, TerrainHooks hooks = default) =>
        Simple(Api.karst_generator_caves, desc ?? TerrainDesc.Caves, hooks);

    /// <summary>
    /// Continents, rivers, mountains, caves and forests. <paramref name="models"/> must include
    /// each one that a structure was made from.
    /// </summary>
    public static Generator Biomes(
        BiomesDesc? desc = null, TerrainHooks hooks = default, params Model[] models)
    {
        karst_biomes_desc settings = (desc ?? new BiomesDesc()).Data;
        Model[] used = settings.Structures.ModelsAmong(Errors.NotNull(models, nameof(models)));
        return new(context =>
        {
            Array.ForEach(used, context.Hold);
            karst_biomes_desc* kept = context.Keep(settings);
            Callbacks.Attach(hooks, &kept->Terrain, context);
            return Api.karst_generator_biomes(kept);
        });
    }

    /// <summary>Terrain of your own.</summary>
    /// <param name="generator">Kept alive for as long as any world uses it.</param>
    /// <param name="layers">Those that it is asked to fill.</param>
    /// <param name="sea">The liquid that it puts in low ground, for distant terrain.</param>
    /// <param name="fillsTops">It sets <see cref="FillRequest.Tops"/>: far faster from afar.</param>
    public static Generator From(IGenerator generator, Layers layers = Layers.Blocks,
        Sea sea = default, bool fillsTops = false)
    {
        Errors.NotNull(generator, nameof(generator));
        return new(context => Callbacks.Attach(generator, context) with
        {
            Layers = layers,
            Sea = sea,
            FillsTops = fillsTops ? 1u : 0u,
        });
    }

    private static Generator Simple(BuiltIn make, TerrainDesc desc, TerrainHooks hooks) =>
        new(context =>
        {
            TerrainDesc* kept = context.Keep(desc);
            Callbacks.Attach(hooks, kept, context);
            return make(kept);
        });
}

/// <summary>Stages of your own in a built-in generator.</summary>
public struct TerrainHooks
{
    /// <summary>Sets the height of the surface over each column, X fastest.</summary>
    public ITerrainHook? Surface { get; set; }

    /// <summary>Sets each sample's distance from a cave's wall: positive in the cave.</summary>
    public ITerrainHook? Carving { get; set; }
}
