#include "arguments/sweep.h"

enum { CENTRE = KARST_NEIGHBOURHOOD_CENTRE };

// One lamp, and one solid sample, in an array that is large enough for every use.
static karst_block blocks[KARST_GROUND_VOLUME] = {[5000] = KARST_LAMP};
static karst_ground ground[KARST_GROUND_VOLUME];
static karst_bits bits;
static volatile uint32_t counted; // Keeps inline calls from being left out.

static int make_chunk(void **state) {
    (void)state;
    for (size_t i = 0; i < KARST_GROUND_VOLUME; i++) {
        ground[i] = blocks[i] ? 0 : KARST_GROUND_AIR;
    }
    karst_bits_from_blocks(&bits, blocks, NULL, 0, KARST_SIMD_BEST);
    return 0;
}

TEST(bits_and_shading) {
    static karst_bits out;
    const karst_light_sample sample = {0};
    SURVIVE(karst_bits_from_blocks(MAYBE(&out), MAYBE(blocks), TABLE, VALUE(1U), SIMD));
    SURVIVE(karst_bits_from_ground(MAYBE(&out), MAYBE(ground), VALUE(100.F), MAYBE(&bits), SIMD));
    SURVIVE(karst_openness(VALUE(1U), VALUE(1.F)));
    SURVIVE(karst_shade(VALUE(sample), VALUE(1.F), VALUE(1.F)));
}

TEST(light) {
    static karst_sky sky;
    karst_lamp lamp;
    SURVIVE(karst_sky_clear(MAYBE(&sky)));
    SURVIVE(karst_sky_add(MAYBE(&sky), MAYBE(&bits), VALUE(0), SIMD));
    SURVIVE(karst_find_lamps(MAYBE(blocks), TABLE, MAYBE(&lamp), 1, SIMD));
    karst_lighter *lighter = NULL;
    SWEEP_NEW(karst_lighter_create(ALLOCATOR, SIMD, NEED(&lighter), &error), lighter,
              karst_lighter_destroy);

    assert_ok(karst_lighter_create(NULL, KARST_SIMD_BEST, &lighter, NULL));
    karst_find_lamps(blocks, NULL, &lamp, 1, KARST_SIMD_BEST);
    const karst_box map = {.max = {99, 99, 99}};
    const karst_free_lamp torch = {{1, 1, 1}, 15};
#define INPUT                                                                                      \
    MAYBE(ZEROED(FIELDS((&(karst_light_input){.stops_light[CENTRE] = &bits,                        \
                                              .skies[1][1] = FIELDS(&sky, lowest, highest),        \
                                              .map = PLAIN(&map),                                  \
                                              .lamps[CENTRE] = {PLAIN(&lamp), 1},                  \
                                              .free_lamps = PLAIN(&torch),                         \
                                              1}),                                                 \
                        origin, origin)))
    SURVIVE(karst_flood_light(MAYBE(lighter), INPUT));
    karst_lighter_destroy(lighter);
}

