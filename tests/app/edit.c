// karst edit: its language, and what it keeps however it ends.
#include "harness/saves.h"

#include <math.h>
#include <signal.h>
#include <unistd.h>

#define FLAT "--generator hills --amplitude 0 --base-height 20 --size 64x64x64"
#define BALL_VOLUME(radius) (4.18879 * (radius) * (radius) * (radius))

static void edit(const char *arguments, const char *script) {
    run_ok("printf '%s' | karst edit %s", script, arguments);
}

static void assert_gains(const char *script, double expected, double margin) {
    const double before = solid_of("a.karst").volume;
    edit("a.karst", script);
    const double gain = solid_of("a.karst").volume - before;
    if (fabs(gain - expected) > margin) {
        fail_msg("\"%s\" added %g voxels, not %g", script, gain, expected);
    }
}

TEST(each_command_for_blocks_changes_the_voxels_that_it_names) {
    edit(AIR_MAP " --save a.karst", "box 70 9 5 61 7 6 stone");
    const solid built = solid_of("a.karst");
    const karst_box expected = {{61, 7, 5}, {71, 10, 7}};
    assert_memory_equal(&built.bounds, &expected, sizeof expected);
    assert_gains("set 61 7 5 air\nset 0 0 0 7\nset 1 0 0 red_lamp", 1, 0);
    assert_gains("sphere 30 30 30 10 brick", BALL_VOLUME(10), 60);
    assert_gains("dig 30 30 30 6", -BALL_VOLUME(6), 20);
    assert_gains("capsule 100 20 20 140 20 20 1 dirt", 4 * 42, 0);
    run_ok("mv model.vox 'My Model.vox'");
    assert_gains("stamp \"My Model.vox\" 200 1 1\nstamp \"My Model.vox\" 210 1 1 23", 8, 0);
    assert_gains("set 300 1 1 stone\nbegin\nset 301 1 1 stone\nbegin\nset 302 1 1 stone\nend\nend\n"
                 "undo\nundo\nredo",
                 1, 0);
}

TEST(each_command_for_ground_changes_it_and_dig_takes_both_layers_in_one_step) {
    edit(FLAT " --terrain smooth --save a.karst", "");
    assert_gains("add 20 40 20 8 dry_grass", BALL_VOLUME(8), 60);
    assert_gains("dig 45 20 45 8", -BALL_VOLUME(8) / 2, 40);
    assert_gains("flatten 45 20 45 19 1 sand", BALL_VOLUME(8) / 2, 60);
    assert_gains("ground 5 50 5 0", 0.17, 0.1);
    assert_gains("smooth 5.5 50.5 5.5 6", -0.17, 0.1);
    assert_gains("box 50 19 5 51 29 6 stone\ndig 51 20 6 15\nundo", 44, 0.01);
    run_ok("karst export a.karst -o a.obj");
    assert_gains("paint 20 20 20 9 snow", 0, 0.01);
    assert_int_equal(run("karst export a.karst -o b.obj && cmp a.obj b.obj").status, 1);
}

TEST(a_script_means_the_same_however_it_was_saved) {
    run_ok("cp model.vox 'é€😀.vox'");
    edit(FLAT " --save a.karst", "box 1 30 1 4 33 4 brick\nstamp é€😀.vox 9 40 9\n");
    run_ok("printf '\\357\\273\\277# Hut\\r\\n\\r\\n\\t BOX\\t1 30 +1  4.0 33 4 Brick # wall\\r\\n"
           "\\357\\273\\277Stamp\\302\\240é€😀.vox \\302\\2409 40 9\\v' > script");
    static const char *const filters[] = {
        "cat", "tr -d '\\n'", "iconv -f UTF-8 -t UTF-16LE", "iconv -f UTF-8 -t UTF-16BE",
        "tail -c +4 | iconv -f UTF-8 -t UTF-16LE | dd bs=1 status=none"};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        run_ok("rm -f b.karst; cat script | %s | karst edit " FLAT " --save b.karst", filters[i]);
        assert_same_mesh("a.karst", "b.karst");
    }
}

