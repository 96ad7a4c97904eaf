// Bad input gets a message, and leaves things as they were.
#include "vulkan/rig.h"

#include <math.h>

static karst_error error;

static int never_presents(VkInstance instance, VkPhysicalDevice adapter, uint32_t family) {
    (void)instance, (void)adapter, (void)family;
    return 0;
}

TEST(an_unsuitable_device_is_named_with_what_it_lacks) {
    karst_device *other;
    assert_fails(
        karst_device_create(&(karst_device_desc){.can_present = never_presents}, &other, &error),
        KARST_ERROR_DEVICE, error, "lacks a way to draw to this display");
    assert_non_null(strstr(error.message, karst_device_get_info(device)->name));
    assert_null(other);
    assert_refused(karst_device_create(&(karst_device_desc){.flags = 64}, &other, &error), "flags");
    assert_refused(karst_device_wrap(&(karst_device_handles){0}, NULL, &other, &error), "NULL");
}

TEST(pictures_past_the_limit_are_refused) {
    const uint32_t limit = karst_device_get_info(device)->size_limit;
    karst_picture *picture;
    assert_fails(karst_picture_create(device, limit + 1, 1, 1, &picture, &error), KARST_ERROR_LIMIT,
                 error, "too large");
    assert_fails(karst_picture_create(device, limit, limit, 4, &picture, &error), KARST_ERROR_LIMIT,
                 error, "in one piece");
    assert_refused(karst_picture_create(device, 0, 1, 1, &picture, &error), "at least 1");
    assert_null(picture);

    assert_ok(karst_picture_create(device, limit, 1, 3, &picture, NULL));
    karst_frame frame;
    const karst_rgba *pixels;
    assert_refused(karst_picture_end(picture, &pixels, &error), "no frame");
    assert_ok(karst_picture_begin(picture, &frame, NULL));
    assert_in_range(frame.samples, 1, 2);
    assert_refused(karst_picture_begin(picture, &frame, &error), "not ended");
    karst_picture_destroy(picture);
}

TEST(textures_must_suit_the_table) {
    const karst_rgba pixels[18] = {0};
    karst_renderer_desc desc = karst_renderer_defaults();
    karst_renderer *renderer;
    desc.textures = (karst_textures){pixels, 3, 2};
    assert_refused(karst_renderer_create(device, NULL, &desc, &renderer, &error), "power of two");
    desc.textures = (karst_textures){pixels, 2, 2};
    assert_refused(karst_renderer_create(device, NULL, &desc, &renderer, &error), "(dirt)");
    desc.textures = (karst_textures){pixels, 2 * KARST_TEXTURE_SIZE_LIMIT, 2};
    assert_fails(karst_renderer_create(device, NULL, &desc, &renderer, &error), KARST_ERROR_LIMIT,
                 error, "limit");
    desc = (karst_renderer_desc){0};
    assert_refused(karst_renderer_create(device, NULL, &desc, &renderer, &error), "in flight");
    assert_null(renderer);
}

TEST(a_damaged_mesh_leaves_the_old_one_in_place) {
    karst_renderer *renderer;
    assert_ok(karst_renderer_create(device, flat_blocks(), NULL, &renderer, NULL));
    const karst_chunk_id id = {0};
    const karst_quad_mesh good = floor_mesh(2, RED);
    assert_ok(set_blocks(renderer, id, &good, NULL));
    karst_quad_mesh bad = good;
    bad.faces = NULL;
    assert_refused(set_blocks(renderer, id, &bad, &error), "not a packed");
    bad = good;
    bad.face_count--;
    assert_refused(set_blocks(renderer, id, &bad, &error), "past the end");
    bad = good;
    bad.side_starts[1] = 1000;
    assert_refused(set_blocks(renderer, id, &bad, &error), "out of order");
    assert_refused(set_blocks(renderer, (karst_chunk_id){.level = 1}, &good, &error), "level");
    assert_int_equal(karst_renderer_get_stats(renderer).quads, good.quad_count);
    karst_renderer_destroy(renderer);
}

TEST(senseless_cameras_looks_and_frames_are_refused) {
    karst_scene *scene = toy_scene(device, (toy_world){rough_ground, .size = {8, 8, 8}});
    karst_picture *picture = new_picture(device, 1);
    karst_frame frame;
    assert_ok(karst_picture_begin(picture, &frame, NULL));
    assert_refused(karst_scene_draw(scene, &frame, NULL, &error), "no camera");

    karst_camera camera = karst_camera_look_at((karst_vec3){1, 2, 3}, (karst_vec3){1, 2, 3});
    assert_refused(karst_scene_update(scene, &camera, &error), "forward");
    camera = camera_above(NAN, 1, 0);
    assert_refused(karst_scene_load(scene, &camera, &error), "position");
    camera = karst_camera_defaults();
    camera.field_of_view = 180;
    assert_refused(karst_scene_update(scene, &camera, &error), "field of view");
    assert_refused(karst_scene_update(scene, NULL, &error), "NULL");
    camera = karst_camera_defaults();
    assert_ok(karst_scene_update(scene, &camera, NULL));

    karst_look look = karst_look_defaults();
    look.occlusion_strength = NAN;
    assert_refused(karst_scene_draw(scene, &frame, &look, &error), "occlusion");
    assert_refused(karst_scene_draw(scene, &frame, &(karst_look){0}, &error), "sun");
    assert_refused(karst_scene_draw(scene, NULL, NULL, &error), "NULL");
    frame.samples = 3;
    assert_refused(karst_scene_draw(scene, &frame, NULL, &error), "samples");
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(bad_smooth_meshes_are_refused) {
    karst_renderer *renderer;
    assert_ok(karst_renderer_create(device, NULL, NULL, &renderer, NULL));
    karst_event event = {.kind = KARST_EVENT_MESH,
                         .smooth = {(karst_smooth_vertex[3]){0}, (uint32_t[]){0, 1, 2}, 3, 3}};
    assert_ok(karst_renderer_apply(renderer, &event, NULL));
    event.ground = level_ground(event.chunk, 9, RED).ground;
    assert_refused(karst_renderer_apply(renderer, &event, &error), "both");
    event.ground.samples = NULL;
    event.smooth.vertex_count = 2;
    assert_refused(karst_renderer_apply(renderer, &event, &error), "past the end");
    event.smooth.index_count = 2;
    assert_refused(karst_renderer_apply(renderer, &event, &error), "within a triangle");
    event = level_ground(event.chunk, 9, RED);
    event.ground.iso = NAN;
    assert_refused(karst_renderer_apply(renderer, &event, &error), "iso");
    assert_ok(karst_renderer_finish(renderer, NULL));
    assert_int_equal(karst_renderer_get_stats(renderer).triangles, 1);
    karst_renderer_destroy(renderer);

    karst_scene *scene;
    karst_renderer_desc desc = karst_renderer_defaults();
    desc.mesher = KARST_MESHER_GPU + 1;
    assert_refused(karst_scene_create(device, NULL, &desc, &scene, &error), "mesher");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(an_unsuitable_device_is_named_with_what_it_lacks),
        DEVICE_TEST(pictures_past_the_limit_are_refused),
        DEVICE_TEST(textures_must_suit_the_table),
        DEVICE_TEST(a_damaged_mesh_leaves_the_old_one_in_place),
        DEVICE_TEST(senseless_cameras_looks_and_frames_are_refused),
        DEVICE_TEST(bad_smooth_meshes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
