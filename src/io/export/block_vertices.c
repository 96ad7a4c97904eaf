#include "io/export/block_vertices.h"

#include "base/result.h"

#include <math.h>

block_shading karst_block_shading(const karst_export_desc *desc) {
    block_shading shading;
    for (uint32_t occlusion = 0; occlusion < OCCLUSION_LEVELS; occlusion++) {
        for (uint32_t sun = 0; sun < SUN_LEVELS; sun++) {
            shading.brightness[occlusion][sun] =
                desc->bake_light ? karst_corner_brightness(occlusion, sun, desc->occlusion_strength)
                                 : 1.0F;
        }
    }
    return shading;
}

static bool is_near(const float *position) {
    return fabsf(position[0]) <= KARST_EXPORT_POSITION_LIMIT &&
           fabsf(position[1]) <= KARST_EXPORT_POSITION_LIMIT &&
           fabsf(position[2]) <= KARST_EXPORT_POSITION_LIMIT;
}

static bool set_normal(float *unit, const int8_t *normal) {
    const float length =
        sqrtf((float)(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]));
    for (int axis = 0; axis < 3; axis++) {
        unit[axis] = (float)normal[axis] / length;
    }
    return length > 0;
}

static uint16_t dimmed(const colour_tables *colours, uint8_t level, float brightness) {
    return (uint16_t)lrintf(colours->linear[level] * brightness);
}

karst_result karst_convert_block_vertices(const karst_block_triangles *triangles,
                                          const block_shading *shading,
                                          const colour_tables *colours, mesh_vertex *converted,
                                          karst_error *error) {
    float normal[3] = {0};
    for (uint32_t index = 0; index < triangles->vertex_count; index++) {
        const karst_block_vertex *from = &triangles->vertices[index];
        if (index == 0 || memcmp(from->normal, from[-1].normal, sizeof from->normal) != 0) {
            REQUIRE(set_normal(normal, from->normal), error, "vertex %u has no normal", index);
        }
        REQUIRE(is_near(from->position), error, "vertex %u is not within %d voxels of its origin",
                index, KARST_EXPORT_POSITION_LIMIT);
        REQUIRE(from->occlusion < OCCLUSION_LEVELS && from->sun < SUN_LEVELS, error,
                "the occlusion or the sunlight of vertex %u is out of range", index);
        const float brightness = shading->brightness[from->occlusion][from->sun];
        converted[index] = (mesh_vertex){
            {from->position[0], from->position[1], from->position[2]},
            {normal[0], normal[1], normal[2]},
            {dimmed(colours, from->colour.r, brightness),
             dimmed(colours, from->colour.g, brightness),
             dimmed(colours, from->colour.b, brightness), 0},
        };
    }
    return KARST_OK;
}
