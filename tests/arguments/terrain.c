#include "arguments/sweep.h"

static const karst_region region = {{1, 20, 3}, {2, 2, 2}, 1};
static float values[8];
static const karst_int3 voxel = {0};

static karst_model *new_model(void) {
    karst_model *model;
    assert_ok(karst_model_from_array((karst_block[]){1}, (karst_box){.max = {1, 1, 1}},
                                     karst_default_palette(), NULL, &model, NULL));
    return model;
}

TEST(basics_and_block_tables) {
    const karst_vec3 position = {0};
    SURVIVE(karst_result_text(VALUE(0)));
    SURVIVE(karst_fail(MAYBE(&error), VALUE(-1), MAYBE("why")));
    SURVIVE(karst_simd_resolve(SIMD));
    SURVIVE(karst_simd_name(SIMD));
    SURVIVE(karst_voxel_at(VALUE(position)));
    SURVIVE(karst_chunk_at(VALUE(voxel)));
    SURVIVE(karst_solid_block(MAYBE("a"), (karst_rgba){0}));

    karst_block_table table = *karst_default_blocks();
    const karst_block_type type = table.types[KARST_STONE];
    karst_block block;
    SWEEP(karst_block_table_check(TABLE, &error));
    SWEEP_THEN(karst_block_table_add(NEED(FIELDS(&table, count, count)), PLAIN(&type),
                                     MAYBE(&block), &error),
               table.count = 2);
}

TEST(noise) {
    const karst_noise fbm = karst_noise_defaults();
    const karst_warp warp = karst_warp_defaults();
    const karst_cellular cells = karst_cellular_defaults();
    SWEEP(karst_noise_check(PLAIN(&fbm), &error));
    SURVIVE(karst_noise_3d(PLAIN(&fbm), VALUE(1.0), VALUE(1.0), VALUE(1.0)));
    SURVIVE(karst_noise_2d(PLAIN(&fbm), PLAIN(&warp), VALUE(1.0), VALUE(1.0)));
    SURVIVE(karst_cellular_2d(PLAIN(&cells), PLAIN(&warp), VALUE(1.0), VALUE(1.0)));
    SWEEP(karst_noise_grid_3d(PLAIN(&fbm), PLAIN(&region), SIMD, NEED(values), &error));
    SWEEP(
        karst_noise_grid_2d(PLAIN(&fbm), PLAIN(&warp), PLAIN(&region), SIMD, NEED(values), &error));
    SWEEP(karst_cellular_grid_2d(PLAIN(&cells), PLAIN(&warp), PLAIN(&region), SIMD, NEED(values),
                                 &error));
}

// As a world would use it.
static karst_result try_generator(karst_generator generator) {
    karst_block blocks[8] = {0};
    karst_ground ground[8] = {0};
    karst_span span;
    karst_result result =
        generator.check ? generator.check(generator.context, karst_default_blocks(), &error) : 0;
    if (result == KARST_OK && generator.bound) {
        result = generator.bound(generator.context, &region, KARST_SIMD_BEST, &span, &error);
    }
    if (result == KARST_OK && generator.fill) {
        const karst_fill fills[] = {{region, .blocks = blocks}, {region, .ground = ground}};
        result = generator.fill(generator.context, &fills[generator.layers == KARST_LAYER_GROUND],
                                &error);
    }
    return result;
}

TEST(generators_and_grids) {
    karst_terrain_desc hills = karst_hills_defaults();
#define TERRAIN MAYBE(ZEROED(FIELDS(&hills, seed, carve_depth)))
    SWEEP(try_generator(karst_generator_hills(TERRAIN)));
    SWEEP(try_generator(karst_generator_ridged(TERRAIN)));
    SWEEP(try_generator(karst_generator_caves(TERRAIN)));

    const karst_moved_desc moved = {karst_generator_hills(NULL), {1, 2, 3}};
    SWEEP(try_generator(karst_generator_moved(MAYBE(ZEROED(FIELDS(&moved, offset, offset))))));

    karst_grid grid = {0};
    SWEEP_THEN(karst_grid_create(PLAIN(&region), ALLOCATOR, NEED(&grid), &error),
               karst_grid_destroy(&grid, &thrifty));
    SURVIVE(karst_grid_destroy(MAYBE(&grid), MAYBE(&thrifty)));
    hills.layer = KARST_LAYER_GROUND;
    const karst_generator ground = karst_generator_hills(&hills);
    grid = (karst_grid){region, (karst_ground[8]){0}};
    SWEEP(karst_grid_fill(NEED(ZEROED(FIELDS(&grid, region, region))),
                          NEED(ZEROED(FIELDS(&ground, layers, sea))), SIMD, &error));
}

static karst_result try_hook(karst_terrain_hook hook) {
    return hook.sample(hook.context, PLAIN(&region), SIMD, NEED(values), &error);
}

