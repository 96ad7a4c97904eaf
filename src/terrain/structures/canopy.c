// Forests at steps where a tree is less than a cell wide. The rules give the area of crowns over
// each column, and the column is under the canopy as often as a point there is under a crown.
#include "base/result.h"
#include "terrain/structures/crowns.h"
#include "terrain/structures/kinds.h"

// What each random number of a column decides.
enum { LUCK_COVER = 100, LUCK_SPECIES };

// Steps of ground, under and over the surface, that the canopy changes.
enum { GROUND_UNDER = 4, GROUND_OVER = 7, MOST_LIFT = 3 * KARST_DENSITY_PER_STEP };

static float crown_area(const karst_structure *entry) {
    const float radius =
        karst_crown_radius(entry, (float)(entry->min_height + entry->max_height) / 2);
    return 3.14F * radius * radius;
}

// Shares out the sites of one lattice as placement does.
static karst_result add_lattice(const request *job, tile *part, entry_set lattice, forest *trees) {
    memset(trees->taken, 0, sizeof trees->taken);
    FOR_EACH_BIT(index, lattice) {
        const karst_structure *entry = &job->table->entries[index];
        const float square = (float)entry->spacing * (float)entry->spacing;
        const float area = job->canopy >> index & 1 ? crown_area(entry) / square : 0;
        if (entry->biomes & trees->biomes) {
            TRY(karst_tile_patches(job, part, entry));
            PICK_KERNEL(add_crowns, job->simd)(part, entry, (uint32_t)index, area, trees);
        }
    }
    return KARST_OK;
}

// Crowns thrown at random would leave exp(-crowns) of the land bare. Those of a lattice overlap a
// little less.
static float coverage_of(float crowns) {
    return 1 - 1 / (1 + crowns * (1 + crowns * (0.7F + 0.5F * crowns)));
}

static int32_t canopy_height(const karst_structure *entry, float growth) {
    const float tallest = (float)karst_structure_tallest(entry);
    const float shortest =
        entry->kind == KARST_STRUCTURE_MODEL ? tallest : (float)entry->min_height;
    const float height = shortest + (tallest - shortest) * growth;
    return max_i32((int32_t)(karst_kind_traits(entry->kind)->crown_height * height + 0.5F), 1);
}

// Lifts a column of ground by the canopy's height, and gives it the canopy's material. Clear air
// and deep rock keep their densities, so the terrain's bound still holds.
static void raise_ground(const karst_fill *fill, karst_int3 column, int32_t surface, int32_t height,
                         uint8_t material) {
    const karst_int3 size = fill->region.size;
    const int32_t step = fill->region.step;
    const int32_t lift = min_i32(height * KARST_DENSITY_PER_STEP / step, MOST_LIFT);
    const int64_t level = floor_divide((int64_t)surface - fill->region.origin.y, step);
    const int32_t end = clamped_index(level + GROUND_OVER, size.y + 1);
    for (column.y = clamped_index(level - GROUND_UNDER, size.y + 1); column.y < end; column.y++) {
        karst_ground *sample = &fill->ground[box_index((karst_box){.max = size}, column)];
        const int32_t density = karst_ground_density(*sample);
        if (density > 0 && density < KARST_GROUND_AIR) {
            *sample = karst_ground_of((uint8_t)max_i32(density - lift, 0), material);
        }
    }
}

static karst_result survey(const request *job, const tile *part, forest *trees) {
    uint32_t columns[TILE_COLUMNS];
    karst_land land[TILE_COLUMNS];
    for (int32_t column = 0; column < part->count; column++) {
        columns[column] = (uint32_t)column;
    }
    TRY(karst_tile_land(job, part, columns, (size_t)part->count, land));
    for (int32_t column = 0; column < part->count; column++) {
        const site place = site_on(&land[column]);
        trees->heights[column] = place.height;
        trees->slopes[column] = place.slope;
        trees->temperatures[column] = place.temperature;
        trees->biome_bits[column] = place.biome_bit;
        trees->surfaces[column] = place.surface;
        trees->biomes |= place.biome_bit;
    }
    return KARST_OK;
}

static void spread_canopy(const request *job, const tile *part, const forest *trees,
                          const karst_fill *fill) {
    float luck[TILE_COLUMNS];
    PICK_KERNEL(tile_luck, job->simd)(part, roll(job->stage->seed, LUCK_COVER), luck);
    for (int32_t column = 0; column < part->count; column++) {
        const float coverage = coverage_of(trees->crowns[column]);
        if (luck[column] >= coverage) {
            continue;
        }
        const karst_structure *entry = &job->table->entries[trees->entries[column]];
        const int32_t surface = level_over(trees->heights[column]);
        // What is left of the luck is as random as it was.
        const float growth = luck[column] / coverage * vigour(entry, trees->temperatures[column]);
        const int32_t height = canopy_height(entry, growth);
        if (fill->ground) {
            raise_ground(fill, sample_of(part, column), surface, height, entry->foliage.material);
        } else {
            karst_paint_cells(fill, sample_of(part, column), surface - 1, surface + height,
                              entry->foliage.block);
        }
    }
}

static karst_result cover_tile(const request *job, tile *part, const karst_fill *fill) {
    forest trees = {0};
    TRY(survey(job, part, &trees));
    PICK_KERNEL(tile_luck, job->simd)(part, roll(job->stage->seed, LUCK_SPECIES), trees.luck);
    for (entry_set rest = job->sited, lattice; rest & job->canopy; rest &= ~lattice) {
        lattice = first_lattice(job->table, rest);
        TRY(add_lattice(job, part, lattice & job->canopy ? lattice : 0, &trees));
    }
    spread_canopy(job, part, &trees, fill);
    return KARST_OK;
}

karst_result karst_fill_canopy(const request *job, const karst_fill *fill) {
    return karst_fill_tiles(job, fill, cover_tile);
}
