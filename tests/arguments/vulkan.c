#include "arguments/sweep.h"
#include "vulkan/rig.h"

static const karst_vec3 point = {1, 2, 3};

TEST(cameras_and_looks) {
    const karst_camera camera = karst_camera_defaults();
    karst_look look = karst_look_defaults();
    const karst_light_sample levels = {0};
    float numbers[16] = {0}, colour[3] = {0};
    SURVIVE(karst_camera_look_at(VALUE(point), VALUE(point)));
    SWEEP(karst_camera_matrix(PLAIN(&camera), VALUE(1.F), NEED(numbers), &error));
    SWEEP(karst_look_set_hour(PLAIN(&look), FINITE(VALUE(9.0)), &error));
    SWEEP(
        karst_look_shade(PLAIN(&look), VALUE(levels), FINITE(VALUE(point)), NEED(numbers), &error));
    SWEEP(karst_look_tone(PLAIN(&look), NEED(FIRST(colour)), &error));
    assert_null(karst_textures_paint_defaults(NULL).pixels);
}

static karst_picture *picture;
static karst_frame frame;

static void begin_picture(void) {
    assert_ok(karst_picture_create(device, 4, 4, 1, &picture, NULL));
    assert_ok(karst_picture_begin(picture, &frame, NULL));
}

static void next_frame(void) {
    const karst_rgba *pixels;
    assert_ok(karst_picture_end(picture, &pixels, NULL));
    assert_ok(karst_picture_begin(picture, &frame, NULL));
}

static void destroy_picture(void) {
    karst_picture_destroy(picture);
    picture = NULL;
}

static karst_result resume_and_end(const karst_frame *resumed) {
    const karst_result result = karst_frame_resume(resumed, &error);
    if (result == KARST_OK) {
        vkCmdEndRendering(frame.commands);
    }
    return result;
}

TEST(devices_and_targets) {
    const karst_device_desc desc = {.allocator = thrifty};
    const karst_device_handles *handles = &karst_device_get_info(device)->handles;
    karst_device *other = NULL;
    SWEEP_NEW(karst_device_create(MAYBE(FIELDS(&desc, flags, instance_extension_count)),
                                  NEED(&other), &error),
              other, karst_device_destroy);
    SWEEP_NEW(karst_device_wrap(NEED(ZEROED(FIELDS(handles, queue_family, queue_family))),
                                MAYBE(ZEROED(FIELDS(&desc, flags, flags))), NEED(&other), &error),
              other, karst_device_destroy);
    SURVIVE(karst_device_get_info(MAYBE(device)));

    const karst_rgba *pixels;
    SWEEP_THEN(
        karst_picture_create(NEED(device), VALUE(4U), VALUE(4U), VALUE(1U), NEED(&picture), &error),
        destroy_picture());
    begin_picture();
    SWEEP(resume_and_end(NEED(ZEROED(&frame))));
    SWEEP_THEN(karst_picture_end(NEED(picture), MAYBE(&pixels), &error),
               karst_picture_begin(picture, &frame, NULL));
    karst_picture_end(picture, &pixels, NULL);
    SWEEP_THEN(karst_picture_begin(NEED(picture), NEED(&frame), &error),
               karst_picture_end(picture, &pixels, NULL));
    destroy_picture();

    karst_window *window;
    assert_refused(karst_window_create(NULL, VK_NULL_HANDLE, 1, &window, &error), "NULL");
    assert_refused(karst_window_create(device, VK_NULL_HANDLE, 1, &window, &error), "NULL");
    assert_refused(karst_window_begin(NULL, 4, 4, &frame, &error), "NULL");
    assert_refused(karst_window_end(NULL, &error), "NULL");
    karst_window_destroy(NULL);
}

#define FRAME NEED(ZEROED(FIELDS(&frame, width, samples)))

TEST(renderers) {
    const karst_renderer_desc desc = karst_renderer_defaults();
    const karst_camera camera = camera_above(1, 9, 1);
    const karst_look look = plain_look();
    karst_renderer *renderer = NULL;
#define SETTINGS                                                                                   \
    MAYBE(ZEROED(FIELDS(FIELDS(&desc, ground_repeat, frames_in_flight), ground_textures[0],        \
                        ground_textures[1])))
    SWEEP_NEW(karst_renderer_create(NEED(device), MAYBE(FIELDS(flat_blocks(), count, count)),
                                    SETTINGS, NEED(&renderer), &error),
              renderer, karst_renderer_destroy);
    assert_ok(karst_renderer_create(device, flat_blocks(), NULL, &renderer, NULL));
    const karst_event event = {KARST_EVENT_MESH, .packed = floor_mesh(1, RED)};
    SWEEP(karst_renderer_apply(
        NEED(renderer),
        NEED(ZEROED(FIELDS(FIELDS(FIELDS(&event, kind, origin), packed.side_starts, packed.clear),
                           far_blocks.quad_count, far_blocks.clear))),
        &error));
    SWEEP(karst_renderer_update(NEED(renderer), &error));
    SWEEP(karst_renderer_finish(NEED(renderer), &error));
    SWEEP(karst_renderer_set_palette(NEED(renderer), MAYBE(flat_palette()), &error));
    begin_picture();
    SWEEP_THEN(karst_renderer_draw(NEED(renderer), FRAME, PLAIN(&camera),
                                   MAYBE(BYTES(&look, 0, sizeof look)), &error),
               next_frame());
    SURVIVE(karst_renderer_get_stats(MAYBE(renderer)));
    SURVIVE(karst_renderer_evict(MAYBE(renderer), MAYBE(&event.chunk), 1));
    SURVIVE(karst_renderer_clear(MAYBE(renderer)));
    destroy_picture();
    karst_renderer_destroy(renderer);
}

