using static Karst.Tests.Scenes;

namespace Karst.Tests;

internal static class GeneratorTests
{
    public static void An_exception_reaches_the_caller_and_the_world_recovers()
    {
        foreach (int threads in new[] { 0, 2 })
        {
            var thrown = new TimeoutException("no terrain today");
            var plain = new Plain { OnBound = () => throw thrown };
            using var world = new World(Settings(Generator.From(plain), threads));
            world.AddViewer(Eye);
            Check.Equal(thrown, Check.Throws<TimeoutException>("", () => world.Settle()));

            plain.OnBound = null;
            plain.OnFill = () => throw new FormatException("nor now");
            Exception caught = Check.Throws<FormatException>("nor now", () =>
            {
                while (true)
                {
                    Ignoring<TimeoutException>(world.Update);
                    Thread.Yield();
                }
            });
            Check.That(caught.StackTrace!.Contains("Plain.Fill", StringComparison.Ordinal));

            plain.OnFill = null;
            while (!Ignoring<SystemException>(() => world.Settle()))
            {
                Thread.Yield(); // Jobs that failed earlier may still be reported.
            }
            Check.Equal(10, world.Floor());
        }
    }

    public static void A_generator_cannot_use_or_dispose_of_its_world()
    {
        var plain = new Plain();
        using var world = new World(Settings(Generator.From(plain), threads: 0));
        world.AddViewer(Eye);
        foreach (Action misuse in new Action[] { world.Dispose, world.Update, () => world.Floor() })
        {
            plain.OnFill = misuse;
            Check.Throws<InvalidOperationException>("in use", () => world.Settle());
        }
    }

    public static void Hooks_replace_stages_of_a_built_in_generator()
    {
        var hooks = new TerrainHooks { Surface = new Level(() => 13) };
        using World raised = new World(Settings(Generator.Hills(null, hooks))).Load();
        Check.Equal(13, raised.Floor());

        hooks.Carving = new Level(() => throw new TimeoutException());
        var grid = new Grid(new Region(default, new(20, 20, 20), 1));
        Generator caves = Generator.Caves(TerrainDesc.Caves with { Layer = Layers.Ground }, hooks);
        Check.Throws<TimeoutException>("", () => grid.Fill(caves));

        hooks = new TerrainHooks { Surface = new Level(() => float.NaN) };
        using var broken = new World(Settings(Generator.Hills(null, hooks)));
        Check.Equal(Result.ErrorGenerator, Check.Throws<KarstException>("", () => broken.Load()).Code);
    }

    public static void Biomes_and_their_structures_are_yours_to_change()
    {
        var desc = new BiomesDesc();
        Check.Equal("desert", desc.Biomes.Biomes[(int)DefaultBiome.Desert].Name);
        using Model post = Post();
        StructureRule posts = StructureRule.Of(post) with { Spacing = 4, Density = 1, MaxSlope = 9 };
        posts.BlockMap[1] = Block.Brick;
        desc.Structures.Count = 0;
        desc.Structures.Add(posts);
        Check.Refused("missing", () => Generator.Biomes(desc));

        Int3 start = desc.FindStart().Feet.Voxel();
        var land = new Land[1];
        desc.GetLand([new Column(start.X, start.Z)], land);
        Check.Equal(start.Y, (int)Math.Floor(land[0].Height + 0.5));

        WorldSettings settings = Settings(Generator.Biomes(desc, default, post));
        settings.Map = new Box(start - new Int3(16, 16, 16), start + new Int3(16, 16, 16));
        using var world = new World(settings);
        post.Dispose();
        world.AddViewer(new Vec3(start.X, start.Y, start.Z));
        world.Settle();
        var blocks = new Block[32 * 32 * 32];
        Check.That(world.TryReadBlocks(settings.Map, blocks) && blocks.Contains(Block.Brick));
    }

    public static void Grids_of_noise_hold_its_points()
    {
        Noise noise = Noise.Default with { Seed = 7, Fractal = Fractal.Ridged };
        var region = new Region(new(5, 6, 7), new(2, 2, 2), 3);
        float[] values = new float[8];
        noise.Fill2D(region, values);
        Check.Equal(noise.At(8, 10), values[3]);
        noise.Fill3D(region, values);
        Check.Equal(noise.At(8, 9, 7), values[region.Index(1, 1, 0)]);
    }

    private static bool Ignoring<T>(Action action) where T : Exception
    {
        try
        {
            action();
            return true;
        }
        catch (T)
        {
            return false;
        }
    }

    private sealed class Level(Func<float> value) : ITerrainHook
    {
        public void Sample(Region region, Span<float> values) => values.Fill(value());
    }
}
