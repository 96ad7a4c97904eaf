#include "worlds.h"

#include "../support/png_file.h"
#include "terrain/regions.h"

#include <stdio.h>

karst_model *make_model(uint32_t seed) {
    const karst_box box = {{-9, -3, -2}, {4, 11, 7}};
    karst_block blocks[13 * 14 * 9];
    for (uint32_t i = 0; i < sizeof blocks; i++) {
        blocks[i] = i % 5 < 2 || i % 13 > 9 ? KARST_AIR : (karst_block)(1 + i / 117 % 4);
    }
    blocks[700] = (karst_block)(5 + seed);
    karst_palette palette;
    for (int i = 0; i < KARST_MATERIAL_LIMIT; i++) {
        palette.colours[i] = (karst_rgba){(uint8_t)i, (uint8_t)(i * 50), 9, 255};
    }
    karst_model *model;
    assert_ok(karst_model_from_array(blocks, box, &palette, NULL, &model, NULL));
    return model;
}

static uint32_t picture_seed;

// Gentle steps, a cliff, and values whose differences need both their bytes.
static uint32_t terraces(int32_t column, int32_t row) {
    const uint32_t dent = column == 5 && row == 7 ? picture_seed : 0;
    return (uint32_t)(250 + column % 64 / 5 + row % 64 * (row % 64) / 40 + column / 17 % 2 * 300) +
           dent;
}

karst_heightmap *make_heightmap(karst_heightmap_desc desc, int32_t width, int32_t depth,
                                uint32_t seed) {
    picture_seed = seed;
    write_grey_png("land.png", (png_kind){PNG_GREY, 16, false}, width, depth, terraces);
    karst_heightmap *heightmap;
    assert_ok(karst_heightmap_load("land.png", &desc, &heightmap, NULL));
    assert_int_equal(remove("land.png"), 0);
    return heightmap;
}

karst_volume *make_volume(karst_volume_desc desc, uint32_t seed) {
    const karst_int3 size = desc.size;
    const size_t count = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    uint8_t *values = test_memory(count);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        values[i] = (uint8_t)(i % size.x * 5 + i / size.x % size.y * 19 + i / size.x / size.y * 3);
    }
    values[count - 2] = (uint8_t)seed;
    write_file("scan.raw", values, count);
    free(values);
    karst_volume *volume;
    assert_ok(karst_volume_load("scan.raw", &desc, &volume, NULL));
    assert_int_equal(remove("scan.raw"), 0);
    return volume;
}

static karst_result fill_steps(void *seed, const karst_fill *fill, karst_error *error) {
    (void)error;
    for (size_t index = 0; index < sample_count(&fill->region); index++) {
        const karst_int3 at = sample_voxel(&fill->region, index);
        if (at.y >= 700 + (int32_t)((uint32_t)(at.x ^ at.z) / 4 % 3 + *(const uint32_t *)seed)) {
            continue;
        }
        if (fill->blocks) {
            fill->blocks[index] = KARST_STONE;
        } else {
            fill->ground[index] = karst_ground_of(0, KARST_MATERIAL_CLAY);
        }
    }
    return KARST_OK;
}

static void make_biomes(test_world *world) {
    karst_structure entry;
    world->model = make_model(0);
    assert_ok(karst_structure_from_model(world->model, NULL, &entry, NULL));
    for (int colour = 1; colour < KARST_BLOCK_TYPE_LIMIT; colour++) {
        entry.block_map[colour] = (karst_block)(KARST_BRICK + colour % 3);
    }
    entry.spacing = 12;
    entry.density = 0.4F;
    entry.max_slope = 9;
    entry.sink = 2;
    assert_ok(karst_structure_table_add(&world->land.structures, &entry, NULL));
    entry.turns = 2;
    assert_ok(karst_structure_table_add(&world->land.structures, &entry, NULL));
    world->desc.generator = karst_generator_biomes(&world->land);
}

static void make_from_model(test_world *world, uint32_t layer) {
    world->model = make_model(0);
    world->desc.generator = karst_generator_model(world->model, layer);
    world->desc.blocks = karst_model_get_block_table(world->model);
    world->desc.map = karst_model_get_info(world->model)->bounds;
}

