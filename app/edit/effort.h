// Guesses at how long edits take, by which a batch is cut into slices that a signal can wait for.
// Effort is counted in chunks of blocks that are loaded, packed and saved.
#ifndef APP_EDIT_EFFORT_H
#define APP_EDIT_EFFORT_H

#include "karst/network.h"

typedef struct effort {
    float own;
    float shared; // Spent once for all the edits of a slice that have the same turn.
} effort;

effort effort_of(const karst_edit_info *edit);

enum { LEDGER_SLOTS = 1 << 17 };

typedef struct ledger_slot {
    uint32_t edits; // In the whole batch.
    uint32_t slice; // The last to have had any.
} ledger_slot;

// Start with all zeros, and expect each edit of the batch before the first slice.
typedef struct ledger {
    ledger_slot turns[LEDGER_SLOTS]; // A hash table, where a clash only makes a guess too low.
    uint32_t slice;
    double spent; // On the slice so far.
    double least; // What its edits would take as part of the whole batch.
} ledger;

void ledger_expect(ledger *book, uint64_t turn);
void ledger_start_slice(ledger *book);
void ledger_add(ledger *book, uint64_t turn, effort cost);

// Whether ending the slice here would throw away too much of what merging gains.
bool ledger_is_wasteful(const ledger *book);

#endif
