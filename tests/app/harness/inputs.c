#include "harness/inputs.h"

#include "geometry.h"
#include "io/support/png_file.h"
#include "karst/export.h"

static uint32_t ramp(int32_t column, int32_t row) {
    (void)row;
    return (uint32_t)(1000 + 10 * column);
}

static void write_ball(void) {
    FILE *file = fopen(BALL, "wb");
    assert_non_null(file);
    for (int32_t index = 0; index < 80 * 30 * 40; index++) {
        const karst_int3 voxel = {index % 80, index / 80 % 30, index / 80 / 30};
        const karst_vec3 offset = vec3_between((karst_vec3){59.5, 14.5, 19.5}, vec3_of(voxel));
        fputc((int)lround(fmax(0, 200 - 16 * vec3_length(offset))), file);
    }
    assert_int_equal(fclose(file), 0);
}

void write_inputs(void) {
    write_grey_png("ramp.png", (png_kind){PNG_GREY, 16, false}, 100, 60, ramp);
    write_ball();
    const karst_rgba red = {255, 0, 0, 255};
    assert_ok(karst_png_write("red.png", (karst_rgba[]){red, red, red, red, red}, 5, 1, NULL));
}

double ball_volume(double iso) {
    return 4 * PI / 3 * pow((200 - iso) / 16, 3);
}
