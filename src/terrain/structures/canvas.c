#include "terrain/structures/canvas.h"

#include "terrain/structures/kinds.h"

#include <string.h>

// A blob is painted in strips along X, in which a voxel's squared distance from the centre is a
// byte that reads SURFACE at the surface. Every processor has vectors of this width.
enum { STRIP = 16, SURFACE = 64, ROUGHNESS = 32, OUTSIDE = INT8_MAX - ROUGHNESS };
#define ROUGHEST 1.12F // The square root of 1 + ROUGHNESS / 2 / SURFACE.

typedef int8_t strip __attribute__((vector_size(STRIP)));
typedef uint16_t strip_pairs __attribute__((vector_size(STRIP)));

void karst_paint_structure(const karst_fill *fill, const placed *what) {
    const karst_structure *entry = what->entry;
    const int32_t reach = what->reach;
    canvas on = {fill,
                 *what,
                 {{-reach, -depth_of(entry), -reach}, {reach + 1, what->height, reach + 1}},
                 has_leaves(entry) ? entry->foliage.block : KARST_AIR};
    if (fill->region.step == 1) {
        const karst_int3 corner = int3_sub(fill->region.origin, what->root);
        on.clip =
            box_intersection(on.clip, box_moved((karst_box){.max = fill->region.size}, corner));
    }
    if (!box_is_empty(on.clip)) {
        karst_kind_traits(entry->kind)->draw(&on);
    }
}

karst_box karst_columns_under(const canvas *on, karst_box box) {
    const karst_int3 origin = on->fill->region.origin, size = on->fill->region.size;
    const int32_t step = step_of(on);
    box = box_moved(box, on->what.root);
    return (karst_box){{samples_before(box.min.x, origin.x, size.x, step), 0,
                        samples_before(box.min.z, origin.z, size.z, step)},
                       {samples_before(box.max.x, origin.x, size.x, step), 1,
                        samples_before(box.max.z, origin.z, size.z, step)}};
}

void karst_paint_cells(const karst_fill *fill, karst_int3 column, int32_t bottom, int32_t top,
                       karst_block block) {
    const karst_int3 size = fill->region.size;
    const int32_t step = fill->region.step, floor = fill->region.origin.y;
    // Without tops a sample is one voxel, not a cell.
    column.y =
        samples_before(fill->tops ? bottom + 1 - min_i32(step, KARST_COORDINATE_LIMIT) : bottom,
                       floor, size.y, step);
    for (; column.y < size.y && floor + (int64_t)column.y * step < top; column.y++) {
        const size_t index = box_index((karst_box){.max = size}, column);
        const int64_t height = top - (floor + (int64_t)column.y * step);
        const bool is_air = fill->blocks[index] == KARST_AIR;
        if (!fill->tops) {
            fill->blocks[index] = is_air ? block : fill->blocks[index];
            continue;
        }
        const uint8_t notches = karst_cell_top(height < step ? (int32_t)height : step, step);
        if (is_air || (fill->tops[index] != 0 && fill->tops[index] <= notches)) {
            fill->blocks[index] = block;
            fill->tops[index] = notches;
        }
    }
}

static void paint_far_box(const canvas *on, karst_box box, karst_block block) {
    const karst_int3 size = box_size(box);
    const int32_t lacks_x = max_i32(step_of(on) - size.x, 0),
                  lacks_z = max_i32(step_of(on) - size.z, 0);
    const karst_box wide = {{box.min.x - lacks_x / 2, 0, box.min.z - lacks_z / 2},
                            {box.max.x + (lacks_x + 1) / 2, 1, box.max.z + (lacks_z + 1) / 2}};
    const karst_box columns = karst_columns_under(on, wide);
    const int32_t floor = on->what.root.y;
    FOR_EACH_IN_BOX (column, columns) {
        karst_paint_cells(on->fill, column, floor + box.min.y, floor + box.max.y, block);
    }
}

void karst_paint_box(const canvas *on, karst_box box, karst_block block) {
    box = box_intersection(box, on->clip);
    if (box_is_empty(box)) {
        return;
    }
    if (step_of(on) > 1) {
        paint_far_box(on, box, block);
        return;
    }
    const bool replaces = block != on->leaves;
    const ptrdiff_t row_pitch = on->fill->region.size.x;
    const ptrdiff_t slice_pitch = row_pitch * on->fill->region.size.z;
    const karst_int3 size = box_size(box);
    karst_block *corner = on->fill->blocks + index_on(on, box.min);
    for (int32_t z = 0; z < size.z; z++) {
        for (int32_t x = 0; x < size.x; x++) {
            for (int32_t y = 0; y < size.y; y++) {
                karst_block *voxel = &corner[y * slice_pitch + z * row_pitch + x];
                *voxel = replaces || *voxel == KARST_AIR ? block : *voxel;
            }
        }
    }
}

static float squared(float value) {
    return value * value;
}

static karst_box box_around(blob shape) {
    const float wide = shape.radius * ROUGHEST, high = shape.half_height * ROUGHEST;
    return (karst_box){{floor_i32(shape.x - wide) + 1, floor_i32(shape.y - high) + 1,
                        floor_i32(shape.z - wide) + 1},
                       {floor_i32(shape.x + wide) + 1, floor_i32(shape.y + high) + 1,
                        floor_i32(shape.z + wide) + 1}};
}

