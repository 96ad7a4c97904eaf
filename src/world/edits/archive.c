#include "world/edits/archive.h"

typedef struct branch {
    table_entry entry;
    table_entry *children[8];
} branch;

static table_entry **slot_in(branch *parent, karst_int3 child) {
    return &parent->children[(child.x & 1) | (child.z & 1) << 1 | (child.y & 1) << 2];
}

static bool is_bare(const branch *fork) {
    for (int i = 0; i < 8; i++) {
        if (fork->children[i]) {
            return false;
        }
    }
    return true;
}

// Removes a record, and each branch above it that is left bare.
static void prune(archive *chunks, table_entry *entry) {
    while (entry) {
        branch *parent = table_find(&chunks->records, coarser(entry->place, 1), entry->level + 1);
        if (parent) {
            *slot_in(parent, entry->place) = NULL;
        }
        karst_table_remove(&chunks->records, entry);
        entry = parent && is_bare(parent) ? &parent->entry : NULL;
    }
}

edited_chunk *karst_archive_obtain(archive *chunks, karst_int3 place) {
    table_entry *entry = table_find(&chunks->records, place, 0);
    if (entry) {
        return (edited_chunk *)entry;
    }
    for (int32_t level = ARCHIVE_LEVELS; level >= 0; level--) {
        branch *parent = (branch *)entry;
        entry = karst_table_obtain(&chunks->records, coarser(place, level), level,
                                   level ? sizeof(branch) : sizeof(edited_chunk));
        if (!entry) {
            prune(chunks, parent && is_bare(parent) ? &parent->entry : NULL);
            return NULL;
        }
        if (parent) {
            *slot_in(parent, entry->place) = entry;
        }
    }
    return (edited_chunk *)entry;
}

void karst_archive_remove(archive *chunks, edited_chunk *chunk) {
    prune(chunks, &chunk->entry);
}

static bool release_record(void *memory, void *record) {
    if (((table_entry *)record)->level == 0) {
        edited_chunk *chunk = record;
        karst_voxels_release(memory, &chunk->awake);
        karst_packed_release(memory, &chunk->packed);
        karst_source_release(memory, &chunk->sealed);
        karst_buffer_release(memory, chunk->damage_cause);
    }
    return false;
}

void karst_archive_finish(archive *chunks, heap *memory) {
    karst_table_filter(&chunks->records, release_record, memory);
    karst_table_finish(&chunks->records);
}

void karst_archive_walk(const archive *chunks, karst_box box, archive_walk *walk) {
    walk->chunks = chunks;
    walk->box = box;
    walk->roots =
        chunks->edited && !box_is_empty(box) ? box_coarser(box, ARCHIVE_LEVELS) : (karst_box){0};
    walk->next_root = walk->roots.min;
    walk->depth = 0;
    if (!box_is_empty(walk->roots) && box_volume(box) == 1) {
        walk->unvisited[walk->depth++] = table_find(&chunks->records, box.min, 0);
        walk->roots = (karst_box){0};
    }
}

edited_chunk *karst_archive_next(archive_walk *walk) {
    while (walk->depth > 0 || box_holds(walk->roots, walk->next_root)) {
        table_entry *entry;
        if (walk->depth > 0) {
            entry = walk->unvisited[--walk->depth];
        } else {
            entry = table_find(&walk->chunks->records, walk->next_root, ARCHIVE_LEVELS);
            walk->next_root = box_next(walk->roots, walk->next_root);
        }
        if (!entry || !box_holds(box_coarser(walk->box, entry->level), entry->place)) {
            continue;
        }
        if (entry->level == 0 && ((edited_chunk *)entry)->layers) {
            return (edited_chunk *)entry;
        }
        for (int i = 0; entry->level > 0 && i < 8; i++) {
            walk->unvisited[walk->depth] = ((branch *)entry)->children[i];
            walk->depth += walk->unvisited[walk->depth] != NULL;
        }
    }
    return NULL;
}

static chunk_source source_of(const edited_chunk *chunk, bool awake, bool packed) {
    return (chunk_source){.chunk = chunk->entry.place,
                          .awake = awake ? karst_voxels_share(&chunk->awake) : (voxels){0},
                          .packed =
                              packed ? karst_packed_share(&chunk->packed) : (packed_layers){0},
                          .layers = chunk->layers,
                          .touched = chunk->touched,
                          .version = chunk->version};
}

chunk_source karst_archive_latest(const edited_chunk *chunk) {
    const bool lags = chunk->is_unpacked || is_packing(chunk);
    return source_of(chunk, lags, !lags);
}

static uint64_t bytes_held(const packed_layers *packed) {
    return karst_buffer_size(packed->record) + karst_buffer_size(packed->digest);
}

void karst_archive_exchange(archive *chunks, edited_chunk *chunk, packed_layers *other) {
    const packed_layers old = chunk->packed;
    chunks->packed_bytes = chunks->packed_bytes - bytes_held(&old) + bytes_held(other);
    chunk->packed = *other;
    *other = old;
}

size_t karst_archive_share(const archive *chunks, karst_box box, int32_t level,
                           chunk_source *sources) {
    archive_walk walk;
    karst_archive_walk(chunks, box, &walk);
    size_t count = 0;
    for (const edited_chunk *chunk; (chunk = karst_archive_next(&walk));) {
        if (!level_needs(level, &chunk->packed)) {
            continue;
        }
        if (sources) {
            sources[count] = source_of(chunk, level <= 1, true);
        }
        count++;
    }
    return count;
}
