// Scatters a model over the land, and counts its lamps around the start.
#include <karst/karst.h>

#include <stdio.h>
#include <stdlib.h>

enum { STONE = 1, LIGHT = 2, HALF_WIDTH = 128 };

static karst_error error;

static karst_result must(karst_result result) {
    if (result < 0) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return result;
}

int main(void) {
    // A pillar with a light on top. karst_vox_load would read a model from a file instead.
    static const karst_block voxels[] = {STONE, STONE, STONE, STONE, STONE, LIGHT};
    const karst_palette palette = {
        {[STONE] = {125, 125, 125, 255}, [LIGHT] = {255, 220, 150, 255}}};
    karst_model *model;
    must(karst_model_from_array(voxels, (karst_box){.max = {1, 6, 1}}, &palette, NULL, &model,
                                &error));

    karst_structure beacon;
    must(karst_structure_from_model(model, NULL, &beacon, &error));
    beacon.block_map[LIGHT] = KARST_LAMP; // The other colour keeps its nearest block.
    beacon.biomes = KARST_ANY_BIOME & ~(1U << KARST_BIOME_BEACH);
    beacon.spacing = 32;
    beacon.density = 0.8F;
    beacon.max_slope = 0.4F;
    beacon.sink = 1;

    karst_biomes_desc biomes = karst_biomes_defaults();
    must(karst_structure_table_add(&biomes.structures, &beacon, &error));
    karst_start start;
    must(karst_biomes_find_start(&biomes, &start, &error));

    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_biomes(&biomes);
    desc.outputs = 0;
    desc.query_distance = 2 * HALF_WIDTH;
    karst_world *world;
    must(karst_world_create(&desc, &world, &error));
    must(karst_world_add_viewer(world, start.feet, NULL, &error));
    karst_event event;
    while (must(karst_world_wait(world, &event, &error)) != KARST_DONE) {
    }

    const karst_int3 middle = karst_voxel_at(start.feet);
    int lamps = 0;
    for (int32_t y = middle.y - 40; y < middle.y + 40; y++) {
        for (int32_t z = middle.z - HALF_WIDTH; z < middle.z + HALF_WIDTH; z++) {
            for (int32_t x = middle.x - HALF_WIDTH; x < middle.x + HALF_WIDTH; x++) {
                karst_block block = KARST_AIR;
                must(karst_world_get_block(world, (karst_int3){x, y, z}, &block, NULL));
                lamps += block == KARST_LAMP;
            }
        }
    }
    printf("%d beacons stand near %d, %d.\n", lamps, middle.x, middle.z);
    karst_world_destroy(world);
    karst_model_destroy(model); // After the world that uses it.
    return lamps == 0;
}
