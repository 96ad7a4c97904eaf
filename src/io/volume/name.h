// What a volume's file name says of it, as in "skull_256x256x128_uint8.raw".
#ifndef KARST_IO_VOLUME_NAME_H
#define KARST_IO_VOLUME_NAME_H

#include "karst/base.h"

// Numbers stop at INT32_MAX.
typedef struct named_size {
    karst_int3 nearest; // Zeros if the name has no size.
    karst_int3 rival;   // Zeros, unless another shape is just as near.
} named_size;

// Of the sizes in the name, the one that comes nearest to having so many voxels.
named_size karst_size_in_name(const char *path, uint64_t voxels);

// The type of sample that the name gives, if that is not uint8; otherwise NULL.
const char *karst_other_type_in_name(const char *path);

#endif
