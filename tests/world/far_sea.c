// The sea and other clear blocks from afar.
#include "base/coordinates.h"
#include "world/far_host.h"

#include <math.h>

enum { SHORE = 600, REACH = 1500 };

// A level bed up to X = SHORE, and a plain with grass on it from there on.
typedef struct coast {
    int32_t bed, sea, plain;
    uint32_t layer;
} coast;

static karst_block block_of_coast(const coast *land, karst_int3 at, int32_t step) {
    const int32_t height = at.x < SHORE ? land->bed : land->plain;
    if (at.y < height) {
        return land->layer == KARST_LAYER_BLOCKS ? KARST_SAND : KARST_AIR;
    }
    if (at.x >= SHORE) {
        return at.y == height ? KARST_TALL_GRASS : KARST_AIR;
    }
    return at.y < land->sea && step == 1 ? KARST_WATER : KARST_AIR;
}

static karst_result fill_coast(void *context, const karst_fill *fill, karst_error *error) {
    (void)error;
    const coast *land = context;
    const karst_int3 origin = fill->region.origin;
    const int32_t step = fill->region.step;
    const karst_box samples = {{0, 0, 0}, fill->region.size};
    size_t i = 0;
    FOR_EACH_IN_BOX (sample, samples) {
        const karst_int3 at = {origin.x + sample.x * step, origin.y + sample.y * step, 0};
        if (fill->blocks) {
            fill->blocks[i++] = block_of_coast(land, at, step);
        } else {
            const int32_t clearance = 2 * (at.y - (at.x < SHORE ? land->bed : land->plain)) + 1;
            const int32_t density = 128 + clearance * (KARST_DENSITY_PER_STEP / 2) / step;
            fill->ground[i++] =
                karst_ground_of((uint8_t)clamp_i32(density, 0, 255), KARST_MATERIAL_SAND);
        }
    }
    return KARST_OK;
}

static far_host *visit(const coast *land, karst_vec3 position) {
    karst_world_desc desc = far_world((karst_generator){.fill = fill_coast,
                                                        .layers = land->layer | KARST_LAYER_BLOCKS,
                                                        .sea = {land->sea, KARST_WATER},
                                                        .context = (void *)land},
                                      4 * REACH);
    desc.map = (karst_box){{-REACH, -32, 0}, {REACH, 32, 128}};
    far_host *game = far_host_create(&desc, position);
    far_host_settle(game);
    return game;
}

static int layers_of_water(const far_host *game, double x, double z, double height) {
    int layers = 0;
    for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
        for (size_t i = mesh->ground_count; i < mesh->face_count; i++) {
            const double found = far_face_height(mesh, &mesh->faces[i], x, z);
            if (mesh->faces[i].look == KARST_WATER && found > -INFINITY) {
                assert_near(found, height, 1e-6, mesh->id.level);
                layers++;
            }
        }
    }
    return layers;
}

TEST(one_surface_covers_the_sea_at_every_level_and_none_the_land) {
    FOR_EACH_LAYER (layer) {
        for (int32_t sea = 0; sea <= 4; sea += 4) {
            const coast land = {sea - 8, sea, sea + 8, layer};
            far_host *game = visit(&land, (karst_vec3){sea ? 100 : SHORE - 100, 10, 10});
            assert_true(__builtin_popcount(far_host_levels(game, false)) >= 4);
            for (int32_t x = 40 - REACH; x < REACH; x += 13) {
                if (x < SHORE - 16 || x > SHORE + 32) {
                    assert_int_equal(layers_of_water(game, x + 0.3, 70.123, sea), x < SHORE);
                }
            }
            assert_int_equal(layers_of_water(game, 0.3, 190.123, sea), 0);
            far_host_destroy(game);
        }
    }
}

TEST(the_bed_is_as_dark_from_afar_as_from_near_and_plants_vanish) {
    FOR_EACH_LAYER (layer) {
        const coast land = {-8, 0, 8, layer};
        far_host *game = visit(&land, (karst_vec3){SHORE, 10, 10});
        for (int32_t x = -900; x < SHORE - 50; x += 50) {
            const summit bed = far_host_summit(game, x + 0.3, 70.123, -1);
            assert_near(bed.height, -8, 0.6, bed.level);
            assert_near(bed.sun, KARST_FULL_SUN - 8, 1, bed.level);
        }
        for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
            for (size_t i = mesh->ground_count; mesh->id.level > 0 && i < mesh->face_count; i++) {
                assert_int_not_equal(mesh->faces[i].look, KARST_TALL_GRASS);
            }
        }
        const summit plain = far_host_summit(game, REACH - 200.3, 70.123, INFINITY);
        assert_near(plain.height, 8, 0.6, plain.level);
        assert_int_equal(plain.sun, KARST_FULL_SUN);
        far_host_destroy(game);
    }
}

