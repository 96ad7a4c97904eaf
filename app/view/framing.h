// Where a camera with a given heading must stand for a box to fill its picture.
#ifndef APP_VIEW_FRAMING_H
#define APP_VIEW_FRAMING_H

#include "view/pose.h"

// With the box's outline in the middle of the picture. `aspect` is width over height.
karst_vec3 framing_tight(karst_box box, heading facing, double aspect);

// With `target` in the middle.
karst_vec3 framing_about(karst_box box, karst_vec3 target, heading facing, double aspect);

#endif
