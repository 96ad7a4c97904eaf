// Chunks of many levels, with their seams, make a closed surface.
#include "support/test.h"
#include "terrain/far_cells.h"

#include <math.h>

enum { NOTCHES = KARST_CELL_NOTCHES, ROOT_LEVEL = 3, PART_LIMIT = 2000 };

// A chunk's mesh with its cells, or a seam's mesh alone.
typedef struct part {
    karst_int3 origin; // In voxels.
    int32_t size;
    karst_far_mesh mesh;
    sampled_cells cells;
} part;

typedef struct octree {
    far_source source;
    karst_far_mesher *mesher;
    uint64_t seed;
    part parts[PART_LIMIT];
    size_t count;
} octree;

static karst_int3 scaled(karst_int3 at, int32_t by) {
    return (karst_int3){at.x * by, at.y * by, at.z * by};
}

// The root is split, and nearly half of the nodes under a split one.
static bool is_split(const octree *tree, int32_t level, karst_int3 node) {
    for (; level < ROOT_LEVEL;
         level++, node = (karst_int3){node.x >> 1, node.y >> 1, node.z >> 1}) {
        uint64_t state =
            tree->seed * 1000003 + (uint64_t)(((level * 64 + node.x) * 64 + node.y) * 64 + node.z);
        if (level == 0 || random_between(&state, 0, 99) >= 45) {
            return false;
        }
    }
    return node.x == 0 && node.y == 0 && node.z == 0;
}

static part *keep(octree *tree, int32_t level, karst_int3 node, karst_far_mesh mesh) {
    assert_true(tree->count < PART_LIMIT);
    const size_t size = mesh.quad_count * sizeof *mesh.quads;
    mesh.quads = memcpy(test_memory(size + 1), mesh.quads, size);
    tree->parts[tree->count] =
        (part){.origin = scaled(node, 64 << level), .size = 64 << level, .mesh = mesh};
    return &tree->parts[tree->count++];
}

static karst_far_mesh mesh_seam(const far_source *source, karst_far_mesher *mesher, int32_t level,
                                karst_int3 node, int side) {
    const sampled_cells coarse = sample_cells(
        source, level, box_moved(karst_far_seam_box(side, KARST_SEAM_COARSE), scaled(node, 64)));
    const sampled_cells fine = sample_cells(
        source, level - 1, box_moved(karst_far_seam_box(side, KARST_SEAM_FINE), scaled(node, 128)));
    const karst_far_seam seam = {level,
                                 side,
                                 {.blocks = coarse.blocks, .tops = coarse.tops},
                                 {.blocks = fine.blocks, .tops = level > 1 ? fine.tops : NULL}};
    karst_far_mesh mesh;
    assert_ok(karst_mesh_far_seam(mesher, &seam, &mesh, NULL));
    free_cells(coarse);
    free_cells(fine);
    return mesh;
}

static void add_node(octree *tree, int32_t level, karst_int3 node) {
    if (!is_split(tree, level, node)) {
        const sampled_cells cells =
            sample_cells(&tree->source, level, box_grown(box_of_chunk(node), 1));
        karst_far_mesh mesh;
        assert_ok(karst_mesh_far(tree->mesher,
                                 &(karst_far_cells){.blocks = cells.blocks, .tops = cells.tops},
                                 level, &mesh, NULL));
        keep(tree, level, node, mesh)->cells = cells;
        return;
    }
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const int32_t sign = side & 1 ? 1 : -1;
        const karst_int3 across = {node.x + sign * (side / 2 == 0), node.y + sign * (side / 2 == 1),
                                   node.z + sign * (side / 2 == 2)};
        if (!is_split(tree, level, across)) {
            keep(tree, level, node, mesh_seam(&tree->source, tree->mesher, level, node, side));
        }
    }
}

static void grow_tree(octree *tree) {
    for (int32_t level = ROOT_LEVEL; level >= 0; level--) {
        const karst_box nodes = {{0, 0, 0},
                                 scaled((karst_int3){1, 1, 1}, 1 << (ROOT_LEVEL - level))};
        FOR_EACH_IN_BOX (node, nodes) {
            if (level == ROOT_LEVEL ||
                is_split(tree, level + 1, (karst_int3){node.x / 2, node.y / 2, node.z / 2})) {
                add_node(tree, level, node);
            }
        }
    }
}

static bool is_inside(const octree *tree, const double point[3]) {
    for (const part *p = tree->parts; p < tree->parts + tree->count; p++) {
        const double cell = p->size / 64.0;
        const karst_int3 at =
            karst_voxel_at((karst_vec3){point[0] / cell, point[1] / cell, point[2] / cell});
        if (p->cells.blocks && box_holds(box_grown(p->cells.box, -1), at)) {
            return (point[1] / cell - at.y) * NOTCHES < notches_at(&p->cells, at);
        }
    }
    return false;
}

