#include "vulkan/draw/draw_list.h"

#include "vulkan/meshes/face_order.h"
#include "vulkan/target/frame.h"

#include <assert.h>

enum {
    QUADS_PER_DRAW = 1 << 14, // As many as 16-bit indices reach.
    DRAWS_PER_RUN = 65535,    // As many as every device takes in one call.
    // Lavapipe sets up triangles far ahead of filling them, at hundreds of bytes each, until it
    // meets a barrier. So in software a view is drawn in slices of about this many.
    SOFTWARE_SLICE_TRIANGLES = 1 << 19,
};

// Translucent faces are sorted in chunks within this many voxels, and further off go side by side.
static const float SORTING_REACH = 192;

static_assert(POOL_ALIGNMENT % sizeof(karst_smooth_vertex) == 0,
              "a mesh must start a whole number of vertices into its page");

karst_result karst_quad_indices_create(storage *store, stored *indices, karst_error *error) {
    void *memory;
    TRY(karst_storage_add(store, sizeof(uint16_t[QUADS_PER_DRAW][QUAD_INDICES]), indices, &memory,
                          error));
    uint16_t *index = memory;
    for (uint32_t quad = 0; quad < QUADS_PER_DRAW; quad++) {
        for (size_t i = 0; i < QUAD_INDICES; i++) {
            *index++ = (uint16_t)(4 * quad + QUAD_CORNERS[i]);
        }
    }
    return KARST_OK;
}

void karst_draw_list_destroy(const karst_allocator *allocator, draw_list *list) {
    memory_release(allocator, list->visible.parts);
    memory_release(allocator, list->runs);
    memory_release(allocator, list->face_order);
}

static bool is_sorted(const visible_part *part) {
    return part->group == GROUP_TRANSLUCENT && part->mesh->lone_count > 0 &&
           part->distance < SORTING_REACH;
}

static void add_draw(draw_list *list, draw_record *records, const visible_part *part,
                     draw_record record) {
    memcpy(record.instance.chunk_corner, part->corner, sizeof part->corner);
    record.command.instanceCount = 1;
    record.command.firstInstance = list->record_count;
    records[list->record_count++] = record;

    const uint32_t page = part_storage(part)->resident.page;
    const uint32_t slice = (uint32_t)(draw_list_triangles(list) / list->slice_triangles);
    const draw_run last = list->run_count > 0 ? list->runs[list->run_count - 1] : (draw_run){0};
    if (last.count == 0 || last.count == DRAWS_PER_RUN || last.pass != part->pass ||
        last.page != page || last.slice != slice || last.is_sorted != is_sorted(part)) {
        list->runs[list->run_count++] = (draw_run){part->pass, page, is_sorted(part), slice, 0};
        list->passes |= 1u << part->pass;
    }
    list->runs[list->run_count - 1].count++;
}

static uint32_t first_quad_of(const chunk_mesh *mesh) {
    return (uint32_t)(mesh->blocks.resident.bytes.offset / sizeof(karst_quad));
}

static draw_instance instance_of(const chunk_mesh *mesh, uint32_t side) {
    const uint32_t first_face = (first_quad_of(mesh) + mesh->quads.count + mesh->lone_count) * 2;
    return (draw_instance){.cell_size = mesh->cell_size,
                           .side = side,
                           .first_face = first_face,
                           .first_lamps = mesh->has_lamps ? first_face + mesh->face_count : 0};
}

static void add_side(draw_list *list, draw_record *records, const visible_part *part,
                     uint32_t side) {
    const chunk_mesh *mesh = part->mesh;
    // Not an offset of the binding, which lavapipe 22 ignores in indirect draws.
    const uint32_t first_index = (uint32_t)(list->quad_indices.bytes.offset / sizeof(uint16_t));
    const karst_range quads = mesh->quads.groups[part->group].quads[side];
    for (uint32_t done = 0; done < quads.count; done += QUADS_PER_DRAW) {
        const uint32_t count =
            quads.count - done < QUADS_PER_DRAW ? quads.count - done : QUADS_PER_DRAW;
        const VkDrawIndexedIndirectCommand command = {
            .indexCount = QUAD_INDICES * count,
            .firstIndex = first_index,
            .vertexOffset = (int32_t)(first_quad_of(mesh) + quads.first + done) * 4};
        add_draw(list, records, part, (draw_record){command, instance_of(mesh, side)});
        list->quad_count += count;
    }
}

static void add_sides(draw_list *list, draw_record *records, const visible_part *part,
                      uint32_t sides) {
    for (; sides; sides &= sides - 1) {
        add_side(list, records, part, (uint32_t)__builtin_ctz(sides));
    }
}

