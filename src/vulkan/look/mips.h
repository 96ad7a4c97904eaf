// Mip levels of one texture, which keep its mean colour and the share of it that is cut out.
#ifndef KARST_VULKAN_MIPS_H
#define KARST_VULKAN_MIPS_H

#include "karst/base.h"

// Gives the holes of a cut-out texture the mean colour of the rest, so that filters, mip levels and
// far blocks all show that colour alone. Returns the share of the pixels that are not holes.
float karst_fill_holes(karst_rgba *pixels, size_t count);

// Averages each square of four pixels as light, not as sRGB bytes. It works in place.
void karst_halve_texture(karst_rgba *pixels, size_t size);

// Copies a level, moving its alpha so that about `coverage` of its pixels are not holes.
void karst_copy_with_coverage(const karst_rgba *pixels, size_t count, float coverage,
                              karst_rgba *copy);

#endif
