#include "mesh/smooth/seam.h"

#include "base/coordinates.h"
#include "base/simd/words.h"
#include "mesh/smooth/input.h"

karst_box karst_seam_box(int32_t side, int32_t which) {
    if (!is_seam_slab(side, which)) {
        return (karst_box){0};
    }
    const int32_t last = 2 * KARST_CHUNK_SIZE >> which;
    int32_t low[3] = {0, 0, 0}, high[3] = {last, last, last};
    low[side / 2] = high[side / 2] = side % 2 ? last : 0;
    return box_grown((karst_box){{low[0], low[1], low[2]}, {high[0] + 1, high[1] + 1, high[2] + 1}},
                     1);
}

static karst_result check_seam_input(const karst_seam_input *input, karst_error *error) {
    REQUIRE(input, error, "the seam's input is NULL");
    for (int level = 0; level < KARST_SEAM_LEVELS; level++) {
        const karst_seam_slab *slab = &input->slabs[level];
        TRY(check_ground_input(
            &(karst_ground_input){slab->samples, slab->light, input->iso, input->level}, error));
    }
    return check_seam_place(input->level, input->side, error);
}

static seam_slab slab_of(const karst_seam_slab *given, karst_int3 size, const int axes[3]) {
    const int32_t strides[3] = {1, size.x * size.z, size.x};
    const int32_t border = strides[AXIS_X] + strides[AXIS_Y] + strides[AXIS_Z];
    const karst_light *light = &given->light;
    return (seam_slab){given->samples + border,
                       {light->sun ? light->sun + border : NULL, light->uniform_sun,
                        light->lamps ? light->lamps + border : NULL},
                       {strides[AXIS_X], strides[AXIS_Y], strides[AXIS_Z]},
                       strides[axes[ALONG_U]],
                       strides[axes[ALONG_V]]};
}

static seam_plane plane_of(const karst_seam_input *input) {
    const int axis = input->side / 2;
    seam_plane plane = {
        .axes = {axis == AXIS_X ? AXIS_Z : AXIS_X, axis == AXIS_Y ? AXIS_Z : AXIS_Y, axis},
        .is_positive = input->side % 2,
        .spacing = (float)(1 << (input->level - 1)),
        .last_solid = highest_solid_density(input->iso)};
    for (int32_t level = 0; level < KARST_SEAM_LEVELS; level++) {
        const karst_int3 size = box_size(karst_seam_box(input->side, level));
        plane.slabs[level] = slab_of(&input->slabs[level], size, plane.axes);
    }
    return plane;
}

static void add_cell(karst_smooth_mesher *mesher, const seam_plane *plane, int32_t u, int32_t v) {
    seam_cell cell;
    karst_seam_trace(plane, u, v, &cell);
    uint8_t corners[MOST_SEAM_CELL_INDICES];
    const int count = karst_seam_fill(&cell, corners);
    const bool is_right_handed = plane->is_positive == (plane->axes[OUTWARD] == AXIS_Z);
    uint32_t *indices = mesher->indices + mesher->progress.index_count;
    for (int i = 0; i < count; i++) {
        const uint8_t corner = corners[is_right_handed ? i : count - 1 - i];
        indices[i] = karst_seam_vertex(mesher, plane, cell.edges[corner], cell.points[corner]);
    }
    mesher->progress.index_count += (uint32_t)count;
}

// Returns false when memory runs out.
static bool add_cells(karst_smooth_mesher *mesher, const seam_plane *plane) {
    uint64_t rows[KARST_CHUNK_SIZE];
    PICK_KERNEL(find_seam_cells, mesher->simd)(plane, rows);
    for (int32_t v = 0; v < KARST_CHUNK_SIZE; v++) {
        FOR_EACH_BIT(u, rows[v]) {
            if (!karst_seam_reserve_cell(mesher)) {
                return false;
            }
            add_cell(mesher, plane, (int32_t)u, v);
        }
    }
    return true;
}

karst_result karst_mesh_seam(karst_smooth_mesher *mesher, const karst_seam_input *input,
                             karst_smooth_triangles *mesh, karst_error *error) {
    REQUIRE(mesh, error, "the place for the mesh is NULL");
    *mesh = (karst_smooth_triangles){0};
    REQUIRE(mesher, error, "the mesher is NULL");
    TRY(check_seam_input(input, error));
    const seam_plane plane = plane_of(input);
    mesher->progress = (smooth_progress){0};
    if (!add_cells(mesher, &plane) || !karst_seam_shade(mesher, &plane)) {
        return out_of_memory(error);
    }
    *mesh = finished_mesh(mesher);
    return KARST_OK;
}
