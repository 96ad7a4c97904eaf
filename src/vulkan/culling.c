#include "vulkan/culling.h"

static float distance_to(vec3 box[2]) {
    vec3 nearest;
    for (int k = 0; k < 3; k++) {
        nearest[k] = glm_clamp(0, box[0][k], box[1][k]);
    }
    return glm_vec3_norm(nearest);
}

// Boxes are relative to the camera. Only the four planes through the camera are tested: there is no
// far one, and what the near one cuts off is too little to matter.
static bool is_in_sight(const view *from, vec3 box[2]) {
    const float distance = distance_to(box);
    // The vertex shader widens quads a little, and these sums round.
    const float slack =
        (distance + 2 * KARST_CHUNK_SIZE) * (from->uniforms.crack_angle * 512 + 1e-5f);
    for (int i = GLM_LEFT; i <= GLM_TOP; i++) {
        const float *plane = from->planes[i];
        float furthest_in = 0;
        for (int k = 0; k < 3; k++) {
            furthest_in += plane[k] * box[plane[k] > 0][k];
        }
        if (furthest_in < -slack) {
            return false;
        }
    }
    return distance <= from->fog_distance + slack;
}

static void place_box(const view *from, const vec3 corner, mesh_bounds bounds, vec3 box[2]) {
    for (int k = 0; k < 3; k++) {
        box[0][k] = corner[k] + (float)bounds.low[k] - from->uniforms.eye_in_voxel[k];
        box[1][k] = corner[k] + (float)bounds.high[k] - from->uniforms.eye_in_voxel[k];
    }
}

static bool ground_is_seen(const view *from, const visible_chunk *chunk) {
    // Its cells reach half a voxel into the next chunks.
    enum { END = KARST_CHUNK_SIZE + 1 };
    vec3 box[2];
    place_box(from, chunk->corner, (mesh_bounds){.high = {END, END, END}}, box);
    return chunk->mesh->ground_size.index_count > 0 && (!from->culls || is_in_sight(from, box));
}

static bool side_is_seen(const view *from, const vec3 corner, mesh_bounds bounds, int side) {
    vec3 box[2];
    place_box(from, corner, bounds, box);
    const bool some_face_the_eye = side % 2 ? box[0][side / 2] <= 0 : box[1][side / 2] >= 0;
    return some_face_the_eye && is_in_sight(from, box);
}

static uint32_t sides_seen(const view *from, const visible_chunk *chunk) {
    const chunk_mesh *mesh = chunk->mesh;
    uint32_t sides = 0;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        if (mesh->side_starts[side] < mesh->side_starts[side + 1] &&
            (!from->culls || side_is_seen(from, chunk->corner, mesh->bounds[side], side))) {
            sides |= 1u << side;
        }
    }
    return sides;
}

// The limit keeps the squares of distances finite, wherever the camera is.
static float from_eye(int32_t chunk, double eye_voxel) {
    return (float)fmax(fmin((double)chunk * KARST_CHUNK_SIZE - eye_voxel, 1e15), -1e15);
}

static int compare(const void *first, const void *second) {
    const visible_chunk *a = first, *b = second;
    const uint32_t a_page = a->mesh->blocks.resident.page, b_page = b->mesh->blocks.resident.page;
    const bool a_is_first = a->band != b->band           ? a->band < b->band
                            : a_page != b_page           ? a_page < b_page
                            : a->distance != b->distance ? a->distance < b->distance
                                                         : a->place < b->place;
    return a->place == b->place ? 0 : a_is_first ? -1 : 1;
}

uint32_t karst_cull(const chunk_meshes *meshes, const view *from, visible_chunk *visible) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < meshes->count; place++) {
        chunk_mesh *mesh = meshes->sorted[place];
        visible_chunk chunk = {
            .mesh = mesh,
            .corner = {from_eye(mesh->id.x, from->eye_voxel.x),
                       from_eye(mesh->id.y, from->eye_voxel.y),
                       from_eye(mesh->id.z, from->eye_voxel.z)},
            .place = place,
        };
        chunk.sides = sides_seen(from, &chunk);
        chunk.shows_ground = ground_is_seen(from, &chunk);
        if (chunk.sides || chunk.shows_ground) {
            vec3 centre;
            glm_vec3_adds(chunk.corner, KARST_CHUNK_SIZE / 2.0f, centre);
            chunk.distance = glm_vec3_norm(centre);
            chunk.band = (uint32_t)ilogbf(chunk.distance / KARST_CHUNK_SIZE + 1);
            visible[count++] = chunk;
        }
    }
    qsort(visible, count, sizeof *visible, compare);
    return count;
}
