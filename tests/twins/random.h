// Seeded random numbers, the same on every platform.
#ifndef TWINS_RANDOM_H
#define TWINS_RANDOM_H

#include <stdint.h>

// Advances `state`, which may start as any number.
uint64_t random_bits(uint64_t *state);

// A number from `low` to `high`, both included.
int32_t random_between(uint64_t *state, int32_t low, int32_t high);

#endif
