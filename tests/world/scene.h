// Terrain made of boxes, as a generator.
#ifndef WORLD_SCENE_H
#define WORLD_SCENE_H

#include "karst/world.h"

enum { SCENE_BOX_LIMIT = 400 };

// Stone lies below `ground`. Boxes go over it, later ones over earlier ones.
typedef struct scene {
    int32_t ground;
    size_t count;
    karst_box boxes[SCENE_BOX_LIMIT];
    karst_block blocks[SCENE_BOX_LIMIT];
} scene;

void scene_add(scene *boxes, karst_box box, karst_block block);

// With `bounded`, it tells the world where it is sky and bedrock.
karst_generator scene_generator(scene *boxes, bool bounded);

// Default settings for a scene, with both outputs and no threads.
karst_world_desc scene_world(scene *boxes, bool bounded);

#endif
