// The order of a position's coordinates.
#ifndef KARST_BASE_AXES_H
#define KARST_BASE_AXES_H

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };

#endif
