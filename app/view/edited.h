// A saved world's voxels, edits and all, read before there is a world to show.
#ifndef APP_VIEW_EDITED_H
#define APP_VIEW_EDITED_H

#include "source/source.h"

typedef struct edited edited;

// Gives NULL if the source's map has no edits. `terrain` must outlive it.
karst_result edited_open(const source *terrain, karst_simd simd, edited **out, karst_error *error);
void edited_close(edited *e);

// The terrain with its edits, in both layers, at a step of 1. It is for one thread at a time.
karst_generator edited_generator(edited *e);

// The box around all that edits have changed: exact for a few chunks, and else in whole chunks. In
// endless terrain it takes in only the edits around those nearest the origin.
karst_result edited_find_changes(edited *e, karst_box *changes, karst_error *error);

#endif
