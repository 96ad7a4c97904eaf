// Each square of a lattice has one site, anywhere in it, so that sites are spread evenly and show
// no grid. One random number decides which entry takes a site, if any.
#include "terrain/structures/placement.h"

#include "base/result.h"
#include "terrain/structures/kinds.h"

enum { BATCH = 256, FOOTING_SIDE_LIMIT = 9 };

// What each random number of a site decides.
enum { SITE_X = -32, SITE_Z, SITE_ENTRY, SITE_HEIGHT };

// A walk through the squares of one lattice.
typedef struct scan {
    entry_set lattice; // The entries that compete for its sites.
    entry_set wanted;  // Those of them that are looked for.
    karst_box area;    // They must reach into its X and Z.
    karst_box roots;   // So their roots lie in here.
    karst_box squares;
    karst_int3 next;
    int32_t spacing;
    uint32_t seed;
    float most_taken;
} scan;

typedef struct batch {
    placed items[BATCH];
    size_t count;
} batch;

static int32_t square_of(int32_t coordinate, int32_t spacing) {
    return (int32_t)floor_divide(coordinate, spacing);
}

static bool holds_column(karst_box box, int32_t x, int32_t z) {
    return (x >= box.min.x) & (x < box.max.x) & (z >= box.min.z) & (z < box.max.z);
}

static bool reaches_into(karst_box area, const placed *what) {
    return holds_column(box_grown(area, what->reach), what->root.x, what->root.z);
}

// The entries of a set never take more than this share of the sites, in the given biomes.
static float most_taken(const karst_structure_table *table, entry_set set, uint32_t biomes) {
    float sums[BIOME_BITS] = {0}, most = 0;
    FOR_EACH_BIT(index, set) {
        FOR_EACH_BIT(biome, biomes & table->entries[index].biomes) {
            sums[biome] += table->entries[index].density;
            most = sums[biome] > most ? sums[biome] : most;
        }
    }
    return most;
}

static scan start_scan(const request *job, entry_set lattice, entry_set wanted, karst_box area) {
    const int32_t spacing = job->table->entries[__builtin_ctz(lattice)].spacing;
    int32_t reach = 0;
    uint32_t biomes = 0;
    FOR_EACH_BIT(index, wanted) {
        reach = max_i32(reach, widest_reach(&job->table->entries[index]));
        biomes |= job->table->entries[index].biomes;
    }
    const karst_box roots = box_grown(area, reach);
    const karst_box squares = {
        {square_of(roots.min.x, spacing), 0, square_of(roots.min.z, spacing)},
        {square_of(roots.max.x - 1, spacing) + 1, 1, square_of(roots.max.z - 1, spacing) + 1}};
    return (scan){lattice,
                  wanted,
                  area,
                  roots,
                  squares,
                  squares.min,
                  spacing,
                  roll(job->stage->seed, -spacing),
                  most_taken(job->table, lattice, biomes)};
}

static bool is_under_way(const scan *walk) {
    return box_holds(walk->squares, walk->next);
}

// Lists the next sites whose luck is good enough for some biome, to spare asking about the others.
static size_t list_sites(scan *walk, karst_xz *sites, uint32_t *seeds) {
    size_t count = 0;
    for (; count < BATCH && is_under_way(walk); walk->next = box_next(walk->squares, walk->next)) {
        const uint32_t seed = roll(roll(walk->seed, walk->next.z), walk->next.x);
        const karst_xz spot = {
            walk->next.x * walk->spacing + roll_below(seed, SITE_X, walk->spacing),
            walk->next.z * walk->spacing + roll_below(seed, SITE_Z, walk->spacing)};
        sites[count] = spot;
        seeds[count] = seed;
        const bool is_lucky = roll_share(seed, SITE_ENTRY) < walk->most_taken;
        count += is_lucky & holds_column(walk->roots, spot.x, spot.z);
    }
    return count;
}

