// A small world of each kind that can be saved. Those from files write them to the working folder,
// and remove them again. Frozen hashes depend on every one of them.
#ifndef IO_TERRAIN_FILE_WORLDS_H
#define IO_TERRAIN_FILE_WORLDS_H

#include "../support/folder.h"
#include "shelf.h"

// It points into itself.
typedef struct test_world {
    karst_world_desc desc;
    karst_biomes_desc land;
    karst_model *model;
    karst_heightmap *heightmap;
    karst_volume *volume;
    karst_moved_desc moved;
    uint32_t seed; // Of a custom one.
} test_world;

// The terrain lies about the origin. Biomes scatter the model, in two entries.
test_world *make_world(karst_terrain_kind kind, uint32_t layer);
void destroy_world(test_world *world);

// Starts a test_save that can take a custom generator.
#define NAMED_SAVE                                                                                 \
    {                                                                                              \
        .desc = {.generator_name = "steps", .generator_version = 3 }                               \
    }

#define FOR_EACH_BUILT_IN(kind, layer)                                                             \
    for (karst_terrain_kind kind = KARST_TERRAIN_HILLS; (kind) <= KARST_TERRAIN_VOLUME; (kind)++)  \
        for (uint32_t layer = KARST_LAYER_BLOCKS; (layer) <= KARST_LAYER_GROUND; (layer)++)

// Each differs from those of other seeds.
karst_model *make_model(uint32_t seed);
karst_heightmap *make_heightmap(karst_heightmap_desc desc, int32_t width, int32_t depth,
                                uint32_t seed);
karst_volume *make_volume(karst_volume_desc desc, uint32_t seed);

void move_world(test_world *world, karst_int3 offset);

// Of every layer's voxels and tops about a place, at steps from 1 to 64.
uint64_t hash_terrain(const karst_generator *generator, karst_int3 around, karst_simd simd);

#endif
