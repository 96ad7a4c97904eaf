// Converts and joins the vertices and indices of blocks and ground.
#include "mesh/engine/mesher.h"

#include <string.h>

enum { LEVEL_TO_BYTE = UINT8_MAX / KARST_FULL_SUN };

static void place(const karst_engine_mesher *mesher, const float *position, const int8_t *normal,
                  karst_engine_vertex *to) {
    to->position[0] = position[0];
    to->position[1] = position[1];
    to->position[2] = position[2] * (float)mesher->z_sign;
    to->normal[0] = normal[0];
    to->normal[1] = normal[1];
    to->normal[2] = (int8_t)(normal[2] * mesher->z_sign);
    to->normal[3] = 0;
}

static void convert_block(const karst_engine_mesher *mesher, const karst_block_vertex *from,
                          karst_engine_vertex *restrict to) {
    place(mesher, from->position, from->normal, to);
    tint_block(&mesher->tints, from, to->colour);
    to->uv[0] = from->uv[0];
    to->uv[1] = (float)from->uv[1] * mesher->v_sign;
    for (int channel = 0; channel < KARST_COLOUR_COUNT; channel++) {
        to->light[channel] = (uint8_t)(from->lamps[channel] * LEVEL_TO_BYTE);
    }
    to->light[3] = (uint8_t)(from->sun * LEVEL_TO_BYTE);
    memcpy(to->surface, (uint8_t[]){from->block, from->side, from->occlusion, from->glows},
           sizeof to->surface);
}

static void convert_ground(const karst_engine_mesher *mesher, const karst_smooth_vertex *from,
                           karst_engine_vertex *restrict to) {
    int8_t normal[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        normal[axis] = (int8_t)lrintf((float)from->normal[axis] * ((float)INT8_MAX / INT16_MAX));
    }
    place(mesher, from->position, normal, to);
    tint_ground(&mesher->tints, from, to->colour);
    to->uv[0] = from->position[0];
    to->uv[1] = from->position[2] * mesher->v_sign;
    for (uint32_t channel = 0; channel < KARST_COLOUR_COUNT; channel++) {
        to->light[channel] = (uint8_t)(karst_glow_level(from->lamps, channel) * LEVEL_TO_BYTE);
    }
    to->light[3] = (uint8_t)(from->sun * LEVEL_TO_BYTE);
    memcpy(to->surface, (uint8_t[]){from->dominant, from->secondary, from->blend, UINT8_MAX},
           sizeof to->surface);
}

// A mirrored mesh looks the same in a left-handed engine, so mirroring leaves the winding alone.
static void append_indices(karst_engine_mesher *mesher, const uint32_t *from, uint32_t count,
                           karst_engine_mesh *mesh) {
    uint32_t *restrict to = mesher->indices + mesh->index_count;
    const size_t turn = mesher->is_clockwise;
    for (size_t i = 0; i < count; i += 3) {
        to[i] = from[i] + mesh->vertex_count;
        to[i + 1] = from[i + 1 + turn] + mesh->vertex_count;
        to[i + 2] = from[i + 2 - turn] + mesh->vertex_count;
    }
    mesh->index_count += count;
}

static void measure(karst_engine_mesh *restrict mesh) {
    if (mesh->vertex_count == 0) {
        return;
    }
    memcpy(mesh->min, mesh->vertices->position, sizeof mesh->min);
    memcpy(mesh->max, mesh->vertices->position, sizeof mesh->max);
    for (uint32_t i = 1; i < mesh->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const float at = mesh->vertices[i].position[axis];
            mesh->min[axis] = at < mesh->min[axis] ? at : mesh->min[axis];
            mesh->max[axis] = at > mesh->max[axis] ? at : mesh->max[axis];
        }
    }
}

karst_engine_mesh KERNEL(join_for_engine)(karst_engine_mesher *mesher,
                                          const karst_block_triangles *cubes,
                                          const karst_smooth_triangles *smooth) {
    karst_engine_mesh joined = {mesher->vertices, mesher->indices, .clear = cubes->clear};
    append_indices(mesher, smooth->indices, smooth->index_count, &joined);
    for (uint32_t i = 0; i < smooth->vertex_count; i++) {
        convert_ground(mesher, &smooth->vertices[i], &mesher->vertices[joined.vertex_count++]);
    }
    append_indices(mesher, cubes->indices, cubes->index_count, &joined);
    for (uint32_t i = 0; i < cubes->vertex_count; i++) {
        convert_block(mesher, &cubes->vertices[i], &mesher->vertices[joined.vertex_count++]);
    }
    measure(&joined);
    return joined;
}
