#include "arguments/sweep.h"

#include <math.h>

karst_error error;

static void *allocate_little(void *context, size_t size) {
    (void)context;
    return size <= 1 << 25 ? malloc(size) : NULL;
}

static void release(void *context, void *memory, size_t size) {
    (void)context, (void)size;
    free(memory);
}

const karst_allocator thrifty = {allocate_little, release, NULL};

// The marks of a call offer their ways to spoil it one after another. Turn n takes the nth.
static struct {
    const char *call;
    long turn, offered;
    bool must_fail;
    char *copy;
    size_t offset;
} sweep;

void sweep_start(const char *call) {
    sweep.call = call;
    sweep.turn = -1;
    sweep.offered = 0;
}

bool sweep_next(void) {
    free(sweep.copy);
    sweep.copy = NULL;
    sweep.must_fail = false;
    sweep.offset = 0;
    error = (karst_error){0};
    if (++sweep.turn > sweep.offered) {
        sweep.call = NULL;
    }
    sweep.offered = 0;
    return sweep.call != NULL;
}

void sweep_judge(karst_result result) {
    if (result < 0 && sweep.turn == 0) {
        fail_msg("the good call fails: %s", error.message);
    }
    if (result < 0 && (error.code != result || error.message[0] == '\0')) {
        fail_msg("it fails with %d and does not say why", result);
    }
    if (result >= 0 && sweep.must_fail) {
        fail_msg("it is not refused");
    }
}

int sweep_report(void **state) {
    (void)state;
    if (sweep.call) {
        print_error("In turn %ld, at byte %zu, of %s\n", sweep.turn, sweep.offset, sweep.call);
    }
    sweep.call = NULL;
    return 0;
}

// Whether one of the next `count` ways is this turn's, and which.
static bool takes(size_t count, size_t *way) {
    *way = (size_t)(sweep.turn - 1 - sweep.offered);
    sweep.offered += (long)count;
    return *way < count;
}

// Gives the place of `offset` in a copy.
static void *spoil(const void *bytes, size_t size, size_t offset) {
    sweep.copy = memcpy(test_memory(size), bytes, size);
    sweep.offset = offset;
    return sweep.copy + offset;
}

bool sweep_drops(bool must_fail) {
    size_t way;
    const bool drops = takes(1, &way);
    sweep.must_fail |= drops && must_fail;
    return drops;
}

void *sweep_zeros(const void *bytes, size_t size) {
    const size_t parts = size <= 2048 ? size / 8 : 0;
    size_t way;
    if (!takes(parts + 1, &way)) {
        return (void *)bytes;
    }
    memset(spoil(bytes, size, way < parts ? 8 * way : 0), 0, way < parts ? 8 : size);
    return sweep.copy;
}

void *sweep_words(const void *bytes, size_t size, size_t from, size_t to) {
    static const uint32_t words[] = {0, UINT32_MAX, INT32_MAX, 0x80000000, 0x7F7FFFFF, 0xFF7FFFFF};
    size_t way;
    if (!takes((to - from + 3) / 4 * COUNT_OF(words), &way)) {
        return (void *)bytes;
    }
    const size_t at = from + way / COUNT_OF(words) * 4;
    memcpy(spoil(bytes, size, at), &words[way % COUNT_OF(words)], to - at < 4 ? to - at : 4);
    return sweep.copy;
}

void *sweep_doubles(const void *bytes, size_t size) {
    static const double numbers[] = {NAN, INFINITY, -INFINITY};
    size_t way;
    if (!takes(size / 8 * COUNT_OF(numbers), &way)) {
        return (void *)bytes;
    }
    memcpy(spoil(bytes, size, way / COUNT_OF(numbers) * 8), &numbers[way % COUNT_OF(numbers)], 8);
    sweep.must_fail = true;
    return sweep.copy;
}
