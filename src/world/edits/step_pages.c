// Steps come by the million, and queued ones end in the order of their chunks. An allocator would
// miss the cache several times to free each one, so they are kept in pages.
#include "base/memory.h"
#include "world/edits/history.h"

enum { STEPS_PER_PAGE = 64 };

struct step_page {
    history_step steps[STEPS_PER_PAGE];
    uint64_t used;              // A bit for each step.
    step_page *previous, *next; // Among those that have room.
};

static void list_page(history *past, step_page *page) {
    page->previous = NULL;
    page->next = past->roomy_pages;
    if (page->next) {
        page->next->previous = page;
    }
    past->roomy_pages = page;
}

static void unlist_page(history *past, const step_page *page) {
    *(page->previous ? &page->previous->next : &past->roomy_pages) = page->next;
    if (page->next) {
        page->next->previous = page->previous;
    }
}

history_step *karst_step_allocate(history *past) {
    step_page *page = past->roomy_pages;
    if (!page) {
        page = memory_allocate(past->allocator, sizeof *page);
        if (!page) {
            return NULL;
        }
        page->used = 0;
        list_page(past, page);
    }
    const int slot = __builtin_ctzll(~page->used);
    page->used |= (uint64_t)1 << slot;
    if (page->used == UINT64_MAX) {
        unlist_page(past, page);
    }
    page->steps[slot] = (history_step){.slot = (uint8_t)slot};
    return &page->steps[slot];
}

void karst_step_release(history *past, history_step *step) {
    step_page *page = (step_page *)(step - step->slot);
    if (page->used == UINT64_MAX) {
        list_page(past, page);
    }
    page->used ^= (uint64_t)1 << step->slot;
    if (page->used == 0) {
        unlist_page(past, page);
        memory_release(past->allocator, page);
    }
}
