// Standard input as lines of UTF-8, whatever its line ends, and from UTF-16 too.
#ifndef APP_EDIT_LINES_H
#define APP_EDIT_LINES_H

#include "karst/base.h"

enum { LINE_LIMIT = 1 << 16, LINES_READ_SIZE = 1 << 16 }; // Bytes.

typedef enum encoding { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_LITTLE, ENCODING_BIG } encoding;

// Start with all zeros.
typedef struct lines {
    char text[LINE_LIMIT + 4]; // Without its end. There is room for one letter too many.
    size_t length;
    uint64_t number; // Of the lines given so far.
    bool is_whole;

    uint8_t bytes[LINES_READ_SIZE];
    size_t taken, size;
    bool has_ended;

    encoding form;
    uint32_t previous; // The last byte of UTF-8, or unit of UTF-16.
} lines;

// Takes the next line from what has been read. Gives KARST_NOT_READY if more must be read first,
// and KARST_DONE after the last.
karst_result lines_next(lines *in, karst_error *error);

// Reads what has arrived. Gives KARST_NOT_READY if nothing does in that time.
karst_result lines_read(lines *in, double seconds, karst_error *error);

#endif
