// A finished model: what it holds, and finding its bricks.
#include "base/axes.h"
#include "base/coordinates.h"
#include "base/memory.h"
#include "voxel/model_bricks.h"

#include <stdio.h>

typedef struct colour_survey {
    bool is_used[KARST_BLOCK_TYPE_LIMIT];
    karst_block last[ROW_BYTES]; // One that is marked, all through. Most layers have no other.
} colour_survey;

static void mark_colours(const brick *voxels, const brick_bits *filled, colour_survey *colours) {
    for (int y = 0; y < KARST_BRICK_SIZE; y++) {
        const karst_block *layer = brick_layer(voxels, y);
        const uint64_t others = filled->layers[y] & ~equal_in_rows(layer, colours->last);
        if (others) {
            for (int i = 0; i < ROW_BYTES; i++) {
                colours->is_used[layer[i]] = true;
            }
            memset(colours->last, layer[__builtin_ctzll(others)], ROW_BYTES);
        }
    }
}

// Counts a brick's voxels, and gives their bounds within it.
static karst_box survey_brick(const brick_bits *filled, uint64_t *count) {
    uint64_t columns = 0;
    uint32_t xs = 0, ys = 0; // A bit for each coordinate at which there is a voxel.
    for (int y = 0; y < KARST_BRICK_SIZE; y++) {
        columns |= filled->layers[y];
        ys |= (uint32_t)(filled->layers[y] != 0) << y;
        *count += (uint64_t)__builtin_popcountll(filled->layers[y]);
    }
    if (!columns) {
        return (karst_box){0};
    }
    for (int z = 0; z < KARST_BRICK_SIZE; z++) {
        xs |= (uint8_t)(columns >> z * KARST_BRICK_SIZE);
    }
    const uint32_t zs = (uint32_t)used_bytes(columns);
    return (karst_box){{__builtin_ctz(xs), __builtin_ctz(ys), __builtin_ctz(zs)},
                       {32 - __builtin_clz(xs), 32 - __builtin_clz(ys), 32 - __builtin_clz(zs)}};
}

// Fills in the model's info, and drops its empty bricks.
static void survey_model(karst_model *model) {
    karst_model_info *info = &model->info;
    colour_survey colours = {0};
    size_t kept = 0;
    for (size_t index = 0; index < model->brick_count; index++) {
        prefetch_ahead(model, index);
        placed_brick placed = model->bricks[index];
        const brick_bits filled = filled_bits(placed.voxels);
        const karst_box local = survey_brick(&filled, &info->voxels);
        if (box_is_empty(local)) {
            continue;
        }
        mark_colours(placed.voxels, &filled, &colours);
        info->bounds = box_joined(info->bounds, box_moved(local, box_of_brick(placed.at).min));
        placed.bottom = (uint8_t)local.min.y;
        placed.top = (uint8_t)local.max.y;
        model->bricks[kept++] = placed;
    }
    model->brick_count = kept;
    for (int block = 1; block < KARST_BLOCK_TYPE_LIMIT; block++) {
        if (colours.is_used[block]) {
            info->colours++;
            info->is_used[block] = 1;
            model->highest_block = (uint32_t)block;
        }
    }
}

static uint32_t along(karst_int3 at, int axis) {
    return (uint32_t)(axis == AXIS_X ? at.x : axis == AXIS_Y ? at.y : at.z);
}

// One byte of a coordinate, counted from the lowest in the model.
typedef struct sort_key {
    int axis, shift;
    uint32_t lowest;
} sort_key;

static uint8_t digit_of(const placed_brick *placed, sort_key key) {
    return (uint8_t)((along(placed->at, key.axis) - key.lowest) >> key.shift);
}

// Equal ones keep their order.
static void sort_by(sort_key key, const placed_brick *from, size_t count, placed_brick *to) {
    size_t starts[UINT8_MAX + 2] = {0};
    for (size_t index = 0; index < count; index++) {
        starts[digit_of(&from[index], key) + 1]++;
    }
    for (int digit = 0; digit < UINT8_MAX; digit++) {
        starts[digit + 1] += starts[digit];
    }
    for (size_t index = 0; index < count; index++) {
        to[starts[digit_of(&from[index], key)]++] = from[index];
    }
}

