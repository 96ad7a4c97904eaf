#include "vulkan/renderer.h"

#include "vulkan/target/frame.h"

karst_renderer_desc karst_renderer_defaults(void) {
    return (karst_renderer_desc){.ground_repeat = 2,
                                 .frames_in_flight = KARST_WINDOW_FRAMES_IN_FLIGHT,
                                 .upload_bytes_per_frame = 8 << 20};
}

static karst_result store_looks(karst_renderer *renderer, const karst_block_table *blocks,
                                karst_error *error) {
    TRY(karst_block_looks_make(blocks, &renderer->textures, &renderer->looks, error));
    void *memory;
    TRY(karst_storage_add(&renderer->store, sizeof(side_looks), &renderer->stored_looks, &memory,
                          error));
    memcpy(memory, &renderer->looks.sides, sizeof(side_looks));
    return KARST_OK;
}

static karst_result create_slot(karst_renderer *renderer, frame_slot *slot, karst_error *error) {
    const karst_device *device = renderer->device;
    TRY(karst_descriptors_create(device, SET_FRAME, renderer->pipelines.set_layouts[SET_FRAME],
                                 &slot->pool, &slot->descriptors, error));
    const pool_span looks = renderer->stored_looks.resident;
    karst_describe_buffer(device, SET_FRAME, slot->descriptors, BINDING_BLOCK_LOOKS,
                          pool_buffer(&renderer->store.resident, looks), looks.bytes);
    karst_describe_image(device, slot->descriptors, BINDING_TEXTURES, renderer->textures.sampler,
                         renderer->textures.image.view);
    karst_describe_image(device, slot->descriptors, BINDING_TILES, renderer->textures.tiling,
                         renderer->textures.image.view);
    return KARST_OK;
}

static karst_result choose_mesher(karst_renderer *renderer, karst_mesher_choice choice,
                                  karst_error *error) {
    const karst_device *device = renderer->device;
    const bool is_free = choice == KARST_MESHER_AUTO;
    renderer->mesher = KARST_MESHER_CPU;
    if (choice == KARST_MESHER_CPU || (is_free && device->info.is_software)) {
        return KARST_OK;
    }
    karst_error reason;
    const karst_result result =
        karst_mesher_queue_prepare(&renderer->changes.queue, device, &reason);
    if (result == KARST_OK) {
        renderer->mesher = KARST_MESHER_GPU;
    } else if (!is_free || result != KARST_ERROR_DEVICE) {
        return FAIL(error, result, "%s", reason.message);
    }
    return KARST_OK;
}

static karst_result build_renderer(karst_renderer *renderer, const karst_block_table *blocks,
                                   const karst_renderer_desc *desc, karst_error *error) {
    TRY(karst_block_table_check(blocks, error));
    TRY(karst_pipelines_create(renderer->device, &renderer->pipelines, error));
    renderer->store.resident.layout = renderer->pipelines.set_layouts[SET_PAGE];
    TRY(karst_texture_array_create(renderer->device, &desc->textures, blocks, &renderer->textures,
                                   error));
    TRY(store_looks(renderer, blocks, error));
    TRY(karst_ground_looks_make(desc, &renderer->textures, &renderer->ground,
                                &renderer->has_ground_textures, error));
    TRY(karst_renderer_set_palette(renderer, desc->palette, error));
    TRY(karst_quad_indices_create(&renderer->store, &renderer->quad_indices, error));
    for (uint32_t i = 0; i < desc->frames_in_flight; i++) {
        TRY(create_slot(renderer, &renderer->slots[i], error));
    }
    return choose_mesher(renderer, desc->mesher, error);
}

