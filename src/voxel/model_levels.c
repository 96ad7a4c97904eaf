// A model's cells at every level. A cell is filled up to its highest voxel, so that thin walls and
// small parts still show, with the block that has the most faces open to the top and the sides.
#include "base/coordinates.h"
#include "base/memory.h"
#include "voxel/model_bricks.h"

enum { SIDE = KARST_BRICK_SIZE, CHILD_LIMIT = 8 };

// Where the search for the neighbour on each side has got to. Bricks are sorted, so their
// neighbours on one side come in order too.
typedef struct neighbour_search {
    const karst_model *model;
    const brick_bits *filled;
    size_t next[KARST_SIDE_COUNT];
} neighbour_search;

static const uint64_t *layers_beside(neighbour_search *search, int side, karst_int3 place) {
    static const brick_bits none;
    const karst_model *model = search->model;
    for (size_t *next = &search->next[side]; *next < model->brick_count; ++*next) {
        const int order = compare_places(model->bricks[*next].at, place);
        if (order >= 0) {
            return order == 0 ? search->filled[*next].layers : none.layers;
        }
    }
    return none.layers;
}

// The voxels of a brick that have air over them, and those that have air beside them.
typedef struct open_voxels {
    brick_bits over, beside;
} open_voxels;

// Bricks must be asked about in order.
static open_voxels find_open(neighbour_search *search, size_t index) {
    const uint64_t low_x = 0x0101010101010101U, high_x = low_x << 7;
    const karst_int3 at = search->model->bricks[index].at;
    const int32_t x = at.x, y = at.y, z = at.z;
    const uint64_t *own = search->filled[index].layers;
    const uint64_t *west = layers_beside(search, KARST_SIDE_NEG_X, (karst_int3){x - 1, y, z});
    const uint64_t *east = layers_beside(search, KARST_SIDE_POS_X, (karst_int3){x + 1, y, z});
    const uint64_t *north = layers_beside(search, KARST_SIDE_NEG_Z, (karst_int3){x, y, z - 1});
    const uint64_t *south = layers_beside(search, KARST_SIDE_POS_Z, (karst_int3){x, y, z + 1});
    const uint64_t *above = layers_beside(search, KARST_SIDE_POS_Y, (karst_int3){x, y + 1, z});
    open_voxels open;
    for (int i = 0; i < SIDE; i++) {
        const uint64_t walled = ((own[i] << 1 & ~low_x) | (west[i] & high_x) >> 7) &
                                ((own[i] >> 1 & ~high_x) | (east[i] & low_x) << 7) &
                                (own[i] << 8 | north[i] >> 56) & (own[i] >> 8 | south[i] << 56);
        open.beside.layers[i] = own[i] & ~walled;
        open.over.layers[i] = own[i] & ~(i + 1 < SIDE ? own[i + 1] : above[0]);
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

static bool is_buried(const brick_survey *survey) {
    uint64_t showing = 0;
    for (int y = 0; y < SIDE; y++) {
        showing |= ~survey->filled->layers[y] | survey->open.over.layers[y] |
                   survey->open.beside.layers[y];
    }
    return showing == 0;
}

// What `summarise` gives a brick that is full and has nothing on show: each cell's first voxel.
static model_cell summarise_buried(const brick_survey *survey) {
    int32_t index = 0;
    for (int32_t step = 2; step < SIDE; step *= 2) {
        for (int32_t y = 0; y < SIDE; y += step) {
            for (int32_t z = 0; z < SIDE; z += step) {
                for (int32_t x = 0; x < SIDE; x += step, index++) {
                    survey->cells->blocks[index] = survey->voxels->rows[y][z][x];
                    survey->cells->tops[index] = (uint8_t)step;
                }
            }
        }
    }
    return (model_cell){.block = survey->voxels->rows[0][0][0], .top = SIDE};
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
        prefetch_ahead(model, i);
        filled[i] = filled_bits(model->bricks[i].voxels);
    }
    neighbour_search search = {.model = model, .filled = filled};
    for (size_t i = 0; i < level->count; i++) {
        prefetch_ahead(model, i);
        const brick_survey survey = {model->bricks[i].voxels, &filled[i], find_open(&search, i),
                                     &model->fine_cells[i]};
        level->cells[i] = is_buried(&survey) ? summarise_buried(&survey)
                                             : summarise(&survey, BRICK_LEVEL, (karst_int3){0});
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
        scratch[i] =
            (model_cell){coarser(child.at, 1), child.block,
                         (uint16_t)(child.top + ((child.at.y & 1) << (level - 1))), child.exposure};
    }
    qsort(scratch, below->count, sizeof *scratch, compare_children);
    model_level *made = &model->levels[level];
    for (size_t first = 0, end = 0; first < below->count; first = end) {
        const karst_int3 at = scratch[first].at;
        while (end < below->count && int3_equal(scratch[end].at, at)) {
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
