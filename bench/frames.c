// karst-frames: what it costs a scene to stream a view in, to edit it and to draw it.
#include "base/result.h"
#include "bench/measure.h"
#include "karst/biomes.h"
#include "karst/vulkan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, TIMED_FRAMES = 11, UPDATE_LIMIT = 1 << 14 };

static const double FRAME_NANOSECONDS = 1e9 / 60;

typedef struct stage {
    karst_device *device;
    VkQueryPool clocks;
    karst_world_desc world;
    karst_camera camera;
    karst_look look;
    karst_scene *scene;
    karst_picture *picture;
} stage;

static double now(void) {
    return bench_nanoseconds(CLOCK_MONOTONIC);
}

static karst_renderer_stats stats_of(const stage *on) {
    return karst_renderer_get_stats(karst_scene_get_renderer(on->scene));
}

static karst_result new_picture(stage *on, uint32_t width, uint32_t height, uint32_t samples,
                                karst_error *error) {
    karst_picture_destroy(on->picture);
    return karst_picture_create(on->device, width, height, samples, &on->picture, error);
}

// Gives the nanoseconds that the processor took to record the frame, and the device to run it.
static karst_result draw(const stage *on, double *recording, double *running, karst_error *error) {
    karst_frame frame;
    TRY(karst_picture_begin(on->picture, &frame, error));
    vkCmdResetQueryPool(frame.commands, on->clocks, 0, 2);
    vkCmdWriteTimestamp(frame.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, on->clocks, 0);
    const double start = now();
    TRY(karst_scene_draw(on->scene, &frame, &on->look, error));
    *recording = now() - start;
    vkCmdWriteTimestamp(frame.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, on->clocks, 1);
    const karst_rgba *pixels;
    TRY(karst_picture_end(on->picture, &pixels, error));

    const karst_device_handles *handles = &karst_device_get_info(on->device)->handles;
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(handles->physical_device, &properties);
    uint64_t ticks[2];
    if (vkGetQueryPoolResults(handles->device, on->clocks, 0, 2, sizeof ticks, ticks, sizeof *ticks,
                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT) != VK_SUCCESS) {
        return FAIL(error, KARST_ERROR_DEVICE, "cannot read the device's clock");
    }
    *running = (double)(ticks[1] - ticks[0]) * properties.limits.timestampPeriod;
    return KARST_OK;
}

static karst_result time_frames(stage *on, karst_quality quality, karst_error *error) {
    static const char *const names[] = {[KARST_QUALITY_LOW] = "low", "medium", "high"};
    const uint32_t samples = quality == KARST_QUALITY_LOW ? 1 : 4;
    on->look.quality = quality;
    TRY(new_picture(on, WIDTH, HEIGHT, samples, error));
    double recording[TIMED_FRAMES], running[TIMED_FRAMES], working[TIMED_FRAMES];
    for (int i = 0; i < TIMED_FRAMES; i++) {
        const double start = bench_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
        TRY(draw(on, &recording[i], &running[i], error));
        working[i] = bench_nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - start;
    }
    const karst_renderer_stats stats = stats_of(on);
    printf("%s, %u sample(s): device %.3f ms, recording %.3f, all threads %.1f; "
           "%llu of %llu meshes, "
           "%.2f of %.2f million triangles, %.0f MB\n",
           names[quality], samples, bench_quantile(running, TIMED_FRAMES, 0.5) / 1e6,
           bench_quantile(recording, TIMED_FRAMES, 0.5) / 1e6,
           bench_quantile(working, TIMED_FRAMES, 0.5) / 1e6, (unsigned long long)stats.chunks_drawn,
           (unsigned long long)stats.chunks, (double)stats.triangles_drawn / 1e6,
           (double)stats.triangles / 1e6, (double)stats.device_bytes / 1e6);
    return KARST_OK;
}

static bool is_complete(const stage *on, uint64_t *meshes) {
    const karst_renderer_stats stats = stats_of(on);
    const bool is_still = stats.chunks == *meshes;
    *meshes = stats.chunks;
    return is_still && stats.pending == 0 &&
           karst_world_get_stats(karst_scene_get_world(on->scene)).pending == 0;
}

// Updates, draws a small picture, and rests for what is left of a 60th of a second.
static karst_result run_frame(const stage *on, double *updating, karst_error *error) {
    const double start = now();
    TRY(karst_scene_update(on->scene, &on->camera, error));
    *updating = now() - start;
    double unused;
    TRY(draw(on, &unused, &unused, error));
    const double rest = start + FRAME_NANOSECONDS - now();
    nanosleep(&(struct timespec){.tv_nsec = rest > 0 ? (long)rest : 0}, NULL);
    return KARST_OK;
}

static karst_result stream(const stage *on, size_t *count, double *updates, karst_error *error) {
    uint64_t meshes = UINT64_MAX;
    for (*count = 0; *count < UPDATE_LIMIT && !is_complete(on, &meshes); ++*count) {
        TRY(run_frame(on, &updates[*count], error));
    }
    return KARST_OK;
}

