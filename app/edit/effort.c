#include "edit/effort.h"

#include "edit/schedule.h"

#define MOST_WASTE 1.5 // A slice may take this many times its share of the whole batch's time.

enum {
    GROUND_FACTOR = 4,     // Ground takes this many times as long as blocks.
    EDITS_PER_CHUNK = 256, // So many of the smallest take as long as one chunk.
};

static float chunks_across(int32_t low, int32_t high) {
    return (float)(high - low + KARST_CHUNK_SIZE - 1) / KARST_CHUNK_SIZE; // On average.
}

effort effort_of(const karst_edit_info *edit) {
    const karst_int3 low = edit->bounds.min, high = edit->bounds.max;
    const float factor = is_of_blocks(edit) ? 1 : GROUND_FACTOR;
    const float volume =
        (float)(high.x - low.x) * (float)(high.y - low.y) * (float)(high.z - low.z);
    return (effort){factor * (1.0F / EDITS_PER_CHUNK + volume / KARST_CHUNK_VOLUME),
                    factor * chunks_across(low.x, high.x) * chunks_across(low.y, high.y) *
                        chunks_across(low.z, high.z)};
}

static ledger_slot *slot_of(ledger *book, uint64_t turn) {
    return &book->turns[(turn * 0x9e3779b97f4a7c15U >> 32) % LEDGER_SLOTS];
}

void ledger_expect(ledger *book, uint64_t turn) {
    slot_of(book, turn)->edits++;
}

void ledger_start_slice(ledger *book) {
    book->slice++;
    book->spent = book->least = 0;
}

void ledger_add(ledger *book, uint64_t turn, effort cost) {
    ledger_slot *slot = slot_of(book, turn);
    book->spent += cost.own + (slot->slice == book->slice ? 0 : cost.shared);
    book->least += cost.own + cost.shared / (float)slot->edits;
    slot->slice = book->slice;
}

bool ledger_is_wasteful(const ledger *book) {
    return book->spent > MOST_WASTE * book->least;
}
