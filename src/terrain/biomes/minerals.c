// Veins of ore in the rock, and crystals on the floors of caves. Each lies within one cell of a
// grid, so a patch looks only at the cells that it touches.
#include "base/result.h"
#include "terrain/biomes/stages.h"

enum {
    VEIN_LEVEL = 5, // A vein's cell is 2^5 voxels a side.
    VEIN_LENGTH = 14,
    GOLD_DEPTH = 16, // Under sea level.
    CLUSTER_LEVEL = 4,
    CLUSTER_WIDTH = 3,
    TALLEST_CRYSTAL = 4,
    CRYSTAL_MARGIN = 8, // From the roofs and floors that bound caves, which round them off.
};

static uint32_t hash_of(uint32_t seed, karst_int3 cell) {
    return stir(stir(stir(seed + (uint32_t)cell.x) + (uint32_t)cell.z) + (uint32_t)cell.y);
}

static karst_box box_of_patch(const patch *target) {
    const karst_int3 min = {(int32_t)target->grid.x, target->bottom, (int32_t)target->grid.z};
    return (karst_box){
        min, {min.x + target->grid.width, min.y + target->slices, min.z + target->grid.depth}};
}

static size_t index_in(const patch *target, karst_int3 voxel) {
    return target->first + (size_t)(voxel.y - target->bottom) * target->slice_pitch +
           (size_t)(voxel.z - target->grid.z) * target->row_pitch +
           (size_t)(voxel.x - target->grid.x);
}

static void turn_rock_to(karst_substance ore, const patch *target, size_t index) {
    if (target->blocks) {
        target->blocks[index] =
            target->blocks[index] == KARST_STONE ? ore.block : target->blocks[index];
    } else if (target->ground[index] < KARST_GROUND_AIR / 2) { // Solid, and of rock.
        target->ground[index] = karst_ground_of((uint8_t)target->ground[index], ore.material);
    }
}

static karst_substance ore_of(uint32_t bits, int32_t depth) {
    if (bits % 4 == 0 && depth > GOLD_DEPTH) {
        return (karst_substance){KARST_GOLD_ORE, KARST_MATERIAL_GOLD_ORE};
    }
    return bits % 4 < 2 ? (karst_substance){KARST_IRON_ORE, KARST_MATERIAL_IRON_ORE}
                        : (karst_substance){KARST_COAL_ORE, KARST_MATERIAL_COAL_ORE};
}

// A coordinate of a vein's knot: a straight run between two places in the cell, and a wobble.
static int32_t knot_along(int32_t cell, uint32_t ends, int32_t knot, uint32_t wobble) {
    const int32_t start = (int32_t)(ends & 31) * 28 / 31, end = (int32_t)(ends >> 5 & 31) * 28 / 31;
    return cell * (1 << VEIN_LEVEL) + start + (end - start) * knot / (2 * VEIN_LENGTH) +
           (int32_t)(wobble & 1);
}

static void lay_vein(const karst_terrain_desc *desc, const patch *target, karst_int3 cell) {
    const uint32_t ends = hash_of(desc->seed ^ 0x0BE5U, cell);
    const karst_substance ore = ore_of(ends >> 30, sea_level(desc) - cell.y * (1 << VEIN_LEVEL));
    const karst_box box = box_of_patch(target);
    for (int32_t knot = 0; knot < VEIN_LENGTH; knot++) {
        const uint32_t wobble = stir(ends + (uint32_t)knot);
        const karst_int3 at = {knot_along(cell.x, ends, knot, wobble),
                               knot_along(cell.y, ends >> 10, knot, wobble >> 1),
                               knot_along(cell.z, ends >> 20, knot, wobble >> 2)};
        const karst_box lump = box_intersection(box, box_stretched(box_of_voxel(at), 0, 1));
        FOR_EACH_IN_BOX (voxel, lump) {
            turn_rock_to(ore, target, index_in(target, voxel));
        }
    }
}

void karst_lay_ores(const karst_terrain_desc *desc, const patch *target) {
    const karst_box cells = box_coarser(box_of_patch(target), VEIN_LEVEL);
    FOR_EACH_IN_BOX (cell, cells) {
        lay_vein(desc, target, cell);
    }
}

typedef struct grotto {
    const karst_terrain_desc *desc;
    const strata *columns;
    const patch *target;
    karst_simd simd;
    karst_error *error;
} grotto;

// Tallest in the middle of its cluster, and often 0 around that.
static int32_t crystal_height(uint32_t cluster, int32_t x, int32_t z) {
    const int32_t spread = (x != 1) + (z != 1);
    const int32_t random = (int32_t)(stir(cluster + (uint32_t)(z * CLUSTER_WIDTH + x)) % 4);
    return spread == 0 ? TALLEST_CRYSTAL - random / 2 : random - spread;
}

