// Replacing the surface or the carving of a built-in generator.
#include "landscapes.h"

#include <math.h>

// A hook's context: a value for each voxel.
typedef struct field {
    float (*at)(const struct field *self, karst_int3 voxel);
    float level, slope_x, slope_z;
} field;

static karst_result sample_field(void *context, const karst_region *region, karst_simd simd,
                                 float *values, karst_error *error) {
    (void)simd;
    (void)error;
    const field *self = context;
    for (size_t i = 0; i < sample_count(region); i++) {
        values[i] = self->at(self, sample_voxel(region, i));
    }
    return KARST_OK;
}

static karst_result refuse(void *context, const karst_region *region, karst_simd simd,
                           float *values, karst_error *error) {
    (void)context;
    (void)region;
    (void)simd;
    values[0] = 0;
    return karst_fail(error, KARST_ERROR_SYSTEM, "the disk is gone");
}

static karst_result put_off(void *context, const karst_region *region, karst_simd simd,
                            float *values, karst_error *error) {
    refuse(context, region, simd, values, error);
    return KARST_NOT_READY;
}

static float plane(const field *self, karst_int3 voxel) {
    return self->level + self->slope_x * ((float)voxel.x + 0.5F) +
           self->slope_z * ((float)voxel.z + 0.5F);
}

// Mesas with sheer sides, at heights that often end in a half.
static float mesas(const field *self, karst_int3 voxel) {
    uint64_t seed = (uint64_t)(voxel.x >> 3) * 31 + (uint64_t)(voxel.z >> 2);
    return self->level + (float)random_between(&seed, -100, 100) / 2;
}

// Every kind of number, with no pattern.
static float chaos(const field *self, karst_int3 voxel) {
    static const float values[] = {NAN, INFINITY, -INFINITY, 1e30F, 0, 0.3F, -0.3F, 2, -2, -5};
    uint64_t seed = hash_bytes((uint64_t)self->level, &voxel, sizeof voxel);
    return ONE_OF(&seed, values);
}

static karst_terrain_hook hook_of(field *values) {
    return (karst_terrain_hook){sample_field, values};
}

TEST(hooked_generators_equal_the_twin_and_stay_inside_their_bounds) {
    uint64_t seed = 1;
    field caves = {.at = chaos};
    for (int32_t round = 0; round < 27 * LANDSCAPE_COUNT; round++) {
        landscape land = random_landscape(&seed, round);
        field heights = {.at = mesas, .level = floorf(land.desc.base_height)};
        const int32_t hooks = random_between(&seed, 1, 3);
        land.desc.surface = hooks & 1 ? hook_of(&heights) : land.desc.surface;
        land.desc.carving = hooks & 2 ? hook_of(&caves) : land.desc.carving;
        const karst_region region = random_region(&seed, round / LANDSCAPE_COUNT);
        assert_equals_twin(&land, near_surface(&land, region, &seed));
        assert_inside_bound(&land, region);
    }
}

static int32_t solid_count(const landscape *land, karst_region column) {
    uint16_t *voxels = voxels_of(land, column, KARST_SIMD_BEST);
    int32_t count = 0;
    for (int32_t y = 0; y < column.size.y; y++) {
        count += is_solid(land, voxels[y]);
    }
    free(voxels);
    return count;
}

TEST(a_column_has_its_rounded_height_in_solid_voxels) {
    static const float heights[] = {0, 0.49999997F, 0.5F, 1, 7.4999F, 7.5F, 63.5F, 64.2F, 199.9F};
    for (size_t i = 0; i < 2 * COUNT_OF(heights); i++) {
        field flat = {.at = plane, .level = heights[i / 2]};
        landscape land = nth_landscape((int32_t)i % 2);
        land.desc.surface = hook_of(&flat);
        assert_int_equal(solid_count(&land, (karst_region){{3, 0, 4}, {1, 256, 1}, 1}),
                         lroundf(flat.level));
    }
}

TEST(bands_follow_the_base_height_and_amplitude) {
    static const struct {
        float height;
        karst_block top;
    } cases[] = {{600, KARST_SAND}, {1000, KARST_GRASS}, {1800, KARST_SNOW}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        field flat = {.at = plane, .level = cases[i].height};
        landscape land = default_landscape(TWIN_HILLS, KARST_LAYER_BLOCKS);
        land.desc.base_height = land.desc.amplitude = 1000;
        land.desc.surface = hook_of(&flat);
        const karst_region tops = {{0, (int32_t)flat.level - 1, 0}, {100, 1, 100}, 1};
        uint16_t *blocks = voxels_of(&land, tops, KARST_SIMD_BEST);
        for (size_t column = 0; column < sample_count(&tops); column++) {
            assert_int_equal(blocks[column], cases[i].top);
        }
        free(blocks);
    }
}

