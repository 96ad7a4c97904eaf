#include "karst/vulkan/scene.h"

#include "vulkan/meshes/chunk_mesh.h"
#include "vulkan/renderer.h"
#include "vulkan/view/camera.h"

struct karst_scene {
    karst_allocator allocator;
    karst_world *world;
    karst_renderer *renderer;
    uint64_t upload_bytes_per_frame;

    karst_camera camera;
    karst_viewer_id viewer; // 0 until there is a camera.

    // An event is kept until the renderer has taken it, so that a failure loses no mesh.
    karst_event event;
    bool has_event;
    bool lacked_memory; // At the last update or load.
};

static karst_result create_world(const karst_scene *scene, karst_world_desc desc,
                                 karst_world **world, karst_error *error) {
    const bool gives_samples = karst_scene_get_mesher(scene) == KARST_MESHER_GPU;
    desc.outputs = KARST_OUTPUT_PACKED | (gives_samples ? KARST_OUTPUT_GROUND_SAMPLES : 0);
    return karst_world_create(&desc, world, error);
}

static karst_result build_scene(karst_scene *scene, karst_device *device, karst_world_desc world,
                                const karst_renderer_desc *renderer, karst_error *error) {
    TRY(karst_renderer_create(device, world.blocks, renderer, &scene->renderer, error));
    return create_world(scene, world, &scene->world, error);
}

karst_result karst_scene_create(karst_device *device, const karst_world_desc *world,
                                const karst_renderer_desc *renderer, karst_scene **scene,
                                karst_error *error) {
    REQUIRE(device && scene, error, "the device or the place for the scene is NULL");
    *scene = NULL;
    const karst_renderer_desc settings = renderer ? *renderer : karst_renderer_defaults();
    REQUIRE(settings.upload_bytes_per_frame > 0, error, "the upload bytes per frame cannot be 0");
    karst_scene *made = memory_allocate(&device->allocator, sizeof *made);
    if (!made) {
        return out_of_memory(error);
    }
    *made = (karst_scene){.allocator = device->allocator,
                          .upload_bytes_per_frame = settings.upload_bytes_per_frame};
    const karst_result result =
        build_scene(made, device, world ? *world : karst_world_defaults(), &settings, error);
    if (result != KARST_OK) {
        karst_scene_destroy(made);
        return result;
    }
    *scene = made;
    return KARST_OK;
}

void karst_scene_destroy(karst_scene *scene) {
    if (scene) {
        karst_world_destroy(scene->world);
        karst_renderer_destroy(scene->renderer);
        memory_release(&scene->allocator, scene);
    }
}

karst_result karst_scene_set_world(karst_scene *scene, const karst_world_desc *world,
                                   karst_error *error) {
    REQUIRE(scene, error, "the scene is NULL");
    karst_world_desc desc = world ? *world : karst_world_defaults();
    desc.blocks = karst_world_get_desc(scene->world)->blocks;
    karst_world *made;
    TRY(create_world(scene, desc, &made, error));
    karst_viewer_id viewer = 0;
    const karst_result result =
        scene->viewer ? karst_world_add_viewer(made, scene->camera.position, &viewer, error)
                      : KARST_OK;
    if (result != KARST_OK) {
        karst_world_destroy(made);
        return result;
    }
    karst_world_destroy(scene->world);
    karst_renderer_clear(scene->renderer);
    scene->world = made;
    scene->viewer = viewer;
    scene->has_event = false;
    return KARST_OK;
}

karst_result karst_scene_set_palette(karst_scene *scene, const karst_palette *palette,
                                     karst_error *error) {
    REQUIRE(scene, error, "the scene is NULL");
    return karst_renderer_set_palette(scene->renderer, palette, error);
}

static karst_result move_camera(karst_scene *scene, const karst_camera *camera,
                                karst_error *error) {
    REQUIRE(scene, error, "the scene is NULL");
    TRY(karst_camera_check(camera, error));
    TRY(scene->viewer
            ? karst_world_move_viewer(scene->world, scene->viewer, camera->position, error)
            : karst_world_add_viewer(scene->world, camera->position, &scene->viewer, error));
    scene->camera = *camera;
    return KARST_OK;
}

static karst_result apply_event(karst_scene *scene, karst_error *error) {
    const karst_result result = karst_renderer_apply(scene->renderer, &scene->event, error);
    scene->has_event = result != KARST_OK;
    return result;
}

static karst_result take_events(karst_scene *scene, karst_error *error) {
    karst_result result = KARST_OK;
    uint64_t uploaded = 0;
    while (result == KARST_OK && uploaded < scene->upload_bytes_per_frame &&
           (scene->has_event || karst_world_poll(scene->world, &scene->event))) {
        result = apply_event(scene, error);
        uploaded += karst_upload_bytes(&scene->event);
    }
    return result;
}

