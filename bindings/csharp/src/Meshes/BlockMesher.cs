using System.Runtime.InteropServices;
using Karst.Native;

namespace Karst;

/// <summary>
/// Meshes chunks of blocks with no world. One thread at a time may use it, and each mesh lasts until
/// the next.
/// </summary>
public sealed unsafe class BlockMesher : Resource
{
    /// <summary>Blocks along each side of a chunk.</summary>
    public const int Size = Constants.KARST_CHUNK_SIZE;

    private const int Centre = Constants.KARST_NEIGHBOURHOOD_CENTRE;
    private const int BitSets = 6;

    private readonly karst_block_mesher* mesher;
    private readonly karst_bits* bits;

    public BlockMesher()
    {
        karst_error error;
        karst_block_mesher* made;
        Errors.Check(Api.karst_block_mesher_create(null, Simd.Best, &made, &error), &error);
        mesher = made;
        bits = (karst_bits*)Marshal.AllocHGlobal(BitSets * sizeof(karst_bits));
    }

    /// <summary>Meshes a chunk with air around it, in full sun, with ambient occlusion.</summary>
    /// <param name="blocks"><see cref="Size"/> cubed: X runs fastest, then Z, then Y.</param>
    /// <param name="table">Null is the default one.</param>
    public Triangles<BlockVertex> Mesh(ReadOnlySpan<Block> blocks, BlockTable? table = null)
    {
        using Lease lease = Write();
        Errors.NeedRoom(blocks.Length, Size, Size, Size, nameof(blocks));
        karst_error error;
        karst_quad_mesh quads;
        karst_block_triangles mesh;
        fixed (Block* first = &blocks.Start())
        fixed (karst_block_table* types = &BlockTable.DataOf(table))
        {
            Errors.Check(Api.karst_block_table_check(types, &error), &error);
            var clear = new karst_clear_input { Plants = Mark(0, first, types, BlockTraits.Plant) };
            clear.CutOut[Centre] = (nint)Mark(1, first, types, BlockTraits.CutOut);
            clear.Translucent[Centre] = (nint)Mark(2, first, types, BlockTraits.Translucent);
            clear.Liquid[Centre] = (nint)Mark(3, first, types, BlockTraits.Liquid);
            var input = new karst_block_input { Blocks = first, Clear = &clear };
            input.Filled = Mark(4, first, types, BlockTraits.None);
            input.HidesFaces[Centre] = (nint)Mark(5, first, types, BlockTraits.HidesFaces);
            Errors.Check(
                Api.karst_mesh_plain(mesher, &input, (uint)Shading.Occlusion, &quads, &error), &error);
            Errors.Check(Api.karst_mesh_triangles(mesher, &quads, types, &mesh, &error), &error);
        }
        return mesh.Spans();
    }

    private karst_bits* Mark(int set, Block* blocks, karst_block_table* types, BlockTraits traits)
    {
        Api.karst_bits_from_blocks(bits + set, blocks, types, (uint)traits, Simd.Best);
        return bits + set;
    }

    private protected override void Free()
    {
        Api.karst_block_mesher_destroy(mesher);
        Marshal.FreeHGlobal((IntPtr)bits);
    }
}
