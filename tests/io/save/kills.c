// A game that is killed at any moment leaves every flushed edit, and no half of a group.
#include "io/save/support.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { RUNS = SHORTENED ? 20 : 200, BITS = 16 };

// Each group writes its number in binary along these rows, which lie across the borders of chunks.
// Only the first is near the viewer, so edits of the other are queued until it has loaded.
static const karst_box rows[] = {{{-8, 300, 32}, {8, 301, 33}}, {{9976, 300, 32}, {9992, 301, 33}}};

static karst_world *create_world(opened *file, int32_t threads, size_t viewers) {
    karst_world *world;
    file->desc.threads = threads;
    assert_ok(karst_world_create(&file->desc, &world, NULL));
    for (size_t i = 0; i < viewers; i++) {
        const karst_vec3 middle = {rows[i].min.x + BITS / 2.0, rows[i].min.y, rows[i].min.z};
        assert_ok(karst_world_add_viewer(world, middle, NULL, NULL));
    }
    return world;
}

static void write_group(karst_world *world, uint16_t number) {
    karst_block blocks[BITS];
    for (int bit = 0; bit < BITS; bit++) {
        blocks[bit] = number >> bit & 1 ? KARST_BRICK : KARST_AIR;
    }
    karst_world_begin_group(world);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const karst_edit edit = karst_edit_write_blocks(rows[i], blocks);
        assert_true(karst_world_edit(world, &edit, NULL, NULL) >= 0);
        assert_ok(karst_world_update(world, NULL)); // A chance to save half of it.
    }
    assert_ok(karst_world_set_blob(world, "number", &number, sizeof number, NULL));
    karst_world_end_group(world);
}

// Numbers that differ from one group to the next in both chunks of a row.
static uint16_t number_of(uint32_t group) {
    return (uint16_t)(group % 256 * 257);
}

typedef struct progress {
    uint32_t started, flushed; // Groups.
} progress;

static void play_for_ever(uint32_t group, uint64_t seed, int report) {
    alarm(60); // In case the test fails before it kills this.
    opened file = must_open(WORLD, KARST_SAVE_OPEN_OR_CREATE);
    karst_world *world = create_world(&file, random_between(&seed, 0, 2), 1);
    for (progress now = {group, group};;) {
        now.started++;
        assert_int_equal(write(report, &now, sizeof now), sizeof now);
        write_group(world, number_of(now.started));
        if (random_between(&seed, 0, 2) == 0) {
            assert_ok(karst_world_flush(world, NULL));
            now.flushed = now.started;
            assert_int_equal(write(report, &now, sizeof now), sizeof now);
        }
    }
}

static progress play_and_kill(uint32_t group, uint64_t *seed) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const uint64_t childs_seed = random_bits(seed);
    const pid_t child = start_child();
    if (child == 0) {
        play_for_ever(group, childs_seed, ends[1]);
    }
    close(ends[1]);
    // Waiting for reports as well as for a time spreads the kills on fast and slow machines alike.
    progress last;
    for (int reports = random_between(seed, 1, 8); reports > 0; reports--) {
        assert_int_equal(read(ends[0], &last, sizeof last), sizeof last);
    }
    nanosleep(&(struct timespec){.tv_nsec = random_between(seed, 0, 4000000)}, NULL);
    assert_int_equal(kill(child, SIGKILL), 0);
    assert_int_equal(finish_child(child), SIGKILL);
    while (read(ends[0], &last, sizeof last) == sizeof last) {
    }
    close(ends[0]);
    return last;
}

// Gives the number that the blob and both rows must agree on.
static uint16_t read_number(karst_save_access access) {
    opened file = must_open(WORLD, access);
    assert_ok(report_of(&file).first_fault.code);
    karst_world *world = create_world(&file, 0, COUNT_OF(rows));
    settle_world(world);
    uint16_t number = 0;
    assert_ok(karst_world_get_blob(world, "number", &number, sizeof number, &(size_t){0}, NULL));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        karst_block blocks[BITS];
        assert_ok(karst_world_read_blocks(world, rows[i], blocks, NULL));
        for (int bit = 0; bit < BITS; bit++) {
            assert_int_equal(blocks[bit], number >> bit & 1 ? KARST_BRICK : KARST_AIR);
        }
    }
    assert_ok(karst_world_close(world, NULL));
    karst_save_close(file.save);
    return number;
}

TEST(every_killed_run_reopens_with_its_flushed_edits_and_whole_groups) {
    uint64_t seed = 7;
    uint32_t group = 0;
    int in_commits = 0;
    for (int run = 0; run < RUNS; run++) {
        const progress last = play_and_kill(group, &seed);
        in_commits += access(WORLD "-journal", F_OK) == 0;
        const uint16_t number = read_number(run % 2 ? KARST_SAVE_OPEN : KARST_SAVE_READ);
        for (group = last.flushed; number_of(group) != number; group++) {
            assert_true(group < last.started);
        }
    }
    print_message("%u groups were saved, and %d kills fell within a commit.\n", group, in_commits);
    assert_true(group > RUNS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(every_killed_run_reopens_with_its_flushed_edits_and_whole_groups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
