// Far terrain keeps its shape, its colours and its light.
#include "io/support/folder.h"
#include "io/support/png_file.h"
#include "karst/heightmap.h"
#include "world/far_host.h"

#include <math.h>

static const int32_t plain_height = 21;

static int darkest_face(const far_host *game, int lowest_level) {
    int darkest = KARST_FULL_SUN;
    for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->face_count && mesh->id.level >= lowest_level; i++) {
            darkest = mesh->faces[i].sun < darkest ? mesh->faces[i].sun : darkest;
        }
    }
    return darkest;
}

TEST(an_open_plain_is_level_green_and_in_full_sun_to_the_horizon) {
    enum { COARSEST = 9, VIEW = 2 * LEAST_DETAIL << COARSEST };
    FOR_EACH_LAYER (layer) {
        karst_world_desc desc = far_world(plain_generator(&plain_height, layer), VIEW);
        desc.map.min.z = 0;
        desc.map.max.z = 2048;
        far_host *game = far_host_create(&desc, (karst_vec3){0, 30, 0});
        far_host_settle(game);
        assert_int_equal(far_host_levels(game, false), (2 << COARSEST) - 1);
        for (int x = 10; x < VIEW; x += x / 4) {
            const summit top = far_host_summit(game, x + 0.3, 20.3, INFINITY);
            assert_near(top.height, plain_height, (1 << top.level) / 24.0, top.level);
            assert_int_equal(top.look,
                             layer == KARST_LAYER_GROUND ? KARST_MATERIAL_GRASS : KARST_GRASS);
        }
        assert_int_equal(darkest_face(game, 0), KARST_FULL_SUN);
        far_host_destroy(game);
    }
}

static karst_terrain_desc mountains(uint32_t layer) {
    karst_terrain_desc terrain = karst_ridged_defaults();
    terrain.layer = layer;
    terrain.amplitude = 150;
    terrain.frequency = 0.002F;
    return terrain;
}

TEST(slopes_and_their_seams_are_in_full_sun) {
    FOR_EACH_LAYER (layer) {
        const karst_terrain_desc terrain = mountains(layer);
        const karst_world_desc desc = far_world(karst_generator_ridged(&terrain), 256);
        far_host *game = far_host_create(&desc, (karst_vec3){20, 60, 20});
        far_host_settle(game);
        assert_int_equal(far_host_levels(game, true) & 6, 6);
        assert_int_equal(darkest_face(game, 1), KARST_FULL_SUN);
        far_host_destroy(game);
    }
}

TEST(land_under_a_roof_of_either_layer_is_dark) {
    const karst_shape roof = karst_shape_voxels((karst_box){{10, 200, 10}, {120, 240, 120}});
    const karst_edit roofs[] = {karst_edit_fill(roof, KARST_BRICK), karst_edit_add(roof, 0)};
    FOR_EACH_LAYER (layer) {
        for (size_t i = 0; i < COUNT_OF(roofs); i++) {
            karst_world_desc desc = far_world(plain_generator(&plain_height, layer), INFINITY);
            desc.map = (karst_box){{0, 0, 0}, {2100, 256, 256}};
            far_host *game = far_host_create(&desc, (karst_vec3){0});
            far_host_edit(game, roofs[i]);
            for (int level = 1; level <= 4; level++) {
                far_host_view_at_level(game, (karst_vec3){64, 30, 64}, level);
                const summit under = far_host_summit(game, 64.3, 64.3, 100);
                assert_int_equal(under.level, level);
                assert_int_equal(under.sun, 0);
                assert_int_equal(far_host_summit(game, 64.3, 64.3, INFINITY).sun, KARST_FULL_SUN);
                assert_int_equal(far_host_summit(game, 64.3, 200.3, 100).sun, KARST_FULL_SUN);
            }
            far_host_destroy(game);
        }
    }
}

// Compares each level with full detail, at points of a square of 256 voxels from the origin.
static void assert_levels_match(karst_world_desc desc, int coarsest) {
    enum { SIDE = 8, SPACING = 24, POINTS = SIDE * SIDE };
    karst_world_desc near_desc = desc;
    near_desc.detail_distance = INFINITY;
    near_desc.map.max.x = 256;
    far_host *near = far_host_create(&near_desc, (karst_vec3){0});
    far_host *far = far_host_create(&desc, (karst_vec3){0});
    far_host_settle(near);
    for (int level = 1; level <= coarsest; level++) {
        const int spacing = level == 1 ? SPACING / 2 : SPACING;
        far_host_view_at_level(far, (karst_vec3){0, 64, 64}, level);
        double error = 0;
        int same_looks = 0;
        for (int i = 0; i < POINTS; i++) {
            const int column = i % SIDE, row = i / SIDE;
            const double x = 32.3 + column * spacing, z = 32.3 + row * spacing;
            const summit truth = summit_at(near, x, z, 0);
            const summit shown = far_host_summit(far, x, z, INFINITY);
            assert_true(shown.level >= level);
            error += fabs(shown.height - truth.height) / (1 << shown.level);
            same_looks += shown.look == truth.look;
        }
        assert_near(error / POINTS, 0, 0.5, level);
        assert_near((double)same_looks / POINTS, 1, 0.35, level);
    }
    far_host_destroy(near);
    far_host_destroy(far);
}

