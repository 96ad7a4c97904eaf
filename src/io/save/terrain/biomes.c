// The biomes generator in a file, with its tables.
#include "base/memory.h"
#include "io/save/terrain/plan.h"

#include <stdio.h>

static bool recognise_biomes(const karst_generator *generator, plan *terrain) {
    const karst_biomes_desc *desc = generator->context;
    if (generator->fill != karst_generator_biomes(NULL).fill ||
        !karst_same_generator(generator, karst_generator_biomes(desc)) ||
        has_hooks(&desc->terrain)) {
        return false;
    }
    terrain->land = *desc;
    for (uint32_t index = 0; index < desc->structures.count && index < KARST_STRUCTURE_LIMIT;
         index++) {
        const karst_structure *entry = &desc->structures.entries[index];
        if (entry->kind == KARST_STRUCTURE_MODEL && entry->model) {
            terrain->model_of[index] = karst_models_add(&terrain->models, entry->model);
        }
    }
    return true;
}

static karst_generator generator_of_biomes(const plan *terrain) {
    return karst_generator_biomes(&terrain->land);
}

static void walk_interval(walker *walk, const char *name, karst_interval *range) {
    walk->group = name;
    karst_walk_f32(walk, "min", &range->min);
    karst_walk_f32(walk, "max", &range->max);
    walk->group = NULL;
}

static void walk_substance(walker *walk, const char *name, karst_substance *substance) {
    walk->group = name;
    karst_walk_u8(walk, "block", &substance->block);
    karst_walk_u8(walk, "material", &substance->material);
    walk->group = NULL;
}

// An entry's name shapes nothing, so it may differ.
static void walk_label(walker *walk, char *name, size_t capacity) {
    walk->is_lenient = true;
    karst_walk_text(walk, "name", name, capacity);
    walk->is_lenient = false;
}

static void walk_biome(walker *walk, karst_biome *biome) {
    walk_label(walk, biome->name, sizeof biome->name);
    walk_interval(walk, "elevation", &biome->elevation);
    walk_interval(walk, "temperature", &biome->temperature);
    walk_interval(walk, "moisture", &biome->moisture);
    walk_substance(walk, "cover", &biome->cover);
    walk_substance(walk, "soil", &biome->soil);
    walk_substance(walk, "patches", &biome->patches);
    karst_walk_f32(walk, "patchiness", &biome->patchiness);
    walk_substance(walk, "cliffs[0]", &biome->cliffs[0]);
    walk_substance(walk, "cliffs[1]", &biome->cliffs[1]);
    karst_walk_f32(walk, "steepest", &biome->steepest);
    karst_walk_f32(walk, "hills", &biome->hills);
    karst_walk_f32(walk, "dunes", &biome->dunes);
    karst_walk_f32(walk, "mesas", &biome->mesas);
}

static void walk_structure(walker *walk, karst_structure *entry) {
    walk_label(walk, entry->name, sizeof entry->name);
    karst_walk_i32(walk, "kind", &entry->kind);
    karst_walk_i32(walk, "min_height", &entry->min_height);
    karst_walk_i32(walk, "max_height", &entry->max_height);
    karst_walk_u8(walk, "body", &entry->body);
    walk_substance(walk, "foliage", &entry->foliage);
    karst_walk_u8(walk, "soil", &entry->soil);
    karst_walk_u32(walk, "turns", &entry->turns);
    karst_walk_i32(walk, "sink", &entry->sink);
    karst_walk_i32(walk, "spacing", &entry->spacing);
    karst_walk_f32(walk, "density", &entry->density);
    karst_walk_u32(walk, "clears", &entry->clears);
    karst_walk_u32(walk, "biomes", &entry->biomes);
    karst_walk_f32(walk, "max_slope", &entry->max_slope);
    walk_interval(walk, "altitude", &entry->altitude);
    walk_interval(walk, "temperature", &entry->temperature);
    karst_walk_i32(walk, "patch_size", &entry->patch_size);
    walk_interval(walk, "patch", &entry->patch);
}

static void walk_model_entry(walker *walk, karst_structure *entry, uint32_t *model) {
    walk->is_lenient = true; // Models are compared by their voxels.
    karst_walk_count(walk, "model", model, KARST_STRUCTURE_LIMIT - 1);
    walk->is_lenient = false;
    for (int colour = 1; colour < KARST_BLOCK_TYPE_LIMIT; colour++) {
        char name[sizeof "block_map[255]"] = "";
        if (walk->mode == WALK_COMPARE) {
            (void)snprintf(name, sizeof name, "block_map[%d]", colour);
        }
        karst_walk_u8(walk, name, &entry->block_map[colour]);
    }
}

static void walk_biomes(walker *walk, plan *terrain) {
    karst_walk_terrain_desc(walk, terrain);
    karst_biome_table *biomes = &terrain->land.biomes;
    karst_structure_table *structures = &terrain->land.structures;
    karst_walk_count(walk, "number of biomes", &biomes->count, KARST_BIOME_LIMIT);
    karst_walk_count(walk, "number of structures", &structures->count, KARST_STRUCTURE_LIMIT);
    for (uint32_t index = 0; index < biomes->count; index++) {
        walk->entry = (table_entry){"biome", index, biomes->biomes[index].name};
        walk_biome(walk, &biomes->biomes[index]);
    }
    for (uint32_t index = 0; index < structures->count; index++) {
        karst_structure *entry = &structures->entries[index];
        walk->entry = (table_entry){"structure", index, entry->name};
        walk_structure(walk, entry);
        if (entry->kind == KARST_STRUCTURE_MODEL) {
            walk_model_entry(walk, entry, &terrain->model_of[index]);
        }
    }
    walk->entry = (table_entry){0};
    walk->is_lenient = true;
    karst_walk_count(walk, "number of models", &terrain->models.count, KARST_STRUCTURE_LIMIT);
    walk->is_lenient = false;
}

// An entry whose model is not there is left with NULL, which the generator's check refuses.
static karst_result get_structures(shelf *from, plan *terrain, karst_error *error) {
    TRY(karst_models_get(from, terrain, error));
    for (uint32_t index = 0; index < terrain->land.structures.count; index++) {
        karst_structure *entry = &terrain->land.structures.entries[index];
        if (entry->kind == KARST_STRUCTURE_MODEL) {
            entry->model = terrain->models.items[terrain->model_of[index]];
        }
    }
    return KARST_OK;
}

static karst_result compare_structures(const plan *saved, const plan *asked, karst_error *error) {
    for (uint32_t index = 0; index < saved->land.structures.count; index++) {
        const karst_structure *entry = &saved->land.structures.entries[index];
        REQUIRE(!entry->model ||
                    karst_same_voxels(entry->model, asked->land.structures.entries[index].model),
                error, "the model of structure %u (%s) has other voxels in the file", index,
                entry->name);
    }
    return KARST_OK;
}

const kind_rules karst_biomes_rules = {recognise_biomes, generator_of_biomes, walk_biomes,
                                       karst_models_put, get_structures,      compare_structures};
