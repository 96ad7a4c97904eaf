// A heightmap, a volume and a palette for tests of the command.
#ifndef HARNESS_INPUTS_H
#define HARNESS_INPUTS_H

#include "harness/files.h"

#define BALL "ball_80x30x40_uint8.raw"

// Adds these to the folder:
//   ramp.png  100x60 in 16 bits, whose value is 1000 + 10 * column.
//   BALL      whose value is 200 at (60, 15, 20), and 16 less for each voxel of distance from
//   there. red.png   a palette whose first five materials are the red of model.vox.
void write_inputs(void);

// What BALL encloses above a level.
double ball_volume(double iso);

#endif
