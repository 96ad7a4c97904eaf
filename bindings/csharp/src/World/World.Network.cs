using Karst.Native;

namespace Karst;

// Edits and chunks as bytes. Any bytes are safe to apply: malformed ones throw, and change nothing.
public sealed unsafe partial class World
{
    /// <summary>Room for any encoded edit but a write or a stamp.</summary>
    public const int ShapeEditBytes = Constants.KARST_SHAPE_EDIT_BYTES;

    /// <summary>Encodes an edit, unapplied, and gives its size. An empty span only measures.</summary>
    public int EncodeEdit(in Edit edit, Span<byte> bytes)
    {
        using Lease lease = Read();
        using Lease model = edit.ReadModel();
        karst_error error;
        nuint size;
        fixed (byte* array = &edit.Array.Start(), first = bytes)
        {
            karst_edit native = edit.Pinned(array);
            Check(Api.karst_world_encode_edit(
                Pointer, &native, first, (nuint)bytes.Length, &size, &error), &error);
        }
        return checked((int)size);
    }

    /// <summary>What an encoded edit would do, for a server to decide whether to allow it.</summary>
    public EditInfo InspectEdit(ReadOnlySpan<byte> bytes)
    {
        using Lease lease = Read();
        karst_error error;
        EditInfo info;
        fixed (byte* first = &bytes.Start())
        {
            Check(Api.karst_world_inspect_edit(
                Pointer, first, (nuint)bytes.Length, &info, &error), &error);
        }
        return info;
    }

    /// <summary>Applies an encoded edit, unless it is over so many voxels across.</summary>
    public Result ApplyEdit(ReadOnlySpan<byte> bytes, int sizeLimit)
    {
        using Lease lease = Write();
        karst_error error;
        fixed (byte* first = &bytes.Start())
        {
            return Check(Api.karst_world_apply_edit(
                Pointer, first, (nuint)bytes.Length, sizeLimit, null, &error), &error);
        }
    }

    /// <summary>Counts the edited chunks in a box of voxels, and gives as many as fit.</summary>
    public int ListEdited(Box box, Span<Int3> chunks)
    {
        using Lease lease = Read();
        karst_error error;
        nuint count;
        fixed (Int3* first = chunks)
        {
            Check(Api.karst_world_list_edited(
                Pointer, box, first, (nuint)chunks.Length, &count, &error), &error);
        }
        return checked((int)count);
    }

    /// <summary>The same for the chunks that an undo will change. False while edits are queued.</summary>
    public bool TryListUndo(Span<Int3> chunks, out int count) => TryListStep(true, chunks, out count);

    /// <summary>The same for a redo.</summary>
    public bool TryListRedo(Span<Int3> chunks, out int count) => TryListStep(false, chunks, out count);

    /// <summary>
    /// Encodes a chunk into room for <see cref="Limits.ChunkBytes"/>, and gives its size: 0 if it is
    /// not edited.
    /// </summary>
    public int EncodeChunk(Int3 chunk, Span<byte> bytes)
    {
        using Lease lease = Read();
        Errors.NeedRoom(bytes.Length, Limits.ChunkBytes, 1, 1, nameof(bytes));
        karst_error error;
        nuint size;
        fixed (byte* first = bytes)
        {
            Check(Api.karst_world_encode_chunk(Pointer, chunk, first, &size, &error), &error);
        }
        return (int)size;
    }

    /// <summary>Sets a chunk to what it was in the sender, as an edit that empties history.</summary>
    public Result ApplyChunk(ReadOnlySpan<byte> bytes)
    {
        using Lease lease = Write();
        karst_error error;
        fixed (byte* first = &bytes.Start())
        {
            return Check(
                Api.karst_world_apply_chunk(Pointer, first, (nuint)bytes.Length, &error), &error);
        }
    }

    private bool TryListStep(bool isUndo, Span<Int3> chunks, out int count)
    {
        using Lease lease = Read();
        karst_error error;
        nuint found, room = (nuint)chunks.Length;
        fixed (Int3* first = chunks)
        {
            Result result = Check(isUndo
                ? Api.karst_world_list_undo(Pointer, first, room, &found, &error)
                : Api.karst_world_list_redo(Pointer, first, room, &found, &error), &error);
            count = (int)found;
            return result != Result.NotReady;
        }
    }
}