TEST(block_meshes) {
    karst_block_mesher *mesher = NULL;
    SWEEP_NEW(karst_block_mesher_create(ALLOCATOR, SIMD, NEED(&mesher), &error), mesher,
              karst_block_mesher_destroy);
    assert_ok(karst_block_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    const karst_light lit = {.uniform_sun = KARST_FULL_SUN};
    const karst_clear_input clear = {.plants = &bits};
    karst_quad_mesh mesh;
    karst_block_triangles triangles = {0};
#define BLOCKS                                                                                     \
    NEED(ZEROED((&(karst_block_input){                                                             \
        blocks, &bits, .light = FIELDS(&lit, uniform_sun, uniform_sun), ZEROED(&clear)})))
    SWEEP(karst_mesh_packed(NEED(mesher), BLOCKS, NEED(&mesh), &error));
    SWEEP(karst_mesh_plain(NEED(mesher), BLOCKS, VALUE(3U), NEED(&mesh), &error));
    assert_ok(
        karst_mesh_plain(mesher, &(karst_block_input){blocks, .filled = &bits}, 0, &mesh, NULL));
    SWEEP(karst_mesh_triangles(NEED(mesher), NEED(ZEROED(FIELDS(&mesh, quad_count, clear))), TABLE,
                               NEED(&triangles), &error));
    SURVIVE(counted += karst_quad_range(MAYBE(&mesh), VALUE(1), VALUE(1)).count);
    SURVIVE(counted += karst_index_range(MAYBE(&triangles), VALUE(1)).count);
    karst_block_mesher_destroy(mesher);
}

TEST(far_meshes) {
    static int32_t sky[KARST_FAR_AREA];
    SURVIVE(karst_far_seam_box(VALUE(1), VALUE(1)));
    karst_far_mesher *mesher = NULL;
    SWEEP_NEW(karst_far_mesher_create(ALLOCATOR, SIMD, NEED(&mesher), &error), mesher,
              karst_far_mesher_destroy);
    assert_ok(karst_far_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    const karst_far_cells cells = {blocks, blocks, sky, 0};
    const karst_far_seam seam = {1, KARST_SIDE_POS_X, cells, cells};
    karst_far_mesh mesh;
    karst_block_triangles triangles = {0};
    SWEEP(karst_mesh_far(NEED(mesher), NEED(ZEROED(FIELDS(&cells, chunk_y, chunk_y))), VALUE(1),
                         NEED(&mesh), &error));
    SWEEP(karst_mesh_far_seam(
        NEED(mesher), NEED(ZEROED(FIELDS(FIELDS(&seam, level, side), fine.chunk_y, fine.chunk_y))),
        NEED(&mesh), &error));
    assert_ok(karst_mesh_far(mesher, &cells, 1, &mesh, NULL));
    SWEEP(karst_mesh_far_triangles(NEED(mesher), NEED(ZEROED(FIELDS(&mesh, quad_count, clear))),
                                   TABLE, NEED(&triangles), &error));
    SURVIVE(counted += karst_far_range(MAYBE(&mesh), VALUE(1), VALUE(1)).count);
    karst_far_mesher_destroy(mesher);
}

TEST(smooth_meshes) {
    karst_smooth_mesher *mesher = NULL;
    SWEEP_NEW(karst_smooth_mesher_create(ALLOCATOR, SIMD, NEED(&mesher), &error), mesher,
              karst_smooth_mesher_destroy);
    assert_ok(karst_smooth_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    const karst_ground_input chunk = {ground, .iso = 100};
    const karst_grid grid = {{.size = {20, 20, 20}, .step = 1}, ground};
    const karst_seam_input seam = {{{.samples = ground}, {.samples = ground}}, 100, 1, 0};
    karst_smooth_triangles mesh;
    SWEEP(karst_mesh_ground(NEED(mesher), NEED(ZEROED(FIELDS(&chunk, iso, level))), NEED(&mesh),
                            &error));
    SWEEP(karst_mesh_grid(NEED(mesher), NEED(ZEROED(FIELDS(&grid, region, region))), VALUE(100.F),
                          NEED(&mesh), &error));
    SWEEP(
        karst_mesh_seam(NEED(mesher), NEED(ZEROED(FIELDS(&seam, iso, side))), NEED(&mesh), &error));
    SURVIVE(karst_seam_box(VALUE(1), VALUE(1)));
    karst_smooth_mesher_destroy(mesher);
}

TEST(engine_meshes) {
    const karst_engine_desc desc = karst_engine_defaults();
    karst_engine_mesher *mesher = NULL;
    SWEEP_NEW(
        karst_engine_mesher_create(MAYBE(ZEROED(FIELDS(&desc, conventions, occlusion_strength))),
                                   NEED(&mesher), &error),
        mesher, karst_engine_mesher_destroy);
    assert_ok(karst_engine_mesher_create(NULL, &mesher, NULL));
    const uint32_t indices[3] = {0, 1, 2};
    const karst_block_vertex corners[3] = {0};
    const karst_smooth_vertex points[3] = {0};
#define CUBES (&(karst_block_triangles){FIRST(corners), FIRST(indices), 3, 3, {0}})
#define SLOPES (&(karst_smooth_triangles){FIRST(points), FIRST(indices), 3, 3})
    karst_engine_mesh mesh;
    SWEEP(karst_mesh_for_engine(NEED(mesher), MAYBE(ZEROED(FIELDS(CUBES, clear, clear))),
                                MAYBE(ZEROED(SLOPES)), NEED(&mesh), &error));
    karst_engine_mesher_destroy(mesher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SWEEP_TEST(bits_and_shading), SWEEP_TEST(light),         SWEEP_TEST(block_meshes),
        SWEEP_TEST(far_meshes),       SWEEP_TEST(smooth_meshes), SWEEP_TEST(engine_meshes),
    };
    return cmocka_run_group_tests(tests, make_chunk, NULL);
}
