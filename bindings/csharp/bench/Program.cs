using System.Runtime.InteropServices;

namespace Karst.Bench;

/// <summary>Times work through C#, turn about with the same work in baseline.c.</summary>
internal static class Program
{
    private const string Baseline = "karst-csharp-baseline";
    private const int Calls = 200_000, Side = 128, Passes = 9;

    private static void Main()
    {
        Console.WriteLine($"{"Median milliseconds",-28} {"C",8} {"C#",8}  Median ratio");
        foreach (Layers layer in new[] { Layers.Blocks, Layers.Ground })
        {
            Row($"Stream {layer}", () => baseline_stream(layer, 0), () => Stream(layer, false));
            Row($"Stream {layer}, for Unity", () => baseline_stream(layer, 1), () => Stream(layer, true));
        }
        Row("Stream a custom generator", baseline_generate, () => Stream(Generator.From(new Steps()), null));

        IntPtr native = baseline_load();
        using World world = Create(Generator.Hills(), 2 * Side);
        CountIndices(world, null);
        Row($"{Calls} rays", () => baseline_cast_rays(native), () => CastRays(world));
        Row($"{Calls} blocks read", () => baseline_get_blocks(native), () => GetBlocks(world));
        Row($"{Calls} blocks set", () => baseline_set_blocks(native), () => SetBlocks(world));
    }

    private static void Row(string name, Func<long> inC, Func<long> inCSharp)
    {
        if (inC() != inCSharp())
        {
            throw new InvalidOperationException($"{name}: C and C# did not do the same work");
        }
        var times = new (double C, double CSharp)[Passes];
        foreach (ref (double C, double CSharp) time in times.AsSpan())
        {
            time = (Time(inC), Time(inCSharp));
        }
        Console.WriteLine($"{name,-28} {Median(times.Select(time => time.C)),8:F2} " +
            $"{Median(times.Select(time => time.CSharp)),8:F2}  " +
            $"{Median(times.Select(time => time.CSharp / time.C)):F2}");
    }

    private static double Median(IEnumerable<double> values) =>
        values.OrderBy(value => value).ElementAt(Passes / 2);

    private static double Time(Func<long> work)
    {
        double start = baseline_seconds();
        work();
        return (baseline_seconds() - start) * 1000;
    }

    private static World Create(Generator generator, double queryDistance)
    {
        var world = new World(
            new WorldSettings { Generator = generator, Threads = 0, QueryDistance = queryDistance });
        world.AddViewer(new Vec3(0, 40, 0));
        return world;
    }

    private static long CountIndices(World world, EngineMesher? mesher)
    {
        long indices = 0;
        while (world.Wait(out WorldEvent change))
        {
            indices += mesher is null
                ? change.Blocks.Indices.Length + change.Smooth.Indices.Length
                : mesher.Mesh(change).Triangles.Indices.Length;
        }
        return indices;
    }

    private static long Stream(Generator generator, EngineMesher? mesher)
    {
        using World world = Create(generator, 0);
        return CountIndices(world, mesher);
    }

    private static long Stream(Layers layer, bool converts)
    {
        var biomes = new BiomesDesc();
        biomes.Terrain.Layer = layer;
        using EngineMesher? mesher = converts ? new EngineMesher(EngineMesher.Unity) : null;
        return Stream(Generator.Biomes(biomes), mesher);
    }

    private static Int3 VoxelOf(int call) =>
        new(call % Side, 20 + call / (Side * Side), call / Side % Side);

    private static long SetBlocks(World world)
    {
        long applied = 0;
        for (int call = 0; call < Calls; call++)
        {
            Block block = call < Calls / 2 ? Block.Brick : Block.Air;
            applied += world.SetBlock(VoxelOf(call % (Calls / 2)), block) == Result.Ok ? 1 : 0;
        }
        return applied;
    }

    private static long GetBlocks(World world)
    {
        long sum = 0;
        for (int call = 0; call < Calls; call++)
        {
            world.TryGetBlock(VoxelOf(call), out Block block);
            sum += (int)block;
        }
        return sum;
    }

    private static long CastRays(World world)
    {
        long sum = 0;
        for (int call = 0; call < Calls; call++)
        {
            Int3 from = VoxelOf(call);
            world.Raycast(new Ray(new(from.X, 64, from.Z), new(0.5, -1, 0.25), 100), out Hit hit);
            sum += hit.Voxel.Y;
        }
        return sum;
    }

    [DllImport(Baseline)]
    private static extern double baseline_seconds();

    [DllImport(Baseline)]
    private static extern long baseline_stream(Layers layer, int converts);

    [DllImport(Baseline)]
    private static extern long baseline_generate();

    [DllImport(Baseline)]
    private static extern IntPtr baseline_load();

    [DllImport(Baseline)]
    private static extern long baseline_set_blocks(IntPtr world);

    [DllImport(Baseline)]
    private static extern long baseline_get_blocks(IntPtr world);

    [DllImport(Baseline)]
    private static extern long baseline_cast_rays(IntPtr world);

    private sealed class Steps : IBoundedGenerator
    {
        public HeightSpan Bound(Region region) => new(0, 32, solidBelow: true);

        public void Fill(FillRequest request)
        {
            Region region = request.Region;
            for (int j = 0; j < region.Size.Y; j++)
            {
                int y = region.Origin.Y + j * region.Step;
                for (int k = 0; k < region.Size.Z; k++)
                {
                    int z = region.Origin.Z + k * region.Step;
                    Span<Block> row = request.Blocks.Slice(region.Index(0, j, k), region.Size.X);
                    for (int i = 0; i < row.Length; i++)
                    {
                        int x = region.Origin.X + i * region.Step;
                        row[i] = y < ((x ^ z) >> 2 & 31) ? Block.Stone : Block.Air;
                    }
                }
            }
        }
    }
}
