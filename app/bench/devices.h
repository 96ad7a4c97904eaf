// The device of the rows that run on one, and their inputs.
#ifndef BENCH_DEVICES_H
#define BENCH_DEVICES_H

#include "method.h"

enum { BENCH_DEVICE_CHUNKS = 256 };

// Starts as all zeros.
typedef struct bench_device {
    karst_device *handle;
    bool is_missing;
    karst_ground_input chunks[BENCH_DEVICE_CHUNKS];
} bench_device;

// Opens the device on first use. With none, a row that `is_wanted` by name fails; for any other
// this gives KARST_NOT_READY, and says why on standard error the first time.
karst_result bench_device_open(bench_device *device, bool is_wanted, karst_error *error);

// The input's chunks over and over, up to BENCH_DEVICE_CHUNKS; a software device gets only a few
// unless the row `is_wanted`. The result lasts until the next call.
bench_input bench_device_input(bench_device *device, const bench_input *ground, bool is_wanted);

#endif
