// Lamps, the time of day, wireframes, and the light that a host is told of.
#include "vulkan/bare.h"

#include <math.h>

static karst_error error;

// A floor over chunk (0, 0, 0) in one quad, whose faces all have these records.
static void set_floor(karst_block block, uint32_t sun, karst_face_lamps corners) {
    static karst_face faces[KARST_CHUNK_AREA];
    static karst_face_lamps lamps[KARST_CHUNK_AREA];
    for (int i = 0; i < KARST_CHUNK_AREA; i++) {
        faces[i] = sun * 0x11110000 | block;
        lamps[i] = corners;
    }
    const karst_quad_mesh mesh = {
        &(karst_quad){.shape = 4095 << 18},  faces, corners ? lamps : NULL, 1, KARST_CHUNK_AREA,
        .side_starts = {0, 0, 0, 0, 1, 1, 1}};
    assert_ok(set_blocks(renderer, (karst_chunk_id){0}, &mesh, NULL));
}

static void set_ground(uint32_t sun, karst_glow glow) {
    static uint8_t suns[KARST_LIGHT_VOLUME];
    static karst_glow lamps[KARST_LIGHT_VOLUME];
    for (int i = 0; i < KARST_LIGHT_VOLUME; i++) {
        suns[i] = (uint8_t)sun;
        lamps[i] = glow;
    }
    karst_event event = level_ground((karst_chunk_id){0}, 1, WHITE);
    event.ground.light = (karst_light){.sun = suns, .lamps = lamps};
    assert_ok(karst_renderer_apply(renderer, &event, NULL));
    assert_ok(karst_renderer_finish(renderer, NULL));
}

static karst_look look_at_hour(double hour) {
    karst_look look = plain_look();
    assert_ok(karst_look_set_hour(&look, hour, NULL));
    return look;
}

static karst_rgba middle_in(karst_look look) {
    return shoot_meshes_in(picture, renderer, camera_above(32, 9, 32), look).pixels[64][64];
}

static void assert_white_lit_by(karst_rgba pixel, const float light[KARST_COLOUR_COUNT]) {
    const uint8_t seen[] = {pixel.r, pixel.g, pixel.b};
    for (int i = 0; i < KARST_COLOUR_COUNT; i++) {
        const double expected = fmin(linear_light(200) * light[i], 1);
        assert_true(fabs(linear_light(seen[i]) - expected) < 0.001 + 0.02 * expected);
    }
}

TEST(blocks_and_ground_get_the_light_that_a_host_is_told_of) {
    open_renderer();
    uint64_t seed = 3;
    for (int i = 0; i < 24; i++) {
        const karst_look look = look_at_hour(i);
        const uint32_t sun = (uint32_t)random_between(&seed, 0, KARST_FULL_SUN);
        const karst_glow glow = i % 4 ? (karst_glow)random_between(&seed, 0, 4095) : 0;
        karst_light_sample levels = {.sun = (float)sun};
        for (uint32_t colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
            levels.lamps[colour] = (float)karst_glow_level(glow, colour);
        }
        float light[KARST_COLOUR_COUNT];
        assert_ok(karst_look_shade(&look, levels, (karst_vec3){0, 3, 0}, light, NULL));
        set_floor(WHITE, sun, glow * 0x0001000100010001u);
        assert_white_lit_by(middle_in(look), light);
        set_ground(sun, glow);
        assert_white_lit_by(middle_in(look), light);
    }
    close_renderer();
}

TEST(tones_are_mapped_as_a_host_is_told_and_never_clip) {
    open_renderer();
    set_floor(WHITE, KARST_FULL_SUN, 0);
    karst_look look = plain_look();
    look.flags = KARST_LOOK_PLAIN_BACKGROUND;
    for (int stop = 0; stop < 6; stop++) {
        look.exposure = (float)(1 << stop) / 4;
        float light[KARST_COLOUR_COUNT];
        assert_ok(karst_look_shade(&look, (karst_light_sample){.sun = KARST_FULL_SUN},
                                   (karst_vec3){0, 1, 0}, light, NULL));
        for (int i = 0; i < KARST_COLOUR_COUNT; i++) {
            light[i] *= (float)linear_light(200);
        }
        assert_ok(karst_look_tone(&look, light, NULL));
        const uint8_t seen = middle_in(look).g;
        assert_true(seen < 255 && fabs(linear_light(seen) - light[KARST_GREEN]) < 0.01);
    }
    const shot sky = shoot_meshes_in(picture, renderer, camera_above(-99, 9, 0), look);
    assert_int_equal(count_pixels(&sky, MAGENTA), SHOT_SIZE * SHOT_SIZE);
    close_renderer();
}

