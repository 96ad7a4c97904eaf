// Keeps the frame rate and the player's whereabouts in the window's title.
#ifndef APP_PLAY_TITLE_H
#define APP_PLAY_TITLE_H

#include "play/window.h"
#include "view/pose.h"

// Start with all zeros.
typedef struct title {
    int frames; // Since it was last written.
    double seconds;
} title;

// Counts a frame that took `seconds`, and rewrites the title a few times a second.
void title_update(title *t, GLFWwindow *glfw, double seconds, pose eye, const char *label,
                  karst_scene *scene);

#endif
