#include "io/save/terrain/fields.h"

#include "base/result.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct phrase {
    char text[96];
} phrase;

static void report_damage(walker *walk, const char *what) {
    walk->result = FAIL(walk->error, KARST_ERROR_FORMAT, "its record \"%s\" %s", walk->part, what);
}

static bool is_comparing(const walker *walk) {
    return walk->mode == WALK_COMPARE && !walk->is_lenient;
}

static void report_difference(walker *walk, const char *name, phrase saved, phrase asked) {
    phrase owner = {""};
    if (walk->entry.noun) {
        (void)snprintf(owner.text, sizeof owner.text, " of %s %u (%.31s)", walk->entry.noun,
                       walk->entry.index, walk->entry.name);
    }
    walk->result =
        FAIL(walk->error, KARST_ERROR_ARGUMENT,
             "the %s%s%s%s is %s in the file, but %s was asked for", walk->group ? walk->group : "",
             walk->group ? "." : "", name, owner.text, saved.text, asked.text);
}

// Writes `value`, or else gives the bits that are saved. After a failure it gives `value`.
static uint64_t exchange(walker *walk, uint64_t value, size_t width) {
    if (walk->result == KARST_OK && width > walk->size - walk->at) {
        report_damage(walk, "is cut short");
    }
    if (walk->result != KARST_OK) {
        return value;
    }
    const size_t at = walk->at;
    walk->at += width;
    if (walk->mode == WALK_WRITE) {
        store_little_endian(walk->written + at, value, width);
        return value;
    }
    return load_little_endian(walk->bytes + at, width);
}

// In the fewest digits that tell a float from its neighbours.
static phrase number_in_words(double number, bool is_float) {
    phrase words;
    int digits = is_float ? 6 : 20;
    do {
        (void)snprintf(words.text, sizeof words.text, "%.*g", digits, number);
    } while (++digits <= 9 && strtof(words.text, NULL) != (float)number);
    return words;
}

// Gives whether the field is to be set to what is saved.
static bool settle(walker *walk, const char *name, double saved, double asked, bool is_float) {
    if (is_comparing(walk) && saved != asked) {
        report_difference(walk, name, number_in_words(saved, is_float),
                          number_in_words(asked, is_float));
    }
    return walk->mode == WALK_READ;
}

#define DEFINE_WHOLE_NUMBER(suffix, type)                                                          \
    void karst_walk_##suffix(walker *walk, const char *name, type(*value)) {                       \
        const type saved = (type)exchange(walk, (uint64_t)*value, sizeof saved);                   \
        if (settle(walk, name, (double)saved, (double)*value, false)) {                            \
            *value = saved;                                                                        \
        }                                                                                          \
    }

DEFINE_WHOLE_NUMBER(u8, uint8_t)
DEFINE_WHOLE_NUMBER(u16, uint16_t)
DEFINE_WHOLE_NUMBER(u32, uint32_t)
DEFINE_WHOLE_NUMBER(u64, uint64_t)
DEFINE_WHOLE_NUMBER(i32, int32_t)

void karst_walk_f32(walker *walk, const char *name, float *value) {
    const union {
        float number;
        uint32_t bits;
    } asked = {*value}, saved = {.bits = (uint32_t)exchange(walk, asked.bits, sizeof asked)};
    // The bits come first, so that a NaN in a field that is not used equals itself.
    if (saved.bits != asked.bits && settle(walk, name, saved.number, asked.number, true)) {
        *value = saved.number;
    }
}

void karst_walk_int3(walker *walk, const char *name, karst_int3 *value) {
    walk->group = name;
    karst_walk_i32(walk, "x", &value->x);
    karst_walk_i32(walk, "y", &value->y);
    karst_walk_i32(walk, "z", &value->z);
    walk->group = NULL;
}

void karst_walk_rgba(walker *walk, karst_rgba *value) {
    karst_walk_u8(walk, "red", &value->r);
    karst_walk_u8(walk, "green", &value->g);
    karst_walk_u8(walk, "blue", &value->b);
    karst_walk_u8(walk, "alpha", &value->a);
}

void karst_walk_count(walker *walk, const char *name, uint32_t *value, uint32_t most) {
    karst_walk_u32(walk, name, value);
    if (walk->mode == WALK_READ && *value > most) {
        walk->result = FAIL(walk->error, KARST_ERROR_FORMAT,
                            "its record \"%s\" gives the %s as %u, and the limit is %u", walk->part,
                            name, *value, most);
        *value = 0;
    }
}

static phrase quoted(const char *text) {
    phrase words;
    (void)snprintf(words.text, sizeof words.text, "\"%.90s\"", text);
    return words;
}

void karst_walk_text(walker *walk, const char *name, char *text, size_t capacity) {
    char saved[UINT8_MAX + 1] = "";
    const size_t length = (uint8_t)exchange(walk, strlen(text), 1);
    for (size_t i = 0; i < length && i < capacity; i++) {
        saved[i] = (char)exchange(walk, (uint8_t)text[i], 1);
    }
    if (walk->result != KARST_OK) {
        return;
    }
    if (length >= capacity || strlen(saved) != length) {
        report_damage(walk, "has a name that is too long or holds a zero");
    } else if (walk->mode == WALK_READ) {
        memcpy(text, saved, capacity);
    } else if (is_comparing(walk) && strcmp(saved, text) != 0) {
        report_difference(walk, name, quoted(saved), quoted(text));
    }
}

static karst_result write_fields(shelf *from, layout form, const void *item, size_t *size,
                                 karst_error *error) {
    walker walk = {WALK_WRITE, form.name, from->scratch, .size = FIELDS_LIMIT, .error = error};
    form.walk(&walk, (void *)item);
    *size = walk.at;
    return walk.result;
}

karst_result karst_fields_put(shelf *from, layout form, const void *item, karst_error *error) {
    size_t size;
    TRY(write_fields(from, form, item, &size, error));
    return from->parts.put(from->parts.context, form.name, from->scratch, size, error);
}

karst_result karst_fields_get(shelf *from, layout form, void *item, karst_error *error) {
    walker walk = {WALK_READ, form.name, .error = error};
    TRY(karst_shelf_get(from, form.name, &walk.bytes, &walk.size, error));
    form.walk(&walk, item);
    if (walk.result == KARST_OK && walk.at != walk.size) {
        report_damage(&walk, "is too long");
    }
    return walk.result;
}

karst_result karst_fields_compare(shelf *from, layout form, const void *saved, const void *asked,
                                  karst_error *error) {
    walker walk = {WALK_COMPARE, form.name, .bytes = from->scratch, .error = error};
    TRY(write_fields(from, form, saved, &walk.size, error));
    form.walk(&walk, (void *)asked);
    return walk.result;
}

karst_result karst_shelf_get(shelf *from, const char *name, const uint8_t **bytes, size_t *size,
                             karst_error *error) {
    const void *found = NULL;
    TRY(from->parts.get(from->parts.context, name, &found, size, error));
    *bytes = found;
    return found ? KARST_OK : FAIL(error, KARST_ERROR_FORMAT, "its record \"%s\" is missing", name);
}

karst_result karst_as_damage(karst_result result, karst_error *error) {
    if (result >= 0 || result == KARST_ERROR_MEMORY) {
        return result;
    }
    return FAIL(error, KARST_ERROR_FORMAT, "its terrain is damaged: %s",
                error ? error->message : "");
}