// Each column is sampled at its middle, so a blob covers as much ground on average as it does near.
static void paint_far_blob(const canvas *on, blob shape, karst_box box, karst_block block) {
    const karst_box columns = karst_columns_under(on, box);
    // Where trunks are too thin to show, crowns hang lower so as not to float.
    const int32_t droop = step_of(on) > 2 ? step_of(on) / 2 : 0, floor = on->what.root.y;
    FOR_EACH_IN_BOX (column, columns) {
        const karst_xz at = place_of_column(on, column);
        const float rest = 1 - (squared((float)at.x - shape.x) + squared((float)at.z - shape.z)) /
                                   squared(shape.radius);
        if (rest > 0) {
            const float half = shape.half_height * sqrtf(rest);
            const int32_t top = min_i32(floor_i32(shape.y + half) + 1, box.max.y);
            const int32_t bottom = max_i32(floor_i32(shape.y - half) + 1 - droop, on->clip.min.y);
            karst_paint_cells(on->fill, column, floor + bottom, floor + top, block);
        }
    }
}

// The squared distances along X of the strip that starts at `first`. What is clipped lies outside.
static strip distances_across(blob shape, karst_box box, int32_t first) {
    const float scale = SURFACE / squared(shape.radius);
    int8_t distances[STRIP];
    for (int32_t lane = 0; lane < STRIP; lane++) {
        const int32_t x = first + lane;
        const float distance = squared((float)x - shape.x) * scale;
        const bool counts = (x >= box.min.x) & (x < box.max.x) & (distance < OUTSIDE);
        distances[lane] = (int8_t)(int32_t)(counts ? distance : OUTSIDE);
    }
    strip across;
    memcpy(&across, distances, sizeof across);
    return across;
}

// Each byte of a product depends on all the bits under it, so the high bits of each are random
// enough to roughen a crown.
static strip roughness_of(uint32_t key, strip mask) {
    const strip_pairs odd = {0x9E37, 0x79B9, 0x7F4B, 0xC2B3, 0x85EB, 0xCA6B, 0x27D5, 0x1657};
    return (strip)(odd * (uint16_t)(key >> 16) >> 3) & mask;
}

// A strip may hang over the ends of its row, where `inside` is 0, and so over those of the array.
static inline void blend_strip(karst_block *blocks, ptrdiff_t count, ptrdiff_t index, strip inside,
                               strip paint, strip replaces) {
    if (index >= 0 && index + STRIP <= count) {
        strip old;
        memcpy(&old, blocks + index, sizeof old);
        old ^= (old ^ paint) & inside & (replaces | (old == KARST_AIR));
        memcpy(blocks + index, &old, sizeof old);
        return;
    }
    for (int32_t lane = 0; lane < STRIP; lane++) {
        if (inside[lane] && (replaces[lane] || blocks[index + lane] == KARST_AIR)) {
            blocks[index + lane] = (karst_block)paint[lane];
        }
    }
}

static void paint_strips(const canvas *on, blob shape, karst_box box, int32_t first,
                         karst_block block) {
    const karst_int3 size = on->fill->region.size;
    karst_block *blocks = on->fill->blocks;
    const ptrdiff_t count = (ptrdiff_t)size.x * size.y * size.z;
    const strip across = distances_across(shape, box, first), paint = (strip){0} + (int8_t)block;
    const strip replaces = (strip){0} - (int8_t)(block != on->leaves);
    const float per_y = SURFACE / squared(shape.half_height),
                per_z = SURFACE / squared(shape.radius);
    const uint32_t seed = roll(on->what.seed, first);
    // Large blobs are smoother, or voxels would come loose from them.
    const int32_t roughness = shape.radius < 4.5F ? ROUGHNESS : ROUGHNESS / 2;
    const strip mask = (strip){0} + (int8_t)(roughness - 1);
    for (int32_t y = box.min.y; y < box.max.y; y++) {
        const float room = SURFACE + (float)roughness / 2 - squared((float)y - shape.y) * per_y;
        const uint32_t key = roll(seed, y) | 1;
        ptrdiff_t index = index_on(on, (karst_int3){first, y, box.min.z});
        for (int32_t z = box.min.z; z < box.max.z; z++, index += size.x) {
            const int8_t limit = (int8_t)(int32_t)(room - squared((float)z - shape.z) * per_z);
            const strip inside = across + roughness_of(key * (uint32_t)(z + 4099), mask) < limit;
            blend_strip(blocks, count, index, inside, paint, replaces);
        }
    }
}

void karst_paint_blob(const canvas *on, blob shape, karst_block block) {
    const karst_box whole = box_around(shape), box = box_intersection(whole, on->clip);
    if (box_is_empty(box)) {
        return;
    }
    if (step_of(on) > 1) {
        paint_far_blob(on, shape, box, block);
        return;
    }
    // Strips start from the blob's own edge, so that clipping does not move its roughness.
    for (int32_t first = whole.min.x; first < box.max.x; first += STRIP) {
        paint_strips(on, shape, box, first, block);
    }
}
