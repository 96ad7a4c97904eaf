// A chunk with its neighbours, built cell by cell. Coordinates are the chunk's, from -64 to 127.
#ifndef LIGHT_SCENE_H
#define LIGHT_SCENE_H

#include "karst/light.h"

typedef enum cell_kind { AIR, LEAVES, ROCK } cell_kind; // Leaves stop the sun but not light.

typedef struct test_scene {
    karst_light_input input; // Set its origin and map; scene_finish does the rest.
    karst_bits stops_light[KARST_NEIGHBOURHOOD];
    karst_bits shadows[KARST_NEIGHBOURHOOD];
    karst_sky skies[3][3];
} test_scene;

// Fills the whole neighbourhood, and puts it at the origin of an endless map.
void scene_reset(test_scene *scene, cell_kind kind);

// Both ignore what lies beyond the neighbourhood.
void scene_fill(test_scene *scene, karst_box box, cell_kind kind);
void scene_set(test_scene *scene, karst_int3 cell, cell_kind kind);

// Makes the input match the cells, with NULL or the shared full bits wherever they will do.
void scene_finish(test_scene *scene);

// Works out the fields that repeat what the rows say.
void summarise_bits(karst_bits *bits);

#endif
