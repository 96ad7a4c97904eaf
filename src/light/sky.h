// The kernel behind karst_sky_add.
#ifndef KARST_LIGHT_SKY_H
#define KARST_LIGHT_SKY_H

#include "base/dispatch.h"
#include "karst/light.h"

// Some bit of `shadows` is set.
DECLARE_KERNEL(void, raise_sky, karst_sky *sky, const karst_bits *shadows, int32_t base_y);

#endif
