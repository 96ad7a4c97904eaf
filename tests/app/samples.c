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
        const karst_int3 min = shape.bounds.min, max = shape.bounds.max;
        char bounds[128];
        snprintf(bounds, sizeof bounds, "\"size\": [%d, %d, %d], \"origin\": [%d, %d, %d]",
                 max.x - min.x, max.y - min.y, max.z - min.z, min.x, min.y, min.z);
        assert_contains(info.out, bounds);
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
