#include "io/export/scribe.h"

#include "base/memory.h"
#include "io/file.h"

#include <pthread.h>

enum { PAGE_COUNT = 16 }; // Enough for either thread to work through a time slice of the other.

typedef struct page {
    char bytes[SCRIBE_PAGE_SIZE];
    uint64_t offset;
    size_t size;
} page;

struct scribe {
    page *pages; // A ring.
    int file;
    pthread_t thread;

    pthread_mutex_t lock;   // Guards all that follows.
    pthread_cond_t changed; // At most one of the two threads is ever waiting.
    uint64_t filled, written;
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
        const page *next = &helper->pages[helper->written % PAGE_COUNT];
        pthread_mutex_unlock(&helper->lock);
        if (failure.code == KARST_OK) {
            karst_file_write(helper->file, next->offset, next->bytes, next->size, &failure);
        }
        pthread_mutex_lock(&helper->lock);
        helper->failure = failure;
        helper->written++;
        pthread_cond_signal(&helper->changed);
    }
    pthread_mutex_unlock(&helper->lock);
    return NULL;
}

static void free_scribe(scribe *helper, const karst_allocator *allocator) {
    pthread_cond_destroy(&helper->changed);
    pthread_mutex_destroy(&helper->lock);
    memory_release(allocator, helper->pages);
    memory_release(allocator, helper);
}

karst_result karst_scribe_create(int file, const karst_allocator *allocator, scribe **created,
                                 char **first_page, karst_error *error) {
    scribe *helper = memory_allocate(allocator, sizeof *helper);
    if (!helper) {
        return out_of_memory(error);
    }
    *helper = (scribe){memory_allocate(allocator, PAGE_COUNT * sizeof(page)), .file = file};
    pthread_mutex_init(&helper->lock, NULL);
    pthread_cond_init(&helper->changed, NULL);
    const bool has_pages = helper->pages;
    if (!has_pages || pthread_create(&helper->thread, NULL, write_pages, helper) != 0) {
        free_scribe(helper, allocator);
        return has_pages ? FAIL(error, KARST_ERROR_SYSTEM, "cannot start a thread to write it")
                         : out_of_memory(error);
    }
    *created = helper;
    *first_page = helper->pages[0].bytes;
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
    page *full = &helper->pages[helper->filled++ % PAGE_COUNT];
    full->offset = offset;
    full->size = size;
    pthread_cond_signal(&helper->changed);
    wait_for_backlog(helper, PAGE_COUNT - 1, failure);
    char *next = helper->pages[helper->filled % PAGE_COUNT].bytes;
    pthread_mutex_unlock(&helper->lock);
    return next;
}

void karst_scribe_wait(scribe *helper, karst_error *failure) {
    pthread_mutex_lock(&helper->lock);
    wait_for_backlog(helper, 0, failure);
    pthread_mutex_unlock(&helper->lock);
}
