// Builds a tower one brick higher on each run, and remembers its height in a blob.
#include <karst/karst.h>
#include <karst/save_file.h>

#include <stdio.h>

static karst_result add_brick(karst_world *world, karst_error *error) {
    int32_t height = 0;
    size_t size;
    karst_result result =
        karst_world_get_blob(world, "height", &height, sizeof height, &size, error);

    karst_world_begin_group(world); // The brick and the blob are saved together, or neither is.
    if (result >= 0) {
        result =
            karst_world_set_block(world, (karst_int3){0, 64 + height++, 0}, KARST_BRICK, error);
    }
    if (result >= 0) {
        result = karst_world_set_blob(world, "height", &height, sizeof height, error);
    }
    karst_world_end_group(world);
    if (result >= 0) {
        printf("The tower is %d high.\n", height);
    }
    return result;
}

int main(void) {
    karst_world_desc desc = karst_world_defaults();
    karst_save *save = NULL;
    karst_world *world = NULL;
    karst_error error;
    const bool done = karst_save_open("tower.karst", NULL, &desc, &save, &error) >= 0 &&
                      karst_world_create(&desc, &world, &error) >= 0 &&
                      add_brick(world, &error) >= 0 && karst_world_close(world, &error) >= 0;
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
        karst_world_destroy(world); // A game would tell the player, and try again.
    }
    karst_save_close(save);
    return !done;
}
