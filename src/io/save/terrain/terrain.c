#include "io/save/terrain/terrain.h"

#include "base/memory.h"
#include "io/save/terrain/looks.h"
#include "io/save/terrain/plan.h"
#include "io/save/terrain/probe.h"

struct saved_terrain {
    karst_allocator allocator;
    plan held;
    karst_moved_desc moved;
    karst_generator generator; // All zeros for a custom one that is not supplied.
    karst_block_table blocks;
    karst_palette palette;
    probe taken;
};

// What one creation or opening works with.
typedef struct opening {
    shelf from;
    const karst_save_desc *desc;
    const karst_world_desc *world; // NULL if there is none.
    plan asked;
    saved_terrain *terrain;
    karst_error *error;
} opening;

// A world of nothing but some terrain: the host's other settings are not the file's concern.
static karst_world_desc world_of(const opening *job, karst_generator generator,
                                 const karst_block_table *blocks, float iso, karst_box map) {
    karst_world_desc world = karst_world_defaults();
    world.generator = generator;
    world.blocks = blocks ? blocks : karst_default_blocks();
    world.iso = iso;
    world.map = map;
    world.simd = job->world ? job->world->simd : KARST_SIMD_BEST;
    return world;
}

static karst_world_desc asked_world(const opening *job) {
    const karst_world_desc *world = job->world;
    const karst_block_table *blocks = job->desc->blocks ? job->desc->blocks : world->blocks;
    return world_of(job, world->generator, blocks, world->iso, world->map);
}

static karst_world_desc saved_world(const opening *job, karst_generator generator) {
    const saved_terrain *terrain = job->terrain;
    return world_of(job, generator, &terrain->blocks, terrain->held.iso, terrain->held.map);
}

static karst_result recognise(opening *job, const karst_world_desc *world) {
    TRY(karst_world_desc_check(world, job->error));
    return karst_plan_recognise(world, job->desc, &job->asked, job->error);
}

static karst_result fill_nothing(void *context, const karst_fill *fill, karst_error *error) {
    (void)context, (void)fill, (void)error;
    return KARST_OK;
}

// Reads all but the probe, and checks it as a world would.
static karst_result load(opening *job, const plan *asked) {
    saved_terrain *terrain = job->terrain;
    TRY(karst_plan_get(&job->from, asked, &terrain->held, job->error));
    TRY(karst_fields_get(&job->from, karst_blocks_layout, &terrain->blocks, job->error));
    TRY(karst_fields_get(&job->from, karst_palette_layout, &terrain->palette, job->error));
    karst_world_desc world = saved_world(job, (karst_generator){.fill = fill_nothing});
    world.simd = KARST_SIMD_BEST;
    if (terrain->held.kind != KARST_TERRAIN_CUSTOM) {
        world.generator = terrain->generator =
            karst_plan_generator(&terrain->held, &terrain->moved);
        if ((world.generator.layers ? world.generator.layers : KARST_LAYER_BLOCKS) !=
            terrain->held.layers) {
            return FAIL(job->error, KARST_ERROR_FORMAT, "its layers are not its generator's");
        }
    } else if (job->world) {
        terrain->generator = job->world->generator;
    }
    return karst_as_damage(karst_world_desc_check(&world, job->error), job->error);
}

// Fails with `complaint` unless the generator gives the probe's voxels.
static karst_result repeat_probe(opening *job, const karst_world_desc *world, const probe *taken,
                                 const plan *terrain, const char *complaint) {
    const probe_site *changed;
    const karst_result result =
        karst_probe_repeat(&job->from.allocator, world, taken, &changed, job->error);
    // A built-in generator refuses a site only if its offset has become absurd.
    const bool is_refused = result == KARST_ERROR_ARGUMENT && terrain->kind != KARST_TERRAIN_CUSTOM;
    TRY(is_refused ? karst_as_damage(result, job->error) : result);
    if (changed) {
        const karst_int3 at = changed->box.min;
        return FAIL(job->error, KARST_ERROR_GENERATOR,
                    "version %u of the generator \"%s\" gives other voxels near (%d, %d, %d) %s",
                    terrain->version, terrain->name, at.x, at.y, at.z, complaint);
    }
    return KARST_OK;
}

