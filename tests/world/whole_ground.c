// Streamed smooth ground against the same region computed whole.
#include "twins/smooth_mesh.h"
#include "world/region.h"
#include "world/scene.h"

#include <math.h>

enum { MARGIN = 2, ITEM_LIMIT = 1 << 22 };

// Every chunk's triangles in one mesh, placed as those of a grid over the map and its margin.
typedef struct gathered {
    whole region;
    karst_box grid_box;
    karst_smooth_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    uint32_t shaded; // Vertices out of the sun.
} gathered;

// The light at the open end of a vertex's edge: the solid end has none.
static int expected_sun(const whole *region, karst_int3 origin, const float position[3]) {
    int brightest = 0;
    for (int end = 0; end < 2; end++) {
        float (*to_sample)(float) = end ? ceilf : floorf;
        const karst_int3 at = {origin.x + (int32_t)to_sample(position[0] - 0.5F),
                               origin.y + (int32_t)to_sample(position[1] - 0.5F),
                               origin.z + (int32_t)to_sample(position[2] - 0.5F)};
        brightest =
            max_i32(brightest, box_holds(region->map, at) ? region->sun[box_index(region->map, at)]
                                                          : KARST_FULL_SUN);
    }
    return brightest;
}

static void gather(void *context, const karst_event *event) {
    gathered *all = context;
    const karst_smooth_triangles *mesh = &event->smooth;
    assert_true(all->index_count + mesh->index_count <= ITEM_LIMIT);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        all->indices[all->index_count++] = all->vertex_count + mesh->indices[i];
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        karst_smooth_vertex vertex = mesh->vertices[i];
        assert_int_equal(vertex.sun, expected_sun(&all->region, event->origin, vertex.position));
        all->shaded += vertex.sun < KARST_FULL_SUN;
        vertex.sun = KARST_FULL_SUN;
        vertex.position[0] += (float)(event->origin.x - all->grid_box.min.x);
        vertex.position[1] += (float)(event->origin.y - all->grid_box.min.y);
        vertex.position[2] += (float)(event->origin.z - all->grid_box.min.z);
        all->vertices[all->vertex_count++] = vertex;
    }
}

static karst_smooth_triangles mesh_whole(const whole *region, karst_box box, float iso) {
    karst_grid grid;
    assert_ok(karst_grid_create(&(karst_region){box.min, box_size(box), 1}, NULL, &grid, NULL));
    for (size_t i = 0; i < box_volume(region->map); i++) {
        grid.samples[box_index(box, voxel_in(region->map, i))] = region->ground[i];
    }
    const karst_smooth_triangles mesh = twin_mesh_grid(&grid, iso);
    karst_grid_destroy(&grid, NULL);
    return mesh;
}

// Gives how many vertices are out of the sun.
static uint32_t assert_streams_as_whole(const karst_world_desc *desc) {
    const karst_box map = desc->map;
    gathered all = {.region = whole_compute(desc),
                    .grid_box = {{map.min.x - MARGIN, map.min.y - MARGIN, map.min.z - MARGIN},
                                 {map.max.x + MARGIN, map.max.y + MARGIN, map.max.z + MARGIN}},
                    .vertices = test_memory(ITEM_LIMIT * sizeof *all.vertices),
                    .indices = test_memory(ITEM_LIMIT * sizeof *all.indices)};
    assert_streams_alike(*desc, &all.region, gather, &all);

    karst_smooth_triangles expected = mesh_whole(&all.region, all.grid_box, desc->iso);
    const karst_smooth_triangles streamed = {all.vertices, all.indices, all.vertex_count,
                                             all.index_count};
    assert_true(expected.index_count > 0);
    assert_null(smooth_mesh_flaw(&expected));
    assert_null(smooth_mesh_difference(&streamed, &expected, 1, 1e-4F));
    twin_smooth_free(&expected);
    free(all.vertices);
    free(all.indices);
    whole_free(&all.region);
    return all.shaded;
}

static karst_world_desc ground_world(karst_generator generator, karst_box map) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = generator;
    desc.map = map;
    return desc;
}

TEST(mountains_on_a_map_whose_edges_are_those_of_chunks_are_closed) {
    karst_terrain_desc ridged = karst_ridged_defaults();
    ridged.layer = KARST_LAYER_GROUND;
    const karst_world_desc desc =
        ground_world(karst_generator_ridged(&ridged), (karst_box){{0, 0, -64}, {128, 64, 64}});
    assert_streams_as_whole(&desc);
}

TEST(caves_at_another_iso_level_are_dark_within) {
    karst_terrain_desc caves = karst_caves_defaults();
    caves.layer = KARST_LAYER_GROUND;
    karst_world_desc desc =
        ground_world(karst_generator_caves(&caves), (karst_box){{-70, -65, 1}, {65, 70, 66}});
    desc.iso = 100;
    assert_true(assert_streams_as_whole(&desc) > 1000);
}

// Ground as solid as can be up to the scene's `ground`, and its boxes as blocks above that.
static karst_result fill_both(void *context, const karst_fill *fill, karst_error *error) {
    scene *boxes = context;
    if (fill->blocks) {
        scene only_boxes = *boxes;
        only_boxes.ground = INT32_MIN;
        return scene_generator(&only_boxes, false).fill(&only_boxes, fill, error);
    }
    const karst_int3 size = fill->region.size;
    const int32_t slabs = clamp_i32(boxes->ground - fill->region.origin.y, 0, size.y);
    for (int32_t i = 0; i < slabs * size.z * size.x; i++) {
        fill->ground[i] = karst_ground_of(0, KARST_MATERIAL_SAND);
    }
    return KARST_OK;
}

static karst_generator both_layers(scene *boxes, bool bounded) {
    karst_generator generator = scene_generator(boxes, bounded);
    generator.fill = fill_both;
    generator.layers = KARST_LAYER_BLOCKS | KARST_LAYER_GROUND;
    return generator;
}

TEST(ground_with_the_tightest_bound_is_whole_at_each_height_about_a_chunk_border) {
    for (int32_t height = 62; height <= 67; height++) {
        scene flat = {.ground = height};
        const karst_world_desc desc =
            ground_world(both_layers(&flat, height != 65), (karst_box){{60, 0, 0}, {70, 66, 3}});
        assert_streams_as_whole(&desc);
    }
}

TEST(blocks_shade_the_ground_in_a_world_of_both) {
    scene roof = {.ground = 64};
    scene_add(&roof, (karst_box){{10, 70, 10}, {100, 71, 100}}, KARST_BRICK);
    const karst_world_desc desc =
        ground_world(both_layers(&roof, true), (karst_box){{-2, -2, -2}, {67, 80, 67}});
    // 57 samples each way lie under the roof, and two chunks both have the row on their border.
    assert_int_equal(assert_streams_as_whole(&desc), 58 * 58);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mountains_on_a_map_whose_edges_are_those_of_chunks_are_closed),
        cmocka_unit_test(caves_at_another_iso_level_are_dark_within),
        cmocka_unit_test(
            ground_with_the_tightest_bound_is_whole_at_each_height_about_a_chunk_border),
        cmocka_unit_test(blocks_shade_the_ground_in_a_world_of_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