TEST(a_bad_line_is_named_and_changes_nothing) {
    static const char *const lines[][2] = {
        {"build 1 2 3", "'build' is not set, box"},
        {"box 1 2 3 stone", "X1 must be a whole number"},
        {"set 1 2 3", "BLOCK is missing"},
        {"set 1.5 2 3 stone", "not '1.5'"},
        {"set 1 2 3 stone 4", "'4' is too much"},
        {"set 1 2 3 cheese", "no block called 'cheese'"},
        {"set 1 2 3 200", "no block called '200'"},
        {"set 1 64 3 stone", "outside the map"},
        {"set 99999999999 2 3 stone", "X must be"},
        {"dig 1 2 nan 3", "Z must be"},
        {"dig 1 2 3,5 3", "not '3,5'"},
        {"dig 1 2 3 -1", "RADIUS must be"},
        {"dig 1 2 3 1e6", "limit"},
        {"add 1 2 3 4 cheese", "no material"},
        {"smooth 1 2 3 4 2", "STRENGTH must be"},
        {"stamp missing.vox 1 2 3", "missing.vox"},
        {"stamp \"my model.vox 1 2 3", "no closing quote"},
        {"end", "no group"},
        {"begin", "never ends"},
        {"redo", "nothing that can be redone"},
        {"set\\0", "zero byte"},
        {"%70000s", "bytes long"},
    };
    edit(FLAT " --save a.karst", "set 1 30 1 brick");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const outcome result =
            run("printf 'set 2 30 2 dirt\\r\\n\\r\\n%s\\r\\n' | karst edit a.karst", lines[i][0]);
        assert_refused(&result, 1, lines[i][1]);
        assert_contains(result.err, "line 3: ");
        assert_contains(result.err, "a.karst is unchanged");
    }
    const outcome fresh =
        run("printf 'set 2 30 2 dirt\\nbegin\\nflush' | karst edit --save b.karst");
    assert_refused(&fresh, 1, "line 3: the group of line 2 must end first; b.karst was not made");
    assert_folder_holds("a.karst\nmodel.vox\n");
    assert_volume("a.karst", 64 * 64 * 20 + 1);
}

static FILE *script;
static process editor;

static void start_editor(const char *arguments) {
    run_ok("rm -f pipe; mkfifo pipe");
    editor = start("exec karst edit %s < pipe", arguments);
    script = fopen("pipe", "we");
    assert_non_null(script);
    setvbuf(script, NULL, _IONBF, 0);
}

static bool has_confirmed(size_t times) {
    char last;
    return pread(fileno(editor.out), &last, 1, (off_t)(times * strlen("saved\n") - 1)) == 1;
}

static outcome stop_editor(int signal_number) {
    if (signal_number) {
        kill(editor.id, signal_number);
    } else {
        fclose(script);
    }
    const outcome result = finish(&editor);
    if (signal_number) {
        fclose(script);
    }
    return result;
}

TEST(through_a_pipe_a_flush_is_answered_and_an_idle_edit_is_saved_and_a_second_writer_refused) {
    start_editor(AIR_MAP " --save a.karst");
    fputs("set 1 1 1 stone\nflush\n", script);
    WAIT_UNTIL(has_confirmed(1));
    assert_int_equal(edited_chunks("a.karst"), 1);
    const outcome second = run("karst edit a.karst < /dev/null");
    assert_refused(&second, 1, "a.karst");
    fputs("set 100 1 1 stone\nbegin\nset 200 1 1 stone\n", script);
    WAIT_UNTIL(edited_chunks("a.karst") == 2);
    const outcome result = stop_editor(SIGTERM);
    assert_int_equal(result.status, -SIGTERM);
    assert_string_equal(result.out, "saved\n");
    assert_volume("a.karst", 2);
}

// Stopped, it meets the lines, the end of its input and the signal at once, as after Ctrl-C.
TEST(a_signal_keeps_every_line_that_has_arrived_whole) {
    start_editor(AIR_MAP " --save a.karst");
    fputs("flush\n", script);
    WAIT_UNTIL(has_confirmed(1));
    kill(editor.id, SIGSTOP);
    fputs("set 1 1 1 stone\nset 2 1 1 stone\nbox 3 1 1 9 9 9 1", script);
    kill(editor.id, SIGTERM);
    fclose(script);
    kill(editor.id, SIGCONT);
    assert_int_equal(finish(&editor).status, -SIGTERM);
    assert_volume("a.karst", 2);
}

