// Distant terrain looks like the same terrain at full detail.
#include "far_cells.h"
#include "support/test.h"

#include <math.h>

enum { NOTCHES = KARST_CELL_NOTCHES };

typedef struct census {
    double height, shares[KARST_SNOW + 1];
    double roughness; // The mean rise between neighbours, in steps.
} census;

static void add_blocks(census *sums, const karst_generator *generator, int32_t level,
                       karst_box box) {
    const far_source source = endless_source(generator);
    karst_span span;
    assert_ok(karst_bound_far(&source, level, box, &span, NULL));
    box.min.y = span.bottom;
    box.max.y = span.top;
    const sampled_cells cells = sample_cells(&source, level, box);
    for (int32_t z = box.min.z; z < box.max.z; z++) {
        double before = 0;
        for (int32_t x = box.min.x; x < box.max.x; x++) {
            const karst_int3 top = highest_cell(&cells, x, z);
            const double height = top.y + (double)notches_at(&cells, top) / NOTCHES;
            sums->height += height * (1 << level);
            sums->shares[block_at(&cells, top)]++;
            sums->roughness += x > box.min.x ? fabs(height - before) : 0;
            before = height;
        }
    }
    free_cells(cells);
}

static void add_ground(census *sums, const karst_generator *generator, int32_t level,
                       karst_box box) {
    const int32_t step = 1 << level;
    karst_region region = {{box.min.x * step, 0, box.min.z * step}, box_size(box), step};
    karst_span span;
    assert_ok(generator->bound(generator->context, &region, KARST_SIMD_BEST, &span, NULL));
    region.origin.y = (span.bottom & -step) - step;
    region.size.y = (span.top - region.origin.y) / step + 2;
    karst_grid grid;
    assert_ok(karst_grid_create(&region, NULL, &grid, NULL));
    assert_ok(karst_grid_fill(&grid, generator, KARST_SIMD_BEST, NULL));
    const int32_t area = region.size.x * region.size.z;
    for (int32_t column = 0; column < area; column++) {
        int32_t j = region.size.y - 2;
        while (karst_ground_density(grid.samples[j * area + column]) >= 128) {
            j--;
        }
        const karst_ground *top = &grid.samples[j * area + column];
        const double solid = karst_ground_density(*top), open = karst_ground_density(top[area]);
        sums->height += region.origin.y + 0.5 + (j + (127.5 - solid) / (open - solid)) * step;
        sums->shares[karst_ground_material(*top) + KARST_STONE]++;
    }
    karst_grid_destroy(&grid, NULL);
}

// Of small patches that lie far apart.
static census take_census(const karst_generator *generator, int32_t level) {
    enum { PATCHES = 1500, SIDE = 3, COLUMNS = PATCHES * SIDE * SIDE };
    census sums = {0};
    uint64_t seed = 1;
    for (int32_t i = 0; i < PATCHES; i++) {
        const int32_t x = random_between(&seed, 0, 1 << 28) >> level,
                      z = random_between(&seed, 0, 1 << 28) >> level;
        const karst_box box = {{x, 0, z}, {x + SIDE, 1, z + SIDE}};
        (generator->layers == KARST_LAYER_GROUND ? add_ground : add_blocks)(&sums, generator, level,
                                                                            box);
    }
    sums.height /= COLUMNS;
    sums.roughness /= COLUMNS;
    for (size_t i = 0; i < COUNT_OF(sums.shares); i++) {
        sums.shares[i] /= COLUMNS;
    }
    return sums;
}

static void assert_near(const char *what, int32_t level, double found, double wanted,
                        double tolerance) {
    if (!(fabs(found - wanted) <= tolerance)) {
        fail_msg("%s is %g at level %d, and %g at full detail", what, found, level, wanted);
    }
}

