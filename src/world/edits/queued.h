// An edit, an undo or a redo that waits. One that would stall a frame is applied in parts, each of
// about a chunk, which also keeps few of its chunks awake at a time.
#ifndef KARST_WORLD_EDITS_QUEUED_H
#define KARST_WORLD_EDITS_QUEUED_H

#include "world/edits/edits.h"

// Work is counted in blocks that are read.
enum {
    WORK_PER_TURN = 1 << 22, // What one update applies from the queue, and one call at once.
    WORK_OF_ANY_EDIT = 1 << 11,
    WORK_PER_SAMPLE = 4, // Of ground.
};

typedef struct queued_report {
    list_node node;
    karst_edit_report report;
} queued_report;

typedef struct queued_block {
    history_step *step;
    karst_int3 voxel;
    karst_block block;
} queued_block;

typedef struct block_run {
    queued_block *blocks;
    size_t first, end; // Of those that have yet to take their turn.
} block_run;

typedef struct queued_edit {
    list_node node;
    history_step *step;
    queued_report *report; // NULL unless one was asked for.
    size_t cursor;         // Where its next part starts: a count of chunks, or of bytes of patches.
    block_run run;         // If it sets one block: more of its chunk, which take its place in turn.
    bool replays;          // It undoes or redoes its step, and has no recipe.
    bool in_parts;
    bool follows; // It went in just behind an earlier edit of its one chunk.
    recipe edit;  // Only a stamp, or an edit in parts, has room for the whole of it.
} queued_edit;

typedef struct edit_part {
    const recipe *edit; // NULL for patches. It may point to `narrowed`.
    byte_list patches;
    size_t work, chunks;
    size_t next; // The cursor after it: 0 if it is the last.
    recipe narrowed;
} edit_part;

void karst_part_at(const queued_edit *queued, size_t cursor, edit_part *part);

// runs.c. False if memory runs out.
bool karst_run_append(queued_edit *leader, const recipe *edit, history_step *step,
                      const karst_allocator *allocator);
// Makes it the next edit of its run. False if there is none.
bool karst_run_advance(queued_edit *leader);

static inline history_step *last_step_of(const queued_edit *queued) {
    const block_run *run = &queued->run;
    return run->first < run->end ? run->blocks[run->end - 1].step : queued->step;
}

static inline size_t work_in(karst_box box, bool is_ground) {
    return WORK_OF_ANY_EDIT + box_volume(box) * (is_ground ? WORK_PER_SAMPLE : 1);
}

// patches.c. Sets a part to the first few patches, and at least one, within an amount of work.
void karst_take_patches(byte_list patches, size_t most_work, edit_part *part);

#endif
