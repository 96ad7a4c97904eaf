// A saved world as a SOURCE.
#include "harness/saves.h"
#include "harness/inputs.h"
#include "harness/picture.h"

#include <math.h>

#define SAVE(arguments) run_ok("karst edit " arguments " < /dev/null")

TEST(a_world_from_any_source_is_the_same_without_its_file_and_has_room_to_build_above) {
    write_inputs();
    static const char *const sources[] = {
        "model.vox --origin -70,5,3",
        "model.vox --terrain smooth",
        "ramp.png",
        "ramp.png --terrain smooth --height-scale 0.01 --origin 5,-9,5",
        (BALL " --iso 60 --palette red.png"),
        "--seed 3 --size 64x128x64 --origin 0,-20,0 --structure model.vox",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const solid original = solid_of(sources[i]);
        // The second time it opens the file, as it does with the file alone.
        run_ok("for i in 1 2; do karst edit %s --save 'a é.karst' < /dev/null || exit; done",
               sources[i]);
        run_ok("set -- %s; case $1 in -*) ;; *) karst edit $1 --save 'a é.karst' < /dev/null; esac",
               sources[i]);
        run_ok("mkdir away && mv model.vox *.png *.raw away");
        const solid saved = solid_of("'a é.karst'");
        assert_memory_equal(&saved.bounds, &original.bounds, sizeof saved.bounds);
        assert_true(saved.triangles == original.triangles &&
                    saved.darkest_red == original.darkest_red);
        const int32_t top = i + 1 < COUNT_OF(sources) ? 900 : 107;
        run_ok("echo set 10 %d 10 glass | karst edit 'a é.karst'", top);
        assert_int_equal(solid_of("'a é.karst'").bounds.max.y, top + 1);
        run_ok("mv away/* . && rm -r away 'a é.karst'");
    }
}

TEST(a_small_dig_in_smooth_ground_takes_little_of_the_file) {
    SAVE("--generator hills --terrain smooth --save a.karst");
    run_ok("cp a.karst b.karst && echo dig 32 12 32 3 | karst edit b.karst");
    run_ok("grown=$(($(wc -c < b.karst) - $(wc -c < a.karst))); test $grown -lt 5000");
    assert_contains(run_ok("karst info b.karst").out, "edited_chunks     1\n");
}

