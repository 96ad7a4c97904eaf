// A world's way to its store. A change travels through these files in turn:
//
//     seals.c     takes a version of each changed chunk and blob, while no group is half applied
//     writer.c    has those compressed and, on a thread of its own, written all at once
//     job_save.c  is that write. Afterwards the chunks' bytes are dropped from memory
//
// catalogue.c and reading.c bring them back, and damage.c reports those that do not come.
#ifndef KARST_WORLD_SAVING_SAVING_H
#define KARST_WORLD_SAVING_SAVING_H

#include "world/edits/history.h"
#include "world/saving/catalogue.h"

#include <string.h>

// Each version is a buffer of its name, a zero and its bytes.
typedef struct blob {
    const char *latest;
    bool is_in_group;     // The latest waits for the open group to end.
    const char *deferred; // NULL unless it waits for the seal after the next.
    const char *unsealed; // NULL unless it waits for a seal.
    const char *sealed;   // NULL unless it waits for a write.
} blob;

// Those that are not durable yet, in the order of their names.
typedef struct blob_list {
    blob *items;
    size_t count;
    size_t in_group, unsealed, sealed;
} blob_list;

typedef enum write_stage { WRITE_IDLE, WRITE_PACKING, WRITE_RUNNING } write_stage;

typedef struct saving {
    catalogue stored;
    edited_chunk *damaged, *last_damaged; // Those not yet reported.

    edited_chunk *unsealed, *sealed;
    size_t sealed_count;
    size_t packed_since_write; // Unsaved chunks that edits have left alone.
    blob_list blobs;

    uint32_t holds;    // Each forbids a seal: steps that are half applied, or that a blob awaits,
    bool group_holds;  // and the open group, once it has changed anything.
    bool is_overdue;   // They have held up a write, so no edit may pass the queue and prolong that,
    bool defers_blobs; // and a blob that is set now is left for the seal after the next.

    workers writer;
    bool has_claim, has_writer;
    write_stage stage;
    size_t packs_awaited;
    job *write; // The one that is running.
    double not_before;
    karst_error failure; // Of the last write.
} saving;

static inline bool writes_to_store(const karst_world_desc *desc) {
    return desc->store.write;
}

static inline bool has_unsealed(const saving *state) {
    return state->unsealed || state->blobs.unsealed > 0;
}

static inline const char *blob_bytes(const char *version) {
    return version + strlen(version) + 1;
}

static inline size_t blob_size(const char *version) {
    return karst_buffer_size(version) - (size_t)(blob_bytes(version) - version);
}

// seals.c
void karst_note_unsaved(saving *state, edited_chunk *chunk);
// Does nothing while anything holds it off.
void karst_seal(karst_world *world);
// Seals for a write that is due or, failing that, sees to it that the holds come to an end.
void karst_seal_soon(karst_world *world);
// Whether the open group must leave its edits in the queue, behind earlier ones that are still
// there. Those could otherwise be saved only with the group, which may never end.
bool karst_group_must_wait(const karst_world *world);
// Call one before changing anything that must not be saved until any open group has ended, or until
// a step has nothing left to apply.
void karst_hold_for_group(karst_world *world);
void karst_hold_for_step(karst_world *world, history_step *step);
void karst_release_if_whole(karst_world *world, history_step *step);
// Takes back a version that could not be written, unless a newer one is sealed.
void karst_seal_again(saving *state, edited_chunk *chunk, chunk_source *unwritten);
// Takes note of a chunk's new `packed`, which is of the version given.
void karst_seal_packed(karst_world *world, edited_chunk *chunk, uint32_t version);
// Drops a chunk's bytes from memory if the store has them.
void karst_shed_if_durable(karst_world *world, edited_chunk *chunk);

// blobs.c
// Passes on the versions that were set in the group that has just ended.
void karst_blobs_end_group(karst_world *world);
// Makes the deferred versions the next to be sealed.
void karst_blobs_catch_up(karst_world *world);
void karst_blobs_seal(karst_world *world);
// Moves the sealed versions to a job with room for them.
void karst_blobs_take_sealed(blob_list *blobs, job *write);
// One of these follows each write.
void karst_blobs_forget_saved(karst_world *world, const job *write);
void karst_blobs_seal_again(blob_list *blobs, const job *write);
// A reference to a blob's latest version, which has no bytes if there is no such blob.
karst_result karst_blob_fetch(karst_world *world, const char *name, const char **version,
                              karst_error *error);
void karst_blobs_finish(karst_world *world);

// writer.c
karst_result karst_saving_start(karst_world *world, karst_error *error);
void karst_saving_advance(karst_world *world);
// Writes all that can be sealed, and waits for it.
karst_result karst_write_now(karst_world *world, karst_error *error);
void karst_saving_finish(karst_world *world);

// flush.c
// As karst_world_finish_edits, but the failure of a job that no edit needs does not stop it.
karst_result karst_insist_on_edits(karst_world *world, karst_error *error);
// Applies the queued edits first.
karst_result karst_save_all(karst_world *world, karst_error *error);

// job_save.c
// A job with room for so many sources and blobs, or NULL.
job *karst_save_job_create(heap *memory, const karst_store *to, size_t sources, size_t blobs);

// damage.c
void karst_adopt_damage(karst_world *world, const job *work);

#endif
