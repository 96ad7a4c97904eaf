// Noise one sample and one octave at a time, with no code in common with the library.
#ifndef TWINS_NOISE_H
#define TWINS_NOISE_H

#include "karst/noise.h"

// The sum of the first `used` octaves, weighted as if all were there.
float twin_noise_2d(const karst_noise *noise, int32_t used, double x, double z);

float twin_noise_3d(const karst_noise *noise, double x, double y, double z);

// One unscaled octave of 3D noise, whose cells have a width and height in voxels.
float twin_noise_octave(uint32_t seed, int32_t octave, uint32_t width, uint32_t height,
                        karst_vec3 point);

// From the 49 cells around, in doubles. The frequency must be a power of two.
float twin_cellular(const karst_cellular *cellular, double x, double z);

// An octave's frequency in cells per 2^24 voxels.
uint64_t twin_noise_rate(const karst_noise *noise, int32_t octave);

#endif