TEST(options_that_contradict_a_save_are_refused_with_both_values_and_change_nothing) {
    write_inputs();
    write_vox("other.vox", (karst_int3){1, 1, 1}, &(karst_int3){0}, 1);
    SAVE("--seed 7 --frequency 0.001 --structure model.vox --save a.karst");
    SAVE("model.vox --origin 1,2,3 --save m.karst");
    SAVE(BALL " --iso 60 --save v.karst");
    SAVE("--generator hills --size 64x64x64 --save h.karst");
    const outcome before = run_ok("cksum *");
    static const char *const refusals[][2] = {
        {"edit a.karst --seed 8", "a.karst: --seed 8 contradicts the save, which has --seed 7"},
        {"edit --save a.karst --generator hills", "which has --generator biomes"},
        {"play a.karst --frequency 0.002", "which has --frequency 0.001"},
        {"render a.karst --terrain smooth -o a.png", "which has --terrain blocks"},
        {"export a.karst --size 8x8x8 --structure other.vox -o a.glb", "which has another"},
        {"edit a.karst --size 8x8x8", "whose terrain is endless"},
        {"edit h.karst --size 8x8x8", "which has --size 64x64x64"},
        {"edit m.karst --origin 0,0,0", "which has --origin 1,2,3"},
        {"edit m.karst --seed 1", "whose terrain is a model"},
        {"edit v.karst --iso 61", "which has --iso 60.5"},
        {"edit v.karst --palette red.png", "which has other colours"},
        {"edit model.vox --save a.karst", "made from biomes, not from model.vox"},
        {"edit ramp.png --save m.karst", "made from a .vox file, not from ramp.png"},
        {"edit other.vox --save m.karst", "not made from other.vox"},
        {"edit a.karst --save m.karst", "m.karst: it exists"},
        {"edit a.karst --seed 8 --save new.karst", "--seed 8"},
        {"edit missing.karst", "missing.karst"},
        {"edit --save nowhere/a.karst", "nowhere/a.karst"},
        {"play --save new.karst", "no display"},
        {"export h.karst --size 8x8x8 --origin 0,64,0 -o a.glb", "from 0,0,0 to 63,63,63"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        const outcome result = run("echo set 3 3 3 lamp | karst %s", refusals[i][0]);
        assert_refused(&result, 1, refusals[i][1]);
    }
    assert_string_equal(run_ok("cksum *").out, before.out);
    SAVE("a.karst --save ./a.karst --seed 7 --generator biomes --frequency 1e-3 --terrain blocks");
    SAVE("v.karst --iso 60.9 --size 80x30x40 --origin 0,0,0");
}

TEST(saving_one_world_as_another_changes_only_the_copy) {
    run_ok("echo set 1 1 1 stone | karst edit " AIR_MAP " --save a.karst && cp a.karst before");
    run_ok("echo set 99 1 1 stone | karst edit a.karst --save b.karst && cmp a.karst before");
    assert_volume("b.karst", 2);
}

TEST(a_copy_has_its_name_only_once_it_is_whole) {
    run_ok("seq 0 999 | sed 's/.*/set &00 1 1 stone/' | karst edit --generator hills "
           "--amplitude 0 --base-height -50 --save a.karst");
    run("karst edit a.karst --save b.karst < /dev/null & "
        "timeout 100 sh -c 'until test -e b.karst; do sleep 0.01; done'; kill -9 $!; wait");
    assert_int_equal(edited_chunks("b.karst"), 1000);
}

TEST(a_crop_cuts_through_edits_and_terrain_alike) {
    run_ok("echo box -10 5 -10 9 39 9 stone | karst edit --generator hills --amplitude 0 "
           "--base-height 20 --save a.karst");
    assert_volume("a.karst --size 30x30x30", 30 * 30 * 20 + 10 * 10 * 10);
    assert_volume("a.karst --size 10x64x5 --origin -15,30,-3", 5 * 10 * 5);
    run_ok("echo add 0 20 0 10 | karst edit --generator hills --base-height -90 --terrain smooth "
           "--save b.karst");
    const karst_box octant = solid_of("b.karst --size 64x20x64").bounds;
    assert_true(octant.min.x == 0 && octant.min.z == 0 && octant.max.y <= 20 && octant.max.x == 9);
    const outcome endless = run("karst export a.karst -o a.glb");
    assert_refused(&endless, 2, "give --size, or --camera");
    run_ok("karst export a.karst --camera 0,30,0 --view-distance 32 -o a.glb");
}

static outcome draw(const char *arguments) {
    return run("karst render %s --resolution 96x64 --quality low -o a.png", arguments);
}

TEST(a_picture_shows_what_was_built_in_an_empty_map_or_far_out_in_endless_terrain) {
    run_ok("echo box 500 3 200 507 10 207 red_lamp | karst edit " AIR_MAP " --save a.karst");
    assert_int_equal(draw("a.karst").status, 0);
    assert_true(png_coverage("a.png", is_model).area > 0.15);
    run_ok("echo box 9000 20 200 9007 39 207 red_lamp | karst edit --generator hills --amplitude 0 "
           "--save b.karst");
    assert_int_equal(draw("b.karst --view-distance 128").status, 0);
    assert_true(png_coverage("a.png", is_model).area > 0.01);
}

TEST(a_damaged_chunk_is_reported_and_kept_and_the_rest_loads) {
    run_ok("printf 'set 1 1 1 stone\\nbox 70 1 1 71 1 1 dirt' | karst edit " AIR_MAP
           " --save a.karst");
    damage_chunk("a.karst", 1);
    const outcome checked = run("karst info a.karst --json");
    assert_int_equal(checked.status, 1);
    assert_int_equal(number_of(&checked, "edited_chunks"), 2);
    assert_int_equal(number_of(&checked, "damaged"), 1);
    assert_contains(checked.err, "karst: a.karst: ");
    const outcome exported = run("karst export a.karst -o a.obj"), drawn = draw("a.karst");
    assert_refused(&exported, 0, "a.karst: the saved chunk 1, 0, 0");
    assert_refused(&drawn, 0, "a.karst: the saved chunk 1, 0, 0");
    assert_int_equal(llround(read_obj("a.obj").volume), 1);
    const outcome edited = run("echo set 80 1 1 dirt | karst edit a.karst");
    assert_refused(&edited, 0, "the saved chunk 1, 0, 0");
    const outcome mended = run("karst info a.karst --json");
    assert_int_equal(number_of(&mended, "set_aside"), 1);
}

TEST(every_command_refuses_a_file_that_is_no_world_and_leaves_it_alone) {
    static const char *const commands[] = {
        "info", "edit", "edit --save", "play", "bench", "render -o a.png", "export -o a.glb"};
    run_ok("cp model.vox a.karst");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const outcome result = run("karst %s a.karst < /dev/null", commands[i]);
        assert_refused(&result, 1, "a.karst: ");
    }
    run_ok("cmp model.vox a.karst");
}

TEST(bench_times_what_was_built) {
    run_ok("echo box 1 1 1 5 5 5 stone | karst edit " AIR_MAP " --save a.karst");
    assert_contains(run_ok("karst bench a.karst --filter mesh.blocks.plain").out, "a.karst");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(
            a_world_from_any_source_is_the_same_without_its_file_and_has_room_to_build_above),
        FOLDER_TEST(a_small_dig_in_smooth_ground_takes_little_of_the_file),
        FOLDER_TEST(options_that_contradict_a_save_are_refused_with_both_values_and_change_nothing),
        FOLDER_TEST(saving_one_world_as_another_changes_only_the_copy),
        FOLDER_TEST(a_copy_has_its_name_only_once_it_is_whole),
        FOLDER_TEST(a_crop_cuts_through_edits_and_terrain_alike),
        FOLDER_TEST(a_picture_shows_what_was_built_in_an_empty_map_or_far_out_in_endless_terrain),
        FOLDER_TEST(a_damaged_chunk_is_reported_and_kept_and_the_rest_loads),
        FOLDER_TEST(every_command_refuses_a_file_that_is_no_world_and_leaves_it_alone),
        FOLDER_TEST(bench_times_what_was_built),
    };
    return cmocka_run_group_tests(tests, without_display, NULL);
}
