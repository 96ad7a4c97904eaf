// A finished model: what it holds, and finding its bricks.
#include "base/coordinates.h"
#include "base/memory.h"
#include "voxel/model_bricks.h"

#include <stdio.h>

static void mark_colours(const brick *voxels, bool *colours_used) {
    uint64_t last = 0; // Most rows repeat the one before.
    for (int y = 0; y < KARST_BRICK_SIZE; y++) {
        for (int z = 0; z < KARST_BRICK_SIZE; z++) {
            const uint64_t row = brick_row(voxels, y, z);
            for (int x = 0; row != last && x < KARST_BRICK_SIZE; x++) {
                colours_used[voxels->rows[y][z][x]] = true;
            }
            last = row;
        }
    }
}

// Counts a brick's voxels, and gives their bounds within it.
static karst_box survey_brick(const brick *voxels, uint64_t *count) {
    const brick_bits filled = filled_bits(voxels);
    uint64_t columns = 0;
    uint32_t xs = 0, ys = 0; // A bit for each coordinate at which there is a voxel.
    for (int y = 0; y < KARST_BRICK_SIZE; y++) {
        columns |= filled.layers[y];
        ys |= (uint32_t)(filled.layers[y] != 0) << y;
        *count += (uint64_t)__builtin_popcountll(filled.layers[y]);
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
    bool colours_used[KARST_BLOCK_TYPE_LIMIT] = {0};
    size_t kept = 0;
    for (size_t index = 0; index < model->brick_count; index++) {
        prefetch_ahead(model, index);
        placed_brick placed = model->bricks[index];
        const karst_box local = survey_brick(placed.voxels, &info->voxels);
        if (box_is_empty(local)) {
            continue;
        }
        mark_colours(placed.voxels, colours_used);
        info->bounds = box_joined(info->bounds, box_moved(local, box_of_brick(placed.at).min));
        placed.bottom = (uint8_t)local.min.y;
        placed.top = (uint8_t)local.max.y;
        model->bricks[kept++] = placed;
    }
    model->brick_count = kept;
    for (int block = 1; block < KARST_BLOCK_TYPE_LIMIT; block++) {
        if (colours_used[block]) {
            info->colours++;
            info->is_used[block] = 1;
            model->highest_block = (uint32_t)block;
        }
    }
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
    if (model->brick_count) {
        qsort(model->bricks, model->brick_count, sizeof *model->bricks, compare_placed);
    }
    return karst_model_make_levels(model);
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
        for (int32_t level = BRICK_LEVEL; level <= KARST_LEVEL_LIMIT; level++) {
            memory_release(&model->allocator, model->levels[level].cells);
        }
        memory_release(&model->allocator, model->fine_cells);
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
