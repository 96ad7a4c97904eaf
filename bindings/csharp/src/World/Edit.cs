using System.Runtime.InteropServices;
using Karst.Native;

namespace Karst;

/// <summary>A change for <see cref="World.Apply(in Edit)"/>, which copies what it needs.</summary>
public readonly unsafe ref struct Edit
{
    private readonly karst_edit edit;
    private readonly Model? model;

    private Edit(karst_edit edit, ReadOnlySpan<byte> array = default, Model? model = null)
    {
        this.edit = edit;
        this.model = model;
        Array = array.IsEmpty ? default : array; // So that it pins as null.
    }

    /// <summary>Its blocks, ground or map of blocks, to pin.</summary>
    internal ReadOnlySpan<byte> Array { get; }

    /// <summary>Sets the blocks of a shape. Air removes them.</summary>
    public static Edit Fill(Shape shape, Block block) => new(Api.karst_edit_fill(shape, block));

    /// <summary>Sets a box from an array: X runs fastest, then Z, then Y.</summary>
    public static Edit WriteBlocks(Box box, ReadOnlySpan<Block> blocks)
    {
        Errors.NeedRoom(blocks.Length, box, nameof(blocks));
        return new(Api.karst_edit_write_blocks(box, null), MemoryMarshal.AsBytes(blocks));
    }

    /// <inheritdoc cref="WriteBlocks"/>
    public static Edit WriteGround(Box box, ReadOnlySpan<Ground> ground)
    {
        Errors.NeedRoom(ground.Length, box, nameof(ground));
        return new(Api.karst_edit_write_ground(box, null), MemoryMarshal.AsBytes(ground));
    }

    /// <summary>Sets a block for each of a model's voxels.</summary>
    /// <param name="model">It need last only until the edit is given to a world.</param>
    /// <param name="position">Of the lowest corner of its bounds, once it is rotated.</param>
    /// <param name="rotation">0 to 3 are quarter turns about Y; 4 to 23 tip it over first.</param>
    /// <param name="blockMap">A block for each of 256 colours. Empty takes the nearest.</param>
    public static Edit Stamp(
        Model model, Int3 position, int rotation = 0, ReadOnlySpan<Block> blockMap = default)
    {
        if (!blockMap.IsEmpty)
        {
            Errors.NeedRoom(blockMap.Length, Limits.BlockType, 1, 1, nameof(blockMap));
        }
        karst_model* pointer = Errors.NotNull(model, nameof(model)).Pointer;
        return new(Api.karst_edit_stamp(pointer, position, (uint)rotation, null),
            MemoryMarshal.AsBytes(blockMap), model);
    }

    /// <summary>Makes a shape solid ground.</summary>
    public static Edit Add(Shape shape, GroundMaterial material) =>
        new(Api.karst_edit_add(shape, (byte)material));

    /// <summary>Takes a shape out of the ground. Blocks stay.</summary>
    public static Edit Dig(Shape shape) => new(Api.karst_edit_dig(shape));

    /// <summary>Rounds off the ground in a shape, with a strength from 0 to 1.</summary>
    public static Edit Smooth(Shape shape, float strength) =>
        new(Api.karst_edit_smooth(shape, strength));

    /// <summary>Moves the ground in a shape towards a plane, whose open side a normal faces.</summary>
    public static Edit Flatten(
        Shape shape, Vec3 point, Vec3 normal, float strength, GroundMaterial material) =>
        new(Api.karst_edit_flatten(shape, point, normal, strength, (byte)material));

    /// <summary>Sets the material of the ground in a shape.</summary>
    public static Edit Paint(Shape shape, GroundMaterial material) =>
        new(Api.karst_edit_paint(shape, (byte)material));

    internal Resource.Lease ReadModel() => model is null ? default : model.Read();

    internal karst_edit Pinned(byte* array) => edit.Kind switch
    {
        EditKind.WriteBlocks => edit with { Blocks = (Block*)array },
        EditKind.WriteGround => edit with { Ground = (Ground*)array },
        _ => edit with { BlockMap = (Block*)array },
    };
}
