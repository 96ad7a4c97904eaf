#include "devices.h"

#include <stdio.h>

enum { SOFTWARE_CHUNKS = 16 };

karst_result bench_device_open(bench_device *device, bool is_wanted, karst_error *error) {
    if (device->handle || device->is_missing) {
        return device->handle ? KARST_OK : KARST_NOT_READY;
    }
    karst_error cause;
    const karst_result result = karst_device_create(NULL, &device->handle, &cause);
    if (result == KARST_ERROR_DEVICE && !is_wanted) {
        fprintf(stderr, "Leaving out the GPU's rows: %s\n", cause.message);
        device->is_missing = true;
        return KARST_NOT_READY;
    }
    return result == KARST_OK ? KARST_OK : karst_fail(error, result, "%s", cause.message);
}

bench_input bench_device_input(bench_device *device, const bench_input *ground, bool is_wanted) {
    const bool is_brief = karst_device_get_info(device->handle)->is_software && !is_wanted;
    bench_input input = *ground;
    input.count = is_brief ? SOFTWARE_CHUNKS : BENCH_DEVICE_CHUNKS;
    input.grounds = device->chunks;
    input.device = device->handle;
    for (size_t i = 0; i < input.count; i++) {
        device->chunks[i] = ground->grounds[i % ground->count];
    }
    return input;
}
