// The heights of the biomes generator, one column at a time, with no code in common with the
// library.
#ifndef TWINS_BIOMES_H
#define TWINS_BIOMES_H

#include "karst/biomes.h"

// karst_land's height, worked out in doubles and with no landform skipped.
double twin_land_height(const karst_biomes_desc *desc, karst_xz at, int32_t step);

#endif
