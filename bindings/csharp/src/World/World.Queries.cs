using Karst.Native;

namespace Karst;

/// <summary>A lamp that is no block, such as a carried torch.</summary>
public readonly record struct Lamp
{
    internal Lamp(uint id) => Id = id;

    public uint Id { get; }
}

// Voxels, light and lamps. A query gives false where terrain is not loaded for queries.
public sealed unsafe partial class World
{
    /// <summary>Whether queries can be answered for the whole of a box.</summary>
    public bool IsReady(Box box)
    {
        using Lease lease = Read();
        return Api.karst_world_is_ready(Pointer, box);
    }

    /// <summary>False if the voxel is not loaded. Outside the map is air.</summary>
    public bool TryGetBlock(Int3 voxel, out Block block)
    {
        using Lease lease = Read();
        Block found = default;
        karst_error error;
        Result result = Api.karst_world_get_block(Pointer, voxel, &found, &error);
        block = found;
        return Errors.Check(result, &error) == Result.Ok;
    }

    /// <inheritdoc cref="TryGetBlock"/>
    public bool TryGetGround(Int3 voxel, out Ground ground)
    {
        using Lease lease = Read();
        Ground found = default;
        karst_error error;
        Result result = Api.karst_world_get_ground(Pointer, voxel, &found, &error);
        ground = found;
        return Errors.Check(result, &error) == Result.Ok;
    }

    /// <summary>After an edit, light is as it was until the world has caught up.</summary>
    public bool TryGetLight(Int3 voxel, out LightLevels light)
    {
        using Lease lease = Read();
        LightLevels found = default;
        karst_error error;
        Result result = Api.karst_world_get_light(Pointer, voxel, &found, &error);
        light = found;
        return Errors.Check(result, &error) == Result.Ok;
    }

    /// <summary>The light at any point, blended so that what moves is shaded smoothly.</summary>
    public bool TrySampleLight(Vec3 point, out LightSample light)
    {
        using Lease lease = Read();
        LightSample found = default;
        karst_error error;
        Result result = Api.karst_world_sample_light(Pointer, point, &found, &error);
        light = found;
        return Errors.Check(result, &error) == Result.Ok;
    }

    /// <summary>Copies a box, X fastest, then Z, then Y. False unless all of it is loaded.</summary>
    public bool TryReadBlocks(Box box, Span<Block> blocks)
    {
        using Lease lease = Read();
        Errors.NeedRoom(blocks.Length, box, nameof(blocks));
        karst_error error;
        fixed (Block* first = blocks)
        {
            return Check(Api.karst_world_read_blocks(Pointer, box, first, &error), &error) == Result.Ok;
        }
    }

    /// <inheritdoc cref="TryReadBlocks"/>
    public bool TryReadGround(Box box, Span<Ground> ground)
    {
        using Lease lease = Read();
        Errors.NeedRoom(ground.Length, box, nameof(ground));
        karst_error error;
        fixed (Ground* first = ground)
        {
            return Check(Api.karst_world_read_ground(Pointer, box, first, &error), &error) == Result.Ok;
        }
    }

    /// <summary>It lights the world as a block would in the voxel that holds it.</summary>
    public Lamp AddLamp(Vec3 position, Glow glow)
    {
        using Lease lease = Write();
        karst_error error;
        uint id;
        Check(Api.karst_world_add_lamp(Pointer, position, glow.Bits, &id, &error), &error);
        return new Lamp(id);
    }

    public void MoveLamp(Lamp lamp, Vec3 position, Glow glow)
    {
        using Lease lease = Write();
        karst_error error;
        Check(Api.karst_world_move_lamp(Pointer, lamp.Id, position, glow.Bits, &error), &error);
    }

    public void RemoveLamp(Lamp lamp)
    {
        using Lease lease = Write();
        karst_error error;
        Check(Api.karst_world_remove_lamp(Pointer, lamp.Id, &error), &error);
    }
}
