// Cutting a patch into sheets, and carving those that caves can reach.
#include "base/result.h"
#include "terrain/patches/request.h"

OWN_FRAME static karst_result carve(const request *job, const strata *columns, int32_t first,
                                    int32_t pitch, const patch *sheet) {
    const flat_grid *grid = &sheet->grid;
    const karst_region region = {{(int32_t)grid->x, sheet->bottom, (int32_t)grid->z},
                                 {grid->width, sheet->slices, grid->depth},
                                 grid->step};
    _Alignas(64) float distances[SHEET_VOLUME];
    TRY(karst_terrain_ask_carving(job->desc, job->form.carve, &region, job->simd, distances,
                                  job->error));
    PICK_KERNEL(carve_sheet, job->simd)(columns, first, pitch, job->reach, distances, sheet);
    return KARST_OK;
}

static bool is_sealed(const uint8_t *roofs, int32_t count) {
    uint8_t all = SEALED_ROOF;
    for (int32_t i = 0; i < count; i++) {
        all &= roofs[i];
    }
    return all == SEALED_ROOF;
}

// Carves the columns of one sheet, from column (x, z) on, between their bedrock and their sky.
static karst_result carve_columns(const request *job, const strata *columns, const patch *target,
                                  int32_t x, int32_t z) {
    const flat_grid *all = &target->grid;
    const flat_grid grid = {all->x + (int64_t)x * all->step, all->z + (int64_t)z * all->step,
                            min_i32(SHEET_WIDTH, all->width - x),
                            min_i32(SHEET_ROWS, all->depth - z), all->step};
    const int32_t first = z * all->width + x;
    int32_t bottom = INT32_MAX, top = INT32_MIN;
    for (int32_t row = 0, column = first; row < grid.depth; row++, column += all->width) {
        if (!is_sealed(&columns->roofs[column], grid.width)) {
            const karst_span span = span_of(job, columns, column, grid.width);
            bottom = min_i32(bottom, span.bottom);
            top = max_i32(top, span.top);
        }
    }
    const int32_t end = slices_under(target, top);
    for (int32_t slice = slices_under(target, bottom); slice < end; slice += SHEET_SLICES) {
        patch sheet = *target;
        sheet.grid = grid;
        sheet.bottom = slice_height(target, slice);
        sheet.slices = min_i32(SHEET_SLICES, end - slice);
        sheet.first += (size_t)slice * sheet.slice_pitch + (size_t)z * sheet.row_pitch + (size_t)x;
        TRY(carve(job, columns, first, all->width, &sheet));
    }
    return KARST_OK;
}

karst_result karst_carve_patch(const request *job, const strata *columns, const patch *target) {
    const flat_grid *grid = &target->grid;
    const karst_span span = span_of(job, columns, 0, grid->width * grid->depth);
    if (slices_under(target, span.bottom) == slices_under(target, span.top)) {
        return KARST_OK;
    }
    for (int32_t z = 0; z < grid->depth; z += SHEET_ROWS) {
        for (int32_t x = 0; x < grid->width; x += SHEET_WIDTH) {
            TRY(carve_columns(job, columns, target, x, z));
        }
    }
    return KARST_OK;
}
