// Smoothing and painting read around what they change, so their parts must not see each other.
#include "support/allocator.h"
#include "world/edits_mirror.h"
#include "world/scene.h"

// It reaches into three chunks each way.
static const karst_box map = {{-25, -25, -25}, {89, 89, 89}};

// Noise shows any sample that a part reads after another has changed it.
static mirror *mirror_of_noise(uint64_t *seed, allocation_log *log) {
    scene empty = {.ground = map.min.y};
    karst_world_desc desc = scene_world(&empty, true);
    desc.generator.context_size = sizeof empty;
    desc.map = map;
    desc.outputs = 0;
    desc.threads = 0;
    desc.allocator = logging_allocator(log);
    mirror *both = mirror_create(desc);
    karst_ground *noise = test_memory(box_volume(map) * sizeof *noise);
    for (size_t i = 0; i < box_volume(map); i++) {
        noise[i] = (karst_ground)(random_bits(seed) & 0x3FF);
    }
    assert_int_equal(mirror_edit(both, karst_edit_write_ground(map, noise)), KARST_QUEUED);
    free(noise);
    host_settle(both->game);
    return both;
}

static karst_vec3 point_between(uint64_t *seed, int32_t low, int32_t high) {
    karst_vec3 point;
    point.x = random_between(seed, 4 * low, 4 * high) / 4.0;
    point.y = random_between(seed, 4 * low, 4 * high) / 4.0;
    point.z = random_between(seed, 4 * low, 4 * high) / 4.0;
    return point;
}

// Each ends inside the map on some sides, and is too large for one update.
static karst_shape large_shape(uint64_t *seed, int kind) {
    const karst_vec3 low = point_between(seed, -30, -21), high = point_between(seed, 85, 94);
    const karst_vec3 from = point_between(seed, 28, 36), to = point_between(seed, 28, 36);
    return kind == 0   ? karst_shape_box(low, high)
           : kind == 1 ? karst_shape_sphere(from, 57)
                       : karst_shape_capsule(from, to, 57);
}

// Most updates run out of memory, early or late.
static void update_with_little_memory(mirror *both, uint64_t *seed, allocation_log *log) {
    const int32_t latest = random_bits(seed) % 4 ? 2 : 40;
    log->failing_call = log->calls + (size_t)random_between(seed, 1, latest);
    const karst_result result = karst_world_update(both->game->world, NULL);
    assert_true(result == KARST_OK || result == KARST_ERROR_MEMORY);
    log->failing_call = 0;
}

static bool has_queue(const mirror *both) {
    return karst_world_get_stats(both->game->world).queued_edits > 0;
}

static void check_seed(uint64_t seed, int kind, bool smooths) {
    allocation_log log = {0};
    mirror *both = mirror_of_noise(&seed, &log);
    const karst_shape shape = large_shape(&seed, kind);
    const karst_edit large = smooths ? karst_edit_smooth(shape, 1) : karst_edit_paint(shape, 9);
    assert_int_equal(mirror_edit(both, large), KARST_QUEUED);
    for (int updates = 0; has_queue(both); updates++) {
        update_with_little_memory(both, &seed, &log);
        // Others come between its parts, where it has been and where it has yet to go.
        if (updates % 8 == 7 && updates < 32) {
            const karst_shape ball = karst_shape_sphere(point_between(&seed, -9, 0), 4);
            assert_true(mirror_edit(both, karst_edit_smooth(ball, 1)) >= 0);
        }
    }
    host_settle(both->game);
    mirror_check_voxels(both);
    while (both->present > 1) {
        assert_true(mirror_undo(both) >= 0);
    }
    while (has_queue(both)) {
        update_with_little_memory(both, &seed, &log);
    }
    host_settle(both->game);
    mirror_check_voxels(both);
    assert_true(mirror_redo(both) >= 0);
    mirror_check(both);
    mirror_destroy(both);
    assert_int_equal(log.bytes, 0);
}

TEST(smoothing_and_painting_in_parts_give_what_they_would_whole_though_memory_runs_out) {
    for (int seed = 0; seed < 6; seed++) {
        check_seed((uint64_t)seed, seed % 3, seed % 2 == 0);
    }
}

TEST(no_update_applies_all_of_a_large_smoothing_or_painting) {
    uint64_t seed = 1;
    allocation_log log = {0};
    mirror *both = mirror_of_noise(&seed, &log);
    const karst_shape all = karst_shape_voxels(map);
    const karst_edit edits[] = {karst_edit_smooth(all, 1), karst_edit_paint(all, 9)};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_int_equal(mirror_edit(both, edits[i]), KARST_QUEUED);
        host_frame(both->game);
        assert_true(has_queue(both));
        host_settle(both->game);
    }
    mirror_check_voxels(both);
    mirror_destroy(both);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            smoothing_and_painting_in_parts_give_what_they_would_whole_though_memory_runs_out),
        cmocka_unit_test(no_update_applies_all_of_a_large_smoothing_or_painting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
