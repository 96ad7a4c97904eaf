using Karst.Native;

namespace Karst;

/// <summary>What each block means. A world takes its own copy.</summary>
public sealed unsafe class BlockTable
{
    internal karst_block_table Data;

    /// <summary>The default table, whose blocks <see cref="Block"/> names.</summary>
    public BlockTable() : this(Api.karst_default_blocks())
    {
    }

    internal BlockTable(karst_block_table* table) => Data = *table;

    /// <summary>Types in use, air included.</summary>
    public int Count => (int)Data.Count;

    public ref BlockType this[Block block] =>
        ref Data.Types[(int)block < Count
            ? (int)block
            : throw new ArgumentOutOfRangeException(nameof(block), $"There are {Count} types.")];

    /// <summary>A table of air alone.</summary>
    public static BlockTable Empty() => new() { Data = { Count = 1 } };

    public Block Add(BlockType type)
    {
        karst_error error;
        Block block;
        fixed (karst_block_table* table = &Data)
        {
            Errors.Check(Api.karst_block_table_add(table, &type, &block, &error), &error);
        }
        return block;
    }

    /// <summary>The first type of a name, or null.</summary>
    public Block? Find(string name)
    {
        Errors.NotNull(name, nameof(name));
        for (int block = 0; block < Count; block++)
        {
            if (Data.Types[block].Name == name)
            {
                return (Block)block;
            }
        }
        return null;
    }

    /// <summary>A table's data to pin; for null, the default's.</summary>
    internal static ref karst_block_table DataOf(BlockTable? table) =>
        ref table is null ? ref *Api.karst_default_blocks() : ref table.Data;
}
