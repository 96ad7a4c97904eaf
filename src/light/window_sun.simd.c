// Sunlight in a window.
#include "light/tiles.h"

enum { HEIGHT_BITS = 7 };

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
    const int32_t start = origin.x & -STEP;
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

// The sunlit cells among the rows from `z` on, in one of the window's slabs.
ALWAYS_INLINE vu64 sunlit_rows(const window_sky *sky, size_t slab, size_t z) {
    static const uint64_t bits[2] = {0, UINT64_MAX};
    vu64 under = splat_u64(UINT64_MAX);
#pragma GCC unroll 7
    for (int bit = 0; bit < HEIGHT_BITS; bit++) {
        under = BITWISE(STAYS_UNDER, under, load_u64(sky->planes[bit] + z),
                        splat_u64(bits[slab >> bit & 1]));
    }
    return under;
}

ALWAYS_INLINE void light_stack(const light_window *restrict window, light_field *restrict field,
                               const window_sky *sky, int32_t place) {
    const tile_stack stack = stack_at(window, place, KARST_LIGHT_REACH);
    size_t at = stack.first;
    for (int32_t y = stack.bottom; y < stack.top; y++, at += SLAB_TILES) {
        const uint64_t near = cells_within(window, at, KARST_LIGHT_REACH);
        uint32_t front = 0, dark = 0;
        for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
            const vu64 sunlit =
                near & load_u64(stack.in_map.slabs + z) &
                sunlit_rows(sky, (size_t)(y - window->origin.y), (size_t)place * TILE_ROWS + z);
            store_u64(UNPADDED(field->lit[ODD])[at].slabs + z, sunlit);
            front |= nonzero_words(sunlit) << z;
            dark |= nonzero_words(load_u64(field->open[at].slabs + z) & ~sunlit);
        }
        UNPADDED(field->front)[at] = field->brightened[at] = (uint8_t)front;
        field->has_dark[at] = (uint8_t)dark;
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