// Another thread could be held up before it had noted one, while half a line was being obeyed.
TEST(only_the_thread_that_reads_the_script_takes_signals) {
    start_editor(AIR_MAP " --threads 3 --save a.karst");
    fputs("flush\n", script);
    WAIT_UNTIL(has_confirmed(1));
    // SIGTERM is 0x4000 in the mask, SIGINT 2 and SIGHUP 1.
    const outcome takers =
        run("cd /proc/%d/task && grep -L '^SigBlk.*[4-7c-f]..[37bf]$' */status", editor.id);
    char expected[32];
    snprintf(expected, sizeof expected, "%d/status\n", editor.id);
    assert_int_equal(stop_editor(0).status, 0);
    assert_string_equal(takers.out, expected);
}

TEST(a_model_that_changes_after_a_flush_is_read_again) {
    start_editor(AIR_MAP " --save a.karst");
    fputs("stamp model.vox 1 1 1\nflush\n", script);
    WAIT_UNTIL(has_confirmed(1));
    write_vox("model.vox", (karst_int3){1, 1, 1}, &(karst_int3){0}, 1);
    fputs("stamp model.vox 30 1 1\n", script);
    assert_int_equal(stop_editor(0).status, 0);
    assert_volume("a.karst", 4 + 1);
}

TEST(a_failure_keeps_what_was_flushed_and_takes_back_what_was_saved_since) {
    start_editor(AIR_MAP " --save a.karst");
    // An open group keeps a pause from counting as a flush.
    fputs("box 0 0 0 1 1 1 stone\nflush\nset 0 0 0 air\nset 100 1 1 stone\nbegin\n", script);
    WAIT_UNTIL(has_confirmed(1) && edited_chunks("a.karst") == 2);
    fputs("oops\n", script);
    const outcome result = stop_editor(0);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "a.karst keeps lines 1 to 2");
    assert_int_equal(edited_chunks("a.karst"), 1);
    assert_volume("a.karst", 8);
}

TEST(a_kill_leaves_every_flushed_group_and_no_half_of_one) {
    uint64_t random = 7;
    for (int round = 0; round < 4; round++) {
        run_ok("rm -f a.karst");
        start_editor(AIR_MAP " --save a.karst");
        for (int i = 0; i < 40; i++) {
            fprintf(script, "begin\nset %d 1 1 stone\nset %d 1 300 stone\nend\nflush\n", i, i);
        }
        const size_t flushed = 1 + random_bits(&random) % 20;
        WAIT_UNTIL(has_confirmed(flushed));
        const outcome result = stop_editor(SIGKILL);
        const long long volume = llround(solid_of("a.karst").volume);
        assert_true(volume >= 2 * (long long)(strlen(result.out) / strlen("saved\n")));
        assert_int_equal(volume % 2, 0);
    }
}

// Each group makes 101 blocks. Some have their two edits far apart, where sorting may part them.
TEST(a_kill_amid_sorted_edits_leaves_no_half_of_a_group) {
    for (int period = 2; period < 200; period *= 8) {
        FILE *lines = fopen("lines", "w");
        for (int i = 0; i < 5000; i++) {
            const int x = i * 67 % 630, z = i / 630 * 70;
            const int wall = i % period ? x : (x + 320) % 630, y = i % period ? 10 : 30;
            fprintf(lines, "begin\nset %d 1 %d stone\nbox %d %d %d %d %d %d stone\nend\n", x, z,
                    wall, y, z, wall, y + 9, z + 9);
        }
        assert_int_equal(fclose(lines), 0);
        run_ok("rm -f a.karst*");
        edit(AIR_MAP " --save a.karst", "");
        editor = start("exec karst edit a.karst < lines");
        WAIT_UNTIL(edited_chunks("a.karst") > 0);
        kill(editor.id, SIGKILL);
        finish(&editor);
        assert_int_equal(llround(solid_of("a.karst").volume) % 101, 0);
    }
}

TEST(a_full_disk_fails_the_flush_and_leaves_the_file_sound) {
    edit(AIR_MAP " --save a.karst", "set 1 1 1 stone");
    const outcome result =
        run("ulimit -f $(($(wc -c < a.karst) / 512)); "
            "printf 'sphere 320 32 320 250 stone\\nflush\\n' | karst edit a.karst");
    assert_refused(&result, 1, "line 2: a.karst: cannot write it: File too large");
    assert_int_equal(edited_chunks("a.karst"), 1);
}

