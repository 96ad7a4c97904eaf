// Other people's .vox files, from $KARST_SAMPLES/vox.
#include "harness/solid.h"

#include <glob.h>

static glob_t samples;

TEST(each_export_encloses_what_info_counts) {
    for (size_t i = 0; i < samples.gl_pathc; i++) {
        const outcome info = run_ok("karst info --json '%s'", samples.gl_pathv[i]);
        run_ok("karst export '%s' -o a.obj", samples.gl_pathv[i]);
        const solid shape = read_obj("a.obj");
        assert_float_equal(shape.volume, number_of(&info, "voxels"), 0.1);
        assert_memory_equal(&shape.bounds.min, &(karst_int3){0}, sizeof(karst_int3));
        const karst_int3 max = shape.bounds.max;
        char size[128];
        snprintf(size, sizeof size, "\"size\": [%d, %d, %d]", max.x, max.y, max.z);
        assert_contains(info.out, size);
    }
}

int main(void) {
    const char *folder = getenv("KARST_SAMPLES");
    if (!folder) {
        return 77;
    }
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/vox/*.vox", folder);
    if (glob(pattern, 0, NULL, &samples) != 0) {
        return 77;
    }
    const struct CMUnitTest tests[] = {FOLDER_TEST(each_export_encloses_what_info_counts)};
    const int failures = cmocka_run_group_tests(tests, without_gpu, NULL);
    globfree(&samples);
    return failures;
}
