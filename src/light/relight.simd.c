// Filling a patch, with no more floods than the change calls for.
#include "base/simd/pairs.h"
#include "light/lamps.h"
#include "light/patch.h"
#include "light/tiles.h"

// The chunks whose light a patch overlaps, and those of them with some kinds of light.
typedef struct neighbours {
    uint32_t all, sunless, sunlit, lamplit;
} neighbours;

static neighbours find_neighbours(const light_patch *patch, const karst_light *before) {
    neighbours found = {0};
    const karst_box chunks = chunks_of_box(box_grown(patch->bounds, 1));
    FOR_EACH_IN_BOX (chunk, chunks) {
        const int32_t i = karst_neighbour_index(chunk.x, chunk.y, chunk.z);
        if (!box_is_empty(patch_in_neighbour(patch, i))) {
            found.all |= 1U << i;
            found.sunless |= (uint32_t)(!before[i].sun && !before[i].uniform_sun) << i;
            found.sunlit |= (uint32_t)(!before[i].sun && before[i].uniform_sun) << i;
            found.lamplit |= (uint32_t)(before[i].lamps != NULL) << i;
        }
    }
    return found;
}

// Wants the changed rows, and those of the target that have a bit in their tile's byte.
static void want_rows(patch_rows *chosen, light_window *window, const uint8_t *tiles) {
    const karst_box bounds = window->bounds, core = window->core;
    const karst_int3 origin = window->origin;
    for (int32_t y = bounds.min.y; y < bounds.max.y; y++) {
        const size_t at = (size_t)(y - origin.y) * SLAB_TILES;
        uint64_t rows;
        memcpy(&rows, tiles + at, sizeof rows);
        rows &= target_rows(window, y);
        if (y >= core.min.y && y < core.max.y) {
            rows |= bits_between(core.min.z - origin.z, core.max.z - origin.z);
        }
        memcpy(window->wanted + at, &rows, sizeof rows);
        chosen->slabs[y - bounds.min.y] = (uint32_t)(rows >> (bounds.min.z - origin.z));
    }
}

// Wants the rows with an open cell that is unlit so far. A cell that stops light keeps its light,
// as does one that sees the sun, unless it has itself changed.
static void want_unlit_rows(patch_rows *chosen, light_window *window) {
    const light_field *field = window->field;
    KERNEL(load_tiles)(window, window->bounds, 0);
    brick_list list;
    list.count = 0;
    for (size_t first = 0; first < field->tile_count; first += ROW_BYTES) {
        const uint64_t in_target = less_in_row(field->tile_distances + first, 1);
        add_to_list(&list, in_target & nonzero_in_row(window->has_open + first), first);
    }
    uint8_t unlit[WINDOW_TILES] = {0};
    for (size_t n = 0; n < list.count; n++) {
        const size_t at = listed_brick(&list, n);
        uint32_t rows = 0;
        for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
            const vu64 open = load_u64(field->open[at].slabs + z) & cells_within(window, at, 0);
            rows |= nonzero_words(open & ~load_u64(UNPADDED(field->lit[ODD])[at].slabs + z)) << z;
        }
        unlit[at] = (uint8_t)rows;
    }
    want_rows(chosen, window, unlit);
}

// The first row of a tile of the target.
ALWAYS_INLINE size_t tile_in_patch(const light_window *window, size_t at) {
    const karst_int3 corner = tile_corner(window, at), start = window->bounds.min;
    return (size_t)row_in_patch(corner.y - start.y, corner.z - start.z);
}

