#include "edit/batch.h"

#include "bytes.h"
#include "clock.h"
#include "edit/effort.h"
#include "failure.h"
#include "geometry.h"
#include "interrupt.h"
#include "karst/network.h"

#include <stdlib.h>
#include <string.h>

#define UPDATE_SECONDS 0.05
#define SLOW_SECONDS 0.25 // A longer wait for the queue would keep a signal waiting too.
#define GRACE_SECONDS 1.0 // How long edits are still applied after a signal.
#define SLICE_SECONDS 0.3 // What a slice should take, since a signal waits for it.

enum {
    FIRST_LIMIT = 1 << 13, // Edits. The first batches are small, so that saving starts soon.
    GROWTH = 8,
    LAST_LIMIT = 1 << 19,
    SPARE_ENTRIES = 16,
    BYTES_LIMIT = 32 << 20,
    FEW_CHUNKS = 64,   // The world keeps this many unpacked.
    MANY_EDITS = 4096, // Worth merging, however few their chunks.
    SHORTEST_QUEUE = 16,
    LONGEST_QUEUE = 256,
    LEAST_SLICE_EFFORT = 256,
    COMPACT_SIZE = 2 * KARST_CHUNK_SIZE, // A wider step is scattered.
    MOST_STRAYS = 256,                   // In a batch.
};

typedef struct entry {
    uint64_t turn;
    uint32_t offset; // Of its bytes, so these rise in the order of the script.
    uint32_t size : 31, starts_step : 1;
    uint32_t step; // Counted within the batch.
    effort cost;
} entry;

struct batch {
    karst_world *world;
    schedule plan;
    entry entries[LAST_LIMIT + SPARE_ENTRIES];
    size_t count, limit;
    bytes encoded;

    karst_edit_info waiting[SCHEDULE_MOST_TOGETHER]; // The last entries, which have no turn yet.
    size_t waiting_count;
    size_t strays; // Edits of scattered steps that were kept together even so.
    uint32_t step_ends[LAST_LIMIT + SPARE_ENTRIES]; // Past each step's last entry, once sorted.

    uint64_t depth;
    bool continues_step; // The next edit to be added does.
    bool is_step_open;   // In the world, as a group.

    ledger book;
    double slice_effort;
    bool is_merging; // Steps are being applied out of order, so a signal waits for them.

    size_t edits_since_update, queue_limit;
    double next_update;
    double stop_at; // 0 until a signal comes.
};

batch *batch_create(karst_world *world) {
    batch *b = calloc(1, sizeof *b);
    if (b) {
        b->world = world;
        b->limit = FIRST_LIMIT;
        b->queue_limit = SHORTEST_QUEUE;
        b->slice_effort = LEAST_SLICE_EFFORT;
    }
    return b;
}

void batch_destroy(batch *b) {
    if (b) {
        free(b->encoded.data);
        free(b);
    }
}

static bool is_compact(const karst_edit_info *edits, size_t count) {
    karst_box all = edits->bounds;
    for (size_t i = 1; i < count; i++) {
        all = box_union(all, edits[i].bounds);
    }
    return MAX(MAX((int64_t)all.max.x - all.min.x, (int64_t)all.max.y - all.min.y),
               (int64_t)all.max.z - all.min.z) <= COMPACT_SIZE;
}

// Nothing is saved while a step is half applied, so its edits share a turn. But then each edit of a
// scattered step loads a chunk for itself alone, so only a few of those are kept together.
static void give_turns(batch *b) {
    const size_t count = b->waiting_count;
    const bool is_scattered = count > 1 && !is_compact(b->waiting, count);
    const bool shares_turn = !is_scattered || b->strays + count <= MOST_STRAYS;
    b->strays += is_scattered && shares_turn ? count : 0;
    uint64_t turn = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !shares_turn) {
            turn = schedule_add(&b->plan, &b->waiting[i], shares_turn ? count : 1);
        }
        b->entries[b->count - count + i].turn = turn;
    }
    b->waiting_count = 0;
}

