// Help, and everything that the command refuses.
#include "harness/inputs.h"

typedef struct refusal {
    const char *line;
    const char *words;
} refusal;

// Each must also leave the folder as it was.
static void assert_all_refused(const refusal *refusals, size_t count, int status) {
    const outcome before = run_ok("LC_ALL=C ls -A");
    for (size_t i = 0; i < count; i++) {
        const outcome result = run("%s", refusals[i].line);
        assert_refused(&result, status, refusals[i].words);
        assert_folder_holds(before.out);
    }
}

TEST(version_is_the_librarys) {
    const outcome result = run_ok("karst --version");
    assert_string_equal(result.out, "karst " KARST_VERSION "\n");
}

TEST(help_lists_the_commands_and_each_lists_its_own_options) {
    static const char *const commands[][3] = {
        {"play", "--look-at", "--output"}, {"render", "--resolution", "--bake-light"},
        {"export", "--seed", "--look-at"}, {"info", "--json", "--seed"},
        {"bench", "--filter", "--camera"}, {"edit", "--save", "--camera"},
    };
    const outcome overview = run_ok("karst --help");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(overview.out, commands[i][0]);
        const outcome help = run_ok("karst %s --help", commands[i][0]);
        assert_contains(help.out, commands[i][1]);
        assert_null(strstr(help.out, commands[i][2]));
    }
}

TEST(a_malformed_command_line_is_wrong_usage) {
    static const refusal refusals[] = {
        {"karst", "give a command"},
        {"karst fly", "'fly'"},
        {"karst render -o a.png --colour", "--colour"},
        {"karst render -o a.png --seed", "--seed"},
        {"karst info", "SOURCE"},
        {"karst info model.vox other.vox", "other.vox"},
        {"karst render", "-o"},
        {"karst edit model.vox", "--save"},
        {"karst play --save model.vox", "must end in .karst"},
        {"karst export model.vox", "-o"},
        {"karst export -o a.glb", "--size"},
        {"karst export -o 'a!#:+.glb' model.vox", "no argument may contain"},
        {"karst bench --filter nothing", "nothing"},
        {"KARST_SIMD=mmx karst info model.vox", "KARST_SIMD"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), 2);
}

TEST(a_bad_value_names_its_option) {
    static const char *const values[][2] = {
        {"--size", "64x64"},
        {"--size", "64x64x64x64"},
        {"--size", "0x64x64"},
        {"--size", "64x-1x64"},
        {"--size", "64.5x64x64"},
        {"--size", "10000x10000x10000"},
        {"--size", "100000x100000x100000"},
        {"--size", "99999999999999999999999x1x1"},
        {"--origin", "1073741800,0,0 --size 64x64x64"},
        {"--origin", "0.5,0,0 --size 64x64x64"},
        {"--resolution", "0x0"},
        {"--resolution", "100000x100000"},
        {"--resolution", "16384x16384"},
        {"--view-distance", "1e9"},
        {"--view-distance", "1048577"},
        {"--detail-distance", "31"},
        {"--detail-distance", "8193"},
        {"--memory-budget", "0"},
        {"--view-distance", "0"},
        {"--view-distance", "inf"},
        {"--camera", "nan,0,0"},
        {"--camera", "1,2"},
        {"--camera", "1e30,0,0"},
        {"--look-at", "1,2,3 --camera 1,2,3"},
        {"--amplitude", "nan"},
        {"--amplitude", "12m"},
        {"--frequency", "0"},
        {"--frequency", "0,02"},
        {"--base-height", "1e99"},
        {"--octaves", "17"},
        {"--seed", "-1"},
        {"--seed", "4294967296"},
        {"--seed", "''"},
        {"--threads", "100000"},
        {"--jobs-per-frame", "0"},
        {"--ao-strength", "1.5"},
        {"--generator", "mountains"},
        {"--terrain", "hexagons"},
        {"--mesher", "both"},
        {"--iso", "255 --terrain smooth"},
        {"--iso", "-1 --terrain smooth"},
        {"--height-scale", "0 ramp.png"},
    };
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const outcome result = run("karst render -o a.png %s %s", values[i][0], values[i][1]);
        assert_refused(&result, 2, values[i][0]);
    }
    assert_folder_holds("model.vox\n");
}