// A radix sort, by as many bytes of Y, X and then Z as the bounds need. False if memory runs out.
static bool sort_bricks(karst_model *model) {
    static const int axes[] = {AXIS_Y, AXIS_X, AXIS_Z};
    const karst_box range = box_coarser(model->info.bounds, BRICK_LEVEL);
    placed_brick *spare = NULL;
    if (!MEMORY_RESERVE(&model->allocator, spare, model->brick_count)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        sort_key key = {axes[i], .lowest = along(range.min, axes[i])};
        for (; UINT64_C(1) << key.shift < along(box_size(range), key.axis); key.shift += 8) {
            placed_brick *unsorted = model->bricks;
            sort_by(key, unsorted, model->brick_count, spare);
            model->bricks = spare;
            spare = unsorted;
        }
    }
    memory_release(&model->allocator, spare);
    return true;
}

static void make_table(karst_block_table *table, const karst_palette *palette) {
    table->count = KARST_BLOCK_TYPE_LIMIT;
    table->types[KARST_AIR] = karst_default_blocks()->types[KARST_AIR];
    for (int block = 1; block < KARST_BLOCK_TYPE_LIMIT; block++) {
        char name[sizeof table->types[0].name];
        (void)snprintf(name, sizeof name, "colour%d", block);
        table->types[block] = karst_solid_block(name, palette->colours[block]);
    }
}

bool karst_model_seal(karst_model *model, const karst_palette *palette) {
    model->info.palette = *palette;
    make_table(&model->table, palette);
    survey_model(model);
    model->far = sort_bricks(model) ? karst_model_levels_create(model) : NULL;
    return model->far != NULL;
}

void karst_brick_pages_release(brick_pages *pages, const karst_allocator *allocator) {
    for (size_t page = 0; page < pages->count; page++) {
        memory_release(allocator, pages->pages[page]);
    }
    memory_release(allocator, pages->pages);
}

void karst_model_destroy(karst_model *model) {
    if (model) {
        karst_brick_pages_release(&model->pages, &model->allocator);
        karst_model_levels_destroy(model->far, &model->allocator);
        memory_release(&model->allocator, model->bricks);
        memory_release(&model->allocator, model);
    }
}

const karst_model_info *karst_model_get_info(const karst_model *model) {
    return model ? &model->info : NULL;
}

const karst_block_table *karst_model_get_block_table(const karst_model *model) {
    return model ? &model->table : NULL;
}

size_t karst_model_next_brick(const karst_model *model, karst_box range, size_t from) {
    const sorted_places list = {model->bricks, model->brick_count, sizeof *model->bricks, BY_Z_X_Y};
    return karst_next_place_in(list, range, from);
}

size_t karst_model_next_cell(const model_level *level, karst_box range, size_t from) {
    const sorted_places list = {level->cells, level->count, sizeof *level->cells, BY_Z_X_Y};
    return karst_next_place_in(list, range, from);
}

karst_block karst_model_get_block(const karst_model *model, karst_int3 voxel) {
    if (!model || !box_holds(model->info.bounds, voxel)) {
        return KARST_AIR;
    }
    const size_t index = karst_model_next_brick(model, box_of_voxel(brick_of(voxel)), 0);
    return index < model->brick_count ? *voxel_in_brick(model->bricks[index].voxels, voxel)
                                      : KARST_AIR;
}

karst_model *karst_model_copy_part(const karst_model *model, karst_box range,
                                   const karst_allocator *allocator) {
    karst_model *copy = memory_allocate(allocator, sizeof *copy);
    if (!copy) {
        return NULL;
    }
    *copy = (karst_model){.info = model->info,
                          .table = model->table,
                          .highest_block = model->highest_block,
                          .allocator = *allocator};
    size_t count = 0;
    FOR_EACH_BRICK(index, model, range) {
        count++;
    }
    copy->bricks = memory_allocate(allocator, count * sizeof *copy->bricks);
    copy->pages.pages = memory_allocate(allocator, sizeof *copy->pages.pages);
    brick *page = memory_allocate(allocator, count * sizeof *page);
    if (!copy->bricks || !copy->pages.pages || !page) {
        memory_release(allocator, page);
        karst_model_destroy(copy);
        return NULL;
    }
    copy->pages.pages[copy->pages.count++] = page;
    FOR_EACH_BRICK(index, model, range) {
        placed_brick placed = model->bricks[index];
        placed.voxels = memcpy(page++, placed.voxels, sizeof *page);
        copy->bricks[copy->brick_count++] = placed;
    }
    return copy;
}