karst_result batch_add(batch *b, const karst_edit *edit, karst_error *error) {
    size_t size = KARST_SHAPE_EDIT_BYTES;
    if (edit->model || edit->ground || edit->blocks) {
        TRY(karst_world_encode_edit(b->world, edit, NULL, 0, &size, error));
    }
    const size_t offset = b->encoded.size;
    void *room = size <= INT32_MAX ? bytes_extend(&b->encoded, size) : NULL;
    if (!room) {
        return out_of_memory(error);
    }
    b->encoded.size = offset;
    TRY(karst_world_encode_edit(b->world, edit, room, size, &size, error));
    karst_edit_info *info = &b->waiting[b->waiting_count];
    TRY(karst_world_inspect_edit(b->world, room, size, info, error));
    const uint32_t step = b->count > 0 ? b->entries[b->count - 1].step + !b->continues_step : 0;
    b->entries[b->count++] =
        (entry){0, (uint32_t)offset, size & INT32_MAX, !b->continues_step, step, effort_of(info)};
    b->encoded.size += size;
    b->continues_step = b->depth > 0;
    if (++b->waiting_count == SCHEDULE_MOST_TOGETHER || !b->continues_step) {
        give_turns(b);
    }
    return KARST_OK;
}

void batch_begin_group(batch *b) {
    b->depth++;
}

void batch_end_group(batch *b) {
    if (--b->depth == 0) {
        b->continues_step = false;
        give_turns(b);
    }
}

bool batch_is_in_group(const batch *b) {
    return b->depth > 0;
}

bool batch_is_full(const batch *b) {
    return b->count >= b->limit || b->encoded.size >= BYTES_LIMIT || schedule_is_full(&b->plan);
}

// Keeps the world's queue short, and lets it pack and save.
static karst_result catch_up(batch *b, karst_error *error) {
    const double start = clock_seconds();
    TRY(karst_world_finish_edits(b->world, error));
    TRY(karst_world_update(b->world, error));
    const double now = clock_seconds();
    if (now - start > SLOW_SECONDS) {
        b->queue_limit = MAX(b->queue_limit / 2, SHORTEST_QUEUE);
    } else if (b->edits_since_update >= b->queue_limit) {
        b->queue_limit = MIN(b->queue_limit * 2, LONGEST_QUEUE);
    }
    b->edits_since_update = 0;
    b->next_update = now + UPDATE_SECONDS;
    if (b->stop_at == 0 && interrupt_check(NULL) < 0) {
        b->stop_at = start + GRACE_SECONDS;
    }
    return now > b->stop_at && !b->is_merging ? interrupt_check(error) : KARST_OK;
}

static void end_step(batch *b) {
    if (b->is_step_open) {
        karst_world_end_group(b->world);
        b->is_step_open = false;
    }
}

static int compare_turns(const void *first, const void *second) {
    const entry *a = first, *b = second;
    return a->turn != b->turn ? (a->turn < b->turn ? -1 : 1) : (a->offset < b->offset ? -1 : 1);
}

static void begin_step(batch *b) {
    end_step(b);
    karst_world_begin_group(b->world);
    b->is_step_open = true;
}

// Applies whole steps, or a piece of one, in the order of their turns. The world saves nothing
// inside a group, so a new one begins after each update, as soon as no step is half applied.
static karst_result apply_sorted(batch *b, size_t first, size_t end, karst_error *error) {
    if (b->entries[first].starts_step) {
        end_step(b);
        // A lone edit is spared a group, which copies each chunk that it changes.
        if (end - first > 1 || (end == b->count && b->continues_step)) {
            begin_step(b);
        }
    }
    qsort(b->entries + first, end - first, sizeof *b->entries, compare_turns);
    for (size_t i = first; i < end; i++) {
        b->step_ends[b->entries[i].step] = (uint32_t)i + 1;
    }
    size_t whole_at = 0; // Where all the steps that have begun will have ended.
    bool has_updated = false;
    for (size_t i = first; i < end; i++) {
        const entry *each = &b->entries[i];
        if (b->edits_since_update++ >= b->queue_limit || clock_seconds() > b->next_update) {
            TRY(catch_up(b, error));
            has_updated = true;
        }
        if (has_updated && i > first && i == whole_at) {
            begin_step(b);
            has_updated = false;
        }
        whole_at = MAX(whole_at, b->step_ends[each->step]);
        TRY(karst_world_apply_edit(b->world, (uint8_t *)b->encoded.data + each->offset, each->size,
                                   KARST_ANY_EDIT_SIZE, NULL, error));
    }
    return KARST_OK;
}