TEST(mountains_keep_their_heights_and_colours) {
    FOR_EACH_LAYER (layer) {
        const karst_terrain_desc terrain = mountains(layer);
        karst_world_desc desc = far_world(karst_generator_ridged(&terrain), INFINITY);
        desc.map = (karst_box){{0, -130, 0}, {2100, 200, 256}};
        assert_levels_match(desc, 4);
    }
}

static uint32_t ridges(int32_t column, int32_t row) {
    return (uint32_t)(60 + abs((column + row / 2) % 360 - 180));
}

TEST(a_heightmap_shows_at_every_level) {
    write_grey_png("ridges.png", (png_kind){PNG_GREY, 8, false}, 2100, 256, ridges);
    FOR_EACH_LAYER (layer) {
        karst_heightmap_desc settings = karst_heightmap_defaults();
        settings.layer = layer;
        settings.scale = 0.5F;
        karst_heightmap *heightmap = NULL;
        assert_ok(karst_heightmap_load("ridges.png", &settings, &heightmap, NULL));
        karst_world_desc desc = far_world(karst_generator_heightmap(heightmap), INFINITY);
        desc.map = karst_heightmap_get_info(heightmap)->map;
        assert_levels_match(desc, 4);
        karst_heightmap_destroy(heightmap);
    }
}

TEST(a_model_shows_at_every_level) {
    enum { SIZE = 20, COLOUR = 77, COARSEST = 6 };
    karst_block blocks[SIZE * SIZE * SIZE];
    memset(blocks, COLOUR, sizeof blocks);
    const karst_box box = {{5, 7, 9}, {5 + SIZE, 7 + SIZE, 9 + SIZE}};
    karst_model *model = NULL;
    assert_ok(karst_model_from_array(blocks, box, karst_default_palette(), NULL, &model, NULL));
    karst_world_desc desc = far_world(karst_generator_model(model, KARST_LAYER_BLOCKS), INFINITY);
    desc.blocks = karst_model_get_block_table(model);
    desc.map = (karst_box){box.min, {129 << COARSEST, box.max.y, box.max.z}};
    far_host *game = far_host_create(&desc, (karst_vec3){0});
    for (int level = 0; level <= COARSEST; level++) {
        far_host_view_at_level(game, (karst_vec3){15, 15, 15}, level);
        const summit top = summit_at(game, 15.3, 15.3, level);
        assert_near(top.height, box.max.y, (1 << level) / 16.0, level);
        assert_int_equal(top.look, COLOUR);
        assert_blocks_are_closed(game);
    }
    far_host_destroy(game);
    karst_model_destroy(model);
}

static bool shows_underside(uint32_t layer, int32_t map_bottom, int32_t map_width) {
    karst_world_desc desc = far_world(plain_generator(&plain_height, layer), 4096);
    desc.map = (karst_box){{-map_width / 2, map_bottom, -map_width / 2},
                           {map_width / 2, 64, map_width / 2}};
    far_host *game = far_host_create(&desc, (karst_vec3){0, 3000, 0});
    far_host_settle(game);
    assert_int_equal(darkest_face(game, 0), KARST_FULL_SUN);
    bool found = false;
    for (size_t i = 0; i < game->mesh_count; i++) {
        for (size_t j = 0; j < game->meshes[i].face_count; j++) {
            const double height = game->meshes[i].faces[j].corners[0][1];
            found |= game->meshes[i].origin.y + height < -500;
        }
    }
    far_host_destroy(game);
    return found;
}

TEST(only_a_map_that_is_both_wide_and_deep_has_no_underside) {
    FOR_EACH_LAYER (layer) {
        assert_false(shows_underside(layer, -961, 1 << 20));
        assert_true(shows_underside(layer, -960, 1 << 20));
        assert_true(shows_underside(layer, -961, KARST_WHOLE_MAP_LIMIT));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_plain_is_level_green_and_in_full_sun_to_the_horizon),
        cmocka_unit_test(slopes_and_their_seams_are_in_full_sun),
        cmocka_unit_test(land_under_a_roof_of_either_layer_is_dark),
        cmocka_unit_test(mountains_keep_their_heights_and_colours),
        TEST_IN_FOLDER(a_heightmap_shows_at_every_level),
        cmocka_unit_test(a_model_shows_at_every_level),
        cmocka_unit_test(only_a_map_that_is_both_wide_and_deep_has_no_underside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
