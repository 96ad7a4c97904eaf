#include "io/vox/measure.h"

#include "base/result.h"
#include "io/vox/scene.h"

#include <inttypes.h>
#include <string.h>

enum { MODEL_WIDTH_IN_BRICKS = 256 / KARST_BRICK_SIZE };

// Cells from `lowest` to `highest`, both included.
typedef struct extent {
    int64_t lowest[3], highest[3];
} extent;

typedef struct totals {
    extent cells; // Meaningful once `bricks` is not 0.
    uint64_t voxels, bricks;
    uint32_t instances;
    bool counts_bricks; // Which takes another pass over the voxels, for a closer bound.
} totals;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// Air is made neutral rather than skipped, so that this vectorises.
static void find_corners(vox_model *model) {
    uint8_t lowest[3] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    uint8_t highest[3] = {0};
    for (size_t index = 0; index < model->voxel_count; index++) {
        const uint8_t *voxel = model->voxels + index * VOX_VOXEL_SIZE;
        const uint8_t air = voxel[3] == KARST_AIR ? UINT8_MAX : 0;
        for (int axis = 0; axis < 3; axis++) {
            const uint8_t raised = voxel[axis] | air, lowered = voxel[axis] & (uint8_t)~air;
            lowest[axis] = raised < lowest[axis] ? raised : lowest[axis];
            highest[axis] = lowered > highest[axis] ? lowered : highest[axis];
        }
    }
    memcpy(model->lowest, lowest, sizeof model->lowest);
    memcpy(model->highest, highest, sizeof model->highest);
}

static uint32_t count_bricks(const vox_model *model) {
    uint32_t touched[MODEL_WIDTH_IN_BRICKS][MODEL_WIDTH_IN_BRICKS] = {0}; // Bit x of [z][y].
    uint32_t bricks = 0;
    for (size_t index = 0; index < model->voxel_count; index++) {
        const uint8_t *voxel = model->voxels + index * VOX_VOXEL_SIZE;
        uint32_t *row = &touched[voxel[2] / KARST_BRICK_SIZE][voxel[1] / KARST_BRICK_SIZE];
        const uint32_t bit = 1U << voxel[0] / KARST_BRICK_SIZE;
        if (!(*row & bit) && voxel[3] != KARST_AIR) {
            *row |= bit;
            bricks++;
        }
    }
    return bricks;
}

static extent placed_extent(const vox_model *model, const vox_transform *placement) {
    extent cells;
    for (int i = 0; i < 3; i++) {
        const int32_t one_end = placement->sign[i] * model->lowest[placement->axis[i]];
        const int32_t other_end = placement->sign[i] * model->highest[placement->axis[i]];
        cells.lowest[i] = placement->translation[i] + least(one_end, other_end);
        cells.highest[i] = placement->translation[i] + greatest(one_end, other_end);
    }
    return cells;
}

// The most bricks that an extent can touch, wherever their borders fall.
static int64_t bricks_spanned(const extent *cells) {
    int64_t bricks = 1;
    for (int i = 0; i < 3; i++) {
        const int64_t reach = cells->highest[i] - cells->lowest[i];
        bricks *= (reach + KARST_BRICK_SIZE - 1) / KARST_BRICK_SIZE + 1;
    }
    return bricks;
}

static karst_result add_extent(totals *sum, const extent *cells, karst_error *error) {
    if (sum->bricks == 0) {
        sum->cells = *cells;
    }
    for (int i = 0; i < 3; i++) {
        if (cells->lowest[i] < -KARST_COORDINATE_LIMIT ||
            cells->highest[i] >= KARST_COORDINATE_LIMIT) {
            return FAIL(error, KARST_ERROR_LIMIT,
                        "a translation puts a model past the coordinate limit of %d",
                        KARST_COORDINATE_LIMIT);
        }
        sum->cells.lowest[i] = least(sum->cells.lowest[i], cells->lowest[i]);
        sum->cells.highest[i] = greatest(sum->cells.highest[i], cells->highest[i]);
        const int64_t width = sum->cells.highest[i] - sum->cells.lowest[i] + 1;
        if (width > KARST_VOX_EXTENT_LIMIT) {
            return FAIL(error, KARST_ERROR_LIMIT,
                        "the scene is at least %" PRId64 " voxels across; the limit is %d", width,
                        KARST_VOX_EXTENT_LIMIT);
        }
    }
    return KARST_OK;
}

static karst_result add_instance(void *context, vox_model *model, const vox_transform *placement,
                                 karst_error *error) {
    totals *sum = context;
    sum->instances++;
    sum->voxels += model->voxel_count;
    if (sum->voxels > KARST_VOX_VOXEL_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "the scene places more than %d voxels",
                    KARST_VOX_VOXEL_LIMIT);
    }
    if (!model->measured) {
        find_corners(model);
        model->measured = true;
    }
    if (vox_is_empty(model)) {
        return KARST_OK;
    }
    const extent cells = placed_extent(model, placement);
    TRY(add_extent(sum, &cells, error));
    int64_t bricks = least(model->voxel_count, bricks_spanned(&cells));
    if (sum->counts_bricks) {
        model->bricks = model->bricks ? model->bricks : count_bricks(model);
        // Once moved, each of the model's own bricks can straddle eight of the scene's.
        bricks = least(bricks, 8 * model->bricks);
    }
    sum->bricks += (uint64_t)bricks;
    return KARST_OK;
}

static bool is_too_scattered(const totals *sum) {
    return least((int64_t)sum->bricks, bricks_spanned(&sum->cells)) > KARST_VOX_BRICK_LIMIT;
}

karst_result karst_vox_measure_scene(vox_document *document, uint32_t *instances,
                                     karst_error *error) {
    totals sum = {0};
    TRY(karst_vox_walk_scene(document, add_instance, &sum, error));
    if (is_too_scattered(&sum)) {
        sum = (totals){.counts_bricks = true};
        TRY(karst_vox_walk_scene(document, add_instance, &sum, error));
    }
    if (is_too_scattered(&sum)) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "the scene's voxels are too scattered: they could need more than %d MB",
                    KARST_VOX_BRICK_LIMIT / 1024 * KARST_BRICK_SIZE * KARST_BRICK_SIZE *
                        KARST_BRICK_SIZE / 1024);
    }
    *instances = sum.instances;
    return KARST_OK;
}
