// Finds, with no flood, whether a chunk has any air in shade. Open hillsides have none.
#include "base/simd/bit_planes.h"
#include "light/sun.h"

// The heights of the wall of cells along Z at x = -1 or x = 64, in the chunk at offset `dz`.
static void read_wall(const field_sky *sky, int32_t dx, int32_t dz, uint64_t along_z,
                      int8_t heights[KARST_CHUNK_SIZE]) {
    memset(heights, 0, KARST_CHUNK_SIZE);
    FOR_EACH_BIT(z, along_z) {
        const int32_t row = FIELD_MARGIN + dz * KARST_CHUNK_SIZE + (int32_t)z;
        heights[z] = sky->heights[row][dx < 0 ? RESULT_START : RESULT_END - 1];
    }
}

// The part of the result that lies in one chunk of the neighbourhood.
typedef struct piece {
    const karst_bits *stops;
    karst_int3 offset;
    uint64_t along_x, along_z;
    uint64_t slabs; // Those that may have shade.
} piece;

static int8_t slab_above(const piece *part, uint64_t y) {
    return (int8_t)(FIELD_MARGIN + part->offset.y * KARST_CHUNK_SIZE + (int32_t)y + 1);
}

static bool wall_has_shade(const field_sky *sky, const piece *wall) {
    int8_t heights[KARST_CHUNK_SIZE];
    read_wall(sky, wall->offset.x, wall->offset.z, wall->along_z, heights);
    uint64_t shade = 0;
    FOR_EACH_BIT(y, wall->slabs) {
        const uint64_t stops = !wall->stops         ? 0
                               : wall->offset.x < 0 ? wall->stops->high_x[y]
                                                    : wall->stops->low_x[y];
        shade |= ~(less_in_row(heights, slab_above(wall, y)) | stops);
    }
    return shade & wall->along_z;
}

static bool core_has_shade(const field_sky *sky, const piece *core) {
    const int32_t first_row = FIELD_MARGIN + core->offset.z * KARST_CHUNK_SIZE;
    const int start = __builtin_ctzll(core->along_z);
    const int end = KARST_CHUNK_SIZE - __builtin_clzll(core->along_z);
    FOR_EACH_BIT(y, core->slabs) {
        const uint64_t *stops = slab_rows(core->stops, (int32_t)y);
        uint64_t covered = UINT64_MAX;
        for (int z = start; z < end; z++) {
            covered &=
                less_in_row(&sky->heights[first_row + z][FIELD_MARGIN], slab_above(core, y)) |
                stops[z];
        }
        if (~covered & core->along_x) {
            return true;
        }
    }
    return false;
}

static bool has_shade(const field_sky *sky, const sun_scene *scene, karst_box box) {
    for (int32_t dy = neighbour_at(box.min.y); dy <= neighbour_at(box.max.y - 1); dy++) {
        for (int32_t dz = neighbour_at(box.min.z); dz <= neighbour_at(box.max.z - 1); dz++) {
            for (int32_t dx = neighbour_at(box.min.x); dx <= neighbour_at(box.max.x - 1); dx++) {
                const karst_bits *stops =
                    scene->input->stops_light[karst_neighbour_index(dx, dy, dz)];
                const piece part = {
                    .stops = stops,
                    .offset = {dx, dy, dz},
                    .along_x = span_in_neighbour(dx, box.min.x, box.max.x),
                    .along_z = span_in_neighbour(dz, box.min.z, box.max.z),
                    .slabs = span_in_neighbour(dy, box.min.y, box.max.y) &
                             ~(stops ? stops->full_slabs : 0),
                };
                if (part.slabs && (dx ? wall_has_shade(sky, &part) : core_has_shade(sky, &part))) {
                    return true;
                }
            }
        }
    }
    return false;
}

// Whether the sun shines on the result's top slab, and so on the result at all.
static bool has_sun(const field_sky *sky) {
    for (int z = RESULT_START; z < RESULT_END; z++) {
        if (less_in_row(&sky->heights[z][RESULT_START], RESULT_END) |
            less_in_row(&sky->heights[z][RESULT_END - ROW_BYTES], RESULT_END)) {
            return true;
        }
    }
    return false;
}

// Over the result.
static int32_t greatest_height(const field_sky *sky) {
    vu8 heights = splat_u8(0);
    for (int32_t z = RESULT_START; z < RESULT_END; z++) {
        for (int32_t x = RESULT_START; x < RESULT_END; x += LANES_8) {
            heights = max_u8(heights, load_u8(&sky->heights[z][min_i32(x, RESULT_END - LANES_8)]));
        }
    }
    int32_t greatest = 0;
    for (int lane = 0; lane < LANES_8; lane++) {
        greatest = max_i32(greatest, heights[lane]);
    }
    return greatest;
}

exposure KERNEL(find_exposure)(const field_sky *sky, const sun_scene *scene) {
    karst_box box = box_intersection(scene->map, result_box());
    box.max.y = min_i32(box.max.y, greatest_height(sky));
    if (!box_is_empty(box) && has_shade(sky, scene, box)) {
        return SOME_SHADED;
    }
    return has_sun(sky) || reaches_outside(scene) ? ALL_SUNLIT : NO_OPEN_CELL;
}
