using static Karst.Tests.Scenes;

namespace Karst.Tests;

internal static class SaveTests
{
    public static void Edits_blobs_and_terrain_come_back_from_a_file_and_its_copy()
    {
        using var scratch = new Scratch();
        WorldSettings settings = Settings(Generator.Hills(TerrainDesc.Hills with { Seed = 42 }));
        using (var save = new SaveFile(scratch["wörld.karst"], settings))
        using (var world = new World(save, settings))
        {
            Check.That(save.IsNew);
            world.SetBlob("player", [1, 2, 3]);
            Check.That(!world.IsSaved());
            world.Flush();
            Check.That(world.IsSaved());
            world.SetBlock(OnPlain, Block.GoldOre);
            world.SaveAs(scratch["copy.karst"]);
            Check.Throws<KarstException>("exists", () => world.SaveAs(scratch["copy.karst"]));
        }
        foreach (string name in new[] { "wörld.karst", "copy.karst" })
        {
            using var save = new SaveFile(scratch[name], access: SaveAccess.Read);
            Check.Equal((TerrainKind.Hills, 42u, false), (save.Kind, save.Terrain!.Value.Seed, save.IsNew));
            Check.Equal(null, save.FindDamage());
            using World world = new World(save, Settings()).Load();
            Check.Equal((Map, Block.GoldOre), (world.Map, world.BlockAt(OnPlain)));
            Check.That(world.GetBlob("player") is [1, 2, 3] && world.GetBlob("other") is []);
            Check.Throws<KarstException>("", () => world.GetBlob("player", new byte[2]));
            Check.That(!world.PollDamage(out _, out _));
        }
    }

    public static void A_palette_and_a_generators_name_outlast_opening_and_copying()
    {
        using var scratch = new Scratch();
        Palette red = Palette.Default;
        red.Colours[0] = new Rgba(255, 0, 0, 255);
        SaveFile Open(string name) =>
            new(scratch[name], Settings(), SaveAccess.Open, "plain", generatorVersion: 3);
        using (var unsaved = new World(Settings()))
        {
            unsaved.SaveAs(scratch["a.karst"], "plain", generatorVersion: 3, red);
        }
        using (SaveFile save = Open("a.karst"))
        using (var world = new World(save))
        {
            world.SaveAs(scratch["b.karst"]);
        }
        using SaveFile copy = Open("b.karst");
        Check.Equal(red.Colours[0], copy.Palette.Colours[0]);
    }

    public static void A_new_type_of_block_reaches_an_old_file_however_it_is_opened()
    {
        using var scratch = new Scratch();
        var updated = new WorldSettings { Generator = Generator.Hills(), Blocks = new BlockTable() };
        Block marble = updated.Blocks.Add(BlockType.Solid("marble", default));
        foreach (SaveAccess access in new[] { SaveAccess.OpenOrCreate, SaveAccess.Open, SaveAccess.Read })
        {
            string path = scratch[$"{access}.karst"];
            new SaveFile(path, new WorldSettings { Generator = Generator.Hills() }).Dispose();
            using var save = new SaveFile(path, updated, access);
            using var world = new World(save);
            Check.Equal(marble, world.CopyBlocks().Find("marble"));
        }
    }

    public static void A_world_keeps_its_save_and_generator_and_is_its_only_world()
    {
        using var scratch = new Scratch();
        SaveFile Open(uint version) =>
            new(scratch["own.karst"], Settings(), generatorName: "plain", generatorVersion: version);
        SaveFile save = Open(1);
        using (var world = new World(save, Settings()))
        {
            Check.Throws<InvalidOperationException>("already", () => new World(save).Dispose());
            save.Dispose();
            Collect();
            world.Load().SetBlock(OnPlain, Block.Brick);
        }
        Check.Throws<Exception>("version", () => Open(2).Dispose());
        using SaveFile again = Open(1);
        new World(again).Dispose();
        using World reopened = new World(again, Settings()).Load();
        Check.Equal(11, reopened.Floor());
    }

    public static void A_forgotten_world_is_saved_and_closed_by_its_finaliser()
    {
        using var scratch = new Scratch();
        SaveFile Open() => new(scratch["lost.karst"], Settings(), generatorName: "plain");
        Elsewhere(() => new World(Open(), Settings()).SetBlock(OnPlain, Block.Brick));
        Collect();
        using SaveFile save = Open();
        using World world = new World(save, Settings()).Load();
        Check.Equal(Block.Brick, world.BlockAt(OnPlain));
    }

    public static void Disposing_says_when_it_could_not_save()
    {
        using var scratch = new Scratch();
        using var save = new SaveFile(scratch["open.karst"]);
        var world = new World(save);
        world.BeginGroup();
        world.SetBlock(OnPlain, Block.Brick);
        Check.Refused("group", world.Dispose);
        Check.Throws<ObjectDisposedException>("World", world.Update);
    }

    public static void A_bad_file_is_named()
    {
        using var scratch = new Scratch();
        File.WriteAllText(scratch["notes.karst"], "These are not voxels, and never will be.");
        Check.Equal(Result.ErrorFormat, Check.Throws<KarstException>(
            "notes.karst", () => new SaveFile(scratch["notes.karst"]).Dispose()).Code);
        Check.Throws<KarstException>("absent.vox", () => Model.LoadVox(scratch["absent.vox"]));
    }
}