TEST(an_option_that_would_do_nothing_is_refused) {
    static const refusal refusals[] = {
        {"karst info model.vox --seed 1", "--seed does not apply to info"},
        {"karst render -o a.png --time 25", "--time takes"},
        {"karst render -o a.png --quality best", "--quality takes low, medium or high"},
        {"karst play -o a.png", "--output does not apply to play"},
        {"karst render -o a.png --bake-light", "--bake-light does not apply to render"},
        {"karst render model.vox -o a.png --seed 1", "--seed does not apply to a .vox"},
        {"karst render model.vox -o a.png --size 8x8x8", "--size does not apply to a .vox"},
        {"karst render -o a.png --origin 1,2,3", "--origin does not apply to endless"},
        {"karst export model.vox -o a.glb --ao-strength 1", "without --bake-light"},
        {"karst export model.vox -o a.glb --camera 0,0,0", "exported whole"},
        {"karst export model.vox -o a.glb --detail-distance 64", "exported whole"},
        {"karst render -o a.png --iso 9", "--iso does not apply to blocks"},
        {"karst render -o a.png --palette red.png", "--palette does not apply to blocks"},
        {"karst export model.vox -o a.glb --mesher gpu", "--mesher does not apply to blocks"},
        {"karst render -o a.png --height-scale 2", "--height-scale does not apply to generated"},
        {"karst info " BALL " --height-scale 2", "--height-scale does not apply to a volume"},
        {"karst play ramp.png --size 8x8x8", "--size does not apply to a heightmap"},
        {"karst play ramp.png --generator caves", "--generator does not apply to a heightmap"},
        {"karst play " BALL " --ao-strength 1", "--ao-strength does not apply to smooth"},
        {"karst bench --seed 1", "--seed does not apply"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), 2);
}

TEST(a_link_that_leads_to_nothing_is_refused_and_kept) {
    run_ok("for name in a.obj a.png a.vox a.karst; do ln -s gone $name; done");
    static const refusal refusals[] = {
        {"karst export model.vox -o a.obj", "a.obj: it is a link to a file that does not exist"},
        {"karst render model.vox -o a.png", "a.png: it is a link"},
        {"karst edit model.vox --save a.karst", "a.karst: it is a link"},
        {"karst info a.vox", "a.vox: it is a link"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), 1);
    run_ok("test -L a.obj && test -L a.png && test -L a.karst && test ! -e gone");
}

TEST(an_output_of_another_kind_or_the_input_itself_is_wrong_usage) {
    write_inputs();
    run_ok("cp model.vox copy && ln -s model.vox link.glb");
    static const refusal refusals[] = {
        {"karst export model.vox -o a.stl", ".glb, .obj or .ply"},
        {"karst render model.vox -o a.jpg", ".png"},
        {"karst render model.vox -o ''", ".png"},
        {"karst export model.vox -o ./model.vox", "would replace the input"},
        {"karst export model.vox -o link.glb", "would replace the input"},
        {"karst render ramp.png -o ramp.png", "would replace the input"},
        {"karst render " BALL " --palette red.png -o red.png", "would replace the input"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), 2);
    run_ok("cmp model.vox copy");
}

TEST(an_output_that_cannot_be_written_fails_before_the_source_is_read) {
    run_ok("mkdir folder.glb");
    static const refusal refusals[] = {
        {"karst export missing.vox -o nowhere/a.glb", "nowhere/a.glb"},
        {"karst render missing.vox -o nowhere/a.png", "nowhere/a.png"},
        {"karst export missing.vox -o folder.glb", "folder.glb"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), 1);
}

TEST(every_command_names_a_file_that_it_cannot_read) {
    run_ok("head -c 70 model.vox > cut.vox && : > empty.vox && echo some plain words > text.vox &&"
           "cp text.vox notes.txt && mkdir folder.vox");
    static const char *const files[] = {"cut.vox",   "empty.vox",  "text.vox",
                                        "notes.txt", "folder.vox", "missing.vox"};
    static const char *const commands[] = {"info --json", "export -o a.glb", "render -o a.png",
                                           "play", "bench"};
    for (size_t i = 0; i < COUNT_OF(files) * COUNT_OF(commands); i++) {
        const char *file = files[i % COUNT_OF(files)];
        const outcome result = run("karst %s %s", commands[i / COUNT_OF(files)], file);
        assert_refused(&result, 1, file);
    }
    assert_folder_holds("cut.vox\nempty.vox\nfolder.vox\nmodel.vox\nnotes.txt\ntext.vox\n");
}

