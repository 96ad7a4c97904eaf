// A model's cells at every level. A cell is filled up to its highest voxel, so that thin walls and
// small parts still show, with the block that has the most faces open to the top and the sides.
#include "base/coordinates.h"
#include "base/memory.h"
#include "voxel/model_bricks.h"

enum { SIDE = KARST_BRICK_SIZE, CHILD_LIMIT = 8 };

// Bit z * 8 + x of layers[y].
typedef struct brick_bits {
    uint64_t layers[SIDE];
} brick_bits;

static brick_bits filled_bits(const brick *voxels) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7FU;
    brick_bits filled = {0};
    for (int y = 0; y < SIDE; y++) {
        for (int z = 0; z < SIDE; z++) {
            uint64_t row;
            memcpy(&row, voxels->rows[y][z], sizeof row);
            // The sum carries into the top bit of a byte that is not 0; the product gathers those.
            const uint64_t marks = (((row & low_bits) + low_bits) | row) & ~low_bits;
            filled.layers[y] |= marks * 0x0002040810204081U >> 56 << z * SIDE;
        }
    }
    return filled;
}

static const brick_bits *bits_beside(const karst_model *model, const brick_bits *all, karst_int3 at,
                                     karst_int3 by) {
    static const brick_bits none;
    const size_t index = karst_model_next_brick(model, box_moved(box_of_voxel(at), by), 0);
    return index < model->brick_count ? &all[index] : &none;
}

// The voxels of a brick that have air over them, and those that have air beside them.
typedef struct open_voxels {
    brick_bits over, beside;
} open_voxels;

static open_voxels find_open(const karst_model *model, const brick_bits *all, size_t index) {
    const uint64_t low_x = 0x0101010101010101U, high_x = low_x << 7;
    const karst_int3 at = model->bricks[index].at;
    const uint64_t *own = all[index].layers;
    const uint64_t *west = bits_beside(model, all, at, (karst_int3){-1, 0, 0})->layers;
    const uint64_t *east = bits_beside(model, all, at, (karst_int3){1, 0, 0})->layers;
    const uint64_t *north = bits_beside(model, all, at, (karst_int3){0, 0, -1})->layers;
    const uint64_t *south = bits_beside(model, all, at, (karst_int3){0, 0, 1})->layers;
    const uint64_t *above = bits_beside(model, all, at, (karst_int3){0, 1, 0})->layers;
    open_voxels open;
    for (int y = 0; y < SIDE; y++) {
        const uint64_t walled = ((own[y] << 1 & ~low_x) | (west[y] & high_x) >> 7) &
                                ((own[y] >> 1 & ~high_x) | (east[y] & low_x) << 7) &
                                (own[y] << 8 | north[y] >> 56) & (own[y] >> 8 | south[y] << 56);
        open.beside.layers[y] = own[y] & ~walled;
        open.over.layers[y] = own[y] & ~(y + 1 < SIDE ? own[y + 1] : above[0]);
    }
    return open;
}

// The cell that holds some children, none of them air, whose tops are from its own floor.
static model_cell parent_of(const model_cell *children, int count) {
    model_cell parent = {.exposure = -1};
    for (int i = 0; i < count; i++) {
        parent.top = children[i].top > parent.top ? children[i].top : parent.top;
        if (children[i].block == parent.block) {
            continue;
        }
        float exposure = 0;
        for (int k = i; k < count; k++) {
            exposure += children[k].block == children[i].block ? children[k].exposure : 0;
        }
        if (exposure > parent.exposure) {
            parent.block = children[i].block;
            parent.exposure = exposure;
        }
    }
    return parent;
}

typedef struct brick_survey {
    const brick *voxels;
    const brick_bits *filled;
    open_voxels open;
    brick_cells *cells;
} brick_survey;

// The cell of level 1 whose lowest voxel is at `corner`. A top counts for twice a side.
static model_cell smallest_cell(const brick_survey *survey, karst_int3 corner) {
    model_cell children[CHILD_LIMIT];
    int count = 0;
    for (int32_t y = corner.y; y < corner.y + 2; y++) {
        const uint64_t square = UINT64_C(0x0303) << (corner.z * SIDE + corner.x);
        for (uint64_t bits = survey->filled->layers[y] & square; bits; bits &= bits - 1) {
            const int bit = __builtin_ctzll(bits);
            const uint64_t faces = 2 * (survey->open.over.layers[y] >> bit & 1) +
                                   (survey->open.beside.layers[y] >> bit & 1);
            children[count++] =
                (model_cell){.block = survey->voxels->rows[y][bit / SIDE][bit % SIDE],
                             .top = (uint16_t)(y - corner.y + 1),
                             .exposure = (float)faces};
        }
    }
    return parent_of(children, count);
}

