// Makes saved worlds with karst edit, and looks into them.
#ifndef HARNESS_SAVES_H
#define HARNESS_SAVES_H

#include "harness/solid.h"

// A map of nothing but air, from 0,0,0 to 639,63,639.
#define AIR_MAP "--generator hills --amplitude 0 --base-height -50 --size 640x64x640"

// What a finite world, or a crop of it, encloses.
solid solid_of(const char *arguments);

void assert_volume(const char *arguments, double volume);
void assert_same_mesh(const char *first, const char *second);

// The file must be sound.
int edited_chunks(const char *path);

// Spoils the stored voxels of chunk (x, 0, 0).
void damage_chunk(const char *path, int x);

#endif