static karst_result check_output(opening *job) {
    const plan *held = &job->terrain->held;
    TRY(karst_fields_get(&job->from, karst_probe_layout, &job->terrain->taken, job->error));
    if (held->kind == KARST_TERRAIN_CUSTOM && !job->world) {
        return KARST_OK;
    }
    const karst_world_desc world = saved_world(job, job->terrain->generator);
    TRY(karst_world_desc_check(&world, job->error));
    return repeat_probe(job, &world, &job->terrain->taken, held,
                        held->kind == KARST_TERRAIN_CUSTOM
                            ? "than when the file was made: its code or its settings have changed"
                            : "than when the file was made: the file is damaged, or this build of "
                              "Karst is faulty");
}

static const karst_palette *first_palette(const opening *job) {
    if (job->desc->palette) {
        return job->desc->palette;
    }
    return job->asked.kind == KARST_TERRAIN_MODEL
               ? &karst_model_get_info(job->asked.models.items[0])->palette
               : karst_default_palette();
}

static karst_result create(opening *job) {
    const karst_world_desc world = asked_world(job);
    probe taken;
    TRY(recognise(job, &world));
    TRY(karst_probe_take(&job->from, &world, &taken, job->error));
    REQUIRE(job->asked.name[0], job->error,
            "a generator that is your own, or is wrapped, altered or hooked, cannot be stored: set "
            "generator_name and generator_version in karst_save_desc");
    TRY(repeat_probe(job, &world, &taken, &job->asked,
                     "each time: they must depend on their coordinates alone"));
    TRY(karst_plan_put(&job->from, &job->asked, job->error));
    TRY(karst_fields_put(&job->from, karst_blocks_layout, world.blocks, job->error));
    TRY(karst_fields_put(&job->from, karst_palette_layout, first_palette(job), job->error));
    TRY(karst_fields_put(&job->from, karst_probe_layout, &taken, job->error));
    TRY(load(job, &job->asked));
    return check_output(job);
}

// Checks the generator's output, and only then saves what a game's update has changed.
static karst_result finish_opening(opening *job, const karst_block_table *blocks) {
    saved_terrain *terrain = job->terrain;
    const karst_palette *palette = job->desc->palette;
    const bool is_palette_new = palette && !same_palette(palette, &terrain->palette);
    bool are_blocks_new = false;
    if (is_palette_new) {
        terrain->palette = *palette;
    }
    if (blocks) {
        TRY(karst_blocks_update(&job->from, &terrain->blocks, blocks, &are_blocks_new, job->error));
    }
    TRY(check_output(job));
    const bool writes = job->desc->access != KARST_SAVE_READ;
    if (writes && are_blocks_new) {
        TRY(karst_fields_put(&job->from, karst_blocks_layout, blocks, job->error));
    }
    return writes && is_palette_new
               ? karst_fields_put(&job->from, karst_palette_layout, palette, job->error)
               : KARST_OK;
}

static karst_result open_as_saved(opening *job) {
    TRY(load(job, NULL));
    const plan *held = &job->terrain->held;
    if (held->kind == KARST_TERRAIN_CUSTOM && job->world) {
        const karst_world_desc world = saved_world(job, job->world->generator);
        TRY(karst_plan_recognise(&world, job->desc, &job->asked, job->error));
        TRY(karst_plan_match_custom(held, &job->asked, job->error));
    }
    return finish_opening(job, job->desc->blocks);
}

static karst_result open_as_asked(opening *job) {
    const karst_world_desc world = asked_world(job);
    TRY(recognise(job, &world));
    TRY(load(job, &job->asked));
    return finish_opening(job, world.blocks);
}

