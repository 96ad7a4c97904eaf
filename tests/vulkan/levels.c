// Meshes of coarse levels, and what a view to the horizon asks of the renderer.
#include "vulkan/bare.h"

#include <math.h>

static karst_error error;

static karst_far_quad far_quad(karst_int3 corner, uint32_t width, uint32_t height,
                               karst_block block) {
    return (karst_far_quad){(uint32_t)(corner.x | corner.z << 8 | corner.y << 16) | 15u << 28,
                            block | (width - 1) << 12 | (height - 1) << 20};
}

// Its quads are all of one side.
static karst_event far_event(karst_chunk_id chunk, const karst_far_quad *quads, uint32_t count,
                             int side) {
    karst_event event = {.kind = KARST_EVENT_MESH,
                         .chunk = chunk,
                         .origin = origin_of(chunk),
                         .far_blocks = {quads, count, .level = chunk.level}};
    for (int later = side + 1; later <= KARST_SIDE_COUNT; later++) {
        event.far_blocks.side_starts[later] = count;
    }
    return event;
}

static void set_far_quad(karst_chunk_id chunk, karst_far_quad quad, int side) {
    const karst_event event = far_event(chunk, &quad, 1, side);
    assert_ok(karst_renderer_apply(renderer, &event, NULL));
}

TEST(far_quads_of_every_side_and_level_cover_just_their_cells) {
    open_renderer();
    for (int i = 0; i < 18; i++) {
        const int side = i % KARST_SIDE_COUNT, axis = side / 2;
        const karst_chunk_id chunk = {-2, -1, 3, .level = i % (KARST_LEVEL_LIMIT + 1)};
        karst_renderer_clear(renderer);
        set_far_quad(chunk, far_quad((karst_int3){100, 1603, 70}, 5, axis == 1 ? 3 : 48, RED),
                     side);

        const double cell = 1 << chunk.level;
        const karst_int3 origin = origin_of(chunk);
        const karst_vec3 centre = {origin.x + cell * (axis == 0 ? 100 : 102.5),
                                   origin.y + cell * (1603.0 / 16 + (axis == 1 ? 0 : 1.5)),
                                   origin.z + cell * (70 + (double[]){2.5, 1.5, 0}[axis])};
        const double away = cell * (side % 2 ? 4 : -4);
        karst_camera camera = karst_camera_look_at((karst_vec3){centre.x + (axis == 0) * away,
                                                                centre.y + (axis == 1) * away,
                                                                centre.z + (axis == 2) * away},
                                                   centre);
        camera.field_of_view = 90;
        // A cell is 16 pixels wide.
        const shot view = shoot_meshes(picture, renderer, camera);
        assert_int_equal(count_pixels(&view, view.pixels[64][64]), 80 * 48);
        assert_int_equal(hue_of(view.pixels[40][24]), RED);
        assert_int_equal(hue_of(view.pixels[87][103]), RED);
    }
    close_renderer();
}

TEST(a_seam_is_kept_and_removed_apart_from_its_chunk) {
    open_renderer();
    for (int32_t part = 0; part <= KARST_SIDE_COUNT; part++) {
        set_far_quad((karst_chunk_id){.level = 3, .part = part},
                     far_quad((karst_int3){0, 8 - part, 0}, 64, 64, (karst_block)(RED + part % 3)),
                     KARST_SIDE_POS_Y);
    }
    for (int32_t part = 0; part <= KARST_SIDE_COUNT; part++) {
        assert_int_equal(seen_in(0), RED + part % 3);
        const karst_event removal = {.kind = KARST_EVENT_REMOVE,
                                     .chunk = {.level = 3, .part = part}};
        assert_ok(karst_renderer_apply(renderer, &removal, NULL));
    }
    assert_int_equal(stats().chunks, 0);
    close_renderer();
}

