#include "io/export/vertices.h"

#include "base/result.h"

#include <math.h>

static inline karst_result check_position(const float *position, uint32_t index,
                                          karst_error *error) {
    REQUIRE(fabsf(position[0]) <= KARST_EXPORT_POSITION_LIMIT &&
                fabsf(position[1]) <= KARST_EXPORT_POSITION_LIMIT &&
                fabsf(position[2]) <= KARST_EXPORT_POSITION_LIMIT,
            error, "vertex %u is not within %d voxels of its origin", index,
            KARST_EXPORT_POSITION_LIMIT);
    return KARST_OK;
}

static inline karst_result set_normal(float *unit, float x, float y, float z, uint32_t index,
                                      karst_error *error) {
    const float length = sqrtf(x * x + y * y + z * z);
    REQUIRE(length > 0, error, "vertex %u has no normal", index);
    unit[0] = x / length;
    unit[1] = y / length;
    unit[2] = z / length;
    return KARST_OK;
}

// All that its colour depends on runs from that field to its end.
static bool looks_alike(const karst_block_vertex *a, const karst_block_vertex *b) {
    enum { START = offsetof(karst_block_vertex, colour) };
    return memcmp((const char *)a + START, (const char *)b + START, sizeof *a - START) == 0;
}

static inline karst_result set_colour(uint16_t *colour, const karst_block_vertex *from,
                                      const tint_tables *tints, uint32_t index,
                                      karst_error *error) {
    const uint8_t *lamps = from->lamps;
    REQUIRE(from->occlusion < OCCLUSION_LEVELS &&
                (from->sun | lamps[0] | lamps[1] | lamps[2]) < LIGHT_LEVELS,
            error, "the occlusion, sunlight or lamplight of vertex %u is out of range", index);
    tint_block(tints, from, colour);
    return KARST_OK;
}

// Most vertices have the normal and the colour of the one before.
karst_result karst_convert_block_vertices(const void *vertices, uint32_t count,
                                          const tint_tables *tints, mesh_vertex *converted,
                                          karst_error *error) {
    const karst_block_vertex *from = vertices;
    float normal[3] = {0};
    uint16_t colour[4] = {0};
    for (uint32_t index = 0; index < count; index++, from++) {
        if (index == 0 || memcmp(from->normal, from[-1].normal, sizeof from->normal) != 0) {
            TRY(set_normal(normal, from->normal[0], from->normal[1], from->normal[2], index,
                           error));
        }
        TRY(check_position(from->position, index, error));
        if (index == 0 || !looks_alike(from, from - 1)) {
            TRY(set_colour(colour, from, tints, index, error));
        }
        memcpy(converted[index].position, from->position, sizeof from->position);
        memcpy(converted[index].normal, normal, sizeof normal);
        memcpy(converted[index].colour, colour, sizeof colour);
    }
    return KARST_OK;
}

karst_result karst_convert_smooth_vertices(const void *vertices, uint32_t count,
                                           const tint_tables *tints, mesh_vertex *converted,
                                           karst_error *error) {
    const karst_smooth_vertex *from = vertices;
    mesh_vertex *to = converted;
    for (uint32_t index = 0; index < count; index++, from++, to++) {
        TRY(check_position(from->position, index, error));
        TRY(set_normal(to->normal, from->normal[0], from->normal[1], from->normal[2], index,
                       error));
        REQUIRE(from->sun < LIGHT_LEVELS && from->lamps <= KARST_GLOW(15, 15, 15), error,
                "the sunlight or lamplight of vertex %u is out of range", index);
        memcpy(to->position, from->position, sizeof to->position);
        tint_ground(tints, from, to->colour);
    }
    return KARST_OK;
}
