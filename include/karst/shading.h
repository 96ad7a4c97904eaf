// How levels of light become brightness. The renderer and baked exports use this, and so can a host
// that wants its own objects to match. Arguments out of range are clamped, and NaN counts as 0.
//
//     day     = dark + daylight * (0.75 ^ (15 - sun) - dark), where dark = 0.75 ^ 15
//     lamp    = (level / 15) ^ 2, for each colour
//     result  = openness * (day + lamp * (1 - day))
//
// Lamps fill in what the day leaves dark, so nothing is ever brighter than its own colour. The
// faces of a block that glows are not shaded at all.
#ifndef KARST_SHADING_H
#define KARST_SHADING_H

#include "karst/light.h"

/// Levels from 0 to 15.
typedef struct karst_light_sample {
    float sun;
    float lamps[KARST_COLOUR_COUNT];
} karst_light_sample;

/// Linear factors from 0 to 1, by KARST_RED, KARST_GREEN and KARST_BLUE.
typedef struct karst_brightness {
    float colours[KARST_COLOUR_COUNT];
} karst_brightness;

/// The openness, 0 to 1, of a corner with an occlusion of 0 to 3. `strength` runs from 0 (off)
/// to 1.
KARST_API float karst_openness(uint32_t occlusion, float strength);

/// What to multiply a surface's linear colour by. `daylight` runs from 0 at night to 1 by day.
/// `openness` is 1 for anything but a block's corner. Between whole levels of sun, `day` is linear.
KARST_API karst_brightness karst_shade(karst_light_sample light, float daylight, float openness);

#endif
