#include "terrain/biomes/memo.h"

void karst_start_memo(biomes_memo *memo, karst_biomes_desc *desc) {
    memo->desc = desc;
    atomic_init(&memo->clock, 0);
    for (tract_label *label = memo->labels; label < memo->labels + TRACT_COUNT; label++) {
        atomic_init(&label->key, 0);
        atomic_init(&label->last_use, 0);
        atomic_init(&label->is_borrowed, false);
        label->is_started = false;
    }
}

// Whether a request is about a chunk wide. Slivers are not, and would only push out better things.
static bool is_worth_a_memo(const karst_region *region) {
    return min_i32(region->size.x, region->size.z) >= KARST_CHUNK_SIZE / 2 &&
           max_i32(region->size.x, region->size.z) <= PATCH_WIDTH;
}

// The chunk that holds the middle sample, so that requests with and without a border agree.
static uint32_t middle_chunk(int32_t origin, int32_t size, int32_t step) {
    return (uint32_t)floor_divide(floor_divide(origin, step) + size / 2, KARST_CHUNK_SIZE);
}

// Never 0.
static uint32_t key_of(const karst_region *region) {
    const karst_int3 origin = region->origin, size = region->size;
    const uint32_t row =
        stir(stir((uint32_t)region->step) + middle_chunk(origin.z, size.z, region->step));
    return stir(row + middle_chunk(origin.x, size.x, region->step)) | 1;
}

// The label that has a key, or else the one that has lain unused longest.
static tract_label *choose(biomes_memo *memo, uint32_t key) {
    const uint32_t now = memo->clock;
    tract_label *oldest = memo->labels;
    for (tract_label *label = memo->labels; label < memo->labels + TRACT_COUNT; label++) {
        if (label->key == key) {
            return label;
        }
        oldest =
            (int32_t)(now - label->last_use) > (int32_t)(now - oldest->last_use) ? label : oldest;
    }
    return oldest;
}

tract *karst_borrow_tract(biomes_memo *memo, const karst_region *region) {
    if (!is_worth_a_memo(region) || region->step < 1) {
        return NULL;
    }
    const uint32_t key = key_of(region);
    tract_label *label = choose(memo, key);
    if (atomic_exchange(&label->is_borrowed, true)) {
        return NULL;
    }
    label->key = key;
    label->last_use = ++memo->clock;
    tract *borrowed = &memo->tracts[label - memo->labels];
    if (!label->is_started) {
        karst_forget_survey(&borrowed->survey);
        borrowed->structures.entries = 0;
        label->is_started = true;
    }
    return borrowed;
}

void karst_return_tract(biomes_memo *memo, const tract *borrowed) {
    if (borrowed) {
        memo->labels[borrowed - memo->tracts].is_borrowed = false;
    }
}
