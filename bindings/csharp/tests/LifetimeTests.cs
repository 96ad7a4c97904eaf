using static Karst.Tests.Scenes;

namespace Karst.Tests;

internal static class LifetimeTests
{
    public static void A_frame_allocates_nothing()
    {
        // With no workers, the generator's callbacks count against this thread too.
        WorldSettings settings = Settings(threads: 0);
        settings.Map = new WorldSettings().Map;
        using World world = new World(settings).Load();
        using var mesher = new EngineMesher(EngineMesher.Unity);
        using var colliders = new ColliderMesher();
        Viewer viewer = world.AddViewer(Eye);
        Lamp lamp = world.AddLamp(Eye, default);
        var player = new Character { Position = Eye };
        byte[] bytes = new byte[World.ShapeEditBytes];
        int vertices = 0;

        void Frame(int frame)
        {
            world.MoveViewer(viewer, Eye + new Vec3(8, 0, 0) * frame);
            world.MoveLamp(lamp, Eye, new Glow(frame % 16, 0, 0));
            world.StepCharacter(ref player, CharacterDesc.Default, default, 0.02);
            world.Raycast(Down, out Hit hit);
            world.SweepBox(new(Bounds.Around(Eye, 1), new(0, -9, 0)), out _);
            world.SetBlock(hit.Adjacent, Block.Sand);
            world.Undo();
            int size = world.EncodeEdit(Edit.Dig(Shape.Sphere(Eye, 2)), bytes);
            world.ApplyEdit(bytes.AsSpan(0, size), 64);
            world.Apply(Edit.WriteBlocks(new(new(0, 0, 0), new(1, 1, 1)), [Block.Clay]), out _);
            world.SetBlob("player", bytes);
            world.TryGetBlock(OnPlain, out _);
            world.TrySampleLight(Eye, out _);
            colliders.TryMesh(world, new(OnPlain, OnPlain + new Int3(4, 4, 4)), out _, out _);
            world.Update();
            while (world.Poll(out WorldEvent change))
            {
                vertices += mesher.Mesh(change).Triangles.Vertices.Length;
            }
            world.PollDamage(out _, out _);
            _ = (world.Stats, world.IsSaved());
        }

        long[] counts = new long[2];
        for (int half = 0; half < 2; half++) // The first half loads types and compiles methods.
        {
            vertices = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 50; frame++)
            {
                Frame(50 * half + frame);
            }
            counts[half] = GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Check.That(vertices > 0);
        Check.Equal(0, counts[1]);

        long start = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new byte[8]);
        Check.That(GC.GetAllocatedBytesForCurrentThread() > start); // The counter does count.
    }

    public static void Every_member_of_a_disposed_object_throws()
    {
        using var scratch = new Scratch();
        using Model post = Post();
        using World live = Loaded();
        var save = new SaveFile(scratch["gone.karst"]);
        Resource[] resources = [Loaded(), Post(), save];
        foreach (Resource resource in resources)
        {
            resource.Dispose();
            resource.Dispose();
            // Reflection cannot pass spans. A model's generator is refused when it is used.
            foreach (var method in resource.GetType().GetMethods().Where(method =>
                method.DeclaringType == resource.GetType() && !method.IsStatic
                && method.Name != "get_Generator"
                && !method.GetParameters().Any(parameter => IsOnStack(parameter.ParameterType))))
            {
                object?[] arguments = new object?[method.GetParameters().Length];
                Exception thrown = Check.Throws<Exception>("", () => method.Invoke(resource, arguments));
                Check.That(thrown.InnerException is ObjectDisposedException);
            }
        }
        var model = (Model)resources[1];
        var mesher = new SmoothMesher();
        mesher.Dispose();
        foreach (Action use in new Action[]
        {
            () => live.Apply(Edit.Stamp(model, OnPlain)),
            () => new World(Settings(model.Generator)).Dispose(),
            () => new World(save).Dispose(),
            () => StructureRule.Of(model),
            () => mesher.Mesh(new Grid(new(default, new(2, 2, 2), 1))),
        })
        {
            Check.Throws<ObjectDisposedException>("", use);
        }
    }

    public static void An_old_event_has_no_meshes()
    {
        var world = new World(Settings());
        world.AddViewer(Eye);
        Check.That(world.Wait(out WorldEvent first) & world.Wait(out WorldEvent second));
        Check.Throws<InvalidOperationException>("next poll", () => _ = first.Blocks);
        Check.That(!second.Blocks.IsEmpty);
        world.Dispose();
        Check.Throws<ObjectDisposedException>("World", () => _ = second.Blocks);
        Check.Throws<InvalidOperationException>("event", () => _ = default(WorldEvent).Smooth);
    }

    public static void A_world_keeps_its_model()
    {
        Model post = Post();
        using var world = new World(Settings(post.Generator));
        post.Dispose();
        Collect();
        Check.Equal(Block.Stone, world.Load().BlockAt(new Int3(0, 1, 0)));
    }

    public static void A_busy_world_is_collected_though_its_generator_refers_to_it()
    {
        var worlds = new List<WeakReference>();
        Elsewhere(() =>
        {
            for (int i = 0; i < 8; i++)
            {
                var plain = new Plain { OnBound = () => Thread.Sleep(5) };
                var world = new World(Settings(Generator.From(plain)));
                plain.OnFill = () => GC.KeepAlive(world);
                world.AddViewer(Eye);
                world.Update();
                worlds.Add(new WeakReference(world, trackResurrection: true));
            }
        });
        for (int tries = 0; tries < 100 && worlds.Exists(world => world.IsAlive); tries++)
        {
            Collect();
            Thread.Sleep(10);
        }
        Check.That(!worlds.Exists(world => world.IsAlive));
    }

    /// <summary>Ends the process while a world's worker is in its generator.</summary>
    internal static void ExitWhileGenerating()
    {
        using var entered = new SemaphoreSlim(0);
        var plain = new Plain { OnBound = () => { entered.Release(); Thread.Sleep(300); } };
        using var world = new World(Settings(Generator.From(plain)));
        world.AddViewer(Eye);
        do
        {
            world.Update();
        }
        while (!entered.Wait(10));
        Environment.Exit(0);
    }

    public static void Many_threads_query_at_once()
    {
        using World world = Loaded();
        Parallel.For(0, 20_000, _ => Check.Equal(10, world.Floor()));
        world.Update();
    }

    private static bool IsOnStack(Type type) =>
        (type.IsByRef ? type.GetElementType()! : type).IsByRefLike;
}
