// Models in a file: as its terrain, or as its structures.
#include "base/coordinates.h"
#include "base/memory.h"
#include "io/save/terrain/looks.h"
#include "io/save/terrain/pieces.h"
#include "io/save/terrain/plan.h"
#include "voxel/model_bricks.h"

#include <stdio.h>

// All part of the format.
enum { BRICK_LIMIT = 1 << 24, PLACE_BYTES = 12, BRICK_BYTES = PLACE_BYTES + 8 * 8 * 8 };
_Static_assert(PLACE_BYTES + sizeof(brick) == BRICK_BYTES, "bricks are saved as they are held");

typedef struct model_head {
    char name[sizeof "model4294967295"];
    uint32_t brick_count;
    karst_palette palette;
} model_head;

static void walk_head(walker *walk, void *item) {
    model_head *head = item;
    karst_walk_count(walk, "number of bricks", &head->brick_count, BRICK_LIMIT);
    karst_walk_palette(walk, &head->palette);
}

static layout layout_of(model_head *head, uint32_t index) {
    (void)snprintf(head->name, sizeof head->name, "model%u", index);
    return (layout){head->name, walk_head};
}

static piece_run bricks_of(shelf *from, const model_head *head) {
    return (piece_run){from, head->name, .length = (uint64_t)head->brick_count * BRICK_BYTES};
}

static karst_result write_bricks(piece_run *run, const void *item, karst_error *error) {
    const karst_model *model = item;
    for (size_t index = 0; index < model->brick_count; index++) {
        const placed_brick *placed = &model->bricks[index];
        uint8_t place[PLACE_BYTES];
        store_little_endian(place, (uint32_t)placed->at.x, 4);
        store_little_endian(place + 4, (uint32_t)placed->at.y, 4);
        store_little_endian(place + 8, (uint32_t)placed->at.z, 4);
        TRY(karst_pieces_write(run, place, sizeof place, error));
        TRY(karst_pieces_write(run, placed->voxels, sizeof *placed->voxels, error));
    }
    return KARST_OK;
}

karst_result karst_models_put(shelf *from, const plan *terrain, karst_error *error) {
    for (uint32_t index = 0; index < terrain->models.count; index++) {
        const karst_model *model = terrain->models.items[index];
        if (model->brick_count > BRICK_LIMIT) {
            return FAIL(error, KARST_ERROR_LIMIT, "a saved model has at most %d bricks",
                        BRICK_LIMIT);
        }
        model_head head = {.brick_count = (uint32_t)model->brick_count, model->info.palette};
        TRY(karst_fields_put(from, layout_of(&head, index), &head, error));
        TRY(karst_pieces_put(bricks_of(from, &head), write_bricks, model, error));
    }
    return KARST_OK;
}

static karst_result read_brick(piece_run *run, karst_model_builder *builder, karst_error *error) {
    uint8_t bytes[BRICK_BYTES];
    TRY(karst_pieces_read(run, bytes, sizeof bytes, error));
    const karst_int3 at = {(int32_t)load_little_endian(bytes, 4),
                           (int32_t)load_little_endian(bytes + 4, 4),
                           (int32_t)load_little_endian(bytes + 8, 4)};
    if (!box_holds(box_coarser(all_coordinates(), BRICK_LEVEL), at)) {
        return FAIL(error, KARST_ERROR_FORMAT, "its %s lies past the coordinate limit", run->name);
    }
    karst_block *blocks;
    TRY(karst_model_builder_brick(builder, box_of_brick(at).min, &blocks, error));
    memcpy(blocks, bytes + PLACE_BYTES, sizeof(brick));
    return KARST_OK;
}

static karst_result get_model(shelf *from, uint32_t index, karst_model_builder *builder,
                              karst_model **model, karst_error *error) {
    model_head head = {0};
    TRY(karst_fields_get(from, layout_of(&head, index), &head, error));
    piece_run run = bricks_of(from, &head);
    while (run.at < run.length) {
        TRY(read_brick(&run, builder, error));
    }
    return karst_model_builder_finish(builder, &head.palette, model, error);
}

karst_result karst_models_get(shelf *from, plan *terrain, karst_error *error) {
    karst_model_builder *builder;
    karst_result result = karst_model_builder_create(&from->allocator, &builder, error);
    for (uint32_t index = 0; index < terrain->models.count && result == KARST_OK; index++) {
        karst_model *model = NULL;
        result = get_model(from, index, builder, &model, error);
        terrain->models.items[index] = model;
    }
    karst_model_builder_destroy(builder);
    return result;
}

bool karst_same_voxels(const karst_model *a, const karst_model *b) {
    bool same = a->brick_count == b->brick_count;
    for (size_t index = 0; same && a != b && index < a->brick_count; index++) {
        same = compare_places(a->bricks[index].at, b->bricks[index].at) == 0 &&
               memcmp(a->bricks[index].voxels, b->bricks[index].voxels, sizeof(brick)) == 0;
    }
    return same;
}

uint32_t karst_models_add(model_list *models, const karst_model *model) {
    for (uint32_t index = 0; index < models->count; index++) {
        const karst_model *held = models->items[index];
        if (same_palette(&held->info.palette, &model->info.palette) &&
            karst_same_voxels(held, model)) {
            return index;
        }
    }
    models->items[models->count] = model;
    return models->count++;
}

static bool recognise_model(const karst_generator *generator, plan *terrain) {
    const karst_model *model = generator->context;
    if (!karst_same_generator(generator, karst_generator_model(model, KARST_LAYER_BLOCKS)) &&
        !karst_same_generator(generator, karst_generator_model(model, KARST_LAYER_GROUND))) {
        return false;
    }
    karst_models_add(&terrain->models, model);
    return true;
}

static karst_generator generator_of_model(const plan *terrain) {
    const karst_model *model = terrain->models.items[0];
    return karst_generator_model(model, terrain->layers);
}

// It has no settings.
static void walk_model(walker *walk, plan *terrain) {
    if (walk->mode == WALK_READ) {
        terrain->models.count = 1;
    }
}

static karst_result compare_model(const plan *saved, const plan *asked, karst_error *error) {
    REQUIRE(karst_same_voxels(saved->models.items[0], asked->models.items[0]), error,
            "the model has other voxels in the file");
    return KARST_OK;
}

const kind_rules karst_model_rules = {recognise_model,  generator_of_model, walk_model,
                                      karst_models_put, karst_models_get,   compare_model};
