// What turning near and far quads into triangles shares: both come sorted by side.
#ifndef KARST_MESH_SORTED_QUADS_H
#define KARST_MESH_SORTED_QUADS_H

#include "base/result.h"
#include "karst/block_mesh.h"

static inline karst_result check_sorted_quads(const void *quads, uint32_t count,
                                              const uint32_t *side_starts,
                                              const karst_clear_counts *clear, uint32_t limit,
                                              karst_error *error) {
    REQUIRE(quads || count == 0, error, "the mesh's quads are NULL");
    bool covers = side_starts[0] == 0 && side_starts[KARST_SIDE_COUNT] == count;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        covers = covers && side_starts[side] <= side_starts[side + 1];
    }
    REQUIRE(covers, error, "the mesh's side starts do not rise from 0 to its quad count");
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        REQUIRE((uint64_t)clear[side].cut_out + clear[side].translucent <=
                    side_starts[side + 1] - side_starts[side],
                error, "side %d of the mesh has more clear quads than quads", side);
    }
    if (count > limit) {
        return FAIL(error, KARST_ERROR_LIMIT, "%u quads are more than a chunk has faces", count);
    }
    return KARST_OK;
}

// Of the triangles made from quads with these counts on each side.
static inline karst_clear_counts clear_indices(const karst_clear_counts *quads) {
    karst_clear_counts indices = {0};
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        indices.cut_out += 6 * quads[side].cut_out;
        indices.translucent += 6 * quads[side].translucent;
    }
    return indices;
}

#endif
