// A turn is a pass over the world in its high bits, and a chunk in its low ones. An edit takes its
// chunk's turn in the first pass that follows all it depends on.
#include "edit/schedule.h"

#include "geometry.h"

#include <string.h>

enum {
    CELL_SHIFT = 4,
    CHUNK_SHIFT = 6,
    MOST_CELLS = 64,     // A larger edit follows all before it, and all after it follow it.
    MOST_CHUNKS = 16384, // A batch may be saved whole, so this bounds what waits in memory.
    PASS = 1 << 24,
};

// Edits with the same action give the same result in any order. That of a fill is its block.
enum { ACTION_DIG = KARST_BLOCK_TYPE_LIMIT, ACTION_OTHER };

static uint32_t action_of(const karst_edit_info *edit) {
    return edit->kind == KARST_EDIT_FILL  ? edit->block
           : edit->kind == KARST_EDIT_DIG ? ACTION_DIG
                                          : ACTION_OTHER;
}

static karst_int3 shifted(karst_int3 v, int shift) {
    return (karst_int3){v.x >> shift, v.y >> shift, v.z >> shift};
}

// Two places with one name only make an edit wait that need not.
static uint64_t name_of(karst_int3 place) {
    const uint64_t sum = (uint64_t)place.x * 0x9e3779b97f4a7c15U +
                         (uint64_t)place.y * 0xc2b2ae3d27d4eb4fU +
                         (uint64_t)place.z * 0x165667b19e3779f9U;
    return (sum ^ sum >> 32) * 0xd6e8feb86659fd93U;
}

static size_t slot_of(uint64_t name, size_t slots) {
    return (size_t)(name >> 32) % slots;
}

// An edit that joins a cell's run need only follow what came before that.
static uint64_t turn_to_follow(const schedule_cell *cell, uint32_t action) {
    return action == cell->action && action != ACTION_OTHER ? cell->before : cell->turn;
}

static schedule_cell *claim_cell(schedule *plan, uint64_t name) {
    for (size_t slot = slot_of(name, SCHEDULE_CELLS);; slot = (slot + 1) % SCHEDULE_CELLS) {
        schedule_cell *cell = &plan->cells[slot];
        if (cell->turn <= plan->floor) {
            *cell = (schedule_cell){(uint32_t)name, ACTION_OTHER, plan->floor + 1, 0};
            plan->cell_count++;
        }
        if (cell->name == (uint32_t)name) {
            return cell;
        }
    }
}

static void count_chunk(schedule *plan, karst_int3 chunk) {
    const size_t bit = slot_of(name_of(chunk), SCHEDULE_CHUNK_BITS);
    plan->chunk_count += !(plan->has_chunk[bit / 8] >> bit % 8 & 1);
    plan->has_chunk[bit / 8] |= (uint8_t)(1 << bit % 8);
}

// Starts a pass after every turn so far, which frees every cell.
static uint64_t raise_floor(schedule *plan) {
    plan->floor = plan->latest = (plan->latest / PASS + 1) * PASS;
    plan->cell_count = 0;
    return plan->floor;
}

// A pass goes along strips of 8 chunks, so that most neighbours have their turns while unpacked.
static uint64_t first_turn_from(uint64_t earliest, karst_int3 chunk) {
    const uint32_t x = (uint32_t)chunk.x & 511, z = (uint32_t)chunk.z & 511;
    const uint32_t own = x / 8 << 18 | z << 9 | x % 8 << 6 | ((uint32_t)chunk.y & 63);
    return earliest + (own - earliest) % PASS;
}

// Lists the cells that an edit touches and gives their number, or 0 if that is over MOST_CELLS.
static size_t claim_cells(schedule *plan, const karst_edit_info *edit, schedule_cell **cells) {
    const karst_box bounds = edit->bounds;
    const karst_int3 low = shifted(bounds.min, CELL_SHIFT);
    const karst_int3 high =
        shifted((karst_int3){bounds.max.x - 1, bounds.max.y - 1, bounds.max.z - 1}, CELL_SHIFT);
    if ((high.x - low.x + 1.0) * (high.y - low.y + 1.0) * (high.z - low.z + 1.0) > MOST_CELLS) {
        return 0;
    }
    size_t count = 0;
    for (int32_t y = low.y; y <= high.y; y++) {
        for (int32_t z = low.z; z <= high.z; z++) {
            for (int32_t x = low.x; x <= high.x; x++) {
                const uint64_t name = name_of((karst_int3){x, y, z});
                cells[count++] = claim_cell(plan, is_of_blocks(edit) ? name : ~name);
            }
        }
    }
    return count;
}

uint64_t schedule_add(schedule *plan, const karst_edit_info *edits, size_t count) {
    schedule_cell *cells[MOST_CELLS];
    uint64_t earliest = plan->floor + 1;
    bool is_large = false;
    karst_box all = edits->bounds;
    for (const karst_edit_info *edit = edits; edit < edits + count; edit++) {
        count_chunk(plan, shifted(edit->bounds.min, CHUNK_SHIFT));
        const size_t touched = claim_cells(plan, edit, cells);
        is_large |= touched == 0;
        all = box_union(all, edit->bounds);
        for (size_t i = 0; i < touched; i++) {
            earliest = MAX(earliest, turn_to_follow(cells[i], action_of(edit)));
        }
    }
    if (is_large) {
        return raise_floor(plan);
    }
    const uint64_t turn = first_turn_from(earliest, shifted(all.min, CHUNK_SHIFT));
    for (const karst_edit_info *edit = edits; edit < edits + count; edit++) {
        const size_t touched = claim_cells(plan, edit, cells);
        for (size_t i = 0; i < touched; i++) {
            cells[i]->before = turn_to_follow(cells[i], action_of(edit));
            cells[i]->action = action_of(edit);
            cells[i]->turn = MAX(cells[i]->turn, turn);
        }
    }
    plan->latest = MAX(plan->latest, turn);
    return turn;
}

bool schedule_is_full(const schedule *plan) {
    return plan->cell_count > SCHEDULE_CELLS / 2 || plan->chunk_count > MOST_CHUNKS;
}

void schedule_clear(schedule *plan) {
    raise_floor(plan);
    memset(plan->has_chunk, 0, sizeof plan->has_chunk);
    plan->chunk_count = 0;
}
