using Karst.Native;

namespace Karst;

/// <summary>A fixed set of coloured voxels. Any number of threads may use one at once.</summary>
public sealed unsafe class Model : Resource
{
    private Model(karst_model* model) => Pointer = model;

    /// <summary>The smallest box around its voxels.</summary>
    public Box Bounds => Info.Bounds;

    public long VoxelCount => (long)Info.Voxels;

    public Palette Palette => Info.Palette;

    /// <summary>Its voxels as terrain, for use with <see cref="CopyBlocks"/>.</summary>
    public Generator Generator => new(context =>
    {
        context.Hold(this);
        return Api.karst_generator_model(Pointer, (uint)Layers.Blocks);
    });

    internal karst_model* Pointer { get; }

    private karst_model_info Info
    {
        get
        {
            using Lease lease = Read();
            return *Api.karst_model_get_info(Pointer);
        }
    }

    /// <summary>Copies a box of blocks: X runs fastest, then Z, then Y.</summary>
    public static Model FromArray(ReadOnlySpan<Block> blocks, Box box, Palette palette)
    {
        Errors.NeedRoom(blocks.Length, box, nameof(blocks));
        karst_error error;
        karst_model* model;
        fixed (Block* first = &blocks.Start())
        {
            Errors.Check(
                Api.karst_model_from_array(first, box, &palette, null, &model, &error), &error);
        }
        return new Model(model);
    }

    /// <summary>Gathers scattered voxels, later ones over earlier ones.</summary>
    public static Model FromVoxels(ReadOnlySpan<ModelVoxel> voxels, Palette palette)
    {
        karst_error error;
        karst_model_builder* builder;
        karst_model* model;
        Errors.Check(Api.karst_model_builder_create(null, &builder, &error), &error);
        try
        {
            fixed (ModelVoxel* first = &voxels.Start())
            {
                Errors.Check(
                    Api.karst_model_builder_add(builder, first, (nuint)voxels.Length, &error), &error);
            }
            Errors.Check(Api.karst_model_builder_finish(builder, &palette, &model, &error), &error);
            return new Model(model);
        }
        finally
        {
            Api.karst_model_builder_destroy(builder);
        }
    }

    /// <summary>Reads a MagicaVoxel file.</summary>
    public static Model LoadVox(string path)
    {
        karst_error error;
        karst_model* model;
        fixed (byte* text = Text.Terminated(path, nameof(path)))
        {
            Errors.Check(Api.karst_vox_load(text, null, &model, null, &error), &error);
        }
        return new Model(model);
    }

    /// <summary>Reads the bytes of a MagicaVoxel file.</summary>
    public static Model ParseVox(ReadOnlySpan<byte> bytes)
    {
        karst_error error;
        karst_model* model;
        fixed (byte* first = &bytes.Start())
        {
            Errors.Check(
                Api.karst_vox_parse(first, (nuint)bytes.Length, null, &model, null, &error), &error);
        }
        return new Model(model);
    }

    /// <summary>A table in which block i is solid, in the colour of palette entry i.</summary>
    public BlockTable CopyBlocks()
    {
        using Lease lease = Read();
        return new BlockTable(Api.karst_model_get_block_table(Pointer));
    }

    /// <summary>Air wherever the model has no voxel.</summary>
    public Block GetBlock(Int3 voxel)
    {
        using Lease lease = Read();
        return Api.karst_model_get_block(Pointer, voxel);
    }

    private protected override void Free() => Api.karst_model_destroy(Pointer);
}
