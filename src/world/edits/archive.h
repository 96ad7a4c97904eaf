// Every chunk that has been edited, whether or not any viewer is near it. A chunk is awake, with
// arrays that edits change in place, or asleep, with only its compressed layers.
#ifndef KARST_WORLD_EDITS_ARCHIVE_H
#define KARST_WORLD_EDITS_ARCHIVE_H

#include "world/job.h"
#include "world/table.h"

// What a change of cells has led to, besides a new mesh of its own chunk.
enum {
    EFFECT_FACES = 1 << 0, // Those of the blocks around it may be hidden, shown or shaded.
    EFFECT_LIGHT = 1 << 1,
    EFFECT_SHADOW = 1 << 2,
};

typedef struct edited_chunk {
    table_entry entry;
    voxels awake; // Whole or unknown. Its bits and lamps lag behind in `changed`.
    packed_layers packed;
    job *work;
    uint32_t layers;        // Bit i: layer i has been edited. 0 while it only waits for an edit.
    karst_box touched;      // Holds every cell that an edit has changed.
    uint32_t version;       // Counts its changes.
    uint32_t queued;        // The queued edits that touch it.
    list_node *last_queued; // The last of those, if there are any.
    bool is_unpacked;       // It has changed since its last pack began.

    // From when an edit wants it until it sleeps, it is in the list of active chunks.
    bool is_active;
    struct edited_chunk *next_active;
    uint64_t wanted_at; // The turn in which an edit last did.

    // From an edit until the world has caught up, it is in the list of changed chunks.
    karst_box changed;
    uint32_t changed_layers;
    uint32_t effects; // EFFECT_* bits, known so far.
    struct edited_chunk *next_changed;

    // On its way to the store, it may be in all three stages at once, with three versions.
    bool is_unsealed, is_being_written;
    chunk_source sealed;
    struct edited_chunk *next_unsealed, *next_sealed;

    // Each has a bit for each kind of record: damaged in the store now, and yet to be told.
    uint32_t damage, unreported_damage;
    const char *damage_cause; // A buffer, if the store gave one.
    struct edited_chunk *next_damaged;
} edited_chunk;

// Branches above the chunks form a sparse octree, which finds those in a box.
enum { ARCHIVE_LEVELS = 12 };

typedef struct archive {
    table records; // Chunks at level 0, and branches.
    uint64_t edited, packed_bytes;
} archive;

static inline edited_chunk *archive_find(const archive *chunks, karst_int3 place) {
    return table_find(&chunks->records, place, 0);
}

static inline bool is_awake(const edited_chunk *chunk) {
    return chunk && chunk->awake.detail == VOXELS_WHOLE;
}

static inline bool is_packing(const edited_chunk *chunk) {
    return chunk->work && chunk->work->kind == JOB_PACK;
}

static inline bool is_sealed(const edited_chunk *chunk) {
    return chunk->sealed.layers;
}

// Above level 1 a job needs only the digests that show at its level or just below.
static inline bool level_needs(int32_t level, const packed_layers *packed) {
    return level <= 1 || packed->digest_levels >> (level - 1) & 3;
}

// References to a chunk as it is now: compressed if that is up to date, and otherwise awake.
chunk_source karst_archive_latest(const edited_chunk *chunk);

// Swaps a chunk's compressed form for another.
void karst_archive_exchange(archive *chunks, edited_chunk *chunk, packed_layers *other);

// Finds a chunk, or adds one that is asleep and unedited. NULL if memory runs out.
edited_chunk *karst_archive_obtain(archive *chunks, karst_int3 place);

// The chunk must hold nothing.
void karst_archive_remove(archive *chunks, edited_chunk *chunk);

void karst_archive_finish(archive *chunks, heap *memory);

// A search for the edited chunks in a box of chunks.
typedef struct archive_walk {
    const archive *chunks;
    karst_box box, roots;
    karst_int3 next_root;
    size_t depth;
    table_entry *unvisited[8 * ARCHIVE_LEVELS];
} archive_walk;

void karst_archive_walk(const archive *chunks, karst_box box, archive_walk *walk);

// NULL when there are no more.
edited_chunk *karst_archive_next(archive_walk *walk);

// Counts the edited chunks in a box that a job of a detail level needs and, unless `sources` is
// NULL, gives it references to each.
size_t karst_archive_share(const archive *chunks, karst_box box, int32_t level,
                           chunk_source *sources);

#endif
