// Writers of input files. Each holds little at a time, and gives the same bytes on every run.
#ifndef BENCH_FILES_INPUTS_H
#define BENCH_FILES_INPUTS_H

#include <stdint.h>
#include <stdio.h>

typedef void input_writer(FILE *file, int32_t side);

// A .vox file of hills, three voxels thick, in models of up to 250 a side.
input_writer write_scene;

// A .vox file of one flat square.
input_writer write_square;

// A 16-bit PNG file of mountains.
input_writer write_heightmap;

// Raw cubes: of smooth noise, and of white noise.
input_writer write_clouds, write_white_noise;

#endif
