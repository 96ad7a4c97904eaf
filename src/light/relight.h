// Keeping the light of a world's chunks up to date with small edits.
#ifndef KARST_LIGHT_RELIGHT_H
#define KARST_LIGHT_RELIGHT_H

#include "karst/light.h"

// Writes out as KARST_LIGHT_VOLUME levels what a uniform sun stands for: that level in the cells
// that let light in, 0 in the others, and KARST_LIGHT_OUTSIDE outside the map.
void karst_expand_sun(const karst_light_input *input, uint32_t uniform_sun, uint8_t *sun,
                      karst_simd simd);

// The most cells along X and along Z of a box that karst_relight takes.
enum { KARST_RELIGHT_LIMIT = 4 };

// Bit karst_neighbour_index is set for each chunk whose light, border included, has changed.
typedef struct karst_relit {
    uint32_t sun, lamps;
} karst_relit;

// Works out the light after a small change: darkens all within KARST_LIGHT_REACH of it, and floods
// that again from every source that reaches it. Those lie up to twice that reach from the box, and
// `input` must have them all, free lamps too.
//
// `changed` lies within the chunk, in its coordinates. It holds cells that began or ceased to stop
// light, to see the sun or to hold a lamp; after several changes, call this for each in any order.
// `is_alone` says that no other change has been made since all the light was last right, which
// lets a change that alters few cells be followed cell by cell instead.
//
// `input` is as things are now. `before` has the light that each chunk of the neighbourhood had,
// and is read only for those in the map that come within KARST_LIGHT_REACH + 1 of the box.
// Reports nothing if the box is empty, too wide or not within the chunk.
karst_relit karst_relight(karst_lighter *lighter, const karst_light_input *input,
                          const karst_light before[KARST_NEIGHBOURHOOD], karst_box changed,
                          bool is_alone);

// Brings one chunk's arrays, which hold the light it had, up to date with the lighter's last
// relight. Pass only those that it reported changed, and NULL for the other.
void karst_relight_write(const karst_lighter *lighter, int32_t neighbour, uint8_t *sun,
                         karst_glow *lamps);

#endif
