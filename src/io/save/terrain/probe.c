// The file holds the sites, so how they are chosen is no part of the format.
#include "io/save/terrain/probe.h"

#include "base/callback.h"
#include "base/coordinates.h"
#include "base/memory.h"
#include "voxel/ground.h"

enum {
    SAMPLE_LIMIT = 16384, // In a site. Part of the format.
    SITES = 12,
    REACHES = 6, // Distances from the middle, each four times the last.
    TRIES = 8 * SITES,
    SITE_WIDTH = 16,
    SITE_DEPTH = 12,  // Under the surface,
    SITE_HEIGHT = 12, // and over it.
};
_Static_assert((int)KARST_HEIGHT_LIMIT <= (int)SAMPLE_LIMIT, "a whole column fits");

static void walk_probe(walker *walk, void *item) {
    probe *taken = item;
    karst_walk_count(walk, "number of sites", &taken->count, PROBE_SITE_LIMIT);
    for (uint32_t index = 0; index < taken->count; index++) {
        karst_walk_int3(walk, "min", &taken->sites[index].box.min);
        karst_walk_int3(walk, "max", &taken->sites[index].box.max);
        karst_walk_u64(walk, "hash", &taken->sites[index].hash);
    }
}

const layout karst_probe_layout = {"probe", walk_probe};

typedef struct samples {
    karst_block blocks[SAMPLE_LIMIT];
    karst_ground ground[SAMPLE_LIMIT];
} samples;

// A layer that the generator does not fill is air.
static karst_result generate(const karst_world_desc *world, karst_box box, samples *voxels,
                             karst_error *error) {
    const karst_generator *generator = &world->generator;
    const karst_region region = {box.min, box_size(box), 1};
    const size_t count = box_volume(box);
    memset(voxels->blocks, KARST_AIR, count);
    for (size_t index = 0; index < count; index++) {
        voxels->ground[index] = KARST_GROUND_AIR;
    }
    if (generator->layers != KARST_LAYER_GROUND) {
        const karst_fill fill = {region, .blocks = voxels->blocks, .simd = world->simd};
        TRY_CALLBACK("the generator", &region, error, generator->fill, generator->context, &fill);
    }
    if (generator->layers & KARST_LAYER_GROUND) {
        const karst_fill fill = {region, .ground = voxels->ground, .simd = world->simd};
        TRY_CALLBACK("the generator", &region, error, generator->fill, generator->context, &fill);
    }
    return KARST_OK;
}

static karst_result hash_site(const karst_world_desc *world, karst_box box, samples *voxels,
                              uint64_t *hash, karst_error *error) {
    TRY(generate(world, box, voxels, error));
    const size_t count = box_volume(box);
    uint64_t sum = 0xCBF29CE484222325U;
    for (size_t index = 0; index < count; index++) { // FNV-1a, a voxel at a time.
        sum =
            (sum ^ (voxels->blocks[index] | (uint32_t)voxels->ground[index] << 8)) * 0x100000001B3U;
    }
    *hash = sum;
    return KARST_OK;
}

// A coordinate within `reach` of the middle of a span. `share` is out of 2^32.
static int32_t scatter(int32_t min, int32_t max, int64_t reach, uint32_t share) {
    const int64_t middle = ((int64_t)min + max) >> 1;
    const int64_t first = middle - reach > min ? middle - reach : min;
    const int64_t end = middle + reach < max ? middle + reach : max;
    return (int32_t)(first + ((end - first) * share >> 32));
}

// The first is in the middle of the map. Others lie near and far in turn, and spread evenly since
// their shares advance by irrational parts of a turn.
static karst_box column_to_try(karst_box map, uint32_t attempt) {
    const int64_t reach = 8 << 2 * (attempt % REACHES);
    const int32_t x = scatter(map.min.x, map.max.x, reach, 0x80000000U + attempt * 0xC13FA9A9U);
    const int32_t z = scatter(map.min.z, map.max.z, reach, 0x80000000U + attempt * 0x91E10DA5U);
    return (karst_box){{x, map.min.y, z}, {x + 1, map.max.y, z + 1}};
}