// The entry that starts the last UNDO_DEPTH steps, unless too few come before it to be worth
// merging.
static size_t count_mergeable(const batch *b) {
    size_t first = b->count;
    for (size_t steps = 0; first > 0 && steps < UNDO_DEPTH;) {
        steps += b->entries[--first].starts_step;
    }
    const size_t chunks = b->plan.chunk_count;
    return first > MANY_EDITS || (chunks > FEW_CHUNKS && first > 2 * chunks) ? first : 0;
}

static size_t end_of_step(const batch *b, size_t first) {
    size_t end = first + 1;
    while (end < b->count && !b->entries[end].starts_step) {
        end++;
    }
    return end;
}

// Takes whole steps while they fit, and more if a cut would waste much time or leave a stub. A step
// that is too long for any slice has one of its own, as has one that an earlier batch began.
static size_t end_of_slice(batch *b, size_t first, size_t limit, double *spent) {
    ledger_start_slice(&b->book);
    size_t end = first;
    bool is_first_alone = false;
    for (*spent = 0; end < limit; *spent = b->book.spent) {
        const bool may_end = end - first <= limit - end && !ledger_is_wasteful(&b->book);
        const size_t next = end_of_step(b, end);
        for (size_t i = end; i < next; i++) {
            ledger_add(&b->book, b->entries[i].turn, b->entries[i].cost);
        }
        const bool is_long = b->book.spent - *spent > b->slice_effort;
        if (end > first &&
            (is_long || is_first_alone || (may_end && b->book.spent > b->slice_effort))) {
            break;
        }
        is_first_alone = is_long || !b->entries[end].starts_step;
        end = next;
    }
    return end;
}

// Edits change places only within a slice, so a signal always leaves the start of the script.
static karst_result apply_merged(batch *b, size_t count, karst_error *error) {
    memset(&b->book, 0, sizeof b->book);
    for (size_t i = 0; i < count; i++) {
        ledger_expect(&b->book, b->entries[i].turn);
    }
    for (size_t first = 0, end; first < count; first = end) {
        double spent;
        end = end_of_slice(b, first, count, &spent);
        const double start = clock_seconds();
        b->is_merging = end > end_of_step(b, first);
        TRY(apply_sorted(b, first, end, error));
        end_step(b);
        karst_world_clear_history(b->world);
        b->is_merging = false;
        TRY(catch_up(b, error));
        if (spent > b->slice_effort / 2) {
            const double fitting = spent * SLICE_SECONDS / (clock_seconds() - start);
            b->slice_effort = MAX(MIN(fitting, 2 * b->slice_effort), LEAST_SLICE_EFFORT);
        }
    }
    return KARST_OK;
}

karst_result batch_apply(batch *b, bool keeps_history, karst_error *error) {
    give_turns(b);
    const size_t merged = keeps_history ? 0 : count_mergeable(b);
    TRY(merged ? apply_merged(b, merged, error) : KARST_OK);
    for (size_t first = merged, end; first < b->count; first = end) {
        end = end_of_step(b, first);
        TRY(apply_sorted(b, first, end, error));
    }
    if (!b->continues_step) {
        end_step(b);
    }
    if (b->count >= b->limit) {
        b->limit = MIN(b->limit * GROWTH, LAST_LIMIT);
    }
    if (b->count > 0) {
        schedule_clear(&b->plan);
    }
    b->count = b->encoded.size = b->strays = 0;
    return catch_up(b, error);
}
