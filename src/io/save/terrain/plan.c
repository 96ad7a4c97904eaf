#include "io/save/terrain/plan.h"

#include "base/memory.h"
#include "voxel/ground.h"

// A version stands for a generator's voxels, for ever. If they must change for any settings that
// could be saved, give the new output the next version, keep the old code for files that name the
// old one, and keep its hashes in tests/io/terrain_file/frozen.c. Never mend a hash instead.
// Terrain that is banded like hills, heightmaps included, changes with them; and biomes change with
// structures and noise.
static const struct {
    const char *name;
    uint32_t version;
    const kind_rules *rules;
} kinds[] = {
    [KARST_TERRAIN_HILLS] = {"hills", 1, &karst_hills_rules},
    [KARST_TERRAIN_RIDGED] = {"ridged", 1, &karst_ridged_rules},
    [KARST_TERRAIN_CAVES] = {"caves", 1, &karst_caves_rules},
    [KARST_TERRAIN_BIOMES] = {"biomes", 1, &karst_biomes_rules},
    [KARST_TERRAIN_MODEL] = {"model", 1, &karst_model_rules},
    [KARST_TERRAIN_HEIGHTMAP] = {"heightmap", 1, &karst_heightmap_rules},
    [KARST_TERRAIN_VOLUME] = {"volume", 1, &karst_volume_rules},
};

enum { KIND_COUNT = COUNT_OF(kinds), BOTH_LAYERS = KARST_LAYER_BLOCKS | KARST_LAYER_GROUND };

bool karst_same_generator(const karst_generator *a, karst_generator b) {
    return a->fill == b.fill && a->bound == b.bound && a->check == b.check &&
           a->layers == b.layers && a->fills_tops == b.fills_tops &&
           a->sea.height == b.sea.height && a->sea.block == b.sea.block &&
           a->context == b.context && a->context_size == b.context_size;
}

static bool recognise_built_in(const karst_generator *generator, plan *terrain) {
    karst_int3 offset = {0};
    const karst_moved_desc *moved = generator->context;
    if (moved && generator->fill == karst_generator_moved(NULL).fill &&
        karst_same_generator(generator, karst_generator_moved(moved))) {
        generator = &moved->original;
        offset = moved->offset;
    }
    for (int32_t kind = KARST_TERRAIN_HILLS; generator->context && kind < KIND_COUNT; kind++) {
        if (kinds[kind].rules->recognise(generator, terrain)) {
            terrain->kind = kind;
            terrain->version = kinds[kind].version;
            terrain->offset = offset;
            memcpy(terrain->name, kinds[kind].name, strlen(kinds[kind].name));
            return true;
        }
    }
    return false;
}

karst_result karst_plan_recognise(const karst_world_desc *world, const karst_save_desc *desc,
                                  plan *terrain, karst_error *error) {
    terrain->layers = world->generator.layers ? world->generator.layers : KARST_LAYER_BLOCKS;
    terrain->iso = world->iso;
    terrain->map = world->map;
    if (recognise_built_in(&world->generator, terrain) || !desc->generator_name) {
        return KARST_OK;
    }
    const size_t length = strnlen(desc->generator_name, sizeof terrain->name);
    if (length == sizeof terrain->name) {
        return FAIL(error, KARST_ERROR_LIMIT, "generator_name is longer than %d bytes",
                    (int)sizeof terrain->name - 1);
    }
    memcpy(terrain->name, desc->generator_name, length);
    terrain->version = desc->generator_version;
    return KARST_OK;
}

// A string of its own, since the layout of the settings depends on it.
static void walk_generator(walker *walk, void *item) {
    plan *terrain = item;
    karst_walk_i32(walk, "kind", &terrain->kind);
    karst_walk_text(walk, "name", terrain->name, sizeof terrain->name);
    karst_walk_u32(walk, "version", &terrain->version);
    karst_walk_count(walk, "layers", &terrain->layers, BOTH_LAYERS);
}

static void walk_settings(walker *walk, void *item) {
    plan *terrain = item;
    if (terrain->kind != KARST_TERRAIN_CUSTOM) {
        kinds[terrain->kind].rules->walk(walk, terrain);
        karst_walk_int3(walk, "offset", &terrain->offset);
    }
    karst_walk_int3(walk, "map.min", &terrain->map.min);
    karst_walk_int3(walk, "map.max", &terrain->map.max);
    karst_walk_f32(walk, "iso level", &terrain->iso);
}

static const layout generator_layout = {"generator", walk_generator};
static const layout settings_layout = {"settings", walk_settings};