static int bright_pixels_overhead(double hour, float clouds) {
    karst_look look = karst_look_defaults();
    assert_ok(karst_look_set_hour(&look, hour, NULL));
    look.quality = KARST_QUALITY_MEDIUM;
    look.clouds = clouds;
    karst_camera camera = karst_camera_look_at((karst_vec3){0}, (karst_vec3){0, 1, -1.2});
    camera.field_of_view = 20;
    const shot view = shoot_meshes_in(picture, renderer, camera, look);
    int count = 0;
    for (int i = 0; i < SHOT_SIZE * SHOT_SIZE; i++) {
        count += view.pixels[i / SHOT_SIZE][i % SHOT_SIZE].r > (hour == 0 ? 50 : 150);
    }
    return count;
}

TEST(the_sky_has_stars_by_night_and_clouds_as_asked) {
    open_renderer();
    assert_in_range(bright_pixels_overhead(0, 0), 5, 300);
    assert_int_equal(bright_pixels_overhead(12, 0), 0);
    assert_true(bright_pixels_overhead(12, 1) > SHOT_SIZE * SHOT_SIZE * 3 / 4);
    close_renderer();
}

TEST(walls_and_roofs_get_the_light_that_a_host_is_told_of) {
    open_renderer();
    const karst_quad quads[KARST_SIDE_COUNT] = {0};
    const karst_quad_mesh cube = {quads,
                                  &(karst_face){0xCCCC0000 | WHITE},
                                  &(karst_face_lamps){0x0609060906090609},
                                  KARST_SIDE_COUNT,
                                  1,
                                  .side_starts = {0, 1, 2, 3, 4, 5, 6}};
    assert_ok(set_blocks(renderer, (karst_chunk_id){0}, &cube, NULL));
    const karst_look look = look_at_hour(7.5);
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        double way[3] = {0};
        way[side / 2] = side % 2 ? 2 : -2;
        const karst_camera camera = karst_camera_look_at(
            (karst_vec3){0.5 + way[0], 0.5 + way[1], 0.5 + way[2]}, (karst_vec3){0.5, 0.5, 0.5});
        float light[KARST_COLOUR_COUNT];
        assert_ok(karst_look_shade(&look, (karst_light_sample){12, {9, 0, 6}},
                                   (karst_vec3){way[0], way[1], way[2]}, light, NULL));
        assert_white_lit_by(shoot_meshes_in(picture, renderer, camera, look).pixels[64][64], light);
    }
    close_renderer();
}

TEST(each_corner_of_a_face_has_its_own_lamplight) {
    open_renderer();
    set_floor(WHITE, 0, 0x00000F0000F0000F);
    const karst_camera camera = camera_above(20.5, 2, 30.5);
    const shot view = shoot_meshes(picture, renderer, camera);
    for (int corner = 0; corner < 4; corner++) {
        const karst_vec3 point = {corner & 1 ? 20.95 : 20.05, 1, corner & 2 ? 30.95 : 30.05};
        const karst_rgba pixel = pixel_at(&view, camera, point);
        assert_int_equal((pixel.r > 128) | (pixel.g > 128) << 1 | (pixel.b > 128) << 2,
                         1 << corner & 7);
    }
    close_renderer();
}

TEST(a_block_that_glows_shows_its_own_colour_in_any_light) {
    karst_block_table table = *flat_blocks();
    table.types[GREEN].glow = KARST_GLOW(1, 0, 0);
    open_renderer_of(&table);
    for (uint32_t i = 0; i < 4; i++) {
        set_floor(GREEN, 5 * i, i % 2);
        assert_in_range(
            colour_distance(middle_in(look_at_hour(6 * i)), table.types[GREEN].colours[0]), 0, 1);
    }
    close_renderer();
}

