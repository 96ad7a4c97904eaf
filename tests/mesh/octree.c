#include "octree.h"

#include "base/coordinates.h"

#include <math.h>

enum { BALL_RADIUS = 13, NOISE_RADIUS = 3 }; // In voxels, and in steps.

typedef struct node {
    karst_int3 origin;
    int32_t level;
} node;

typedef struct walk {
    const lump *ground;
    body_mesher *mesh_body;
    void *context;
    karst_smooth_mesher *mesher;
    octree_meshes *meshes;
} walk;

static int32_t near_a_boundary(uint64_t *seed) {
    const int32_t boundary = random_between(seed, 0, TOP_LEVEL + 3);
    return (boundary <= TOP_LEVEL ? -(32 << boundary) : 0) + random_between(seed, -2, 2);
}

lump random_lump(uint64_t seed, bool is_white_noise) {
    const int32_t x = near_a_boundary(&seed), y = near_a_boundary(&seed);
    const karst_int3 centre = {x, y, near_a_boundary(&seed)};
    return (lump){seed, centre, is_white_noise};
}

static uint64_t hash_of(uint64_t seed, karst_int3 at, int32_t level) {
    const int32_t parts[] = {at.x, at.y, at.z, level};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        seed = random_bits(&seed) ^ (uint32_t)parts[i];
    }
    return random_bits(&seed);
}

// The voxels outside this are air.
static karst_box extent_of(const lump *ground, int32_t level) {
    return box_grown(box_of_voxel(ground->centre),
                     ground->is_white_noise ? NOISE_RADIUS << level : BALL_RADIUS + (6 << level));
}

static karst_ground sample_of(const lump *ground, karst_int3 at, int32_t level) {
    if (ground->is_white_noise) {
        // Half of the lumps have two densities only, so that vertices coincide and line up.
        const karst_ground random = (karst_ground)hash_of(ground->seed, at, level);
        return ground->seed % 2 ? random : karst_ground_of(random & 1 ? 0 : 255, 0);
    }
    const karst_vec3 from = {at.x - ground->centre.x, at.y - ground->centre.y,
                             at.z - ground->centre.z};
    const double phase = (double)(hash_of(ground->seed, ground->centre, level) % 100);
    const double bumps = sin(0.4 * from.x + phase) + sin(0.3 * from.y - phase) * cos(0.5 * from.z);
    const double distance = hypot(hypot(from.x, from.y), from.z) - BALL_RADIUS + bumps;
    return sample_at_distance(distance / (1 << level), from.y > 0);
}

static karst_int3 stepped(karst_int3 origin, karst_int3 steps, int32_t step) {
    return (karst_int3){origin.x + steps.x * step, origin.y + steps.y * step,
                        origin.z + steps.z * step};
}

static karst_int3 shifted(karst_int3 at, int32_t shift) {
    return (karst_int3){at.x >> shift, at.y >> shift, at.z >> shift};
}

// The samples that are not all air, in steps from `origin`.
static karst_box samples_within(const lump *ground, karst_int3 origin, int32_t level) {
    const karst_box extent =
        box_moved(extent_of(ground, level), stepped((karst_int3){0}, origin, -1));
    return (karst_box){shifted(extent.min, level), shifted(extent.max, level)};
}

karst_ground *lump_samples(const lump *ground, karst_int3 origin, int32_t level, karst_box box) {
    const size_t count = box_volume(box);
    karst_ground *samples = test_memory(count * sizeof *samples);
    for (size_t i = 0; i < count; i++) {
        samples[i] = KARST_GROUND_AIR;
    }
    const karst_box filled = box_intersection(box, samples_within(ground, origin, level));
    FOR_EACH_IN_BOX (at, filled) {
        samples[box_index(box, at)] = sample_of(ground, stepped(origin, at, 1 << level), level);
    }
    return samples;
}

// The level of the largest chunk that holds this one and is not split; -1 if this one is split.
static int unsplit_level(const lump *ground, node chunk) {
    for (int32_t level = TOP_LEVEL; level >= chunk.level; level--) {
        if (level == 0 ||
            hash_of(~ground->seed, shifted(chunk.origin, 6 + level), level) % 4 == 0) {
            return level;
        }
    }
    return -1;
}

static void add_body(const walk *tree, node chunk) {
    const karst_box box = {{-1, -1, -1}, {66, 66, 66}};
    if (box_is_empty(
            box_intersection(box, samples_within(tree->ground, chunk.origin, chunk.level)))) {
        return;
    }
    karst_ground *samples = lump_samples(tree->ground, chunk.origin, chunk.level, box);
    const karst_ground_input input = {samples, {0}, KARST_DEFAULT_ISO, chunk.level};
    karst_smooth_triangles mesh;
    if (tree->mesh_body) {
        mesh = tree->mesh_body(tree->context, &input);
    } else {
        assert_ok(karst_mesh_ground(tree->mesher, &input, &mesh, NULL));
    }
    closure_add(&tree->meshes->all, &mesh, chunk.origin);
    free(samples);
}

static void add_seam(const walk *tree, node chunk, int32_t side) {
    const karst_int3 axis = {side / 2 == 0, side / 2 == 1, side / 2 == 2};
    const int32_t apart = (side % 2 ? 1 : -1) * (KARST_CHUNK_SIZE << chunk.level);
    const int across =
        unsplit_level(tree->ground, (node){stepped(chunk.origin, axis, apart), chunk.level});
    if (across < 0) {
        return;
    }
    karst_seam_input input = {.iso = KARST_DEFAULT_ISO, .level = chunk.level, .side = side};
    karst_ground *slabs[KARST_SEAM_LEVELS];
    for (int32_t which = 0; which < KARST_SEAM_LEVELS; which++) {
        input.slabs[which].samples = slabs[which] = lump_samples(
            tree->ground, chunk.origin, chunk.level - 1 + which, karst_seam_box(side, which));
    }
    karst_smooth_triangles mesh;
    assert_ok(karst_mesh_seam(tree->mesher, &input, &mesh, NULL));
    closure_add(&tree->meshes->all, &mesh, chunk.origin);
    tree->meshes->jumps[across - chunk.level + 1] += mesh.index_count > 0;
    free(slabs[KARST_SEAM_FINE]);
    free(slabs[KARST_SEAM_COARSE]);
}

void mesh_octree(const lump *ground, body_mesher *mesh_body, void *context, octree_meshes *meshes) {
    const walk tree = {ground, mesh_body, context, new_smooth_mesher(KARST_SIMD_BEST), meshes};
    for (int32_t level = 0; level <= TOP_LEVEL; level++) {
        const karst_box reach = box_grown(extent_of(ground, level), 2 << level);
        const karst_box chunks =
            chunks_of_box((karst_box){shifted(reach.min, level), shifted(reach.max, level)});
        FOR_EACH_IN_BOX (at, chunks) {
            const node chunk = {stepped((karst_int3){0}, at, KARST_CHUNK_SIZE << level), level};
            const int unsplit = unsplit_level(ground, chunk);
            if (unsplit == level) {
                add_body(&tree, chunk);
            }
            for (int32_t side = 0; unsplit < 0 && side < KARST_SIDE_COUNT; side++) {
                add_seam(&tree, chunk, side);
            }
        }
    }
    karst_smooth_mesher_destroy(tree.mesher);
}
