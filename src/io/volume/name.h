// What a volume's file name says of it, as in "skull_256x256x128_uint8.raw".
#ifndef KARST_IO_VOLUME_NAME_H
#define KARST_IO_VOLUME_NAME_H

#include "karst/base.h"

// The last size in the name that has so many voxels, or else the last of all, or else zeros.
// Numbers stop at INT32_MAX.
karst_int3 karst_size_in_name(const char *path, uint64_t voxels);

// The type of sample that the name gives, if that is not uint8; otherwise NULL.
const char *karst_other_type_in_name(const char *path);

#endif