TEST(scenes) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.map = (karst_box){.max = {8, 32, 8}};
    const karst_camera camera = camera_above(1, 40, 1);
    const karst_renderer_desc settings = karst_renderer_defaults();
    karst_scene *scene = NULL;
    SWEEP_NEW(karst_scene_create(NEED(device), MAYBE(FIELDS(&desc, iso, iso)),
                                 MAYBE(FIELDS(&settings, mesher, mesher)), NEED(&scene), &error),
              scene, karst_scene_destroy);
    assert_ok(karst_scene_create(device, &desc, NULL, &scene, NULL));
    SWEEP(karst_scene_set_world(NEED(scene), MAYBE(ZEROED(&desc)), &error));
    assert_ok(karst_scene_set_world(scene, &desc, NULL));
    SWEEP(karst_scene_set_palette(NEED(scene), MAYBE(flat_palette()), &error));
    SWEEP(karst_scene_update(NEED(scene), PLAIN(&camera), &error));
    SWEEP(karst_scene_load(NEED(scene), PLAIN(&camera), &error));
    begin_picture();
    const karst_look look = plain_look();
    SWEEP_THEN(karst_scene_draw(NEED(scene), FRAME, FIELDS(&look, liquid, liquid_depth), &error),
               next_frame());
    SURVIVE(karst_scene_get_world(MAYBE(scene)));
    SURVIVE(karst_scene_get_mesher(MAYBE(scene)));
    SURVIVE(karst_scene_get_renderer(MAYBE(scene)));
    destroy_picture();
    karst_scene_destroy(scene);
}

TEST(overlays) {
    karst_overlay *overlay = NULL;
    SWEEP_NEW(karst_overlay_create(NEED(device), VALUE(2U), NEED(&overlay), &error), overlay,
              karst_overlay_destroy);
    assert_ok(karst_overlay_create(device, 2, &overlay, NULL));
    const karst_camera camera = camera_above(1, 9, 1);
    const karst_look look = plain_look();
    const karst_point corners[3] = {{0, 0}, {4, 0}, {0, 4}};
    const karst_overlay_solid box = {point, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    begin_picture();
    SWEEP_THEN(karst_overlay_begin(NEED(overlay), FRAME, PLAIN(&camera), PLAIN(&look), &error),
               karst_overlay_end(overlay, NULL));
#define SHAPE(call)                                                                                \
    SWEEP_THEN((karst_overlay_begin(overlay, &frame, &camera, NULL, NULL), call,                   \
                karst_overlay_end(overlay, &error)),                                               \
               next_frame())
    SHAPE(karst_overlay_polygon(MAYBE(overlay), MAYBE(FIRST(corners)), 3, MAGENTA));
    SHAPE(karst_overlay_rectangle(MAYBE(overlay), VALUE(corners[0]), VALUE(2.F), VALUE(2.F),
                                  MAGENTA));
    SHAPE(
        karst_overlay_text(MAYBE(overlay), VALUE(corners[0]), VALUE(1.F), MAGENTA, MAYBE("a\xFF")));
    SHAPE(karst_overlay_line(MAYBE(overlay), FINITE(VALUE(point)), camera.up, VALUE(1.F), MAGENTA));
    SHAPE(karst_overlay_box(MAYBE(overlay), PLAIN(&box)));
    SURVIVE(karst_overlay_text_width(MAYBE("a\xFF")));
    assert_refused(karst_overlay_end(NULL, &error), "NULL");
    destroy_picture();
    karst_overlay_destroy(overlay);
}

TEST(gpu_meshers) {
    karst_gpu_mesher *mesher = NULL;
    SWEEP_NEW(karst_gpu_mesher_create(NEED(device), NEED(&mesher), &error), mesher,
              karst_gpu_mesher_destroy);
    assert_ok(karst_gpu_mesher_create(device, &mesher, NULL));
    const karst_ground_input chunk = level_ground((karst_chunk_id){0}, 9, RED).ground;
    const karst_grid grid = {{.size = {2, 2, 2}, .step = 1}, (karst_ground[8]){255}};
    const host_buffer buffer = new_host_buffer(device, 4096);
    const karst_buffer_range range = {buffer.handle, 0, 4096};
    karst_smooth_triangles mesh;
    karst_buffer_mesh placed;
#define GROUND NEED(ZEROED(FIELDS(&chunk, iso, level)))
    SWEEP(karst_gpu_mesh_grid(NEED(mesher), NEED(ZEROED(FIELDS(&grid, region, region))),
                              VALUE(99.F), *ZEROED(&range), NEED(&placed), &error));
    SWEEP(karst_gpu_mesher_add(NEED(mesher), GROUND, &error));
    SWEEP(karst_gpu_mesher_run(NEED(mesher), &error));
    SWEEP(karst_gpu_mesher_read(NEED(mesher), VALUE(0U), NEED(&mesh), &error));
    SURVIVE(karst_gpu_mesher_clear(MAYBE(mesher)));
    free_host_buffer(device, buffer);
    karst_gpu_mesher_destroy(mesher);
}

static int report_and_close(void **state) {
    sweep_report(state);
    return close_device(state);
}

#define DEVICE_SWEEP(name) cmocka_unit_test_setup_teardown(name, open_device, report_and_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        SWEEP_TEST(cameras_and_looks), DEVICE_SWEEP(devices_and_targets),
        DEVICE_SWEEP(renderers),       DEVICE_SWEEP(scenes),
        DEVICE_SWEEP(overlays),        DEVICE_SWEEP(gpu_meshers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
