// Reading the fields of a .vox chunk without ever leaving it.
#ifndef KARST_IO_VOX_CURSOR_H
#define KARST_IO_VOX_CURSOR_H

#include "io/vox/document.h"

#include <string.h>

// Reading past the end gives zeros and sets `overrun`, so that one check covers a whole chunk.
typedef struct cursor {
    const uint8_t *next;
    size_t left;
    bool overrun;
} cursor;

// Splits off the next `size` bytes.
static inline cursor take_bytes(cursor *from, uint64_t size) {
    if (size > from->left) {
        *from = (cursor){from->next, 0, true};
        return *from;
    }
    const cursor taken = {from->next, (size_t)size, false};
    from->next += size;
    from->left -= (size_t)size;
    return taken;
}

static inline uint32_t take_count(cursor *from) {
    const cursor word = take_bytes(from, sizeof(uint32_t));
    return word.overrun ? 0 : vox_word(word.next);
}

static inline int32_t take_integer(cursor *from) {
    return (int32_t)take_count(from);
}

static inline cursor take_string(cursor *from) {
    return take_bytes(from, take_count(from));
}

static inline bool text_is(cursor text, const char *expected) {
    return text.left == strlen(expected) && memcmp(text.next, expected, text.left) == 0;
}

#endif
