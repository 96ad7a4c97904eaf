// Carrying on after a frame is dropped, or the device's memory has run out.
#include "vulkan/bare.h"
#include "vulkan/faults.h"

static void drop_a_frame(void) {
    karst_picture *dropped = new_picture(device, 1);
    const karst_camera camera = camera_above(32, 40, 32);
    karst_frame frame;
    assert_ok(karst_picture_begin(dropped, &frame, NULL));
    assert_ok(karst_renderer_draw(renderer, &frame, &camera, NULL, NULL));
    karst_picture_destroy(dropped);
}

static shot shoot_floor_after_dropping(int frames) {
    open_renderer_of(karst_default_blocks());
    for (int i = 0; i <= frames; i++) {
        const karst_quad_mesh mesh = floor_mesh(64, KARST_BRICK);
        assert_ok(set_blocks(renderer, (karst_chunk_id){.x = i}, &mesh, NULL));
        if (i < frames) {
            drop_a_frame();
        }
    }
    const shot view = shoot_meshes(picture, renderer, camera_above(32, 20, 32));
    close_renderer();
    return view;
}

TEST(dropped_frames_lose_no_mesh_or_texture) {
    const shot dropped = shoot_floor_after_dropping(4), expected = shoot_floor_after_dropping(0);
    assert_int_equal(count_pixels(&expected, MAGENTA), 0);
    assert_memory_equal(&dropped, &expected, sizeof expected);
}

TEST(eviction_drops_chunks_ahead_of_their_turn_but_not_their_later_meshes) {
    open_renderer();
    const karst_quad_mesh mesh = floor_mesh(64, RED);
    for (int32_t x = 0; x < 4; x++) {
        assert_ok(set_blocks(renderer, (karst_chunk_id){.x = x}, &mesh, NULL));
    }
    const karst_event waiting[] = {level_ground((karst_chunk_id){.x = 0}, 9, GREEN),
                                   {KARST_EVENT_REMOVE, .chunk.x = 1},
                                   {KARST_EVENT_REMOVE, .chunk.x = 2},
                                   level_ground((karst_chunk_id){.x = 2}, 9, GREEN)};
    for (size_t i = 0; i < COUNT_OF(waiting); i++) {
        assert_ok(karst_renderer_apply(renderer, &waiting[i], NULL));
    }
    karst_renderer_evict(renderer, &waiting[0].chunk, 1);
    assert_int_equal(stats().chunks, 1);
    assert_ok(karst_renderer_finish(renderer, NULL));
    static const karst_block expected[] = {KARST_AIR, KARST_AIR, GREEN, RED};
    for (int32_t x = 0; x < 4; x++) {
        assert_int_equal(seen_in(x), expected[x]);
    }
    close_renderer();
}

// Either gives a chunk a mesh of nearly 2 MB.
static karst_block chequered_blocks(int32_t x, int32_t y, int32_t z) {
    return y < 12 && (x + y + z) % 2 ? KARST_STONE : KARST_AIR;
}

static karst_ground chequered_ground(int32_t x, int32_t y, int32_t z) {
    return ground_at_distance(y < 3 && (x + y + z) % 2 ? -1 : 1, RED);
}

static bool is_settled(karst_scene *scene) {
    return karst_world_get_stats(karst_scene_get_world(scene)).pending + stats_of(scene).pending ==
           0;
}

// Runs frames of the sky, which is quick to draw, until 8 updates in a row give the result.
static void run_until(karst_result wanted, karst_scene *scene, karst_picture *target, double x,
                      double reach) {
    const karst_camera camera =
        karst_camera_look_at((karst_vec3){x, 40, 32}, (karst_vec3){x, 99, 32});
    assert_ok(karst_world_set_view_distance(karst_scene_get_world(scene), reach, NULL));
    for (int frame = 0, streak = 0; streak < 8; frame++) {
        assert_in_range(frame, 0, 400);
        const karst_result result = karst_scene_update(scene, &camera, NULL);
        streak = result == wanted && (result != KARST_OK || is_settled(scene)) ? streak + 1 : 0;
        draw_scene(target, scene, plain_look());
    }
}

static karst_scene *strip_of(toy_world strip) {
    strip.size = (karst_int3){64 * 48, 16, 64};
    return toy_scene(device, strip);
}

static karst_scene *hills_with_levels(void) {
    karst_terrain_desc hills = karst_hills_defaults();
    hills.layer = KARST_LAYER_GROUND;
    karst_world_desc world = karst_world_defaults();
    world.generator = karst_generator_hills(&hills);
    world.threads = 0;
    world.jobs_per_frame = 256;
    karst_renderer_desc desc = karst_renderer_defaults();
    desc.mesher = KARST_MESHER_GPU;
    karst_scene *scene;
    assert_ok(karst_scene_create(device, &world, &desc, &scene, NULL));
    return scene;
}

static void run_out_and_move_on(karst_scene *scene) {
    karst_picture *target;
    assert_ok(karst_picture_create(device, 4, 4, 1, &target, NULL));
    run_until(KARST_OK, scene, target, 32, 70);
    faults.is_full = true;
    run_until(KARST_ERROR_MEMORY, scene, target, 32, 64 * 28);
    run_until(KARST_OK, scene, target, 64 * 44, 70);
    faults.is_full = false;
    assert_in_range(stats_of(scene).chunks, 1,
                    karst_world_get_stats(karst_scene_get_world(scene)).meshes);
    karst_picture_destroy(target);
    karst_scene_destroy(scene);
}

TEST(a_scene_that_fills_the_device_recovers_when_less_is_in_view) {
    run_out_and_move_on(strip_of((toy_world){.block_at = chequered_blocks}));
    run_out_and_move_on(
        strip_of((toy_world){.ground_at = chequered_ground, .mesher = KARST_MESHER_GPU}));
    run_out_and_move_on(hills_with_levels());
}

static void count_hazards(void *count, const char *message) {
    *(int *)count += strstr(message, "SYNC-HAZARD") || strstr(message, "hazard");
}

// Every other test relies on this to show that no barrier is missing.
TEST(validation_notices_missing_barriers) {
    int hazards = 0;
    const karst_device_desc desc = {KARST_DEVICE_VALIDATE, .on_message = count_hazards, &hazards};
    const karst_ground_input input = level_ground((karst_chunk_id){0}, 9, RED).ground;
    karst_device *watched;
    karst_gpu_mesher *mesher;
    assert_ok(karst_device_create(&desc, &watched, NULL));
    assert_ok(karst_gpu_mesher_create(watched, &mesher, NULL));
    faults.skips_barriers = true;
    assert_ok(mesh_one_chunk(mesher, &input, &(karst_smooth_triangles){0}, NULL));
    faults.skips_barriers = false;
    karst_gpu_mesher_destroy(mesher);
    karst_device_destroy(watched);
    assert_true(hazards > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED_TEST(dropped_frames_lose_no_mesh_or_texture),
        DEVICE_TEST(eviction_drops_chunks_ahead_of_their_turn_but_not_their_later_meshes),
        DEVICE_TEST(a_scene_that_fills_the_device_recovers_when_less_is_in_view),
        STAGED_TEST(a_scene_that_fills_the_device_recovers_when_less_is_in_view),
        DEVICE_TEST(validation_notices_missing_barriers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
