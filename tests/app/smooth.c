// Smooth terrain, heightmaps and volumes, exported and drawn.
#include "harness/inputs.h"
#include "harness/picture.h"
#include "harness/solid.h"

#include <math.h>

#define MAP "--generator hills --terrain smooth --size 100x64x70 "

static solid export(const char *arguments) {
    const outcome result = run_ok("karst export %s -o a.obj", arguments);
    assert_string_equal(result.out, "");
    return read_obj("a.obj");
}

static void assert_near(double found, double wanted, double share) {
    if (!(fabs(found - wanted) <= share * wanted)) {
        fail_msg("%g is not within %g of %g", found, share * wanted, wanted);
    }
}

TEST(each_generator_encloses_the_same_as_blocks_and_as_smooth_ground) {
    static const char *const generators[] = {"hills", "ridged", "caves"};
    double before = 0;
    for (size_t i = 0; i < COUNT_OF(generators); i++) {
        run_ok("karst export --size 100x64x70 --generator %s -o blocks.obj", generators[i]);
        run_ok("karst export " MAP "--generator %s -o smooth.obj", generators[i]);
        const double volume = read_obj("smooth.obj").volume;
        assert_near(volume, read_obj("blocks.obj").volume, 0.01);
        assert_true(volume != before);
        before = volume;
    }
}

TEST(iso_moves_the_surface_a_voxel_for_each_32) {
    const double low = export(MAP "--amplitude 0 --iso 95.5").volume;
    assert_true(export(MAP "--amplitude 0 --iso 159.5").volume - low > 2 * 100 * 70);
}

TEST(a_heightmap_is_its_values_times_the_scale_wherever_it_is_put) {
    write_inputs();
    const solid blocks = export("ramp.png --height-scale 0.1 --origin -5,7,1000");
    assert_near(blocks.volume, 149.5 * 100 * 60, 0);
    assert_memory_equal(&blocks.bounds, &((karst_box){{-5, 7, 1000}, {95, 206, 1060}}),
                        sizeof(karst_box));
    const solid smooth = export("ramp.png --height-scale 0.01 --terrain smooth --origin 9,-99,9");
    assert_near(smooth.volume, 14.95 * 100 * 60, 0.005);
}

TEST(a_volume_is_smooth_unless_told_otherwise_and_solid_above_iso) {
    write_inputs();
    const solid ball = export(BALL " --iso 20");
    assert_near(ball.volume, ball_volume(20.5), 0.01);
    assert_memory_equal(&ball.bounds, &((karst_box){{48, 3, 8}, {71, 26, 31}}), sizeof(karst_box));
    assert_near(export(BALL).volume, ball_volume(127.5), 0.05);
    run_ok("cp " BALL " Plain.RAW");
    assert_near(export("Plain.RAW --size 80x30x40 --iso 20.9 --origin 1,2,3").volume, ball.volume,
                1e-6);
    const outcome info = run_ok("karst info " BALL " --iso 20 --json");
    assert_near(export(BALL " --iso 20 --terrain blocks").volume, number_of(&info, "voxels"), 0);
}

TEST(a_model_can_be_smooth_in_its_own_colours) {
    const solid shape = export("model.vox --terrain smooth");
    assert_true(shape.volume > 0.5 && shape.volume < 4 && shape.darkest_red == 1);
}

TEST(the_palette_colours_exports_and_baking_darkens_caves) {
    write_inputs();
    assert_true(export(MAP "--generator caves").darkest_red < 0.9);
    assert_true(export(MAP "--generator caves --palette red.png").darkest_red == 1);
    assert_true(export(MAP "--generator caves --palette red.png --bake-light").darkest_red < 0.5);
}

TEST(bytes_do_not_depend_on_threads_or_instruction_set) {
    write_inputs();
    static const char *const sources[] = {MAP "--generator caves", BALL,
                                          "ramp.png --terrain smooth"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        run_ok("karst export %s --bake-light --threads 1 -o a.glb", sources[i]);
        run_ok("KARST_SIMD=baseline karst export %s --bake-light --threads 4 -o b.glb", sources[i]);
        run_ok("cmp a.glb b.glb");
    }
}