karst_result karst_plan_put(shelf *from, const plan *terrain, karst_error *error) {
    TRY(karst_fields_put(from, generator_layout, terrain, error));
    TRY(karst_fields_put(from, settings_layout, terrain, error));
    const kind_rules *rules = kinds[terrain->kind].rules;
    return rules && rules->put ? rules->put(from, terrain, error) : KARST_OK;
}

static karst_result check_known(const plan *terrain, karst_error *error) {
    const int32_t kind = terrain->kind;
    if (kind < 0 || kind >= KIND_COUNT ||
        (kind != KARST_TERRAIN_CUSTOM && (terrain->version != kinds[kind].version ||
                                          strcmp(terrain->name, kinds[kind].name) != 0))) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "it was made by version %u of the generator \"%s\", which Karst " KARST_VERSION
                    " does not have: it needs a newer Karst",
                    terrain->version, terrain->name);
    }
    if (!terrain->name[0] || !terrain->layers) {
        return FAIL(error, KARST_ERROR_FORMAT, "its generator has no name or no layers");
    }
    return KARST_OK;
}

static karst_result match_layers(const plan *saved, const plan *asked, karst_error *error) {
    static const char *const names[] = {"", "blocks", "smooth ground", "smooth ground and blocks"};
    REQUIRE(saved->layers == asked->layers, error,
            "the terrain is %s in the file, but %s was asked for", names[saved->layers],
            names[asked->layers & BOTH_LAYERS]);
    return KARST_OK;
}

karst_result karst_plan_match_custom(const plan *saved, const plan *asked, karst_error *error) {
    if (asked->kind != KARST_TERRAIN_CUSTOM || !asked->name[0]) {
        return FAIL(error, KARST_ERROR_GENERATOR,
                    "it was made by version %u of the custom generator \"%s\", which is not "
                    "supplied%s",
                    saved->version, saved->name,
                    asked->kind == KARST_TERRAIN_CUSTOM ? ": set generator_name" : "");
    }
    if (strcmp(saved->name, asked->name) != 0 || saved->version != asked->version) {
        return FAIL(error, KARST_ERROR_GENERATOR,
                    "it was made by version %u of the custom generator \"%s\", not by version %u "
                    "of \"%s\"",
                    saved->version, saved->name, asked->version, asked->name);
    }
    return match_layers(saved, asked, error);
}

static karst_result compare_settings(shelf *from, plan *saved, const plan *asked,
                                     karst_error *error) {
    if (saved->kind == KARST_TERRAIN_CUSTOM) {
        TRY(karst_plan_match_custom(saved, asked, error));
    }
    REQUIRE(saved->kind == asked->kind, error,
            "the generator is %s in the file, but %s was asked for", saved->name,
            asked->kind == KARST_TERRAIN_CUSTOM ? "a custom one" : asked->name);
    TRY(match_layers(saved, asked, error));
    if (check_iso(saved->iso, NULL) == KARST_OK &&
        highest_solid_density(saved->iso) == highest_solid_density(asked->iso)) {
        saved->iso = asked->iso; // They act alike.
    }
    return karst_fields_compare(from, settings_layout, saved, asked, error);
}

karst_result karst_plan_get(shelf *from, const plan *asked, plan *terrain, karst_error *error) {
    TRY(karst_fields_get(from, generator_layout, terrain, error));
    TRY(check_known(terrain, error));
    TRY(karst_fields_get(from, settings_layout, terrain, error));
    TRY(asked ? compare_settings(from, terrain, asked, error) : KARST_OK);
    const kind_rules *rules = kinds[terrain->kind].rules;
    if (!rules || !rules->get) {
        return KARST_OK;
    }
    TRY(rules->get(from, terrain, error));
    return asked ? rules->compare(terrain, asked, error) : KARST_OK;
}

void karst_plan_release(plan *terrain) {
    for (uint32_t index = 0; index < terrain->models.count; index++) {
        karst_model_destroy((karst_model *)terrain->models.items[index]);
    }
    karst_heightmap_destroy((karst_heightmap *)terrain->heightmap);
    karst_volume_destroy((karst_volume *)terrain->volume);
}

karst_generator karst_plan_generator(const plan *terrain, karst_moved_desc *moved) {
    const karst_int3 by = terrain->offset;
    *moved = (karst_moved_desc){kinds[terrain->kind].rules->generator(terrain), by};
    return by.x || by.y || by.z ? karst_generator_moved(moved) : moved->original;
}
