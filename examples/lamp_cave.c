// Digs a smooth cave, walls it with bricks, lights it with lamps, and writes a picture of it.
#include <karst/export.h>
#include <karst/karst.h>
#include <karst/vulkan.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720 };

static karst_error error;
static karst_world *world;

static karst_result must(karst_result result) {
    if (result < 0) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return result;
}

// Nothing is loaded yet, so each edit is queued, and they apply in order.
static void edit(karst_edit change) {
    must(karst_world_edit(world, &change, NULL, &error));
}

static karst_shape ball(double x, double y, double z, double radius) {
    return karst_shape_sphere((karst_vec3){x, y, z}, radius);
}

static void fill(karst_int3 min, karst_int3 max, karst_block block) {
    edit(karst_edit_fill(karst_shape_voxels((karst_box){min, max}), block));
}

// Two cones of rock, from the floor and from the roof. They join if `gap` is negative.
static void grow_dripstone(double x, double z, double slope, double gap) {
    for (int step = -2; step < 28; step++) {
        const double y = step / 2.0, from_tip = fabs(y - 4.5) - gap;
        if (from_tip > 0) {
            edit(karst_edit_add(ball(x, y, z, 0.6 + slope * from_tip), KARST_MATERIAL_SAND));
        }
    }
}

static void dig_cave(void) {
    edit(karst_edit_dig(karst_shape_capsule((karst_vec3){0, 3, 18}, (karst_vec3){0, 3, -2}, 7.5)));
    edit(
        karst_edit_dig(karst_shape_capsule((karst_vec3){0, 2, -4}, (karst_vec3){-6, 2, -13}, 4.5)));
    for (int i = 0; i < 70; i++) { // Hollows along a spiral roughen the walls.
        const double turn = 2.4 * i;
        edit(karst_edit_dig(
            ball(9 * cos(turn), 3 + 5.5 * sin(turn), 18 - 0.3 * i, 3 + 0.8 * sin(1.7 * i))));
    }
    const karst_shape floor =
        karst_shape_box((karst_vec3){-20, -12, -24}, (karst_vec3){20, -0.3, 30});
    edit(karst_edit_add(floor, KARST_MATERIAL_ROCK));
    edit(karst_edit_smooth(ball(0, 4, 4, 40), 0.8F));
    grow_dripstone(-6.5, 4.5, 0.26, -1.5);
    grow_dripstone(-9.5, -0.5, 0.24, 1.8);
    grow_dripstone(8.5, 3.5, 0.26, 1.6);
    grow_dripstone(-3.5, 10.5, 0.22, 3);
}

static void build_wall(void) {
    fill((karst_int3){-14, -1, -5}, (karst_int3){14, 13, -4}, KARST_BRICK);
    fill((karst_int3){-4, -1, -4}, (karst_int3){3, 6, -3}, KARST_BRICK);
    fill((karst_int3){-3, 0, -5}, (karst_int3){2, 4, -3}, KARST_AIR);
    fill((karst_int3){-2, 4, -5}, (karst_int3){1, 5, -3}, KARST_AIR);
    fill((karst_int3){-2, -1, -10}, (karst_int3){1, 0, 20}, KARST_PLANKS);
}

static void place_lamps(void) {
    static const struct {
        karst_int3 voxel;
        karst_block block;
    } lamps[] = {
        {{-5, 4, -4}, KARST_LAMP},      {{3, 4, -4}, KARST_LAMP},
        {{-4, 0, -13}, KARST_RED_LAMP}, {{-5, 0, 7}, KARST_BLUE_LAMP},
        {{7, 0, -2}, KARST_GREEN_LAMP},
    };
    for (size_t i = 0; i < sizeof lamps / sizeof *lamps; i++) {
        must(karst_world_set_block(world, lamps[i].voxel, lamps[i].block, &error));
    }
    // Lamps with no block: a torch beside the camera, and a glow under the roof.
    must(karst_world_add_lamp(world, (karst_vec3){4, 2, 9}, KARST_GLOW(14, 12, 9), NULL, &error));
    must(karst_world_add_lamp(world, (karst_vec3){1, 7, 2}, KARST_GLOW(12, 11, 9), NULL, &error));
    must(karst_world_add_lamp(world, (karst_vec3){-9, 5, 7}, KARST_GLOW(4, 9, 14), NULL, &error));
}

// Gives whether the red lamp lights the passage.
static bool write_picture(karst_device *device, karst_scene *scene, const char *path) {
    const karst_camera camera =
        karst_camera_look_at((karst_vec3){3.5, 2.6, 14}, (karst_vec3){-1.5, 3.6, -4});
    while (must(karst_scene_load(scene, &camera, &error)) != KARST_DONE) {
    }
    karst_picture *picture;
    karst_frame frame;
    const karst_rgba *pixels;
    must(karst_picture_create(device, WIDTH, HEIGHT, 4, &picture, &error));
    must(karst_picture_begin(picture, &frame, &error));
    must(karst_scene_draw(scene, &frame, NULL, &error));
    must(karst_picture_end(picture, &pixels, &error));
    must(karst_png_write(path, pixels, WIDTH, HEIGHT, &error));
    const karst_rgba passage = pixels[HEIGHT * 5 / 9 * WIDTH + WIDTH * 11 / 20];
    const bool is_lit = passage.r > 2 * passage.g + 30;
    karst_picture_destroy(picture);
    return is_lit;
}

int main(int argc, char **argv) {
    karst_terrain_desc hills = karst_hills_defaults();
    hills.layer = KARST_LAYER_GROUND;
    hills.base_height = 30;
    hills.amplitude = 4;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&hills);
    desc.view_distance = 128;

    karst_device *device;
    karst_scene *scene;
    must(karst_device_create(NULL, &device, &error));
    must(karst_scene_create(device, &desc, NULL, &scene, &error));
    world = karst_scene_get_world(scene);

    dig_cave();
    build_wall();
    place_lamps();
    must(karst_world_finish_edits(world, &error));
    const bool is_lit = write_picture(device, scene, argc > 1 ? argv[1] : "lamps.png");

    karst_scene_destroy(scene);
    karst_device_destroy(device);
    return is_lit ? 0 : 1;
}
