// Karst's renderer inside an engine's own Vulkan device and frame. The engine draws a gem that is
// half in the ground. Only this file has anything of Karst in it.
#include "engine.h"

#include <karst/export.h>
#include <karst/karst.h>
#include <karst/vulkan.h>
#include <stdio.h>
#include <stdlib.h>

static karst_error error;

static karst_result must(karst_result result) {
    if (result < 0) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return result;
}

static void draw_frame(engine *own, karst_scene *scene, const karst_camera *camera, karst_vec3 at) {
    must(karst_scene_update(scene, camera, &error));
    begin_frame(own);
    const karst_frame frame = {.commands = own->commands,
                               .width = WIDTH,
                               .height = HEIGHT,
                               .samples = 1,
                               .colour = own->views[COLOUR],
                               .depth = own->views[DEPTH],
                               .colour_format = COLOUR_FORMAT,
                               .depth_format = DEPTH_FORMAT};
    must(karst_scene_draw(scene, &frame, NULL, &error));

    const karst_vec3 eye = camera->position;
    gem shape = {.centre = {(float)(at.x - eye.x), (float)(at.y - eye.y), (float)(at.z - eye.z)},
                 .radius = 5};
    must(karst_camera_matrix(camera, (float)WIDTH / HEIGHT, shape.view_projection, &error));
    must(karst_frame_resume(&frame, &error));
    draw_gem(own, &shape);
    vkCmdEndRendering(own->commands);
    end_frame(own);
}

static void draw_terrain(engine *own) {
    const karst_device_handles handles = {own->instance, own->physical_device, own->device,
                                          own->queue, own->queue_family};
    karst_renderer_desc settings = karst_renderer_defaults();
    settings.frames_in_flight = 1; // This engine waits for each frame.
    karst_device *device;
    karst_scene *scene;
    must(karst_device_wrap(&handles, NULL, &device, &error));
    must(karst_scene_create(device, NULL, &settings, &scene, &error));

    const karst_biomes_desc land = karst_biomes_defaults();
    karst_start start;
    must(karst_biomes_find_start(&land, &start, &error));
    const karst_vec3 eye = {start.feet.x + 16, start.feet.y + 5, start.feet.z + 3};
    const karst_camera camera = karst_camera_look_at(eye, start.feet);
    while (must(karst_scene_load(scene, &camera, &error)) != KARST_DONE) {
    }
    draw_frame(own, scene, &camera, start.feet);

    karst_scene_destroy(scene);
    karst_device_destroy(device);
}

static bool shows_gem(const engine *own, int row) {
    const karst_rgba pixel = ((const karst_rgba *)own->pixels)[row * WIDTH + WIDTH / 2];
    return pixel.g == 0 && pixel.r > 128;
}

int main(int argc, char **argv) {
    engine own = {0};
    open_device(&own);
    create_frame(&own);
    create_gem_pipeline(&own);

    draw_terrain(&own);
    must(karst_png_write(argc > 1 ? argv[1] : "gem.png", own.pixels, WIDTH, HEIGHT, &error));
    const bool is_half_hidden =
        shows_gem(&own, HEIGHT * 3 / 10) && !shows_gem(&own, HEIGHT * 7 / 10);
    puts(is_half_hidden ? "The ground hides the gem's lower half." : "The depths do not agree.");

    destroy_gem_pipeline(&own);
    destroy_frame(&own);
    close_device(&own);
    return is_half_hidden && own.complaints == 0 ? 0 : 1;
}
