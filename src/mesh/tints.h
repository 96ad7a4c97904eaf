// The linear colours of vertices, in sixteen bits. Inline, so that exports use it too.
#ifndef KARST_MESH_TINTS_H
#define KARST_MESH_TINTS_H

#include "base/colour.h"
#include "karst/block_mesh.h"
#include "karst/smooth_mesh.h"

enum { OCCLUSION_LEVELS = 4, LIGHT_LEVELS = KARST_FULL_SUN + 1 };

typedef struct tint_tables {
    float linear[UINT8_MAX + 1]; // From 0 to UINT16_MAX.
    float materials[KARST_MATERIAL_LIMIT][KARST_COLOUR_COUNT];
    float brightness[OCCLUSION_LEVELS][LIGHT_LEVELS][LIGHT_LEVELS]; // By sun, then lamplight.
} tint_tables;

// `palette` may be NULL for the default one.
static inline void fill_tints(tint_tables *tints, const karst_palette *palette, bool bakes_light,
                              float occlusion_strength) {
    for (int level = 0; level <= UINT8_MAX; level++) {
        tints->linear[level] = (float)(UINT16_MAX * linear_from_level(level));
    }
    const karst_rgba *colours = (palette ? palette : karst_default_palette())->colours;
    for (int material = 0; material < KARST_MATERIAL_LIMIT; material++) {
        tints->materials[material][KARST_RED] = tints->linear[colours[material].r];
        tints->materials[material][KARST_GREEN] = tints->linear[colours[material].g];
        tints->materials[material][KARST_BLUE] = tints->linear[colours[material].b];
    }
    for (uint32_t occlusion = 0; occlusion < OCCLUSION_LEVELS; occlusion++) {
        const float openness = karst_openness(occlusion, occlusion_strength);
        for (int sun = 0; sun < LIGHT_LEVELS; sun++) {
            for (int lamp = 0; lamp < LIGHT_LEVELS; lamp++) {
                const karst_light_sample light = {(float)sun, {[KARST_RED] = (float)lamp}};
                tints->brightness[occlusion][sun][lamp] =
                    bakes_light ? karst_shade(light, 1, openness).colours[KARST_RED] : 1;
            }
        }
    }
}

static inline uint16_t dimmed(float linear, float brightness) {
    return (uint16_t)lrintf(linear * brightness);
}

// Levels that are out of range wrap, here and for ground.
static inline void tint_block(const tint_tables *tints, const karst_block_vertex *vertex,
                              uint16_t colour[4]) {
    // Nothing is dimmed in the open in full sun, whatever the lamps.
    const float *by_lamp =
        vertex->glows
            ? tints->brightness[0][KARST_FULL_SUN]
            : tints->brightness[vertex->occlusion % OCCLUSION_LEVELS][vertex->sun % LIGHT_LEVELS];
    const uint8_t levels[] = {vertex->colour.r, vertex->colour.g, vertex->colour.b};
    for (int channel = 0; channel < KARST_COLOUR_COUNT; channel++) {
        colour[channel] =
            dimmed(tints->linear[levels[channel]], by_lamp[vertex->lamps[channel] % LIGHT_LEVELS]);
    }
    colour[3] = (uint16_t)(vertex->colour.a * (UINT16_MAX / UINT8_MAX));
}

static inline void tint_ground(const tint_tables *tints, const karst_smooth_vertex *vertex,
                               uint16_t colour[4]) {
    const float *by_lamp = tints->brightness[0][vertex->sun % LIGHT_LEVELS];
    const float *dominant = tints->materials[vertex->dominant];
    const float *secondary = tints->materials[vertex->secondary];
    const float share = (float)vertex->blend * (1.0F / UINT8_MAX);
    for (uint32_t channel = 0; channel < KARST_COLOUR_COUNT; channel++) {
        const float mixed = dominant[channel] + (secondary[channel] - dominant[channel]) * share;
        colour[channel] = dimmed(mixed, by_lamp[karst_glow_level(vertex->lamps, channel)]);
    }
    colour[3] = UINT16_MAX;
}

#endif
