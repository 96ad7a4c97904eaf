// Questions about a world's light.
#include "base/vectors.h"
#include "world/query.h"

#include <float.h>

static bool stops_light(loaded chunk, karst_int3 cell) {
    return bit_at(chunk.contents->bits[BITS_STOPS_LIGHT], cell);
}

static karst_light_levels levels_at(loaded chunk, karst_int3 cell) {
    const karst_light *light = chunk.light;
    const int32_t index = karst_light_index(cell.x, cell.y, cell.z);
    const uint8_t uniform = stops_light(chunk, cell) ? 0 : (uint8_t)light->uniform_sun;
    return (karst_light_levels){.sun = light->sun ? light->sun[index] : uniform,
                                .lamps = light->lamps ? light->lamps[index] : 0};
}

karst_result karst_world_get_light(const karst_world *world, karst_int3 voxel,
                                   karst_light_levels *light, karst_error *error) {
    TRY(check_query(world, light, error));
    loaded chunk;
    if (!find_voxel(world, voxel, &chunk)) {
        return KARST_NOT_READY;
    }
    *light = levels_at(chunk, cell_of(voxel));
    return KARST_OK;
}

enum { CORNERS = 8 };

// The 2 x 2 x 2 voxels around a point. Bit 0 of a corner's number is X, bit 1 is Y and bit 2 is Z.
typedef struct corners {
    karst_light_levels levels[CORNERS];
    double weights[CORNERS];
    uint32_t open, in_map; // A bit for each corner.
    uint32_t nearest;
} corners;

// False unless all of them are loaded.
static bool read_corners(const karst_world *world, karst_vec3 point, corners *around) {
    const vec start = vec_sub(point, vec_splat(0.5));
    const vec whole = {floor(start.x), floor(start.y), floor(start.z)};
    const vec share = vec_sub(start, whole);
    const karst_int3 low = karst_voxel_at(whole);
    const karst_int3 high = karst_voxel_at(vec_add(whole, vec_splat(1)));
    const karst_box map = world->desc.map;
    const bool share_a_chunk = box_holds(map, low) && box_holds(map, high) &&
                               int3_equal(chunk_holding(low), chunk_holding(high));
    loaded chunk;
    around->open = around->in_map = around->nearest = 0;
#pragma GCC unroll 8
    for (uint32_t i = 0; i < CORNERS; i++) {
        const karst_int3 voxel = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y,
                                  i & 4 ? high.z : low.z};
        if ((i == 0 || !share_a_chunk) && !find_voxel(world, voxel, &chunk)) {
            return false;
        }
        around->levels[i] = levels_at(chunk, cell_of(voxel));
        around->weights[i] = (i & 1 ? share.x : 1 - share.x) * (i & 2 ? share.y : 1 - share.y) *
                             (i & 4 ? share.z : 1 - share.z);
        around->open |= (uint32_t)!stops_light(chunk, cell_of(voxel)) << i;
        around->in_map |= (uint32_t)(share_a_chunk || box_holds(map, voxel)) << i;
        around->nearest =
            around->weights[i] > around->weights[around->nearest] ? i : around->nearest;
    }
    return true;
}

// The open corners that can be reached from the nearest through others. No light comes from outside
// the map into its open voxels.
static uint32_t reachable(const corners *around) {
    uint32_t reached = 1U << around->nearest;
    const uint32_t inside = around->open & around->in_map;
    const uint32_t open = reached & inside ? inside : around->open;
    // Each pair of shifts swaps the corners along one axis, and no way round takes over four steps.
    for (int step = 0; step < 4; step++) {
        reached |= open & ((reached & 0x55) << 1 | (reached & 0xAA) >> 1 | (reached & 0x33) << 2 |
                           (reached & 0xCC) >> 2 | (reached & 0x0F) << 4 | reached >> 4);
    }
    return reached & open;
}

static karst_light_sample blend(const corners *around, uint32_t used) {
    // Summed in doubles, since floats would round to a little over the highest level.
    double total = 0, sun = 0, lamps[KARST_COLOUR_COUNT] = {0};
    for (uint32_t i = 0; i < CORNERS; i++) {
        const double weight = used >> i & 1 ? around->weights[i] : 0;
        total += weight;
        sun += weight * around->levels[i].sun;
        for (uint32_t colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
            lamps[colour] += weight * karst_glow_level(around->levels[i].lamps, colour);
        }
    }
    total = total > 0 ? total : 1;
    return (karst_light_sample){
        (float)(sun / total),
        {(float)(lamps[0] / total), (float)(lamps[1] / total), (float)(lamps[2] / total)}};
}

karst_result karst_world_sample_light(const karst_world *world, karst_vec3 point,
                                      karst_light_sample *light, karst_error *error) {
    TRY(check_query(world, light, error));
    REQUIRE(vec_is_within(point, DBL_MAX), error, "the point is not finite");
    corners around;
    if (!read_corners(world, point, &around)) {
        return KARST_NOT_READY;
    }
    *light = blend(&around, reachable(&around));
    return KARST_OK;
}