TEST(nights_are_dim_and_blue_and_caves_know_no_hour) {
    open_renderer();
    set_floor(WHITE, KARST_FULL_SUN, 0);
    const karst_rgba noon = middle_in(look_at_hour(12)), night = middle_in(look_at_hour(-48));
    assert_in_range(colour_distance(noon, flat_blocks()->types[WHITE].colours[0]), 0, 10);
    assert_in_range(night.g, 30, 80);
    assert_true(night.b > night.r + 15);
    set_floor(WHITE, 0, 0x0369036903690369);
    assert_int_equal(colour_distance(middle_in(look_at_hour(12)), middle_in(look_at_hour(0))), 0);
    close_renderer();
}

TEST(light_changes_smoothly_round_the_clock) {
    uint64_t seed = 8;
    for (int i = 0; i < 8; i++) {
        const karst_vec3 normal = random_direction(&seed);
        float light[2][KARST_COLOUR_COUNT];
        for (int step = 0; step <= 2400; step++) {
            const karst_look look = look_at_hour(step / 100.0 - 3);
            assert_ok(karst_look_shade(&look, (karst_light_sample){.sun = KARST_FULL_SUN}, normal,
                                       light[step % 2], NULL));
            for (int colour = 0; step > 0 && colour < KARST_COLOUR_COUNT; colour++) {
                assert_true(fabsf(light[0][colour] / light[1][colour] - 1) < 0.1f);
            }
        }
    }
}

TEST(a_wireframe_outlines_triangles_and_leaves_their_insides) {
    open_renderer();
    const karst_quad_mesh floor = floor_mesh(64, RED);
    karst_look look = plain_look();
    look.flags |= KARST_LOOK_WIREFRAME;
    for (int is_ground = 0; is_ground < 2; is_ground++) {
        assert_ok(set_blocks(renderer, (karst_chunk_id){0}, &floor, NULL));
        if (is_ground) {
            set_ground(KARST_FULL_SUN, 0);
        }
        const shot wired = shoot_meshes_in(picture, renderer, camera_above(32.2, 5, 32.1), look);
        assert_in_range(count_pixels(&wired, middle_in(plain_look())),
                        SHOT_SIZE * SHOT_SIZE * 3 / 4, SHOT_SIZE * SHOT_SIZE * 15 / 16);
    }
    close_renderer();
}

TEST(senseless_hours_looks_and_levels_are_refused) {
    karst_look look = karst_look_defaults();
    float light[KARST_COLOUR_COUNT];
    const karst_vec3 up = {0, 1, 0};
    const karst_light_sample dark = {0};
    assert_refused(karst_look_set_hour(&look, NAN, &error), "hour");
    assert_refused(karst_look_set_hour(NULL, 1, &error), "NULL");
    assert_refused(karst_look_shade(NULL, dark, up, NULL, &error), "NULL");
    assert_refused(karst_look_shade(NULL, dark, (karst_vec3){0}, light, &error), "normal");
    assert_refused(karst_look_shade(NULL, (karst_light_sample){.sun = 16}, up, light, &error),
                   "levels");
    assert_refused(karst_look_tone(NULL, (float[]){0, NAN, 0}, &error), "finite");
    look.quality = KARST_QUALITY_HIGH + 1;
    assert_refused(karst_look_tone(&look, light, &error), "quality");
    look.liquid = KARST_BLOCK_TYPE_LIMIT;
    assert_refused(karst_look_tone(&look, light, &error), "liquid");
    look.seconds = INFINITY;
    assert_refused(karst_look_tone(&look, light, &error), "seconds");
    look.daylight = 1.5f;
    assert_refused(karst_look_shade(&look, dark, up, light, &error), "daylight");
    look.zenith_colour[KARST_BLUE] = NAN;
    assert_refused(karst_look_shade(&look, dark, up, light, &error), "colours");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(blocks_and_ground_get_the_light_that_a_host_is_told_of),
        DEVICE_TEST(tones_are_mapped_as_a_host_is_told_and_never_clip),
        DEVICE_TEST(the_sky_has_stars_by_night_and_clouds_as_asked),
        DEVICE_TEST(walls_and_roofs_get_the_light_that_a_host_is_told_of),
        STAGED_TEST(each_corner_of_a_face_has_its_own_lamplight),
        DEVICE_TEST(a_block_that_glows_shows_its_own_colour_in_any_light),
        DEVICE_TEST(nights_are_dim_and_blue_and_caves_know_no_hour),
        cmocka_unit_test(light_changes_smoothly_round_the_clock),
        DEVICE_TEST(a_wireframe_outlines_triangles_and_leaves_their_insides),
        cmocka_unit_test(senseless_hours_looks_and_levels_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
