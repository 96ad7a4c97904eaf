// Instances go in waves, within which none overlaps another, so threads can take them in any order.
#include "io/vox/stamp.h"

#include "base/coordinates.h"
#include "base/result.h"
#include "io/share.h"
#include "io/vox/scene.h"

#include <pthread.h>
#include <string.h>

enum {
    WAVE_LIMIT = 64,
    VOXELS_WORTH_SHARING = 1 << 18,
    SIDE = KARST_BRICK_SIZE,
    BRICK_VOLUME = SIDE * SIDE * SIDE,
    BRICKS_ACROSS = 256 / SIDE + 1, // That one instance can touch.
    RECENT_LIMIT = 4096,            // Room for a plane of them, with few clashes.
};

typedef struct instance {
    const vox_model *model;
    vox_transform placement;
    karst_box cells;
} instance;

typedef struct wave {
    const karst_task_system *tasks;
    karst_model_builder *builder;
    pthread_mutex_t lock; // Guards the builder.
    instance instances[WAVE_LIMIT];
    size_t count, voxels;
} wave;

// A voxel's address is the number of its brick within the instance, times BRICK_VOLUME, plus its
// index in that brick. It is a sum of one term for each of the file's coordinates.
typedef struct address_terms {
    uint32_t of[3][UINT8_MAX + 1];
} address_terms;

static int32_t cell_along(const instance *placed, int i, int32_t coordinate) {
    return (int32_t)placed->placement.translation[i] + placed->placement.sign[i] * coordinate;
}

static karst_int3 cell_of_voxel(const instance *placed, const uint8_t *voxel) {
    const int32_t *axis = placed->placement.axis;
    return (karst_int3){cell_along(placed, 0, voxel[axis[0]]),
                        cell_along(placed, 1, voxel[axis[1]]),
                        cell_along(placed, 2, voxel[axis[2]])};
}

static void find_terms(const instance *placed, address_terms *terms) {
    static const uint32_t voxel_strides[] = {1, SIDE * SIDE, SIDE};
    static const uint32_t brick_strides[] = {1, BRICKS_ACROSS * BRICKS_ACROSS, BRICKS_ACROSS};
    const int32_t corner[] = {placed->cells.min.x, placed->cells.min.y, placed->cells.min.z};
    for (int i = 0; i < 3; i++) {
        const int32_t axis = placed->placement.axis[i];
        for (int32_t at = placed->model->lowest[axis]; at <= placed->model->highest[axis]; at++) {
            const uint32_t cell = (uint32_t)(cell_along(placed, i, at) - (corner[i] & -SIDE));
            terms->of[axis][at] =
                cell / SIDE * brick_strides[i] * BRICK_VOLUME + cell % SIDE * voxel_strides[i];
        }
    }
}

// The bricks that an instance last wrote to, each under the low bits of its number.
typedef struct recent_bricks {
    uint16_t numbers[RECENT_LIMIT];
    karst_block *blocks[RECENT_LIMIT];
} recent_bricks;

// Gives the mask of those bits. A small model uses little of the table, and so clears little.
static uint32_t forget_bricks(recent_bricks *recent, uint32_t voxel_count) {
    uint32_t count = RECENT_LIMIT;
    while (count / 2 > voxel_count) {
        count /= 2;
    }
    memset(recent->numbers, UINT8_MAX, count * sizeof *recent->numbers);
    return count - 1;
}

static karst_result find_brick(wave *work, karst_int3 cell, karst_block **blocks,
                               karst_error *error) {
    pthread_mutex_lock(&work->lock);
    const karst_result result = karst_model_builder_brick(work->builder, cell, blocks, error);
    pthread_mutex_unlock(&work->lock);
    return result;
}

static karst_result stamp_instance(void *context, size_t index, karst_error *error) {
    wave *work = context;
    const instance *placed = &work->instances[index];
    address_terms terms;
    find_terms(placed, &terms);
    recent_bricks recent;
    const uint32_t mask = forget_bricks(&recent, placed->model->voxel_count);
    const uint8_t *voxel = placed->model->voxels;
    for (uint32_t left = placed->model->voxel_count; left > 0; left--, voxel += VOX_VOXEL_SIZE) {
        if (voxel[3] == KARST_AIR) {
            continue;
        }
        const uint32_t address =
            terms.of[0][voxel[0]] + terms.of[1][voxel[1]] + terms.of[2][voxel[2]];
        const uint32_t number = address / BRICK_VOLUME, slot = number & mask;
        if (recent.numbers[slot] != number) {
            TRY(find_brick(work, cell_of_voxel(placed, voxel), &recent.blocks[slot], error));
            recent.numbers[slot] = (uint16_t)number;
        }
        recent.blocks[slot][address % BRICK_VOLUME] = voxel[3];
    }
    return KARST_OK;
}

static karst_result stamp_wave(wave *work, karst_error *error) {
    static const karst_task_system alone;
    TRY(karst_share_steps(work->voxels < VOXELS_WORTH_SHARING ? &alone : work->tasks, work->count,
                          stamp_instance, work, error));
    work->count = work->voxels = 0;
    return KARST_OK;
}

static bool has_room(const wave *work, karst_box cells) {
    bool fits = work->count < WAVE_LIMIT;
    for (size_t index = 0; fits && index < work->count; index++) {
        fits = box_is_empty(box_intersection(work->instances[index].cells, cells));
    }
    return fits;
}

static karst_result add_instance(void *context, vox_model *model, const vox_transform *placement,
                                 karst_error *error) {
    wave *work = context;
    if (vox_is_empty(model)) {
        return KARST_OK;
    }
    instance placed = {.model = model, .placement = *placement};
    placed.cells = box_union(box_of_voxel(cell_of_voxel(&placed, model->lowest)),
                             box_of_voxel(cell_of_voxel(&placed, model->highest)));
    TRY(has_room(work, placed.cells) ? KARST_OK : stamp_wave(work, error));
    work->instances[work->count++] = placed;
    work->voxels += model->voxel_count;
    return KARST_OK;
}

karst_result karst_vox_stamp_scene(vox_document *document, const karst_task_system *tasks,
                                   karst_model_builder *builder, karst_error *error) {
    wave work = {.tasks = tasks, .builder = builder};
    pthread_mutex_init(&work.lock, NULL);
    karst_result result = karst_vox_walk_scene(document, add_instance, &work, error);
    result = result < 0 ? result : stamp_wave(&work, error);
    pthread_mutex_destroy(&work.lock);
    return result;
}
