// Finds a volume's info and the spans of its tiles, a slice at a time while that is in the cache.
#ifndef KARST_IO_VOLUME_SURVEY_H
#define KARST_IO_VOLUME_SURVEY_H

#include "io/volume/volume.h"

// What is known so far of a slab: the slices of one row of tiles.
typedef struct slab_survey {
    karst_volume_info info; // Only what depends on the values.
    uint8_t *peaks;         // A byte for each voxel of a slice.
} slab_survey;

// Call it for each Z of a slab in order, once the slice's values are there.
void karst_volume_survey(const karst_volume *volume, int32_t z, slab_survey *slab);

#endif
