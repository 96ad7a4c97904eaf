#include "mesh/far/mesher.h"

#include "base/coordinates.h"
#include "base/workspace.h"
#include "mesh/input.h"

karst_result karst_far_mesher_create(const karst_allocator *allocator, karst_simd simd,
                                     karst_far_mesher **mesher, karst_error *error) {
    return create_workspace(WORKSPACE_TYPE(karst_far_mesher), allocator, simd, mesher, error);
}

void karst_far_mesher_destroy(karst_far_mesher *mesher) {
    if (!mesher) {
        return;
    }
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        memory_release(&mesher->allocator, mesher->sides[side].quads);
    }
    memory_release(&mesher->allocator, mesher->quads);
    memory_release(&mesher->allocator, mesher->vertices);
    memory_release(&mesher->allocator, mesher->indices);
    memory_release(&mesher->allocator, mesher);
}

void karst_far_sky_add(int32_t *sky, const karst_block *blocks, karst_int3 size, int32_t bottom,
                       karst_simd simd) {
    PICK_KERNEL(raise_far_sky, simd)(sky, blocks, size, bottom);
}

karst_box karst_far_seam_box(int32_t side, int32_t which) {
    if (!is_seam_slab(side, which)) {
        return (karst_box){0};
    }
    const int32_t size = SEAM_SIZE >> which, plane = side & 1 ? size : 0;
    switch (side & ~1) {
    case KARST_SIDE_NEG_X: return (karst_box){{plane - 1, 0, 0}, {plane + 1, size + 1, size}};
    case KARST_SIDE_NEG_Y: return (karst_box){{0, plane - 1, 0}, {size, plane + 1, size}};
    default: return (karst_box){{0, 0, plane - 1}, {size, size + 1, plane + 1}};
    }
}

// Gives the cells of `box` a sky in `room`, if they have none.
static karst_far_cells with_sky(karst_far_cells cells, karst_box box, karst_simd simd,
                                int32_t *room) {
    if (cells.sky) {
        return cells;
    }
    const karst_int3 size = box_size(box);
    for (int32_t i = 0; i < size.x * size.z; i++) {
        room[i] = INT32_MIN;
    }
    karst_far_sky_add(room, cells.blocks, size, box.min.y, simd);
    return (karst_far_cells){cells.blocks, cells.tops, room, 0};
}

static karst_result check_call(const karst_far_mesher *mesher, const void *input,
                               karst_far_mesh *mesh, karst_error *error) {
    REQUIRE(mesh, error, "the place for the mesh is NULL");
    *mesh = (karst_far_mesh){0};
    REQUIRE(mesher && input, error, "the mesher or its input is NULL");
    return KARST_OK;
}

karst_result karst_mesh_far(karst_far_mesher *mesher, const karst_far_cells *cells, int32_t level,
                            karst_far_mesh *mesh, karst_error *error) {
    TRY(check_call(mesher, cells, mesh, error));
    REQUIRE(cells->blocks, error, "the chunk's blocks are NULL");
    TRY(check_level(level, error));
    const karst_box box = box_grown(box_of_chunk((karst_int3){0}), 1);
    const karst_far_cells lit = with_sky(*cells, box, mesher->simd, mesher->skies[0]);
    const bool fits = PICK_KERNEL(mesh_far_body, mesher->simd)(mesher, &lit, level, mesh);
    return fits ? KARST_OK : out_of_memory(error);
}

karst_result karst_mesh_far_seam(karst_far_mesher *mesher, const karst_far_seam *seam,
                                 karst_far_mesh *mesh, karst_error *error) {
    TRY(check_call(mesher, seam, mesh, error));
    REQUIRE(seam->coarse.blocks && seam->fine.blocks, error, "the seam's blocks are NULL");
    TRY(check_seam_place(seam->level, seam->side, error));
    karst_far_seam lit = *seam;
    lit.coarse = with_sky(seam->coarse, karst_far_seam_box(seam->side, KARST_SEAM_COARSE),
                          mesher->simd, mesher->skies[0]);
    lit.fine = with_sky(seam->fine, karst_far_seam_box(seam->side, KARST_SEAM_FINE), mesher->simd,
                        mesher->skies[1]);
    const bool fits = PICK_KERNEL(mesh_far_seam, mesher->simd)(mesher, &lit, mesh);
    return fits ? KARST_OK : out_of_memory(error);
}
