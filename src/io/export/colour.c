#include "io/export/colour.h"

#include "base/colour.h"

#include <string.h>

static double linear_of(double level) {
    return UINT16_MAX * linear_from_level(level);
}

void karst_colour_tables_fill(colour_tables *tables) {
    size_t start = 0;
    for (int level = 0; level <= UINT8_MAX; level++) {
        const size_t end =
            level < UINT8_MAX ? (size_t)ceil(linear_of(level + 0.5)) : sizeof tables->srgb;
        memset(tables->srgb + start, level, end - start);
        start = end;
    }
}
