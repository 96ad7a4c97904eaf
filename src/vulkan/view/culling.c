#include "vulkan/view/culling.h"

// In voxels. Further off, shaders/blocks.vert has sunk plants into the ground, and
// shaders/cut_out.frag has closed the holes through which a cube's back would show.
static const float PLANT_REACH = 224, BACK_FACE_REACH = 112;
// A shadow map whose texels are larger than this, in voxels, cannot show a plant.
static const float PLANT_TEXEL_LIMIT = 0.125f;

// Relative to the camera.
typedef struct placed_box {
    vec3 centre, half;
    float distance;
    float span; // No two of its points are further apart.
} placed_box;

typedef enum sight { OUT_OF_SIGHT, PARTLY_IN_SIGHT, WHOLLY_IN_SIGHT } sight;

static inline placed_box place_box(const view *from, const vec3 corner, const mesh_bounds *bounds) {
    placed_box box = {0};
    float square = 0;
    for (int k = 0; k < 3; k++) {
        const float low = corner[k] + bounds->low[k] - from->uniforms.eye_in_voxel[k];
        const float high = corner[k] + bounds->high[k] - from->uniforms.eye_in_voxel[k];
        // Each sum is twice a gap, or 0. Comparisons here would often be mispredicted.
        const float gap = (low + fabsf(low) + (fabsf(high) - high)) / 2;
        box.centre[k] = (low + high) / 2;
        box.half[k] = (high - low) / 2;
        box.span += high - low;
        square += gap * gap;
    }
    box.distance = sqrtf(square);
    return box;
}

// What the near plane cuts off is too little to matter.
static inline sight sight_of(const view *from, const placed_box *box) {
    // The vertex shader widens quads by up to two pixels each way, and these sums round.
    const float slack = (box->distance + box->span) * (from->uniforms.pixel_angle * 4 + 1e-5f);
    bool is_whole = box->distance + box->span <= from->fog_distance;
    for (int i = 0; i < PLANE_COUNT; i++) {
        const float *plane = from->planes[i];
        float inside = plane[3], reach = 0;
        for (int k = 0; k < 3; k++) {
            inside += plane[k] * box->centre[k];
            reach += fabsf(plane[k]) * box->half[k];
        }
        if (inside + reach < -slack) {
            return OUT_OF_SIGHT;
        }
        is_whole &= inside >= reach;
    }
    return is_whole                                      ? WHOLLY_IN_SIGHT
           : box->distance <= from->fog_distance + slack ? PARTLY_IN_SIGHT
                                                         : OUT_OF_SIGHT;
}

// What lies within something that is wholly in sight needs no test.
static sight sight_within(const view *from, sight outer, const vec3 corner,
                          const mesh_bounds *bounds) {
    if (outer == WHOLLY_IN_SIGHT) {
        return outer;
    }
    const placed_box box = place_box(from, corner, bounds);
    return sight_of(from, &box);
}

static bool some_face(const view *from, const vec3 corner, const mesh_bounds *bounds, int side) {
    const int axis = side / 2;
    if (from->purpose == VIEW_SUN) {
        const float along = from->uniforms.light.sun_direction[axis];
        return side % 2 ? along > 0 : along < 0;
    }
    const float eye = from->uniforms.eye_in_voxel[axis];
    return side % 2 ? corner[axis] + bounds->low[axis] <= eye
                    : corner[axis] + bounds->high[axis] >= eye;
}

static void find_sides(const view *from, sight whole, visible_part *part) {
    const group_extents *group = &part->mesh->quads.groups[part->group];
    const bool shows_backs = part->group == GROUP_CUT_OUT
                                 ? part->distance < BACK_FACE_REACH && from->purpose == VIEW_EYE
                                 : part->group != GROUP_OPAQUE || !from->culls;
    for (uint32_t sides = group->used_sides; sides; sides &= sides - 1) {
        const int side = __builtin_ctz(sides);
        const mesh_bounds *bounds = &group->sides[side];
        const bool faces = some_face(from, part->corner, bounds, side);
        if ((faces || shows_backs) &&
            sight_within(from, whole, part->corner, bounds) != OUT_OF_SIGHT) {
            *(faces ? &part->front_sides : &part->back_sides) |= (uint8_t)(1 << side);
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

static void consider(const view *from, sight of_mesh, visible_part part, const mesh_bounds *bounds,
                     uint32_t place, visible_parts *visible) {
    const placed_box box = place_box(from, part.corner, bounds);
    part.distance = box.distance;
    if (!is_wanted(from, &part)) {
        return;
    }
    const sight seen = of_mesh == WHOLLY_IN_SIGHT ? of_mesh : sight_of(from, &box);
    if (seen == OUT_OF_SIGHT) {
        return;
    }
    if (part.pass != PASS_GROUND) {
        find_sides(from, seen, &part);
    }
    if (part.front_sides || part.back_sides || part.pass == PASS_GROUND) {
        const uint64_t within_pass =
            part.group == GROUP_TRANSLUCENT ? furthest_first(&part) : nearest_first(&part);
        part.order = (uint64_t)part.pass << 60 | within_pass << 32 | place << 2 | part.group;
        visible->parts[visible->count++] = part;
        visible->range = glm_max(visible->range, box.distance + box.span);
    }
}

static pass_kind pass_of(const view *from, const chunk_mesh *mesh, quad_group group) {
    const bool has_lamps =
        mesh->has_lamps && from->purpose != VIEW_SUN && from->purpose != VIEW_BED;
    if (group == GROUP_TRANSLUCENT) {
        return mesh->is_far ? PASS_FAR_SEA : PASS_TRANSLUCENT;
    }
    if (group == GROUP_OPAQUE) {
        return mesh->is_far ? PASS_FAR_BLOCKS : has_lamps ? PASS_LAMPLIT_BLOCKS : PASS_BLOCKS;
    }
    return has_lamps ? PASS_LAMPLIT_CUT_OUT : PASS_CUT_OUT;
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
    visible->range = 0;
    for (uint32_t place = 0; place < meshes->count; place++) {
        chunk_mesh *mesh = meshes->sorted[place];
        visible_part part = {.mesh = mesh,
                             .corner = {from_eye(mesh->origin.x, from->eye_voxel.x),
                                        from_eye(mesh->origin.y, from->eye_voxel.y),
                                        from_eye(mesh->origin.z, from->eye_voxel.z)}};
        const sight seen = sight_within(from, from->culls ? PARTLY_IN_SIGHT : WHOLLY_IN_SIGHT,
                                        part.corner, &mesh->bounds);
        if (seen == OUT_OF_SIGHT) {
            continue;
        }
        const uint32_t before = visible->count;
        for (part.group = GROUP_OPAQUE; part.group < GROUP_COUNT; part.group++) {
            const group_extents *group = &mesh->quads.groups[part.group];
            if (group->used_sides) {
                part.pass = pass_of(from, mesh, part.group);
                consider(from, seen, part, &group->whole, place, visible);
            }
        }
        if (mesh->ground_size.index_count > 0) {
            part.group = GROUP_OPAQUE;
            part.pass = PASS_GROUND;
            consider(from, seen, part, &mesh->ground_bounds, place, visible);
        }
        visible->chunk_count += visible->count > before;
    }
    qsort(visible->parts, visible->count, sizeof *visible->parts, compare);
}
