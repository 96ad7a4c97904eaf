// Steps come by the million, and queued ones end in the order of their chunks. An allocator would
// miss the cache several times to free each one, so they are kept in pages.
#include "base/memory.h"
#include "world/edits/history.h"

enum { STEPS_PER_PAGE = 64 };

struct step_page {
    history_step steps[STEPS_PER_PAGE];
    uint64_t used;              // A bit for each step.
    step_page *previous, *next; // Among the roomy ones.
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

static step_page *take_page(history *past) {
    step_page *page = past->roomy_pages;
    if (page) {
        unlist_page(past, page);
    } else if ((page = memory_allocate(past->allocator, sizeof *page))) {
        page->used = 0;
    }
    return page;
}

history_step *karst_step_allocate(history *past) {
    step_page *page = past->filling ? past->filling : take_page(past);
    if (!page) {
        return NULL;
    }
    const int slot = __builtin_ctzll(~page->used);
    page->used |= (uint64_t)1 << slot;
    past->filling = page->used == UINT64_MAX ? NULL : page;
    page->steps[slot] = (history_step){.slot = (uint8_t)slot};
    return &page->steps[slot];
}

// A full page is filled again only once half of it is free. Put in thinner gaps, a few new steps
// would keep many pages from being freed.
void karst_step_release(history *past, history_step *step) {
    step_page *page = (step_page *)(step - step->slot);
    page->used ^= (uint64_t)1 << step->slot;
    if (page->used == 0) {
        if (page == past->filling) {
            past->filling = NULL;
        } else {
            unlist_page(past, page);
        }
        memory_release(past->allocator, page);
    } else if (page != past->filling && __builtin_popcountll(page->used) == STEPS_PER_PAGE / 2) {
        list_page(past, page);
    }
}
