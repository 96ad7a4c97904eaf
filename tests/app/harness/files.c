#include "harness/files.h"

#include <unistd.h>

static void put_words(FILE *file, const char *tag, const uint32_t *words, size_t count) {
    fputs(tag, file);
    fwrite(words, sizeof *words, count, file);
}

void write_vox(const char *path, karst_int3 size, const karst_int3 *voxels, uint32_t count) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    const uint32_t voxel_bytes = 4 + 4 * count;
    const uint32_t palette[2 + 256] = {1024, 0, 0xff0000ff};
    put_words(file, "VOX ", (uint32_t[]){150}, 1);
    put_words(file, "MAIN", (uint32_t[]){0, 24 + 12 + voxel_bytes + 12 + 1024}, 2);
    put_words(file, "SIZE",
              (uint32_t[]){12, 0, (uint32_t)size.x, (uint32_t)size.y, (uint32_t)size.z}, 5);
    put_words(file, "XYZI", (uint32_t[]){voxel_bytes, 0, count}, 3);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file, "%c%c%c\1", voxels[i].x, voxels[i].y, voxels[i].z);
    }
    put_words(file, "RGBA", palette, COUNT_OF(palette));
    assert_int_equal(fclose(file), 0);
}

int enter_folder(void **state) {
    const outcome made = run_ok("mktemp -d");
    char *folder = *state = strndup(made.out, strcspn(made.out, "\n"));
    assert_int_equal(chdir(folder), 0);
    const karst_int3 voxels[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {1, 1, 1}};
    write_vox("model.vox", (karst_int3){2, 2, 2}, voxels, COUNT_OF(voxels));
    return 0;
}

int leave_folder(void **state) {
    assert_int_equal(chdir("/"), 0);
    run_ok("rm -r '%s'", (char *)*state);
    free(*state);
    return 0;
}

void assert_folder_holds(const char *names) {
    const outcome listing = run_ok("LC_ALL=C ls -A");
    assert_string_equal(listing.out, names);
}

json_t *json_of(const outcome *result) {
    json_error_t error;
    json_t *value = json_loads(result->out, 0, &error);
    if (!value) {
        fail_msg("%s in: %s", error.text, result->out);
    }
    return value;
}

double number_of(const outcome *result, const char *key) {
    json_t *object = json_of(result);
    double number = 0;
    assert_int_equal(json_unpack(object, "{sF}", key, &number), 0);
    json_decref(object);
    return number;
}
