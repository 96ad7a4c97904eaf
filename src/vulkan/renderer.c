#include "vulkan/renderer.h"

#include "vulkan/block_looks.h"
#include "vulkan/changes.h"
#include "vulkan/draw_list.h"
#include "vulkan/frame.h"
#include "vulkan/textures.h"

typedef struct frame_slot {
    VkDescriptorPool pool;
    VkDescriptorSet descriptors;
} frame_slot;

struct karst_renderer {
    karst_device *device;
    pipelines pipelines;
    storage store;
    texture_array textures;
    stored looks;
    bool is_textured;
    linear_palette palette;
    chunk_meshes meshes;
    karst_mesher_choice mesher;
    changes changes;
    draw_list draws;

    frame_slot slots[KARST_FRAMES_IN_FLIGHT_LIMIT];
    uint32_t frames_in_flight;
};

karst_renderer_desc karst_renderer_defaults(void) {
    return (karst_renderer_desc){.frames_in_flight = KARST_WINDOW_FRAMES_IN_FLIGHT,
                                 .upload_bytes_per_frame = 8 << 20};
}

static karst_result store_looks(karst_renderer *renderer, const karst_block_table *blocks,
                                karst_error *error) {
    block_looks looks;
    TRY(karst_block_looks_make(blocks, &renderer->textures, &looks, &renderer->is_textured, error));
    void *memory;
    TRY(karst_storage_add(&renderer->store, sizeof looks, &renderer->looks, &memory, error));
    memcpy(memory, &looks, sizeof looks);
    return KARST_OK;
}