TEST(the_mean_height_and_the_share_of_each_material_hold_at_every_level) {
    karst_terrain_desc descs[] = {karst_hills_defaults(), karst_ridged_defaults(), tall_mountains(),
                                  karst_caves_defaults()};
    karst_generator (*const makers[])(const karst_terrain_desc *) = {
        karst_generator_hills, karst_generator_ridged, karst_generator_ridged,
        karst_generator_caves};
    for (size_t i = 0; i < 2 * COUNT_OF(descs); i++) {
        karst_terrain_desc *desc = &descs[i / 2];
        desc->layer = i % 2 ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS;
        const karst_generator generator = makers[i / 2](desc);
        const census near = take_census(&generator, 0);
        for (int32_t level = 1; level <= KARST_LEVEL_LIMIT; level += 1 + level / 4) {
            const census far = take_census(&generator, level);
            const double notch = (1 << level) / (double)NOTCHES;
            assert_near("the height", level, far.height, near.height,
                        0.04 * desc->amplitude + notch);
            for (int block = KARST_STONE; block <= KARST_SNOW; block++) {
                assert_near(karst_default_blocks()->types[block].name, level, far.shares[block],
                            near.shares[block], 0.06);
            }
        }
    }
}

TEST(hills_narrower_than_a_cell_leave_no_bumps) {
    karst_terrain_desc desc = karst_hills_defaults();
    desc.amplitude = 4000;
    desc.frequency = 0.02F;
    const karst_generator generators[] = {karst_generator_hills(&desc),
                                          karst_generator_ridged(&desc)};
    for (size_t i = 0; i < COUNT_OF(generators); i++) {
        assert_true(take_census(&generators[i], 4).roughness > 1);
        assert_true(take_census(&generators[i], 7).roughness == 0);
    }
}

TEST(caves_narrower_than_a_cell_do_not_deepen_the_span) {
    const karst_generator caves = karst_generator_caves(NULL), hills = karst_generator_hills(NULL);
    for (int32_t step = 1; step <= 64; step *= 2) {
        const karst_region region = {{0, 0, 0}, {64, 1, 64}, step};
        karst_span carved, plain;
        assert_ok(caves.bound(caves.context, &region, KARST_SIMD_BEST, &carved, NULL));
        assert_ok(hills.bound(hills.context, &region, KARST_SIMD_BEST, &plain, NULL));
        assert_int_equal(carved.bottom == plain.bottom, step >= 8);
    }
}

// Areas, and areas times brightness, of tops and of walls.
typedef struct exposure {
    double area[2], light[2];
} exposure;

static void add_near_chunk(exposure *sums, karst_block_mesher *mesher, const far_source *source,
                           karst_int3 chunk) {
    karst_bits *bits = test_memory(KARST_NEIGHBOURHOOD * sizeof *bits);
    const sampled_cells own = sample_cells(source, 0, box_of_chunk(chunk));
    karst_block_input input = {.blocks = own.blocks, .filled = &bits[KARST_NEIGHBOURHOOD_CENTRE]};
    for (int32_t i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        const karst_int3 at = {chunk.x + i % 3 - 1, chunk.y + i / 9 - 1, chunk.z + i / 3 % 3 - 1};
        const sampled_cells cells = sample_cells(source, 0, box_of_chunk(at));
        karst_bits_from_blocks(&bits[i], cells.blocks, NULL, 0, KARST_SIMD_BEST);
        input.hides_faces[i] = &bits[i];
        free_cells(cells);
    }
    karst_quad_mesh mesh;
    assert_ok(karst_mesh_plain(mesher, &input, KARST_SHADE_OCCLUSION, &mesh, NULL));
    for (uint32_t i = 0; i < mesh.quad_count; i++) {
        const bool is_wall =
            i < mesh.side_starts[KARST_SIDE_POS_Y] || i >= mesh.side_starts[KARST_SIDE_NEG_Z];
        const double area = karst_quad_width(mesh.quads[i]) * karst_quad_height(mesh.quads[i]);
        sums->area[is_wall] += area;
        for (uint32_t corner = 0; corner < 4; corner++) {
            sums->light[is_wall] +=
                area / 4 * karst_openness(karst_face_occlusion(mesh.quads[i].face, corner), 1);
        }
    }
    free_cells(own);
    free(bits);
}

