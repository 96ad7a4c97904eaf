// A fresh, empty working folder for each test.
#ifndef IO_SUPPORT_FOLDER_H
#define IO_SUPPORT_FOLDER_H

#include "support/test.h"

// Lists a test that runs in a folder of its own.
#define TEST_IN_FOLDER(name) cmocka_unit_test_setup_teardown(name, enter_folder, remove_folder)

int enter_folder(void **state);
int remove_folder(void **state);

// How many entries the folder has, hidden ones included.
int count_files(void);

void write_file(const char *path, const void *bytes, size_t size);

// The contents, followed by a zero. Release them with free.
char *read_file(const char *path, size_t *size);

void assert_file_says(const char *path, const char *text);

// Makes every write past `size` bytes into a file fail, as on a full disk, until it is lifted.
void limit_file_size(size_t size);
void lift_file_size_limit(void);

#endif
