// A harness is one file that defines the first two functions. Linked with replay.c it is an
// ordinary test, and with libfuzzer.c a fuzzer. It reports a fault by failing an assertion.
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include "support/allocator.h"
#include "support/test.h"

// Passes some inputs that are valid to fuzz_seed.
void fuzz_make_seeds(void);

// Gives whether the parser accepted the input.
bool fuzz_run(const uint8_t *bytes, size_t size);

void fuzz_seed(const void *bytes, size_t size);

// An allocator that runs out at 64 MiB, since a valid input may ask for gigabytes.
static inline karst_allocator fuzz_allocator(allocation_log *log) {
    log->byte_limit = 64 << 20;
    return logging_allocator(log);
}

// The input with a zero after it. Release it with free.
static inline char *fuzz_text(const uint8_t *bytes, size_t size) {
    return memcpy(test_memory(size + 1), bytes, size);
}

// Whether a call succeeded. If not, it must have said why. `error` must have started as zeros.
static inline bool fuzz_accepted(karst_result result, const karst_error *error) {
    assert_true(result >= 0 || error->message[0]);
    return result >= 0;
}

#endif