// Each edit adds a ball in the air. A delay of 1 means that the frame after the edit showed it.
static karst_result time_edits(const stage *on, karst_error *error) {
    double delays[TIMED_FRAMES] = {0}, unused;
    for (int i = 0; i < TIMED_FRAMES; i++) {
        const karst_vec3 eye = on->camera.position;
        const karst_shape ball =
            karst_shape_sphere((karst_vec3){eye.x - 32, eye.y, eye.z - 42 + 10 * i}, 3);
        const karst_edit edit = on->world.generator.layers & KARST_LAYER_GROUND
                                    ? karst_edit_add(ball, KARST_MATERIAL_ROCK)
                                    : karst_edit_fill(ball, KARST_STONE);
        const uint64_t before = stats_of(on).triangles;
        const karst_result result =
            karst_world_edit(karst_scene_get_world(on->scene), &edit, NULL, error);
        if (result < KARST_OK) {
            return result;
        }
        for (; stats_of(on).triangles == before && delays[i] < 60; delays[i]++) {
            TRY(run_frame(on, &unused, error));
        }
    }
    printf("    an edit shows after %.0f frame(s) (median) to %.0f\n",
           bench_quantile(delays, TIMED_FRAMES, 0.5), bench_quantile(delays, TIMED_FRAMES, 1));
    return KARST_OK;
}

static karst_result time_streaming(stage *on, karst_mesher_choice mesher, karst_error *error) {
    karst_renderer_desc desc = karst_renderer_defaults();
    desc.mesher = mesher;
    karst_scene_destroy(on->scene);
    TRY(karst_scene_create(on->device, &on->world, &desc, &on->scene, error));
    TRY(new_picture(on, 64, 36, 1, error));
    const double start = now(), work_start = bench_nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    karst_result result = KARST_OK;
    while (result == KARST_OK) {
        result = karst_scene_load(on->scene, &on->camera, error);
    }
    if (result != KARST_DONE) {
        return result;
    }
    printf("%s mesher: loads in %.0f ms (%.0f of processor time); ",
           mesher == KARST_MESHER_GPU ? "GPU" : "CPU", (now() - start) / 1e6,
           (bench_nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - work_start) / 1e6);

    static double updates[UPDATE_LIMIT];
    size_t count;
    TRY(karst_scene_set_world(on->scene, &on->world, error));
    TRY(stream(on, &count, updates, error));
    printf("streams in %zu frames, an update taking %.2f ms (median) to %.2f\n", count,
           bench_quantile(updates, count, 0.5) / 1e6, bench_quantile(updates, count, 1) / 1e6);
    return time_edits(on, error);
}

static karst_result run(stage *on, bool is_smooth, karst_error *error) {
    TRY(karst_device_create(NULL, &on->device, error));
    const karst_device_info *info = karst_device_get_info(on->device);
    const VkQueryPoolCreateInfo clocks = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                          .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                          .queryCount = 2};
    if (vkCreateQueryPool(info->handles.device, &clocks, NULL, &on->clocks) != VK_SUCCESS) {
        return FAIL(error, KARST_ERROR_DEVICE, "cannot use the device's clock");
    }
    printf("%s, view distance %.0f, %d threads\n", info->name, on->world.view_distance,
           on->world.threads);
    if (is_smooth) {
        TRY(time_streaming(on, KARST_MESHER_GPU, error));
    }
    TRY(time_streaming(on, KARST_MESHER_CPU, error));
    for (karst_quality quality = KARST_QUALITY_LOW; quality <= KARST_QUALITY_HIGH; quality++) {
        TRY(time_frames(on, quality, error));
    }
    return KARST_OK;
}

// `desc` must last until the world is created.
static void choose_terrain(stage *on, bool has_biomes, bool is_smooth, karst_biomes_desc *desc) {
    *desc = karst_biomes_defaults();
    desc->terrain = has_biomes ? desc->terrain : karst_hills_defaults();
    desc->terrain.layer = is_smooth ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS;
    karst_start start = {{160, 70, 120}, {0, 20, 0}};
    if (has_biomes && karst_biomes_find_start(desc, &start, NULL) == KARST_OK) {
        start.feet.y += 40;
    }
    on->camera = karst_camera_look_at(start.feet, start.look_at);
    on->world.generator =
        has_biomes ? karst_generator_biomes(desc) : karst_generator_hills(&desc->terrain);
}

int main(int count, char **arguments) {
    const bool has_biomes = count > 1 && !strcmp(arguments[1], "--biomes");
    count -= has_biomes;
    arguments += has_biomes;
    const bool is_smooth = count > 1 && !strcmp(arguments[1], "smooth");
    if (count < 3 || count > 4 || (!is_smooth && strcmp(arguments[1], "blocks") != 0)) {
        fprintf(stderr, "usage: karst-frames [--biomes] blocks|smooth VIEW_DISTANCE [THREADS]\n");
        return 2;
    }
    stage on = {.world = karst_world_defaults(), .look = karst_look_defaults()};
    on.look.quality = KARST_QUALITY_LOW;
    karst_biomes_desc terrain;
    choose_terrain(&on, has_biomes, is_smooth, &terrain);
    on.world.view_distance = strtod(arguments[2], NULL);
    on.world.query_distance = 96;
    on.world.jobs_per_frame = 1024; // So that the renderer sets the pace.
    on.world.threads = count > 3 ? (int32_t)strtol(arguments[3], NULL, 10) : on.world.threads;

    karst_error error;
    const karst_result result = run(&on, is_smooth, &error);
    if (result != KARST_OK) {
        fprintf(stderr, "karst-frames: %s\n", error.message);
    }
    karst_picture_destroy(on.picture);
    karst_scene_destroy(on.scene);
    if (on.device) {
        vkDestroyQueryPool(karst_device_get_info(on.device)->handles.device, on.clocks, NULL);
    }
    karst_device_destroy(on.device);
    return result == KARST_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