static void make_from_heightmap(test_world *world, uint32_t layer) {
    world->heightmap =
        make_heightmap((karst_heightmap_desc){.scale = 0.04F, .layer = layer}, 37, 23, 0);
    world->desc.generator = karst_generator_heightmap(world->heightmap);
    world->desc.map = karst_heightmap_get_info(world->heightmap)->map;
}

static void make_from_volume(test_world *world, uint32_t layer) {
    world->volume = make_volume((karst_volume_desc){{19, 11, 17}, 90, .layer = layer}, 0);
    world->desc.generator = karst_generator_volume(world->volume);
    world->desc.map = karst_volume_get_info(world->volume)->map;
    world->desc.iso = karst_volume_get_info(world->volume)->world_iso;
}

test_world *make_world(karst_terrain_kind kind, uint32_t layer) {
    test_world *world = test_memory(sizeof *world);
    karst_generator *generator = &world->desc.generator;
    karst_terrain_desc *terrain = &world->land.terrain;
    world->desc = karst_world_defaults();
    world->land = karst_biomes_defaults();
    terrain->seed = 28;
    if (kind != KARST_TERRAIN_BIOMES) {
        *terrain = (karst_terrain_desc){77, 5.5F, 17, 0.021F, 4, .carve_depth = 23};
    }
    terrain->layer = layer;
    switch (kind) {
    case KARST_TERRAIN_HILLS: *generator = karst_generator_hills(terrain); break;
    case KARST_TERRAIN_RIDGED: *generator = karst_generator_ridged(terrain); break;
    case KARST_TERRAIN_CAVES: *generator = karst_generator_caves(terrain); break;
    case KARST_TERRAIN_BIOMES: make_biomes(world); break;
    case KARST_TERRAIN_MODEL: make_from_model(world, layer); break;
    case KARST_TERRAIN_HEIGHTMAP: make_from_heightmap(world, layer); break;
    case KARST_TERRAIN_VOLUME: make_from_volume(world, layer); break;
    default: *generator = (karst_generator){fill_steps, .layers = layer, .context = &world->seed};
    }
    return world;
}

void destroy_world(test_world *world) {
    karst_model_destroy(world->model);
    karst_heightmap_destroy(world->heightmap);
    karst_volume_destroy(world->volume);
    free(world);
}

void move_world(test_world *world, karst_int3 offset) {
    world->moved = (karst_moved_desc){world->desc.generator, offset};
    world->desc.generator = karst_generator_moved(&world->moved);
    world->desc.map = (karst_box){{offset.x - 50, offset.y - 50, offset.z - 50},
                                  {offset.x + 50, offset.y + 99, offset.z + 50}};
}

enum { WIDTH = 48, HEIGHT = 80, COUNT = WIDTH * HEIGHT * WIDTH };

static uint64_t hash_layer(const karst_generator *generator, karst_fill fill, bool is_ground,
                           uint64_t hash) {
    static karst_block blocks[COUNT];
    static uint8_t tops[COUNT];
    static karst_ground ground[COUNT];
    const size_t count = sample_count(&fill.region);
    for (size_t index = 0; index < count; index++) {
        blocks[index] = tops[index] = 0;
        ground[index] = KARST_GROUND_AIR;
    }
    fill.ground = is_ground ? ground : NULL;
    fill.blocks = is_ground ? NULL : blocks;
    fill.tops = !is_ground && fill.region.step > 1 && generator->fills_tops ? tops : NULL;
    assert_ok(generator->fill(generator->context, &fill, NULL));
    return is_ground ? hash_bytes(hash, ground, count * sizeof *ground)
                     : hash_bytes(hash_bytes(hash, blocks, count), tops, count);
}

uint64_t hash_terrain(const karst_generator *generator, karst_int3 around, karst_simd simd) {
    uint64_t hash = 1;
    for (int32_t step = 1; step <= 64; step *= 2) {
        const int32_t width = step == 1 ? WIDTH : WIDTH / 2, height = HEIGHT / (step == 1 ? 1 : 3);
        const karst_region region = {
            {around.x - 10 * step, around.y - 8 * step, around.z - 10 * step},
            {width, height, width},
            step};
        const karst_fill fill = {region, .simd = simd};
        if (generator->layers != KARST_LAYER_GROUND) {
            hash = hash_layer(generator, fill, false, hash);
        }
        if (generator->layers & KARST_LAYER_GROUND) {
            hash = hash_layer(generator, fill, true, hash);
        }
    }
    return hash;
}
