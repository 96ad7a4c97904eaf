// Cutting UTF-8 short.
#ifndef KARST_BASE_TEXT_H
#define KARST_BASE_TEXT_H

#include <string.h>

// The length of the longest start of `text` that has whole characters and at most `most` bytes.
static inline size_t text_length_within(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) { // Continues a character.
        length--;
    }
    return length;
}

#endif