// The entry that takes a site, or NULL if it is none that is wanted.
static const karst_structure *entry_at(const request *job, const scan *walk, karst_xz spot,
                                       uint32_t seed, const karst_land *land) {
    const float luck = roll_share(seed, SITE_ENTRY);
    const site place = site_on(land);
    float taken = 0, noise = 0;
    int32_t noise_size = 0;
    FOR_EACH_BIT(index, place.biome_bit ? walk->lattice : 0) {
        const karst_structure *entry = &job->table->entries[index];
        if (!allows(entry, place)) {
            continue;
        }
        if (entry->patch_size && entry->patch_size != noise_size) {
            noise_size = entry->patch_size;
            const karst_noise patches = patch_noise(job->stage->seed, noise_size);
            noise = karst_noise_2d(&patches, NULL, spot.x, spot.z);
        }
        taken += chance_of(entry, place, noise);
        if (luck < taken) {
            return walk->wanted >> index & 1 ? entry : NULL;
        }
    }
    return NULL;
}

static placed grow(const karst_structure *entry, karst_xz spot, uint32_t seed,
                   const karst_land *land) {
    int32_t height = karst_structure_tallest(entry);
    if (entry->kind != KARST_STRUCTURE_MODEL) {
        const float growth = roll_share(seed, SITE_HEIGHT) * vigour(entry, land->temperature);
        height = entry->min_height + (int32_t)(growth * (float)(height - entry->min_height + 1));
    }
    return (placed){entry,
                    {spot.x, level_over(land->height), spot.z},
                    height,
                    karst_structure_reach(entry, height),
                    seed};
}

// Lowers a wide structure to the lowest land under it. Drops it, by clearing its entry, unless all
// that land is firm and within its slope.
static karst_result settle(const request *job, placed *what) {
    const int32_t radius =
        (int32_t)(karst_kind_traits(what->entry->kind)->footing * (float)what->reach);
    if (radius == 0 && what->entry->kind != KARST_STRUCTURE_MODEL) {
        return KARST_OK;
    }
    const int32_t gaps = clamp_i32(radius / 2, 2, FOOTING_SIDE_LIMIT - 1);
    karst_xz columns[FOOTING_SIDE_LIMIT * FOOTING_SIDE_LIMIT];
    karst_land land[FOOTING_SIDE_LIMIT * FOOTING_SIDE_LIMIT];
    size_t count = 0;
    for (int32_t k = 0; k <= gaps; k++) {
        for (int32_t i = 0; i <= gaps; i++) {
            columns[count++] = (karst_xz){what->root.x - radius + 2 * radius * i / gaps,
                                          what->root.z - radius + 2 * radius * k / gaps};
        }
    }
    TRY(karst_ask_land(job, columns, count, land));
    float lowest = land[0].height, highest = lowest;
    for (size_t i = 0; i < count; i++) {
        if (!is_firm(&land[i])) {
            what->entry = NULL;
            return KARST_OK;
        }
        lowest = land[i].height < lowest ? land[i].height : lowest;
        highest = land[i].height > highest ? land[i].height : highest;
    }
    what->root.y = min_i32(what->root.y, floor_i32(lowest));
    if (highest - lowest > 1 + what->entry->max_slope * (float)(2 * radius)) {
        what->entry = NULL;
    }
    return KARST_OK;
}

static karst_result next_batch(const request *job, scan *walk, batch *found) {
    karst_xz sites[BATCH] = {0};
    uint32_t seeds[BATCH] = {0};
    karst_land land[BATCH];
    const size_t count = list_sites(walk, sites, seeds);
    found->count = 0;
    TRY(karst_ask_land(job, sites, count, land));
    for (size_t i = 0; i < count; i++) {
        const karst_structure *entry = entry_at(job, walk, sites[i], seeds[i], &land[i]);
        if (!entry) {
            continue;
        }
        placed what = grow(entry, sites[i], seeds[i], &land[i]);
        if (reaches_into(walk->area, &what)) {
            TRY(settle(job, &what));
            found->items[found->count] = what;
            found->count += what.entry != NULL;
        }
    }
    return KARST_OK;
}

// How far from its root a structure minds one that clears. Crowns may hang over a clearing.
static int32_t elbow_room(const placed *what) {
    return what->entry->clears ? what->reach : what->reach / 2;
}

