// `save.*`: worlds with no threads, and real files in a temporary folder.
#include "../measure.h"
#include "karst/edit.h"
#include "karst/save_file.h"
#include "rows.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { N = KARST_CHUNK_SIZE, PATH_ROOM = 512, ELSEWHERE = 8 * N, BALL_RADIUS = 4 };

typedef struct save_state {
    char folder[PATH_ROOM], path[2 * PATH_ROOM];
    karst_save *save;
    karst_world *world;
    karst_block blocks[KARST_CHUNK_VOLUME];
    karst_ground ground[KARST_CHUNK_VOLUME];
} save_state;

static double now(void) {
    return bench_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
}

static karst_result make_folder(bench_trial *trial, karst_error *error) {
    save_state *state = trial->state;
    const char *parent = getenv("TMPDIR");
    snprintf(state->folder, PATH_ROOM, "%s/karst-bench-XXXXXX", parent ? parent : "/tmp");
    if (!mkdtemp(state->folder)) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "%s: %s", state->folder, strerror(errno));
    }
    snprintf(state->path, sizeof state->path, "%s/world.karst", state->folder);
    return KARST_OK;
}

static void remove_folder(bench_trial *trial) {
    const save_state *state = trial->state;
    if (*state->path) {
        unlink(state->path);
        rmdir(state->folder);
    }
}

static karst_result open_world(bench_trial *trial, karst_world_desc desc, karst_error *error) {
    save_state *state = trial->state;
    desc.threads = 0;
    desc.simd = trial->simd;
    state->world = NULL;
    const karst_result result = karst_save_open(state->path, NULL, &desc, &state->save, error);
    return result == KARST_OK ? karst_world_create(&desc, &state->world, error) : result;
}

static karst_result close_world(const save_state *state, karst_result result) {
    karst_world_destroy(state->world);
    karst_save_close(state->save);
    return result < 0 ? result : KARST_OK;
}

static bool is_smooth(const bench_trial *trial) {
    return trial->input->world.generator.layers & KARST_LAYER_GROUND;
}

// Puts a ball in the middle of a chunk, or of the part of it that is in the map. One of ground is
// hollow, so that it changes rock as well as air.
static karst_result touch_chunk(bench_trial *trial, karst_int3 corner, karst_error *error) {
    const save_state *state = trial->state;
    const karst_box map = trial->input->world.map;
    const double y = (fmax(corner.y, map.min.y) + fmin(corner.y + N, map.max.y)) / 2;
    const karst_vec3 centre = {corner.x + N / 2.0, y, corner.z + N / 2.0};
    const karst_shape ball = karst_shape_sphere(centre, BALL_RADIUS);
    const karst_edit edit = is_smooth(trial) ? karst_edit_add(ball, KARST_MATERIAL_SNOW)
                                             : karst_edit_fill(ball, KARST_BRICK);
    const karst_edit hollow = karst_edit_dig(karst_shape_sphere(centre, BALL_RADIUS / 2.0));
    const karst_result result = karst_world_edit(state->world, &edit, NULL, error);
    return result >= 0 && is_smooth(trial) ? karst_world_edit(state->world, &hollow, NULL, error)
                                           : result;
}

// Gives a chunk the terrain of another place, but for the rim that its neighbours' ground shares.
static karst_result rewrite_chunk(bench_trial *trial, karst_int3 corner, karst_error *error) {
    enum { FROM = 2, TO = N - 1, SIZE = TO - FROM };
    save_state *state = trial->state;
    for (size_t i = 0; i < KARST_CHUNK_VOLUME; i++) {
        state->blocks[i] = KARST_AIR;
        state->ground[i] = KARST_GROUND_AIR;
    }
    const karst_box box = {{corner.x + FROM, corner.y + FROM, corner.z + FROM},
                           {corner.x + TO, corner.y + TO, corner.z + TO}};
    const karst_fill fill = {{{box.min.x + ELSEWHERE, box.min.y, box.min.z}, {SIZE, SIZE, SIZE}, 1},
                             is_smooth(trial) ? NULL : state->blocks,
                             is_smooth(trial) ? state->ground : NULL,
                             trial->simd,
                             NULL};
    const karst_generator *generator = &trial->input->world.generator;
    const karst_result result = generator->fill(generator->context, &fill, error);
    const karst_edit edit = is_smooth(trial) ? karst_edit_write_ground(box, state->ground)
                                             : karst_edit_write_blocks(box, state->blocks);
    return result < 0 ? result : karst_world_edit(state->world, &edit, NULL, error);
}

// Edits the chunks of one X, and times the flush. They are too few to be packed before that, and
// the group keeps them from being written.
static karst_result save_slice(bench_trial *trial, int32_t x, karst_error *error) {
    const save_state *state = trial->state;
    const karst_box chunks = trial->input->save.chunks;
    karst_result result = KARST_OK;
    karst_world_begin_group(state->world);
    for (int32_t z = chunks.min.z; z < chunks.max.z; z++) {
        for (int32_t y = chunks.min.y; y < chunks.max.y && result >= 0; y++) {
            result = (trial->input->save.rewrites ? rewrite_chunk : touch_chunk)(
                trial, (karst_int3){x * N, y * N, z * N}, error);
        }
    }
    result = result < 0 ? result : karst_world_finish_edits(state->world, error);
    karst_world_end_group(state->world);
    const double start = now();
    result = result < 0 ? result : karst_world_flush(state->world, error);
    trial->own_nanoseconds += now() - start;
    return result;
}

static karst_result run_writing(bench_trial *trial, karst_error *error) {
    const save_state *state = trial->state;
    const karst_box chunks = trial->input->save.chunks;
    unlink(state->path);
    karst_result result = open_world(trial, trial->input->world, error);
    for (int32_t x = chunks.min.x; x < chunks.max.x && result >= 0; x++) {
        result = save_slice(trial, x, error);
    }
    struct stat file;
    trial->produced = stat(state->path, &file) == 0 ? (uint64_t)file.st_size : 0;
    return close_world(state, result);
}

static karst_result make_file(bench_trial *trial, karst_error *error) {
    const karst_result result = make_folder(trial, error);
    return result == KARST_OK ? run_writing(trial, error) : result;
}

// Opens the file, and waits for the first event, or for the end of loading if there is none.
static karst_result load(bench_trial *trial, karst_world_desc desc, karst_error *error) {
    const save_state *state = trial->state;
    const double start = now();
    karst_result result = open_world(trial, desc, error);
    if (result == KARST_OK) {
        result = karst_world_add_viewer(state->world, (karst_vec3){0, N / 2.0, 0}, NULL, error);
    }
    karst_event event;
    result = result < 0 ? result : karst_world_wait(state->world, &event, error);
    trial->own_nanoseconds = now() - start;
    trial->produced = karst_world_get_stats(state->world).edited_chunks;
    return close_world(state, result);
}

static karst_result run_reading(bench_trial *trial, karst_error *error) {
    karst_world_desc desc = trial->input->world;
    desc.outputs = 0;
    desc.query_distance = KARST_QUERY_DISTANCE_LIMIT;
    return load(trial, desc, error);
}

static karst_result run_opening(bench_trial *trial, karst_error *error) {
    return load(trial, trial->input->world, error);
}

const bench_method bench_save_write = {"bytes", sizeof(save_state), make_folder, run_writing,
                                       remove_folder};
const bench_method bench_save_read = {"chunks", sizeof(save_state), make_file, run_reading,
                                      remove_folder};
const bench_method bench_save_open = {"chunks", sizeof(save_state), make_file, run_opening,
                                      remove_folder};
