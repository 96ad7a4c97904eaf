// Edits show at coarse levels, and leave the terrain around them as it was.
#include "world/far_host.h"

#include <math.h>

enum { RADIUS = 40, PLAIN = 61, COARSEST = 6 };

static const int32_t plain_height = PLAIN;
static const karst_vec3 centre = {70, PLAIN, 58}; // A crater there crosses chunks on every axis.

// A strip, which is cheap to mesh, but long enough for every level.
static far_host *create_strip(karst_generator generator, int coarsest) {
    karst_world_desc desc = far_world(generator, 512 << coarsest);
    desc.map = (karst_box){{0, -64, 0}, {129 << coarsest, 256, 160}};
    return far_host_create(&desc, centre);
}

// Every vertex of ground that is well down in the crater lies on its sphere.
static void assert_is_round(const far_host *game, int level) {
    int count = 0;
    for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->ground_count && mesh->id.level == level; i++) {
            const float *at = mesh->faces[i].corners[0];
            const double depth = centre.y - mesh->origin.y - at[1];
            const double distance = hypot(
                hypot(centre.x - mesh->origin.x - at[0], centre.z - mesh->origin.z - at[2]), depth);
            if (depth > 1 << level && distance < RADIUS + 12) {
                assert_near(distance, RADIUS, 0.25 + (1 << level) / 8.0, level);
                count++;
            }
        }
    }
    assert_true(count > 0);
}

static void assert_crater_shows(const far_host *game, uint32_t layer, int level) {
    const summit bottom = summit_at(game, centre.x + 0.3, centre.z + 0.3, level);
    if (level == COARSEST) {
        assert_true(bottom.height < PLAIN + 1);
        return;
    }
    assert_near(bottom.height, PLAIN - RADIUS, 1 + (1 << level) * (1 << level) / 64.0, level);
    assert_int_equal(bottom.look, layer == KARST_LAYER_GROUND ? KARST_MATERIAL_ROCK : KARST_STONE);
    assert_int_equal(bottom.sun, KARST_FULL_SUN);
    if (layer == KARST_LAYER_GROUND && level < COARSEST - 1) {
        assert_is_round(game, level);
    }
}

static void fly_from_crater(uint32_t layer) {
    far_host *game = create_strip(plain_generator(&plain_height, layer), COARSEST);
    far_host_edit(game, removal(layer, karst_shape_sphere(centre, RADIUS)));
    for (int leg = 0; leg <= 2 * COARSEST; leg++) {
        const int level = COARSEST - abs(COARSEST - leg);
        far_host_view_at_level(game, centre, level);
        assert_crater_shows(game, layer, level);
    }
    far_host_destroy(game);
}

TEST(a_crater_in_ground_is_round_at_each_level_out_and_back) {
    fly_from_crater(KARST_LAYER_GROUND);
}

TEST(a_crater_in_blocks_shows_at_each_level_out_and_back) {
    fly_from_crater(KARST_LAYER_BLOCKS);
}

// A plain that lies higher from afar, as the floor of a narrow valley does.
static karst_result fill_valley(void *context, const karst_fill *fill, karst_error *error) {
    int32_t height = *(const int32_t *)context + (fill->region.step > 1 ? 3 : 0);
    return plain_generator(&height, 0).fill(&height, fill, error);
}

TEST(a_smoothed_surface_leaves_no_lid_over_a_crater) {
    FOR_EACH_LAYER (layer) {
        int32_t height = layer == KARST_LAYER_GROUND ? 63 : 48;
        const karst_generator valley = {.fill = fill_valley, .layers = layer, .context = &height};
        far_host *game = create_strip(valley, 4);
        far_host_edit(game,
                      removal(layer, karst_shape_sphere((karst_vec3){64, height, 64}, RADIUS)));
        for (int level = 2; level <= 4; level++) {
            far_host_view_at_level(game, centre, level);
            assert_near(summit_at(game, 64.6, 64.6, level).height, height - RADIUS, 5, level);
        }
        far_host_destroy(game);
    }
}

static void edit_hills(uint32_t layer, int level) {
    karst_terrain_desc terrain = karst_hills_defaults();
    terrain.layer = layer;
    far_host *game = create_strip(karst_generator_hills(&terrain), 3);
    far_host_view_at_level(game, centre, level);
    const uint64_t untouched = far_host_hash(game);
    const summit pit = summit_at(game, 16.3, 16.3, level);
    const summit aside = summit_at(game, 60.3, 60.3, level);

    far_host_edit(game, removal(layer, karst_shape_sphere((karst_vec3){16, pit.height, 16}, 14)));
    far_host_settle(game);
    assert_true(summit_at(game, 16.3, 16.3, level).height < pit.height - 7);
    assert_near(summit_at(game, 60.3, 60.3, level).height, aside.height, 0, level);

    assert_true(karst_world_undo(game->world, NULL) >= 0);
    far_host_settle(game);
    assert_int_equal(far_host_hash(game), untouched);
    far_host_destroy(game);
}

