// Flies over a world in OpenGL 3.3. Hold Tab for plain triangles in place of packed quads.
// With a number, it stops after that many frames.
#include "draw.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    const long last_frame = argc > 1 ? strtol(argv[1], NULL, 10) : -1;
    GLFWwindow *window = open_window(960, 540);
    const painter with = make_painter(karst_default_blocks());
    mesh_list meshes = {0};

    karst_world_desc desc = karst_world_defaults();
    desc.outputs = KARST_OUTPUT_PACKED | KARST_OUTPUT_TRIANGLES;
    desc.view_distance = 2048;
    desc.detail_distance = 128;
    view from = {.eye = {0, 140, 0}};
    karst_world *world;
    karst_viewer_id viewer;
    karst_error error;
    if (karst_world_create(&desc, &world, &error) < 0 ||
        karst_world_add_viewer(world, from.eye, &viewer, &error) < 0) {
        quit(error.message);
    }

    for (long frame = 0; frame != last_frame && !glfwWindowShouldClose(window);
         frame += meshes.count > 0) {
        from.eye.x = 20 * glfwGetTime();
        from.target = (karst_vec3){from.eye.x + 4, from.eye.y - 1, from.eye.z};
        from.is_packed = glfwGetKey(window, GLFW_KEY_TAB) != GLFW_PRESS;
        glfwGetFramebufferSize(window, &from.width, &from.height);
        if (karst_world_move_viewer(world, viewer, from.eye, &error) < 0 ||
            karst_world_update(world, &error) < 0) {
            quit(error.message);
        }
        take_events(&meshes, world);
        draw(&with, &meshes, &from);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    if (glGetError() != GL_NO_ERROR) {
        quit("OpenGL refused a call");
    }
    karst_world_destroy(world);
    free(meshes.items);
    glfwTerminate();
    return 0;
}
