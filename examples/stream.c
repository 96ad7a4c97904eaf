#include <karst/karst.h>
#include <stdio.h>

int main(void) {
    const karst_world_desc desc = karst_world_defaults(); // Endless biomes of blocks.
    karst_world *world;
    karst_error error;
    if (karst_world_create(&desc, &world, &error) != KARST_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    karst_result result = karst_world_add_viewer(world, (karst_vec3){0, 40, 0}, NULL, &error);

    // A game would call karst_world_update and karst_world_poll each frame instead of waiting.
    karst_event event;
    while (result == KARST_OK && (result = karst_world_wait(world, &event, &error)) == KARST_OK) {
        printf("%u triangles at %d, %d, %d\n", event.triangles.index_count / 3, event.origin.x,
               event.origin.y, event.origin.z);
    }
    karst_world_destroy(world);
    puts(result == KARST_DONE ? "Everything in view is loaded." : error.message);
    return result != KARST_DONE;
}
