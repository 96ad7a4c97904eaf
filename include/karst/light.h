// Sunlight for one chunk, with no world needed.
//
// A cell has level 15 if nothing above it stops the sun. Otherwise it has 15 less the number of
// steps to the nearest such cell through cells that let light in, and 0 if it stops light itself.
#ifndef KARST_LIGHT_H
#define KARST_LIGHT_H

#include "karst/chunk.h"

enum {
    KARST_FULL_SUN = 15,
    /// Light covers a chunk and one cell around it, which is what its mesh needs.
    KARST_LIGHT_SIZE = KARST_CHUNK_SIZE + 2,
    KARST_LIGHT_VOLUME = KARST_LIGHT_SIZE * KARST_LIGHT_SIZE * KARST_LIGHT_SIZE,
    /// In place of a level: a cell outside the map. It gives full sun to a face that looks into it
    /// and, as its low four bits say, none to any other.
    KARST_LIGHT_OUTSIDE = 0xF0,
};

/// The index of a cell in an array of light. Coordinates are the chunk's, from -1 to 64.
static inline int32_t karst_light_index(int32_t x, int32_t y, int32_t z) {
    return ((y + 1) * KARST_LIGHT_SIZE + z + 1) * KARST_LIGHT_SIZE + x + 1;
}

/// The light in and around a chunk.
typedef struct karst_light {
    const uint8_t *sun; ///< KARST_LIGHT_VOLUME levels, or NULL if `uniform_sun` says it all.
    /// With no array: the level of every cell that lets light in, 0 or KARST_FULL_SUN.
    /// There is an array only if neither is true of all such cells in the map. With no such cell it
    /// is 0, except that a chunk whose light covers cells outside the map is never uniformly 0.
    uint32_t uniform_sun;
} karst_light;

/// For each (x, z) of a column of chunks, the lowest Y from which every cell upward sees the sun.
typedef struct karst_sky {
    int32_t heights[KARST_CHUNK_SIZE][KARST_CHUNK_SIZE]; ///< [z][x]; INT32_MIN if nothing is there.
    int32_t lowest, highest;                             ///< Among those heights.
} karst_sky;

/// Starts a column with nothing in it.
KARST_API void karst_sky_clear(karst_sky *sky);

/// Adds a chunk whose lowest cells are at `base_y`, in any order. `shadows` marks the blocks that
/// stop sun or light. Once `sky->lowest` is not INT32_MIN, chunks further down change nothing.
/// Nor does one whose `base_y` is beyond KARST_COORDINATE_LIMIT.
KARST_API void karst_sky_add(karst_sky *sky, const karst_bits *shadows, int32_t base_y,
                             karst_simd simd);

/// All that a chunk's sunlight depends on. A cell at or above its sky height is sunlit, whatever
/// `stops_light` says of it.
typedef struct karst_sun_input {
    karst_int3 origin; ///< The chunk's lowest voxel, within the limit.
    const karst_bits *stops_light[KARST_NEIGHBOURHOOD]; ///< By karst_neighbour_index.
    const karst_sky *skies[3][3];                       ///< [dz + 1][dx + 1]; NULL is open sky.
    const karst_box *map; ///< No light comes from or passes outside it. NULL is endless.
} karst_sun_input;

/// Working memory for flood fills. One thread at a time may use it.
typedef struct karst_lighter karst_lighter;

/// Makes one allocation of about 900 kB. `allocator` is copied, and may be NULL. Fails with
/// KARST_ERROR_ARGUMENT or KARST_ERROR_MEMORY, and then sets `*lighter` to NULL.
KARST_API karst_result karst_lighter_create(const karst_allocator *allocator, karst_simd simd,
                                            karst_lighter **lighter, karst_error *error);

/// Accepts NULL.
KARST_API void karst_lighter_destroy(karst_lighter *lighter);

/// Floods a chunk with sunlight. The result points into the lighter and lasts until its next use.
/// If either argument is NULL, it is uniformly 0.
KARST_API karst_light karst_flood_sun(karst_lighter *lighter, const karst_sun_input *input);

#endif
