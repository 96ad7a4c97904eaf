// Reads the values of options. Each reader takes all of the text or none of it.
#ifndef APP_VALUES_H
#define APP_VALUES_H

#include "karst/base.h"

// How a value is spelt: `count` numbers from `least` to `most`, with a separator between them.
typedef struct number_format {
    int count;
    char separator; // In lower case; either case is taken.
    bool whole;
    double least, most;
} number_format;

// Fills `format->count` numbers, or fails with WRONG_USAGE and says what `option` takes.
karst_result values_read(const char *option, const char *text, const number_format *format,
                         double *numbers, karst_error *error);

#endif
