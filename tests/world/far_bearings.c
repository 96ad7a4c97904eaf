// The bearings from which digests of ground are made, against a search of the whole surface.
#include "support/test.h"
#include "twins/crossings.h"
#include "world/far/digest.h"

#include <math.h>

// In voxels. Points are rounded to eighths, and a cell two voxels wide keeps only one of them.
static const double ROUNDING = 0.1, DETOUR = 1.75;

typedef struct scene {
    karst_ground ground[KARST_GROUND_VOLUME];
    surface_points scratch;
    bearing bearings[DIGEST_VOLUME], again[DIGEST_VOLUME];
} scene;

// Balls of different materials in air, or hollows in rock.
static void make_balls(karst_ground *ground, uint64_t *random, int32_t count, bool is_hollow) {
    enum { MOST = 6 };
    karst_int3 centres[MOST];
    int32_t radii[MOST];
    for (int32_t i = 0; i < count; i++) {
        centres[i] = (karst_int3){random_between(random, -5, 69), random_between(random, -5, 69),
                                  random_between(random, -5, 69)};
        radii[i] = random_between(random, 2, 30);
    }
    const karst_box all = with_ground_border(box_of_chunk((karst_int3){0}));
    FOR_EACH_IN_BOX (voxel, all) {
        double outside = 9;
        uint8_t material = 0;
        for (int32_t i = 0; i < count; i++) {
            const karst_int3 off = int3_sub(voxel, centres[i]);
            const double distance = sqrt(off.x * off.x + off.y * off.y + off.z * off.z) - radii[i];
            material = distance < outside ? (uint8_t)(i + 1) : material;
            outside = distance < outside ? distance : outside;
        }
        const int32_t density = 128 + (int32_t)((is_hollow ? -outside : outside) * VOXEL);
        ground[karst_ground_index(voxel.x, voxel.y, voxel.z)] =
            karst_ground_of((uint8_t)clamp_i32(density, 0, 255), material);
    }
}

static void assert_bearing(const scene *on, const twin_surface *surface, uint8_t solid,
                           int32_t index) {
    const karst_int3 voxel = {index % DIGEST_SIZE * 2, index / DIGEST_SIZE / DIGEST_SIZE * 2,
                              index / DIGEST_SIZE % DIGEST_SIZE * 2};
    const bearing got = on->bearings[index];
    const karst_ground own = on->ground[karst_ground_index(voxel.x, voxel.y, voxel.z)];
    assert_int_equal(got.is_open, karst_ground_density(own) > solid);

    // A density may tell of a nearer surface, in another chunk.
    const double told =
        is_near_surface(own) ? fabs(karst_ground_density(own) - (solid + 0.5)) : OUT_OF_SIGHT;
    const double nearest = twin_distance_to(surface, voxel, TWIN_ANY_MATERIAL);
    const double excess = (got.distance - fmin(nearest * VOXEL, told)) / VOXEL;
    if (excess < -ROUNDING || excess > DETOUR) {
        fail_msg("%g voxels too far at %d, %d, %d", excess, voxel.x, voxel.y, voxel.z);
    }
    if (got.is_open || nearest * VOXEL > OUT_OF_SIGHT + VOXEL) {
        assert_int_equal(got.material, karst_ground_material(own));
    } else if (got.distance < OUT_OF_SIGHT) {
        assert_true(twin_distance_to(surface, voxel, got.material) <= nearest + DETOUR);
    }
}

TEST(bearings_are_those_of_the_nearest_surface_on_every_instruction_set) {
    scene *on = test_memory(sizeof *on);
    uint64_t random = 1;
    for (int32_t round = 0; round < 14; round++) {
        const uint8_t solid = (uint8_t)random_between(&random, 90, 160);
        make_balls(on->ground, &random, round / 2, round % 2);
        karst_find_bearings_baseline(on->ground, solid, &on->scratch, on->bearings);
        FOR_EACH_SIMD(simd) {
            PICK_KERNEL(find_bearings, simd)(on->ground, solid, &on->scratch, on->again);
            assert_memory_equal(on->again, on->bearings, sizeof on->again);
        }
        const twin_surface surface = twin_find_surface(on->ground, solid);
        for (int32_t i = 0; i < 300; i++) {
            assert_bearing(on, &surface, solid, random_between(&random, 0, DIGEST_VOLUME - 1));
        }
        free(surface.crossings);
    }
    free(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bearings_are_those_of_the_nearest_surface_on_every_instruction_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
