#include "floors.h"

#include "bench/measure.h"
#include "check.h"

#include <fcntl.h>
#include <spng.h>
#include <string.h>
#include <unistd.h>

static char buffer[1 << 18];

static double seconds_since(double nanoseconds) {
    return (bench_nanoseconds(CLOCK_MONOTONIC) - nanoseconds) / 1e9;
}

static void decode(FILE *file) {
    spng_ctx *decoder = spng_ctx_new(0);
    spng_set_png_file(decoder, file);
    int status = spng_decode_image(decoder, NULL, 0, SPNG_FMT_PNG, SPNG_DECODE_PROGRESSIVE);
    while (status == SPNG_OK) {
        status = spng_decode_scanline(decoder, buffer, sizeof buffer);
    }
    spng_ctx_free(decoder);
    check(status == SPNG_EOI, "decode a heightmap");
}

double seconds_to_read(const char *path) {
    const double start = bench_nanoseconds(CLOCK_MONOTONIC);
    FILE *file = fopen(path, "rb");
    check(file, "open an input");
    if (strstr(path, ".png")) {
        decode(file);
    }
    while (fread(buffer, 1, sizeof buffer, file) > 0) {
    }
    fclose(file);
    return seconds_since(start);
}

double seconds_to_write(const char *path, uint64_t size) {
    const double start = bench_nanoseconds(CLOCK_MONOTONIC);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    while (size > 0) {
        const ssize_t written = write(file, buffer, size < sizeof buffer ? size : sizeof buffer);
        check(written > 0, "write a plain file");
        size -= (uint64_t)written;
    }
    close(file);
    const double seconds = seconds_since(start);
    unlink(path);
    return seconds;
}