TEST(a_heightmap_a_volume_or_a_palette_that_will_not_do_is_named_with_the_cause) {
    write_inputs();
    run_ok("head -c 60 ramp.png > cut.png && cp " BALL " plain.raw && cp " BALL
           " a_80x30x20_uint16.raw");
    static const refusal refusals[] = {
        {"karst info cut.png", "cut.png: the PNG file is cut off"},
        {"karst export ramp.png --height-scale 100 -o a.glb", "ramp.png: a scale of 100"},
        {"karst info plain.raw", "plain.raw: the volume's size is unknown"},
        {"karst render plain.raw -o a.png", "--size"},
        {"karst play plain.raw --size 9x9x9", "96000 bytes does not fit a size of 9x9x9"},
        {"karst info a_80x30x20_uint16.raw", "says uint16"},
        {"karst export " BALL " --iso 230 -o a.glb", "none is above --iso 230"},
        {"karst export " BALL " --palette ramp.png -o a.glb", "ramp.png: a palette has one pixel"},
        {"karst render " BALL " --palette missing.png -o a.png", "missing.png"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), 1);
}

TEST(having_nothing_to_show_is_a_failure) {
    write_vox("bare.vox", (karst_int3){1, 1, 1}, NULL, 0);
    static const refusal refusals[] = {
        {"karst export bare.vox -o a.glb", "no visible voxels"},
        {"karst render bare.vox -o a.png", "no visible voxels"},
        {"karst export --size 64x64x64 --origin 0,1000,0 -o a.glb", "nothing to export"},
        {"karst render --size 64x64x64 --origin 0,1000,0 -o a.png", "nothing to draw"},
        {"karst render model.vox --camera 0,0,900 --view-distance 99 -o a.png", "view distance"},
        {"karst export --camera 0,1500,0 --view-distance 64 -o a.obj", "nothing to export"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), 1);
}

TEST(work_that_cannot_fit_is_refused_before_it_starts) {
#define THICKET                                                                                    \
    "--generator hills --view-distance 8192 --detail-distance 8192 --amplitude 4000 --frequency "  \
    "0.3 "
    // Without the forecast, the limits on file size and time would end these in another way.
    static const refusal refusals[] = {
        {"ulimit -f 9000; karst export --generator hills --size 16384x64x16384 -o a.glb",
         "GB that a .glb can hold"},
        {"ulimit -f 9000; karst export --camera 0,0,0 " THICKET "-o a.ply", "million vertices"},
        {"ulimit -t 20; karst render " THICKET "-o a.png", "shorter --detail-distance"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), 1);
}

TEST(what_the_system_lacks_or_refuses_is_reported) {
    static const refusal refusals[] = {
        {"karst play", "karst render"},
        {"VK_ICD_FILENAMES=none.json karst render -o a.png", "Vulkan"},
        {"karst --version > /dev/full", "standard output"},
        {"karst info model.vox --json > /dev/full", "standard output"},
        {"karst export model.vox -o a.glb --stats > /dev/full", "standard output"},
        {"karst export model.vox -o a.glb --stats >&-", "standard output"},
        {"karst render model.vox -o a.png --stats > /dev/full", "standard output"},
        {"karst info model.vox >&-", "standard output"},
        {"ulimit -f 8; karst export --size 256x64x256 -o a.ply", "a.ply"},
    };
    assert_all_refused(refusals, COUNT_OF(refusals), 1);
}

TEST(a_message_stays_on_one_line_whatever_the_name) {
    const outcome result = run("karst info 'two\nlines.vox'");
    assert_refused(&result, 1, "two?lines.vox");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(version_is_the_librarys),
        FOLDER_TEST(help_lists_the_commands_and_each_lists_its_own_options),
        FOLDER_TEST(a_malformed_command_line_is_wrong_usage),
        FOLDER_TEST(a_bad_value_names_its_option),
        FOLDER_TEST(an_option_that_would_do_nothing_is_refused),
        FOLDER_TEST(a_link_that_leads_to_nothing_is_refused_and_kept),
        FOLDER_TEST(an_output_of_another_kind_or_the_input_itself_is_wrong_usage),
        FOLDER_TEST(an_output_that_cannot_be_written_fails_before_the_source_is_read),
        FOLDER_TEST(every_command_names_a_file_that_it_cannot_read),
        FOLDER_TEST(a_heightmap_a_volume_or_a_palette_that_will_not_do_is_named_with_the_cause),
        FOLDER_TEST(having_nothing_to_show_is_a_failure),
        FOLDER_TEST(work_that_cannot_fit_is_refused_before_it_starts),
        FOLDER_TEST(what_the_system_lacks_or_refuses_is_reported),
        FOLDER_TEST(a_message_stays_on_one_line_whatever_the_name),
    };
    return cmocka_run_group_tests(tests, without_display, NULL);
}
