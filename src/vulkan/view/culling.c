#include "vulkan/view/culling.h"

// In voxels. Further off, shaders/blocks.vert has sunk plants into the ground, and
// shaders/cut_out.frag has closed the holes through which a cube's back would show.
static const float PLANT_REACH = 224, BACK_FACE_REACH = 112;
// A shadow map whose texels are larger than this, in voxels, cannot show a plant.
static const float PLANT_TEXEL_LIMIT = 0.125f;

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

// What the near plane cuts off is too little to matter.
static bool is_in_sight(const view *from, placed_box *box) {
    // The vertex shader widens quads a little, and these sums round.
    const float slack = (box->distance + glm_vec3_distance(box->ends[0], box->ends[1])) *
                        (from->uniforms.crack_angle * 512 + 1e-5f);
    for (int i = 0; i < PLANE_COUNT; i++) {
        const float *plane = from->planes[i];
        float furthest_in = plane[3];
        for (int k = 0; k < 3; k++) {
            furthest_in += plane[k] * box->ends[plane[k] > 0][k];
        }
        if (furthest_in < -slack) {
            return false;
        }
    }
    return box->distance <= from->fog_distance + slack;
}

static bool some_face(const view *from, const placed_box *box, int side) {
    if (from->purpose == VIEW_SUN) {
        const float along = from->uniforms.light.sun_direction[side / 2];
        return side % 2 ? along > 0 : along < 0;
    }
    return side % 2 ? box->ends[0][side / 2] <= 0 : box->ends[1][side / 2] >= 0;
}

static void find_sides(const view *from, visible_part *part) {
    const group_extents *group = &part->mesh->quads.groups[part->group];
    const bool shows_backs = part->group == GROUP_CUT_OUT
                                 ? part->distance < BACK_FACE_REACH && from->purpose == VIEW_EYE
                                 : part->group != GROUP_OPAQUE;
    for (uint32_t sides = group->used_sides; sides; sides &= sides - 1) {
        const int side = __builtin_ctz(sides);
        placed_box box = place_box(from, part->corner, &group->sides[side]);
        if (from->culls && !is_in_sight(from, &box)) {
            continue;
        }
        if (some_face(from, &box, side)) {
            part->front_sides |= (uint8_t)(1 << side);
        } else if (shows_backs || (!from->culls && part->group == GROUP_OPAQUE)) {
            part->back_sides |= (uint8_t)(1 << side);
        }
    }
}

// A positive float's bits sort as it does.
static uint64_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// By the distance's exponent, then the page, then the distance's fraction.
static uint64_t nearest_first(const visible_part *part) {
    const uint64_t bits = bits_of(part->distance / KARST_CHUNK_SIZE + 1);
    const uint64_t page = part_storage(part)->resident.page & 4095;
    return ((bits >> 23) - 127) << 22 | page << 10 | (bits >> 13 & 1023);
}

// A ray from the eye only ever enters chunks that are further along the grid.
static uint64_t furthest_first(const visible_part *part) {
    float steps = 0;
    for (int k = 0; k < 3; k++) {
        steps += fabsf(floorf(-part->corner[k] / KARST_CHUNK_SIZE));
    }
    return ~bits_of(steps) >> 3 & 0xFFFFFFF;
}

static bool is_wanted(const view *from, const visible_part *part) {
    if (part->group == GROUP_PLANTS) {
        const bool is_fine = from->purpose == VIEW_SUN && from->texel < PLANT_TEXEL_LIMIT;
        return part->distance < PLANT_REACH && (from->purpose == VIEW_EYE || is_fine);
    }
    if (part->group == GROUP_TRANSLUCENT) {
        return from->purpose == VIEW_EYE ||
               (from->purpose == VIEW_BED && part->mesh->lone_count > 0);
    }
    return part->group == GROUP_OPAQUE || from->purpose != VIEW_BED;
}

static void consider(const view *from, visible_part part, const mesh_bounds *bounds, uint32_t place,
                     visible_parts *visible) {
    placed_box box = place_box(from, part.corner, bounds);
    part.distance = box.distance;
    if (!is_wanted(from, &part) || (from->culls && !is_in_sight(from, &box))) {
        return;
    }
    if (part.pass != PASS_GROUND) {
        find_sides(from, &part);
    }
    if (part.front_sides || part.back_sides || part.pass == PASS_GROUND) {
        const uint64_t within_pass =
            part.group == GROUP_TRANSLUCENT ? furthest_first(&part) : nearest_first(&part);
        part.order = (uint64_t)part.pass << 60 | within_pass << 32 | place << 2 | part.group;
        visible->parts[visible->count++] = part;
    }
}

static pass_kind pass_of(const chunk_mesh *mesh, quad_group group) {
    if (group == GROUP_TRANSLUCENT) {
        return mesh->is_far ? PASS_FAR_SEA : PASS_TRANSLUCENT;
    }
    if (group == GROUP_OPAQUE) {
        return mesh->is_far ? PASS_FAR_BLOCKS : mesh->has_lamps ? PASS_LAMPLIT_BLOCKS : PASS_BLOCKS;
    }
    return mesh->has_lamps ? PASS_LAMPLIT_CUT_OUT : PASS_CUT_OUT;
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
        for (part.group = GROUP_OPAQUE; part.group < GROUP_COUNT; part.group++) {
            const group_extents *group = &mesh->quads.groups[part.group];
            if (group->used_sides) {
                part.pass = pass_of(mesh, part.group);
                consider(from, part, &group->whole, place, visible);
            }
        }
        if (mesh->ground_size.index_count > 0) {
            part.group = GROUP_OPAQUE;
            part.pass = PASS_GROUND;
            consider(from, part, &mesh->ground_bounds, place, visible);
        }
        visible->chunk_count += visible->count > before;
    }
    qsort(visible->parts, visible->count, sizeof *visible->parts, compare);
}