static karst_result create_slot(karst_renderer *renderer, frame_slot *slot, karst_error *error) {
    const karst_device *device = renderer->device;
    TRY(karst_descriptors_create(device, SET_FRAME, renderer->pipelines.set_layouts[SET_FRAME],
                                 &slot->pool, &slot->descriptors, error));
    const pool_span looks = renderer->looks.resident;
    karst_describe_buffer(device, SET_FRAME, slot->descriptors, BINDING_BLOCK_LOOKS,
                          pool_buffer(&renderer->store.resident, looks), looks.bytes);
    karst_describe_textures(device, slot->descriptors, renderer->textures.sampler,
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
    TRY(karst_renderer_set_palette(renderer, desc->palette, error));
    TRY(karst_pipelines_create(renderer->device, &renderer->pipelines, error));
    renderer->store =
        karst_storage_make(renderer->device, renderer->pipelines.set_layouts[SET_PAGE]);
    TRY(karst_textures_create(&renderer->store.passing, &desc->textures, &renderer->textures,
                              error));
    TRY(store_looks(renderer, blocks, error));
    TRY(karst_draw_list_create(&renderer->store, &renderer->draws, error));
    for (uint32_t i = 0; i < renderer->frames_in_flight; i++) {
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
    karst_renderer *made = memory_allocate(&device->allocator, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    *made = (karst_renderer){.device = device,
                             .store = karst_storage_make(device, VK_NULL_HANDLE),
                             .frames_in_flight = settings.frames_in_flight};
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
    for (uint32_t i = 0; i < renderer->frames_in_flight; i++) {
        vkDestroyDescriptorPool(device->handle, renderer->slots[i].pool, NULL);
    }
    karst_draw_list_destroy(&device->allocator, &renderer->draws);
    karst_chunk_meshes_clear(&renderer->meshes, &renderer->store);
    karst_changes_destroy(&renderer->changes, &renderer->store);
    karst_textures_destroy(device, &renderer->textures);
    karst_storage_destroy(&renderer->store);
    karst_pipelines_destroy(device, &renderer->pipelines);
    memory_release(&device->allocator, renderer);
}

karst_result karst_renderer_apply(karst_renderer *renderer, const karst_event *event,
                                  karst_error *error) {
    REQUIRE(renderer && event, error, "the renderer or the event is NULL");
    return karst_changes_add(&renderer->changes, &renderer->store, &renderer->meshes, event, error);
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

void karst_renderer_clear(karst_renderer *renderer) {
    if (renderer) {
        karst_changes_clear(&renderer->changes, &renderer->store);
        karst_chunk_meshes_clear(&renderer->meshes, &renderer->store);
    }
}

karst_result karst_renderer_set_palette(karst_renderer *renderer, const karst_palette *palette,
                                        karst_error *error) {
    REQUIRE(renderer, error, "the renderer is NULL");
    karst_linear_palette_make(palette ? palette : karst_default_palette(), &renderer->palette);
    return KARST_OK;
}

static void record_frame(karst_renderer *renderer, const karst_frame *frame,
                         const pipeline_set *solid, const pipeline_set *wire, pool_span uniforms) {
    VkCommandBuffer commands = frame->commands;
    karst_storage_begin_frame(&renderer->store, commands);
    karst_textures_record_copy(&renderer->store.passing, &renderer->textures, commands,
                               renderer->store.frame);
    VkPipelineLayout layout = renderer->pipelines.layout;
    VkDescriptorSet descriptors =
        renderer->slots[renderer->store.frame % renderer->frames_in_flight].descriptors;
    karst_describe_buffer(renderer->device, SET_FRAME, descriptors, BINDING_VIEW,
                          pool_buffer(&renderer->store.passing, uniforms), uniforms.bytes);

    // Terrain and sky cover every pixel between them.
    karst_frame_begin_rendering(frame, FRAME_REPLACE);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, SET_FRAME, 1,
                            &descriptors, 0, NULL);
    karst_draw_list_record(&renderer->draws, &renderer->store, layout, solid, commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, solid->passes[PASS_SKY]);
    vkCmdDraw(commands, 3, 1, 0, 0);
    if (wire->key.is_wireframe) {
        karst_draw_list_record(&renderer->draws, &renderer->store, layout, wire, commands);
    }
    vkCmdEndRendering(commands);
    karst_draw_list_finish(&renderer->draws, &renderer->store);
}

// Does all that can fail before it records anything.
static karst_result draw_view(karst_renderer *renderer, const karst_frame *frame, const view *from,
                              pipeline_key key, karst_error *error) {
    storage *store = &renderer->store;
    pipeline_set solid, wire;
    TRY(karst_pipelines_get(renderer->device, &renderer->pipelines, key, &wire, error));
    key.is_wireframe = VK_FALSE;
    TRY(karst_pipelines_get(renderer->device, &renderer->pipelines, key, &solid, error));
    if (store->frame >= renderer->frames_in_flight) {
        karst_storage_collect(store, store->frame + 1 - renderer->frames_in_flight);
    }
    pool_span uniforms;
    TRY(karst_pool_take(&store->passing, sizeof from->uniforms, &uniforms, error));
    memcpy(pool_memory(&store->passing, uniforms), &from->uniforms, sizeof from->uniforms);
    const karst_result result =
        karst_draw_list_build(&renderer->draws, store, &renderer->meshes, from, error);
    if (result == KARST_OK) {
        record_frame(renderer, frame, &solid, &wire, uniforms);
    }
    karst_pool_retire(&store->passing, &uniforms, store->frame);
    return result;
}

karst_result karst_renderer_draw(karst_renderer *renderer, const karst_frame *frame,
                                 const karst_camera *camera, const karst_look *look,
                                 karst_error *error) {
    REQUIRE(renderer, error, "the renderer is NULL");
    const karst_device *device = renderer->device;
    TRY(karst_frame_check(device, frame, error));
    const karst_look settings = look ? *look : karst_look_defaults();
    view from;
    TRY(karst_view_make(camera, &settings, (VkExtent2D){frame->width, frame->height},
                        device->limits.subPixelPrecisionBits, &from, error));
    from.uniforms.palette = renderer->palette;
    const bool is_wireframe = settings.flags & KARST_LOOK_WIREFRAME;
    if (is_wireframe && !device->has_wireframes) {
        return FAIL(error, KARST_ERROR_DEVICE, "%s cannot draw wireframes", device->info.name);
    }
    const pipeline_key key = {frame->colour_format,  frame->depth_format, frame->samples,
                              renderer->is_textured, settings.grain > 0,  is_wireframe};
    return draw_view(renderer, frame, &from, key, error);
}

karst_mesher_choice karst_renderer_get_mesher(const karst_renderer *renderer) {
    return renderer->mesher;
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
        .chunks_drawn = renderer->draws.visible.chunk_count,
        .quads_drawn = renderer->draws.quad_count,
        .triangles_drawn = 2 * renderer->draws.quad_count + renderer->draws.ground_triangle_count,
        .mesh_bytes = renderer->meshes.bytes,
        .device_bytes = karst_pool_bytes(&renderer->store.resident) +
                        karst_pool_bytes(&renderer->store.passing) +
                        karst_mesher_queue_bytes(&renderer->changes.queue),
    };
}
