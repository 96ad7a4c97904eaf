// How far full detail must reach for a finite map to look as it would with no coarser level.
#ifndef APP_VIEW_DETAIL_H
#define APP_VIEW_DETAIL_H

#include "view/view.h"

// The distance that makes a cell about a pixel of the view, or less if that would take more than
// `most_columns` of cells. Never under `least`.
double detail_for_picture(const view *v, karst_box map, double least, double most_columns);

#endif
