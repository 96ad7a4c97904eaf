// A thread that writes pages to a file in the order given, while the caller fills the next ones.
#ifndef KARST_IO_EXPORT_SCRIBE_H
#define KARST_IO_EXPORT_SCRIBE_H

#include "karst/base.h"

enum {
    PAGE_BYTES = 1 << 18,                  // The system takes whole, aligned pages fastest.
    RECORD_LIMIT = 1 << 12,                // What may be written past a page's end,
    PAGE_ROOM = PAGE_BYTES + RECORD_LIMIT, // and so the memory that one takes.
};

typedef struct scribe scribe;

// Gives the first page to fill.
karst_result karst_scribe_create(int file, const karst_allocator *allocator, scribe **created,
                                 char **first_page, karst_error *error);

// Drops the pages that are still waiting.
void karst_scribe_destroy(scribe *helper, const karst_allocator *allocator);

// Has the page in hand written at `offset`, and gives the next to fill, which may be the same.
// This and the next function set `*failure` once a write has failed, after which none is tried.
char *karst_scribe_turn_page(scribe *helper, uint64_t offset, size_t size, karst_error *failure);

// Returns once no page is waiting.
void karst_scribe_wait(scribe *helper, karst_error *failure);

#endif