// A row of a patch is half a word, so two of a tile's go through the unpacking as one.
ALWAYS_INLINE void read_sun_rows(const light_field *field, size_t at, uint8_t *rows) {
    enum { PAIRS = TILE_ROWS / 2, VECTORS = (LANES_64 < PAIRS ? LANES_64 : PAIRS) * BRICK_VECTORS };
    for (size_t pair = 0; pair < PAIRS; pair += LANES_64) {
        vu64 planes[LEVEL_BITS], later[LEVEL_BITS];
        read_planes(field, at, at, 2 * pair, planes);
        read_planes(field, at, at, (2 * pair + LANES_64) % TILE_ROWS, later);
        for (int bit = 0; bit < LEVEL_BITS; bit++) {
            planes[bit] = (vu64)narrow_words(planes[bit] >> KARST_LIGHT_REACH,
                                             later[bit] >> KARST_LIGHT_REACH);
        }
        nibble_rows levels;
        planes_to_bytes(planes, &levels);
#pragma GCC unroll 8
        for (size_t i = 0; i < VECTORS; i++) {
            store_u8(rows + pair * ROW_BYTES + i * LANES_8,
                     levels.rows[i / BRICK_VECTORS][i % BRICK_VECTORS]);
        }
    }
}

// Asks for the rows of a tile in the light of each chunk that has them.
ALWAYS_INLINE void prefetch_old_sun(const light_window *window, size_t at,
                                    const karst_light *before, uint32_t chunks) {
    const karst_int3 corner = tile_corner(window, at);
    const int32_t middle = window->core.min.x;
    for (int32_t dx = chunk_of(window->bounds.min.x); dx <= chunk_of(window->bounds.max.x); dx++) {
        const int32_t i = karst_neighbour_index(dx, chunk_of(corner.y), chunk_of(corner.z));
        if (chunks >> i & 1 && before[i].sun) {
            const int32_t x = clamp_i32(middle - dx * KARST_CHUNK_SIZE, 0, KARST_CHUNK_SIZE);
            const uint8_t *row =
                before[i].sun + karst_light_index(x, local_of(corner.y), local_of(corner.z));
#pragma GCC unroll 8
            for (size_t z = 0; z < TILE_ROWS; z++) {
                __builtin_prefetch(row + z * KARST_LIGHT_SIZE);
            }
        }
    }
}

// Meanwhile the old light of `chunks`, which is wanted next, comes from memory.
static void read_sun(light_patch *patch, const light_window *window, const karst_light *before,
                     uint32_t chunks) {
    brick_list list;
    list_wanted(window, window->wanted, &list);
    for (size_t n = 0; n < list.count; n++) {
        const size_t at = listed_brick(&list, n);
        prefetch_old_sun(window, at, before, chunks);
        read_sun_rows(window->field, at, (uint8_t *)(patch->sun + tile_in_patch(window, at)));
    }
}

static void read_shade(light_patch *patch, const light_window *window) {
    const light_field *field = window->field;
    brick_list list;
    list_wanted(window, window->wanted, &list);
    for (size_t n = 0; n < list.count; n++) {
        const size_t at = listed_brick(&list, n);
        uint32_t *rows = patch->shade + tile_in_patch(window, at);
        for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
            vu64 planes[LEVEL_BITS];
            read_planes(field, at, at, z, planes);
            const vu64 sunlit = planes[0] & planes[1] & planes[2] & planes[3];
            const vu64 shade = (load_u64(field->open[at].slabs + z) & ~sunlit) >> KARST_LIGHT_REACH;
            const vu32 narrow = narrow_words(shade, shade);
            memcpy(rows + z, &narrow, LANES_64 * sizeof *rows);
        }
    }
}

static void spread_sun(light_field *field) {
    int32_t level = KARST_FULL_SUN - 1;
    while (level > 0 && KERNEL(spread_in_tiles)(field, level)) {
        level--;
    }
}

// Returns the chunks whose light may differ from the patch.
static uint32_t flood_all_sun(light_patch *patch, light_window *window, neighbours near) {
    const karst_box reach = box_grown(patch->bounds, KARST_LIGHT_REACH);
    const sky_range sky = sky_over(window->input, reach);
    const int32_t base = base_of(window->input);
    const bool is_sunless = sky.lowest >= base + reach.max.y;
    const bool is_sunlit = sky.highest <= base + patch->bounds.min.y;
    const uint32_t doubtful = near.all & ~(is_sunless ? near.sunless : is_sunlit ? near.sunlit : 0);
    if (doubtful) {
        if (!is_sunless) {
            KERNEL(mark_sunlit)(window);
        }
        want_unlit_rows(&patch->sun_rows, window);
        spread_sun(window->field);
    }
    return doubtful;
}

