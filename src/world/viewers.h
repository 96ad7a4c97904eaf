// Viewers, and distances from them.
#ifndef KARST_WORLD_VIEWERS_H
#define KARST_WORLD_VIEWERS_H

#include "karst/world.h"

// A viewer may drift this many voxels from its anchor before the world plans anew.
enum { VIEWER_SLACK = 8 };

typedef struct viewer {
    karst_viewer_id id;
    karst_vec3 position;
    karst_vec3 anchor; // Where the present plan has it.
} viewer;

typedef struct viewer_list {
    viewer items[KARST_VIEWER_LIMIT];
    uint32_t count;
    karst_viewer_id last_id;
} viewer_list;

// Indices into the list. A column knows which viewers are near it, so that the cost of many viewers
// goes with the terrain that they see, not with its square.
typedef struct viewer_set {
    uint64_t words[KARST_VIEWER_LIMIT / 64];
} viewer_set;

static inline void viewer_set_add(viewer_set *set, uint32_t index) {
    set->words[index / 64] |= (uint64_t)1 << index % 64;
}

static inline bool viewer_set_has(const viewer_set *set, uint32_t index) {
    return set->words[index / 64] >> index % 64 & 1;
}

// 0 inside the box.
double karst_distance_squared(karst_vec3 point, karst_box box);

// From the nearest anchor of a set; infinite for an empty one.
double karst_viewers_distance_squared(const viewer_list *viewers, const viewer_set *set,
                                      karst_box box);

#endif
