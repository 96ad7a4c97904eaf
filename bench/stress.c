// karst-stress: worlds under loads that the rows do not try, each small and ten times as large, on
// one thread and on two. Its argument is a file that it may create and remove.
#include "bench/measure.h"
#include "karst/karst.h"
#include "karst/save_file.h"
#include "twins/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 3, N = KARST_CHUNK_SIZE };

typedef struct stress {
    const char *path;
    int32_t size;
    karst_world_desc desc;
    karst_save *save;
    karst_world *world;
    double started;
    karst_error error;
} stress;

static void must(stress *run, karst_result result) {
    if (result < 0) {
        fprintf(stderr, "karst-stress: %s\n", run->error.message);
        exit(EXIT_FAILURE);
    }
}

static void settle(stress *run) {
    karst_event event;
    for (karst_result result = KARST_OK; result != KARST_DONE; must(run, result)) {
        result = karst_world_wait(run->world, &event, &run->error);
    }
}

static void start_clock(stress *run) {
    run->started = bench_nanoseconds(CLOCK_MONOTONIC);
}

static void create(stress *run) {
    must(run, karst_world_create(&run->desc, &run->world, &run->error));
}

static void load_around_origin(stress *run) {
    create(run);
    must(run, karst_world_add_viewer(run->world, (karst_vec3){0, N / 2.0, 0}, NULL, &run->error));
    settle(run);
}

static void destroy(stress *run) {
    karst_world_destroy(run->world);
    karst_save_close(run->save);
}

static void set_blocks(stress *run, int32_t reach) {
    uint64_t seed = 1;
    for (int32_t i = 0; i < run->size; i++) {
        const karst_int3 at = {random_between(&seed, -reach, reach - 1),
                               random_between(&seed, 0, N - 1),
                               random_between(&seed, -reach, reach - 1)};
        const karst_block block = (karst_block)random_between(&seed, KARST_AIR, KARST_PLANKS);
        must(run, karst_world_set_block(run->world, at, block, &run->error));
    }
    settle(run);
}

static void edit_near(stress *run) {
    load_around_origin(run);
    start_clock(run);
    set_blocks(run, N);
}

static void edit_unloaded(stress *run) {
    create(run);
    set_blocks(run, 8 * N);
}

static void dig_ball(stress *run) {
    load_around_origin(run);
    start_clock(run);
    const karst_edit dig =
        karst_edit_fill(karst_shape_sphere((karst_vec3){0}, run->size), KARST_AIR);
    must(run, karst_world_edit(run->world, &dig, NULL, &run->error));
    settle(run);
}

static void set_map(stress *run, int32_t bottom, int32_t top) {
    const int32_t half = run->size / 2;
    run->desc.map = (karst_box){{-half, bottom, -half}, {half, top, half}};
    run->desc.view_distance = run->desc.detail_distance = INFINITY;
    run->desc.query_distance = 0;
}

static void stream_blocks(stress *run) {
    set_map(run, -2 * N, 4 * N);
    load_around_origin(run);
}

static void stream_ground(stress *run) {
    karst_biomes_desc biomes = karst_biomes_defaults();
    biomes.terrain.layer = KARST_LAYER_GROUND;
    run->desc.generator = karst_generator_biomes(&biomes);
    stream_blocks(run);
}

// Storeys 8 voxels high, with a lamp on every fourth voxel of each floor, each way.
static karst_result fill_lamp_halls(void *context, const karst_fill *fill, karst_error *error) {
    (void)context, (void)error;
    const karst_int3 low = fill->region.origin, size = fill->region.size;
    karst_block *row = fill->blocks;
    for (int32_t y = low.y; y < low.y + size.y; y++) {
        for (int32_t z = low.z; z < low.z + size.z; z++, row += size.x) {
            for (int32_t x = 0; x < size.x && y % 8 == 0; x++) {
                const int32_t place = (low.x + x) | z, colour = (low.x + x + z) >> 2 & 3;
                row[x] = (karst_block)(place & 3 ? KARST_STONE : KARST_LAMP + colour);
            }
        }
    }
    return KARST_OK;
}

static void stream_lamps(stress *run) {
    run->desc.generator = (karst_generator){.fill = fill_lamp_halls};
    set_map(run, 0, 2 * N);
    load_around_origin(run);
}

static void open_file(stress *run) {
    must(run, karst_save_open(run->path, NULL, &run->desc, &run->save, &run->error));
}

static void edit_and_save(stress *run) {
    set_map(run, 0, N);
    run->desc.outputs = 0;
    open_file(run);
    create(run);
    for (int32_t x = -run->size / 2; x < run->size / 2; x += N) {
        for (int32_t z = -run->size / 2; z < run->size / 2; z += N) {
            must(run, karst_world_set_block(run->world, (karst_int3){x, N / 2, z}, KARST_BRICK,
                                            &run->error));
        }
    }
    must(run, karst_world_flush(run->world, &run->error));
}

static void load_saved(stress *run) {
    const karst_world_desc unopened = run->desc;
    edit_and_save(run);
    destroy(run);
    start_clock(run);
    run->desc = unopened;
    set_map(run, 0, N);
    open_file(run);
    load_around_origin(run);
}

static const struct {
    const char *name, *unit;
    void (*work)(stress *run);
    int32_t sizes[2];
} loads[] = {
    {"stream-blocks", "wide", stream_blocks, {640, 2048}},
    {"stream-ground", "wide", stream_ground, {640, 2048}},
    {"stream-lamps", "wide", stream_lamps, {384, 1280}},
    {"edit-near", "edits", edit_near, {100000, 1000000}},
    {"edit-unloaded", "edits", edit_unloaded, {100000, 1000000}},
    {"dig-ball", "radius", dig_ball, {220, 474}},
    {"edit-and-save", "wide", edit_and_save, {1024, 3200}},
    {"load-saved", "wide", load_saved, {1024, 3200}},
};

// The least of a few runs. The calling thread is one of the threads.
static double seconds_for(const char *path, size_t load, int32_t size, int32_t threads,
                          double *peak) {
    double least = INFINITY;
    for (int i = 0; i < RUNS; i++) {
        stress run = {path, size, karst_world_defaults(), .save = NULL};
        run.desc.outputs = KARST_OUTPUT_PACKED;
        run.desc.threads = threads - 1;
        start_clock(&run);
        loads[load].work(&run);
        least = fmin(least, (bench_nanoseconds(CLOCK_MONOTONIC) - run.started) / 1e9);
        *peak = (double)karst_world_get_stats(run.world).peak_bytes;
        destroy(&run);
        (void)remove(path);
    }
    return least;
}

int main(int count, char **arguments) {
    FILE *claimed = count == 2 ? fopen(arguments[1], "wx") : NULL;
    if (!claimed || fclose(claimed) != 0 || remove(arguments[1]) != 0) {
        fprintf(stderr, "usage: karst-stress NEW-FILE\n");
        return 2;
    }
    printf("%-14s %15s %10s %10s %8s %8s\n", "load", "size", "1 thread", "2 threads", "gain",
           "peak MB");
    for (size_t load = 0; load < sizeof loads / sizeof *loads; load++) {
        for (int large = 0; large < 2; large++) {
            const int32_t size = loads[load].sizes[large];
            double peak;
            const double one = seconds_for(arguments[1], load, size, 1, &peak);
            const double two = seconds_for(arguments[1], load, size, 2, &peak);
            printf("%-14s %8d %-6s %8.3f s %8.3f s %7.2fx %8.0f\n", loads[load].name, size,
                   loads[load].unit, one, two, one / two, peak / 1e6);
        }
    }
    return EXIT_SUCCESS;
}