static void add_far_chunk(exposure *sums, karst_far_mesher *mesher, const far_source *source,
                          int32_t level, karst_int3 chunk) {
    const sampled_cells cells = sample_cells(source, level, box_grown(box_of_chunk(chunk), 1));
    karst_far_mesh mesh;
    karst_block_triangles triangles;
    assert_ok(karst_mesh_far(mesher, &(karst_far_cells){.blocks = cells.blocks, .tops = cells.tops},
                             level, &mesh, NULL));
    assert_ok(karst_mesh_far_triangles(mesher, &mesh, NULL, &triangles, NULL));
    for (uint32_t i = 0; i < triangles.vertex_count; i++) {
        const karst_block_vertex *vertex = &triangles.vertices[i];
        const bool is_wall = vertex->side != KARST_SIDE_POS_Y;
        const double area = karst_far_quad_width(mesh.quads[i / 4]) *
                            karst_far_quad_height(mesh.quads[i / 4]) /
                            (is_wall ? 4.0 * NOTCHES : 4);
        sums->area[is_wall] += area;
        const karst_light_sample light = {.sun = vertex->sun};
        sums->light[is_wall] +=
            area * karst_shade(light, 1, karst_openness(vertex->occlusion, 1)).colours[KARST_RED];
    }
    free_cells(cells);
}

// Level 0 is the near mesher's.
static exposure expose(const karst_generator *generator, int32_t level) {
    const far_source source = endless_source(generator);
    karst_block_mesher *near;
    karst_far_mesher *far;
    assert_ok(karst_block_mesher_create(NULL, KARST_SIMD_BEST, &near, NULL));
    assert_ok(karst_far_mesher_create(NULL, KARST_SIMD_BEST, &far, NULL));
    exposure sums = {0};
    for (int32_t i = 0; i < 40; i++) {
        karst_int3 chunk = {i * 1024 >> level, 0, i * i * 64 >> level};
        karst_span span;
        assert_ok(karst_bound_far(&source, level, box_of_chunk(chunk), &span, NULL));
        for (chunk.y = chunk_of(span.bottom); chunk.y <= chunk_of(span.top - 1); chunk.y++) {
            if (level == 0) {
                add_near_chunk(&sums, near, &source, chunk);
            } else {
                add_far_chunk(&sums, far, &source, level, chunk);
            }
        }
    }
    karst_block_mesher_destroy(near);
    karst_far_mesher_destroy(far);
    return sums;
}

TEST(far_tops_and_walls_are_as_bright_as_near_ones) {
    const karst_terrain_desc mountains = tall_mountains();
    const karst_generator generators[] = {karst_generator_hills(NULL),
                                          karst_generator_ridged(&mountains)};
    for (size_t i = 0; i < COUNT_OF(generators); i++) {
        const exposure near = expose(&generators[i], 0);
        for (int32_t level = 1; level <= 4; level++) {
            const exposure far = expose(&generators[i], level);
            for (int k = 0; k < 2; k++) {
                assert_near(k ? "walls' light" : "tops' light", level, far.light[k] / far.area[k],
                            near.light[k] / near.area[k], 0.035);
            }
        }
    }
}

TEST(the_caps_of_tall_mountains_are_snow_for_several_cells_down) {
    const karst_terrain_desc mountains = tall_mountains();
    const karst_generator generator = karst_generator_ridged(&mountains);
    const far_source source = endless_source(&generator);
    const sampled_cells cells = sample_cells(&source, 6, (karst_box){{0, -8, 0}, {128, 20, 128}});
    int high = 0, white = 0;
    for (int32_t column = 0; column < 128 * 128; column++) {
        const karst_int3 top = highest_cell(&cells, column % 128, column / 128);
        if (top.y >= 11) {
            high++;
            white += block_at(&cells, (karst_int3){top.x, top.y - 3, top.z}) == KARST_SNOW;
        }
    }
    assert_true(high > 50 && white > 0.8 * high);
    free_cells(cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mean_height_and_the_share_of_each_material_hold_at_every_level),
        cmocka_unit_test(hills_narrower_than_a_cell_leave_no_bumps),
        cmocka_unit_test(caves_narrower_than_a_cell_do_not_deepen_the_span),
        cmocka_unit_test(far_tops_and_walls_are_as_bright_as_near_ones),
        cmocka_unit_test(the_caps_of_tall_mountains_are_snow_for_several_cells_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
