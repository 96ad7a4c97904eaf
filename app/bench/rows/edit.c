// `edit.*`: changes to a loaded world, with no worker threads, until it has caught up with each.
#include "karst/edit.h"
#include "../measure.h"
#include "rows.h"

#include <math.h>

enum { DIG_RADIUS = 16, DIGS_ACROSS = 5, DIG_SPACING = 59 };

typedef struct edit_state {
    karst_world *world;
} edit_state;

// Works until nothing is left to do, and counts the meshes that come.
static karst_result catch_up(karst_world *world, uint64_t *meshes, karst_error *error) {
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(world, &event, error)) == KARST_OK) {
        *meshes += event.kind == KARST_EVENT_MESH;
    }
    return result == KARST_DONE ? KARST_OK : result;
}

static karst_result load(bench_trial *trial, uint32_t outputs, karst_error *error) {
    edit_state *state = trial->state;
    karst_world_desc desc = trial->input->world;
    desc.view_distance = desc.detail_distance = INFINITY;
    desc.query_distance = KARST_QUERY_DISTANCE_LIMIT;
    desc.outputs = outputs;
    desc.threads = 0;
    desc.simd = trial->simd;
    karst_result result = karst_world_create(&desc, &state->world, error);
    if (result == KARST_OK) {
        result = karst_world_add_viewer(state->world, (karst_vec3){0}, NULL, error);
    }
    uint64_t meshes = 0;
    return result == KARST_OK ? catch_up(state->world, &meshes, error) : result;
}

static karst_result load_light(bench_trial *trial, karst_error *error) {
    return load(trial, 0, error);
}

static karst_result load_meshes(bench_trial *trial, karst_error *error) {
    return load(trial, KARST_OUTPUT_PACKED, error);
}

// The sum of the brightest level in each cell of three lines through a voxel.
static uint64_t light_through(const karst_world *world, karst_int3 voxel) {
    uint64_t sum = 0;
    for (int32_t step = -KARST_LIGHT_REACH; step <= KARST_LIGHT_REACH; step++) {
        for (int32_t axis = 0; axis < 3; axis++) {
            const karst_int3 at = {voxel.x + (axis == 0) * step, voxel.y + (axis == 1) * step,
                                   voxel.z + (axis == 2) * step};
            karst_light_levels light = {0};
            karst_world_get_light(world, at, &light, NULL);
            const uint32_t red = karst_glow_level(light.lamps, KARST_RED);
            sum += light.sun > red ? light.sun : red;
        }
    }
    return sum;
}

static karst_result run_relight(bench_trial *trial, karst_error *error) {
    karst_world *world = ((edit_state *)trial->state)->world;
    karst_result result = KARST_OK;
    for (size_t i = 0; i < trial->input->count && result == KARST_OK; i++) {
        const bench_edit edit = trial->input->edits->list[i];
        result = karst_world_set_block(world, edit.voxel, edit.block, error);
        result = result == KARST_OK ? karst_world_update(world, error) : result;
        trial->produced++;
        trial->check += trial->checking ? light_through(world, edit.voxel) : 0;
    }
    return result;
}

static karst_result run_visible(bench_trial *trial, karst_error *error) {
    karst_world *world = ((edit_state *)trial->state)->world;
    karst_result result = KARST_OK;
    for (size_t i = 0; i < trial->input->count && result == KARST_OK; i++) {
        const bench_edit edit = trial->input->edits->list[i];
        result = karst_world_set_block(world, edit.voxel, edit.block, error);
        result = result == KARST_OK ? catch_up(world, &trial->produced, error) : result;
    }
    return result;
}

// The surface at one point of a grid that is out of step with the chunks.
static karst_vec3 dig_site(const karst_world *world, int32_t number) {
    karst_int3 at = {(number % DIGS_ACROSS - DIGS_ACROSS / 2) * DIG_SPACING + 2 * number,
                     karst_world_get_desc(world)->map.max.y,
                     (number / DIGS_ACROSS - DIGS_ACROSS / 2) * DIG_SPACING - 2 * number};
    karst_light_levels light = {.sun = KARST_FULL_SUN};
    while (light.sun == KARST_FULL_SUN && at.y > karst_world_get_desc(world)->map.min.y) {
        at.y--;
        karst_world_get_light(world, at, &light, NULL);
    }
    return (karst_vec3){at.x, at.y, at.z};
}

// Times only the digs. Undoing them leaves the next pass the same ground.
static karst_result run_dig(bench_trial *trial, karst_error *error) {
    karst_world *world = ((edit_state *)trial->state)->world;
    karst_result result = KARST_OK;
    for (int32_t i = 0; i < (int32_t)trial->input->count && result == KARST_OK; i++) {
        const karst_edit dig = karst_edit_dig(karst_shape_sphere(dig_site(world, i), DIG_RADIUS));
        const double start = bench_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
        result = karst_world_edit(world, &dig, NULL, error);
        result = result == KARST_OK ? catch_up(world, &trial->produced, error) : result;
        trial->own_nanoseconds += bench_nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start;
    }
    while (result == KARST_OK) {
        result = karst_world_undo(world, error);
    }
    uint64_t meshes = 0;
    return result == KARST_DONE ? catch_up(world, &meshes, error) : result;
}

static void release(bench_trial *trial) {
    karst_world_destroy(((edit_state *)trial->state)->world);
}

const bench_method bench_edit_relight = {"edits", sizeof(edit_state), load_light, run_relight,
                                         release};
const bench_method bench_edit_visible = {"meshes", sizeof(edit_state), load_meshes, run_visible,
                                         release};
const bench_method bench_edit_dig = {"meshes", sizeof(edit_state), load_meshes, run_dig, release};
