// Draws blocks and smooth ground under a sky. To draw a world, a karst_scene is less work.
#ifndef KARST_VULKAN_RENDERER_H
#define KARST_VULKAN_RENDERER_H

#include "karst/textures.h"
#include "karst/vulkan/camera.h"
#include "karst/vulkan/look.h"
#include "karst/vulkan/target.h"

enum {
    KARST_FRAMES_IN_FLIGHT_LIMIT = 8,
    KARST_GROUND_TEXTURE_LIMIT = 16, ///< The most layers that materials may use between them.
    KARST_DEFAULT_TEXTURE_SIZE = 16,
    KARST_DEFAULT_TEXTURE_PIXELS =
        KARST_TEXTURE_COUNT * KARST_DEFAULT_TEXTURE_SIZE * KARST_DEFAULT_TEXTURE_SIZE,
};

/// Where a scene's smooth ground is meshed.
typedef int32_t karst_mesher_choice;
enum {
    KARST_MESHER_AUTO, ///< The GPU where it is real hardware and able, and otherwise the CPU.
    KARST_MESHER_CPU,
    KARST_MESHER_GPU, ///< Creation fails rather than fall back.
};

typedef struct karst_renderer_desc {
    karst_textures textures;      ///< Copied. With no pixels, the default ones: KARST_TEXTURE_*.
    const karst_palette *palette; ///< Copied. NULL is the default one.
    /// For each material of smooth ground, a layer of the textures to show in place of its colour,
    /// projected along the three axes. All are KARST_TEXTURE_NONE by default.
    uint16_t ground_textures[KARST_MATERIAL_LIMIT];
    uint32_t ground_repeat; ///< Their width in voxels: a power of two, up to 1,024. 2 by default.
    /// The host's promise: when it calls draw, the commands of the draw this many calls earlier
    /// have finished. The default suits a karst_window, or any number of pictures.
    uint32_t frames_in_flight;
    /// For a scene: karst_scene_update takes no more meshes once it has uploaded this many bytes.
    /// 8 MiB by default. Samples count a quarter, since they need no checks and no new memory.
    uint64_t upload_bytes_per_frame;
    /// Where this comes to the GPU, creation makes the mesher's pipelines. A bare renderer takes
    /// samples with any choice, but otherwise stalls to make them at the first.
    karst_mesher_choice mesher;
} karst_renderer_desc;

typedef struct karst_renderer_stats {
    uint64_t chunks; ///< With a mesh.
    uint64_t quads;
    uint64_t triangles;    ///< Two for each quad, and those of smooth ground, whoever meshed it.
    uint64_t pending;      ///< Events taken, and waiting for the GPU or for their batch.
    uint64_t chunks_drawn; ///< In the last frame, after culling.
    uint64_t quads_drawn;
    uint64_t triangles_drawn;
    uint64_t mesh_bytes;   ///< Of all the meshes.
    uint64_t device_bytes; ///< Of buffers held: meshes, room for more, and uploads under way.
} karst_renderer_stats;

typedef struct karst_renderer karst_renderer;

/// The default textures and palette, for a karst_window or for pictures.
KARST_API karst_renderer_desc karst_renderer_defaults(void);

/// Paints the default textures into KARST_DEFAULT_TEXTURE_PIXELS of yours, so that you can change
/// some or add more. The result points to them, and is empty for NULL. Safe on any thread.
KARST_API karst_textures karst_textures_paint_defaults(karst_rgba *pixels);

/// `blocks` and `desc` are copied, and may be NULL for the defaults. It submits the textures to
/// the device's queue, and waits for them.
KARST_API karst_result karst_renderer_create(karst_device *device, const karst_block_table *blocks,
                                             const karst_renderer_desc *desc,
                                             karst_renderer **renderer, karst_error *error);

/// Waits for the device's queue to be idle. Accepts NULL.
KARST_API void karst_renderer_destroy(karst_renderer *renderer);

/// Copies an event's packed, far and smooth meshes in place of all that its chunk had, or drops
/// that. Events take effect in order, and those of a batch all in the same frame, however many
/// frames they are spread over. An event that fails changes nothing, and may be given again.
///
/// Ground that comes as samples is meshed on the GPU, so it and all that follows it wait until
/// karst_renderer_update has seen that through. While the GPU has enough waiting, such an event is
/// left with KARST_NOT_READY: update, and give it again.
KARST_API karst_result karst_renderer_apply(karst_renderer *renderer, const karst_event *event,
                                            karst_error *error);

/// Call once a frame if events bring samples: submits meshing to the device's queue, and takes in
/// what is ready. It waits only for a few chunks that come alone, as an edit's do, and for half a
/// millisecond at most. After a failure, the next call tries again.
KARST_API karst_result karst_renderer_update(karst_renderer *renderer, karst_error *error);

/// Likewise, but waits until nothing is pending but a batch whose last event is yet to come.
KARST_API karst_result karst_renderer_finish(karst_renderer *renderer, karst_error *error);

/// For when memory has run out, and the removals that would free some wait behind a mesh that does
/// not fit. Drops these chunks at once, with all that is pending for them, and likewise those whose
/// removal is pending. Their memory is free `frames_in_flight` draws later. Accepts NULL.
KARST_API void karst_renderer_evict(karst_renderer *renderer, const karst_chunk_id *chunks,
                                    uint32_t count);

/// Drops every chunk and all that is pending, without waiting. Accepts NULL.
KARST_API void karst_renderer_clear(karst_renderer *renderer);

/// Recolours smooth ground from the next draw on, with no remeshing. `palette` is copied, and may
/// be NULL for the default one.
KARST_API karst_result karst_renderer_set_palette(karst_renderer *renderer,
                                                  const karst_palette *palette, karst_error *error);

/// Records renderings into maps of its own, and then one that replaces all of the frame's colour
/// and depth; a call that fails records none. The commands go to the device's queue in the order of
/// the calls, or may be dropped: the call submits any uploads to that queue itself. It makes the
/// pipelines that it is the first to need. `look` may be NULL for the default one.
KARST_API karst_result karst_renderer_draw(karst_renderer *renderer, const karst_frame *frame,
                                           const karst_camera *camera, const karst_look *look,
                                           karst_error *error);

/// A copy of the counts as they stand.
KARST_API karst_renderer_stats karst_renderer_get_stats(const karst_renderer *renderer);

#endif
