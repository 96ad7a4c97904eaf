#include "twins/random.h"

// Steele, Lea and Flood's SplitMix64.
uint64_t random_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

int32_t random_between(uint64_t *state, int32_t low, int32_t high) {
    const uint64_t choices = (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)(random_bits(state) % choices));
}
