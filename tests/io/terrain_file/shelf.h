// The terrain's strings in memory, and a save that is nothing but them.
#ifndef IO_TERRAIN_FILE_SHELF_H
#define IO_TERRAIN_FILE_SHELF_H

#include "io/save/terrain/terrain.h"
#include "support/test.h"

typedef struct test_string {
    char name[32];
    uint8_t *bytes; // Of exactly its size, so that a sanitizer sees any read past its end.
    size_t size;
} test_string;

// Start from zeros.
typedef struct test_save {
    test_string strings[24];
    size_t count;
    size_t calls, failing_call; // That put or get fails, counting from 1; 0 is none.
    size_t puts;
    karst_save_desc desc;
    saved_terrain *terrain;
    karst_save_info info;
    karst_world_desc world; // As the last success left it.
    karst_error error;
} test_save;

karst_result create_save(test_save *save, const karst_world_desc *world);
karst_result open_save(test_save *save, karst_save_access access, const karst_world_desc *world);

// With KARST_SAVE_OPEN and the default world.
karst_result reopen_save(test_save *save);

// Keeps its strings.
void close_save(test_save *save);

// Leaves it all zeros.
void discard_save(test_save *save);

// NULL if there is none.
test_string *find_string(test_save *save, const char *name);
void set_string(test_save *save, const char *name, const void *bytes, size_t size);

#endif
