using static Karst.Tests.Scenes;

namespace Karst.Tests;

internal static class WorldTests
{
    public static void Every_built_in_generator_streams_both_layers()
    {
        foreach (Layers layer in new[] { Layers.Blocks, Layers.Ground })
        {
            var biomes = new BiomesDesc();
            biomes.Terrain.Layer = layer;
            foreach (Generator generator in new[]
            {
                Generator.Hills(TerrainDesc.Hills with { Layer = layer }),
                Generator.Ridged(TerrainDesc.Ridged with { Layer = layer }),
                Generator.Caves(TerrainDesc.Caves with { Layer = layer }),
                Generator.Biomes(biomes),
            })
            {
                using var world = new World(Settings(generator));
                world.AddViewer(Eye);
                int triangles = world.Settle();
                Check.That(triangles > 1000);
                Check.Equal((ulong)triangles, world.Stats.Triangles);
            }
        }
    }

    public static void Meshes_that_a_viewer_leaves_are_removed()
    {
        using var world = new World(Settings(threads: 0));
        Viewer viewer = world.AddViewer(Eye);
        var shown = new HashSet<ChunkId>();
        void Play()
        {
            do
            {
                world.Update();
                while (world.Poll(out WorldEvent change))
                {
                    Check.That(change.Kind == EventKind.Mesh
                        ? shown.Add(change.Chunk)
                        : shown.Remove(change.Chunk));
                }
            }
            while (world.Stats.Pending > 0);
        }
        Play();
        Check.Equal(4, shown.Count);
        world.MoveViewer(viewer, new Vec3(5000, 0, 0));
        Play();
        Check.Equal(0, shown.Count);
        Check.That(!world.TryGetBlock(OnPlain, out _) && !world.IsReady(Map));
        Check.Equal(Result.NotReady, world.Raycast(Down, out _));
    }

    public static void Edits_are_reported_undone_and_redone()
    {
        using World world = Loaded();
        var pit = new Box(new(60, 7, 60), new(70, 10, 70));
        world.BeginGroup();
        Check.Equal(Result.Ok, world.Apply(Edit.Fill(Shape.Voxels(pit), Block.Air), out var report));
        world.SetBlock(new Int3(64, 7, 64), Block.Brick);
        world.EndGroup();
        Check.Equal(300u, report.Blocks[(int)Block.Stone]);
        Check.Equal(8, world.Floor());
        Check.That(world.Undo() && !world.Undo());
        Check.Equal(10, world.Floor());
        Check.That(world.Redo() && !world.Redo());
        Check.Equal(8, world.Floor());
    }

    public static void An_edit_waits_for_its_terrain()
    {
        using var world = new World(Settings());
        Edit edit = Edit.Fill(Shape.Box(new(0, 0, 0), new(2, 2, 2)), Block.Air);
        Check.Equal(Result.Queued, world.Apply(edit, out _));
        world.FinishEdits();
        Check.That(world.PollReport(out EditReport report) && !world.PollReport(out _));
        Check.Equal(8u, report.Blocks[(int)Block.Stone]);
    }

    public static void Arrays_are_read_as_they_were_written()
    {
        using World world = Loaded();
        var box = new Box(new(63, 12, 63), new(65, 13, 64));
        Block[] blocks = [Block.Glass, Block.Sand], blocksRead = new Block[2];
        Ground[] ground = [new(3, GroundMaterial.Clay), new(200, GroundMaterial.Moss)];
        var groundRead = new Ground[2];
        world.Apply(Edit.WriteBlocks(box, blocks));
        world.Apply(Edit.WriteGround(box, ground));
        Check.That(world.TryReadBlocks(box, blocksRead) && blocksRead.SequenceEqual(blocks));
        Check.That(world.TryReadGround(box, groundRead) && groundRead.SequenceEqual(ground));
        Check.That(world.TryGetGround(box.Min, out Ground first) && first == ground[0]);
    }

    public static void Brushes_shape_the_ground()
    {
        using World world = Loaded(Layers.Ground);
        var centre = new Vec3(64.5, 10, 64.5);
        world.Apply(Edit.Dig(Shape.Sphere(centre, 4)));
        Check.Equal(6, world.Floor());
        world.Apply(Edit.Add(Shape.Capsule(centre, centre + new Vec3(0, 1, 0), 4), GroundMaterial.Sand));
        Check.Equal(15, world.Floor());
        world.Apply(Edit.Smooth(Shape.Sphere(centre, 12), 1));
        Check.That(world.Floor() < 15);
        world.Apply(Edit.Flatten(Shape.Sphere(centre, 24), centre, new(0, 1, 0), 1, default));
        Check.Equal(10, world.Floor());
        world.Apply(Edit.Paint(Shape.Sphere(centre, 3), GroundMaterial.Snow));
        world.Raycast(Down, out Hit hit);
        Check.Equal((Layers.Ground, GroundMaterial.Snow), (hit.Layer, hit.Material));
    }

    public static void A_block_of_your_own_glows()
    {
        WorldSettings settings = Settings();
        settings.Blocks = new BlockTable();
        Block ember = settings.Blocks.Add(BlockType.Solid("glöd", new Rgba(255, 80, 0, 255)));
        settings.Blocks[ember].Glow = new Glow(12, 5, 0);
        using World world = new World(settings).Load();
        Check.Equal(ember, world.CopyBlocks().Find("glöd"));
        Check.Equal(null, BlockTable.Empty().Find("stone"));
        world.SetBlock(OnPlain, ember);
        world.Settle();
        Check.That(world.TryGetLight(OnPlain + new Int3(2, 0, 0), out LightLevels light));
        Check.Equal(new LightLevels(15, new Glow(10, 3, 0)), light);
    }

