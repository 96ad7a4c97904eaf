// What is particular to the sun: which cells it shines on, and whether any are left in shade.
// Coordinates are those of the field.
#ifndef KARST_LIGHT_SUN_H
#define KARST_LIGHT_SUN_H

#include "light/field.h"
#include "light/input.h"

// The sky over each pillar of bricks. A height is compared with a slab in two digits, its band and
// its place in the band, so that a few comparisons serve for all slabs.
typedef struct pillar_skies {
    alignas(64) int8_t heights[BAND_BRICKS][BRICK_SIZE * BRICK_SIZE];
    brick up_to_place[BAND_BRICKS]; // Slab y: the height's place is y or less.
    // The height is below the band in hand, and below the next one: the two swap with each band.
    uint64_t below[2][BAND_BRICKS];
} pillar_skies;

// The sky over the field.
typedef struct field_sky {
    alignas(64) int8_t heights[FIELD_SIZE][FIELD_SIZE]; // [z][x], from 0 to FIELD_SIZE.
    pillar_skies pillars;
} field_sky;

// The chunk's input, seen from the field.
typedef struct sun_scene {
    const karst_light_input *input;
    int32_t floor; // The world's Y of slab 0.
    karst_box map; // Cut to the field.
} sun_scene;

// Whether the result has cells outside the map.
static inline bool reaches_outside(const sun_scene *scene) {
    return !box_encloses(scene->map, result_box());
}

// The offset of the chunk that holds a coordinate.
static inline int32_t neighbour_at(int32_t coordinate) {
    return chunk_of(coordinate - FIELD_MARGIN);
}

// A coordinate's place in the chunk that holds it.
static inline int32_t place_at(int32_t coordinate) {
    return local_of(coordinate - FIELD_MARGIN);
}

// Bit i: coordinate i of the chunk at `offset` is at least `start` and less than `end`.
static inline uint64_t span_in_neighbour(int32_t offset, int32_t start, int32_t end) {
    const int32_t origin = FIELD_MARGIN + offset * KARST_CHUNK_SIZE;
    return bits_between(start - origin, end - origin);
}

// How the sun falls on the cells of the result that let light in. Those outside the map count as
// sunlit.
typedef enum exposure { NO_OPEN_CELL, ALL_SUNLIT, SOME_SHADED } exposure;

// Needs the heights of the result's rows.
DECLARE_KERNEL(exposure, find_exposure, const field_sky *sky, const sun_scene *scene);

// Sets the field's front, and `has_dark` for the bricks with shade that the sun may spread to and
// still get to the result. Needs the heights of all rows.
DECLARE_KERNEL(void, find_sun_reach, light_field *field, const field_sky *sky);

// Then fills the field with the sunlit cells, and those bricks with their open cells, regardless of
// the map.
DECLARE_KERNEL(void, fill_field, light_field *field, field_sky *sky, const sun_scene *scene);

// The light of a scene, except that an array does not mark the cells outside the map.
DECLARE_KERNEL(karst_light, flood_scene, light_field *field, field_sky *sky,
               const sun_scene *scene);

// A chunk's sun. An array is the field's bytes.
karst_light karst_flood_sun(light_field *field, field_sky *sky, const karst_light_input *input,
                            karst_simd simd);

// Writes KARST_LIGHT_VOLUME levels: full sun where light is let in, and none elsewhere.
DECLARE_KERNEL(void, expand_sun, const karst_light_input *input, uint8_t *sun);

#endif
