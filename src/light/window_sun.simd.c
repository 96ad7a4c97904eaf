// Sunlight in a window.
#include "light/tiles.h"

// Heights count from the window's floor. A row has room for both the columns that it crosses.
typedef struct window_sky {
    alignas(64) int8_t heights[WINDOW_ROWS][2 * KARST_CHUNK_SIZE];
    int32_t first; // Where the window starts in a row.
} window_sky;

static void read_window_sky(const light_window *window, window_sky *sky) {
    enum { STEP = 16 };
    const karst_int3 origin = window->origin;
    const karst_box reach = box_grown(window->bounds, KARST_LIGHT_REACH);
    const int32_t floor = base_of(window->input) + origin.y;
    const int32_t start = origin.x & -STEP;
    sky->first = origin.x - start;
    memset(sky->heights, WINDOW_HEIGHT, sizeof sky->heights);
    for (int32_t z = reach.min.z; z < reach.max.z; z++) {
        const karst_sky *const *columns = window->input->skies[chunk_of(z) + 1] + 1;
        for (int32_t x = start; x < reach.max.x; x += STEP) {
            read_sky(&sky->heights[z - origin.z][x - start], columns[chunk_of(x)], local_of(x),
                     local_of(z), STEP, floor, WINDOW_HEIGHT);
        }
    }
}

ALWAYS_INLINE void light_tile(light_window *window, const window_sky *sky, const map_mask *map,
                              size_t at) {
    light_field *field = window->field;
    brick *lit = UNPADDED(field->lit[ODD]) + at;
#pragma GCC unroll 8
    for (size_t z = 0; z < TILE_ROWS; z++) {
        const int8_t *heights = sky->heights[at % SLAB_TILES * TILE_ROWS + z] + sky->first;
        lit->slabs[z] = less_in_row(heights, (int8_t)(at / SLAB_TILES + 1));
    }
    uint32_t front = 0, dark = 0;
    for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
        const vu64 sunlit = load_u64(lit->slabs + z) & rows_in_map(map, at, z);
        store_u64(lit->slabs + z, sunlit);
        front |= nonzero_words(sunlit) << z;
        dark |= nonzero_words(load_u64(field->open[at].slabs + z) & ~sunlit);
    }
    UNPADDED(field->front)[at] = field->brightened[at] = (uint8_t)front;
    field->has_dark[at] = (uint8_t)dark;
}

void KERNEL(shine_sun)(light_window *window) {
    light_field *field = window->field;
    window_sky sky;
    read_window_sky(window, &sky);
    KERNEL(load_tiles)
    (window, window->origin.y, window->origin.y + WINDOW_HEIGHT, KARST_LIGHT_REACH);
    map_mask map;
    mask_map(window, &map);
    brick_list list;
    list.count = 0;
    for (size_t first = 0; first < field->tile_count; first += ROW_BYTES) {
        add_to_list(&list, tiles_within(field, first, KARST_LIGHT_REACH), first);
    }
    for (size_t n = 0; n < list.count; n++) {
        light_tile(window, &sky, &map, list.bricks[n]);
    }
    int32_t level = KARST_FULL_SUN - 1;
    while (level > 0 && KERNEL(spread_in_tiles)(field, level)) {
        level--;
    }
}
