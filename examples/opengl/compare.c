// Fails unless packed quads and plain triangles give the same picture, and writes both.
// The view has far levels, water, plants, glass, shadows and lamps, and comes after a journey.
#include "draw.h"

#include <karst/export.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360, CLOSE_ENOUGH = 12 };

static karst_error error;

static karst_result must(karst_result result) {
    if (result < 0) {
        quit(error.message);
    }
    return result;
}

static void load(mesh_list *meshes, karst_world *world) {
    karst_event event;
    while (must(karst_world_wait(world, &event, &error)) != KARST_DONE) {
        apply_event(meshes, &event);
    }
    if (meshes->count != karst_world_get_stats(world).meshes) {
        quit("the list does not hold the meshes that the world has shown");
    }
}

static void fill(karst_world *world, karst_int3 at, karst_box box, karst_block block) {
    const karst_box moved = {{at.x + box.min.x, at.y + box.min.y, at.z + box.min.z},
                             {at.x + box.max.x, at.y + box.max.y, at.z + box.max.z}};
    const karst_edit edit = karst_edit_fill(karst_shape_voxels(moved), block);
    must(karst_world_edit(world, &edit, NULL, &error));
}

static void build_shed(karst_world *world, karst_int3 at) {
    fill(world, at, (karst_box){{-12, -3, -2}, {1, 7, 9}}, KARST_SNOW);
    fill(world, at, (karst_box){{-11, 0, -1}, {1, 6, 8}}, KARST_AIR);
    fill(world, at, (karst_box){{-9, 0, 1}, {-8, 1, 2}}, KARST_RED_LAMP);
    fill(world, at, (karst_box){{-9, 3, 7}, {-8, 4, 8}}, KARST_BLUE_LAMP);
    fill(world, at, (karst_box){{-4, 0, 4}, {-2, 1, 6}}, KARST_BRICK);
    fill(world, at, (karst_box){{-2, 0, 1}, {-1, 1, 2}}, KARST_RED_FLOWER);
    fill(world, at, (karst_box){{0, 0, 6}, {1, 6, 8}}, KARST_GLASS);
}

static void shoot(const painter *with, const mesh_list *meshes, const view *from,
                  karst_rgba pixels[HEIGHT][WIDTH], const char *path) {
    draw(with, meshes, from);
    for (int y = 0; y < HEIGHT; y++) {
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels[y]);
        for (int x = 0; x < WIDTH; x++) {
            pixels[y][x].a = 255;
        }
    }
    must(karst_png_write(path, pixels[0], WIDTH, HEIGHT, &error));
}

static bool differ(karst_rgba a, karst_rgba b) {
    return abs(a.r - b.r) > CLOSE_ENOUGH || abs(a.g - b.g) > CLOSE_ENOUGH ||
           abs(a.b - b.b) > CLOSE_ENOUGH;
}

int main(void) {
    open_window(WIDTH, HEIGHT);
    const painter with = make_painter(karst_default_blocks());
    mesh_list meshes = {0};

    const karst_biomes_desc land = karst_biomes_defaults();
    karst_start start;
    must(karst_biomes_find_start(&land, &start, &error));
    view from = {{start.feet.x + 8, start.feet.y + 4.5, start.feet.z - 3}, .width = WIDTH, HEIGHT};
    from.target = (karst_vec3){from.eye.x - 10, from.eye.y - 2, from.eye.z};

    karst_world_desc desc = karst_world_defaults();
    desc.outputs = KARST_OUTPUT_PACKED | KARST_OUTPUT_TRIANGLES;
    desc.view_distance = 512;
    desc.detail_distance = 48;
    desc.query_distance = 0;
    karst_world *world;
    karst_viewer_id viewer;
    must(karst_world_create(&desc, &world, &error));
    const karst_vec3 afar = {from.eye.x - 200, from.eye.y, from.eye.z};
    must(karst_world_add_viewer(world, afar, &viewer, &error));
    load(&meshes, world);
    must(karst_world_move_viewer(world, viewer, from.eye, &error));
    build_shed(world, karst_voxel_at(start.feet));
    load(&meshes, world);

    static karst_rgba plain[HEIGHT][WIDTH], packed[HEIGHT][WIDTH];
    shoot(&with, &meshes, &from, plain, "opengl-triangles.png");
    from.is_packed = true;
    shoot(&with, &meshes, &from, packed, "opengl-packed.png");
    int terrain = 0, different = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            terrain += differ(plain[y][x], plain[0][WIDTH - 1]);
            different += differ(plain[y][x], packed[y][x]);
        }
    }
    printf("Of %d pixels of terrain, %d differ.\n", terrain, different);
    // A few must: triangles blend three corners of a face where the shader blends all four.
    const bool agree = terrain > WIDTH * HEIGHT / 2 && different < terrain / 5000;
    const bool is_valid = glGetError() == GL_NO_ERROR;
    karst_world_destroy(world);
    free(meshes.items);
    glfwTerminate();
    return agree && is_valid ? 0 : 1;
}