TEST(a_far_edit_leaves_the_rest_of_its_chunk_alone_and_no_trace_once_undone) {
    for (int level = 1; level <= 3; level += 2) {
        edit_hills(KARST_LAYER_GROUND, level);
        edit_hills(KARST_LAYER_BLOCKS, level);
    }
}

static karst_edit bricks(karst_box box) {
    return karst_edit_fill(karst_shape_voxels(box), KARST_BRICK);
}

static void assert_brick(const far_host *game, double x, double z, int top, int level, int last) {
    const summit found = summit_at(game, x, z, level);
    assert_near(found.height, level <= last ? top : PLAIN, 0.1 + (1 << level) / 32.0, level);
    assert_true(level > last || found.look == KARST_BRICK);
}

TEST(towers_and_walls_on_ground_last_longer_than_a_lone_block) {
    far_host *game = create_strip(plain_generator(&plain_height, KARST_LAYER_GROUND), COARSEST);
    far_host_edit(game, bricks((karst_box){{20, 100, 20}, {21, 101, 21}}));
    far_host_edit(game, bricks((karst_box){{100, PLAIN, 20}, {101, 120, 21}}));
    far_host_edit(game, bricks((karst_box){{0, PLAIN, 100}, {64, 110, 101}}));
    for (int level = 1; level <= COARSEST; level++) {
        far_host_view_at_level(game, centre, level);
        assert_brick(game, 20.6, 20.6, 101, level, 1);
        assert_brick(game, 100.6, 20.6, 120, level, 3);
        assert_brick(game, 30.6, 100.6, 110, level, COARSEST);
    }
    far_host_destroy(game);
}

TEST(ground_added_to_blocks_and_paint_show_from_afar) {
    const karst_shape ball = karst_shape_sphere(centre, 30);
    FOR_EACH_LAYER (layer) {
        const bool paints = layer == KARST_LAYER_GROUND;
        far_host *game = create_strip(plain_generator(&plain_height, layer), 3);
        far_host_edit(game, paints ? karst_edit_paint(ball, KARST_MATERIAL_SNOW)
                                   : karst_edit_add(ball, KARST_MATERIAL_SNOW));
        for (int level = 1; level <= 3; level++) {
            far_host_view_at_level(game, centre, level);
            const summit top = summit_at(game, centre.x + 0.3, centre.z + 0.3, level);
            assert_near(top.height, paints ? PLAIN : PLAIN + 30, 1, level);
            assert_int_equal(top.look, KARST_MATERIAL_SNOW);
        }
        far_host_destroy(game);
    }
}

TEST(a_quarry_shows_in_cells_larger_than_a_chunk) {
    enum { LEVEL = 7, DEPTH = 40 };
    FOR_EACH_LAYER (layer) {
        const int32_t height = layer == KARST_LAYER_GROUND ? 10 : PLAIN;
        const karst_box quarry = {{-40, height - DEPTH, -40}, {170, 99, 160}};
        far_host *game = create_strip(plain_generator(&height, layer), LEVEL);
        far_host_edit(game, removal(layer, karst_shape_voxels(quarry)));
        far_host_view_at_level(game, centre, LEVEL);
        assert_true(summit_at(game, 100.3, 100.3, LEVEL).height < height - DEPTH / 2.0);
        assert_near(summit_at(game, 600.3, 100.3, LEVEL).height, height, 4, LEVEL);
        far_host_destroy(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crater_in_ground_is_round_at_each_level_out_and_back),
        cmocka_unit_test(a_crater_in_blocks_shows_at_each_level_out_and_back),
        cmocka_unit_test(a_smoothed_surface_leaves_no_lid_over_a_crater),
        cmocka_unit_test(a_far_edit_leaves_the_rest_of_its_chunk_alone_and_no_trace_once_undone),
        cmocka_unit_test(towers_and_walls_on_ground_last_longer_than_a_lone_block),
        cmocka_unit_test(ground_added_to_blocks_and_paint_show_from_afar),
        cmocka_unit_test(a_quarry_shows_in_cells_larger_than_a_chunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
