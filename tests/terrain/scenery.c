// What the built-in generators look like.
#include "landscapes.h"

enum { MAP_COLUMNS = 192 * 192 };

static const karst_region small_map = {{0, 0, 0}, {192, 64, 192}, 1};

TEST(default_surfaces_use_one_chunk_of_height_and_stay_in_it) {
    const karst_region wide = {{-2000, 0, -2000}, {4000, 0, 4000}, 1};
    for (twin_landform form = TWIN_HILLS; form <= TWIN_RIDGED; form++) {
        const landscape land = default_landscape(form, KARST_LAYER_BLOCKS);
        const karst_span span = span_of(&land, wide, KARST_SIMD_BEST);
        assert_in_range(span.bottom, 0, 16);
        assert_in_range(span.top, 58, 64);
    }
}

TEST(a_small_default_map_shows_its_bands_and_hides_its_dirt) {
    for (twin_landform form = TWIN_HILLS; form <= TWIN_RIDGED; form++) {
        const landscape land = default_landscape(form, KARST_LAYER_BLOCKS);
        uint16_t *blocks = voxels_of(&land, small_map, KARST_SIMD_BEST);
        size_t exposed[KARST_BLOCK_TYPE_LIMIT] = {0};
        for (size_t i = 0; i + MAP_COLUMNS < sample_count(&small_map); i++) {
            exposed[blocks[i]] += blocks[i + MAP_COLUMNS] == KARST_AIR;
        }
        assert_true(exposed[KARST_GRASS] > MAP_COLUMNS / 3 && exposed[KARST_SNOW] > 100);
        assert_true(exposed[KARST_STONE] > (form == TWIN_RIDGED ? MAP_COLUMNS / 8 : 100));
        assert_true(form == TWIN_RIDGED || exposed[KARST_SAND] > 100);
        assert_int_equal(exposed[KARST_DIRT], 0);
        free(blocks);
    }
}

TEST(no_buried_dirt_tints_a_mesh) {
    karst_smooth_mesher *mesher;
    assert_ok(karst_smooth_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    for (twin_landform form = TWIN_HILLS; form < TWIN_LANDFORM_COUNT; form++) {
        const landscape land = default_landscape(form, KARST_LAYER_GROUND);
        const karst_grid grid = {small_map, voxels_of(&land, small_map, KARST_SIMD_BEST)};
        karst_smooth_triangles mesh;
        assert_ok(karst_mesh_grid(mesher, &grid, KARST_DEFAULT_ISO, &mesh, NULL));
        assert_true(mesh.vertex_count > MAP_COLUMNS);
        uint32_t tinted = 0;
        for (uint32_t i = 0; i < mesh.vertex_count; i++) {
            tinted += mesh.vertices[i].dominant == KARST_MATERIAL_DIRT ||
                      mesh.vertices[i].secondary == KARST_MATERIAL_DIRT;
        }
        // A trace may show where the lip of a cave has worn the cover thin.
        assert_in_range(tinted, 0, form == TWIN_CAVES ? mesh.vertex_count / 1000 : 0);
        free(grid.samples);
    }
    karst_smooth_mesher_destroy(mesher);
}

TEST(no_amplitude_gives_a_lawn_at_the_base_height) {
    const karst_region region = {{0, 23, 0}, {100, 2, 100}, 1};
    const uint16_t expected[2][2] = {
        {KARST_GRASS, KARST_AIR},
        {karst_ground_of(111, KARST_MATERIAL_GRASS), karst_ground_of(144, KARST_MATERIAL_GRASS)}};
    for (int32_t kind = 0; kind < 2 * TWIN_CAVES; kind++) {
        landscape land = nth_landscape(kind);
        land.desc.amplitude = 0;
        uint16_t *voxels = voxels_of(&land, region, KARST_SIMD_BEST);
        for (size_t i = 0; i < sample_count(&region); i++) {
            assert_int_equal(voxels[i], expected[kind % 2][sample_voxel(&region, i).y - 23]);
        }
        free(voxels);
    }
}

typedef struct cave_survey {
    size_t solid, carved, mouths, roofs;
    int32_t deepest;
} cave_survey;

static void survey_column(const uint16_t *hills, const uint16_t *caves, cave_survey *found) {
    int32_t depth = 0;
    for (int32_t y = small_map.size.y - 1; y >= 0; y--) {
        const int32_t i = y * MAP_COLUMNS;
        depth += hills[i] != KARST_AIR;
        found->solid += hills[i] != KARST_AIR;
        assert_true(hills[i] != KARST_AIR || caves[i] == KARST_AIR);
        if (hills[i] != KARST_AIR && caves[i] == KARST_AIR) {
            assert_true(y > 0);
            found->carved++;
            found->mouths += depth == 1;
            found->roofs += depth > 1 && caves[i + MAP_COLUMNS] != KARST_AIR;
            found->deepest = depth > found->deepest ? depth : found->deepest;
        }
    }
}

TEST(caves_are_hills_with_mouths_and_roofs_and_a_whole_floor) {
    const landscape hills = default_landscape(TWIN_HILLS, KARST_LAYER_BLOCKS);
    landscape caves = default_landscape(TWIN_CAVES, KARST_LAYER_BLOCKS);
    uint16_t *whole = voxels_of(&hills, small_map, KARST_SIMD_BEST);
    for (int32_t depth = 20; depth <= 40; depth += 20) {
        caves.desc.carve_depth = (float)depth;
        uint16_t *carved = voxels_of(&caves, small_map, KARST_SIMD_BEST);
        cave_survey found = {0};
        for (int32_t column = 0; column < MAP_COLUMNS; column++) {
            survey_column(whole + column, carved + column, &found);
        }
        assert_in_range(found.carved, found.solid / 25, found.solid / 4);
        assert_in_range(found.mouths, MAP_COLUMNS / 50, MAP_COLUMNS / 3);
        assert_true(found.roofs > MAP_COLUMNS / 10);
        assert_in_range(found.deepest, depth - 5, depth + 1);
        free(carved);
    }
    free(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_surfaces_use_one_chunk_of_height_and_stay_in_it),
        cmocka_unit_test(a_small_default_map_shows_its_bands_and_hides_its_dirt),
        cmocka_unit_test(no_buried_dirt_tints_a_mesh),
        cmocka_unit_test(no_amplitude_gives_a_lawn_at_the_base_height),
        cmocka_unit_test(caves_are_hills_with_mouths_and_roofs_and_a_whole_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
