#include "mesh/smooth/mesher.h"

#include "base/workspace.h"
#include "mesh/smooth/input.h"
#include "mesh/smooth/window.h"
#include "terrain/region.h"
#include "voxel/ground.h"

karst_result karst_smooth_mesher_create(const karst_allocator *allocator, karst_simd simd,
                                        karst_smooth_mesher **mesher, karst_error *error) {
    return create_workspace(WORKSPACE_TYPE(karst_smooth_mesher), allocator, simd, mesher, error);
}

void karst_smooth_mesher_destroy(karst_smooth_mesher *mesher) {
    if (!mesher) {
        return;
    }
    void *const blocks[] = {mesher->window,     mesher->solids,
                            mesher->cases,      mesher->groups,
                            mesher->offsets,    mesher->cells,
                            mesher->edges[0],   mesher->edges[1],
                            mesher->edges[2],   mesher->vertices,
                            mesher->indices,    mesher->seam_numbers,
                            mesher->seam_edges, mesher};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        memory_release(&mesher->allocator, blocks[i]);
    }
}

static smooth_field field_of(karst_int3 size, int32_t step, float iso, karst_light light) {
    const ptrdiff_t row = size.x + 2;
    return (smooth_field){size, row, row * (size.z + 2), (float)step, highest_solid_density(iso),
                          light};
}

static bool reserve_slab(karst_smooth_mesher *mesher) {
    const size_t count = (size_t)mesher->field.slab + SMOOTH_SPARE;
    return MEMORY_RESERVE(&mesher->allocator, mesher->solids, count) &&
           MEMORY_RESERVE(&mesher->allocator, mesher->cases, count) &&
           MEMORY_RESERVE(&mesher->allocator, mesher->groups, count / 64);
}

// Keeps prefetching in front of what has been read, but within what the second cache holds.
static void aim_ahead(read_ahead *ahead, size_t read, size_t count) {
    enum { REACH = 200000 };
    ahead->next = ahead->next < read && read < count ? read : ahead->next;
    ahead->end = read + REACH < count ? read + REACH : count;
}

// `samples` are a grid's if `windowed`, and otherwise a chunk's.
static karst_result take_layers(karst_smooth_mesher *mesher, const karst_ground *samples,
                                bool windowed, bool counting, karst_error *error) {
    if (!reserve_slab(mesher) || (windowed && !karst_window_reserve(mesher))) {
        return out_of_memory(error);
    }
    bool (*const mesh_layer)(karst_smooth_mesher *, const karst_ground *, int32_t, bool) =
        PICK_KERNEL(mesh_layer, mesher->simd);
    mesher->progress = (smooth_progress){.ahead.samples = samples};
    const karst_int3 size = mesher->field.size;
    const size_t given_slab =
        windowed ? (size_t)size.x * (size_t)size.z : (size_t)mesher->field.slab;
    const size_t given_count = windowed ? given_slab * (size_t)size.y : KARST_GROUND_VOLUME;
    prefetch_pages(samples, windowed ? 0 : KARST_GROUND_VOLUME * sizeof *samples);
    prefetch_pages(mesher->field.light.sun, mesher->field.light.sun ? KARST_LIGHT_VOLUME : 0);
    for (int32_t y = 0; y < size.y; y++) {
        const karst_ground *top = windowed ? karst_window_raise(mesher, samples, y)
                                           : samples + karst_ground_index(0, y, 0);
        aim_ahead(&mesher->progress.ahead, (size_t)(y + 2) * given_slab, given_count);
        if (!mesh_layer(mesher, top, y, counting)) {
            return out_of_memory(error);
        }
        // There are fewer vertices than three for each sample, which 32 bits hold.
        if (mesher->progress.index_count > UINT32_MAX) {
            return FAIL(error, KARST_ERROR_LIMIT, "the mesh has more indices than 32 bits count");
        }
    }
    return KARST_OK;
}

karst_result karst_mesh_ground(karst_smooth_mesher *mesher, const karst_ground_input *input,
                               karst_smooth_triangles *mesh, karst_error *error) {
    REQUIRE(mesh, error, "the place for the mesh is NULL");
    *mesh = (karst_smooth_triangles){0};
    REQUIRE(mesher, error, "the mesher is NULL");
    TRY(check_ground_input(input, error));
    enum { SIZE = KARST_CHUNK_SIZE + 1 };
    mesher->field =
        field_of((karst_int3){SIZE, SIZE, SIZE}, 1 << input->level, input->iso, input->light);
    TRY(take_layers(mesher, input->samples, false, false, error));
    *mesh = finished_mesh(mesher);
    return KARST_OK;
}

karst_result karst_mesh_grid(karst_smooth_mesher *mesher, const karst_grid *grid, float iso,
                             karst_smooth_triangles *mesh, karst_error *error) {
    REQUIRE(mesh, error, "the place for the mesh is NULL");
    *mesh = (karst_smooth_triangles){0};
    REQUIRE(mesher && grid, error, "the mesher or the grid is NULL");
    TRY(check_iso(iso, error));
    TRY(check_lattice(&grid->region, error));
    const karst_int3 size = grid->region.size;
    const int64_t sample_count = (int64_t)size.x * size.y * size.z;
    REQUIRE(grid->samples || sample_count == 0, error, "the grid's samples are NULL");
    if (size.x < 2 || size.y < 2 || size.z < 2) {
        return KARST_OK;
    }
    // Offsets across three layers and their borders then fit in 32 bits.
    if ((int64_t)size.x * size.z > KARST_GRID_LAYER_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "a layer of %dx%d samples is past the limit of 2^27",
                    size.x, size.z);
    }
    mesher->field =
        field_of(size, grid->region.step, iso, (karst_light){.uniform_sun = KARST_FULL_SUN});
    // Counting first spares a new mesher from growing step by step, and refuses a mesh that is too
    // large before tens of gigabytes have gone into it.
    if (!mesher->indices || sample_count > UINT32_MAX / MOST_INDICES_PER_CELL) {
        TRY(take_layers(mesher, grid->samples, true, true, error));
        if (!reserve_mesh(mesher)) {
            return out_of_memory(error);
        }
    }
    TRY(take_layers(mesher, grid->samples, true, false, error));
    *mesh = finished_mesh(mesher);
    return KARST_OK;
}
