namespace Karst.Tests;

/// <summary>Stone, or rock, up to height 10.</summary>
internal sealed class Plain : IBoundedGenerator
{
    public const int Height = 10;

    public Action? OnFill { get; set; }

    public Action? OnBound { get; set; }

    public HeightSpan Bound(Region region)
    {
        OnBound?.Invoke();
        return new(0, Height + 5 * region.Step, solidBelow: true);
    }

    public void Fill(FillRequest request)
    {
        OnFill?.Invoke();
        Region region = request.Region;
        int area = region.Size.X * region.Size.Z;
        for (int j = 0; j < region.Size.Y; j++)
        {
            int y = region.Voxel(0, j, 0).Y;
            if (request.Blocks.IsEmpty)
            {
                float steps = (y + 0.5f - Height) / region.Step;
                request.Ground.Slice(j * area, area).Fill(Ground.AtDistance(steps, default));
            }
            else if (y < Height)
            {
                request.Blocks.Slice(j * area, area).Fill(Block.Stone);
            }
        }
    }
}

/// <summary>A folder that is removed afterwards.</summary>
internal sealed class Scratch : IDisposable
{
    private readonly DirectoryInfo folder =
        Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));

    public string this[string name] => Path.Combine(folder.FullName, name);

    public void Dispose() => folder.Delete(recursive: true);
}

internal static class Scenes
{
    public static readonly Box Map = new(new(0, 0, 0), new(128, 64, 128));
    public static readonly Vec3 Eye = new(64.5, 20, 64.5);
    public static readonly Int3 OnPlain = new(64, Plain.Height, 64);
    public static readonly Ray Down = new(Eye, new(0, -1, 0), 100);

    public static WorldSettings Settings(Generator? generator = null, int threads = 1) => new()
    {
        Generator = generator ?? Generator.From(new Plain()),
        Map = Map,
        ViewDistance = 128,
        QueryDistance = 128,
        Threads = threads,
    };

    public static World Loaded(Layers layer = Layers.Blocks) =>
        new World(Settings(Generator.From(new Plain(), layer))).Load();

    public static World Load(this World world)
    {
        world.AddViewer(Eye);
        world.Settle();
        return world;
    }

    /// <summary>Gives the triangles of all the meshes that come.</summary>
    public static int Settle(this World world)
    {
        int indices = 0;
        while (world.Wait(out WorldEvent change))
        {
            indices += change.Blocks.Indices.Length + change.Smooth.Indices.Length;
        }
        return indices / 3;
    }

    public static Block BlockAt(this World world, Int3 voxel)
    {
        Check.That(world.TryGetBlock(voxel, out Block block));
        return block;
    }

    public static double Floor(this World world)
    {
        Check.Equal(Result.Hit, world.Raycast(Down, out Hit hit));
        return Math.Round(hit.Position.Y, 1);
    }

    /// <summary>Two voxels of colour 1, one over the other.</summary>
    public static Model Post() =>
        Model.FromArray([(Block)1, (Block)1], new(new(0, 0, 0), new(1, 2, 1)), Palette.Default);

    /// <summary>Runs on another thread, so that no stale reference stays on this one's stack.</summary>
    public static void Elsewhere(Action action)
    {
        var thread = new Thread(() => action());
        thread.Start();
        thread.Join();
    }

    public static void Collect()
    {
        for (int round = 0; round < 3; round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
