// Draws blocks in their flat colours, at every level of detail.
//
// With no textures, leaves and plants are whole quads: a game would discard texels whose alpha is
// under a half. Glass and water are blended in no order: a game would sort chunks by distance.
#ifndef DRAW_H
#define DRAW_H

#include "meshes.h"

typedef struct painter {
    GLuint triangles, packed, far; ///< Programs.
    GLuint no_attributes;
    array types;
} painter;

typedef struct view {
    karst_vec3 eye, target;
    int width, height;
    bool is_packed; ///< Packed quads rather than plain triangles.
} view;

painter make_painter(const karst_block_table *blocks);

void draw(const painter *with, const mesh_list *meshes, const view *from);

#endif
