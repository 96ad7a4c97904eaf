// Refusing requests for samples that make no sense.
#ifndef KARST_TERRAIN_REGION_H
#define KARST_TERRAIN_REGION_H

#include "karst/base.h"

// Passes a region of at most 2^30 samples, all within 1.5 * 2^30 of 0. It may be empty.
karst_result karst_region_check(const karst_region *region, karst_error *error);

// The same for X and Z alone.
karst_result karst_region_check_columns(const karst_region *region, karst_error *error);

#endif
