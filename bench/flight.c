// karst-flight, the `world.flight` row: what a long flight over hills costs the frame and memory.
#include "bench/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DISTANCE = 100000,
    VOXELS_PER_FRAME = 8,
    FRAME_COUNT = DISTANCE / VOXELS_PER_FRAME,
    FRAME_NANOSECONDS = 1000000,
    ALTITUDE = 64,
    MOST_PENDING = 64, // With more than this left to load, the viewer waits.
};

typedef struct flight {
    karst_world *world;
    karst_viewer_id viewer;
    uint64_t meshes, frames_held;
    double wall_times[FRAME_COUNT], cpu_times[FRAME_COUNT]; // Of updates that follow a move.
    double slowest_held;                                    // Of the other updates.
} flight;

// NaN where the system does not say.
static double resident_megabytes(void) {
    char line[128] = "0 nan";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file) {
        (void)!fgets(line, sizeof line, file);
        fclose(file);
    }
    char *after_size;
    (void)!strtoull(line, &after_size, 10);
    return strtod(after_size, NULL) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

static void print_memory(const flight *trip, int32_t frame) {
    const karst_world_stats stats = karst_world_get_stats(trip->world);
    printf("%8d %10.1f %10.1f %10.1f\n", frame * VOXELS_PER_FRAME, (double)stats.bytes / 1e6,
           (double)stats.peak_bytes / 1e6, resident_megabytes());
    fflush(stdout);
}

static void print_times(const char *clock, double *times) {
    printf("%-8s %10.1f %10.1f %10.1f\n", clock, bench_quantile(times, FRAME_COUNT, 0.5) / 1e3,
           bench_quantile(times, FRAME_COUNT, 0.99) / 1e3,
           bench_quantile(times, FRAME_COUNT, 1) / 1e3);
}

static karst_result run_frame(flight *trip, double *wall_time, double *cpu_time,
                              karst_error *error) {
    const double cpu_start = bench_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    const double wall_start = bench_nanoseconds(CLOCK_MONOTONIC);
    const karst_result result = karst_world_update(trip->world, error);
    *wall_time = bench_nanoseconds(CLOCK_MONOTONIC) - wall_start;
    *cpu_time = bench_nanoseconds(CLOCK_THREAD_CPUTIME_ID) - cpu_start;
    karst_event event;
    while (karst_world_poll(trip->world, &event)) {
        trip->meshes += event.kind == KARST_EVENT_MESH;
    }
    nanosleep(&(struct timespec){.tv_nsec = FRAME_NANOSECONDS}, NULL);
    return result;
}

// Runs frames without moving until at most `pending` is left to load.
static karst_result hold(flight *trip, uint64_t pending, karst_error *error) {
    karst_result result = KARST_OK;
    while (result == KARST_OK && karst_world_get_stats(trip->world).pending > pending) {
        double wall_time, cpu_time;
        result = run_frame(trip, &wall_time, &cpu_time, error);
        trip->slowest_held = wall_time > trip->slowest_held ? wall_time : trip->slowest_held;
        trip->frames_held++;
    }
    return result;
}

static karst_result advance(flight *trip, int32_t frame, karst_error *error) {
    const karst_vec3 position = {(double)frame * VOXELS_PER_FRAME, ALTITUDE, 0};
    karst_result result = karst_world_move_viewer(trip->world, trip->viewer, position, error);
    if (result == KARST_OK) {
        result = run_frame(trip, &trip->wall_times[frame], &trip->cpu_times[frame], error);
    }
    const bool landmark = frame == 0 || (frame + 1) % (FRAME_COUNT / 2) == 0;
    if (result == KARST_OK) {
        result = hold(trip, landmark ? 0 : MOST_PENDING, error);
    }
    if (result == KARST_OK && landmark) {
        print_memory(trip, frame ? frame + 1 : 0);
    }
    return result;
}

static karst_result fly(flight *trip, uint32_t layer, karst_error *error) {
    karst_terrain_desc hills = karst_hills_defaults();
    hills.layer = layer;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&hills);
    desc.view_distance = desc.detail_distance = 512;
    desc.query_distance = 128;
    desc.outputs = KARST_OUTPUT_PACKED;
    karst_result result = karst_world_create(&desc, &trip->world, error);
    if (result == KARST_OK) {
        const karst_vec3 start = {0, ALTITUDE, 0};
        result = karst_world_add_viewer(trip->world, start, &trip->viewer, error);
    }
    for (int32_t frame = 0; frame < FRAME_COUNT && result == KARST_OK; frame++) {
        result = advance(trip, frame, error);
    }
    karst_world_destroy(trip->world);
    return result;
}

int main(int count, char **arguments) {
    const bool smooth = count == 2 && !strcmp(arguments[1], "smooth");
    if (count != 1 + smooth) {
        fprintf(stderr, "usage: karst-flight [smooth]\n");
        return 2;
    }
    static flight trip;
    printf("world.flight\n\n%8s %10s %10s %10s\n", "voxels", "world MB", "peak MB", "RSS MB");
    karst_error error;
    if (fly(&trip, smooth ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS, &error) != KARST_OK) {
        fprintf(stderr, "karst-flight: %s\n", error.message);
        return EXIT_FAILURE;
    }
    printf("\n%-8s %10s %10s %10s\n", "update", "median us", "p99 us", "max us");
    print_times("wall", trip.wall_times);
    print_times("CPU", trip.cpu_times);
    printf("\n%llu meshes in %d frames of flight and %llu of waiting (slowest update %.1f us).\n",
           (unsigned long long)trip.meshes, FRAME_COUNT, (unsigned long long)trip.frames_held,
           trip.slowest_held / 1e3);
    return EXIT_SUCCESS;
}
