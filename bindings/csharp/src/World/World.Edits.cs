using Karst.Native;

namespace Karst;

// Edits and history.
public sealed unsafe partial class World
{
    /// <summary>
    /// Gives <see cref="Result.Ok"/> if the edit is applied, or <see cref="Result.Queued"/> if it
    /// will be once its terrain is loaded. One that throws changes nothing.
    /// </summary>
    public Result Apply(in Edit edit) => Apply(edit, null);

    /// <summary>
    /// The same, with what it took away. A queued edit's report has only its number, and the rest
    /// comes from <see cref="PollReport"/>.
    /// </summary>
    public Result Apply(in Edit edit, out EditReport report)
    {
        report = default;
        fixed (EditReport* pinned = &report)
        {
            return Apply(edit, pinned);
        }
    }

    /// <summary>Fills one voxel, on the terms of <see cref="Apply(in Edit)"/>.</summary>
    public Result SetBlock(Int3 voxel, Block block)
    {
        using Lease lease = Write();
        karst_error error;
        return Check(Api.karst_world_set_block(Pointer, voxel, block, &error), &error);
    }

    /// <summary>Takes the oldest report of an edit that was queued and is now applied.</summary>
    public bool PollReport(out EditReport report)
    {
        using Lease lease = Write();
        report = default;
        fixed (EditReport* pinned = &report)
        {
            return Api.karst_world_poll_report(Pointer, pinned);
        }
    }

    /// <summary>Works until no edit is queued. It needs no viewer.</summary>
    public void FinishEdits()
    {
        using Lease lease = Write();
        karst_error error;
        Check(Api.karst_world_finish_edits(Pointer, &error), &error);
    }

    /// <summary>The edits until <see cref="EndGroup"/> are one step. Pairs may nest.</summary>
    public void BeginGroup()
    {
        using Lease lease = Write();
        Api.karst_world_begin_group(Pointer);
    }

    public void EndGroup()
    {
        using Lease lease = Write();
        Api.karst_world_end_group(Pointer);
    }

    /// <summary>Takes back the last step, as an edit. False if there is none.</summary>
    public bool Undo()
    {
        using Lease lease = Write();
        karst_error error;
        return Check(Api.karst_world_undo(Pointer, &error), &error) != Result.Done;
    }

    /// <summary>Puts back the last step that was taken back. False if there is none.</summary>
    public bool Redo()
    {
        using Lease lease = Write();
        karst_error error;
        return Check(Api.karst_world_redo(Pointer, &error), &error) != Result.Done;
    }

    private Result Apply(in Edit edit, EditReport* report)
    {
        using Lease lease = Write();
        using Lease model = edit.ReadModel();
        karst_error error;
        fixed (byte* array = &edit.Array.Start())
        {
            karst_edit native = edit.Pinned(array);
            return Check(Api.karst_world_edit(Pointer, &native, report, &error), &error);
        }
    }
}
