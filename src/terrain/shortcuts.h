// What a world can spare the biomes generator, which it knows by its callbacks. No voxel changes.
#ifndef KARST_TERRAIN_SHORTCUTS_H
#define KARST_TERRAIN_SHORTCUTS_H

#include "karst/generator.h"

// The bytes in which a generator can remember its work, or 0 if it cannot.
size_t karst_memo_size(const karst_generator *generator);

// Has a generator remember its work in that much memory, which need not be cleared. That and the
// old context must outlive it. It is still safe on several threads, and none waits for another.
void karst_lend_memo(karst_generator *generator, void *memory);

// The same generator, whose bound at steps above 1 may leave out all but one KARST_LAYER_*.
karst_generator karst_generator_of_layer(const karst_generator *generator, uint32_t layer);

#endif
