// Textures on smooth ground.
#include "vulkan/bare.h"

enum { STRIPED = 40, PLAIN_BLUE = 200, LAYERS = KARST_GROUND_TEXTURE_LIMIT + 2 };

// Layer 1 is red in its top half and green in the other, and the rest are blue.
static karst_renderer_desc textured_desc(void) {
    static karst_rgba pixels[LAYERS][4][4];
    for (int i = 0; i < LAYERS * 16; i++) {
        const karst_block hue = i / 16 != 1 ? BLUE : i % 16 < 8 ? RED : GREEN;
        pixels[i / 16][i / 4 % 4][i % 4] = flat_palette()->colours[hue];
    }
    karst_renderer_desc desc = karst_renderer_defaults();
    desc.textures = (karst_textures){&pixels[0][0][0], 4, LAYERS};
    desc.palette = flat_palette();
    desc.ground_textures[STRIPED] = 1;
    desc.ground_textures[PLAIN_BLUE] = 2;
    desc.ground_repeat = 4;
    return desc;
}

// One triangle, 32 voxels along two axes, that faces along the third.
static shot shoot_triangle(int axis, const uint8_t materials[3], karst_camera camera) {
    karst_smooth_vertex vertices[3] = {0};
    for (int i = 0; i < 3; i++) {
        vertices[i].position[(axis + i) % 3] = i > 0 ? 32 : 0;
        vertices[i].normal[axis] = INT16_MAX;
        vertices[i].dominant = vertices[i].secondary = materials[i];
        vertices[i].sun = KARST_FULL_SUN;
    }
    const karst_event event = {.kind = KARST_EVENT_MESH,
                               .smooth = {vertices, (const uint32_t[]){0, 1, 2}, 3, 3}};
    assert_ok(karst_renderer_apply(renderer, &event, NULL));
    return shoot_meshes(picture, renderer, camera);
}

static void open_textured(void) {
    const karst_renderer_desc desc = textured_desc();
    assert_ok(karst_renderer_create(device, flat_blocks(), &desc, &renderer, NULL));
    picture = new_picture(device, 1);
}

TEST(a_texture_stands_upright_on_walls_and_repeats_in_the_world) {
    open_textured();
    for (int axis = 0; axis < 3; axis++) {
        const karst_vec3 middle = {axis == 0 ? 0 : 8, axis == 1 ? 0 : 8, axis == 2 ? 0 : 8};
        const karst_camera camera = karst_camera_look_at((karst_vec3){8, 8, 8}, middle);
        const shot view = shoot_triangle(axis, (uint8_t[]){STRIPED, STRIPED, STRIPED}, camera);
        for (int step = -3; step <= 3; step += 2) {
            karst_vec3 point = middle;
            point.y += axis == 1 ? 0 : step;
            point.z -= axis == 1 ? step : 0;
            assert_int_equal(hue_of(pixel_at(&view, camera, point)), (step + 3) % 4 ? RED : GREEN);
        }
    }
    close_renderer();
}

TEST(textured_and_flat_materials_blend_across_a_triangle) {
    open_textured();
    const karst_camera camera = camera_above(12, 24, 12);
    const shot view = shoot_triangle(1, (uint8_t[]){STRIPED, PLAIN_BLUE, GREEN}, camera);
    // On a red stripe, a third of the way from each corner.
    const karst_rgba mixed = pixel_at(&view, camera, (karst_vec3){10, 0, 9.2});
    assert_in_range(colour_distance(mixed, (karst_rgba){130, 130, 125, 255}), 0, 20);
    assert_true(pixel_at(&view, camera, (karst_vec3){1, 0, 1}).r > 180);
    close_renderer();
}

TEST(senseless_ground_textures_are_refused) {
    karst_error error;
    karst_renderer_desc desc = textured_desc();
    desc.ground_repeat = 3;
    assert_refused(karst_renderer_create(device, flat_blocks(), &desc, &renderer, &error),
                   "repeat");
    desc = textured_desc();
    desc.ground_textures[7] = LAYERS;
    assert_refused(karst_renderer_create(device, flat_blocks(), &desc, &renderer, &error),
                   "material 7");
    for (int layer = 0; layer < LAYERS; layer++) {
        desc.ground_textures[layer] = (uint16_t)layer;
    }
    assert_fails(karst_renderer_create(device, flat_blocks(), &desc, &renderer, &error),
                 KARST_ERROR_LIMIT, error, "16 textures");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_texture_stands_upright_on_walls_and_repeats_in_the_world),
        DEVICE_TEST(textured_and_flat_materials_blend_across_a_triangle),
        DEVICE_TEST(senseless_ground_textures_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
