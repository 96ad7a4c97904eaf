// A world's edits. One travels through these files in turn:
//
//     submit.c    applies it at once if it can, and enters it in history.c
//     queue.c     otherwise applies it when its chunks are awake; a large one in parts.c
//     rims.c      keeps what the parts of an edit read of each other
//     runs.c      keeps queued edits of single blocks compact
//     waking.c    gives chunks arrays to edit, and later has them compressed
//     patches.c   works out all that it changes before changing anything
//     effects.c   in the next update: has refresh.c mend the bits, and finds what else is affected
//     shadows.c   mends the sky heights
//     relight.c   mends the light, or leaves that to the chunks' builds
//     stale.c     lists the chunks whose meshes or light all this has outdated
//     repairs.c   builds those again, and publishes the meshes as one batch
#ifndef KARST_WORLD_EDITS_EDITS_H
#define KARST_WORLD_EDITS_EDITS_H

#include "karst/lamps.h"
#include "voxel/edits/recipe.h"
#include "world/columns.h"
#include "world/edits/archive.h"
#include "world/edits/history.h"

struct launch;

typedef struct place_list {
    karst_int3 *places;
    size_t count;
} place_list;

typedef struct free_lamp {
    karst_lamp_id id;
    karst_int3 voxel;
    karst_glow glow;
} free_lamp;

typedef struct lamp_list {
    free_lamp *items;
    uint32_t count;
    karst_lamp_id last_id;
    karst_free_lamp *near; // Scratch for relighting.
} lamp_list;

// One batch is built at a time, from the chunks as they were when it started. What is edited
// meanwhile waits for the next, so later edits never restart one.
typedef struct repairs {
    place_list stale;  // Has every chunk that is stale, and perhaps some that no longer are.
    bool lacks_inputs; // The next batch is waiting for its surroundings to load.
    bool has_waited;   // A sky has come back since the last batch, so the next awaits no more.
    size_t building;   // The jobs of the batch that have yet to succeed or be cancelled.
    node_queue built, failed;
    bool just_committed;  // A batch has been published, and the next has had no chance to start.
    uint64_t last_notice; // The count of batches' notices at the end of the last one.
} repairs;

typedef struct edits {
    archive chunks;
    edited_chunk *active, *changed;
    size_t active_count;
    size_t settling;   // Active chunks that no viewer can query, and that will soon be asleep.
    size_t undigested; // Those whose latest edits have yet to reach the coarse levels.
    uint64_t turn;     // Counts updates.

    uint64_t last_number;
    node_queue queue, reports;
    size_t queued_in_runs;  // Edits that have no node of their own.
    uint64_t parts_applied; // From the queue, where a small edit is one part.
    uint32_t queued_replays;
    bool queue_lacks_room; // It loads no further ahead until some active chunks sleep.
    history past;
    byte_list staged;
    uint8_t *before, *changes, *decoded; // Scratch arrays of cells.
    karst_ground *rims;                  // Of the edit that is amid its parts.

    lamp_list lamps;
    place_list unsettled; // Columns whose skies lag behind.
    karst_box *relights;  // Each lies in one chunk, and holds cells that may change the light.
    size_t relight_count;
    bool relight_is_alone;      // No other change is waiting to be lit.
    bool relight_was_cut_short; // By a failure, so some light may be half mended.
    karst_lighter *lighter;
    repairs repairs;
} edits;

// With so many active chunks, each sleeps as soon as it can.
static inline bool is_crowded(const edits *state) {
    enum { CROWD = 256 };
    return state->active_count > CROWD;
}

// submit.c
// karst_world_edit, for a recipe.
karst_result karst_submit_recipe(karst_world *world, const recipe *edit, karst_edit_report *report,
                                 karst_error *error);
// Stages an edit, adds to any report and makes room for all that follows, so that committing it
// cannot fail. For this and for a replay, the chunks must be awake.
karst_result karst_prepare_edit(karst_world *world, const recipe *edit, history_step *step,
                                karst_edit_report *report, karst_error *error);
void karst_commit_edit(karst_world *world, history_step *step);
karst_result karst_replay(karst_world *world, byte_list patches, karst_error *error);

// parts.c
bool karst_needs_parts(const recipe *edit);
bool karst_patches_need_parts(byte_list patches);

// rims.c
static inline bool has_rims(const recipe *edit) {
    return edit->whole && edit->margin > 0;
}
// Puts back in `before` the cells that earlier parts have changed. False if memory runs out.
bool karst_recall_rims(edits *state, const recipe *part, const karst_allocator *allocator);
// Call it only once the part has been applied, so that one that fails can be tried again.
void karst_leave_rims(edits *state, const recipe *part);

// queue.c
// Each gives KARST_QUEUED, or fails and changes nothing. An edit's chunks must be in the archive.
karst_result karst_enqueue(karst_world *world, const recipe *edit, history_step *step,
                           const karst_edit_report *report, karst_error *error);
karst_result karst_enqueue_replay(karst_world *world, history_step *step, karst_error *error);
// Whether some parts of an edit have been applied, and not all.
bool karst_is_amid_parts(const edits *state);
// Applies the queued edits that can be, and loads what the next ones need.
karst_result karst_advance_queue(struct launch *started);
// Keeps what changes from now on from being saved before the edits that are queued now, but for
// those of the open group.
void karst_hold_for_queue(karst_world *world);
void karst_queue_finish(karst_world *world);

