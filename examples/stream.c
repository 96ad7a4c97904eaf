#include <karst/karst.h>
#include <stdio.h>

int main(void) {
    karst_world_desc desc = karst_world_defaults(); // Endless hills of blocks.
    karst_world *world;
    karst_error error;
    karst_result result = karst_world_create(&desc, &world, &error);
    if (result == KARST_OK) {
        result = karst_world_add_viewer(world, (karst_vec3){0, 40, 0}, NULL, &error);
    }
    // A game calls karst_world_update and karst_world_poll each frame instead of waiting.
    karst_event event;
    while (result == KARST_OK && (result = karst_world_wait(world, &event, &error)) == KARST_OK) {
        printf("%u triangles at %d, %d, %d\n", event.triangles.index_count / 3, event.origin.x,
               event.origin.y, event.origin.z);
    }
    karst_world_destroy(world);
    return result == KARST_DONE ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
