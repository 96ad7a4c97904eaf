// An order for edits that brings those of each chunk together, and leaves the world as their own
// order would. Applied as they come, scattered edits would each unpack and pack a chunk.
#ifndef APP_EDIT_SCHEDULE_H
#define APP_EDIT_SCHEDULE_H

#include "karst/base.h"

enum { SCHEDULE_CELLS = 1 << 20, SCHEDULE_CHUNK_BITS = 1 << 16 };

// A small cube of the world, and the turn of the last edit that touched it.
typedef struct schedule_cell {
    uint64_t name, turn;
} schedule_cell;

// Start with all zeros.
typedef struct schedule {
    schedule_cell cells[SCHEDULE_CELLS]; // A hash table, where turns up to `floor` are free slots.
    size_t cell_count;
    uint64_t floor, latest;
    uint8_t has_chunk[SCHEDULE_CHUNK_BITS / 8];
    size_t chunk_count; // About how many the edits start in.
} schedule;

// The turn of an edit that reads and changes only `bounds`. It is never before that of an earlier
// edit that it overlaps, so sort by turn, and keep the order of equals.
uint64_t schedule_add(schedule *plan, karst_box bounds);

// Clear it soon after this gives true: it has room for only some thousands more.
bool schedule_is_full(const schedule *plan);

void schedule_clear(schedule *plan);

#endif