// Stands a crystal on each floor of a column, from `low` up to `high`. `distances` run from
// TALLEST_CRYSTAL under `low`.
static void grow_column(const grotto *job, karst_int3 low, int32_t high, int32_t height,
                        const float *distances, size_t pitch) {
    const patch *target = job->target;
    const int64_t column = (low.z - target->grid.z) * target->grid.width + low.x - target->grid.x;
    const float top = job->columns->heights[column];
    const float margin = CRYSTAL_MARGIN * KARST_DENSITY_PER_STEP / job->columns->gains[column];
    const float lowest = top - job->desc->carve_depth + margin, highest = top - 2 * margin;
    const int32_t root = job->desc->layer == KARST_LAYER_GROUND ? 1 : 0; // Sunk into the ground.
    const int32_t first = low.y - TALLEST_CRYSTAL;
    for (int32_t y = first; y < high; y++, distances += pitch) {
        const bool is_floor = !(distances[0] > 0) && distances[pitch] > 0;
        if (is_floor && (float)y > lowest && (float)y < highest) {
            int32_t end = y + 1;
            while (end < min_i32(y + 1 + height, high) &&
                   distances[(size_t)(end - y) * pitch] > 0) {
                end++;
            }
            for (int32_t at = max_i32(y + 1 - root, low.y); at < end; at++) {
                target->blocks[index_in(target, (karst_int3){low.x, at, low.z})] = KARST_CRYSTAL;
            }
        }
    }
}

static karst_result grow_cluster(const grotto *job, uint32_t hash, karst_int3 corner,
                                 karst_box part) {
    const int32_t width = box_size(part).x;
    const int32_t slices = box_size(part).y + TALLEST_CRYSTAL + 1;
    for (int32_t z = part.min.z; z < part.max.z; z++) {
        const karst_region sheet = {
            {part.min.x, part.min.y - TALLEST_CRYSTAL, z}, {width, slices, 1}, 1};
        float distances[SHEET_SLICES * CLUSTER_WIDTH];
        TRY(karst_terrain_ask_carving(job->desc, PICK_KERNEL(carve_caverns, job->simd), &sheet,
                                      job->simd, distances, job->error));
        for (int32_t x = part.min.x; x < part.max.x; x++) {
            const int32_t height = crystal_height(hash, x - corner.x, z - corner.z);
            if (height > 0) {
                grow_column(job, (karst_int3){x, part.min.y, z}, part.max.y, height,
                            &distances[x - part.min.x], (size_t)width);
            }
        }
    }
    return KARST_OK;
}

// A third of the grid's cells have a site, where a cluster grows on every floor.
static karst_result grow_site(const grotto *job, karst_box box, karst_int3 cell) {
    const uint32_t hash = hash_of(job->desc->seed ^ 0xC125U, cell);
    const int32_t size = 1 << CLUSTER_LEVEL, room = size - CLUSTER_WIDTH + 1;
    const karst_int3 corner = {cell.x * size + (int32_t)(hash >> 8 & 255) % room, box.min.y,
                               cell.z * size + (int32_t)(hash >> 16 & 255) % room};
    const karst_box site = box_intersection(
        box, (karst_box){corner, {corner.x + CLUSTER_WIDTH, box.max.y, corner.z + CLUSTER_WIDTH}});
    if (hash % 3 != 0 || box_is_empty(site)) {
        return KARST_OK;
    }
    const int32_t most = SHEET_SLICES - TALLEST_CRYSTAL - 1;
    for (karst_box part = site; part.min.y < site.max.y; part.min.y += most) {
        part.max.y = min_i32(part.min.y + most, site.max.y);
        TRY(grow_cluster(job, hash, corner, part));
    }
    return KARST_OK;
}

karst_result karst_grow_crystals(const karst_terrain_desc *desc, const strata *columns,
                                 const patch *target, karst_simd simd, karst_error *error) {
    const karst_span span = PICK_KERNEL(span_columns, simd)(
        columns, 0, target->grid.width * target->grid.depth, KARST_LAYER_BLOCKS,
        (carving_reach){desc->carve_depth, -INFINITY});
    karst_box box = box_of_patch(target);
    box.min.y = max_i32(box.min.y, span.bottom);
    box.max.y = min_i32(box.max.y, span.top - CRYSTAL_MARGIN);
    if (desc->carve_depth == 0 || box_is_empty(box)) {
        return KARST_OK;
    }
    const grotto job = {desc, columns, target, simd, error};
    karst_box cells = box_coarser(box, CLUSTER_LEVEL);
    cells.min.y = 0;
    cells.max.y = 1;
    FOR_EACH_IN_BOX (cell, cells) {
        TRY(grow_site(&job, box, cell));
    }
    return KARST_OK;
}
