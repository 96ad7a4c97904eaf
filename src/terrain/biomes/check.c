// Refusing biome tables that make no sense, and block tables that lack what they name.
#include "base/memory.h"
#include "terrain/biomes/stages.h"

#include <string.h>

static karst_result check_biome(const karst_biome *biome, uint32_t index, karst_error *error) {
    REQUIRE(memchr(biome->name, 0, sizeof biome->name), error,
            "the name of biome %u has no terminating zero", index);
    const struct {
        const char *name;
        karst_interval range;
    } ranges[] = {{"elevation", biome->elevation},
                  {"temperature", biome->temperature},
                  {"moisture", biome->moisture}};
    const struct {
        const char *name;
        float value;
    } shares[] = {{"hills", biome->hills},
                  {"dunes", biome->dunes},
                  {"mesas", biome->mesas},
                  {"patchiness", biome->patchiness}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        REQUIRE(ranges[i].range.min < ranges[i].range.max, error,
                "biome %u (%s) has an empty range of %s: %g to %g", index, biome->name,
                ranges[i].name, ranges[i].range.min, ranges[i].range.max);
    }
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        REQUIRE(shares[i].value >= 0 && shares[i].value <= 1, error,
                "the %s of biome %u (%s) must be 0 to 1, not %g", shares[i].name, index,
                biome->name, shares[i].value);
    }
    REQUIRE(biome->steepest >= 0, error,
            "the steepest slope of biome %u (%s) must be 0 or more, not %g", index, biome->name,
            biome->steepest);
    return KARST_OK;
}

karst_result karst_biomes_check_desc(const karst_biomes_desc *desc, karst_error *error) {
    REQUIRE(desc, error, "the biomes' settings are NULL");
    TRY(karst_terrain_check_desc(&desc->terrain, error));
    const karst_biome_table *table = &desc->biomes;
    REQUIRE(table->count >= 1 && table->count <= KARST_BIOME_LIMIT, error,
            "a biome table holds 1 to %d biomes, not %u", KARST_BIOME_LIMIT, table->count);
    for (uint32_t i = 0; i < table->count; i++) {
        TRY(check_biome(&table->biomes[i], i, error));
    }
    return KARST_OK;
}

static bool has_block(const karst_block_table *blocks, karst_block block, uint32_t flags) {
    return block < blocks->count && (blocks->types[block].flags & flags) == flags;
}

static karst_result check_substances(const karst_biome *biome, uint32_t index,
                                     const karst_block_table *blocks, karst_error *error) {
    const char *const names[] = {"cover", "soil", "patches", "first cliff", "second cliff"};
    const karst_substance used[] = {biome->cover, biome->soil, biome->patches, biome->cliffs[0],
                                    biome->cliffs[1]};
    for (size_t i = 0; i < COUNT_OF(used); i++) {
        REQUIRE(has_block(blocks, used[i].block, KARST_BLOCK_SOLID), error,
                "the %s of biome %u (%s) is block %u, which is %s", names[i], index, biome->name,
                used[i].block, used[i].block < blocks->count ? "not solid" : "not in the table");
    }
    return KARST_OK;
}

karst_result karst_biomes_check_blocks(const karst_biomes_desc *desc,
                                       const karst_block_table *blocks, karst_error *error) {
    static const karst_block needed[] = {KARST_WATER,    KARST_CRYSTAL,  KARST_STONE,
                                         KARST_COAL_ORE, KARST_IRON_ORE, KARST_GOLD_ORE};
    TRY(karst_block_table_check(blocks, error));
    const bool is_ground = desc->terrain.layer == KARST_LAYER_GROUND;
    for (size_t i = 0; i < (is_ground ? 2 : COUNT_OF(needed)); i++) {
        const karst_block_type *usual = &karst_default_blocks()->types[needed[i]];
        REQUIRE(has_block(blocks, needed[i], usual->flags), error,
                "the generator needs block %u to behave as %s does in the default block table",
                needed[i], usual->name);
    }
    for (uint32_t i = 0; i < desc->biomes.count && !is_ground; i++) {
        TRY(check_substances(&desc->biomes.biomes[i], i, blocks, error));
    }
    return KARST_OK;
}
