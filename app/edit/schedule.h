// An order for edits that brings those of each chunk together, and leaves the world as their own
// order would. Applied as they come, scattered edits would each unpack and pack a chunk.
#ifndef APP_EDIT_SCHEDULE_H
#define APP_EDIT_SCHEDULE_H

#include "karst/network.h"

enum { SCHEDULE_CELLS = 1 << 20, SCHEDULE_CHUNK_BITS = 1 << 16 };

static inline bool is_of_blocks(const karst_edit_info *edit) {
    return edit->kind == KARST_EDIT_FILL || edit->kind == KARST_EDIT_WRITE_BLOCKS ||
           edit->kind == KARST_EDIT_STAMP;
}

// A small cube of one layer. The last edits that touched it make a run, which may come in any
// order.
typedef struct schedule_cell {
    uint32_t name;
    uint32_t action; // What those all do.
    uint64_t turn;   // The latest of theirs.
    uint64_t before; // The latest of any before the run.
} schedule_cell;

// Start with all zeros.
typedef struct schedule {
    schedule_cell cells[SCHEDULE_CELLS]; // A hash table, where turns up to `floor` are free slots.
    size_t cell_count;
    uint64_t floor, latest;
    uint8_t has_chunk[SCHEDULE_CHUNK_BITS / 8];
    size_t chunk_count; // About how many the edits start in.
} schedule;

enum { SCHEDULE_MOST_TOGETHER = 1024 };

// Gives one turn to all the edits. It is never before that of an earlier edit that any must follow.
// So sort by turn, and keep the order of equals.
uint64_t schedule_add(schedule *plan, const karst_edit_info *edits, size_t count);

// Clear it soon after this gives true: it has room for only some thousands more edits.
bool schedule_is_full(const schedule *plan);

void schedule_clear(schedule *plan);

#endif
