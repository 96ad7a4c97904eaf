// The crossed quads of plants. Each is lit evenly, and has no occlusion.
#include "base/memory.h"
#include "mesh/blocks/around.h"

bool KERNEL(list_plants)(karst_block_mesher *mesher, int side) {
    const karst_bits *plants = mesher->input.clear ? mesher->input.clear->plants : NULL;
    if (side != KARST_SIDE_NEG_X && side != KARST_SIDE_POS_Z) {
        return true;
    }
    FOR_EACH_BIT(y, used_slabs(plants)) {
        if (!MEMORY_RESERVE(&mesher->allocator, mesher->quads,
                            mesher->quad_count + KARST_CHUNK_AREA + SPARE)) {
            return false;
        }
        const uint64_t *slab = slab_of(plants, (int)y);
        uint64_t rows = 0;
        for (int row = 0; row < ROWS; row += LANES_64) {
            rows |= (uint64_t)nonzero_words(load_u64(slab + row)) << row;
        }
        karst_quad *next = mesher->quads + mesher->quad_count;
        FOR_EACH_BIT(z, rows) {
            FOR_EACH_BIT(x, slab[z]) {
                (next++)->shape = (uint32_t)(y << 12 | z << 6 | x) | KARST_QUAD_SLANTED;
            }
        }
        mesher->quad_count = (size_t)(next - mesher->quads);
    }
    return true;
}

// The greater of the two in one field.
static uint32_t greater_in(uint32_t mask, uint32_t a, uint32_t b) {
    return (a & mask) > (b & mask) ? a & mask : b & mask;
}

// On smooth ground a plant may stand in a solid voxel, so the one above lights it too.
static uint32_t sun_on(const karst_light *light, int32_t cell) {
    return light->sun ? greater_in(15, light->sun[cell], light->sun[cell + LIGHT_SLAB])
                      : light->uniform_sun;
}

static uint32_t lamplight_on(const karst_light *light, int32_t cell) {
    const uint32_t own = light->lamps[cell];
    const uint32_t above = light->lamps[cell + LIGHT_SLAB];
    return greater_in(0x00F, own, above) | greater_in(0x0F0, own, above) |
           greater_in(0xF00, own, above);
}

bool KERNEL(shade_plants)(karst_block_mesher *mesher, karst_range plants, karst_quad_mesh *mesh) {
    const karst_light light = mesher->light;
    const bool is_packed = mesher->policy == MERGE_GEOMETRY;
    const uint32_t first = is_packed ? mesh->face_count : plants.first;
    const size_t end = (size_t)first + plants.count;
    if ((is_packed && !MEMORY_RESERVE(&mesher->allocator, mesher->faces, end)) ||
        (light.lamps && !MEMORY_RESERVE(&mesher->allocator, mesher->lamps, end))) {
        return false;
    }
    for (uint32_t i = 0; i < plants.count; i++) {
        karst_quad *quad = &mesher->quads[plants.first + i];
        const karst_int3 at = karst_quad_block(*quad);
        const int32_t cell = karst_light_index(at.x, at.y, at.z);
        const karst_face face =
            mesher->input.blocks[quad->shape & CELL_MASK] | sun_on(&light, cell) * 0x11110000;
        quad->face = is_packed ? first + i : face;
        if (is_packed) {
            mesher->faces[first + i] = face;
        }
        if (light.lamps) {
            mesher->lamps[first + i] = lamplight_on(&light, cell) * UINT64_C(0x0001000100010001);
            mesher->has_lamplight |= mesher->lamps[first + i] != 0;
        }
    }
    mesh->face_count += is_packed ? plants.count : 0;
    return true;
}
