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
    size_t next[KARST_SIDE_COUNT];
} neighbour_search;

static brick_bits bits_beside(neighbour_search *search, int side, karst_int3 place) {
    const karst_model *model = search->model;
    for (size_t *next = &search->next[side]; *next < model->brick_count; ++*next) {
        const int order = compare_places(model->bricks[*next].at, place);
        if (order >= 0) {
            return order == 0 ? filled_bits(model->bricks[*next].voxels) : (brick_bits){0};
        }
    }
    return (brick_bits){0};
}

// The voxels of a brick that have air over them, and those that have air beside them.
typedef struct open_voxels {
    brick_bits over, beside;
} open_voxels;

// Bricks must be asked about in order.
static open_voxels find_open(neighbour_search *search, karst_int3 at, const uint64_t *own) {
    const uint64_t low_x = 0x0101010101010101U, high_x = low_x << 7;
    const int32_t x = at.x, y = at.y, z = at.z;
    const brick_bits west = bits_beside(search, KARST_SIDE_NEG_X, (karst_int3){x - 1, y, z});
    const brick_bits east = bits_beside(search, KARST_SIDE_POS_X, (karst_int3){x + 1, y, z});
    const brick_bits north = bits_beside(search, KARST_SIDE_NEG_Z, (karst_int3){x, y, z - 1});
    const brick_bits south = bits_beside(search, KARST_SIDE_POS_Z, (karst_int3){x, y, z + 1});
    const brick_bits above = bits_beside(search, KARST_SIDE_POS_Y, (karst_int3){x, y + 1, z});
    open_voxels open;
    for (int i = 0; i < SIDE; i++) {
        const uint64_t walled = ((own[i] << 1 & ~low_x) | (west.layers[i] & high_x) >> 7) &
                                ((own[i] >> 1 & ~high_x) | (east.layers[i] & low_x) << 7) &
                                (own[i] << 8 | north.layers[i] >> 56) &
                                (own[i] >> 8 | south.layers[i] << 56);
        open.beside.layers[i] = own[i] & ~walled;
        open.over.layers[i] = own[i] & ~(i + 1 < SIDE ? own[i + 1] : above.layers[0]);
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

static void summarise_bricks(const karst_model *model) {
    model_level *level = &model->far->levels[BRICK_LEVEL];
    level->count = model->brick_count;
    neighbour_search search = {.model = model};
    for (size_t i = 0; i < level->count; i++) {
        prefetch_ahead(model, i);
        const placed_brick *placed = &model->bricks[i];
        const brick_bits filled = filled_bits(placed->voxels);
        const brick_survey survey = {placed->voxels, &filled,
                                     find_open(&search, placed->at, filled.layers),
                                     &model->far->fine_cells[i]};
        level->cells[i] = is_buried(&survey) ? summarise_buried(&survey)
                                             : summarise(&survey, BRICK_LEVEL, (karst_int3){0});
        level->cells[i].at = placed->at;
    }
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

// Its cells follow those of the level below, where there is room for as many again.
static model_level level_above(model_level below, int32_t level) {
    model_cell *cells = below.cells + below.count;
    for (size_t i = 0; i < below.count; i++) {
        const model_cell child = below.cells[i];
        cells[i] =
            (model_cell){coarser(child.at, 1), child.block,
                         (uint16_t)(child.top + ((child.at.y & 1) << (level - 1))), child.exposure};
    }
    qsort(cells, below.count, sizeof *cells, compare_children);
    size_t count = 0;
    for (size_t first = 0, end = 0; first < below.count; first = end) {
        const karst_int3 at = cells[first].at;
        while (end < below.count && int3_equal(cells[end].at, at)) {
            end++;
        }
        cells[count] = parent_of(cells + first, (int)(end - first));
        cells[count++].at = at;
    }
    return (model_level){cells, count};
}

static void make_levels(void *context) {
    const karst_model *model = context;
    summarise_bricks(model);
    for (int32_t level = BRICK_LEVEL + 1; level <= KARST_LEVEL_LIMIT; level++) {
        model->far->levels[level] = level_above(model->far->levels[level - 1], level);
    }
}

const model_levels *karst_model_levels(const karst_model *model) {
    once_run(&model->far->made, make_levels, (void *)model);
    return model->far;
}

// A level has no more cells than there are bricks, nor than fit the bounds.
static size_t room_for_cells(const karst_model *model) {
    size_t room = model->brick_count;
    for (int32_t level = BRICK_LEVEL; level < KARST_LEVEL_LIMIT; level++) {
        const karst_int3 size = box_size(box_coarser(model->info.bounds, level));
        const double fitting = (double)size.x * size.y * size.z;
        room += fitting < (double)model->brick_count ? (size_t)fitting : model->brick_count;
    }
    return room;
}

model_levels *karst_model_levels_create(const karst_model *model) {
    const karst_allocator *allocator = &model->allocator;
    model_levels *far = memory_allocate_zeroed(allocator, sizeof *far);
    if (!far) {
        return NULL;
    }
    once_start(&far->made);
    if (!MEMORY_RESERVE(allocator, far->fine_cells, model->brick_count) ||
        !MEMORY_RESERVE(allocator, far->levels[BRICK_LEVEL].cells, room_for_cells(model))) {
        karst_model_levels_destroy(far, allocator);
        return NULL;
    }
    return far;
}

void karst_model_levels_destroy(model_levels *far, const karst_allocator *allocator) {
    if (far) {
        once_finish(&far->made);
        memory_release(allocator, far->levels[BRICK_LEVEL].cells);
        memory_release(allocator, far->fine_cells);
        memory_release(allocator, far);
    }
}
