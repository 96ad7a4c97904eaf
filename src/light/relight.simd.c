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

// Drops the rows in which every cell stops light, and did so before.
static void choose_rows(light_patch *patch, light_window *window) {
    const karst_box bounds = window->bounds, core = window->core;
    const karst_int3 origin = window->origin;
    const uint64_t along_x = bits_between(KARST_LIGHT_REACH, bounds.max.x - origin.x);
    const uint64_t core_rows = bits_between(core.min.z - origin.z, core.max.z - origin.z);
    const size_t first_tile = (size_t)(bounds.min.z - origin.z) / TILE_ROWS;
    for (int32_t y = bounds.min.y; y < bounds.max.y; y++) {
        const size_t at = (size_t)(y - origin.y) * SLAB_TILES;
        uint64_t rows = y >= core.min.y && y < core.max.y ? core_rows : 0;
        for (size_t tile = first_tile; tile <= first_tile + PATCH_WIDTH / TILE_ROWS; tile++) {
            for (size_t z = 0; z < TILE_ROWS; z += LANES_64) {
                const vu64 open = load_u64(window->field->open[at + tile].slabs + z);
                rows |= (uint64_t)nonzero_words(open & along_x) << (tile * TILE_ROWS + z);
            }
        }
        uint64_t wanted;
        memcpy(&wanted, window->wanted + at, sizeof wanted);
        wanted &= rows;
        memcpy(window->wanted + at, &wanted, sizeof wanted);
        patch->rows[y - bounds.min.y] = (uint32_t)(wanted >> (bounds.min.z - origin.z));
    }
}

static void read_sun(light_patch *patch, const light_window *window) {
    const light_field *field = window->field;
    const canvas rows = {.row = 1, .slab = PATCH_WIDTH};
    brick_list list;
    list_wanted(window, window->wanted, &list);
    for (size_t n = 0; n < list.count; n++) {
        const size_t at = list.bricks[n];
        const ptrdiff_t first = place_in_canvas(window, rows, at);
        tile_levels levels;
        read_tile(field, at, &levels);
        FOR_EACH_BIT(z, window->wanted[at]) {
            const ptrdiff_t row = first + (ptrdiff_t)z;
            const brick *dimming = field->levels[at].planes;
            const uint64_t sunlit =
                UNPADDED(field->lit[ODD])[at].slabs[z] &
                ~(dimming[0].slabs[z] | dimming[1].slabs[z] | dimming[2].slabs[z]);
            memcpy(patch->sun[row], row_of_tile(&levels, z), PATCH_WIDTH);
            patch->shade[row] =
                (uint32_t)((field->open[at].slabs[z] & ~sunlit) >> KARST_LIGHT_REACH);
        }
    }
}

static void relight_sun(light_patch *patch, light_window *window, const karst_light *before,
                        neighbours near) {
    const karst_box reach = box_grown(patch->bounds, KARST_LIGHT_REACH);
    const sky_range sky = sky_over(window->input, reach);
    const int32_t base = base_of(window->input);
    const bool is_sunless = sky.lowest >= base + reach.max.y;
    const bool is_sunlit = sky.highest <= base + patch->bounds.min.y;
    const uint32_t doubtful = near.all & ~(is_sunless ? near.sunless : is_sunlit ? near.sunlit : 0);
    if (!doubtful) {
        return;
    }
    if (!is_sunless) {
        KERNEL(shine_sun)(window);
    }
    read_sun(patch, window);
    FOR_EACH_BIT(i, doubtful) {
        patch->relit.sun |= (uint32_t)KERNEL(sun_differs)(patch, (int32_t)i, before[i]) << i;
    }
}

static void relight_lamps(light_patch *patch, light_window *window, const karst_light *before,
                          neighbours near) {
    if (!near.lamplit && !has_lamps(window->input)) {
        return;
    }
    for (size_t y = 0; y < (size_t)box_size(patch->bounds).y; y++) {
        FOR_EACH_BIT(z, patch->rows[y]) {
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
                     const karst_light *before, karst_box changed) {
    KERNEL(place_window)(window, input, changed, KARST_LIGHT_REACH);
    KERNEL(load_tiles)(window, window->bounds.min.y, window->bounds.max.y, 0);
    patch->bounds = window->bounds;
    patch->map = window->map;
    choose_rows(patch, window);
    const neighbours near = find_neighbours(patch, before);
    relight_sun(patch, window, before, near);
    relight_lamps(patch, window, before, near);
}
