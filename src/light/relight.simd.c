// Filling a patch, with no more floods than the change calls for.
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

// Also fetches the rows of `old`, the chunk's own sun if it has an array, which are wanted next.
static void read_sun(light_patch *patch, const light_window *window, const uint8_t *old) {
    const light_field *field = window->field;
    const canvas rows = {.row = 1, .slab = PATCH_WIDTH};
    brick_list list;
    list_wanted(window, window->wanted, &list);
    for (size_t n = 0; n < list.count; n++) {
        const size_t at = listed_brick(&list, n);
        const ptrdiff_t first = place_in_canvas(window, rows, at);
        const karst_int3 corner = tile_corner(window, at);
        const size_t in_old = (size_t)karst_light_index(window->core.min.x, corner.y, corner.z);
        tile_levels levels;
        read_tile(field, at, &levels);
        brick shade;
        for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
            vu64 planes[LEVEL_BITS];
            read_planes(field, at, at, z, planes);
            const vu64 sunlit = planes[0] & planes[1] & planes[2] & planes[3];
            store_u64(shade.slabs + z,
                      (load_u64(field->open[at].slabs + z) & ~sunlit) >> KARST_LIGHT_REACH);
        }
        FOR_EACH_BIT(z, window->wanted[at]) {
            prefetch_beyond(old ? old : patch->sun[0], in_old + z * KARST_LIGHT_SIZE);
            memcpy(patch->sun[first + (ptrdiff_t)z], row_of_tile(&levels, z), PATCH_WIDTH);
            patch->shade[first + (ptrdiff_t)z] = (uint32_t)shade.slabs[z];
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
        read_sun(patch, window, before[KARST_NEIGHBOURHOOD_CENTRE].sun);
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
    for (size_t y = 0; y < (size_t)box_size(patch->bounds).y; y++) {
        FOR_EACH_BIT(z, patch->lamp_rows.slabs[y]) {
            memset(patch->lamps[y * PATCH_WIDTH + z], 0, sizeof *patch->lamps);
        }
    }
    const canvas to = {patch->lamps, PATCH_WIDTH, PATCH_WIDTH * PATCH_WIDTH, PATCH_WIDTH};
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
