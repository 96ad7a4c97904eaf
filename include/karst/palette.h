// Reading a palette from a picture. Part of karst-io. Safe on any thread.
#ifndef KARST_PALETTE_H
#define KARST_PALETTE_H

#include "karst/ground.h"

/// Reads a PNG file of any kind and of at most KARST_MATERIAL_LIMIT pixels. Pixel i, counting along
/// each row from the top left, colours material i; materials past the last pixel get their default
/// colours. A failure leaves `palette` as it was, and its message starts with the path.
/// `allocator` may be NULL; the PNG library takes its own working memory from malloc.
KARST_API karst_result karst_palette_load(const char *path, const karst_allocator *allocator,
                                          karst_palette *palette, karst_error *error);

#endif
