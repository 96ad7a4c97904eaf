// One walk over a struct's fields writes them, reads them, or compares them with what was written.
#ifndef KARST_IO_SAVE_TERRAIN_FIELDS_H
#define KARST_IO_SAVE_TERRAIN_FIELDS_H

#include "io/save/terrain/terrain.h"

enum { FIELDS_LIMIT = 32 << 10 }; // Bytes in a string of fields.

// The terrain's strings, and memory to work on them.
typedef struct shelf {
    terrain_parts parts;
    karst_allocator allocator;
    uint8_t scratch[FIELDS_LIMIT];
} shelf;

typedef enum walk_mode { WALK_WRITE, WALK_READ, WALK_COMPARE } walk_mode;

// The entry of a table that fields belong to, for messages. All zeros for none.
typedef struct table_entry {
    const char *noun;
    uint32_t index;
    const char *name;
} table_entry;

// After its first failure it changes nothing more, so a walk need not look at results.
typedef struct walker {
    walk_mode mode;
    const char *part; // The string's name.
    uint8_t *written;
    const uint8_t *bytes;
    size_t size, at;
    table_entry entry;
    const char *group; // The struct that fields are in, for messages, or NULL.
    bool is_lenient;   // Comparing passes over differences.
    karst_result result;
    karst_error *error;
} walker;

// A string of fields. Its walk changes the item only when reading.
typedef struct layout {
    const char *name;
    void (*walk)(walker *walk, void *item);
} layout;

karst_result karst_fields_put(shelf *from, layout form, const void *item, karst_error *error);
karst_result karst_fields_get(shelf *from, layout form, void *item, karst_error *error);

// Fails with KARST_ERROR_ARGUMENT, naming the first field that differs and both its values.
karst_result karst_fields_compare(shelf *from, layout form, const void *saved, const void *asked,
                                  karst_error *error);

// Gets a string that must exist.
karst_result karst_shelf_get(shelf *from, const char *name, const uint8_t **bytes, size_t *size,
                             karst_error *error);

// Makes a failed check of what was read into KARST_ERROR_FORMAT. Passes other results on.
karst_result karst_as_damage(karst_result result, karst_error *error);

void karst_walk_u8(walker *walk, const char *name, uint8_t *value);
void karst_walk_u16(walker *walk, const char *name, uint16_t *value);
void karst_walk_u32(walker *walk, const char *name, uint32_t *value);
void karst_walk_u64(walker *walk, const char *name, uint64_t *value);
void karst_walk_i32(walker *walk, const char *name, int32_t *value);
void karst_walk_f32(walker *walk, const char *name, float *value);
void karst_walk_int3(walker *walk, const char *name, karst_int3 *value);
void karst_walk_rgba(walker *walk, karst_rgba *value);

// A u32 that is never read as more than `most`.
void karst_walk_count(walker *walk, const char *name, uint32_t *value, uint32_t most);

// `text` has room for `capacity` bytes, at most 256, with its terminating zero.
void karst_walk_text(walker *walk, const char *name, char *text, size_t capacity);

static inline void store_little_endian(uint8_t *bytes, uint64_t value, size_t width) {
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static inline uint64_t load_little_endian(const uint8_t *bytes, size_t width) {
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

#endif
