// A grid is meshed as tiles the size of chunks, a batch at a time, so no limit of the device's
// bounds its size.
#include "terrain/region.h"
#include "voxel/ground.h"
#include "vulkan/mesher/mesher.h"

#include <inttypes.h>

typedef struct tiling {
    karst_gpu_mesher *mesher;
    const karst_grid *grid;
    float iso;
    karst_int3 across;
    int32_t count;
} tiling;

static int32_t tiles_across(int32_t samples) {
    return samples < 2 ? 0 : (samples - 2) / KARST_CHUNK_SIZE + 1;
}

// Leaves the mesher holding one counted batch, of the tiles from `first` on.
static karst_result count_batch(const tiling *tiles, int32_t first, karst_error *error) {
    karst_gpu_mesher *mesher = tiles->mesher;
    const karst_int3 across = tiles->across;
    mesh_batch *batch;
    karst_gpu_mesher_clear(mesher);
    TRY(karst_gpu_mesher_open_batch(mesher, &batch, error));
    for (int32_t tile = first; tile < tiles->count && batch->count < BATCH_LIMIT; tile++) {
        const karst_int3 start = {tile % across.x * KARST_CHUNK_SIZE,
                                  tile / across.x / across.z * KARST_CHUNK_SIZE,
                                  tile / across.x % across.z * KARST_CHUNK_SIZE};
        karst_batch_add_tile(batch, tiles->grid, tiles->iso, start);
        mesher->count++;
    }
    TRY(karst_batch_submit_count(batch, error));
    return karst_commands_wait(mesher->device, &batch->commands, error);
}

static karst_result measure(const tiling *tiles, karst_buffer_mesh *mesh, karst_error *error) {
    uint64_t vertices = 0, indices = 0;
    for (int32_t first = 0; first < tiles->count; first += BATCH_LIMIT) {
        TRY(count_batch(tiles, first, error));
        for (uint32_t i = 0; i < tiles->mesher->count; i++) {
            const surface_size size = karst_batch_size(tiles->mesher->batches[0], i);
            vertices += size.vertex_count;
            indices += size.index_count;
        }
        if (indices > UINT32_MAX || vertices > UINT32_MAX) {
            return FAIL(error, KARST_ERROR_LIMIT,
                        "the grid's mesh is too large for 32-bit indices");
        }
    }
    const surface_size size = {(uint32_t)vertices, (uint32_t)indices};
    *mesh = (karst_buffer_mesh){size.vertex_count, size.index_count, surface_vertex_bytes(size),
                                surface_bytes(size)};
    return KARST_OK;
}

// Adds the counted batch to the `written` part of the mesh.
static karst_result write_batch(karst_gpu_mesher *mesher, karst_buffer_range target,
                                uint64_t index_offset, surface_size *written, karst_error *error) {
    mesh_batch *batch = mesher->batches[0];
    for (uint32_t i = 0, base = written->vertex_count; i < batch->count; i++) {
        batch->jobs[i].index_base = base;
        base += karst_batch_size(batch, i).vertex_count;
    }
    TRY(karst_gpu_mesher_write(mesher, 0, error));
    TRY(karst_commands_begin(mesher->device, &mesher->copies, error));
    karst_memory_barrier(mesher->copies.buffer, USE_ANY, USE_COPY_TARGET);
    for (uint32_t i = 0; i < batch->count; i++) {
        const surface_size size = karst_batch_size(batch, i);
        const pool_span span = mesher->spans[i];
        const VkBufferCopy regions[] = {
            {span.bytes.offset, target.offset + surface_vertex_bytes(*written),
             surface_vertex_bytes(size)},
            {span.bytes.offset + surface_vertex_bytes(size),
             target.offset + index_offset + surface_index_bytes(*written),
             surface_index_bytes(size)}};
        if (size.index_count > 0) {
            vkCmdCopyBuffer(mesher->copies.buffer, pool_buffer(&mesher->meshes, span),
                            target.buffer, COUNT_OF(regions), regions);
        }
        written->vertex_count += size.vertex_count;
        written->index_count += size.index_count;
    }
    return karst_gpu_mesher_finish_copies(mesher, USE_ANY, error);
}

static karst_result write_all(const tiling *tiles, karst_buffer_range target, uint64_t index_offset,
                              karst_error *error) {
    surface_size written = {0};
    for (int32_t first = 0; first < tiles->count; first += BATCH_LIMIT) {
        // A lone batch is still there from being measured.
        if (tiles->count > BATCH_LIMIT) {
            TRY(count_batch(tiles, first, error));
        }
        TRY(write_batch(tiles->mesher, target, index_offset, &written, error));
    }
    return KARST_OK;
}

static karst_result mesh_tiles(const tiling *tiles, karst_buffer_range target,
                               karst_buffer_mesh *mesh, karst_error *error) {
    karst_buffer_mesh needed;
    TRY(measure(tiles, &needed, error));
    if (needed.size > target.size) {
        *mesh = needed;
        return FAIL(error, KARST_ERROR_LIMIT,
                    "the mesh needs %" PRIu64 " bytes, but the buffer has %" PRIu64, needed.size,
                    target.size);
    }
    TRY(write_all(tiles, target, needed.index_offset, error));
    *mesh = needed;
    return KARST_OK;
}

karst_result karst_gpu_mesh_grid(karst_gpu_mesher *mesher, const karst_grid *grid, float iso,
                                 karst_buffer_range target, karst_buffer_mesh *mesh,
                                 karst_error *error) {
    REQUIRE(mesh, error, "the place for the mesh is NULL");
    *mesh = (karst_buffer_mesh){0};
    REQUIRE(mesher && grid, error, "the mesher or the grid is NULL");
    REQUIRE(target.buffer || target.size == 0, error, "the range has a size but no buffer");
    REQUIRE(target.offset % 4 == 0, error, "the range's offset must be a multiple of 4");
    TRY(check_iso(iso, error));
    TRY(check_lattice(&grid->region, error));
    const karst_int3 size = grid->region.size;
    const karst_int3 across = {tiles_across(size.x), tiles_across(size.y), tiles_across(size.z)};
    const tiling tiles = {mesher, grid, iso, across,
                          (int32_t)((int64_t)across.x * across.y * across.z)};
    REQUIRE(grid->samples || tiles.count == 0, error, "the grid's samples are NULL");
    const karst_result result = mesh_tiles(&tiles, target, mesh, error);
    karst_gpu_mesher_clear(mesher);
    return result;
}
