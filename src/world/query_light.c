// Questions about a world's light.
#include "world/query.h"

#include <math.h>

static karst_light_levels levels_at(loaded chunk, karst_int3 cell) {
    const karst_light *light = chunk.light;
    const int32_t index = karst_light_index(cell.x, cell.y, cell.z);
    const bool is_dark = bit_at(chunk.contents->bits[BITS_STOPS_LIGHT], cell);
    return (karst_light_levels){.sun = light->sun ? light->sun[index]
                                                  : (uint8_t)(is_dark ? 0 : light->uniform_sun),
                                .lamps = light->lamps ? light->lamps[index] : 0};
}

karst_result karst_world_get_light(const karst_world *world, karst_int3 voxel,
                                   karst_light_levels *light, karst_error *error) {
    loaded chunk;
    const karst_result result = find_voxel(world, voxel, light, &chunk, error);
    if (result == KARST_OK) {
        *light = levels_at(chunk, cell_of(voxel));
    }
    return result;
}

// Among the 2 x 2 x 2 voxels around a point, those that can be reached from `reached` through the
// `open` ones. Bit 0 of a voxel's number is X, bit 1 is Y and bit 2 is Z.
static uint32_t reachable(uint32_t reached, uint32_t open) {
    for (int step = 0; step < 4; step++) {
        reached |= open & ((reached & 0x55) << 1 | (reached & 0xAA) >> 1 | (reached & 0x33) << 2 |
                           (reached & 0xCC) >> 2 | (reached & 0x0F) << 4 | reached >> 4);
    }
    return reached & open;
}

karst_result karst_world_sample_light(const karst_world *world, karst_vec3 point,
                                      karst_light_sample *light, karst_error *error) {
    REQUIRE(isfinite(point.x) && isfinite(point.y) && isfinite(point.z), error,
            "the point is not finite");
    const karst_vec3 low = {point.x - 0.5, point.y - 0.5, point.z - 0.5};
    const karst_int3 first = karst_voxel_at(low);
    const double share[3] = {low.x - floor(low.x), low.y - floor(low.y), low.z - floor(low.z)};
    karst_light_levels levels[8];
    double weights[8];
    uint32_t open = 0;
    uint32_t nearest = 0;
    for (int32_t i = 0; i < 8; i++) {
        const karst_int3 voxel = {first.x + (i & 1), first.y + (i >> 1 & 1), first.z + (i >> 2)};
        loaded chunk;
        const karst_result result = find_voxel(world, voxel, light, &chunk, error);
        if (result != KARST_OK) {
            return result;
        }
        levels[i] = levels_at(chunk, cell_of(voxel));
        open |= (uint32_t)!bit_at(chunk.contents->bits[BITS_STOPS_LIGHT], cell_of(voxel)) << i;
        weights[i] = (i & 1 ? share[0] : 1 - share[0]) * (i & 2 ? share[1] : 1 - share[1]) *
                     (i & 4 ? share[2] : 1 - share[2]);
        nearest = weights[i] > weights[nearest] ? (uint32_t)i : nearest;
    }
    const uint32_t used = reachable(1U << nearest, open);
    double total = 0;
    for (int i = 0; i < 8; i++) {
        total += used >> i & 1 ? weights[i] : 0;
    }
    // Summed in doubles, since floats would round to a little over the highest level.
    double sun = 0, lamps[KARST_COLOUR_COUNT] = {0};
    for (int i = 0; i < 8 && total > 0; i++) {
        const double weight = used >> i & 1 ? weights[i] / total : 0;
        sun += weight * levels[i].sun;
        for (uint32_t colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
            lamps[colour] += weight * karst_glow_level(levels[i].lamps, colour);
        }
    }
    *light = (karst_light_sample){(float)sun, {(float)lamps[0], (float)lamps[1], (float)lamps[2]}};
    return KARST_OK;
}