static karst_result run(karst_result (*work)(opening *job), const terrain_parts *parts,
                        const karst_save_desc *desc, const karst_world_desc *world,
                        saved_terrain **made, karst_error *error) {
    *made = NULL;
    opening *job = memory_allocate_zeroed(&desc->allocator, sizeof *job);
    saved_terrain *terrain = memory_allocate_zeroed(&desc->allocator, sizeof *terrain);
    if (!job || !terrain) {
        memory_release(&desc->allocator, job);
        memory_release(&desc->allocator, terrain);
        return out_of_memory(error);
    }
    job->from.parts = *parts;
    job->from.allocator = terrain->allocator = desc->allocator;
    job->desc = desc;
    job->world = world;
    job->terrain = terrain;
    job->error = error;
    const karst_result result = work(job);
    memory_release(&desc->allocator, job);
    if (result < 0) {
        karst_saved_terrain_destroy(terrain);
        return result;
    }
    *made = terrain;
    return KARST_OK;
}

karst_result karst_saved_terrain_create(const terrain_parts *parts, const karst_save_desc *desc,
                                        const karst_world_desc *world, saved_terrain **terrain,
                                        karst_error *error) {
    return run(create, parts, desc, world, terrain, error);
}

karst_result karst_saved_terrain_open(const terrain_parts *parts, const karst_save_desc *desc,
                                      const karst_world_desc *world, saved_terrain **terrain,
                                      karst_error *error) {
    const bool is_asked = world && desc->access == KARST_SAVE_OPEN_OR_CREATE;
    return run(is_asked ? open_as_asked : open_as_saved, parts, desc, world, terrain, error);
}

void karst_saved_terrain_destroy(saved_terrain *terrain) {
    if (terrain) {
        karst_plan_release(&terrain->held);
        memory_release(&terrain->allocator, terrain);
    }
}

karst_save_info karst_saved_terrain_info(const saved_terrain *terrain) {
    const plan *held = &terrain->held;
    const bool is_generated =
        held->kind >= KARST_TERRAIN_HILLS && held->kind <= KARST_TERRAIN_BIOMES;
    return (karst_save_info){
        .kind = held->kind,
        .generator_name = held->name,
        .generator_version = held->version,
        .layers = held->layers,
        .map = held->map,
        .iso = held->iso,
        .terrain = is_generated ? &held->land.terrain : NULL,
        .biomes = held->kind == KARST_TERRAIN_BIOMES ? &held->land : NULL,
        .model = held->kind == KARST_TERRAIN_MODEL ? held->models.items[0] : NULL,
        .heightmap = held->heightmap,
        .volume = held->volume,
        .offset = held->offset,
        .blocks = &terrain->blocks,
        .palette = terrain->palette,
    };
}

void karst_saved_terrain_apply(const saved_terrain *terrain, karst_world_desc *world) {
    world->generator = terrain->generator;
    world->blocks = &terrain->blocks;
    world->iso = terrain->held.iso;
    world->map = terrain->held.map;
}

// A world has its own copy of a context whose size it knows, and the host's may be gone by now.
static bool is_own_generator(const saved_terrain *terrain, const karst_generator *generator) {
    const karst_generator *own = &terrain->generator;
    if (generator->fill != own->fill || generator->context_size != own->context_size) {
        return false;
    }
    return own->context_size ? terrain->held.kind != KARST_TERRAIN_CUSTOM &&
                                   memcmp(generator->context, own->context, own->context_size) == 0
                             : generator->context == own->context;
}

karst_result karst_saved_terrain_match(const saved_terrain *terrain, const karst_world_desc *world,
                                       karst_error *error) {
    const plan *held = &terrain->held;
    const karst_generator *generator = &world->generator;
    const char *other =
        memcmp(&world->map, &held->map, sizeof held->map) != 0 ? "map"
        : world->iso != held->iso                              ? "iso level"
        : world->blocks->count != terrain->blocks.count        ? "number of block types"
        : (generator->layers ? generator->layers : KARST_LAYER_BLOCKS) != held->layers ? "layers"
                                                                                       : NULL;
    if (!other && !is_own_generator(terrain, generator)) {
        const probe_site *changed;
        TRY(karst_probe_repeat(&terrain->allocator, world, &terrain->taken, &changed, error));
        other = changed ? "generator" : NULL;
    }
    REQUIRE(!other, error, "a world that writes to it must keep the %s that it was saved with",
            other);
    return KARST_OK;
}
