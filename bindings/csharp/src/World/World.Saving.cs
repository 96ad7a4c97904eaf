using Karst.Native;

namespace Karst;

// Saving, and the game's own data.
public sealed unsafe partial class World
{
    private const int NameRoom = Limits.BlobName + 1;

    /// <summary>
    /// Whether every change is durable. After a failed write it throws that failure, until a write
    /// succeeds: the changes stay in memory, and are tried again each second.
    /// </summary>
    public bool IsSaved()
    {
        using Lease lease = Read();
        karst_error error;
        return Check(Api.karst_world_save_status(Pointer, &error), &error) == Result.Ok;
    }

    /// <summary>
    /// Returns when every change is durable. If it throws, nothing is lost and the world lives on.
    /// <see cref="Resource.Dispose"/> flushes too, and throws likewise, but then the world is gone.
    /// </summary>
    public void Flush()
    {
        using Lease lease = Write();
        karst_error error;
        Check(Api.karst_world_flush(Pointer, &error), &error);
    }

    /// <summary>
    /// Writes the terrain, edits and blobs to a new file, which appears whole or not at all. The
    /// world keeps its own save, whose name for the generator and whose palette are the defaults.
    /// </summary>
    /// <param name="path">Where no file is yet.</param>
    /// <param name="generatorName">Stored in place of a generator or hooks of your own.</param>
    /// <param name="generatorVersion">Goes with that name.</param>
    /// <param name="palette">The colours of ground.</param>
    public void SaveAs(
        string path, string? generatorName = null, uint generatorVersion = 0, Palette? palette = null)
    {
        using Lease lease = Write();
        karst_save_desc desc = Api.karst_save_defaults();
        save?.Describe(ref desc);
        Palette colours = palette.GetValueOrDefault();
        desc.Palette = palette is null ? desc.Palette : &colours;
        karst_error error;
        fixed (byte* file = Text.Terminated(path, nameof(path)), name =
            generatorName is null ? null : Text.Terminated(generatorName, nameof(generatorName)))
        {
            if (name != null)
            {
                desc.GeneratorName = name;
                desc.GeneratorVersion = generatorVersion;
            }
            Check(Api.karst_save_copy(Pointer, file, &desc, &error), &error);
        }
    }

    /// <summary>Takes a report of a damaged chunk, for which generated terrain stands in.</summary>
    public bool PollDamage(out Int3 chunk, out string cause)
    {
        using Lease lease = Write();
        karst_error error;
        Int3 found = default;
        bool isDamage = Api.karst_world_poll_damage(Pointer, &found, &error);
        (chunk, cause) = (found, isDamage ? Errors.Message(&error) : "");
        return isDamage;
    }

    /// <summary>Copies bytes of the game's, to be saved with the edits so far. None removes them.</summary>
    public void SetBlob(string name, ReadOnlySpan<byte> bytes)
    {
        using Lease lease = Write();
        byte* key = stackalloc byte[NameRoom];
        Text.Write(name, new Span<byte>(key, NameRoom));
        karst_error error;
        fixed (byte* first = &bytes.Start())
        {
            Check(Api.karst_world_set_blob(Pointer, key, first, (nuint)bytes.Length, &error), &error);
        }
    }

    /// <summary>Copies a blob and gives its size, or 0. An empty span only measures.</summary>
    public int GetBlob(string name, Span<byte> bytes)
    {
        using Lease lease = Read();
        byte* key = stackalloc byte[NameRoom];
        Text.Write(name, new Span<byte>(key, NameRoom));
        karst_error error;
        nuint size;
        fixed (byte* first = bytes)
        {
            Check(Api.karst_world_get_blob(
                Pointer, key, first, (nuint)bytes.Length, &size, &error), &error);
        }
        return (int)size;
    }

    /// <summary>A blob in a new array, which is empty if there is none.</summary>
    public byte[] GetBlob(string name)
    {
        using Lease lease = Read();
        byte[] bytes = new byte[GetBlob(name, default)];
        GetBlob(name, bytes);
        return bytes;
    }

    private protected override void Finish()
    {
        if (save is { IsWritable: true })
        {
            karst_error error;
            Check(Api.karst_world_flush(Pointer, &error), &error);
        }
    }
}
