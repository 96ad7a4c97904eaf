// A world's meshes in OpenGL's buffers. Each is kept in both forms; a game would choose one.
#ifndef MESHES_H
#define MESHES_H

#include "gl.h"

#include <karst/karst.h>

/// An array that shaders read. OpenGL 3.3 has no storage buffers, so it is a buffer texture.
typedef struct array {
    GLuint buffer, texture;
} array;

enum { QUADS, FACES, LAMPS, ARRAY_COUNT };

typedef struct mesh {
    karst_chunk_id id;
    karst_int3 origin;

    GLuint layout, vertices, indices;
    karst_range index_ranges[KARST_PASS_COUNT];

    array arrays[ARRAY_COUNT];
    karst_range quad_ranges[KARST_PASS_COUNT][KARST_SIDE_COUNT];
    int32_t far_level; ///< -1 unless its quads are far ones.
} mesh;

/// Start from zeros.
typedef struct mesh_list {
    mesh *items;
    size_t count;
} mesh_list;

/// Gives zeros for no items.
array upload_array(GLenum format, const void *items, size_t count, size_t item_size);

/// Takes a frame's share of a world's events.
void take_events(mesh_list *meshes, karst_world *world);

void apply_event(mesh_list *meshes, const karst_event *event);

#endif
