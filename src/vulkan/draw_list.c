#include "vulkan/draw_list.h"

enum {
    QUADS_PER_DRAW = 1 << 14, // As many as 16-bit indices reach.
    DRAWS_PER_RUN = 65535,    // As many as every device takes in one call.
};

karst_result karst_draw_list_create(storage *store, draw_list *list, karst_error *error) {
    static const uint8_t corners[6] = {0, 1, 2, 2, 1, 3};
    void *memory;
    TRY(karst_storage_add(store, QUADS_PER_DRAW * COUNT_OF(corners) * sizeof(uint16_t),
                          &list->indices, &memory, error));
    uint16_t *index = memory;
    for (uint32_t quad = 0; quad < QUADS_PER_DRAW; quad++) {
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            *index++ = (uint16_t)(4 * quad + corners[i]);
        }
    }
    return KARST_OK;
}

void karst_draw_list_destroy(const karst_allocator *allocator, draw_list *list) {
    memory_release(allocator, list->chunks);
    memory_release(allocator, list->runs);
}

static void extend_runs(draw_list *list, uint32_t page) {
    const uint32_t count = list->run_count;
    if (count == 0 || list->runs[count - 1].page != page ||
        list->runs[count - 1].count == DRAWS_PER_RUN) {
        list->runs[list->run_count++] = (draw_run){page, 0};
    }
    list->runs[list->run_count - 1].count++;
}

static void add_side(draw_list *list, draw_record *records, const visible_chunk *chunk,
                     uint32_t side) {
    const chunk_mesh *mesh = chunk->mesh;
    const pool_span span = mesh->blocks.resident;
    const uint32_t first_quad = (uint32_t)(span.bytes.offset / sizeof(karst_quad));
    const draw_instance instance = {
        .chunk_corner = {chunk->corner[0], chunk->corner[1], chunk->corner[2]},
        .side = side,
        .first_face = (first_quad + chunk_quad_count(mesh)) * 2,
    };
    // Not an offset of the binding, which lavapipe 22 ignores in indirect draws.
    const uint32_t first_index = (uint32_t)(list->indices.resident.bytes.offset / sizeof(uint16_t));
    const uint32_t end = mesh->side_starts[side + 1];
    for (uint32_t quad = mesh->side_starts[side]; quad < end; quad += QUADS_PER_DRAW) {
        const uint32_t count = end - quad < QUADS_PER_DRAW ? end - quad : QUADS_PER_DRAW;
        const VkDrawIndexedIndirectCommand command = {.indexCount = 6 * count,
                                                      .instanceCount = 1,
                                                      .firstIndex = first_index,
                                                      .vertexOffset =
                                                          (int32_t)(first_quad + quad) * 4,
                                                      .firstInstance = list->record_count};
        records[list->record_count++] = (draw_record){command, instance};
        list->quad_count += count;
        extend_runs(list, span.page);
    }
}

karst_result karst_draw_list_build(draw_list *list, storage *store, const chunk_meshes *meshes,
                                   const view *from, karst_error *error) {
    const karst_allocator *allocator = &store->passing.device->allocator;
    if (!MEMORY_RESERVE(allocator, list->chunks, meshes->count)) {
        return out_of_memory(error);
    }
    list->chunk_count = karst_cull(meshes, from, list->chunks);
    list->run_count = 0;
    list->record_count = 0;
    list->quad_count = 0;
    list->ground_triangle_count = 0;

    const size_t most_draws =
        (size_t)list->chunk_count * KARST_SIDE_COUNT + meshes->quad_count / QUADS_PER_DRAW + 1;
    if (!MEMORY_RESERVE(allocator, list->runs, most_draws)) {
        return out_of_memory(error);
    }
    TRY(karst_pool_take(&store->passing, most_draws * sizeof(draw_record), &list->records, error));
    draw_record *records = pool_memory(&store->passing, list->records);
    for (uint32_t i = 0; i < list->chunk_count; i++) {
        for (uint32_t side = 0; side < KARST_SIDE_COUNT; side++) {
            if (list->chunks[i].sides >> side & 1) {
                add_side(list, records, &list->chunks[i], side);
            }
        }
        if (list->chunks[i].shows_ground) {
            list->ground_triangle_count += list->chunks[i].mesh->ground_size.index_count / 3;
        }
    }
    return KARST_OK;
}

static void record_blocks(const draw_list *list, const storage *store, VkPipelineLayout layout,
                          VkCommandBuffer commands) {
    VkBuffer records = pool_buffer(&store->passing, list->records);
    VkDeviceSize offset = list->records.bytes.offset;
    vkCmdBindVertexBuffers(commands, 0, 1, &records, &offset);
    vkCmdBindIndexBuffer(commands, pool_buffer(&store->resident, list->indices.resident), 0,
                         VK_INDEX_TYPE_UINT16);
    for (uint32_t i = 0; i < list->run_count; i++) {
        const draw_run run = list->runs[i];
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, SET_PAGE, 1,
                                &store->resident.pages[run.page].descriptors, 0, NULL);
        vkCmdDrawIndexedIndirect(commands, records, offset, run.count, sizeof(draw_record));
        offset += run.count * sizeof(draw_record);
    }
}

static void record_ground(const storage *store, const visible_chunk *chunk, VkPipelineLayout layout,
                          VkCommandBuffer commands) {
    const pool_span span = chunk->mesh->ground.resident;
    const surface_size size = chunk->mesh->ground_size;
    VkBuffer page = pool_buffer(&store->resident, span);
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof chunk->corner,
                       chunk->corner);
    vkCmdBindVertexBuffers(commands, 0, 1, &page, &span.bytes.offset);
    vkCmdBindIndexBuffer(commands, page, span.bytes.offset + surface_vertex_bytes(size),
                         VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(commands, size.index_count, 1, 0, 0, 0);
}

void karst_draw_list_record(const draw_list *list, const storage *store, VkPipelineLayout layout,
                            const pipeline_set *set, VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, set->passes[PASS_BLOCKS]);
    record_blocks(list, store, layout, commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, set->passes[PASS_GROUND]);
    for (uint32_t i = 0; i < list->chunk_count; i++) {
        if (list->chunks[i].shows_ground) {
            record_ground(store, &list->chunks[i], layout, commands);
        }
    }
}

void karst_draw_list_finish(draw_list *list, storage *store, uint64_t frame) {
    for (uint32_t i = 0; i < list->chunk_count; i++) {
        list->chunks[i].mesh->last_frame = frame;
    }
    karst_pool_retire(&store->passing, &list->records, frame);
}
