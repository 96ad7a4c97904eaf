#include "io/export/scribe.h"

#include "base/memory.h"
#include "io/file.h"

#include <pthread.h>

enum { PAGE_COUNT = 16 }; // Enough for either thread to work through a time slice of the other.

typedef struct full_page {
    char *bytes;
    uint64_t offset;
    size_t size;
} full_page;

struct scribe {
    char *memory;
    int file;
    pthread_t thread;
    char *in_hand; // The caller's page.

    pthread_mutex_t lock;        // Guards all that follows.
    pthread_cond_t changed;      // At most one of the two threads is ever waiting.
    full_page queue[PAGE_COUNT]; // A ring.
    uint64_t filled, written;
    char *spares[PAGE_COUNT]; // A stack, so that only as many pages are ever touched as are needed.
    size_t spare_count;
    karst_error failure;
    bool is_stopping;
};

static void *write_pages(void *argument) {
    scribe *helper = argument;
    karst_error failure = {0};
    pthread_mutex_lock(&helper->lock);
    while (!helper->is_stopping) {
        if (helper->written == helper->filled) {
            pthread_cond_wait(&helper->changed, &helper->lock);
            continue;
        }
        const full_page next = helper->queue[helper->written % PAGE_COUNT];
        pthread_mutex_unlock(&helper->lock);
        if (failure.code == KARST_OK) {
            karst_file_write(helper->file, next.offset, next.bytes, next.size, &failure);
        }
        pthread_mutex_lock(&helper->lock);
        helper->failure = failure;
        helper->spares[helper->spare_count++] = next.bytes;
        helper->written++;
        pthread_cond_signal(&helper->changed);
    }
    pthread_mutex_unlock(&helper->lock);
    return NULL;
}

static void free_scribe(scribe *helper, const karst_allocator *allocator) {
    pthread_cond_destroy(&helper->changed);
    pthread_mutex_destroy(&helper->lock);
    memory_release(allocator, helper->memory);
    memory_release(allocator, helper);
}

static bool make_pages(scribe *helper, const karst_allocator *allocator) {
    helper->in_hand = helper->memory = memory_allocate(allocator, PAGE_COUNT * PAGE_ROOM);
    for (size_t page = 1; helper->memory && page < PAGE_COUNT; page++) {
        helper->spares[helper->spare_count++] = helper->memory + page * PAGE_ROOM;
    }
    return helper->memory != NULL;
}

karst_result karst_scribe_create(int file, const karst_allocator *allocator, scribe **created,
                                 char **first_page, karst_error *error) {
    scribe *helper = memory_allocate(allocator, sizeof *helper);
    if (!helper) {
        return out_of_memory(error);
    }
    *helper = (scribe){.file = file};
    pthread_mutex_init(&helper->lock, NULL);
    pthread_cond_init(&helper->changed, NULL);
    const bool has_pages = make_pages(helper, allocator);
    if (!has_pages || pthread_create(&helper->thread, NULL, write_pages, helper) != 0) {
        free_scribe(helper, allocator);
        return has_pages ? FAIL(error, KARST_ERROR_SYSTEM, "cannot start a thread to write it")
                         : out_of_memory(error);
    }
    *created = helper;
    *first_page = helper->in_hand;
    return KARST_OK;
}

void karst_scribe_destroy(scribe *helper, const karst_allocator *allocator) {
    pthread_mutex_lock(&helper->lock);
    helper->is_stopping = true;
    pthread_cond_signal(&helper->changed);
    pthread_mutex_unlock(&helper->lock);
    pthread_join(helper->thread, NULL);
    free_scribe(helper, allocator);
}

// Called with the lock held.
static void wait_for_backlog(scribe *helper, uint64_t pages, karst_error *failure) {
    while (helper->filled - helper->written > pages) {
        pthread_cond_wait(&helper->changed, &helper->lock);
    }
    if (helper->failure.code != KARST_OK) {
        *failure = helper->failure;
    }
}

char *karst_scribe_turn_page(scribe *helper, uint64_t offset, size_t size, karst_error *failure) {
    pthread_mutex_lock(&helper->lock);
    helper->queue[helper->filled++ % PAGE_COUNT] = (full_page){helper->in_hand, offset, size};
    wait_for_backlog(helper, PAGE_COUNT - 1, failure);
    helper->in_hand = helper->spares[--helper->spare_count];
    pthread_mutex_unlock(&helper->lock);
    pthread_cond_signal(&helper->changed); // Any sooner, the thread would wake to a held lock.
    return helper->in_hand;
}

void karst_scribe_wait(scribe *helper, karst_error *failure) {
    pthread_mutex_lock(&helper->lock);
    wait_for_backlog(helper, 0, failure);
    pthread_mutex_unlock(&helper->lock);
}
