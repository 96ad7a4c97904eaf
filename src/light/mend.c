#include "light/mend.h"

enum { SIDES = 6, UNAMENDED = -1 };

static const karst_int3 steps[SIDES] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                        {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};

typedef struct mender {
    sun_mend *mend;
    const karst_light_input *input;
    const karst_light *before;
    karst_box bounds; // Of the cells in the map that may change.
    karst_int3 doubted[MEND_LIMIT + SIDES];
    size_t count;
} mender;

static inline int32_t amended_level(const sun_mend *mend, karst_int3 cell) {
    const karst_int3 corner = mend->corner;
    return mend->levels[cell.y - corner.y][cell.z - corner.z][cell.x - corner.x] - 1;
}

static void set_level(sun_mend *mend, karst_int3 cell, int32_t level) {
    const karst_int3 corner = mend->corner;
    mend->levels[cell.y - corner.y][cell.z - corner.z][cell.x - corner.x] = (uint8_t)(level + 1);
}

static inline int32_t index_in(karst_box chunk, karst_int3 cell) {
    return karst_light_index(cell.x - chunk.min.x, cell.y - chunk.min.y, cell.z - chunk.min.z);
}

// A cell's level as a chunk's light has it, which must cover it. It is 0 outside the map.
static inline int32_t old_level(const karst_light_input *input, karst_light light, karst_box chunk,
                                karst_int3 cell) {
    if (light.sun) {
        return light.sun[index_in(chunk, cell)] & KARST_FULL_SUN;
    }
    return light.uniform_sun && box_holds(map_of(input), cell) && !stops_light_at(input, cell)
               ? KARST_FULL_SUN
               : 0;
}

static inline karst_int3 beside(karst_int3 cell, int side) {
    return (karst_int3){cell.x + steps[side].x, cell.y + steps[side].y, cell.z + steps[side].z};
}

// Makes a cell follow from its neighbours, and doubts those of them that then may not. A changed
// cell is amended even to its old level, since a uniform light and an array may disagree on that.
static void put_right(mender *work, karst_int3 cell, bool is_changed) {
    const karst_int3 place = chunk_holding(cell);
    const karst_light light = work->before[karst_neighbour_index(place.x, place.y, place.z)];
    const karst_box chunk = box_of_chunk(place);
    int32_t levels[SIDES], brightest = 1;
#pragma GCC unroll 6
    for (int side = 0; side < SIDES; side++) {
        const int32_t amended = amended_level(work->mend, beside(cell, side));
        const int32_t old = old_level(work->input, light, chunk, beside(cell, side));
        levels[side] = amended == UNAMENDED ? old : amended;
        brightest = max_i32(brightest, levels[side]);
    }
    const int32_t level = sees_sun(work->input, cell)         ? KARST_FULL_SUN
                          : stops_light_at(work->input, cell) ? 0
                                                              : brightest - 1;
    const int32_t amended = amended_level(work->mend, cell);
    const int32_t had = amended == UNAMENDED ? old_level(work->input, light, chunk, cell) : amended;
    if (level == had && !is_changed) {
        return;
    }
    if (amended == UNAMENDED) {
        work->mend->amended[work->mend->count++] = cell;
    }
    set_level(work->mend, cell, level);
#pragma GCC unroll 6
    for (int side = 0; side < SIDES; side++) {
        const bool was_lit_by_it = level < had && levels[side] == had - 1 && levels[side] > 0;
        const bool is_too_dark = levels[side] < level - 1;
        if ((was_lit_by_it || is_too_dark) && box_holds(work->bounds, beside(cell, side)) &&
            !stops_light_at(work->input, beside(cell, side))) {
            work->doubted[work->count++] = beside(cell, side);
        }
    }
}

void karst_mend_forget(sun_mend *mend) {
    while (mend->count) {
        set_level(mend, mend->amended[--mend->count], UNAMENDED);
    }
}

bool karst_mend_sun(sun_mend *mend, const karst_light_input *input, const karst_light *before,
                    karst_box changed) {
    if (box_size(changed).y > KARST_RELIGHT_LIMIT) {
        return false;
    }
    const karst_box map = map_of(input), in_map = box_intersection(changed, map);
    mender work;
    work.mend = mend;
    work.input = input;
    work.before = before;
    work.bounds = box_intersection(box_grown(changed, KARST_LIGHT_REACH), map);
    work.count = 0;
    mend->corner = box_grown(changed, KARST_LIGHT_REACH + 1).min;
    FOR_EACH_IN_BOX (cell, in_map) {
        work.doubted[work.count++] = cell;
    }
    for (size_t i = 0, changed_count = work.count; i < work.count; i++) {
        put_right(&work, work.doubted[i], i < changed_count);
        if (work.count > MEND_LIMIT) {
            karst_mend_forget(mend);
            return false;
        }
    }
    return true;
}

bool karst_mend_differs(const sun_mend *mend, const karst_light_input *input, int32_t neighbour,
                        karst_light light) {
    const karst_box chunk = box_of_neighbour(neighbour);
    for (size_t i = 0; i < mend->count; i++) {
        const karst_int3 cell = mend->amended[i];
        if (box_holds(box_grown(chunk, 1), cell) &&
            amended_level(mend, cell) != old_level(input, light, chunk, cell)) {
            return true;
        }
    }
    return false;
}

void karst_mend_write(const sun_mend *mend, int32_t neighbour, uint8_t *sun) {
    const karst_box chunk = box_of_neighbour(neighbour);
    for (size_t i = 0; i < mend->count; i++) {
        const karst_int3 cell = mend->amended[i];
        if (box_holds(box_grown(chunk, 1), cell)) {
            sun[index_in(chunk, cell)] = (uint8_t)amended_level(mend, cell);
        }
    }
}