TEST(biomes) {
    const karst_biomes_desc land = karst_biomes_defaults();
    const karst_xz column = {0};
    karst_land columns[4];
    karst_start start;
#define SETTINGS MAYBE(ZEROED(FIELDS(&land, terrain.seed, terrain.carve_depth)))
#define LAND                                                                                       \
    FIELDS(FIELDS(SETTINGS, biomes.count, biomes.biomes[0]), structures.count, structures.count)
    SWEEP(try_generator(karst_generator_biomes(LAND)));
    SWEEP(karst_land_at(LAND, PLAIN(&column), 1, VALUE(1), SIMD, NEED(columns), &error));
    SWEEP(karst_land_grid(LAND, PLAIN(&region), SIMD, NEED(columns), &error));
    SURVIVE(karst_biome_at(LAND, VALUE(0), VALUE(0)));
    SWEEP(try_hook(karst_biomes_heights(SETTINGS)));
    SWEEP(try_hook(karst_biomes_caves(SETTINGS)));
    SWEEP(karst_biomes_find_start(MAYBE(ZEROED(FIELDS(&land, terrain.frequency, terrain.octaves))),
                                  NEED(&start), &error));
}

static karst_result level_land(void *context, const karst_xz *columns, size_t count, int32_t step,
                               karst_simd simd, karst_land *land, karst_error *failure) {
    (void)context, (void)columns, (void)step, (void)simd, (void)failure;
    for (size_t i = 0; i < count; i++) {
        land[i] = (karst_land){.height = 20};
    }
    return KARST_OK;
}

TEST(structures) {
    karst_model *model = new_model();
    karst_structure entry;
    karst_structure_table table = {0};
    SURVIVE(karst_structure_defaults(VALUE(1)));
    SWEEP(karst_structure_from_model(NEED(model), TABLE, NEED(&entry), &error));
    SWEEP_THEN(
        karst_structure_table_add(NEED(FIELDS(&table, count, count)), NEED(ZEROED(&entry)), &error),
        table.count = 0);

    const karst_fill fill = {region, .blocks = (karst_block[8]){0}};
    karst_span span = {0, 32, 1};
    const karst_structure kinds[] = {entry, karst_structure_defaults(KARST_STRUCTURE_OAK)};
#define RULES                                                                                      \
    MAYBE(FIELDS(FIELDS(&table, count, entries[0].soil), entries[0].turns, entries[0].patch))
#define STAGE                                                                                      \
    NEED(ZEROED(FIELDS((&(karst_structure_stage){RULES, .land_at = level_land}), seed, layer)))
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        table = (karst_structure_table){1, {kinds[i]}};
        SWEEP(karst_structure_table_check(RULES, TABLE, &error));
        SWEEP(karst_structures_fill(STAGE, NEED(ZEROED(FIELDS(&fill, region, region))), &error));
        SWEEP(karst_structures_bound(STAGE, PLAIN(&region), SIMD, PLAIN(&span), &error));
    }
    karst_model_destroy(model);
}

TEST(models) {
    const karst_palette *palette = karst_default_palette();
    const karst_box box = {.max = {1, 1, 1}};
    const karst_block block = 1;
    karst_model *model = NULL;
    // A larger box would be a lie about the array.
    SWEEP_NEW(karst_model_from_array(NEED(&block), *ZEROED(&box), MAYBE(palette), ALLOCATOR,
                                     NEED(&model), &error),
              model, karst_model_destroy);
    karst_model_builder *builder = NULL;
    SWEEP_NEW(karst_model_builder_create(ALLOCATOR, NEED(&builder), &error), builder,
              karst_model_builder_destroy);
    assert_ok(karst_model_builder_create(NULL, &builder, NULL));
    const karst_model_voxel one = {voxel, 1};
    SWEEP(karst_model_builder_add(NEED(builder), PLAIN(&one), 1, &error));
    karst_block *in_place;
    SWEEP(karst_model_builder_brick(NEED(builder), VALUE(voxel), NEED(&in_place), &error));
    SWEEP_NEW(karst_model_builder_finish(NEED(builder), MAYBE(palette), NEED(&model), &error),
              model, karst_model_destroy);
    karst_model_builder_destroy(builder);

    model = new_model();
    SURVIVE(karst_model_get_info(MAYBE(model)));
    SURVIVE(karst_model_get_block_table(MAYBE(model)));
    SURVIVE(karst_model_get_block(MAYBE(model), VALUE(voxel)));
    SWEEP(try_generator(karst_generator_model(MAYBE(model), VALUE((uint32_t)KARST_LAYER_BLOCKS))));
    SWEEP(try_generator(karst_generator_model(MAYBE(model), KARST_LAYER_GROUND)));
    karst_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SWEEP_TEST(basics_and_block_tables),
        SWEEP_TEST(noise),
        SWEEP_TEST(generators_and_grids),
        SWEEP_TEST(biomes),
        SWEEP_TEST(structures),
        SWEEP_TEST(models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
