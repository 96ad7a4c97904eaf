// What any OpenGL 3.3 program has. Each function ends the program if it fails.
#ifndef GL_H
#define GL_H

// Linux's libGL exports every function. Elsewhere, include your loader in place of these two.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

_Noreturn void quit(const char *why);

/// Opens a window with sRGB colour and depth, and makes its context current.
GLFWwindow *open_window(int width, int height);

/// Links two files of shaders/, each after common.glsl.
GLuint load_program(const char *vertex, const char *fragment);

#endif
