// From linear colour to sRGB.
#ifndef KARST_IO_EXPORT_COLOUR_H
#define KARST_IO_EXPORT_COLOUR_H

#include <stdint.h>

// Sixteen linear bits tell all 256 sRGB levels apart, so a colour comes back as it went in.
typedef struct colour_tables {
    uint8_t srgb[UINT16_MAX + 1];
} colour_tables;

void karst_colour_tables_fill(colour_tables *tables);

#endif
