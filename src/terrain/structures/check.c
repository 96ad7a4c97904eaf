// Refusing tables that make no sense.
#include "base/result.h"
#include "terrain/structures/kinds.h"
#include "terrain/structures/stage.h"

#include <string.h>

enum { LEAST_SPACING = 3, LEAST_PATCH = 2, PATCH_LIMIT = 65536 };

static karst_result check_model(const karst_structure *entry, karst_error *error) {
    REQUIRE(entry->model, error, "its model is NULL");
    const karst_model_info *info = karst_model_get_info(entry->model);
    REQUIRE(info->voxels, error, "its model has no voxels");
    const int64_t x = (int64_t)info->bounds.max.x - info->bounds.min.x;
    const int64_t y = (int64_t)info->bounds.max.y - info->bounds.min.y;
    const int64_t z = (int64_t)info->bounds.max.z - info->bounds.min.z;
    if (x > KARST_STRUCTURE_WIDTH_LIMIT || y > KARST_STRUCTURE_HEIGHT_LIMIT ||
        z > KARST_STRUCTURE_WIDTH_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "its model is %.0fx%.0fx%.0f voxels, and the limit is %dx%dx%d", (double)x,
                    (double)y, (double)z, KARST_STRUCTURE_WIDTH_LIMIT, KARST_STRUCTURE_HEIGHT_LIMIT,
                    KARST_STRUCTURE_WIDTH_LIMIT);
    }
    REQUIRE(entry->turns >= 1 && entry->turns <= 15, error, "turns must be 1 to 15, not %u",
            entry->turns);
    REQUIRE(entry->sink >= 0 && entry->sink < y, error, "sink must be 0 to %d, not %d", (int)y - 1,
            entry->sink);
    return KARST_OK;
}

static karst_result check_shape(const karst_structure *entry, karst_error *error) {
    const kind_traits *traits = karst_kind_traits(entry->kind);
    REQUIRE(traits, error, "its kind, %d, is unknown", entry->kind);
    if (entry->kind == KARST_STRUCTURE_MODEL) {
        return check_model(entry, error);
    }
    REQUIRE(entry->body != KARST_AIR, error, "its body is air");
    REQUIRE(traits->crown_radius == 0 || entry->foliage.block != KARST_AIR, error,
            "its foliage is air");
    REQUIRE(entry->kind == KARST_STRUCTURE_PLANT ||
                (entry->min_height >= traits->shortest && entry->min_height <= entry->max_height &&
                 entry->max_height <= traits->tallest),
            error, "its heights must be a range within %d to %d, not %d to %d", traits->shortest,
            traits->tallest, entry->min_height, entry->max_height);
    return KARST_OK;
}

static karst_result check_range(const char *name, karst_interval range, karst_error *error) {
    REQUIRE(range.min < range.max, error, "its %s range, %g to %g, is empty", name, range.min,
            range.max);
    return KARST_OK;
}

static karst_result check_rules(const karst_structure *entry, karst_error *error) {
    REQUIRE(memchr(entry->name, 0, sizeof entry->name), error, "its name has no terminating zero");
    TRY(check_shape(entry, error));
    if (entry->kind != KARST_STRUCTURE_PLANT) {
        const int32_t least = max_i32(LEAST_SPACING, (2 * widest_reach(entry) + 1) / 3);
        REQUIRE(entry->spacing >= least && entry->spacing <= KARST_STRUCTURE_SPACING_LIMIT, error,
                "spacing must be %d to %d, not %d", least, KARST_STRUCTURE_SPACING_LIMIT,
                entry->spacing);
    }
    REQUIRE(entry->density >= 0 && entry->density <= 1, error, "density must be 0 to 1, not %g",
            entry->density);
    REQUIRE(entry->biomes, error, "it allows no biome");
    REQUIRE(entry->max_slope >= 0, error, "max_slope must be 0 or more, not %g", entry->max_slope);
    TRY(check_range("altitude", entry->altitude, error));
    TRY(check_range("temperature", entry->temperature, error));
    if (entry->patch_size == 0) {
        return KARST_OK;
    }
    REQUIRE(entry->patch_size >= LEAST_PATCH && entry->patch_size <= PATCH_LIMIT, error,
            "patch_size must be 0, or %d to %d, not %d", LEAST_PATCH, PATCH_LIMIT,
            entry->patch_size);
    REQUIRE(entry->patch.min < 1 && entry->patch.max > 0, error,
            "its patch range, %g to %g, lies outside 0 to 1", entry->patch.min, entry->patch.max);
    return check_range("patch", entry->patch, error);
}

static karst_result check_block(const char *name, karst_block block,
                                const karst_block_table *blocks, karst_error *error) {
    REQUIRE(block < blocks->count, error, "its %s has unknown block %u: the table has %u types",
            name, block, blocks->count);
    return KARST_OK;
}

static karst_result check_blocks(const karst_structure *entry, const karst_block_table *blocks,
                                 karst_error *error) {
    TRY(check_block("foliage", entry->foliage.block, blocks, error));
    TRY(check_block("soil", entry->soil, blocks, error));
    if (entry->kind != KARST_STRUCTURE_MODEL) {
        return check_block("body", entry->body, blocks, error);
    }
    for (uint32_t colour = 1; colour < KARST_BLOCK_TYPE_LIMIT; colour++) {
        TRY(check_block("block map", entry->block_map[colour], blocks, error));
    }
    return KARST_OK;
}

// With no block table, blocks go unchecked.
static karst_result check_table(const karst_structure_table *table, const karst_block_table *blocks,
                                karst_error *error) {
    REQUIRE(table, error, "the structure table is NULL");
    REQUIRE(table->count <= KARST_STRUCTURE_LIMIT, error,
            "a structure table holds at most %d entries, not %u", KARST_STRUCTURE_LIMIT,
            table->count);
    for (uint32_t index = 0; index < table->count; index++) {
        const karst_structure *entry = &table->entries[index];
        karst_error cause;
        karst_result result = check_rules(entry, &cause);
        if (result == KARST_OK && blocks) {
            result = check_blocks(entry, blocks, &cause);
        }
        if (result < 0) {
            return FAIL(error, result, "structure %u (%.31s): %s", index, entry->name,
                        cause.message);
        }
    }
    return KARST_OK;
}

karst_result karst_structure_rules_check(const karst_structure_table *table, karst_error *error) {
    return check_table(table, NULL, error);
}

karst_result karst_structure_table_check(const karst_structure_table *table,
                                         const karst_block_table *blocks, karst_error *error) {
    return check_table(table, blocks ? blocks : karst_default_blocks(), error);
}

karst_result karst_structure_model_check(const karst_structure *entry, karst_error *error) {
    karst_error cause;
    const karst_result result = check_model(entry, &cause);
    return result < 0 ? FAIL(error, result, "cannot make a structure: %s", cause.message)
                      : KARST_OK;
}