// waking.c
// KARST_OK if a chunk is awake or could be woken at once. If not, it is KARST_NOT_READY, and a job
// is started if there is a launch. Either way, its record lasts until the next update.
karst_result karst_wake_chunk(karst_world *world, karst_int3 place, struct launch *started,
                              karst_error *error);
// Compresses the chunks that edits have left alone for a while, and puts them to sleep.
karst_result karst_rest_chunks(struct launch *started);
// Starts a job to compress a chunk, unless it has one. KARST_NOT_READY, or a failure.
karst_result karst_pack_chunk(struct launch *started, edited_chunk *chunk);
// Takes in a wake or a pack, even one that failed.
karst_result karst_adopt_edited(karst_world *world, job *work, karst_error *error);

// patches.c
// Puts an edit's patches in `staged`. Its chunks must be awake.
karst_result karst_stage_patches(karst_world *world, const recipe *edit, karst_edit_report *report,
                                 karst_error *error);
// Adds the patch for one chunk of an edit.
karst_result karst_stage_piece(karst_world *world, const recipe *edit, karst_int3 place,
                               karst_edit_report *report, karst_error *error);
// As karst_wake_chunk, for all that an edit or some patches touch.
karst_result karst_wake_edit(karst_world *world, const recipe *edit, struct launch *started,
                             karst_error *error);
karst_result karst_wake_patches(karst_world *world, byte_list patches, struct launch *started,
                                karst_error *error);
// Changes the count of queued edits in each chunk of an edit, and gives the sum of the counts.
// `queued` becomes their last, unless it is NULL.
uint64_t karst_count_queued(karst_world *world, const recipe *edit, int32_t change,
                            list_node *queued);
// NULL unless an edit touches exactly one chunk.
const edited_chunk *karst_sole_chunk(const karst_world *world, const recipe *edit);
// Adds each patch's own chunk to a list. False if memory runs out.
bool karst_list_patched(byte_list patches, place_list *list, const karst_allocator *allocator);
// Applying cannot fail once the patches' chunks are awake and prepared.
karst_result karst_prepare_patches(karst_world *world, byte_list patches, karst_error *error);
void karst_apply_patches(karst_world *world, byte_list patches);
// Keeps undo and redo from a chunk that has been lost: over other cells, its patches are nonsense.
void karst_void_patches_of(karst_world *world, karst_int3 place);

// network/chunk_bytes.c
// Adds the patches of a recipe that has a record.
karst_result karst_stage_record(karst_world *world, const recipe *arrived, karst_error *error);

// refresh.c
// Brings an awake chunk's bits and lamps up to date, and adds to its effects.
karst_result karst_refresh_chunk(karst_world *world, edited_chunk *chunk, karst_error *error);

// effects.c
karst_result karst_spread_effects(karst_world *world, karst_error *error);
height_range karst_edits_near(const karst_world *world, const column *stack);

// shadows.c
karst_result karst_note_shadows(karst_world *world, karst_box changed, karst_error *error);
karst_result karst_settle_skies(struct launch *started);
// Gives a column a new sky, which it takes unless it fails, and relights where the two differ.
karst_result karst_replace_sky(karst_world *world, column *stack, const karst_sky *sky,
                               karst_box footprint, karst_error *error);

// relight.c
// Notes cells that began or ceased to stop light, to see the sun or to hold a lamp.
karst_result karst_note_light(karst_world *world, karst_box changed, karst_error *error);
karst_result karst_relight_noted(karst_world *world, karst_error *error);

// lamps.c
// Lists the free lamps that a flood or a relight of a chunk may need, growing `*near` to fit.
karst_result karst_free_lamps_around(karst_world *world, karst_int3 chunk, karst_free_lamp **near,
                                     uint32_t *count, karst_error *error);

// stale.c
// Has the next batch make again those of `products` that a chunk has or is getting.
karst_result karst_mark_stale(karst_world *world, karst_int3 place, uint32_t products,
                              karst_error *error);
// Likewise for a chunk whose faces have changed, which joins the batch even if it had no mesh.
karst_result karst_mark_reshaped(karst_world *world, karst_int3 place, karst_error *error);

// repairs.c
// Keeps a job of the batch until all are done. Gives its failure, if any.
karst_result karst_hold_repair(karst_world *world, job *work, karst_error *error);
void karst_commit_repairs(karst_world *world);
// Whether the meshes are as of one moment: none is stale, or a batch has only just been published.
bool karst_repairs_are_shown(const karst_world *world);
karst_result karst_start_repairs(struct launch *started);
void karst_repairs_finish(karst_world *world);

// edits.c
// All that an update does for edits, once it has taken in its finished jobs.
karst_result karst_edits_advance(karst_world *world, karst_error *error);
// How many things are left before the world has caught up with its edits.
uint64_t karst_edits_pending(const edits *state);
void karst_edits_finish(karst_world *world);
bool karst_places_add(place_list *list, const karst_allocator *allocator, karst_int3 place);

#endif
