// The two halves of karst_structures_fill, for a generator that works a patch at a time. It can
// answer the first from what it knows of each patch, which costs far less than a fresh look.
#ifndef KARST_TERRAIN_STRUCTURES_HALVES_H
#define KARST_TERRAIN_STRUCTURES_HALVES_H

#include "karst/structures.h"

typedef struct roster roster;

// Adds plants, or the distant canopy, to the first `width` by `depth` columns of a valid request.
// It asks about no other columns.
karst_result karst_structures_clothe(const karst_structure_stage *stage, const karst_fill *fill,
                                     int32_t width, int32_t depth, karst_error *error);

// Then adds the structures that are drawn singly. `known` is used if it can be, and else made anew.
// It may be NULL.
karst_result karst_structures_raise(const karst_structure_stage *stage, roster *known,
                                    const karst_fill *fill, karst_error *error);

// karst_structures_bound, with such a roster.
karst_result karst_structures_widen(const karst_structure_stage *stage, roster *known,
                                    const karst_region *region, karst_simd simd, karst_span *span,
                                    karst_error *error);

#endif
