// Finding the structures that reach into a request.
#ifndef KARST_TERRAIN_STRUCTURES_PLACEMENT_H
#define KARST_TERRAIN_STRUCTURES_PLACEMENT_H

#include "terrain/structures/roster.h"
#include "terrain/structures/stage.h"

typedef void structure_visitor(void *context, const placed *what);

// Visits each structure that is drawn singly and may show in the request's columns. Any two come in
// the same order in every request: by their spacing's first entry, then by their squares' Z and X.
// They come from `known` if it has them all, and else are listed in it. It may be NULL.
karst_result karst_visit_structures(const request *job, roster *known, structure_visitor *visit,
                                    void *context);

#endif
