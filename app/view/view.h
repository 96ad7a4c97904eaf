// Settles the camera and the view distance: what the options say, and good choices for the rest.
#ifndef APP_VIEW_VIEW_H
#define APP_VIEW_VIEW_H

#include "karst/vulkan/renderer.h"
#include "source/source.h"
#include "view/pose.h"

// In voxels, on endless terrain.
#define DEFAULT_VIEW_DISTANCE 65536
#define DEFAULT_DETAIL_DISTANCE 256

// What a command would use if no option said otherwise.
typedef struct view_defaults {
    uint32_t width, height;
    double distance, detail_distance;
    double columns; // The most, in a map of blocks, that are light enough to have no coarser level.
    double widest;  // In voxels: a wider landscape is seen from within.
    // The camera will not move. So a framed subject gets a long lens, which flatters but is poor to
    // fly with, and a finite map all the detail that shows from there.
    bool is_still;
} view_defaults;

typedef struct view {
    uint32_t width, height;
    pose eye;
    float field_of_view;
    double distance;        // For the world; INFINITY takes in a whole map.
    double detail_distance; // Likewise; INFINITY makes no coarser level.
    double subject_size;    // In voxels from corner to corner; INFINITY amid a landscape.
    double hour;
    karst_look look; // At that hour.
} view;

// Finds what is wrong with the view's options on their own.
karst_result view_check(const options *opts, karst_error *error);

static inline bool view_is_given(const options *opts) {
    return option_given(opts, OPTION_CAMERA) || option_given(opts, OPTION_LOOK_AT);
}

karst_result view_choose(const options *opts, const source *terrain, view_defaults defaults,
                         view *out, karst_error *error);

karst_camera view_camera(const view *v);

#endif