// Works out a cell of a brick from its children, which it records.
// NOLINTNEXTLINE(misc-no-recursion): a brick has three levels.
static model_cell summarise(const brick_survey *survey, int32_t level, karst_int3 at) {
    if (level == 1) {
        return smallest_cell(survey, (karst_int3){2 * at.x, 2 * at.y, 2 * at.z});
    }
    const int32_t side = SIDE >> (level - 1);
    model_cell children[CHILD_LIMIT];
    int count = 0;
    for (int32_t i = 0; i < CHILD_LIMIT; i++) {
        const karst_int3 place = {2 * at.x + (i & 1), 2 * at.y + (i >> 2), 2 * at.z + (i >> 1 & 1)};
        const int32_t index =
            first_brick_cell(level - 1) + (place.y * side + place.z) * side + place.x;
        model_cell child = summarise(survey, level - 1, place);
        survey->cells->blocks[index] = child.block;
        survey->cells->tops[index] = (uint8_t)child.top;
        child.top = (uint16_t)(child.top + ((i >> 2) << (level - 1)));
        children[count] = child;
        count += child.block != KARST_AIR;
    }
    return parent_of(children, count);
}

static bool summarise_bricks(karst_model *model) {
    model_level *level = &model->levels[BRICK_LEVEL];
    level->count = model->brick_count;
    if (!MEMORY_RESERVE(&model->allocator, model->fine_cells, level->count) ||
        !MEMORY_RESERVE(&model->allocator, level->cells, level->count)) {
        return false;
    }
    brick_bits *filled = memory_allocate(&model->allocator, level->count * sizeof *filled);
    if (!filled) {
        return false;
    }
    for (size_t i = 0; i < level->count; i++) {
        filled[i] = filled_bits(model->bricks[i].voxels);
    }
    for (size_t i = 0; i < level->count; i++) {
        const brick_survey survey = {model->bricks[i].voxels, &filled[i],
                                     find_open(model, filled, i), &model->fine_cells[i]};
        level->cells[i] = summarise(&survey, BRICK_LEVEL, (karst_int3){0});
        level->cells[i].at = model->bricks[i].at;
    }
    memory_release(&model->allocator, filled);
    return true;
}

// Siblings in the order of their tops and blocks, so that ties do not depend on how qsort works.
static int compare_children(const void *a, const void *b) {
    const model_cell *first = a, *second = b;
    const int by_place = compare_places(first->at, second->at);
    if (by_place != 0 || first->top != second->top) {
        return by_place != 0 ? by_place : second->top - first->top;
    }
    return first->block != second->block
               ? first->block - second->block
               : (first->exposure > second->exposure) - (first->exposure < second->exposure);
}

// `scratch` has room for the cells of the level below.
static bool make_level(karst_model *model, int32_t level, model_cell *scratch) {
    const model_level *below = &model->levels[level - 1];
    for (size_t i = 0; i < below->count; i++) {
        const model_cell child = below->cells[i];
        scratch[i] = (model_cell){{child.at.x >> 1, child.at.y >> 1, child.at.z >> 1},
                                  child.block,
                                  (uint16_t)(child.top + ((child.at.y & 1) << (level - 1))),
                                  child.exposure};
    }
    qsort(scratch, below->count, sizeof *scratch, compare_children);
    model_level *made = &model->levels[level];
    for (size_t first = 0, end = 0; first < below->count; first = end) {
        const karst_int3 at = scratch[first].at;
        while (end < below->count && compare_places(scratch[end].at, at) == 0) {
            end++;
        }
        scratch[made->count] = parent_of(scratch + first, (int)(end - first));
        scratch[made->count++].at = at;
    }
    if (!MEMORY_RESERVE(&model->allocator, made->cells, made->count)) {
        return false;
    }
    memcpy(made->cells, scratch, made->count * sizeof *scratch);
    return true;
}

bool karst_model_make_levels(karst_model *model) {
    model_cell *scratch = NULL;
    bool fits =
        summarise_bricks(model) && MEMORY_RESERVE(&model->allocator, scratch, model->brick_count);
    for (int32_t level = BRICK_LEVEL + 1; fits && level <= KARST_LEVEL_LIMIT; level++) {
        fits = make_level(model, level, scratch);
    }
    memory_release(&model->allocator, scratch);
    return fits;
}
