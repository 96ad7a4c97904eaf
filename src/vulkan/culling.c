#include "vulkan/culling.h"

// Relative to the camera.
typedef struct placed_box {
    vec3 ends[2];
    float distance;
} placed_box;

static placed_box place_box(const view *from, const vec3 corner, const mesh_bounds *bounds) {
    placed_box box;
    vec3 nearest;
    for (int k = 0; k < 3; k++) {
        box.ends[0][k] = corner[k] + bounds->low[k] - from->uniforms.eye_in_voxel[k];
        box.ends[1][k] = corner[k] + bounds->high[k] - from->uniforms.eye_in_voxel[k];
        nearest[k] = glm_clamp(0, box.ends[0][k], box.ends[1][k]);
    }
    box.distance = glm_vec3_norm(nearest);
    return box;
}

// Only the four planes through the camera are tested: there is no far one, and what the near one
// cuts off is too little to matter.
static bool is_in_sight(const view *from, placed_box *box) {
    // The vertex shader widens quads a little, and these sums round.
    const float slack = (box->distance + glm_vec3_distance(box->ends[0], box->ends[1])) *
                        (from->uniforms.crack_angle * 512 + 1e-5f);
    for (int i = GLM_LEFT; i <= GLM_TOP; i++) {
        const float *plane = from->planes[i];
        float furthest_in = 0;
        for (int k = 0; k < 3; k++) {
            furthest_in += plane[k] * box->ends[plane[k] > 0][k];
        }
        if (furthest_in < -slack) {
            return false;
        }
    }
    return box->distance <= from->fog_distance + slack;
}

static bool side_is_seen(const view *from, const visible_part *part, int side) {
    placed_box box = place_box(from, part->corner, &part->mesh->quads.sides[side]);
    const bool some_face_the_eye =
        side % 2 ? box.ends[0][side / 2] <= 0 : box.ends[1][side / 2] >= 0;
    return some_face_the_eye && is_in_sight(from, &box);
}

static uint32_t sides_seen(const view *from, const visible_part *part) {
    const uint32_t *starts = part->mesh->quads.side_starts;
    uint32_t sides = 0;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        if (starts[side] < starts[side + 1] && (!from->culls || side_is_seen(from, part, side))) {
            sides |= 1u << side;
        }
    }
    return sides;
}

// A positive float's bits sort as it does: its exponent, then its fraction. The page goes between.
static uint64_t order_of(const visible_part *part, float distance, uint32_t place) {
    const float chunks = distance / KARST_CHUNK_SIZE + 1;
    uint32_t bits;
    memcpy(&bits, &chunks, sizeof bits);
    const uint64_t exponent = bits >> 23 & 255, fraction = bits >> 13 & 1023;
    const uint64_t page = part_storage(part)->resident.page & 4095;
    return (uint64_t)part->pass << 62 | exponent << 54 | page << 42 | fraction << 32 | place;
}

static void consider(const view *from, visible_part part, const mesh_bounds *bounds, uint32_t place,
                     visible_parts *visible) {
    placed_box box = place_box(from, part.corner, bounds);
    if (from->culls && !is_in_sight(from, &box)) {
        return;
    }
    part.sides = part.pass == PASS_GROUND ? 0 : sides_seen(from, &part);
    if (part.sides || part.pass == PASS_GROUND) {
        part.order = order_of(&part, box.distance, place);
        visible->parts[visible->count++] = part;
    }
}

// The limit keeps the squares of distances finite, wherever the camera is.
static float from_eye(int32_t voxel, double eye_voxel) {
    const double offset = voxel - eye_voxel;
    return (float)(offset > 1e15 ? 1e15 : offset < -1e15 ? -1e15 : offset);
}

static int compare(const void *first, const void *second) {
    const visible_part *a = first, *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

void karst_cull(const chunk_meshes *meshes, const view *from, visible_parts *visible) {
    visible->count = visible->chunk_count = 0;
    for (uint32_t place = 0; place < meshes->count; place++) {
        chunk_mesh *mesh = meshes->sorted[place];
        visible_part part = {.mesh = mesh,
                             .corner = {from_eye(mesh->origin.x, from->eye_voxel.x),
                                        from_eye(mesh->origin.y, from->eye_voxel.y),
                                        from_eye(mesh->origin.z, from->eye_voxel.z)}};
        const uint32_t before = visible->count;
        if (chunk_quad_count(mesh) > 0) {
            part.pass = mesh->quad_pass;
            consider(from, part, &mesh->quads.whole, place, visible);
        }
        if (mesh->ground_size.index_count > 0) {
            part.pass = PASS_GROUND;
            consider(from, part, &mesh->ground_bounds, place, visible);
        }
        visible->chunk_count += visible->count > before;
    }
    qsort(visible->parts, visible->count, sizeof *visible->parts, compare);
}
