// Random numbers with no state, so that no result depends on the order in which they are drawn.
#ifndef KARST_TERRAIN_STRUCTURES_DICE_H
#define KARST_TERRAIN_STRUCTURES_DICE_H

#include <stdint.h>

// The number that a seed gives for a key. It can be the seed of more.
static inline uint32_t roll(uint32_t seed, int32_t key) {
    uint32_t bits = seed + (uint32_t)key * 0x9E3779B1U;
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

// From 0 up to but not including 1.
static inline float roll_share(uint32_t seed, int32_t key) {
    return (float)(int32_t)(roll(seed, key) >> 8) * 0x1p-24F;
}

static inline float roll_between(uint32_t seed, int32_t key, float low, float high) {
    return low + (high - low) * roll_share(seed, key);
}

// One share of luck, turned so as to serve each of many entries. Multiples of the golden ratio stay
// as far from one another as any can.
static inline float luck_for(float luck, uint32_t entry) {
    const float turned = luck + (float)(int32_t)(entry * 0x9E3779B1U >> 8) * 0x1p-24F;
    return turned < 1 ? turned : turned - 1;
}

// From 0 up to but not including `count`.
static inline int32_t roll_below(uint32_t seed, int32_t key, int32_t count) {
    return (int32_t)((uint64_t)roll(seed, key) * (uint32_t)count >> 32);
}

#endif
