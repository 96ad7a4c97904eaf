// A world: terrain that is generated, lit and meshed around viewers, in the background.
//
// One thread at a time may call a world's functions, except that any number may call those that
// take it as const while none calls the others.
#ifndef KARST_WORLD_H
#define KARST_WORLD_H

#include "karst/far_mesh.h"
#include "karst/generator.h"
#include "karst/smooth_mesh.h"
#include "karst/store.h"
#include "karst/tasks.h"

enum {
    KARST_VIEW_DISTANCE_LIMIT = 1 << 20, ///< Voxels, in a map wider than KARST_WHOLE_MAP_LIMIT.
    KARST_DETAIL_DISTANCE_LIMIT = 8192,  ///< Likewise.
    KARST_WHOLE_MAP_LIMIT = 16384,       ///< A map no wider than this takes any distances.
    KARST_QUERY_DISTANCE_LIMIT = 1024,   ///< Voxels.
    KARST_HEIGHT_LIMIT = 16384,          ///< Voxels from a map's bottom to its top.
    KARST_VIEWER_LIMIT = 256,
};

/// The meshes that a world makes of each chunk. With either of the first two, ground comes as
/// smooth triangles.
enum {
    KARST_OUTPUT_PACKED = 1 << 0,    ///< Blocks as packed quads.
    KARST_OUTPUT_TRIANGLES = 1 << 1, ///< Blocks as plain triangles.
    /// Ground as samples and light instead, for another mesher such as the GPU's. They are large,
    /// so the world pauses, loading for queries too, while many are waiting to be polled.
    KARST_OUTPUT_GROUND_SAMPLES = 1 << 2,
};

typedef struct karst_world_desc {
    karst_generator generator;       ///< Biomes, of blocks, by default.
    const karst_block_table *blocks; ///< Copied. NULL is the default table.
    float iso; ///< Where the ground's surface lies, for meshes and light alike.

    /// The map. By default as wide as coordinates go, with Y from -2048 to 2047. Outside is air, so
    /// a map's mesh is closed and its outer faces are lit, but no light comes in from there.
    karst_box map;

    /// Terrain within this many voxels of a viewer is meshed, and some a little further: 256 by
    /// default. INFINITY takes in the whole of a small map.
    double view_distance;
    /// Full detail reaches at least this many voxels, and each coarser level twice as far as the
    /// one before: 32 or more, and 256 by default. INFINITY makes no coarser level.
    double detail_distance;
    /// 1, the default: where there are coarser levels, the whole view is shown at the coarsest and
    /// then sharpened. 0, for tools: each mesh is final as long as the viewers stand still.
    uint32_t coarse_first;
    /// Blocks and light within this many voxels of a viewer can be queried. 0 is none.
    double query_distance;

    uint32_t outputs; ///< KARST_OUTPUT_* bits; triangles by default. 0 makes no meshes.
    /// KARST_SHADE_* bits; both by default. With neither KARST_SHADE_LIGHT nor packed quads, ground
    /// comes in full sun too.
    uint32_t triangle_shading;

    /// Bytes for what the world holds and the meshes it has shown: 1 GiB by default. Detail drops
    /// to stay within it, unless `detail_distance` is INFINITY. While the compressed edits that no
    /// store has taken exceed it, new ones are refused.
    uint64_t memory_budget;
    /// Undo forgets its oldest steps to stay within this many bytes: 32 MiB by default.
    uint64_t history_bytes;

    karst_store store; ///< Where edits are saved and loaded. With none, they stay in memory.

    int32_t jobs_per_frame;  ///< The most that one update starts for streaming.
    int32_t threads;         ///< Workers of its own. With 0, karst_world_update runs the jobs.
    karst_task_system tasks; ///< If set, `threads` is ignored.
    karst_allocator allocator;
    karst_simd simd;
} karst_world_desc;

typedef struct karst_world karst_world;

/// The settings that the comments above call the defaults.
KARST_API karst_world_desc karst_world_defaults(void);

/// Fails as karst_world_create would for settings that make no sense, without creating a world.
KARST_API karst_result karst_world_desc_check(const karst_world_desc *desc, karst_error *error);

/// Creates a world, with the edits in its store. Nothing loads until it has a viewer. `desc` is
/// copied, but the contexts of its callbacks must outlive the world. A failure sets `*created` to
/// NULL.
KARST_API karst_result karst_world_create(const karst_world_desc *desc, karst_world **created,
                                          karst_error *error);

/// Saves what it can, cancels its work, waits for running jobs and frees everything. To learn
/// whether saving worked, call karst_world_close instead. Accepts NULL.
KARST_API void karst_world_destroy(karst_world *world);

/// The world's settings as they stand, pointing to its own copies of the table and the context.
/// They last as long as the world. KARST_THREADS_AUTO has become the number that it stood for.
KARST_API const karst_world_desc *karst_world_get_desc(const karst_world *world);

/// Changes `view_distance`, within the same limits. Meshes come and go over the next updates.
KARST_API karst_result karst_world_set_view_distance(karst_world *world, double distance,
                                                     karst_error *error);

/// A point that terrain loads around, nearest first. Never 0.
typedef uint32_t karst_viewer_id;

/// Positions must be finite; they may lie outside the map. `id` may be NULL. Fails with
/// KARST_ERROR_LIMIT past KARST_VIEWER_LIMIT.
KARST_API karst_result karst_world_add_viewer(karst_world *world, karst_vec3 position,
                                              karst_viewer_id *id, karst_error *error);

/// Both fail with KARST_ERROR_ARGUMENT for an id that the world does not have.
KARST_API karst_result karst_world_move_viewer(karst_world *world, karst_viewer_id id,
                                               karst_vec3 position, karst_error *error);