// Then nothing can have grown darker, and all new light comes from the box.
static bool is_all_sunlit(const light_window *window, karst_box box) {
    bool is_sunlit = box_encloses(window->map, box);
    box.max.y = box.min.y + 1;
    FOR_EACH_IN_BOX (cell, box) {
        is_sunlit &= sees_sun(window->input, cell);
    }
    return is_sunlit;
}

static void flood_new_sun(light_patch *patch, light_window *window) {
    light_field *field = window->field;
    const karst_box core = window->core;
    KERNEL(load_tiles)(window, window->bounds, 0);
    memcpy(field->has_dark, window->has_open, field->tile_count);
    for (int32_t y = core.min.y; y < core.max.y; y++) {
        for (int32_t z = core.min.z; z < core.max.z; z++) {
            kindle(field, row_in_window(window, y, z), field->spans[0], KARST_FULL_SUN);
        }
    }
    spread_sun(field);
    want_rows(&patch->sun_rows, window, field->brightened);
}

static void relight_sun(light_patch *patch, light_window *window, const karst_light *before,
                        neighbours near, bool is_alone) {
    karst_mend_forget(&patch->mend);
    uint32_t doubtful = near.all;
    if (is_alone && karst_mend_sun(&patch->mend, window->input, before, patch->changed)) {
        patch->form = SUN_MENDED;
    } else if (is_all_sunlit(window, patch->changed)) {
        patch->form = SUN_ADDED;
        flood_new_sun(patch, window);
    } else {
        patch->form = SUN_IN_ROWS;
        doubtful = flood_all_sun(patch, window, near);
    }
    if (doubtful && patch->form != SUN_MENDED) {
        read_sun(patch, window, before, doubtful);
    }
    if (doubtful & near.sunlit && patch->form == SUN_IN_ROWS) {
        read_shade(patch, window);
    }
    FOR_EACH_BIT(i, doubtful) {
        const bool differs =
            patch->form == SUN_MENDED
                ? karst_mend_differs(&patch->mend, window->input, (int32_t)i, before[i])
                : KERNEL(sun_differs)(patch, (int32_t)i, before[i]);
        patch->relit.sun |= (uint32_t)differs << i;
    }
}

static void relight_lamps(light_patch *patch, light_window *window, const karst_light *before,
                          neighbours near) {
    if (!near.lamplit && !has_lamps(window->input)) {
        return;
    }
    KERNEL(darken_tiles)(window->field);
    want_unlit_rows(&patch->lamp_rows, window);
    for (int32_t y = 0; y < box_size(patch->bounds).y; y++) {
        FOR_EACH_BIT(z, patch->lamp_rows.slabs[y]) {
            memset(patch->lamps[row_in_patch(y, (int32_t)z)], 0, sizeof *patch->lamps);
        }
    }
    const canvas to = {patch->lamps + row_in_patch(0, 0), PATCH_WIDTH, PATCH_SLAB * PATCH_WIDTH,
                       PATCH_WIDTH};
    const bool is_dark = box_is_empty(KERNEL(shine_lamps)(window, to));
    FOR_EACH_BIT(i, is_dark ? near.lamplit : near.all) {
        patch->relit.lamps |= (uint32_t)KERNEL(lamps_differ)(patch, (int32_t)i, before[i]) << i;
    }
}

void KERNEL(relight)(light_patch *patch, light_window *window, const karst_light_input *input,
                     const karst_light *before, karst_box changed, bool is_alone) {
    KERNEL(place_window)(window, input, changed, KARST_LIGHT_REACH);

    patch->bounds = window->bounds;
    patch->map = window->map;
    patch->changed = changed;
    const neighbours near = find_neighbours(patch, before);
    relight_sun(patch, window, before, near, is_alone);
    relight_lamps(patch, window, before, near);
}
