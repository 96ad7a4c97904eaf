// Lamplight, flooded through windows.
#ifndef KARST_LIGHT_LAMPS_H
#define KARST_LIGHT_LAMPS_H

#include "light/window.h"

enum { GLOW_BITS = KARST_COLOUR_COUNT * LEVEL_BITS };

static inline karst_glow glow_of(karst_lamp lamp) {
    return lamp & ((1 << GLOW_BITS) - 1);
}

static inline bool has_lamps(const karst_light_input *input) {
    uint32_t any = input->free_lamp_count;
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        any |= input->lamps[i].count;
    }
    return any != 0;
}

// The lamplight of a whole chunk.
typedef struct chunk_lamplight {
    alignas(64) karst_glow cells[KARST_LIGHT_VOLUME];
    karst_box written; // All other cells are 0.
} chunk_lamplight;

// Raises each colour in the wanted rows of a canvas of karst_glow to what the lamps give. Returns a
// box round the cells that they may have lit.
DECLARE_KERNEL(karst_box, shine_lamps, light_window *window, canvas to);

// The cells, or NULL if they are all 0.
DECLARE_KERNEL(const karst_glow *, light_lamps, chunk_lamplight *light, light_window *window,
               const karst_light_input *input);

#endif