TEST(far_blocks_have_the_mean_colour_of_near_ones) {
    karst_block_table table = *karst_default_blocks();
    for (uint32_t block = 1; block < table.count; block++) {
        table.types[block].colours[KARST_SIDE_POS_Y] = MAGENTA;
    }
    open_renderer_of(&table);
    const karst_camera camera = camera_above(64, 400, 32);
    for (karst_block block = 1; block <= (karst_block)KARST_BLUE_LAMP; block++) {
        const karst_quad_mesh floor = floor_mesh(64, block);
        assert_ok(set_blocks(renderer, (karst_chunk_id){0}, &floor, NULL));
        set_far_quad((karst_chunk_id){.level = 1}, far_quad((karst_int3){32, 8, 0}, 32, 32, block),
                     KARST_SIDE_POS_Y);
        const shot view = shoot_meshes(picture, renderer, camera);
        assert_in_range(colour_distance(view.pixels[64][60], view.pixels[64][68]), 0, 2);
        assert_int_not_equal(colour_distance(view.pixels[64][68], MAGENTA), 0);
    }
    close_renderer();
}

// Strips of uneven lengths end in the middle of their neighbours' edges.
static void lay_far_floor(karst_chunk_id chunk) {
    karst_far_quad quads[2 * KARST_CHUNK_SIZE];
    for (int32_t i = 0; i < 2 * KARST_CHUNK_SIZE; i++) {
        const int32_t row = i / 2, cut = 1 + row * 29 % 63;
        quads[i] = far_quad((karst_int3){i % 2 ? cut : 0, 0, row},
                            (uint32_t)(i % 2 ? KARST_CHUNK_SIZE - cut : cut), 1, GREEN);
    }
    const karst_event event = far_event(chunk, quads, COUNT_OF(quads), KARST_SIDE_POS_Y);
    assert_ok(karst_renderer_apply(renderer, &event, NULL));
}

// A level floor at height 0 round a point, in rings of twelve chunks for each level.
static void lay_rings(karst_int3 centre) {
    for (int32_t level = 0; level < KARST_LEVEL_LIMIT; level++) {
        for (int32_t i = 0; i < 16; i++) {
            const int32_t x = i % 4 - 2, z = i / 4 - 2, size = KARST_CHUNK_SIZE << level;
            if (level == 0 || x == -2 || x == 1 || z == -2 || z == 1) {
                lay_far_floor(
                    (karst_chunk_id){centre.x / size + x, 0, centre.z / size + z, .level = level});
            }
        }
    }
}

TEST(rings_of_every_level_show_no_crack_and_culling_changes_no_pixel) {
    const karst_int3 centre = {KARST_COORDINATE_LIMIT - (1 << 21), 0, -(1 << 29)};
    open_renderer();
    lay_rings(centre);
    karst_look whole = plain_look();
    whole.flags |= KARST_LOOK_NO_CULLING;
    uint64_t seed = 6;
    for (int i = 0; i < 60; i++) {
        const double height = exp2(random_real(&seed, 0, 14)), turn = random_real(&seed, 0, 7);
        karst_camera camera = karst_camera_defaults();
        camera.position = (karst_vec3){centre.x + random_real(&seed, -99, 99), height,
                                       centre.z + random_real(&seed, -99, 99)};
        // The top of the picture ends on the floor, up to 800,000 voxels away.
        camera.field_of_view = i % 2 ? 50 : 0.5f;
        const double dip = atan(fmax(height / 8e5, 0.005)) + camera.field_of_view * 0.00874;
        camera.forward = (karst_vec3){cos(turn), -tan(dip), sin(turn)};
        const shot view = shoot_meshes(picture, renderer, camera);
        assert_int_equal(count_pixels(&view, MAGENTA), 0);
        assert_in_range(stats().chunks_drawn, 1, stats().chunks / 2);
        const shot unculled = shoot_meshes_in(picture, renderer, camera, whole);
        assert_int_equal(shot_distance(&view, &unculled), 0);
    }
    close_renderer();
}

TEST(depth_tells_walls_apart_that_are_a_voxel_apart_at_a_million) {
    open_renderer();
    karst_camera camera = karst_camera_look_at((karst_vec3){-1e6, 30, 30}, (karst_vec3){0, 30, 30});
    camera.field_of_view = 0.002f;
    // Red is drawn first, whichever is nearer.
    for (int32_t red_x = 0; red_x < 2; red_x++) {
        const karst_far_quad walls[] = {far_quad((karst_int3){.x = red_x}, 64, 1024, RED),
                                        far_quad((karst_int3){.x = 1 - red_x}, 64, 1024, GREEN)};
        const karst_event event = far_event((karst_chunk_id){0}, walls, 2, KARST_SIDE_NEG_X);
        assert_ok(karst_renderer_apply(renderer, &event, NULL));
        const shot view = shoot_meshes(picture, renderer, camera);
        assert_int_equal(hue_of(view.pixels[64][64]), red_x ? GREEN : RED);
        assert_int_equal(count_pixels(&view, view.pixels[64][64]), SHOT_SIZE * SHOT_SIZE);
    }
    close_renderer();
}

