// Finds a volume's info and the spans of its tiles, a slice at a time while that is in the cache.
#ifndef KARST_IO_VOLUME_SURVEY_H
#define KARST_IO_VOLUME_SURVEY_H

#include "io/volume/volume.h"

// Call it for each Z in order, once the slice's values are there. `peaks` has a byte for each voxel
// of a slice, and carries work from one call to the next.
void karst_volume_survey(karst_volume *volume, int32_t z, uint8_t *peaks);

#endif
