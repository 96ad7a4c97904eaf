// Uses all three libraries: draws a small world, and writes it to the PNG file that is named.
#include <karst/export.h>
#include <karst/vulkan.h>

#include <stdio.h>

enum { SIZE = 128 };

static karst_result expect_grass(const karst_rgba *pixels, karst_error *error) {
    int green = 0;
    for (int i = 0; pixels && i < SIZE * SIZE; i++) {
        green += pixels[i].g > pixels[i].r && pixels[i].g > pixels[i].b;
    }
    return green > SIZE * SIZE / 10 ? KARST_OK
                                    : karst_fail(error, KARST_ERROR_DEVICE, "no land was drawn");
}

static karst_result write_picture(karst_scene *scene, karst_picture *picture, const char *path,
                                  karst_error *error) {
    const karst_camera camera = karst_camera_look_at((karst_vec3){0, 80, 40}, (karst_vec3){0});
    karst_frame frame;
    const karst_rgba *pixels = NULL;
    karst_result result = KARST_OK;
    while (result == KARST_OK) {
        result = karst_scene_load(scene, &camera, error);
    }
    result = result < 0 ? result : karst_picture_begin(picture, &frame, error);
    result = result < 0 ? result : karst_scene_draw(scene, &frame, NULL, error);
    result = result < 0 ? result : karst_picture_end(picture, &pixels, error);
    result = result < 0 ? result : expect_grass(pixels, error);
    return result < 0 ? result : karst_png_write(path, pixels, SIZE, SIZE, error);
}

int main(int argc, char **argv) {
    karst_world_desc world = karst_world_defaults();
    world.view_distance = 128;
    karst_error error;
    karst_device *device = NULL;
    karst_scene *scene = NULL;
    karst_picture *picture = NULL;
    karst_result result = karst_device_create(NULL, &device, &error);
    result = result < 0 ? result : karst_scene_create(device, &world, NULL, &scene, &error);
    result = result < 0 ? result : karst_picture_create(device, SIZE, SIZE, 1, &picture, &error);
    result = result < 0 ? result : write_picture(scene, picture, argc > 1 ? argv[1] : NULL, &error);
    if (result < 0) {
        fprintf(stderr, "%s\n", error.message);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
    karst_device_destroy(device);
    return result < 0;
}
