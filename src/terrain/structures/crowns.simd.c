// Summing the crowns that the rules put over each column of a tile.
#include "terrain/structures/crowns.h"

void KERNEL(add_crowns)(const tile *restrict part, const karst_structure *restrict entry,
                        uint32_t index, float area, forest *restrict trees) {
    const int32_t count = part->count;
    for (int32_t column = 0; column < count; column++) {
        const site place = {trees->heights[column], trees->slopes[column],
                            trees->temperatures[column], trees->biome_bits[column],
                            trees->surfaces[column]};
        const float before = trees->taken[column];
        const float after = saturated(before + chance_of(entry, place, part->noise[column]));
        const float crowns = (after - before) * area, all = trees->crowns[column] + crowns;
        const float luck = luck_for(trees->luck[column], index);
        const uint32_t earlier = trees->entries[column];
        trees->entries[column] = luck * all < crowns ? index : earlier;
        trees->taken[column] = after;
        trees->crowns[column] = all;
    }
}
