#include "mesh/far/sea.h"

#include "base/memory.h"
#include "mesh/far/pieces.h"

// Takes the first run of a row, and as many rows after it as have all of that run.
static karst_far_quad take_rectangle(far_sea *sea, int32_t z) {
    uint64_t *rows = sea->rows;
    // Adding its lowest bit carries through a run, and so clears exactly that run.
    const uint64_t run = rows[z] & ~(rows[z] + (rows[z] & -rows[z]));
    int32_t end = z;
    for (; end < KARST_CHUNK_SIZE && (rows[end] & run) == run; end++) {
        rows[end] &= ~run;
    }
    return (karst_far_quad){far_place(__builtin_ctzll(run), sea->notch, z, KARST_FULL_SUN),
                            sea->block |
                                (uint32_t)(__builtin_popcountll(run) - 1) << FAR_WIDTH_SHIFT |
                                (uint32_t)(end - z - 1) << FAR_HEIGHT_SHIFT};
}

// Makes the mesher's first pieces the translucent quads of a side.
static bool insert_pieces(karst_far_mesher *mesher, uint32_t count, int32_t side,
                          karst_far_mesh *mesh) {
    if (count == 0) {
        return true;
    }
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->quads, mesh->quad_count + count)) {
        return false;
    }
    const uint32_t first = mesh->side_starts[side + 1];
    karst_far_quad *place = mesher->quads + first;
    memmove(place + count, place, (mesh->quad_count - first) * sizeof *place);
    memcpy(place, mesher->pieces, count * sizeof *place);
    for (int32_t later = side + 1; later <= KARST_SIDE_COUNT; later++) {
        mesh->side_starts[later] += count;
    }
    mesh->quads = mesher->quads;
    mesh->quad_count += count;
    mesh->clear[side].translucent = count;
    return true;
}

bool karst_far_add_sea(karst_far_mesher *mesher, far_sea *sea, karst_far_mesh *mesh) {
    uint32_t count = 0;
    for (int32_t z = 0; z < KARST_CHUNK_SIZE; z++) {
        while (sea->rows[z]) {
            mesher->pieces[count++] = take_rectangle(sea, z);
        }
    }
    return insert_pieces(mesher, count, KARST_SIDE_POS_Y, mesh);
}

bool karst_far_add_sea_wall(karst_far_mesher *mesher, const far_sea_wall *face,
                            karst_far_mesh *mesh) {
    uint32_t count = 0;
    for (int32_t u = 0; u < KARST_CHUNK_SIZE; u++) {
        const int32_t height = face->heights[u];
        if (height > 0 && u > 0 && height == face->heights[u - 1]) {
            mesher->pieces[count - 1].look += 1U << FAR_WIDTH_SHIFT;
        } else if (height > 0) {
            const uint32_t place = is_x_side(face->side)
                                       ? far_place(face->depth, 0, u, KARST_FULL_SUN)
                                       : far_place(u, 0, face->depth, KARST_FULL_SUN);
            mesher->pieces[count++] = wall_piece(place, face->top - height, face->top, face->block);
        }
    }
    return insert_pieces(mesher, count, face->side, mesh);
}