// How many of a column's voxels lie under its surface, which leaves out water and leaves.
static int32_t surface_of(const karst_world_desc *world, const samples *column, int32_t height) {
    const uint8_t solid = highest_solid_density(world->iso);
    while (height > 0 && karst_ground_density(column->ground[height - 1]) > solid) {
        const karst_block block = column->blocks[height - 1];
        if (block != KARST_AIR && (block >= world->blocks->count ||
                                   !(world->blocks->types[block].flags & KARST_BLOCK_CLEAR))) {
            break;
        }
        height--;
    }
    return height;
}

static karst_box site_around(karst_box map, karst_int3 at) {
    const int32_t half = SITE_WIDTH / 2;
    return box_intersection(map, (karst_box){{at.x - half, at.y - SITE_DEPTH, at.z - half},
                                             {at.x + half, at.y + SITE_HEIGHT, at.z + half}});
}

static karst_result choose_sites(const karst_world_desc *world, samples *voxels, probe *taken,
                                 karst_error *error) {
    const karst_box map = world->map;
    taken->count = 0;
    for (uint32_t attempt = 0; attempt < TRIES && taken->count < SITES; attempt++) {
        const karst_box column = column_to_try(map, attempt);
        TRY(generate(world, column, voxels, error));
        const int32_t depth = surface_of(world, voxels, box_size(column).y);
        if (depth > 0) {
            taken->sites[taken->count++].box =
                site_around(map, (karst_int3){column.min.x, map.min.y + depth, column.min.z});
        }
    }
    if (taken->count < SITES) { // Where there is little land, it is likeliest in the middle.
        karst_int3 middle = column_to_try(map, 0).min;
        middle.y += (map.max.y - map.min.y) / 2;
        taken->sites[taken->count++].box = site_around(map, middle);
    }
    return KARST_OK;
}

static karst_result take(const karst_world_desc *world, samples *voxels, probe *taken,
                         karst_error *error) {
    TRY(choose_sites(world, voxels, taken, error));
    for (probe_site *site = taken->sites; site < taken->sites + taken->count; site++) {
        TRY(hash_site(world, site->box, voxels, &site->hash, error));
    }
    return KARST_OK;
}

karst_result karst_probe_take(shelf *from, const karst_world_desc *world, probe *taken,
                              karst_error *error) {
    samples *voxels = memory_allocate(&from->allocator, sizeof *voxels);
    const karst_result result = voxels ? take(world, voxels, taken, error) : out_of_memory(error);
    memory_release(&from->allocator, voxels);
    return result;
}

static bool is_site_sound(karst_box map, karst_box box) {
    return !box_is_empty(box) && box_encloses(map, box) &&
           ((double)box.max.x - box.min.x) * ((double)box.max.y - box.min.y) *
                   ((double)box.max.z - box.min.z) <=
               SAMPLE_LIMIT;
}

static karst_result repeat(const karst_world_desc *world, samples *voxels, const probe *taken,
                           const probe_site **changed, karst_error *error) {
    for (const probe_site *site = taken->sites; site < taken->sites + taken->count; site++) {
        if (!is_site_sound(world->map, site->box)) {
            return FAIL(error, KARST_ERROR_FORMAT, "its probe is too large or outside its map");
        }
        uint64_t hash;
        TRY(hash_site(world, site->box, voxels, &hash, error));
        if (hash != site->hash) {
            *changed = site;
            break;
        }
    }
    return KARST_OK;
}

karst_result karst_probe_repeat(const karst_allocator *allocator, const karst_world_desc *world,
                                const probe *taken, const probe_site **changed,
                                karst_error *error) {
    *changed = NULL;
    samples *voxels = memory_allocate(allocator, sizeof *voxels);
    const karst_result result =
        voxels ? repeat(world, voxels, taken, changed, error) : out_of_memory(error);
    memory_release(allocator, voxels);
    return result;
}
