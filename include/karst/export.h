// Writing meshes and pictures. Part of karst-io.
//
// Output goes to a temporary file beside its path, which takes the path's place only once it is
// complete. So a failure leaves nothing behind and does not touch an existing file. Messages about
// a file start with its path. The JSON and PNG libraries take their working memory from malloc.
#ifndef KARST_EXPORT_H
#define KARST_EXPORT_H

#include "karst/world.h"

typedef int32_t karst_mesh_format;
enum {
    KARST_FORMAT_UNKNOWN,
    KARST_FORMAT_GLB, ///< Binary glTF 2.0, with a node for each chunk. At most 4 GB.
    KARST_FORMAT_OBJ, ///< Wavefront OBJ, with a colour after each position.
    KARST_FORMAT_PLY, ///< Binary PLY, with positions as doubles.
};

enum {
    KARST_EXPORT_VERTEX_LIMIT = INT32_MAX, ///< In one file.
    KARST_EXPORT_POSITION_LIMIT = 1 << 24, ///< Voxels from a chunk's origin to its vertices.
};

/// The format that a path's extension names, in any letter case. KARST_FORMAT_UNKNOWN for any
/// other, and for NULL.
KARST_API karst_mesh_format karst_mesh_format_of(const char *path);

typedef struct karst_export_desc {
    /// If not 0, colours are shaded by karst_shade in full daylight, in linear space.
    uint32_t bake_light;
    float occlusion_strength;     ///< For baking: 0 to 1, and 1 by default.
    const karst_palette *palette; ///< Colours smooth ground. Copied; NULL is the default one.
    /// If not 0, the writer starts a thread that only hands its bytes to the system. The file is
    /// the same, and a failure to write is reported a few calls later.
    uint32_t use_thread;
    karst_allocator allocator;
} karst_export_desc;

/// No baked light, the default palette, and no thread.
KARST_API karst_export_desc karst_export_defaults(void);

/// A mesh file being written, a chunk at a time. One thread at a time may use it.
typedef struct karst_export karst_export;

/// Starts a file of the format that `path` names. `desc` may be NULL for the defaults.
/// End it with karst_export_finish or karst_export_abandon.
KARST_API karst_result karst_export_open(const char *path, const karst_export_desc *desc,
                                         karst_export **writer, karst_error *error);

/// Fails with KARST_ERROR_LIMIT if a mesh of this size would not fit the format, or the free
/// space on the file's disk. Call it with an estimate before long work. It changes nothing.
KARST_API karst_result karst_export_check_room(const karst_export *writer, uint64_t vertices,
                                               uint64_t triangles, karst_error *error);

/// Writes triangles, moved to `origin`. One kind may be NULL, and neither is needed afterwards.
/// Each pass is a material: with its alpha mode in glTF, and by name alone in OBJ. PLY has only the
/// colours' alpha. Ground's colour is its two materials' mixed in linear space, and vertices that
/// its chunks share get the same coordinates, so the mesh welds closed. After a failure other than
/// KARST_ERROR_ARGUMENT, every later call fails in the same way.
KARST_API karst_result karst_export_add_triangles(karst_export *writer,
                                                  const karst_block_triangles *blocks,
                                                  const karst_smooth_triangles *ground,
                                                  karst_int3 origin, karst_error *error);

/// Writes an event's plain and smooth triangles, at any level of detail. In a .glb each gets a node
/// with a name of its own, such as "blocks L2 0,0,-1" or "ground L3 1,0,1 seam +X". Make the world
/// with `coarse_first` 0 and no memory budget: a file cannot take a mesh back, so
/// KARST_EVENT_REMOVE is refused.
KARST_API karst_result karst_export_add_event(karst_export *writer, const karst_event *event,
                                              karst_error *error);

/// Completes the file and frees the writer, whether or not it succeeds.
/// Fails with KARST_ERROR_ARGUMENT if no triangle was added.
KARST_API karst_result karst_export_finish(karst_export *writer, karst_error *error);

/// Removes what was written and frees the writer. Accepts NULL.
KARST_API void karst_export_abandon(karst_export *writer);

#define KARST_PNG_SIZE_LIMIT 65536

/// Writes `width` * `height` pixels, top row first, as a PNG file. Sides run from 1 to
/// KARST_PNG_SIZE_LIMIT. Safe on any thread.
KARST_API karst_result karst_png_write(const char *path, const karst_rgba *pixels, uint32_t width,
                                       uint32_t height, karst_error *error);

/// Fails as writing to `path` would at its start, and leaves no trace. Call it before long work.
KARST_API karst_result karst_output_check(const char *path, karst_error *error);

#endif
