// Keeps the frame rate and the state of the game in the window's title.
#ifndef APP_PLAY_TITLE_H
#define APP_PLAY_TITLE_H

#include "play/draw/draw.h"
#include "play/window.h"

void title_write(GLFWwindow *glfw, const stage *s);

#endif
