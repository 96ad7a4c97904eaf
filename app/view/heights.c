#include "view/heights.h"

#include "failure.h"
#include "geometry.h"

#define PROBE_HEIGHT 32 // Voxels of a column that are looked at together.

static int32_t clamp_voxel(double value, int32_t min, int32_t max) {
    return (int32_t)clamp(floor(value), min, max - 1);
}

// The highest thing in a column, plants apart.
typedef struct column_top {
    int32_t count; // The samples of an upright line, from its bottom, that end with it.
    bool is_firm;  // It is neither liquid nor leaves.
} column_top;

static karst_result find_top(const source *terrain, karst_simd simd, karst_region line,
                             column_top *top, karst_error *error) {
    const karst_generator *generator = &terrain->generator;
    karst_block blocks[PROBE_HEIGHT] = {KARST_AIR};
    karst_ground ground[PROBE_HEIGHT];
    for (int i = 0; i < PROBE_HEIGHT; i++) {
        ground[i] = KARST_GROUND_AIR;
    }
    if (generator->layers & KARST_LAYER_GROUND) {
        const karst_fill fill = {.region = line, .ground = ground, .simd = simd};
        TRY(generator->fill(generator->context, &fill, error));
    }
    if (generator->layers != KARST_LAYER_GROUND) {
        const karst_fill fill = {.region = line, .blocks = blocks, .simd = simd};
        TRY(generator->fill(generator->context, &fill, error));
    }
    for (top->count = line.size.y; top->count > 0; top->count--) {
        const karst_block block = blocks[top->count - 1];
        const uint32_t flags = terrain->blocks->types[block].flags;
        const bool is_ground = (float)karst_ground_density(ground[top->count - 1]) <= terrain->iso;
        if (is_ground || (block != KARST_AIR && !(flags & KARST_BLOCK_PLANT))) {
            top->is_firm = is_ground || !(flags & (KARST_BLOCK_LIQUID | KARST_BLOCK_CUT_OUT));
            break;
        }
    }
    return KARST_OK;
}

karst_result height_of_top(const source *terrain, karst_simd simd, karst_vec3 *point, bool *is_firm,
                           karst_error *error) {
    const karst_generator *generator = &terrain->generator;
    const karst_box map = terrain->map;
    karst_region line = {
        .origin = {clamp_voxel(point->x, map.min.x, map.max.x), map.min.y,
                   clamp_voxel(point->z, map.min.z, map.max.z)},
        .size = {1, 1, 1},
        .step = 1,
    };
    karst_span span;
    TRY(generator->bound(generator->context, &line, simd, &span, error));
    line.origin.y = clamp_voxel(span.top, map.min.y, map.max.y + 1);
    column_top top = {0};
    while (top.count == 0 && line.origin.y > map.min.y) {
        line.size.y = (int32_t)fmin(PROBE_HEIGHT, line.origin.y - map.min.y);
        line.origin.y -= line.size.y;
        TRY(find_top(terrain, simd, line, &top, error));
    }
    point->y = line.origin.y + top.count;
    *is_firm = top.is_firm;
    return KARST_OK;
}
