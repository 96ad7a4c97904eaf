// Edits of single blocks, which come by the million, queue in arrays rather than a node each.
#include "base/memory.h"
#include "world/edits/queued.h"

enum { STEPS_AHEAD = 4 };

bool karst_run_append(queued_edit *leader, const recipe *edit, history_step *step,
                      const karst_allocator *allocator) {
    block_run *run = &leader->run;
    if (!MEMORY_RESERVE(allocator, run->blocks, run->end + 1)) {
        return false;
    }
    run->blocks[run->end++] = (queued_block){step, edit->bounds.min, edit->edit.block};
    return true;
}

bool karst_run_advance(queued_edit *leader) {
    block_run *run = &leader->run;
    if (run->first == run->end) {
        return false;
    }
    const queued_block next = run->blocks[run->first++];
    // The steps of one chunk's edits lie scattered among those of all the others.
    if (run->first + STEPS_AHEAD < run->end) {
        __builtin_prefetch(run->blocks[run->first + STEPS_AHEAD].step);
    }
    leader->step = next.step;
    leader->edit.bounds = box_of_voxel(next.voxel);
    leader->edit.edit.block = next.block;
    return true;
}