static void add_sorted(draw_list *list, const storage *store, draw_record *records,
                       const visible_part *part) {
    const chunk_mesh *mesh = part->mesh;
    const karst_int3 eye = {(int32_t)-part->corner[0], (int32_t)-part->corner[1],
                            (int32_t)-part->corner[2]};
    uint32_t *indices = pool_memory(&store->passing, list->sorted_indices);
    karst_lone_faces_sort(mesh->lone_faces, mesh->lone_count, eye, list->face_order,
                          indices + list->sorted_count);
    const VkDrawIndexedIndirectCommand command = {
        .indexCount = QUAD_INDICES * mesh->lone_count,
        .firstIndex =
            (uint32_t)(list->sorted_indices.bytes.offset / sizeof *indices) + list->sorted_count,
        .vertexOffset = (int32_t)(first_quad_of(mesh) + mesh->quads.count) * 4};
    add_draw(list, records, part, (draw_record){command, instance_of(mesh, 0)});
    list->sorted_count += command.indexCount;
    list->quad_count += mesh->lone_count;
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

static karst_result reserve_sorted(draw_list *list, storage *store, karst_error *error) {
    size_t count = 0;
    for (uint32_t i = 0; i < list->visible.count; i++) {
        const visible_part *part = &list->visible.parts[i];
        const uint32_t faces = is_sorted(part) ? part->mesh->lone_count : 0;
        if (faces > 0 && !MEMORY_RESERVE(storage_allocator(store), list->face_order, faces)) {
            return out_of_memory(error);
        }
        count += faces;
    }
    return count == 0 ? KARST_OK
                      : karst_pool_take(&store->passing, count * QUAD_INDICES * sizeof(uint32_t),
                                        &list->sorted_indices, error);
}

karst_result karst_draw_list_build(draw_list *list, storage *store, const chunk_meshes *meshes,
                                   const view *from, pool_span quad_indices, karst_error *error) {
    const karst_allocator *allocator = storage_allocator(store);
    if (!MEMORY_RESERVE(allocator, list->visible.parts, (size_t)PARTS_PER_MESH * meshes->count)) {
        return out_of_memory(error);
    }
    karst_cull(meshes, from, &list->visible);
    list->quad_indices = quad_indices;
    list->run_count = 0;
    list->passes = 0;
    list->sorted_count = 0;
    list->record_count = 0;
    list->slice_triangles =
        store->resident.device->info.is_software ? SOFTWARE_SLICE_TRIANGLES : UINT64_MAX;
    list->quad_count = 0;
    list->ground_triangle_count = 0;

    const size_t most_draws =
        (size_t)list->visible.count * KARST_SIDE_COUNT + meshes->quad_count / QUADS_PER_DRAW + 1;
    if (!MEMORY_RESERVE(allocator, list->runs, most_draws)) {
        return out_of_memory(error);
    }
    TRY(karst_pool_take(&store->passing, most_draws * sizeof(draw_record), &list->records, error));
    TRY(reserve_sorted(list, store, error));
    draw_record *records = pool_memory(&store->passing, list->records);
    for (uint32_t i = 0; i < list->visible.count; i++) {
        const visible_part *part = &list->visible.parts[i];
        if (part->pass == PASS_GROUND) {
            add_ground(list, records, part);
        } else if (is_sorted(part)) {
            add_sorted(list, store, records, part);
        } else {
            const bool is_blended = part->group == GROUP_TRANSLUCENT;
            add_sides(list, records, part, is_blended ? part->back_sides : part->front_sides);
            add_sides(list, records, part, is_blended ? part->front_sides : part->back_sides);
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
        return;
    }
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, SET_PAGE, 1,
                            &page->descriptors, 0, NULL);
    if (run.is_sorted) {
        vkCmdBindIndexBuffer(commands, pool_buffer(&store->passing, list->sorted_indices), 0,
                             VK_INDEX_TYPE_UINT32);
    } else {
        vkCmdBindIndexBuffer(commands, pool_buffer(&store->resident, list->quad_indices), 0,
                             VK_INDEX_TYPE_UINT16);
    }
}

void karst_draw_list_record(const draw_list *list, const storage *store, VkPipelineLayout layout,
                            const pipeline_set *set, pass_kind first, pass_kind end,
                            const karst_frame *target) {
    VkCommandBuffer commands = target->commands;
    VkBuffer records = pool_buffer(&store->passing, list->records);
    VkDeviceSize offset = list->records.bytes.offset;
    vkCmdBindVertexBuffers(commands, 0, 1, &records, &offset);
    for (uint32_t i = 0; i < list->run_count; i++) {
        const draw_run run = list->runs[i];
        if (run.pass >= first && run.pass < end) {
            if (i > 0 && run.slice != list->runs[i - 1].slice) {
                vkCmdEndRendering(commands);
                karst_frame_begin_rendering(target, FRAME_KEEP);
            }
            if (i == 0 || run.pass != list->runs[i - 1].pass) {
                vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, set->passes[run.pass]);
            }
            bind_page(list, store, run, layout, commands);
            vkCmdDrawIndexedIndirect(commands, records, offset, run.count, sizeof(draw_record));
        }
        offset += run.count * sizeof(draw_record);
    }
}

void karst_draw_list_finish(draw_list *list, storage *store) {
    for (uint32_t i = 0; i < list->visible.count; i++) {
        stored_use_until(part_storage(&list->visible.parts[i]), store->frame);
    }
    karst_pool_retire(&store->passing, &list->records, store->frame);
    karst_pool_retire(&store->passing, &list->sorted_indices, store->frame);
    list->visible.count = 0; // Their meshes may be gone by the next frame.
}
