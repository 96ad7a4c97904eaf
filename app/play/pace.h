// The frame rate, measured a few times a second.
#ifndef APP_PLAY_PACE_H
#define APP_PLAY_PACE_H

#include <math.h>
#include <stdbool.h>

#define PACE_PERIOD_SECONDS 0.2

// Start with all zeros.
typedef struct pace {
    double mean, longest; // Of the frames of the last period, in seconds.
    int frames;           // In this period, as are the next two.
    double total, longest_yet;
} pace;

// Counts a frame, and gives true if that ends a period.
static inline bool pace_count(pace *p, double seconds) {
    p->frames++;
    p->total += seconds;
    p->longest_yet = fmax(p->longest_yet, seconds);
    if (p->total < PACE_PERIOD_SECONDS) {
        return false;
    }
    *p = (pace){.mean = p->total / p->frames, .longest = p->longest_yet};
    return true;
}

#endif
