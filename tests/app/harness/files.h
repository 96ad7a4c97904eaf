// The files that tests of the command make and read.
#ifndef HARNESS_FILES_H
#define HARNESS_FILES_H

#include "harness/process.h"

#include <jansson.h>

// A test that runs in a new folder. That holds only model.vox, whose four voxels are
// (-1, -1, 0), (0, -1, 0), (0, 0, 0) and (0, 0, -1), all pure red.
#define FOLDER_TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

// Writes a red model. Its voxels are X, Y and Z as MagicaVoxel has them, with Z up.
void write_vox(const char *path, karst_int3 size, const karst_int3 *voxels, uint32_t count);

// Checks the names in the folder, hidden ones too: sorted, each followed by a line break.
void assert_folder_holds(const char *names);

// The JSON on standard output, which must hold nothing else. Release it with json_decref.
json_t *json_of(const outcome *result);

// A number in the JSON object on standard output.
double number_of(const outcome *result, const char *key);

#endif
