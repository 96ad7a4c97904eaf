// One frame: the maps of shadows and water, then the picture itself.
#include "vulkan/renderer.h"
#include "vulkan/target/frame.h"
#include "vulkan/view/cascades.h"
#include "vulkan/view/water_views.h"

enum {
    VIEW_STRIDE = (sizeof(view_uniforms) + POOL_ALIGNMENT - 1) / POOL_ALIGNMENT * POOL_ALIGNMENT
};

// All that can fail is done in making this, before anything is recorded.
typedef struct frame_plan {
    karst_renderer *renderer;
    const karst_frame *frame;
    preset quality;
    maps *maps;
    view views[VIEW_LIMIT];
    bool has_view[VIEW_LIMIT];
    pool_span uniforms;
    pipeline_set solid, wire, depth, mirror;
    VkDescriptorSet descriptors;
} frame_plan;

static uint32_t passes_of(const frame_plan *plan, int index) {
    return plan->has_view[index] ? plan->renderer->draws[index].passes : 0;
}

static karst_result find_pipelines(frame_plan *plan, const karst_look *look, karst_error *error) {
    const karst_device *device = plan->renderer->device;
    pipelines *all = &plan->renderer->pipelines;
    pipeline_key key = {.depth_format = device->depth_format,
                        .samples = 1,
                        .is_textured = plan->renderer->looks.is_textured};
    uint32_t in_depth = passes_of(plan, BED);
    for (int i = FIRST_CASCADE; i < VIEW_LIMIT; i++) {
        in_depth |= passes_of(plan, i);
    }
    TRY(karst_pipelines_get(device, all, key, in_depth, &plan->depth, error));

    key.has_ground_textures = plan->renderer->has_ground_textures;
    key.shadow_taps = plan->quality.shadow_taps;
    key.colour_format = MIRROR_FORMAT;
    TRY(karst_pipelines_get(device, all, key, passes_of(plan, MIRROR), &plan->mirror, error));

    key.colour_format = plan->frame->colour_format;
    key.depth_format = plan->frame->depth_format;
    key.samples = plan->frame->samples;
    key.has_grain = look->grain > 0;
    key.cloud_octaves = plan->quality.cloud_octaves;
    key.is_submerged = look->liquid != KARST_AIR;
    const uint32_t in_sight = passes_of(plan, EYE);
    TRY(karst_pipelines_get(device, all, key, in_sight | 1u << PASS_SKY, &plan->solid, error));
    key.is_wireframe = (look->flags & KARST_LOOK_WIREFRAME) != 0;
    return karst_pipelines_get(device, all, key, in_sight, &plan->wire, error);
}

static karst_result list_draws(frame_plan *plan, int index, karst_error *error) {
    karst_renderer *renderer = plan->renderer;
    return karst_draw_list_build(&renderer->draws[index], &renderer->store, &renderer->meshes,
                                 &plan->views[index], renderer->quad_indices.resident, error);
}

static karst_result plan_views(frame_plan *plan, const karst_look *look, karst_error *error) {
    view *views = plan->views;
    TRY(list_draws(plan, EYE, error));
    const visible_parts *seen = &plan->renderer->draws[EYE].visible;
    plan->has_view[BED] = karst_bed_view_make(&views[EYE], seen, &plan->quality, &views[BED]);
    // Water may mirror what lies beyond all that is seen.
    const float reach =
        fminf(views[EYE].fog_distance, plan->has_view[BED] ? INFINITY : seen->range);
    const uint32_t cascades =
        karst_cascades_make(&views[EYE], &plan->quality, reach, &views[FIRST_CASCADE]);
    for (uint32_t i = 0; i < cascades; i++) {
        plan->has_view[FIRST_CASCADE + i] = true;
    }
    plan->has_view[MIRROR] =
        look->liquid == KARST_AIR &&
        karst_mirror_view_make(&views[EYE], seen, &plan->quality, &views[MIRROR]);
    for (int i = EYE + 1; i < VIEW_LIMIT; i++) {
        TRY(plan->has_view[i] ? list_draws(plan, i, error) : KARST_OK);
    }
    return KARST_OK;
}

static karst_result plan_frame(frame_plan *plan, const karst_look *look, karst_error *error) {
    karst_renderer *renderer = plan->renderer;
    storage *store = &renderer->store;
    TRY(karst_storage_collect(store, error));
    TRY(karst_maps_prepare(renderer->device, &plan->quality, plan->maps, error));
    TRY(plan_views(plan, look, error));
    TRY(find_pipelines(plan, look, error));
    TRY(karst_pool_take(&store->passing, (VkDeviceSize)VIEW_LIMIT * VIEW_STRIDE, &plan->uniforms,
                        error));
    char *uniforms = pool_memory(&store->passing, plan->uniforms);
    for (size_t i = 0; i < VIEW_LIMIT; i++) {
        if (plan->has_view[i]) {
            memcpy(uniforms + i * VIEW_STRIDE, &plan->views[i].uniforms, sizeof(view_uniforms));
        }
    }
    return karst_storage_begin_frame(store, error);
}

static void describe_frame(frame_plan *plan) {
    const karst_renderer *renderer = plan->renderer;
    const storage *store = &renderer->store;
    plan->descriptors = renderer->slots[store->frame % store->frames_in_flight].descriptors;
    karst_describe_buffer(renderer->device, SET_FRAME, plan->descriptors, BINDING_VIEW,
                          pool_buffer(&store->passing, plan->uniforms),
                          (range){plan->uniforms.bytes.offset, sizeof(view_uniforms)});
    karst_maps_describe(renderer->device, plan->maps, renderer->textures.image.view,
                        plan->descriptors);
}

