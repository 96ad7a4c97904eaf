#include "base/memory.h"
#include "karst/engine_mesh.h"
#include "mesh/tints.h"

enum {
    ALL_CONVENTIONS = KARST_ENGINE_LEFT_HANDED | KARST_ENGINE_CLOCKWISE | KARST_ENGINE_V_UP,
    LEVEL_TO_BYTE = UINT8_MAX / KARST_FULL_SUN,
};

struct karst_engine_mesher {
    karst_allocator allocator;
    int z_sign;
    float v_sign;
    bool is_clockwise;
    tint_tables tints;
    karst_engine_vertex *vertices;
    uint32_t *indices;
};

karst_engine_desc karst_engine_defaults(void) {
    return (karst_engine_desc){.bake_light = 1, .occlusion_strength = 1};
}

karst_result karst_engine_mesher_create(const karst_engine_desc *desc, karst_engine_mesher **mesher,
                                        karst_error *error) {
    REQUIRE(mesher, error, "the place for the engine mesher is NULL");
    *mesher = NULL;
    const karst_engine_desc settings = desc ? *desc : karst_engine_defaults();
    REQUIRE(settings.conventions <= ALL_CONVENTIONS, error, "%u has bits that are no convention",
            settings.conventions);
    REQUIRE(settings.occlusion_strength >= 0 && settings.occlusion_strength <= 1, error,
            "the strength of occlusion must be from 0 to 1");
    TRY(check_allocator(&settings.allocator, error));
    karst_engine_mesher *made = memory_allocate_zeroed(&settings.allocator, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    made->allocator = settings.allocator;
    made->z_sign = settings.conventions & KARST_ENGINE_LEFT_HANDED ? -1 : 1;
    made->v_sign = settings.conventions & KARST_ENGINE_V_UP ? -1 : 1;
    made->is_clockwise = settings.conventions & KARST_ENGINE_CLOCKWISE;
    fill_tints(&made->tints, settings.palette, settings.bake_light, settings.occlusion_strength);
    *mesher = made;
    return KARST_OK;
}

void karst_engine_mesher_destroy(karst_engine_mesher *mesher) {
    if (mesher) {
        memory_release(&mesher->allocator, mesher->vertices);
        memory_release(&mesher->allocator, mesher->indices);
        memory_release(&mesher->allocator, mesher);
    }
}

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

static karst_result make_room(karst_engine_mesher *mesher, const karst_block_triangles *blocks,
                              const karst_smooth_triangles *ground, karst_error *error) {
    REQUIRE((blocks->vertices || !blocks->vertex_count) &&
                (blocks->indices || !blocks->index_count) &&
                (ground->vertices || !ground->vertex_count) &&
                (ground->indices || !ground->index_count),
            error, "an array of the triangles is NULL");
    REQUIRE(blocks->index_count % 3 == 0 && ground->index_count % 3 == 0 &&
                (uint64_t)blocks->clear.cut_out + blocks->clear.translucent <= blocks->index_count,
            error, "the counts of indices make no sense");
    const size_t vertices = (size_t)blocks->vertex_count + ground->vertex_count;
    const size_t indices = (size_t)blocks->index_count + ground->index_count;
    if (vertices > INT32_MAX || indices > INT32_MAX) {
        return FAIL(error, KARST_ERROR_LIMIT, "the mesh has over %d vertices or indices",
                    INT32_MAX);
    }
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->vertices, vertices) ||
        !MEMORY_RESERVE(&mesher->allocator, mesher->indices, indices)) {
        return out_of_memory(error);
    }
    return KARST_OK;
}

karst_result karst_mesh_for_engine(karst_engine_mesher *mesher, const karst_block_triangles *blocks,
                                   const karst_smooth_triangles *ground, karst_engine_mesh *mesh,
                                   karst_error *error) {
    REQUIRE(mesh, error, "the place for the mesh is NULL");
    *mesh = (karst_engine_mesh){0};
    REQUIRE(mesher, error, "the engine mesher is NULL");
    const karst_block_triangles cubes = blocks ? *blocks : (karst_block_triangles){0};
    const karst_smooth_triangles smooth = ground ? *ground : (karst_smooth_triangles){0};
    TRY(make_room(mesher, &cubes, &smooth, error));

    karst_engine_mesh joined = {mesher->vertices, mesher->indices, .clear = cubes.clear};
    append_indices(mesher, smooth.indices, smooth.index_count, &joined);
    for (uint32_t i = 0; i < smooth.vertex_count; i++) {
        convert_ground(mesher, &smooth.vertices[i], &mesher->vertices[joined.vertex_count++]);
    }
    append_indices(mesher, cubes.indices, cubes.index_count, &joined);
    for (uint32_t i = 0; i < cubes.vertex_count; i++) {
        convert_block(mesher, &cubes.vertices[i], &mesher->vertices[joined.vertex_count++]);
    }
    measure(&joined);
    *mesh = joined;
    return KARST_OK;
}
