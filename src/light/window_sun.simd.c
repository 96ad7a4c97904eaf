// Sunlight in a window.
#include "light/tiles.h"

enum { HEIGHT_BITS = 7, PLACE_BITS = 3 };

_Static_assert(WINDOW_HEIGHT < 1 << HEIGHT_BITS, "a height fits its planes");

// Bit x of planes[b][z] is bit b of the sky's height at (x, z), counted from the window's floor.
typedef struct window_sky {
    alignas(64) uint64_t planes[HEIGHT_BITS][WINDOW_ROWS];
} window_sky;

// Rows and cells that are out of reach get any height.
static void read_window_sky(const light_window *window, window_sky *sky) {
    enum { STEP = 16 };
    const karst_int3 origin = window->origin;
    const karst_box reach = box_grown(window->bounds, KARST_LIGHT_REACH);
    const int32_t floor = base_of(window->input) + origin.y;
    const int32_t start = origin.x & -STEP; // So that no step straddles two columns of chunks.
    alignas(64) int8_t heights[WINDOW_ROWS][ROW_BYTES + STEP];
    memset(heights, 0, sizeof heights);
    for (int32_t z = reach.min.z; z < reach.max.z; z++) {
        const karst_sky *const *columns = window->input->skies[chunk_of(z) + 1] + 1;
        const int32_t cut = steps_to_span(z, window->core.min.z, window->core.max.z);
        for (int32_t x = (reach.min.x + cut) & -STEP; x < reach.max.x - cut; x += STEP) {
            read_sky(&heights[z - origin.z][x - start], columns[chunk_of(x)], local_of(x),
                     local_of(z), STEP, floor, WINDOW_HEIGHT);
        }
    }
    for (size_t z = 0; z < WINDOW_ROWS; z++) {
        for (int bit = 0; bit < HEIGHT_BITS; bit++) {
            sky->planes[bit][z] = plane_of_row(heights[z] + (origin.x - start), bit);
        }
    }
}

// Whether a height is still no greater than Y, given its next bit and Y's, from the lowest up.
#define STAYS_UNDER(under, height, y) (((under) & ~(height)) | ((y) & ((under) | ~(height))))

// Carries that comparison on through the bits from `first` up to `end`, for the rows from `z` on.
ALWAYS_INLINE vu64 compare_heights(const window_sky *sky, size_t z, vu64 under, size_t y, int first,
                                   int end) {
#pragma GCC unroll 4
    for (int bit = first; bit < end; bit++) {
        under = BITWISE(STAYS_UNDER, under, load_u64(sky->planes[bit] + z),
                        splat_u64(-(uint64_t)(y >> bit & 1)));
    }
    return under;
}

// A height is compared with a slab in two digits, its band and its place in the band, so that a few
// comparisons serve for a whole stack.
typedef struct stack_sky {
    brick up_to_place[BRICK_SIZE];
    brick below_band, up_to_band; // Of the cells in the map.
} stack_sky;

ALWAYS_INLINE void plan_places(stack_sky *plan, const window_sky *sky, size_t first_row) {
#pragma GCC unroll 8
    for (size_t y = 0; y < BRICK_SIZE; y++) {
        for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
            store_u64(plan->up_to_place[y].slabs + z,
                      compare_heights(sky, first_row + z, splat_u64(UINT64_MAX), y, 0, PLACE_BITS));
        }
    }
}

ALWAYS_INLINE void plan_band(stack_sky *plan, const window_sky *sky, size_t first_row, size_t y,
                             const brick *in_map) {
    for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
        const vu64 inside = load_u64(in_map->slabs + z);
        store_u64(
            plan->below_band.slabs + z,
            inside & compare_heights(sky, first_row + z, splat_u64(0), y, PLACE_BITS, HEIGHT_BITS));
        store_u64(plan->up_to_band.slabs + z,
                  inside & compare_heights(sky, first_row + z, inside, y, PLACE_BITS, HEIGHT_BITS));
    }
}

ALWAYS_INLINE void light_stack(const light_window *restrict window, light_field *restrict field,
                               const window_sky *sky, int32_t place) {
    const tile_stack stack = stack_at(window, place, KARST_LIGHT_REACH);
    const size_t first_row = (size_t)place * TILE_ROWS;
    stack_sky plan;
    plan_places(&plan, sky, first_row);
    size_t at = stack.first;
    for (int32_t y = stack.bottom; y < stack.top; y++, at += SLAB_TILES) {
        const size_t slab = (size_t)(y - window->origin.y);
        if (y == stack.bottom || slab % BRICK_SIZE == 0) {
            plan_band(&plan, sky, first_row, slab, &stack.in_map);
        }
        const uint64_t near = cells_within(window, at, KARST_LIGHT_REACH);
        vu64 lit[BRICK_VECTORS], dark = {0};
        for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
            const vu64 in_band = load_u64(plan.up_to_band.slabs + z) &
                                 load_u64(plan.up_to_place[slab % BRICK_SIZE].slabs + z);
            const vu64 sunlit = (load_u64(plan.below_band.slabs + z) | in_band) & near;
            store_u64(UNPADDED(field->lit[ODD])[at].slabs + z, sunlit);
            lit[z / LANES_64] = sunlit;
            dark |= load_u64(field->open[at].slabs + z) & ~sunlit;
        }
        UNPADDED(field->front)[at] = field->brightened[at] = nonzero_of_eight(lit);
        field->has_dark[at] = (uint8_t)nonzero_words(dark);
    }
}

void KERNEL(mark_sunlit)(light_window *window) {
    window_sky sky;
    read_window_sky(window, &sky);
    KERNEL(load_tiles)(window, box_grown(window->bounds, KARST_LIGHT_REACH), KARST_LIGHT_REACH);
    memset(window->field->has_dark, 0, window->field->tile_count);
    for (int32_t place = 0; place < SLAB_TILES; place++) {
        light_stack(window, window->field, &sky, place);
    }
}