// The same edits are applied in order if each batch of them is short, and ends in an undo.
TEST(scattered_edits_that_overlap_give_the_same_world_in_any_batches_and_the_last_can_be_undone) {
    FILE *whole = fopen("whole", "w"), *pieces = fopen("pieces", "w");
    uint64_t random = 1;
    for (int i = 0; i < 9000; i++) {
        // Around the corners of chunks.
        const int x =
            64 * (int)(1 + random_bits(&random) % 9) + (int)(random_bits(&random) % 9) - 6;
        const int z =
            64 * (int)(1 + random_bits(&random) % 9) + (int)(random_bits(&random) % 9) - 6;
        const int reach = i % 2000 == 999 ? 150 : 3, block = (int)(random_bits(&random) % 4);
        char line[96];
        snprintf(line, sizeof line, "%sbox %d 1 %d %d 2 %d %d\n%s", i % 50 == 5 ? "begin\n" : "", x,
                 z, x + reach, z + reach, block, i % 50 == 9 ? "end\n" : "");
        if (i % 10 == 3 && x < 140) {
            snprintf(line, sizeof line, "%s %d 4 %d 3\n", block ? "dig" : "add", x, z);
        }
        fputs(line, whole);
        fprintf(pieces, "%s%s", line, i % 1000 == 0 ? "set 0 60 0 stone\nundo\n" : "");
    }
    fputs("set 0 60 0 stone\nundo\n", pieces);
    for (int i = 0; i < 201; i++) {
        fprintf(whole, i < 100 ? "set %d 50 0 stone\n" : i == 100 ? "flush\n" : "undo\n", i);
    }
    assert_int_equal(fclose(whole) | fclose(pieces), 0);
    run_ok("karst edit " AIR_MAP " --save a.karst < whole && karst edit " AIR_MAP
           " --save b.karst < pieces");
    assert_same_mesh("a.karst", "b.karst");
}

// Clearing the air over the floor is slow, though it changes nothing.
TEST(a_long_run_of_slow_edits_is_saved_as_it_goes_and_a_signal_keeps_its_start) {
    enum { BLOCKS = 4000, ROW = 8 };
    FILE *lines = fopen("lines", "w");
    for (int i = 0; i < BLOCKS; i++) {
        fprintf(lines, "set %d 0 %d stone\nbox 0 1 0 639 63 639 air\n", i % ROW, i / ROW);
    }
    assert_int_equal(fclose(lines), 0);
    edit(AIR_MAP " --save a.karst", "");
    editor = start("exec karst edit a.karst < lines");
    WAIT_UNTIL(edited_chunks("a.karst") > 0);
    kill(editor.id, SIGTERM);
    assert_int_equal(finish(&editor).status, -SIGTERM);
    const solid kept = solid_of("a.karst");
    assert_in_range(llround(kept.volume), 1, BLOCKS / 2);
    assert_int_equal(kept.bounds.max.z, (llround(kept.volume) + ROW - 1) / ROW);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(each_command_for_blocks_changes_the_voxels_that_it_names),
        FOLDER_TEST(each_command_for_ground_changes_it_and_dig_takes_both_layers_in_one_step),
        FOLDER_TEST(a_script_means_the_same_however_it_was_saved),
        FOLDER_TEST(a_bad_line_is_named_and_changes_nothing),
        FOLDER_TEST(
            through_a_pipe_a_flush_is_answered_and_an_idle_edit_is_saved_and_a_second_writer_refused),
        FOLDER_TEST(a_signal_keeps_every_line_that_has_arrived_whole),
        FOLDER_TEST(only_the_thread_that_reads_the_script_takes_signals),
        FOLDER_TEST(a_model_that_changes_after_a_flush_is_read_again),
        FOLDER_TEST(a_failure_keeps_what_was_flushed_and_takes_back_what_was_saved_since),
        FOLDER_TEST(a_kill_leaves_every_flushed_group_and_no_half_of_one),
        FOLDER_TEST(a_kill_amid_sorted_edits_leaves_no_half_of_a_group),
        FOLDER_TEST(a_full_disk_fails_the_flush_and_leaves_the_file_sound),
        FOLDER_TEST(
            scattered_edits_that_overlap_give_the_same_world_in_any_batches_and_the_last_can_be_undone),
        FOLDER_TEST(a_long_run_of_slow_edits_is_saved_as_it_goes_and_a_signal_keeps_its_start),
    };
    return cmocka_run_group_tests(tests, without_gpu, NULL);
}
