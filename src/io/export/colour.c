#include "io/export/colour.h"

#include <math.h>
#include <string.h>

static double linear_of(double level) {
    const double srgb = level / UINT8_MAX;
    return UINT16_MAX * (srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4));
}

void karst_colour_tables_fill(colour_tables *tables) {
    size_t start = 0;
    for (int level = 0; level <= UINT8_MAX; level++) {
        tables->linear[level] = (float)linear_of(level);
        const size_t end =
            level < UINT8_MAX ? (size_t)ceil(linear_of(level + 0.5)) : sizeof tables->srgb;
        memset(tables->srgb + start, level, end - start);
        start = end;
    }
}
