// Sunlight and lamplight for one chunk, with no world needed.
//
// A cell has sun 15 if nothing above it stops the sun. Otherwise it has 15 less the number of steps
// to the nearest such cell through cells that let light in, and 0 if it stops light itself.
//
// A lamp's cell has at least the lamp's glow, even if it stops light. Each colour spreads from
// there in the same way, and where lamps meet, a cell has the highest level of each colour.
#ifndef KARST_LIGHT_H
#define KARST_LIGHT_H

#include "karst/chunk.h"

enum {
    KARST_FULL_SUN = 15,
    KARST_LIGHT_REACH = 14, ///< The most steps that light takes from its source.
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
    const karst_glow *lamps; ///< KARST_LIGHT_VOLUME of them, or NULL if all are 0.
} karst_light;

/// For each (x, z) of a column of chunks, the lowest Y from which every cell upward sees the sun.
typedef struct karst_sky {
    int32_t heights[KARST_CHUNK_SIZE][KARST_CHUNK_SIZE]; ///< [z][x]; INT32_MIN if nothing is there.
    int32_t lowest, highest;                             ///< No height lies outside these.
} karst_sky;

/// Starts a column with nothing in it.
KARST_API void karst_sky_clear(karst_sky *sky);

/// Adds a chunk whose lowest cells are at `base_y`, in any order. `shadows` marks the blocks that
/// stop sun or light. Once `sky->lowest` is not INT32_MIN, chunks further down change nothing.
/// Nor does one whose `base_y` is beyond KARST_COORDINATE_LIMIT.
KARST_API void karst_sky_add(karst_sky *sky, const karst_bits *shadows, int32_t base_y,
                             karst_simd simd);

/// A block that glows: its index in its chunk times 4096, plus its glow.
typedef uint32_t karst_lamp;

/// A chunk's lamps, in rising order.
typedef struct karst_lamps {
    const karst_lamp *items;
    uint32_t count;
} karst_lamps;

/// Finds the lamps among a chunk's KARST_CHUNK_VOLUME blocks, writes the first `room` of them, and
/// gives the number of them all. `table` may be NULL for the default one.
KARST_API uint32_t karst_find_lamps(const karst_block *blocks, const karst_block_table *table,
                                    karst_lamp *lamps, uint32_t room, karst_simd simd);

/// A lamp that is no block. It gives no light from a cell that stops light or is outside the map.
typedef struct karst_free_lamp {
    karst_int3 cell; ///< From the chunk's lowest corner; it may lie anywhere.
    karst_glow glow;
} karst_free_lamp;

/// All that a chunk's light depends on. A cell at or above its sky height is sunlit, whatever
/// `stops_light` says of it.
typedef struct karst_light_input {
    karst_int3 origin; ///< The chunk's lowest voxel, within the limit.
    const karst_bits *stops_light[KARST_NEIGHBOURHOOD]; ///< By karst_neighbour_index.
    const karst_sky *skies[3][3];                       ///< [dz + 1][dx + 1]; NULL is open sky.
    const karst_box *map; ///< No light comes from or passes outside it. NULL is endless.
    karst_lamps lamps[KARST_NEIGHBOURHOOD];
    const karst_free_lamp *free_lamps;
    uint32_t free_lamp_count;
} karst_light_input;

/// Working memory for flood fills. One thread at a time may use it.
typedef struct karst_lighter karst_lighter;

/// Makes one allocation of about 2 MB. `allocator` is copied, and may be NULL. Fails with
/// KARST_ERROR_ARGUMENT or KARST_ERROR_MEMORY, and then sets `*lighter` to NULL.
KARST_API karst_result karst_lighter_create(const karst_allocator *allocator, karst_simd simd,
                                            karst_lighter **lighter, karst_error *error);

/// Accepts NULL.
KARST_API void karst_lighter_destroy(karst_lighter *lighter);

/// Floods a chunk with light. The result points into the lighter and lasts until its next use.
/// If either argument is NULL, it is uniformly 0.
KARST_API karst_light karst_flood_light(karst_lighter *lighter, const karst_light_input *input);

#endif