static void bind_view(const frame_plan *plan, int index) {
    vkCmdBindDescriptorSets(plan->frame->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            plan->renderer->pipelines.layout, SET_FRAME, 1, &plan->descriptors, 1,
                            &(uint32_t){(uint32_t)index * VIEW_STRIDE});
}

static void record_passes(const frame_plan *plan, int index, const karst_frame *target,
                          const pipeline_set *set, pass_kind first, pass_kind end) {
    const karst_renderer *renderer = plan->renderer;
    karst_draw_list_record(&renderer->draws[index], &renderer->store, renderer->pipelines.layout,
                           set, first, end, target);
}

static void record_map(const frame_plan *plan, int index, VkImageView colour, VkImageView depth) {
    if (!plan->has_view[index]) {
        return;
    }
    const VkExtent2D extent = plan->views[index].extent;
    const karst_frame map = {plan->frame->commands, extent.width,  extent.height, 1,
                             .colour = colour,      .depth = depth};
    karst_frame_begin_rendering(&map, FRAME_CLEAR);
    bind_view(plan, index);
    record_passes(plan, index, &map, colour ? &plan->mirror : &plan->depth, PASS_BLOCKS,
                  PASS_COUNT);
    vkCmdEndRendering(map.commands);
}

static void record_maps(const frame_plan *plan) {
    VkCommandBuffer commands = plan->frame->commands;
    const maps *all = plan->maps;
    karst_maps_begin_depths(all, commands);
    for (int i = 0; i < CASCADE_LIMIT; i++) {
        record_map(plan, FIRST_CASCADE + i, VK_NULL_HANDLE, all->layers[i]);
    }
    record_map(plan, BED, VK_NULL_HANDLE, all->layers[plan->quality.cascade_count]);
    karst_maps_end_depths(all, commands);
    karst_maps_begin_mirror(all, commands);
    record_map(plan, MIRROR, all->mirror.view, all->mirror_depth.view);
    karst_maps_end_mirror(all, commands);
}

static void record_eye(const frame_plan *plan, const karst_frame *target) {
    VkCommandBuffer commands = target->commands;
    // Terrain and sky cover every pixel between them.
    karst_frame_begin_rendering(target, FRAME_REPLACE);
    bind_view(plan, EYE);
    record_passes(plan, EYE, target, &plan->solid, PASS_BLOCKS, PASS_SKY);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, plan->solid.passes[PASS_SKY]);
    vkCmdDraw(commands, 3, 1, 0, 0);
    record_passes(plan, EYE, target, &plan->solid, PASS_SKY, PASS_COUNT);
    if (plan->wire.key.is_wireframe) {
        record_passes(plan, EYE, target, &plan->wire, PASS_BLOCKS, PASS_COUNT);
    }
    vkCmdEndRendering(commands);
}

static void record_frame(frame_plan *plan) {
    describe_frame(plan);
    record_maps(plan);

    // Slices are resolved together, by an empty rendering at the end.
    karst_frame target = *plan->frame;
    if (draw_list_is_sliced(&plan->renderer->draws[EYE])) {
        target.resolved = VK_NULL_HANDLE;
    }
    record_eye(plan, &target);
    if (target.resolved != plan->frame->resolved) {
        karst_frame_begin_rendering(plan->frame, FRAME_KEEP);
        vkCmdEndRendering(target.commands);
    }
}

static karst_result draw(frame_plan *plan, const karst_look *look, karst_error *error) {
    storage *store = &plan->renderer->store;
    const karst_result result = plan_frame(plan, look, error);
    if (result == KARST_OK) {
        record_frame(plan);
    }
    for (int i = 0; i < VIEW_LIMIT; i++) {
        if (plan->has_view[i]) {
            karst_draw_list_finish(&plan->renderer->draws[i], store);
        }
    }
    karst_pool_retire(&store->passing, &plan->uniforms, store->frame);
    return result;
}

karst_result karst_renderer_draw(karst_renderer *renderer, const karst_frame *frame,
                                 const karst_camera *camera, const karst_look *look,
                                 karst_error *error) {
    REQUIRE(renderer, error, "the renderer is NULL");
    const karst_device *device = renderer->device;
    TRY(karst_frame_check(device, frame, error));
    const karst_look settings = look ? *look : karst_look_defaults();
    frame_plan plan = {.renderer = renderer, .frame = frame, .has_view[EYE] = true};
    view *eye = &plan.views[EYE];
    TRY(karst_view_make(camera, &settings, (VkExtent2D){frame->width, frame->height},
                        device->limits.subPixelPrecisionBits, eye, error));
    eye->uniforms.ground = renderer->ground;
    karst_view_set_murk(eye, &settings, renderer->looks.tints[settings.liquid]);
    if (settings.flags & KARST_LOOK_WIREFRAME && !device->has_wireframes) {
        return FAIL(error, KARST_ERROR_DEVICE, "%s cannot draw wireframes", device->info.name);
    }
    const karst_quality quality = settings.quality ? settings.quality : device->info.quality;
    plan.quality = preset_of(quality);
    plan.maps = &renderer->maps[quality];
    return draw(&plan, &settings, error);
}
