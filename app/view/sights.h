// A source as a camera should see it: with what has been built in it and dug out of it.
#ifndef APP_VIEW_SIGHTS_H
#define APP_VIEW_SIGHTS_H

#include "view/edited.h"

typedef struct sights {
    source terrain; // It is only for surveys, and owns nothing.
    edited *edits;
} sights;

// `is_placed` says that the camera needs no help, which in endless terrain saves the work.
// Call sights_close even if it fails.
karst_result sights_open(const source *terrain, karst_simd simd, bool is_placed, sights *out,
                         karst_error *error);
void sights_close(sights *s);

#endif