karst_result karst_renderer_create(karst_device *device, const karst_block_table *blocks,
                                   const karst_renderer_desc *desc, karst_renderer **renderer,
                                   karst_error *error) {
    REQUIRE(device && renderer, error, "the device or the place for the renderer is NULL");
    *renderer = NULL;
    const karst_renderer_desc settings = desc ? *desc : karst_renderer_defaults();
    TRY(karst_frames_in_flight_check(settings.frames_in_flight, error));
    REQUIRE(settings.mesher >= KARST_MESHER_AUTO && settings.mesher <= KARST_MESHER_GPU, error,
            "there is no mesher %d", settings.mesher);
    karst_renderer *made = memory_allocate_zeroed(&device->allocator, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    made->device = device;
    made->store = karst_storage_make(device, settings.frames_in_flight);
    const karst_result result =
        build_renderer(made, blocks ? blocks : karst_default_blocks(), &settings, error);
    if (result != KARST_OK) {
        karst_renderer_destroy(made);
        return result;
    }
    *renderer = made;
    return KARST_OK;
}

void karst_renderer_destroy(karst_renderer *renderer) {
    if (!renderer) {
        return;
    }
    const karst_device *device = renderer->device;
    device_finish(device);
    for (size_t i = 0; i < COUNT_OF(renderer->slots); i++) {
        vkDestroyDescriptorPool(device->handle, renderer->slots[i].pool, NULL);
    }
    for (int i = 0; i < VIEW_LIMIT; i++) {
        karst_draw_list_destroy(&device->allocator, &renderer->draws[i]);
    }
    for (size_t i = 0; i < COUNT_OF(renderer->maps); i++) {
        karst_maps_destroy(device, &renderer->maps[i]);
    }
    karst_chunk_meshes_clear(&renderer->meshes, &renderer->store);
    karst_changes_destroy(&renderer->changes, &renderer->store);
    karst_texture_array_destroy(device, &renderer->textures);
    karst_storage_destroy(&renderer->store);
    karst_pipelines_destroy(device, &renderer->pipelines);
    memory_release(&device->allocator, renderer);
}

karst_result karst_renderer_apply(karst_renderer *renderer, const karst_event *event,
                                  karst_error *error) {
    REQUIRE(renderer && event, error, "the renderer or the event is NULL");
    return karst_changes_add(&renderer->changes, &renderer->store, &renderer->meshes, event,
                             renderer->looks.is_water, error);
}

static karst_result advance(karst_renderer *renderer, bool waits, karst_error *error) {
    REQUIRE(renderer, error, "the renderer is NULL");
    return karst_changes_advance(&renderer->changes, &renderer->store, &renderer->meshes, waits,
                                 error);
}

karst_result karst_renderer_update(karst_renderer *renderer, karst_error *error) {
    return advance(renderer, false, error);
}

karst_result karst_renderer_finish(karst_renderer *renderer, karst_error *error) {
    return advance(renderer, true, error);
}

void karst_renderer_evict(karst_renderer *renderer, const karst_chunk_id *chunks, uint32_t count) {
    if (renderer) {
        karst_changes_evict(&renderer->changes, &renderer->store, &renderer->meshes, chunks,
                            chunks ? count : 0);
    }
}

void karst_renderer_clear(karst_renderer *renderer) {
    if (renderer) {
        karst_changes_clear(&renderer->changes, &renderer->store);
        karst_chunk_meshes_clear(&renderer->meshes, &renderer->store);
    }
}

karst_result karst_renderer_set_palette(karst_renderer *renderer, const karst_palette *palette,
                                        karst_error *error) {
    REQUIRE(renderer, error, "the renderer is NULL");
    karst_ground_looks_set_palette(&renderer->ground, palette ? palette : karst_default_palette());
    return KARST_OK;
}

karst_renderer_stats karst_renderer_get_stats(const karst_renderer *renderer) {
    if (!renderer) {
        return (karst_renderer_stats){0};
    }
    return (karst_renderer_stats){
        .chunks = renderer->meshes.count,
        .quads = renderer->meshes.quad_count,
        .triangles = 2 * renderer->meshes.quad_count + renderer->meshes.ground_triangle_count,
        .pending = renderer->changes.count,
        .chunks_drawn = renderer->draws[EYE].visible.chunk_count,
        .quads_drawn = renderer->draws[EYE].quad_count,
        .triangles_drawn = draw_list_triangles(&renderer->draws[EYE]),
        .mesh_bytes = renderer->meshes.bytes,
        .device_bytes = karst_pool_bytes(&renderer->store.resident) +
                        karst_pool_bytes(&renderer->store.passing) +
                        karst_pool_bytes(&renderer->store.staging) +
                        karst_mesher_queue_bytes(&renderer->changes.queue),
    };
}
