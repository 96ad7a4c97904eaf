// Chooses places for a camera or a player from the heights of a landscape.
#ifndef APP_VIEW_SURVEY_H
#define APP_VIEW_SURVEY_H

#include "source/source.h"
#include "view/pose.h"

typedef struct survey {
    const source *terrain;
    karst_simd simd;
    karst_vec3 sun; // Of unit length, or all zeros: an outlook would rather be lit from the side.
} survey;

// Lowers the top of `box` to about that of the ground in it.
karst_result survey_trim_sky(const survey *land, karst_box *box, karst_error *error);

// Raises `position`, if need be, to be clear of the ground.
karst_result survey_clear_ground(const survey *land, karst_vec3 *position, karst_error *error);

// The distance over which a view of the landscape is composed: further among mountains than among
// hills, and no more than the view distance.
karst_result survey_find_scope(const survey *land, double view_distance, double *scope,
                               karst_error *error);

// A point a little above high ground near the middle of the map.
karst_result survey_find_vantage(const survey *land, double scope, karst_vec3 *position,
                                 karst_error *error);

// A point on dry, level ground with nothing above it: on a knoll in a landscape, and low and far
// from the middle on an object, so that much is in view. Gives KARST_DONE if it finds no ground.
karst_result survey_find_footing(const survey *land, karst_vec3 *position, karst_error *error);

// The way from `position` in which the ground lies lowest, and so shows most.
karst_result survey_find_outlook(const survey *land, karst_vec3 position, double scope,
                                 heading *facing, karst_error *error);

#endif