    public static void A_free_lamp_lights_where_it_is()
    {
        using World world = Loaded();
        float Blue()
        {
            world.Settle();
            Check.That(world.TrySampleLight(Eye + new Vec3(0, 0.5, 0), out LightSample light));
            Check.That(light.Shade(daylight: 0).Z >= light.Shade(daylight: 0).X);
            return light.Lamps[2];
        }
        Lamp lamp = world.AddLamp(Eye, new Glow(0, 0, 9));
        Check.Equal(9, Blue());
        world.MoveLamp(lamp, Eye + new Vec3(3, 0, 0), new Glow(0, 0, 9));
        Check.Equal(6, Blue());
        world.RemoveLamp(lamp);
        Check.Equal(0, Blue());
    }

    public static void Boxes_and_characters_stop_at_the_floor()
    {
        using World world = Loaded();
        Check.Equal(Result.Hit, world.SweepBox(new(Bounds.Around(Eye, 1), new(0, -50, 0)), out Hit hit));
        Check.Equal((11, false), (Math.Round(hit.Position.Y, 2), hit.StartedInside));
        Check.Equal(Result.Ok, world.OverlapBox(Bounds.Around(Eye, 1)));
        Check.Equal(Result.Hit, world.OverlapBox(Bounds.Around(Eye, 11)));

        CharacterDesc desc = CharacterDesc.Default;
        Character player = default;
        Check.Equal(Result.Hit, world.PlaceCharacter(ref player, desc, Eye, 30));
        Check.That(player.Flags.HasFlag(CharacterStates.Grounded));
        Check.That(Shape.Sphere(player.Position, 1).Overlaps(desc.BoundsAt(player.Position)));
        Check.That(world.StepCharacter(ref player, desc, new(new(4, 0, 0), Gait.Walk, true), 0.2));
        Check.That(player.Position.X > Eye.X && player.Position.Y > 10.5);
    }

    public static void Models_are_stamped_and_are_terrain()
    {
        using Model post = Post();
        using World world = Loaded();
        world.Apply(Edit.Stamp(post, OnPlain, 0, [.. Enumerable.Repeat(Block.Planks, 256)]));
        Check.Equal((12, Block.Planks), (world.Floor(), world.BlockAt(OnPlain)));

        using Model dot = Model.FromVoxels([new(OnPlain, (Block)7)], Palette.Default);
        Check.Equal((1, OnPlain, (Block)7), (dot.VoxelCount, dot.Bounds.Min, dot.GetBlock(OnPlain)));
        using var shown = new World(new() { Generator = dot.Generator, Blocks = dot.CopyBlocks(), Map = Map });
        shown.AddViewer(Eye);
        Check.Equal(12, shown.Settle());
    }

    public static void A_vox_file_is_read()
    {
        static IEnumerable<byte> Chunk(string name, params int[] words) =>
            name.Select(letter => (byte)letter).Concat(words.SelectMany(BitConverter.GetBytes));
        byte[] bytes =
        [
            .. Chunk("VOX ", 150),
            .. Chunk("MAIN", 0, 44),
            .. Chunk("SIZE", 12, 0, 1, 1, 1),
            .. Chunk("XYZI", 8, 0, 1, 9 << 24), // One voxel, of colour 9.
        ];
        using var scratch = new Scratch();
        File.WriteAllBytes(scratch["höhle.vox"], bytes);
        using Model loaded = Model.LoadVox(scratch["höhle.vox"]), parsed = Model.ParseVox(bytes);
        Check.Equal((Block)9, loaded.GetBlock(parsed.Bounds.Min));
    }

    public static void Edits_and_chunks_cross_a_network()
    {
        using World server = Loaded(), client = Loaded(), latecomer = Loaded();
        byte[] bytes = new byte[Limits.ChunkBytes];
        int size = server.EncodeEdit(Edit.Fill(Shape.Sphere(Eye, 2), Block.Ice), bytes);
        Check.That(size is > 0 and <= World.ShapeEditBytes);
        Check.Equal(Block.Ice, server.InspectEdit(bytes.AsSpan(0, size)).Block);
        Check.Throws<KarstException>("", () => client.ApplyEdit(bytes.AsSpan(0, size - 1), 64));
        server.ApplyEdit(bytes.AsSpan(0, size), 64);
        client.ApplyEdit(bytes.AsSpan(0, size), 64);
        Check.Equal(Block.Ice, client.BlockAt(Eye.Voxel()));

        var chunks = new Int3[8];
        Check.That(server.TryListUndo(chunks, out int undone) && undone == 4);
        Check.That(server.TryListRedo(chunks, out int redone) && redone == 0);
        foreach (Int3 chunk in chunks.Take(server.ListEdited(Map, chunks)))
        {
            latecomer.ApplyChunk(bytes.AsSpan(0, server.EncodeChunk(chunk, bytes)));
        }
        Check.Equal(Block.Ice, latecomer.BlockAt(Eye.Voxel()));
    }
}
