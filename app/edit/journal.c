#include "edit/journal.h"

#include "bytes.h"
#include "failure.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct place {
    karst_record_kind kind;
    karst_int3 chunk;
} place;

struct journal_entry {
    place key; // First, so that the tree compares entries as keys.
    uint32_t summary, old_summary;
    bytes old; // At the last commit, if it has changed since.
    bool is_changed;
    journal_entry *next_changed;
};

static int compare(const void *a, const void *b) {
    return memcmp(a, b, sizeof(place));
}

// NULL if memory runs out.
static journal_entry *obtain(journal *j, place key) {
    journal_entry **found = tfind(&key, &j->entries, compare);
    if (found) {
        return *found;
    }
    journal_entry *entry = malloc(sizeof *entry);
    if (entry) {
        *entry = (journal_entry){.key = key};
    }
    if (entry && !tsearch(entry, &j->entries, compare)) {
        free(entry);
        return NULL;
    }
    return entry;
}

static karst_result note_summaries(journal *j, const bytes *listed, karst_error *error) {
    const karst_stored_chunk *chunks = listed->data;
    for (size_t i = 0; i < listed->size / sizeof *chunks; i++) {
        journal_entry *entry = obtain(j, (place){KARST_RECORD_VOXELS, chunks[i].chunk});
        if (!entry) {
            return out_of_memory(error);
        }
        entry->summary = chunks[i].summary;
    }
    return KARST_OK;
}

static karst_result list_chunks(void *context, const karst_receiver *chunks, karst_error *error) {
    journal *j = context;
    bytes listed = {0};
    const karst_receiver own = bytes_receiver(&listed);
    karst_result result = j->behind.list(j->behind.context, &own, error);
    result = result < 0 ? result : note_summaries(j, &listed, error);
    result = result < 0 ? result : bytes_hand_over(listed.data, listed.size, chunks, error);
    free(listed.data);
    return result;
}

static karst_result read_record(void *context, const karst_record_key *key,
                                const karst_receiver *to, karst_error *error) {
    const journal *j = context;
    return j->behind.read(j->behind.context, key, to, error);
}

static karst_result remember(journal *j, const karst_record *record, karst_error *error) {
    journal_entry *entry = obtain(j, (place){record->key.kind, record->key.chunk});
    if (!entry) {
        return out_of_memory(error);
    }
    if (!entry->is_changed) {
        entry->old.size = 0;
        const karst_receiver old = bytes_receiver(&entry->old);
        const karst_result result = read_record(j, &record->key, &old, error);
        if (result == KARST_ERROR_FORMAT) { // The store sets it aside.
            entry->old.size = 0;
        } else if (result < 0) {
            return result;
        }
        entry->old_summary = entry->summary;
        entry->is_changed = true;
        entry->next_changed = j->changed;
        j->changed = entry;
        j->changed_count++;
    }
    entry->summary = record->summary;
    return KARST_OK;
}

static karst_result write_records(void *context, const karst_record *records, size_t count,
                                  karst_error *error) {
    journal *j = context;
    if (j->is_closed) {
        return KARST_OK;
    }
    for (size_t i = 0; i < count; i++) {
        if (records[i].key.kind != KARST_RECORD_BLOB) {
            TRY(remember(j, &records[i], error));
        }
    }
    TRY(j->behind.write(j->behind.context, records, count, error));
    j->has_written = true;
    return KARST_OK;
}

static karst_result claim(void *context, const struct karst_world_desc *world, karst_error *error) {
    const journal *j = context;
    return j->behind.claim(j->behind.context, world, error);
}

static void release(void *context) {
    const journal *j = context;
    j->behind.release(j->behind.context);
}

karst_store journal_store(journal *j) {
    return (karst_store){.list = list_chunks,
                         .read = read_record,
                         .write = write_records,
                         .claim = claim,
                         .release = release,
                         .context = j,
                         .has_fixed_terrain = j->behind.has_fixed_terrain};
}

void journal_commit(journal *j) {
    for (journal_entry *entry = j->changed; entry; entry = entry->next_changed) {
        free(entry->old.data);
        entry->old = (bytes){0};
        entry->is_changed = false;
    }
    j->changed = NULL;
    j->changed_count = 0;
    j->has_written = false;
}

karst_result journal_roll_back(journal *j, karst_error *error) {
    if (!j->has_written || j->changed_count == 0) {
        return KARST_OK;
    }
    karst_record *records = calloc(j->changed_count, sizeof *records), *next = records;
    if (!records) {
        return out_of_memory(error);
    }
    for (const journal_entry *entry = j->changed; entry; entry = entry->next_changed) {
        *next++ = (karst_record){.key = {.kind = entry->key.kind, .chunk = entry->key.chunk},
                                 .bytes = entry->old.data,
                                 .size = entry->old.size,
                                 .summary = entry->old_summary};
    }
    const karst_result result =
        j->behind.write(j->behind.context, records, j->changed_count, error);
    free(records);
    return result;
}

void journal_free(journal *j) {
    while (j->entries) {
        journal_entry *entry = *(journal_entry **)j->entries; // A node starts with its item.
        tdelete(entry, &j->entries, compare);
        free(entry->old.data);
        free(entry);
    }
}