KARST_API karst_result karst_world_remove_viewer(karst_world *world, karst_viewer_id id,
                                                 karst_error *error);

/// Call once a frame: takes in finished jobs and starts new ones, without waiting for any.
/// A job's failure is returned here. The world stays usable, and tries that job again.
KARST_API karst_result karst_world_update(karst_world *world, karst_error *error);

/// Names a mesh. Its lowest corner is voxel (x, y, z) * 64 * 2^level.
typedef struct karst_chunk_id {
    int32_t x, y, z;
    int32_t level; ///< 0 is full detail; each level's cells are twice the size of the last's.
    /// 0 is the chunk's own mesh. 1 + side is the seam that closes that side of a chunk that has
    /// been replaced by finer ones. The whole id is the key.
    int32_t part;
} karst_chunk_id;

typedef int32_t karst_event_kind;
enum {
    KARST_EVENT_MESH = 1, ///< Show this mesh, in place of any that the chunk had. Never empty.
    KARST_EVENT_REMOVE,   ///< Drop the chunk's mesh.
};

/// Ignore kinds that you do not know. The meshes last until the next poll or wait.
typedef struct karst_event {
    karst_event_kind kind;
    /// Not 0 if the next event belongs to the same batch, such as the meshes of one edit. A batch
    /// is queued whole. If you spread one over frames, show none of it until you have its last
    /// event.
    uint32_t batch_continues;
    karst_chunk_id chunk;
    karst_int3 origin;      ///< The chunk's lowest voxel: add it to the mesh's positions.
    karst_quad_mesh packed; ///< With KARST_OUTPUT_PACKED.
    /// In place of `packed`, for blocks at a coarser level and their seams.
    karst_far_mesh far_blocks;
    karst_block_triangles triangles; ///< With KARST_OUTPUT_TRIANGLES.
    karst_smooth_triangles smooth;   ///< The ground's surface, unless it comes as samples.
    /// With KARST_OUTPUT_GROUND_SAMPLES. Its samples are NULL unless the ground may have a surface.
    karst_ground_input ground;
} karst_event;

/// Takes the oldest event, if there is one. Events keep until they are taken, so a host may spread
/// uploads over frames. While viewers stand still, their order is the same on every run.
KARST_API bool karst_world_poll(karst_world *world, karst_event *event);

/// For a host with no room for the mesh that it has polled: gives the number of removals that are
/// waiting, and writes the chunks of up to `capacity` of them. They will still be polled. The
/// next change of levels, which may bring more, no longer waits for the last one to be polled.
KARST_API uint32_t karst_world_hasten_removals(karst_world *world, karst_chunk_id *chunks,
                                               uint32_t capacity);

/// For tools and loading screens: updates the world, and runs jobs on this thread too, until there
/// is an event (KARST_OK), everything in reach is loaded (KARST_DONE), or a job fails.
KARST_API karst_result karst_world_wait(karst_world *world, karst_event *event, karst_error *error);

/// Gives KARST_NOT_READY for a voxel that is not loaded for queries, and air outside the map.
KARST_API karst_result karst_world_get_block(const karst_world *world, karst_int3 voxel,
                                             karst_block *block, karst_error *error);

/// The ground at a voxel's centre, on the same terms.
KARST_API karst_result karst_world_get_ground(const karst_world *world, karst_int3 voxel,
                                              karst_ground *sample, karst_error *error);

typedef struct karst_light_levels {
    uint8_t sun; ///< 0 to 15, whatever the time of day.
    karst_glow lamps;
} karst_light_levels;

/// The light in a voxel, on the same terms. Outside the map is full sun. After an edit it is as it
/// was until the world has caught up, which for a few blocks is the next update.
KARST_API karst_result karst_world_get_light(const karst_world *world, karst_int3 voxel,
                                             karst_light_levels *light, karst_error *error);

/// The light at any point, blended between the voxels around it that let light in and are not
/// walled off from it, so that what moves is shaded smoothly. Refuses a point that is not finite.
KARST_API karst_result karst_world_sample_light(const karst_world *world, karst_vec3 point,
                                                karst_light_sample *light, karst_error *error);

/// Whether queries can be answered for the whole of a box. An empty one is ready.
KARST_API bool karst_world_is_ready(const karst_world *world, karst_box box);

typedef struct karst_world_stats {
    uint64_t meshes; ///< Chunks with a mesh, shown or waiting to be polled.
    uint64_t level_meshes[KARST_LEVEL_LIMIT + 1]; ///< The same, for each level.
    uint64_t triangles;    ///< In those, with blocks counted in the plain output if there is one.
    uint64_t pending;      ///< Columns and chunks still to load; 0 when all in reach is loaded.
    uint64_t jobs_running; ///< Started and not yet taken in.
    uint64_t jobs_started; ///< Since creation, like all that follows.
    uint64_t jobs_cancelled;
    uint64_t edited_chunks;
    uint64_t queued_edits;
    uint64_t edit_bytes; ///< Of edited chunks in memory, as far as they have been compressed.
    uint64_t history_bytes;
    uint64_t bytes; ///< Held now: voxels, light, meshes not yet polled, scratch.
    uint64_t peak_bytes;
    uint64_t host_bytes;     ///< Of the meshes that have been polled and not removed.
    double detail_distance;  ///< The setting, or less where the memory budget has cut it.
    double generate_seconds; ///< Each stage's time, summed over threads.
    double light_seconds;
    double mesh_seconds;
    double progress; ///< An estimate, 0 to 1, of how much of what viewers last asked for is done.
} karst_world_stats;

/// A copy of the counts as they stand.
KARST_API karst_world_stats karst_world_get_stats(const karst_world *world);

#endif
