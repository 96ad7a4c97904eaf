// Digs a smooth cave, floors it with bricks, lights it, and takes it all back.
#include <karst/karst.h>
#include <stdio.h>

static const karst_vec3 cave = {0.5, -40.5, 0.5};

// A game would call karst_world_update and karst_world_poll each frame instead of waiting.
static karst_result print_light(karst_world *world, const char *when, karst_error *error) {
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(world, &event, error)) == KARST_OK) {
    }
    karst_light_sample light;
    if (result == KARST_DONE && karst_world_sample_light(world, cave, &light, NULL) == KARST_OK) {
        printf("%s: sun %g, red lamplight %g\n", when, light.sun, light.lamps[KARST_RED]);
    }
    return result;
}

static karst_result build(karst_world *world, karst_error *error) {
    const karst_edit dig = karst_edit_dig(karst_shape_sphere(cave, 8));
    const karst_box floor = {{-8, -46, -8}, {9, -45, 9}};
    const karst_edit bricks = karst_edit_fill(karst_shape_voxels(floor), KARST_BRICK);
    karst_edit_report report;

    karst_world_begin_group(world);
    karst_result result = karst_world_edit(world, &dig, &report, error);
    if (result == KARST_OK) {
        printf("Dug out %u voxels of rock.\n", report.ground[KARST_MATERIAL_ROCK]);
    }
    if (result >= 0) {
        result = karst_world_edit(world, &bricks, NULL, error);
    }
    if (result >= 0) {
        result = karst_world_set_block(world, (karst_int3){0, -45, 0}, KARST_LAMP, error);
    }
    karst_world_end_group(world);
    return result;
}

int main(void) {
    karst_terrain_desc hills = karst_hills_defaults();
    hills.layer = KARST_LAYER_GROUND;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&hills);
    desc.view_distance = desc.query_distance = 64;

    karst_world *world;
    karst_error error;
    const bool done = karst_world_create(&desc, &world, &error) >= 0 &&
                      karst_world_add_viewer(world, cave, NULL, &error) >= 0 &&
                      print_light(world, "In the rock", &error) >= 0 && build(world, &error) >= 0 &&
                      print_light(world, "In the cave", &error) >= 0 &&
                      karst_world_undo(world, &error) >= 0 &&
                      print_light(world, "After undo", &error) >= 0;
    karst_world_destroy(world);
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
    }
    return !done;
}
