// The model of a stamp, as its bricks, and the block for each palette entry that they use.
#include "base/coordinates.h"
#include "voxel/model_bricks.h"
#include "world/network/message.h"

enum { BRICK_VOLUME = sizeof(brick) };

static const cell_layout brick_layout = {{KARST_BRICK_SIZE, KARST_BRICK_SIZE, KARST_BRICK_SIZE}, 1};

void karst_write_model(stream *wire, const karst_model *model, const karst_block *block_map,
                       karst_simd simd) {
    karst_stream_bytes(wire, &(uint8_t){(uint8_t)model->info.colours}, 1);
    for (uint32_t entry = 1; entry <= model->highest_block; entry++) {
        if (model->info.is_used[entry]) {
            karst_stream_bytes(wire, (uint8_t[]){(uint8_t)entry, block_map[entry]}, 2);
        }
    }
    karst_stream_count(wire, &(uint64_t){model->brick_count}, SIZE_MAX);
    const karst_int3 lowest = brick_of(model->info.bounds.min);
    for (size_t i = 0; i < model->brick_count; i++) {
        const karst_int3 at = model->bricks[i].at;
        uint8_t scratch[2 * BRICK_VOLUME];
        karst_stream_int3(wire, &(karst_int3){at.x - lowest.x, at.y - lowest.y, at.z - lowest.z});
        karst_stream_cells(wire, model->bricks[i].voxels, brick_layout, scratch, simd);
    }
}

static void read_block_map(stream *wire, karst_block *block_map) {
    memset(block_map, KARST_AIR, KARST_BLOCK_TYPE_LIMIT);
    uint8_t count, pair[2];
    for (karst_stream_bytes(wire, &count, 1); count > 0; count--) {
        karst_stream_bytes(wire, pair, sizeof pair);
        block_map[pair[0]] = pair[1];
    }
}

// A model starts at the lowest coordinate, which leaves room for the widest.
static int32_t start_of_brick(int32_t offset) {
    return (offset - KARST_COORDINATE_LIMIT / KARST_BRICK_SIZE) * KARST_BRICK_SIZE;
}

static karst_result read_brick(stream *wire, karst_box allowed, karst_simd simd,
                               karst_model_builder *builder, karst_error *error) {
    karst_int3 at = {0};
    brick cells;
    karst_stream_int3(wire, &at);
    karst_stream_cells(wire, &cells, brick_layout, NULL, simd);
    if (wire->has_failed || !box_holds(allowed, at)) {
        return malformed_edit(error);
    }
    const karst_int3 low = {start_of_brick(at.x), start_of_brick(at.y), start_of_brick(at.z)};
    const karst_box box = box_moved((karst_box){.max = brick_layout.size}, low);
    karst_model_voxel voxels[BRICK_VOLUME];
    size_t count = 0;
    FOR_EACH_IN_BOX (voxel, box) {
        voxels[count] = (karst_model_voxel){voxel, *voxel_in_brick(&cells, voxel)};
        count += voxels[count].block != KARST_AIR;
    }
    return karst_model_builder_add(builder, voxels, count, error);
}

static karst_result read_bricks(stream *wire, int32_t longest, karst_simd simd,
                                karst_model_builder *builder, karst_error *error) {
    const int32_t across = longest / KARST_BRICK_SIZE + 2;
    const karst_box allowed = {.max = {across, across, across}};
    // More bricks than there are places would take time that the sender's size limit should bound.
    const double places = (double)across * across * across;
    uint64_t count = 0;
    karst_stream_count(wire, &count, places < (double)wire->size ? (uint64_t)places : wire->size);
    for (uint64_t i = 0; i < count; i++) {
        TRY(read_brick(wire, allowed, simd, builder, error));
    }
    return count > 0 ? KARST_OK : malformed_edit(error);
}

karst_result karst_read_model(stream *wire, int32_t longest, const karst_allocator *allocator,
                              karst_simd simd, karst_model **model, karst_block *block_map,
                              karst_error *error) {
    read_block_map(wire, block_map);
    karst_model_builder *builder;
    TRY(karst_model_builder_create(allocator, &builder, error));
    karst_result result = read_bricks(wire, longest, simd, builder, error);
    if (result == KARST_OK) {
        result = karst_model_builder_finish(builder, &(karst_palette){0}, model, error);
    }
    karst_model_builder_destroy(builder);
    return result;
}
