// Makes a good call, and then the same call with each marked argument spoilt in turn, in every way
// that its mark allows. None may crash, and one that fails must say why.
#ifndef ARGUMENTS_SWEEP_H
#define ARGUMENTS_SWEEP_H

#include "support/test.h"

// For a call that takes `&error`. `afterwards` runs after each turn.
#define SWEEP_THEN(call, afterwards)                                                               \
    for (sweep_start(#call); sweep_next(); (afterwards)) {                                         \
        sweep_judge(call);                                                                         \
    }
#define SWEEP(call) SWEEP_THEN(call, (void)0)

// For one that makes an object.
#define SWEEP_NEW(call, object, destroy) SWEEP_THEN(call, (destroy(object), (object) = NULL))

// For one that has no error to write.
#define SURVIVE(call)                                                                              \
    for (sweep_start(#call); sweep_next();) {                                                      \
        (void)(call);                                                                              \
    }

// NULL, which must be refused; and NULL, which need not be.
#define NEED(pointer) (sweep_drops(true) ? NULL : (pointer))
#define MAYBE(pointer) (sweep_drops(false) ? NULL : (pointer))

// All zeros, and each eight bytes zero, which makes each pointer within it NULL.
#define ZEROED(pointer) ((__typeof__(pointer))sweep_zeros((pointer), sizeof *(pointer)))

// Each word of a range of bytes 0, NaN, -1, and the extremes of integers and floats.
#define BYTES(pointer, from, to)                                                                   \
    ((__typeof__(pointer))sweep_words((pointer), sizeof *(pointer), (from), (to)))
#define FIELDS(pointer, first, last)                                                               \
    BYTES(pointer, offsetof(__typeof__(*(pointer)), first),                                        \
          offsetof(__typeof__(*(pointer)), last) + sizeof((pointer)->last))
#define VALUE(value) (*BYTES(&(__typeof__(value)[]){value}[0], 0, sizeof(value)))
#define FIRST(array)                                                                               \
    ((__typeof__(&(array)[0]))sweep_words((array), sizeof(array), 0, sizeof *(array)))

// All of those, for a struct that holds no pointer.
#define PLAIN(pointer) MAYBE(ZEROED(BYTES(pointer, 0, sizeof *(pointer))))

// Each of its doubles NaN and infinite, which must be refused.
#define FINITE(value)                                                                              \
    (*(__typeof__(value) *)sweep_doubles((__typeof__(value)[]){value}, sizeof(value)))

#define SIMD VALUE((karst_simd){KARST_SIMD_BEST})
#define TABLE MAYBE(ZEROED(FIELDS(karst_default_blocks(), count, types[1])))
#define ALLOCATOR MAYBE(ZEROED(&thrifty))

// Lists a test that names the call in hand if it fails or crashes.
#define SWEEP_TEST(name) cmocka_unit_test_teardown(name, sweep_report)

extern karst_error error;

// Refuses large blocks, so that a spoilt size that is still within its limit fails at once.
extern const karst_allocator thrifty;

void sweep_start(const char *call);
bool sweep_next(void);
void sweep_judge(karst_result result);
int sweep_report(void **state);

bool sweep_drops(bool must_fail);
void *sweep_zeros(const void *bytes, size_t size);
void *sweep_words(const void *bytes, size_t size, size_t from, size_t to);
void *sweep_doubles(const void *bytes, size_t size);

#endif