static void assert_meshes_to_plane(karst_smooth_mesher *mesher, field ramp) {
    landscape land = default_landscape(TWIN_HILLS, KARST_LAYER_GROUND);
    land.desc.surface = hook_of(&ramp);
    const karst_region region = {{0, 0, 0}, {120, 64, 40}, 1};
    const karst_grid grid = {region, voxels_of(&land, region, KARST_SIMD_BEST)};
    karst_smooth_triangles mesh;
    assert_ok(karst_mesh_grid(mesher, &grid, KARST_DEFAULT_ISO, &mesh, NULL));
    assert_true(mesh.vertex_count > 1000);
    const float length = sqrtf(1 + ramp.slope_x * ramp.slope_x + ramp.slope_z * ramp.slope_z);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        const float *at = mesh.vertices[i].position;
        const float height = ramp.level + ramp.slope_x * at[0] + ramp.slope_z * at[2];
        assert_true(fabsf(at[1] - height) / length < 0.05F);
    }
    free(grid.samples);
}

TEST(gentle_and_steep_planes_have_no_terraces) {
    karst_smooth_mesher *mesher;
    assert_ok(karst_smooth_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    assert_meshes_to_plane(mesher, (field){plane, 30.1F, 0.02F, 0});
    assert_meshes_to_plane(mesher, (field){plane, 30.1F, 0.012F, -0.016F});
    assert_meshes_to_plane(mesher, (field){plane, -100.3F, 5, 0});
    assert_meshes_to_plane(mesher, (field){plane, -100.3F, 3, 4});
    karst_smooth_mesher_destroy(mesher);
}

TEST(carving_reaches_its_depth_and_no_further) {
    field flat = {.at = plane, .level = 100}, everything = {.at = plane, .level = INFINITY};
    for (int32_t i = 0; i < LANDSCAPE_COUNT; i++) {
        landscape land = nth_landscape(i);
        land.desc.surface = hook_of(&flat);
        land.desc.carving = hook_of(&everything);
        land.desc.carve_depth = 90;
        assert_int_equal(solid_count(&land, (karst_region){{0, 0, 0}, {1, 128, 1}, 1}), 10);
    }
}

TEST(failures_of_hooks_reach_the_caller) {
    const karst_region voxel = {{5, 20, 6}, {1, 1, 1}, 1};
    field flat = {.at = plane, .level = 24};
    for (int32_t i = 0; i < LANDSCAPE_COUNT; i++) {
        landscape land = nth_landscape(i);
        land.desc.surface.sample = refuse;
        assert_refused(&land, voxel, true, KARST_ERROR_SYSTEM, "the disk is gone");
        land.desc.surface.sample = put_off;
        assert_refused(&land, voxel, true, KARST_ERROR_GENERATOR, "surface hook returned 1");
        land.desc.surface = hook_of(&flat);
        land.desc.carving.sample = put_off;
        assert_refused(&land, voxel, false, KARST_ERROR_GENERATOR, "carving hook returned 1");
        land.desc.carving.sample = refuse;
        assert_refused(&land, voxel, false, KARST_ERROR_SYSTEM, "the disk is gone");
        land.desc.carve_depth = 0;
        assert_refused(&land, voxel, true, KARST_ERROR_ARGUMENT, "needs a carve_depth");
    }
}

TEST(heights_and_steps_out_of_range_are_refused) {
    static const float heights[] = {NAN, INFINITY, -KARST_SURFACE_LIMIT - 1};
    landscape land = default_landscape(TWIN_RIDGED, KARST_LAYER_GROUND);
    field flat = {.at = plane};
    land.desc.surface = hook_of(&flat);
    assert_refused(&land, (karst_region){{5, 0, 6}, {1, 1, 1}, INT32_MAX}, true,
                   KARST_ERROR_ARGUMENT, "outside 32 bits");
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        flat.level = heights[i];
        assert_refused(&land, (karst_region){{5, 0, 6}, {1, 1, 1}, 1}, true, KARST_ERROR_GENERATOR,
                       "at x = 4, z = 5");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hooked_generators_equal_the_twin_and_stay_inside_their_bounds),
        cmocka_unit_test(a_column_has_its_rounded_height_in_solid_voxels),
        cmocka_unit_test(bands_follow_the_base_height_and_amplitude),
        cmocka_unit_test(gentle_and_steep_planes_have_no_terraces),
        cmocka_unit_test(carving_reaches_its_depth_and_no_further),
        cmocka_unit_test(failures_of_hooks_reach_the_caller),
        cmocka_unit_test(heights_and_steps_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