TEST(coarse_ground_from_either_mesher_spans_its_whole_chunk) {
    open_renderer();
    karst_smooth_mesher *mesher;
    assert_ok(karst_smooth_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        karst_event event = level_ground((karst_chunk_id){.x = -1, .level = 10}, 9, BLUE);
        event.ground.level = 10;
        if (!on_gpu) {
            assert_ok(karst_mesh_ground(mesher, &event.ground, &event.smooth, NULL));
            event.ground.samples = NULL;
        }
        assert_ok(karst_renderer_apply(renderer, &event, NULL));
        assert_ok(karst_renderer_finish(renderer, NULL));
        const shot corner = shoot_meshes(picture, renderer, camera_above(0.5, 9000, 65536.5));
        assert_int_equal(hue_of(corner.pixels[0][0]), BLUE);
        assert_int_equal(count_pixels(&corner, MAGENTA), SHOT_SIZE * SHOT_SIZE * 3 / 4);
    }
    karst_smooth_mesher_destroy(mesher);
    close_renderer();
}

TEST(haze_deepens_with_distance_and_still_shows_a_wall_at_60000) {
    open_renderer();
    karst_look look = karst_look_defaults();
    look.fog_distance = 65536;
    karst_camera camera =
        karst_camera_look_at((karst_vec3){0, 999, 999}, (karst_vec3){1, 999, 999});
    const karst_rgba sky = shoot_meshes_in(picture, renderer, camera, look).pixels[64][64];
    set_far_quad((karst_chunk_id){.level = 8}, far_quad((karst_int3){0}, 64, 1024, RED),
                 KARST_SIDE_NEG_X);
    static const double distances[] = {500, 4000, 16000, 60000};
    int contrast = 255;
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        camera.position.x = -distances[i];
        const karst_rgba wall = shoot_meshes_in(picture, renderer, camera, look).pixels[64][64];
        assert_in_range(colour_distance(wall, sky), 25, contrast - 10);
        contrast = colour_distance(wall, sky);
    }
    close_renderer();
}

TEST(damaged_far_meshes_are_refused) {
    open_renderer();
    const karst_event good = far_event((karst_chunk_id){.level = 2}, &(karst_far_quad){0}, 1, 0);
    karst_event bad = good;
    bad.far_blocks.level = KARST_LEVEL_LIMIT + 1;
    assert_refused(karst_renderer_apply(renderer, &bad, &error), "level");
    bad = good;
    bad.far_blocks.quads = NULL;
    assert_refused(karst_renderer_apply(renderer, &bad, &error), "NULL");
    bad = good;
    bad.far_blocks.side_starts[2] = 5;
    assert_refused(karst_renderer_apply(renderer, &bad, &error), "out of order");
    bad = good;
    bad.packed = floor_mesh(1, RED);
    assert_refused(karst_renderer_apply(renderer, &bad, &error), "both");
    assert_int_equal(stats().chunks + stats().pending, 0);
    close_renderer();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(far_quads_of_every_side_and_level_cover_just_their_cells),
        STAGED_TEST(a_seam_is_kept_and_removed_apart_from_its_chunk),
        DEVICE_TEST(far_blocks_have_the_mean_colour_of_near_ones),
        DEVICE_TEST(rings_of_every_level_show_no_crack_and_culling_changes_no_pixel),
        DEVICE_TEST(depth_tells_walls_apart_that_are_a_voxel_apart_at_a_million),
        DEVICE_TEST(coarse_ground_from_either_mesher_spans_its_whole_chunk),
        DEVICE_TEST(haze_deepens_with_distance_and_still_shows_a_wall_at_60000),
        DEVICE_TEST(damaged_far_meshes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
