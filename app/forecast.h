// How large a world's meshes will be, judged from a few of its chunks, so that a request which
// cannot be met is refused before the work starts.
#ifndef APP_FORECAST_H
#define APP_FORECAST_H

#include "karst/world.h"

// The truth is very likely to be at least this.
typedef struct forecast {
    uint64_t vertices; // Of plain triangles: packed quads have none.
    uint64_t triangles;
} forecast;

// For what `world` would load around `viewer`. The same on every run, and all zeros where that is
// so few chunks that they may as well just be built.
karst_result forecast_meshes(const karst_world_desc *world, karst_vec3 viewer, forecast *out,
                             karst_error *error);

#endif
