using static Karst.Tests.Scenes;

namespace Karst.Tests;

internal static class ArgumentTests
{
    private static readonly Vec3 Nowhere = new(double.NaN, 0, 0);
    private static readonly Box Cube = new(new(0, 0, 0), new(2, 2, 2));
    private static readonly Region Cell = new(default, new(2, 2, 2), 1);

    public static void Short_spans_are_refused()
    {
        using World world = Loaded();
        using Model post = Post();
        using var mesher = new BlockMesher();
        var vast = new Box(new(int.MinValue, int.MinValue, 0), new(0, 0, 4));
        AllRefused("needs",
            () => world.TryReadBlocks(Cube, new Block[7]),
            () => world.TryReadBlocks(vast, new Block[7]),
            () => world.TryReadGround(Cube, new Ground[7]),
            () => Edit.WriteBlocks(Cube, null),
            () => Edit.WriteGround(Cube, new Ground[7]),
            () => Edit.Stamp(post, default, 0, new Block[255]),
            () => world.EncodeChunk(default, new byte[1000]),
            () => Model.FromArray(new Block[7], Cube, default),
            () => mesher.Mesh(new Block[64]),
            () => Noise.Default.Fill2D(Cell, new float[3]),
            () => Noise.Default.Fill3D(Cell, new float[7]),
            () => new BiomesDesc().GetLand(new Column[2], new Land[1]));
    }

    public static void Null_is_refused()
    {
        using World world = Loaded();
        using var smooth = new SmoothMesher();
        using var colliders = new ColliderMesher();
        AllRefused("null",
            () => new World(new WorldSettings { Generator = null! }).Dispose(),
            () => new World(save: null!).Dispose(),
            () => new SaveFile(null!).Dispose(),
            () => new SaveFile("cut\0short").Dispose(),
            () => Generator.From(null!),
            () => Generator.Biomes(null, default, null!),
            () => new Grid(Cell).Fill(null!),
            () => smooth.Mesh(null!),
            () => colliders.TryMesh(null!, Cube, out _, out _),
            () => Edit.Stamp(null!, default),
            () => StructureRule.Of(null!),
            () => world.SetBlob(null!, null),
            () => world.SaveAs(null!),
            () => Model.LoadVox(null!),
            () => BlockType.Solid(null!, default));
    }

    public static void NaN_is_refused()
    {
        using World world = Loaded();
        using var mesher = new SmoothMesher();
        Generator broken = Generator.Hills(TerrainDesc.Hills with { Amplitude = float.NaN });
        Character lost = new() { Position = Nowhere };
        AllRefused("",
            () => world.AddViewer(Nowhere),
            () => world.ViewDistance = double.NaN,
            () => world.AddLamp(Nowhere, default),
            () => world.TrySampleLight(Nowhere, out _),
            () => world.Raycast(Down with { Origin = Nowhere }, out _),
            () => world.OverlapBox(Bounds.Around(Nowhere, 1)),
            () => world.StepCharacter(ref lost, CharacterDesc.Default, default, 0.1),
            () => world.Apply(Edit.Dig(Shape.Sphere(Eye, double.NaN))),
            () => mesher.Mesh(new Grid(Cell), float.NaN),
            () => Noise.Default.At(double.NaN, 0),
            () => Ground.AtDistance(float.NaN, default),
            () => new EngineMesher(default, true, float.NaN).Dispose(),
            () => new World(Settings(broken)).Dispose());
    }

    public static void Values_out_of_range_are_refused()
    {
        using World world = Loaded();
        using Model post = Post();
        using var scratch = new Scratch();
        Character player = new() { Position = Eye };
        var crowded = new BiomesDesc();
        crowded.Structures.Count = uint.MaxValue;
        AllRefused("",
            () => world.SetBlock(OnPlain, (Block)250),
            () => world.Raycast(Down with { Filter = (Filter)1024 }, out _),
            () => world.StepCharacter(ref player, CharacterDesc.Default, new() { Gait = (Gait)9 }, 0.1),
            () => world.Apply(Edit.Fill(new Shape { Kind = (ShapeKind)9 }, Block.Air)),
            () => world.Apply(Edit.Stamp(post, OnPlain, -1)),
            () => world.Apply(Edit.WriteBlocks(new(Cube.Max, Cube.Min), new Block[8])),
            () => world.SetBlob(new string('é', 128), null),
            () => world.SetBlob("\ud800", null),
            () => new World(new WorldSettings { Simd = (Simd)9 }).Dispose(),
            () => new World(new WorldSettings { Shading = (Shading)64 }).Dispose(),
            () => new World(Settings(Generator.From(new Plain(), (Layers)8))).Dispose(),
            () => new World(Settings(Generator.Biomes(crowded))).Dispose(),
            () => new SaveFile(scratch["a.karst"], access: (SaveAccess)9).Dispose(),
            () => new EngineMesher((Conventions)8).Dispose(),
            () => default(Triangles<BlockVertex>).Range((Pass)3),
            () => _ = new Glow(16, 0, 0),
            () => _ = BlockTable.Empty()[Block.Stone],
            () => _ = new Grid(Cell)[2, 0, 0],
            () => BlockType.Solid(new string('x', 32), default));
        Check.Throws<IndexOutOfRangeException>("", () => crowded.Biomes.Biomes[32].Hills = 0);
    }

    public static void Default_structs_are_refused()
    {
        using World world = Loaded();
        Character player = default;
        AllRefused("",
            () => world.MoveViewer(default, Eye),
            () => world.RemoveLamp(default),
            () => world.Apply(default),
            () => world.EncodeEdit(default, new byte[200]),
            () => world.Raycast(default, out _),
            () => world.SweepBox(default, out _),
            () => world.StepCharacter(ref player, default, default, 0.1),
            () => world.Flush(),
            () => _ = new Grid(default),
            () => default(Noise).At(0, 0),
            () => new BiomesDesc { Terrain = default }.FindStart(),
            () => new World(new WorldSettings { Map = default }).Dispose(),
            () => new World(Settings(Generator.Hills(default(TerrainDesc)))).Dispose(),
            () => new World(Settings(Generator.Biomes(new BiomesDesc { Terrain = default }))).Dispose());
    }

    private static void AllRefused(string words, params Action[] calls)
    {
        for (int i = 0; i < calls.Length; i++)
        {
            // A failure gives the call's place in its list as the line.
            Check.That(Check.Throws<ArgumentException>(words, calls[i], i).Message.Length > 8, i);
        }
    }
}