TEST(both_meshers_export_the_same_solid_over_several_batches) {
#define LONG_MAP "karst export --generator hills --terrain smooth --size 2300x64x3 --stats "
    const outcome cpu = run_ok(LONG_MAP "-o cpu.obj");
    const outcome gpu = run_ok(LONG_MAP "--mesher gpu -o gpu.obj");
    assert_contains(cpu.out, "\"mesher\": \"cpu\"");
    assert_contains(gpu.out, "\"mesher\": \"gpu\"");
    const solid shape = read_obj("gpu.obj");
    assert_near(shape.volume, read_obj("cpu.obj").volume, 1e-5);
    assert_int_equal(number_of(&gpu, "triangles"), shape.triangles);
    assert_int_equal(number_of(&cpu, "triangles"), shape.triangles);
}

TEST(only_the_gpu_mesher_needs_vulkan_and_it_never_falls_back) {
    run_ok("VK_ICD_FILENAMES=none.json karst export " MAP "-o a.glb && rm a.glb");
    const outcome result =
        run("VK_ICD_FILENAMES=none.json karst export " MAP "--mesher gpu -o a.glb");
    assert_refused(&result, 1, "Vulkan");
    assert_folder_holds("model.vox\n");
}

static outcome render(const char *arguments) {
    return run_ok("karst render --resolution 160x90 --palette red.png --stats %s -o a.png",
                  arguments);
}

TEST(each_source_is_framed_in_the_palettes_colours) {
    write_inputs();
    static const char *const sources[] = {BALL, BALL " --origin 5000000,9,9",
                                          "ramp.png --terrain smooth", MAP "--generator ridged"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        render(sources[i]);
        const coverage subject = png_coverage("a.png", is_model);
        assert_true(subject.left > 0 && subject.right < 1 && subject.top > 0 && subject.bottom < 1);
        assert_true(fmax(subject.right - subject.left, subject.bottom - subject.top) > 0.5);
    }
}

TEST(both_meshers_draw_endless_terrain_alike_from_above_the_ground) {
    write_inputs();
    const outcome cpu =
        render("--generator hills --terrain smooth --view-distance 64 --mesher cpu");
    const double area = png_coverage("a.png", is_model).area;
    assert_true(area > 0.1 && png_coverage("a.png", is_sky).area > 0.05);
    const outcome gpu =
        render("--generator hills --terrain smooth --view-distance 64 --mesher gpu");
    assert_contains(gpu.out, "\"mesher\": \"gpu\"");
    assert_near(png_coverage("a.png", is_model).area, area, 0.01);
    assert_int_equal(number_of(&gpu, "triangles"), number_of(&cpu, "triangles"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(each_generator_encloses_the_same_as_blocks_and_as_smooth_ground),
        FOLDER_TEST(iso_moves_the_surface_a_voxel_for_each_32),
        FOLDER_TEST(a_heightmap_is_its_values_times_the_scale_wherever_it_is_put),
        FOLDER_TEST(a_volume_is_smooth_unless_told_otherwise_and_solid_above_iso),
        FOLDER_TEST(a_model_can_be_smooth_in_its_own_colours),
        FOLDER_TEST(the_palette_colours_exports_and_baking_darkens_caves),
        FOLDER_TEST(bytes_do_not_depend_on_threads_or_instruction_set),
        FOLDER_TEST(both_meshers_export_the_same_solid_over_several_batches),
        FOLDER_TEST(only_the_gpu_mesher_needs_vulkan_and_it_never_falls_back),
        FOLDER_TEST(each_source_is_framed_in_the_palettes_colours),
        FOLDER_TEST(both_meshers_draw_endless_terrain_alike_from_above_the_ground),
    };
    return cmocka_run_group_tests(tests, without_display, NULL);
}
