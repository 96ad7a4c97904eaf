// karst-horizon: what detail levels cost, from a cold start and in flight.
#include "bench/measure.h"
#include "karst/biomes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FRAME_RATE = 60,
    SPEED = 200, // Voxels a second.
    FLIGHT_FRAMES = 10 * FRAME_RATE,
    COLD_STARTS = 5,
};

typedef struct land {
    const char *name;
    karst_generator generator;
    double altitude;
} land;

typedef struct trip {
    karst_world *world;
    karst_viewer_id viewer;
    karst_error error;
    double next_frame; // On the monotonic clock, in nanoseconds.
    double update_nanoseconds;
    uint64_t peak_bytes; // The world's and its host's together.
} trip;

static void check(const trip *on, karst_result result) {
    if (result < 0) {
        fprintf(stderr, "karst-horizon: %s\n", on->error.message);
        exit(EXIT_FAILURE);
    }
}

static double now(void) {
    return bench_nanoseconds(CLOCK_MONOTONIC);
}

static void set_out(trip *on, const land *over, double view_distance) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = over->generator;
    desc.view_distance = view_distance;
    desc.outputs = KARST_OUTPUT_PACKED;
    *on = (trip){.next_frame = now()};
    check(on, karst_world_create(&desc, &on->world, &on->error));
    const karst_vec3 start = {0, over->altitude, 0};
    check(on, karst_world_add_viewer(on->world, start, &on->viewer, &on->error));
}

static void note_memory(trip *on) {
    const karst_world_stats stats = karst_world_get_stats(on->world);
    const uint64_t bytes = stats.bytes + stats.host_bytes;
    on->peak_bytes = bytes > on->peak_bytes ? bytes : on->peak_bytes;
}

static void run_frame(trip *on) {
    const double start = now();
    check(on, karst_world_update(on->world, &on->error));
    on->update_nanoseconds = now() - start;
    note_memory(on);
    for (karst_event event; karst_world_poll(on->world, &event);) {
    }
    on->next_frame += 1e9 / FRAME_RATE;
    const double rest = fmax(on->next_frame - now(), 0);
    nanosleep(&(struct timespec){.tv_nsec = (long)rest}, NULL);
}

static void time_cold_start(const land *over, double view_distance) {
    double seconds[COLD_STARTS];
    trip on;
    for (int run = 0; run < COLD_STARTS; run++) {
        const double start = now();
        set_out(&on, over, view_distance);
        karst_result result;
        for (karst_event event;
             (result = karst_world_wait(on.world, &event, &on.error)) == KARST_OK;) {
            note_memory(&on);
        }
        check(&on, result);
        seconds[run] = (now() - start) / 1e9;
        if (run + 1 < COLD_STARTS) {
            karst_world_destroy(on.world);
        }
    }
    const karst_world_stats stats = karst_world_get_stats(on.world);
    printf("%-18s %8.0f %8.3f %8.0f %8.0f %8llu %10.1f\n", over->name, view_distance,
           bench_quantile(seconds, COLD_STARTS, 0.5), (double)stats.peak_bytes / 1e6,
           (double)on.peak_bytes / 1e6, (unsigned long long)stats.meshes,
           (double)stats.triangles / 1e6);
    karst_world_destroy(on.world);
}

// Gives the seconds until the first picture, and leaves the view complete.
static double load_by_frames(trip *on, double *whole_seconds) {
    const double start = now();
    double first = 0;
    do {
        run_frame(on);
        first = first == 0 && karst_world_get_stats(on->world).meshes ? now() - start : first;
    } while (karst_world_get_stats(on->world).pending > 0);
    *whole_seconds = (now() - start) / 1e9;
    return first / 1e9;
}

static void time_flight(const land *over) {
    static double updates[FLIGHT_FRAMES];
    trip on;
    set_out(&on, over, 65536);
    double whole_seconds;
    const double first_seconds = load_by_frames(&on, &whole_seconds);
    int frames_unready = 0;
    karst_vec3 at = {0, over->altitude, 0};
    for (int frame = 0; frame < FLIGHT_FRAMES; frame++) {
        at.x += 0.8 * SPEED / FRAME_RATE;
        at.z += 0.6 * SPEED / FRAME_RATE;
        check(&on, karst_world_move_viewer(on.world, on.viewer, at, &on.error));
        run_frame(&on);
        updates[frame] = on.update_nanoseconds;
        const karst_int3 voxel = karst_voxel_at(at);
        frames_unready += !karst_world_is_ready(
            on.world, (karst_box){{voxel.x - 64, voxel.y - 64, voxel.z - 64},
                                  {voxel.x + 64, voxel.y + 64, voxel.z + 64}});
    }
    double lag_seconds;
    load_by_frames(&on, &lag_seconds);
    printf("%-18s %8.2f %8.2f %8.0f %8.0f %8.0f %8.2f %8d %8.0f\n", over->name, first_seconds,
           whole_seconds, bench_quantile(updates, FLIGHT_FRAMES, 0.5) / 1e3,
           bench_quantile(updates, FLIGHT_FRAMES, 0.99) / 1e3,
           bench_quantile(updates, FLIGHT_FRAMES, 1) / 1e3, lag_seconds, frames_unready,
           (double)on.peak_bytes / 1e6);
    fflush(stdout);
    karst_world_destroy(on.world);
}

// Fills in four lands of a layer. Their settings last as long as the program.
static void choose_lands(land lands[4], uint32_t layer) {
    static karst_terrain_desc terrains[2][3];
    static karst_biomes_desc biomes[2];
    const bool is_smooth = layer == KARST_LAYER_GROUND;
    karst_terrain_desc *own = terrains[is_smooth];
    own[0] = karst_hills_defaults();
    own[1] = karst_caves_defaults();
    own[2] = karst_ridged_defaults();
    own[2].amplitude = 1000;
    own[2].frequency = 0.0004F;
    biomes[is_smooth] = karst_biomes_defaults();
    own[0].layer = own[1].layer = own[2].layer = biomes[is_smooth].terrain.layer = layer;
    lands[0] =
        (land){is_smooth ? "smooth hills" : "block hills", karst_generator_hills(&own[0]), 80};
    lands[1] =
        (land){is_smooth ? "smooth caves" : "block caves", karst_generator_caves(&own[1]), 80};
    lands[2] = (land){is_smooth ? "smooth mountains" : "block mountains",
                      karst_generator_ridged(&own[2]), 200};
    lands[3] = (land){is_smooth ? "smooth biomes" : "block biomes",
                      karst_generator_biomes(&biomes[is_smooth]), 100};
}

int main(void) {
    land lands[8];
    choose_lands(lands, KARST_LAYER_BLOCKS);
    choose_lands(lands + 4, KARST_LAYER_GROUND);
    const size_t count = sizeof lands / sizeof *lands;
    printf("%-18s %8s %8s %8s %8s %8s %10s\n", "cold start", "view", "seconds", "world MB",
           "all MB", "meshes", "M triangles");
    for (size_t i = 0; i < count; i++) {
        time_cold_start(&lands[i], 1024);
        time_cold_start(&lands[i], 65536);
    }
    printf("\n%-18s %8s %8s %8s %8s %8s %8s %8s %8s\n", "at 60 Hz", "first s", "whole s", "p50 us",
           "p99 us", "max us", "lag s", "unready", "all MB");
    for (size_t i = 0; i < count; i++) {
        time_flight(&lands[i]);
    }
    return EXIT_SUCCESS;
}
