// Reading PNG heightmaps. Part of karst-io.
//
// Pixel (column, row) is the column of voxels at (x, z), and its height is its value times a scale.
// Values run up to 65,535 in a 16-bit file, and up to 255 in any other. A coloured pixel counts by
// its luma; alpha and gamma are ignored. A heightmap never changes, so any number of threads may
// use one at once.
#ifndef KARST_HEIGHTMAP_H
#define KARST_HEIGHTMAP_H

#include "karst/world.h"

enum { KARST_HEIGHTMAP_SIDE_LIMIT = KARST_WHOLE_MAP_LIMIT }; ///< Pixels.

typedef struct karst_heightmap_desc {
    /// Voxels of height for each unit of value. 0, the default, makes the relief an eighth of the
    /// picture's longer side, or down to a sixteenth where the land is rough.
    float scale;
    /// KARST_LAYER_BLOCKS, the default, rounds heights to whole voxels. KARST_LAYER_GROUND evens
    /// out the steps between one value and the next, which moves heights by up to about one.
    uint32_t layer;
    uint32_t keep_steps;       ///< If not 0, ground's heights stay exactly as the file has them.
    karst_allocator allocator; ///< The PNG library takes its own working memory from malloc.
} karst_heightmap_desc;

typedef struct karst_heightmap karst_heightmap;

typedef struct karst_heightmap_info {
    /// As wide and deep as the picture, from X and Z of 0. Its floor is at height 0, unless that
    /// would make it too tall for a world or, at the default scale, leave holes or a tall plinth.
    karst_box map;
    uint32_t bit_depth;       ///< Of the file's samples.
    uint32_t is_coloured;     ///< Not 0 if some pixel is not grey.
    uint32_t lowest, highest; ///< Among its values.
    float scale;              ///< As given, or as chosen.
} karst_heightmap_info;

/// Blocks, at a scale that is chosen for the picture.
KARST_API karst_heightmap_desc karst_heightmap_defaults(void);

/// Reads a PNG file of any kind into a heightmap of 2.7 bytes a pixel, which the caller destroys.
/// `desc` may be NULL for the defaults. Fails with KARST_ERROR_LIMIT if the picture is too large,
/// or the scale makes it too tall for a world. Messages start with the path.
KARST_API karst_result karst_heightmap_load(const char *path, const karst_heightmap_desc *desc,
                                            karst_heightmap **heightmap, karst_error *error);

/// Accepts NULL.
KARST_API void karst_heightmap_destroy(karst_heightmap *heightmap);

/// Lasts as long as the heightmap. NULL gives NULL.
KARST_API const karst_heightmap_info *karst_heightmap_get_info(const karst_heightmap *heightmap);

/// A generator of the terrain, banded by height and slope like the built-in ones. The heightmap
/// must outlive any world made from it. Beyond the info's map, the pixels at the edge go on. For
/// NULL, it fails when it is used. The first request at a step above 1 averages the whole picture,
/// and other such requests wait for it.
KARST_API karst_generator karst_generator_heightmap(const karst_heightmap *heightmap);

#endif
