// Where a camera must stand for a box to fill its picture.
#ifndef APP_VIEW_FRAMING_H
#define APP_VIEW_FRAMING_H

#include "view/pose.h"

typedef struct shot {
    karst_box subject;
    heading facing;
    double field_of_view; // From bottom to top, in degrees.
    double aspect;        // Width over height.
} shot;

// With the subject's outline in the middle of the picture.
karst_vec3 framing_tight(const shot *s);

// With `target` in the middle.
karst_vec3 framing_about(const shot *s, karst_vec3 target);

#endif
