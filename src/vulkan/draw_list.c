#include "vulkan/draw_list.h"

#include <assert.h>

enum {
    QUADS_PER_DRAW = 1 << 14, // As many as 16-bit indices reach.
    DRAWS_PER_RUN = 65535,    // As many as every device takes in one call.
};

static_assert(POOL_ALIGNMENT % sizeof(karst_smooth_vertex) == 0,
              "a mesh must start a whole number of vertices into its page");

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
    memory_release(allocator, list->visible.parts);
    memory_release(allocator, list->runs);
}

static void add_draw(draw_list *list, draw_record *records, const visible_part *part,
                     draw_record record) {
    memcpy(record.instance.chunk_corner, part->corner, sizeof part->corner);
    record.command.instanceCount = 1;
    record.command.firstInstance = list->record_count;
    records[list->record_count++] = record;

    const uint32_t page = part_storage(part)->resident.page;
    const draw_run last = list->run_count > 0 ? list->runs[list->run_count - 1] : (draw_run){0};
    if (last.count == 0 || last.count == DRAWS_PER_RUN || last.pass != part->pass ||
        last.page != page) {
        list->runs[list->run_count++] = (draw_run){part->pass, page, 0};
    }
    list->runs[list->run_count - 1].count++;
}

static void add_side(draw_list *list, draw_record *records, const visible_part *part,
                     uint32_t side) {
    const chunk_mesh *mesh = part->mesh;
    const uint32_t first_quad = (uint32_t)(mesh->blocks.resident.bytes.offset / sizeof(karst_quad));
    const uint32_t first_face = (first_quad + chunk_quad_count(mesh)) * 2;
    const draw_instance instance = {.cell_size = mesh->cell_size,
                                    .side = side,
                                    .first_face = first_face,
                                    .first_lamps = first_face + mesh->face_count};
    // Not an offset of the binding, which lavapipe 22 ignores in indirect draws.
    const uint32_t first_index = (uint32_t)(list->indices.resident.bytes.offset / sizeof(uint16_t));
    const uint32_t end = mesh->quads.side_starts[side + 1];
    for (uint32_t quad = mesh->quads.side_starts[side]; quad < end; quad += QUADS_PER_DRAW) {
        const uint32_t count = end - quad < QUADS_PER_DRAW ? end - quad : QUADS_PER_DRAW;
        const VkDrawIndexedIndirectCommand command = {.indexCount = 6 * count,
                                                      .firstIndex = first_index,
                                                      .vertexOffset =
                                                          (int32_t)(first_quad + quad) * 4};
        add_draw(list, records, part, (draw_record){command, instance});
        list->quad_count += count;
    }
}

static void add_ground(draw_list *list, draw_record *records, const visible_part *part) {
    const uint64_t offset = part->mesh->ground.resident.bytes.offset;
    const surface_size size = part->mesh->ground_size;
    const VkDrawIndexedIndirectCommand command = {
        .indexCount = size.index_count,
        .firstIndex = (uint32_t)((offset + surface_vertex_bytes(size)) / sizeof(uint32_t)),
        .vertexOffset = (int32_t)(offset / sizeof(karst_smooth_vertex))};
    add_draw(list, records, part, (draw_record){.command = command});
    list->ground_triangle_count += size.index_count / 3;
}

karst_result karst_draw_list_build(draw_list *list, storage *store, const chunk_meshes *meshes,
                                   const view *from, karst_error *error) {
    const karst_allocator *allocator = storage_allocator(store);
    if (!MEMORY_RESERVE(allocator, list->visible.parts, (size_t)2 * meshes->count)) {
        return out_of_memory(error);
    }
    karst_cull(meshes, from, &list->visible);
    list->run_count = 0;
    list->record_count = 0;
    list->quad_count = 0;
    list->ground_triangle_count = 0;

    const size_t most_draws =
        (size_t)list->visible.count * KARST_SIDE_COUNT + meshes->quad_count / QUADS_PER_DRAW + 1;
    if (!MEMORY_RESERVE(allocator, list->runs, most_draws)) {
        return out_of_memory(error);
    }
    TRY(karst_pool_take(&store->passing, most_draws * sizeof(draw_record), &list->records, error));
    draw_record *records = pool_memory(&store->passing, list->records);
    for (uint32_t i = 0; i < list->visible.count; i++) {
        const visible_part *part = &list->visible.parts[i];
        if (part->pass == PASS_GROUND) {
            add_ground(list, records, part);
        }
        for (uint32_t sides = part->sides; sides; sides &= sides - 1) {
            add_side(list, records, part, (uint32_t)__builtin_ctz(sides));
        }
    }
    return KARST_OK;
}

// Ground's vertices and indices are buffers of the page; the shaders of quads read it themselves.
static void bind_page(const draw_list *list, const storage *store, draw_run run,
                      VkPipelineLayout layout, VkCommandBuffer commands) {
    const pool_page *page = &store->resident.pages[run.page];
    if (run.pass == PASS_GROUND) {
        vkCmdBindVertexBuffers(commands, 1, 1, &page->buffer.handle, &(VkDeviceSize){0});
        vkCmdBindIndexBuffer(commands, page->buffer.handle, 0, VK_INDEX_TYPE_UINT32);
    } else {
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, SET_PAGE, 1,
                                &page->descriptors, 0, NULL);
        vkCmdBindIndexBuffer(commands, pool_buffer(&store->resident, list->indices.resident), 0,
                             VK_INDEX_TYPE_UINT16);
    }
}

void karst_draw_list_record(const draw_list *list, const storage *store, VkPipelineLayout layout,
                            const pipeline_set *set, VkCommandBuffer commands) {
    VkBuffer records = pool_buffer(&store->passing, list->records);
    VkDeviceSize offset = list->records.bytes.offset;
    vkCmdBindVertexBuffers(commands, 0, 1, &records, &offset);
    for (uint32_t i = 0; i < list->run_count; i++) {
        const draw_run run = list->runs[i];
        if (i == 0 || run.pass != list->runs[i - 1].pass) {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, set->passes[run.pass]);
        }
        bind_page(list, store, run, layout, commands);
        vkCmdDrawIndexedIndirect(commands, records, offset, run.count, sizeof(draw_record));
        offset += run.count * sizeof(draw_record);
    }
}

void karst_draw_list_finish(draw_list *list, storage *store) {
    for (uint32_t i = 0; i < list->visible.count; i++) {
        part_storage(&list->visible.parts[i])->last_frame = store->frame;
    }
    karst_pool_retire(&store->passing, &list->records, store->frame);
}
