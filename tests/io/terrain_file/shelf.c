#include "shelf.h"

#include <stdio.h>

test_string *find_string(test_save *save, const char *name) {
    for (size_t index = 0; index < save->count; index++) {
        if (strcmp(save->strings[index].name, name) == 0) {
            return &save->strings[index];
        }
    }
    return NULL;
}

void set_string(test_save *save, const char *name, const void *bytes, size_t size) {
    test_string *string = find_string(save, name);
    if (!string) {
        assert_true(save->count < COUNT_OF(save->strings));
        string = &save->strings[save->count++];
        (void)snprintf(string->name, sizeof string->name, "%s", name);
    }
    uint8_t *copy = size ? memcpy(test_memory(size), bytes, size) : NULL;
    free(string->bytes);
    string->bytes = copy;
    string->size = size;
}

static karst_result count_call(test_save *save, karst_error *error) {
    return ++save->calls == save->failing_call
               ? karst_fail(error, KARST_ERROR_SYSTEM, "the disk has failed")
               : KARST_OK;
}

static karst_result put(void *context, const char *name, const void *bytes, size_t size,
                        karst_error *error) {
    test_save *save = context;
    assert_in_range(size, 1, TERRAIN_PART_LIMIT);
    save->puts++;
    set_string(save, name, bytes, size);
    return count_call(save, error);
}

static karst_result get(void *context, const char *name, const void **bytes, size_t *size,
                        karst_error *error) {
    const test_string *string = find_string(context, name);
    *bytes = string ? string->bytes : NULL;
    *size = string ? string->size : 0;
    return count_call(context, error);
}

static karst_result take_up(test_save *save, karst_result result, const karst_world_desc *world) {
    assert_int_equal(save->terrain != NULL, result == KARST_OK);
    if (save->terrain) {
        save->info = karst_saved_terrain_info(save->terrain);
    }
    if (save->terrain && world) {
        save->world = *world;
        karst_saved_terrain_apply(save->terrain, &save->world);
    }
    return result;
}

void close_save(test_save *save) {
    karst_saved_terrain_destroy(save->terrain);
    save->terrain = NULL;
    save->calls = save->puts = 0;
}

karst_result create_save(test_save *save, const karst_world_desc *world) {
    close_save(save);
    const terrain_parts parts = {put, get, save};
    return take_up(
        save, karst_saved_terrain_create(&parts, &save->desc, world, &save->terrain, &save->error),
        world);
}

karst_result open_save(test_save *save, karst_save_access access, const karst_world_desc *world) {
    close_save(save);
    save->desc.access = access;
    const terrain_parts parts = {put, get, save};
    const karst_result result =
        karst_saved_terrain_open(&parts, &save->desc, world, &save->terrain, &save->error);
    assert_true(!save->puts || (result == KARST_OK && access != KARST_SAVE_READ));
    return take_up(save, result, world);
}

karst_result reopen_save(test_save *save) {
    const karst_world_desc world = karst_world_defaults();
    return open_save(save, KARST_SAVE_OPEN, &world);
}

void discard_save(test_save *save) {
    close_save(save);
    for (size_t index = 0; index < save->count; index++) {
        free(save->strings[index].bytes);
    }
    memset(save, 0, sizeof *save);
}