static bool gives_way(const placed *what, const placed *clearer) {
    const int32_t x = what->root.x - clearer->root.x, z = what->root.z - clearer->root.z;
    const int32_t room = clearer->reach + elbow_room(what);
    if (x < -room || x > room || z < -room || z > room) {
        return false;
    }
    if (has_leaves(clearer->entry) && !what->entry->clears) {
        return x * x + z * z < clearer->reach * clearer->reach;
    }
    return !what->entry->clears || clearer->entry < what->entry ||
           (clearer->entry == what->entry && clearer->seed < what->seed);
}

static void drop_around(batch *found, const placed *clearer) {
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        found->items[kept] = found->items[i];
        kept += !gives_way(&found->items[i], clearer);
    }
    found->count = kept;
}

// A clearing stays even where its own structure gave way, or there would be no end to the search.
static karst_result make_clearings(const request *job, entry_set clearing, batch *found) {
    karst_box area = {0};
    for (const placed *what = found->items; what < found->items + found->count; what++) {
        area = box_joined(area, box_grown(box_of_voxel(what->root), elbow_room(what)));
    }
    for (entry_set rest = job->sited, lattice; rest & clearing && found->count; rest &= ~lattice) {
        lattice = first_lattice(job->table, rest);
        if (!(lattice & clearing)) {
            continue;
        }
        for (scan walk = start_scan(job, lattice, lattice & clearing, area); is_under_way(&walk);) {
            batch clearers;
            TRY(next_batch(job, &walk, &clearers));
            for (size_t i = 0; i < clearers.count; i++) {
                drop_around(found, &clearers.items[i]);
            }
        }
    }
    return KARST_OK;
}

// From afar, a structure may show in a column that lies up to a step outside it.
static karst_box area_of(const karst_region *region) {
    const karst_int3 origin = region->origin;
    const karst_int3 last = {(int32_t)(origin.x + (int64_t)(region->size.x - 1) * region->step), 0,
                             (int32_t)(origin.z + (int64_t)(region->size.z - 1) * region->step)};
    return box_grown((karst_box){{origin.x, 0, origin.z}, box_of_voxel(last).max},
                     region->step > 1 ? region->step : 0);
}

static karst_result search(const request *job, structure_visitor *visit, void *context) {
    entry_set clearing = 0;
    FOR_EACH_BIT(index, job->sited) {
        clearing |= (uint32_t)(job->table->entries[index].clears != 0) << index;
    }
    for (entry_set rest = job->sited, lattice; rest & job->singly; rest &= ~lattice) {
        lattice = first_lattice(job->table, rest);
        if (!(lattice & job->singly)) {
            continue;
        }
        scan walk = start_scan(job, lattice, lattice & job->singly, area_of(&job->region));
        while (is_under_way(&walk)) {
            batch found;
            TRY(next_batch(job, &walk, &found));
            TRY(make_clearings(job, clearing, &found));
            for (size_t i = 0; i < found.count; i++) {
                visit(context, &found.items[i]);
            }
        }
    }
    return KARST_OK;
}

static void enrol(void *context, const placed *what) {
    roster *known = context;
    if (known->count < ROSTER_LIMIT) {
        known->items[known->count] = *what;
    }
    known->count++;
}

karst_result karst_visit_structures(const request *job, roster *known, structure_visitor *visit,
                                    void *context) {
    if (!known || !job->singly) {
        return search(job, visit, context);
    }
    const karst_box area = area_of(&job->region);
    if (job->singly & ~known->entries || known->step != job->region.step ||
        !box_encloses(known->area, area)) {
        known->entries = 0;
        known->count = 0;
        TRY(search(job, enrol, known));
        known->entries = job->singly;
        known->area = area;
        known->step = job->region.step;
    }
    if (known->count > ROSTER_LIMIT) {
        return search(job, visit, context);
    }
    for (const placed *what = known->items; what < known->items + known->count; what++) {
        if (job->singly >> (what->entry - job->table->entries) & 1 && reaches_into(area, what)) {
            visit(context, what);
        }
    }
    return KARST_OK;
}
