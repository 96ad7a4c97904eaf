#include "io/export/vertices.h"

#include "base/result.h"

#include <math.h>

void karst_shading_fill(shading *shade, const karst_export_desc *desc,
                        const colour_tables *colours) {
    shade->colours = colours;
    for (uint32_t occlusion = 0; occlusion < OCCLUSION_LEVELS; occlusion++) {
        const float openness = karst_openness(occlusion, desc->occlusion_strength);
        for (int sun = 0; sun < LIGHT_LEVELS; sun++) {
            for (int lamp = 0; lamp < LIGHT_LEVELS; lamp++) {
                const karst_light_sample light = {(float)sun, {[KARST_RED] = (float)lamp}};
                shade->brightness[occlusion][sun][lamp] =
                    desc->bake_light ? karst_shade(light, 1, openness).colours[KARST_RED] : 1;
            }
        }
    }
    const karst_palette *palette = desc->palette ? desc->palette : karst_default_palette();
    for (int material = 0; material < KARST_MATERIAL_LIMIT; material++) {
        const karst_rgba colour = palette->colours[material];
        shade->materials[material][0] = colours->linear[colour.r];
        shade->materials[material][1] = colours->linear[colour.g];
        shade->materials[material][2] = colours->linear[colour.b];
    }
}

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

static uint16_t dimmed(float linear, float brightness) {
    return (uint16_t)lrintf(linear * brightness);
}

karst_result karst_convert_block_vertices(const void *vertices, uint32_t count,
                                          const shading *shade, mesh_vertex *converted,
                                          karst_error *error) {
    const float *linear = shade->colours->linear;
    const karst_block_vertex *from = vertices;
    float normal[3] = {0};
    for (uint32_t index = 0; index < count; index++, from++) {
        if (index == 0 || memcmp(from->normal, from[-1].normal, sizeof from->normal) != 0) {
            TRY(set_normal(normal, from->normal[0], from->normal[1], from->normal[2], index,
                           error));
        }
        TRY(check_position(from->position, index, error));
        const uint8_t *lamps = from->lamps;
        REQUIRE(from->occlusion < OCCLUSION_LEVELS &&
                    (from->sun | lamps[0] | lamps[1] | lamps[2]) < LIGHT_LEVELS,
                error, "the occlusion, sunlight or lamplight of vertex %u is out of range", index);
        // Nothing is dimmed in the open in full sun, whatever the lamps.
        const float *by_lamp = from->glows ? shade->brightness[0][KARST_FULL_SUN]
                                           : shade->brightness[from->occlusion][from->sun];
        converted[index] = (mesh_vertex){
            {from->position[0], from->position[1], from->position[2]},
            {normal[0], normal[1], normal[2]},
            {dimmed(linear[from->colour.r], by_lamp[lamps[KARST_RED]]),
             dimmed(linear[from->colour.g], by_lamp[lamps[KARST_GREEN]]),
             dimmed(linear[from->colour.b], by_lamp[lamps[KARST_BLUE]]),
             (uint16_t)(from->colour.a * 257)},
        };
    }
    return KARST_OK;
}

karst_result karst_convert_smooth_vertices(const void *vertices, uint32_t count,
                                           const shading *shade, mesh_vertex *converted,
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
        const float *dominant = shade->materials[from->dominant];
        const float *secondary = shade->materials[from->secondary];
        const float share = (float)from->blend * (1.0F / UINT8_MAX);
        for (uint32_t channel = 0; channel < 3; channel++) {
            const float mixed =
                dominant[channel] + (secondary[channel] - dominant[channel]) * share;
            to->colour[channel] = dimmed(
                mixed, shade->brightness[0][from->sun][karst_glow_level(from->lamps, channel)]);
        }
        to->colour[3] = UINT16_MAX;
    }
    return KARST_OK;
}