TEST(the_outer_walls_of_smooth_ground_are_lit_under_sea_level) {
    const coast land = {-8, 0, 8, KARST_LAYER_GROUND};
    far_host *game = visit(&land, (karst_vec3){100, 10, 10});
    int walls = 0;
    for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
        for (size_t i = 0; mesh->id.level > 0 && i < mesh->ground_count; i++) {
            const face *shown = &mesh->faces[i];
            float highest = -INFINITY;
            for (int corner = 0; corner < 3; corner++) {
                highest = fmaxf(highest, (float)mesh->origin.y + shown->corners[corner][1]);
            }
            if (highest < (float)land.bed - 1) {
                assert_int_equal(shown->sun, KARST_FULL_SUN);
                walls++;
            }
        }
    }
    assert_true(walls > 100);
    far_host_destroy(game);
}

// Of the water's faces that lie in the map's side at Z = 0, from X = `from` to `to`.
static double area_of_wall(const far_host *game, double from, double to) {
    double area = 0;
    for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
        for (size_t i = mesh->ground_count; i < mesh->face_count && mesh->origin.z == 0; i++) {
            const face *shown = &mesh->faces[i];
            karst_vec3 low = {INFINITY, INFINITY, 0}, high = {-INFINITY, -INFINITY, 0};
            for (int corner = 0; corner < 3; corner++) {
                const float *at = shown->corners[corner];
                const double x = mesh->origin.x + (double)at[0];
                low = (karst_vec3){fmin(low.x, x), fmin(low.y, at[1]), 0};
                high = (karst_vec3){fmax(high.x, x), fmax(high.y, at[1]), fmax(high.z, at[2])};
            }
            if (shown->look == KARST_WATER && high.z == 0) {
                area += fmax(0, fmin(high.x, to) - fmax(low.x, from)) * (high.y - low.y) / 2;
            }
        }
    }
    return area;
}

TEST(the_edge_of_a_map_closes_the_sea_down_to_its_bed_at_every_level) {
    FOR_EACH_LAYER (layer) {
        const coast land = {-16, 8, 16, layer}; // The water lies in two layers of chunks.
        far_host *game = visit(&land, (karst_vec3){100, 10, 10});
        for (int32_t x = -1400; x < SHORE - 100; x += 100) {
            assert_near(area_of_wall(game, x, x + 100) / 100, 24, layer - 1, x);
        }
        assert_near(area_of_wall(game, SHORE + 32, REACH - 32), 0, 0, 0);
        far_host_destroy(game);
    }
}

TEST(from_afar_a_pit_stays_dry_and_a_mole_of_leaves_stands_out_of_the_sea) {
    FOR_EACH_LAYER (layer) {
        const coast land = {-8, 0, 8, layer};
        far_host *game = visit(&land, (karst_vec3){SHORE, 10, 10});
        far_host_edit(
            game, removal(layer, karst_shape_voxels((karst_box){{656, -12, 16}, {688, 20, 48}})));
        far_host_edit(game,
                      karst_edit_fill(karst_shape_voxels((karst_box){{528, -8, 16}, {560, 4, 48}}),
                                      KARST_OAK_LEAVES));
        far_host_move(game, (karst_vec3){300, 10, 10});
        far_host_settle(game);
        const summit pit = far_host_summit(game, 672.3, 30.123, INFINITY);
        assert_true(pit.level > 0 && pit.height < -8);
        const summit mole = far_host_summit(game, 540.3, 30.123, INFINITY);
        assert_true(mole.level > 0 && mole.look == KARST_OAK_LEAVES);
        assert_near(mole.height, 4, 0, mole.level);
        assert_int_equal(far_host_summit(game, 540.3, 58.123, INFINITY).look, KARST_WATER);
        far_host_destroy(game);
    }
}

TEST(a_sea_far_under_the_map_is_no_sea) {
    const coast land = {-8, INT32_MIN, 8, KARST_LAYER_GROUND};
    far_host *game = visit(&land, (karst_vec3){SHORE, 10, 10});
    assert_int_equal(layers_of_water(game, 0.3, 70.123, 0), 0);
    assert_int_equal(far_host_summit(game, 0.3, 70.123, INFINITY).sun, KARST_FULL_SUN);
    far_host_destroy(game);
}

TEST(a_sea_of_no_liquid_or_with_no_layer_of_blocks_is_refused) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = (karst_generator){.fill = fill_coast, .sea = {0, KARST_GLASS}};
    karst_world *world;
    karst_error error;
    assert_fails(karst_world_create(&desc, &world, &error), KARST_ERROR_ARGUMENT, error, "liquid");
    desc.generator.sea.block = KARST_WATER;
    desc.generator.layers = KARST_LAYER_GROUND;
    assert_fails(karst_world_create(&desc, &world, &error), KARST_ERROR_ARGUMENT, error,
                 "must fill blocks");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_surface_covers_the_sea_at_every_level_and_none_the_land),
        cmocka_unit_test(the_bed_is_as_dark_from_afar_as_from_near_and_plants_vanish),
        cmocka_unit_test(the_outer_walls_of_smooth_ground_are_lit_under_sea_level),
        cmocka_unit_test(the_edge_of_a_map_closes_the_sea_down_to_its_bed_at_every_level),
        cmocka_unit_test(from_afar_a_pit_stays_dry_and_a_mole_of_leaves_stands_out_of_the_sea),
        cmocka_unit_test(a_sea_far_under_the_map_is_no_sea),
        cmocka_unit_test(a_sea_of_no_liquid_or_with_no_layer_of_blocks_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
