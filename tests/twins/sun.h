// Light by a queue flood fill, one byte for each cell. The sun is seeded only at the shadow's edge.
#ifndef TWINS_SUN_H
#define TWINS_SUN_H

#include "karst/light.h"

// Working memory, so that a flood allocates nothing.
typedef struct twin_lighter twin_lighter;

// Has room for a chunk with its neighbours, and for a box of `size`, which may be zeros.
// NULL if out of memory.
twin_lighter *twin_lighter_create(karst_int3 size);
void twin_lighter_destroy(twin_lighter *lighter);

// Lights a box that nothing surrounds. `stops_light` and `levels` have a byte for each cell, X
// fastest, then Z, then Y. `sky_heights` is [z][x], and counts from the floor of the box.
// The box is at most INT16_MAX cells tall.
void twin_flood_box(twin_lighter *lighter, karst_int3 size, const uint8_t *stops_light,
                    const int32_t *sky_heights, uint8_t *levels);

// Writes the KARST_LIGHT_VOLUME levels that karst_flood_light stands for.
void twin_flood_sun(twin_lighter *lighter, const karst_light_input *input, uint8_t *levels);

// Writes KARST_CHUNK_VOLUME levels, as if the chunk had no neighbours and the map no end.
void twin_flood_sun_alone(twin_lighter *lighter, const karst_light_input *input, uint8_t *levels);

// Writes the KARST_LIGHT_VOLUME glows that karst_flood_light stands for, a colour at a time.
void twin_flood_lamps(twin_lighter *lighter, const karst_light_input *input, karst_glow *glows);

#endif
