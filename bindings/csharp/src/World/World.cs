using Karst.Native;

namespace Karst;

/// <summary>A point that terrain loads around.</summary>
public readonly record struct Viewer
{
    internal Viewer(uint id) => Id = id;

    public uint Id { get; }
}

/// <summary>
/// Terrain that is generated, lit and meshed around viewers, in the background. One thread at a
/// time may use it, except that any number may query it while none changes or updates it.
/// </summary>
public sealed unsafe partial class World : Resource
{
    private readonly GeneratorContext context;
    private readonly SaveFile? save;
    private karst_event latest;
    private long polls;

    /// <summary>Makes a world whose edits stay in memory. Nothing loads until it has a viewer.</summary>
    public World(WorldSettings? settings = null)
    {
        using (context = new GeneratorContext())
        {
            Pointer = Create((settings ?? new WorldSettings()).Bind(context));
            Hold(context);
        }
    }

    /// <summary>
    /// Makes the world of a save, whose generator, blocks, iso level and map stand in for those of
    /// <paramref name="settings"/>. A save has one world at a time.
    /// </summary>
    public World(SaveFile save, WorldSettings? settings = null)
    {
        using Lease lease = Errors.NotNull(save, nameof(save)).Read();
        context = save.Context;
        save.Claim();
        try
        {
            Pointer = Create(save.Complete((settings ?? new WorldSettings()).Plain));
        }
        catch
        {
            save.Unclaim();
            throw;
        }
        Hold(this.save = save);
    }

    public double ViewDistance
    {
        get => Desc.ViewDistance;
        set
        {
            using Lease lease = Write();
            karst_error error;
            Check(Api.karst_world_set_view_distance(Pointer, value, &error), &error);
        }
    }

    public Box Map => Desc.Map;

    public WorldStats Stats
    {
        get
        {
            using Lease lease = Read();
            return Api.karst_world_get_stats(Pointer);
        }
    }

    internal karst_world* Pointer { get; }

    private karst_world_desc Desc
    {
        get
        {
            using Lease lease = Read();
            return *Api.karst_world_get_desc(Pointer);
        }
    }

    public BlockTable CopyBlocks()
    {
        using Lease lease = Read();
        return new BlockTable(Desc.Blocks);
    }

    public Viewer AddViewer(Vec3 position)
    {
        using Lease lease = Write();
        karst_error error;
        uint id;
        Check(Api.karst_world_add_viewer(Pointer, position, &id, &error), &error);
        return new Viewer(id);
    }

    public void MoveViewer(Viewer viewer, Vec3 position)
    {
        using Lease lease = Write();
        karst_error error;
        Check(Api.karst_world_move_viewer(Pointer, viewer.Id, position, &error), &error);
    }

    public void RemoveViewer(Viewer viewer)
    {
        using Lease lease = Write();
        karst_error error;
        Check(Api.karst_world_remove_viewer(Pointer, viewer.Id, &error), &error);
    }

    /// <summary>
    /// Call once a frame: takes in finished jobs and starts new ones. A job's failure is thrown
    /// here; the world stays usable, and tries that job again.
    /// </summary>
    public void Update()
    {
        using Lease lease = Write();
        karst_error error;
        Check(Api.karst_world_update(Pointer, &error), &error);
    }

    /// <summary>Takes the oldest event, if there is one.</summary>
    public bool Poll(out WorldEvent change)
    {
        using Lease lease = Write();
        polls++;
        fixed (karst_event* next = &latest)
        {
            return Take(Api.karst_world_poll(Pointer, next), out change);
        }
    }

    /// <summary>
    /// For tools and loading screens: works until there is an event, or gives false once everything
    /// in reach is loaded.
    /// </summary>
    public bool Wait(out WorldEvent change)
    {
        using Lease lease = Write();
        polls++;
        karst_error error;
        fixed (karst_event* next = &latest)
        {
            Result result = Check(Api.karst_world_wait(Pointer, next, &error), &error);
            return Take(result == Result.Ok, out change);
        }
    }

    internal ref readonly karst_event Latest(long number)
    {
        using Lease lease = Read();
        if (number != polls)
        {
            throw new InvalidOperationException("An event's meshes last only until the next poll.");
        }
        return ref latest;
    }

    private bool Take(bool isEvent, out WorldEvent change)
    {
        change = isEvent ? new WorldEvent(this, polls, latest) : default;
        return isEvent;
    }

    private karst_world* Create(karst_world_desc desc)
    {
        karst_error error;
        karst_world* world;
        Check(Api.karst_world_create(&desc, &world, &error), &error);
        return world;
    }

    private Result Check(Result result, karst_error* error) => context.Check(result, error);

    private protected override void Free()
    {
        Api.karst_world_destroy(Pointer);
        save?.Unclaim();
    }
}