// Front faces less back faces on the way from one point to another.
static int crossings_of(const part *p, const double from[3], const double to[3]) {
    const double cell = 1 << p->mesh.level, units[3] = {cell, cell / NOTCHES, cell};
    const int32_t origin[3] = {p->origin.x, p->origin.y, p->origin.z};
    double a[3], b[3];
    for (int k = 0; k < 3; k++) {
        if (fmax(from[k], to[k]) < origin[k] || fmin(from[k], to[k]) > origin[k] + p->size) {
            return 0;
        }
        a[k] = (from[k] - origin[k]) / units[k];
        b[k] = (to[k] - origin[k]) / units[k];
    }
    int sum = 0;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const int n = side / 2, u = n == 0 ? 2 : 0, v = n == 1 ? 2 : 1;
        for (uint32_t i = p->mesh.side_starts[side]; i < p->mesh.side_starts[side + 1]; i++) {
            const karst_far_quad quad = p->mesh.quads[i];
            const karst_int3 at = karst_far_quad_corner(quad);
            const double corner[3] = {at.x, at.y, at.z};
            if ((a[n] < corner[n]) == (b[n] < corner[n])) {
                continue;
            }
            const double t = (corner[n] - a[n]) / (b[n] - a[n]);
            const double x = a[u] + t * (b[u] - a[u]) - corner[u],
                         y = a[v] + t * (b[v] - a[v]) - corner[v];
            if (x >= 0 && x < karst_far_quad_width(quad) && y >= 0 &&
                y < karst_far_quad_height(quad)) {
                sum += (b[n] < a[n]) == (side & 1) ? 1 : -1;
            }
        }
    }
    return sum;
}

static double random_within(uint64_t *seed, double reach) {
    return reach * ((double)(random_bits(seed) >> 11) / 0x1p52 - 1);
}

// Rays pass close by the corners of random quads, half of them seams', where gaps would be.
static void cast_rays(const octree *tree, uint64_t seed) {
    int entries = 0;
    for (int ray = 0, tries = 0; ray < 3000; tries++) {
        assert_true(tries < 1000000);
        const part *near = &tree->parts[random_bits(&seed) % tree->count];
        if (near->mesh.quad_count == 0 || (near->cells.blocks == NULL) != (ray & 1)) {
            continue;
        }
        const karst_int3 at =
            karst_far_quad_corner(near->mesh.quads[random_bits(&seed) % near->mesh.quad_count]);
        const double cell = 1 << near->mesh.level;
        const double corner[3] = {near->origin.x + at.x * cell,
                                  near->origin.y + at.y * cell / NOTCHES,
                                  near->origin.z + at.z * cell};
        double from[3], to[3];
        for (int k = 0; k < 3; k++) {
            from[k] = corner[k] + random_within(&seed, 3 * cell);
            to[k] = corner[k] + random_within(&seed, cell);
        }
        int crossings = 0;
        for (size_t i = 0; i < tree->count; i++) {
            crossings += crossings_of(&tree->parts[i], from, to);
        }
        assert_int_equal(crossings, is_inside(tree, to) - is_inside(tree, from));
        entries += crossings > 0;
        ray++;
    }
    assert_true(entries > 300);
}

TEST(a_ray_from_the_air_into_any_octree_crosses_one_more_front_than_back) {
    for (uint32_t seed = 0; seed < 6; seed++) {
        karst_terrain_desc desc = karst_caves_defaults();
        desc.seed = seed;
        desc.base_height = 240;
        desc.amplitude = 260;
        desc.frequency = 0.004F;
        const karst_generator generator = karst_generator_caves(&desc);
        octree *tree = test_memory(sizeof *tree);
        const karst_simd simd = KARST_SIMD_BASELINE + (karst_simd)seed % 3;
        tree->source =
            (far_source){&generator, {{5, 3, 0}, {512, 403, 499}}, KARST_SIMD_BEST, NULL};
        tree->seed = seed;
        assert_ok(karst_far_mesher_create(NULL, simd, &tree->mesher, NULL));
        grow_tree(tree);
        cast_rays(tree, seed);
        for (size_t i = 0; i < tree->count; i++) {
            free((void *)tree->parts[i].mesh.quads);
            free_cells(tree->parts[i].cells);
        }
        karst_far_mesher_destroy(tree->mesher);
        free(tree);
    }
}

static karst_result gentle_slope(void *context, const karst_region *region, karst_simd simd,
                                 float *heights, karst_error *error) {
    (void)context, (void)simd, (void)error;
    for (int32_t i = 0; i < region->size.x * region->size.z; i++) {
        const int32_t x = region->origin.x + i % region->size.x * region->step;
        const int32_t z = region->origin.z + i / region->size.x * region->step;
        heights[i] = 0.3F * (float)x + 0.11F * (float)z;
    }
    return KARST_OK;
}

TEST(seams_across_a_meadow_are_sunlit_grass) {
    karst_terrain_desc desc = karst_hills_defaults();
    desc.surface.sample = gentle_slope;
    desc.amplitude = 100000;
    const karst_generator generator = karst_generator_hills(&desc);
    const far_source source = endless_source(&generator);
    karst_far_mesher *mesher;
    assert_ok(karst_far_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    for (int32_t level = 1; level <= 7; level += 3) {
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            const karst_int3 node = {side / 2 == 1 ? 3 * (side & 1) - !(side & 1) : 0, 0,
                                     side == KARST_SIDE_NEG_Y ? 2 : 0};
            const karst_far_mesh mesh = mesh_seam(&source, mesher, level, node, side);
            assert_true(mesh.quad_count > 0);
            for (uint32_t i = 0; i < mesh.quad_count; i++) {
                assert_int_equal(karst_far_quad_block(mesh.quads[i]), KARST_GRASS);
                assert_int_equal(karst_far_quad_sun(mesh.quads[i]), KARST_FULL_SUN);
            }
        }
    }
    karst_far_mesher_destroy(mesher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_from_the_air_into_any_octree_crosses_one_more_front_than_back),
        cmocka_unit_test(seams_across_a_meadow_are_sunlit_grass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
