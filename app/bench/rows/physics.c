// `physics.*`: a crowd scattered over a loaded map, which walks, casts rays and sweeps cameras.
#include "karst/physics.h"
#include "rows.h"

#include <math.h>

enum {
    CROWD = 10000,
    MARGIN = 8,        // Voxels between a character and the map's edge, within which it turns back.
    TURN_PERIOD = 120, // Steps for which a character that nothing blocks keeps its course.
    RAY_LENGTH = 128,
    CAMERA_DISTANCE = 5,
};

#define STEP_SECONDS (1.0 / 60)
#define WALKING_SPEED 4.5
#define EYE_HEIGHT 1.6

typedef struct member {
    karst_character body;
    karst_intent intent;
    karst_vec3 gaze; // Of unit length.
} member;

typedef struct crowd {
    karst_world *world;
    karst_character_desc desc;
    uint64_t seed;
    uint32_t step;
    member members[CROWD];
} crowd;

// From -1 to 1, by Knuth's linear congruence.
static double next_random(crowd *all) {
    all->seed = all->seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(all->seed >> 11) * 0x1p-52 - 1;
}

static karst_vec3 random_direction(crowd *all, double steepness, double length) {
    const double x = next_random(all), y = steepness * next_random(all), z = next_random(all);
    const double scale = length / sqrt(x * x + y * y + z * z);
    return (karst_vec3){x * scale, y * scale, z * scale};
}

static karst_result load(crowd *all, const bench_trial *trial, karst_error *error) {
    karst_world_desc desc = trial->input->world;
    desc.query_distance = KARST_QUERY_DISTANCE_LIMIT;
    desc.outputs = 0;
    desc.threads = 0;
    karst_result result = karst_world_create(&desc, &all->world, error);
    if (result == KARST_OK) {
        result = karst_world_add_viewer(all->world, (karst_vec3){0, 0, 0}, NULL, error);
    }
    for (karst_event event; result == KARST_OK;) {
        result = karst_world_wait(all->world, &event, error);
    }
    return result == KARST_DONE ? KARST_OK : result;
}

// Each is set down from a random height, so that caves get their share.
static karst_result prepare(bench_trial *trial, karst_error *error) {
    crowd *all = trial->state;
    all->desc = karst_character_defaults();
    karst_result result = load(all, trial, error);
    const karst_int3 edge = trial->input->world.map.max;
    for (member *one = all->members; one < all->members + CROWD && result >= 0;) {
        const double x = next_random(all), y = next_random(all), z = next_random(all);
        const karst_vec3 from = {x * (edge.x - MARGIN), y * edge.y, z * (edge.z - MARGIN)};
        result = karst_character_place(all->world, &all->desc, from, 2 * edge.y, &one->body, error);
        one->intent.velocity = random_direction(all, 0, WALKING_SPEED);
        one->gaze = random_direction(all, 0.5, 1);
        one += result == KARST_HIT;
    }
    return result < 0 ? result : KARST_OK;
}

static void release(bench_trial *trial) {
    const crowd *all = trial->state;
    karst_world_destroy(all->world);
}

static void choose_course(crowd *all, member *one, karst_int3 edge) {
    const uint32_t turn = all->step + (uint32_t)(one - all->members);
    karst_vec3 *wish = &one->intent.velocity;
    if (turn % TURN_PERIOD == 0 || (one->body.flags & KARST_CHARACTER_BLOCKED && turn % 8 == 0)) {
        *wish = random_direction(all, 0, WALKING_SPEED);
    }
    const karst_vec3 at = one->body.position;
    wish->x = fabs(at.x) > edge.x - MARGIN ? copysign(wish->x, -at.x) : wish->x;
    wish->z = fabs(at.z) > edge.z - MARGIN ? copysign(wish->z, -at.z) : wish->z;
}

// Counts those that cover at least half of the distance that they want to.
static karst_result walk(bench_trial *trial, karst_error *error) {
    const double half_stride = WALKING_SPEED * STEP_SECONDS / 2;
    crowd *all = trial->state;
    all->step++;
    for (member *one = all->members; one < all->members + CROWD; one++) {
        choose_course(all, one, trial->input->world.map.max);
        const karst_vec3 from = one->body.position;
        const karst_result result = karst_character_step(all->world, &all->desc, &one->intent,
                                                         STEP_SECONDS, &one->body, error);
        if (result < 0) {
            return result;
        }
        const double x = one->body.position.x - from.x, z = one->body.position.z - from.z;
        trial->produced += x * x + z * z >= half_stride * half_stride;
    }
    return KARST_OK;
}

typedef karst_result look(const karst_world *world, karst_vec3 eye, karst_vec3 gaze,
                          karst_error *error);

static karst_result count_hits(bench_trial *trial, look *query, karst_error *error) {
    const crowd *all = trial->state;
    for (const member *one = all->members; one < all->members + CROWD; one++) {
        karst_vec3 eye = one->body.position;
        eye.y += EYE_HEIGHT;
        const karst_result result = query(all->world, eye, one->gaze, error);
        if (result < 0) {
            return result;
        }
        trial->produced += result == KARST_HIT;
    }
    return KARST_OK;
}

static karst_result cast_ray(const karst_world *world, karst_vec3 eye, karst_vec3 gaze,
                             karst_error *error) {
    karst_hit hit;
    return karst_raycast(world, &(karst_ray){eye, gaze, .length = RAY_LENGTH}, &hit, error);
}

static karst_result sweep_camera(const karst_world *world, karst_vec3 eye, karst_vec3 gaze,
                                 karst_error *error) {
    const karst_sweep sweep = {
        karst_bounds_around(eye, 0.2),
        .motion = {gaze.x * CAMERA_DISTANCE, gaze.y * CAMERA_DISTANCE, gaze.z * CAMERA_DISTANCE}};
    karst_hit hit;
    return karst_sweep_box(world, &sweep, &hit, error);
}

static karst_result cast_rays(bench_trial *trial, karst_error *error) {
    return count_hits(trial, cast_ray, error);
}

static karst_result sweep_cameras(bench_trial *trial, karst_error *error) {
    return count_hits(trial, sweep_camera, error);
}

const bench_method bench_physics_walk = {"moving", sizeof(crowd), prepare, walk, release};
const bench_method bench_physics_ray = {"hits", sizeof(crowd), prepare, cast_rays, release};
const bench_method bench_physics_sweep = {"hits", sizeof(crowd), prepare, sweep_cameras, release};