// The removals that would free memory wait behind the mesh that needs it, so they go out of turn.
static void make_room(karst_scene *scene) {
    const uint32_t count = karst_world_hasten_removals(scene->world, NULL, 0);
    karst_chunk_id *chunks = memory_allocate(&scene->allocator, count * sizeof *chunks);
    if (!chunks) {
        return;
    }
    karst_world_hasten_removals(scene->world, chunks, count);
    karst_renderer_evict(scene->renderer, chunks, count);
    for (uint32_t i = 0; scene->has_event && i < count; i++) {
        if (is_same_chunk(chunks[i], scene->event.chunk)) {
            scene->event.kind = KARST_EVENT_REMOVE;
        }
    }
    memory_release(&scene->allocator, chunks);
}

// Making room can leave holes for a while, so one failure alone is only tried again.
static karst_result mind_memory(karst_scene *scene, karst_result result) {
    if (result == KARST_ERROR_MEMORY && scene->lacked_memory) {
        make_room(scene);
    }
    scene->lacked_memory = result == KARST_ERROR_MEMORY;
    return result;
}

static karst_result update(karst_scene *scene, karst_error *error) {
    TRY(karst_world_update(scene->world, error));
    // Meshing goes on after a failure, since it may be what holds the memory.
    const karst_result taken = take_events(scene, error);
    TRY(karst_renderer_update(scene->renderer, error));
    return taken < KARST_OK ? taken : KARST_OK;
}

karst_result karst_scene_update(karst_scene *scene, const karst_camera *camera,
                                karst_error *error) {
    TRY(move_camera(scene, camera, error));
    return mind_memory(scene, update(scene, error));
}

static karst_result load(karst_scene *scene, karst_error *error) {
    karst_result result = scene->has_event ? karst_world_update(scene->world, error)
                                           : karst_world_wait(scene->world, &scene->event, error);
    result = result == KARST_OK ? apply_event(scene, error) : result;
    if (result == KARST_NOT_READY || result == KARST_DONE || result == KARST_ERROR_MEMORY) {
        TRY(karst_renderer_finish(scene->renderer, error));
    }
    return result == KARST_NOT_READY ? apply_event(scene, error) : result;
}

karst_result karst_scene_load(karst_scene *scene, const karst_camera *camera, karst_error *error) {
    TRY(move_camera(scene, camera, error));
    return mind_memory(scene, load(scene, error));
}

// Deeper than this, all is equally dark.
enum { LIQUID_DEPTH_LIMIT = 96 };

static bool is_liquid_at(const karst_world *world, karst_int3 voxel, karst_block *block) {
    return karst_world_get_block(world, voxel, block, NULL) == KARST_OK &&
           karst_world_get_desc(world)->blocks->types[*block].flags & KARST_BLOCK_LIQUID;
}

static void find_liquid(const karst_scene *scene, karst_look *look) {
    const karst_vec3 eye = scene->camera.position;
    if (fmax(fmax(fabs(eye.x), fabs(eye.y)), fabs(eye.z)) >= KARST_COORDINATE_LIMIT) {
        return;
    }
    karst_int3 voxel = {(int32_t)floor(eye.x), (int32_t)floor(eye.y), (int32_t)floor(eye.z)};
    karst_block block;
    if (!is_liquid_at(scene->world, voxel, &block)) {
        return;
    }
    look->liquid = block;
    while (voxel.y < eye.y + LIQUID_DEPTH_LIMIT && is_liquid_at(scene->world, voxel, &block)) {
        voxel.y++;
    }
    // Under a roof in the sea, the surface is still the sea's.
    const karst_sea sea = karst_world_get_desc(scene->world)->generator.sea;
    look->liquid_depth = (float)(fmax(voxel.y, sea.block ? sea.height : voxel.y) - eye.y);
}

karst_result karst_scene_draw(karst_scene *scene, const karst_frame *frame, const karst_look *look,
                              karst_error *error) {
    REQUIRE(scene, error, "the scene is NULL");
    REQUIRE(scene->viewer, error, "the scene has no camera until it is updated or loaded");
    karst_look settings = look ? *look : karst_look_defaults();
    if (settings.fog_distance == 0) {
        settings.fog_distance = karst_world_get_desc(scene->world)->view_distance;
    }
    if (settings.liquid == KARST_AIR) {
        find_liquid(scene, &settings);
    }
    return karst_renderer_draw(scene->renderer, frame, &scene->camera, &settings, error);
}

karst_world *karst_scene_get_world(karst_scene *scene) {
    return scene ? scene->world : NULL;
}

karst_mesher_choice karst_scene_get_mesher(const karst_scene *scene) {
    return scene ? scene->renderer->mesher : KARST_MESHER_AUTO;
}

const karst_renderer *karst_scene_get_renderer(const karst_scene *scene) {
    return scene ? scene->renderer : NULL;
}
