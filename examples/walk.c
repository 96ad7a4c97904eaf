// Walks a character over hills for ten seconds, and looks at what lies ahead of it.
#include <karst/karst.h>
#include <stdio.h>

static karst_result play(karst_world *world, karst_error *error) {
    const karst_character_desc desc = karst_character_defaults();
    karst_character player = {.position = {0, 70, 0}}; // It hangs here until terrain has loaded.
    karst_viewer_id viewer;
    karst_result result = karst_world_add_viewer(world, player.position, &viewer, error);

    for (int frame = 0; frame < 600 && result >= 0; frame += result == KARST_OK) {
        const karst_intent intent = {.velocity = {4, 0, 0},
                                     .jump = player.flags & KARST_CHARACTER_BLOCKED};
        result = karst_character_step(world, &desc, &intent, 1.0 / 60, &player, error);
        if (karst_world_move_viewer(world, viewer, player.position, error) < 0 ||
            karst_world_update(world, error) < 0) {
            return error->code;
        }
    }

    const karst_vec3 eye = {player.position.x, player.position.y + 1.6, player.position.z};
    const karst_ray ray = {.origin = eye, .direction = {1, -1, 0}, .length = 20};
    karst_hit hit;
    if (result >= 0 && (result = karst_raycast(world, &ray, &hit, error)) == KARST_HIT) {
        printf("%s at %d, %d, %d\n", karst_default_blocks()->types[hit.block].name, hit.voxel.x,
               hit.voxel.y, hit.voxel.z);
    }
    return result;
}

int main(void) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.outputs = 0; // Physics needs no meshes.
    karst_world *world = NULL;
    karst_error error = {.message = "nothing lies ahead"};
    const bool has_hit =
        karst_world_create(&desc, &world, &error) == KARST_OK && play(world, &error) == KARST_HIT;
    karst_world_destroy(world);
    if (!has_hit) {
        fprintf(stderr, "%s\n", error.message);
    }
    return !has_hit;
}
