#include "gl.h"

#include <stdio.h>
#include <stdlib.h>

enum { TEXT_LIMIT = 8192 };

void quit(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

GLFWwindow *open_window(int width, int height) {
    if (!glfwInit()) {
        quit("there is no display");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SRGB_CAPABLE, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(width, height, "Karst in OpenGL", NULL, NULL);
    if (!window) {
        quit("the display has no OpenGL 3.3");
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window;
}

static const char *read_shader(const char *name, char text[TEXT_LIMIT]) {
    snprintf(text, TEXT_LIMIT, "%s/%s", SHADER_FOLDER, name);
    FILE *file = fopen(text, "rb");
    if (!file) {
        perror(text);
        exit(1);
    }
    text[fread(text, 1, TEXT_LIMIT - 1, file)] = '\0';
    fclose(file);
    return text;
}

static void attach(GLuint program, GLenum stage, const char *name) {
    char common[TEXT_LIMIT], own[TEXT_LIMIT];
    const char *parts[] = {"#version 330 core\n", read_shader("common.glsl", common),
                           read_shader(name, own)};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, parts, NULL);
    glCompileShader(shader);
    GLint is_compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        glGetShaderInfoLog(shader, TEXT_LIMIT, NULL, own);
        quit(own);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint load_program(const char *vertex, const char *fragment) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint is_linked;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[TEXT_LIMIT];
        glGetProgramInfoLog(program, TEXT_LIMIT, NULL, log);
        quit(log);
    }
    return program;
}
