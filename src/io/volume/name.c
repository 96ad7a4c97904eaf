// Letters and digits are told apart here, since <ctype.h> follows the host's locale.
#include "io/volume/name.h"

#include "base/coordinates.h"
#include "base/memory.h"
#include "io/system/system.h"

#include <math.h>
#include <strings.h>

static const char *name_of(const char *path) {
    return path + karst_system_folder_length(path);
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool is_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

// Moves `text` past a number, which is 0 if there is none.
static int32_t read_number(const char **text) {
    int64_t number = 0;
    for (; is_digit(**text); ++*text) {
        number = number * 10 + (**text - '0');
        number = number < INT32_MAX ? number : INT32_MAX;
    }
    return (int32_t)number;
}

// Moves `text` past numbers with an x between them, and gives the first three and their count.
static int read_product(const char **text, int32_t factors[3]) {
    for (int count = 1;; count++, ++*text) {
        const int32_t factor = read_number(text);
        if (count <= 3) {
            factors[count - 1] = factor;
        }
        if ((**text != 'x' && **text != 'X') || !is_digit((*text)[1])) {
            return count;
        }
    }
}

// Moves `text` past the next size, if there is one.
static bool read_size(const char **text, karst_int3 *size) {
    while (**text) {
        int32_t sides[3];
        if (!is_digit(**text)) {
            ++*text;
        } else if (read_product(text, sides) == 3 && sides[0] && sides[1] && sides[2]) {
            *size = (karst_int3){sides[0], sides[1], sides[2]};
            return true;
        }
    }
    return false;
}

// How many times too large or too small a size is.
static double misfit_of(karst_int3 size, uint64_t voxels) {
    const double ratio = (double)size.x * size.y * size.z / fmax((double)voxels, 1);
    return fmax(ratio, 1 / ratio);
}

named_size karst_size_in_name(const char *path, uint64_t voxels) {
    named_size found = {0};
    double least = INFINITY;
    karst_int3 size;
    for (const char *text = name_of(path); read_size(&text, &size);) {
        const double misfit = misfit_of(size, voxels);
        if (misfit < least) {
            found = (named_size){.nearest = size};
            least = misfit;
        } else if (misfit == least && !int3_equal(size, found.nearest)) {
            found.rival = size;
        }
    }
    return found;
}

const char *karst_other_type_in_name(const char *path) {
    static const char *const types[] = {"int8",   "uint16", "int16",   "uint32",  "int32",
                                        "uint64", "int64",  "float16", "float32", "float64"};
    const char *name = name_of(path);
    for (const char *text = name; *text; text++) {
        if (text > name && is_letter(text[-1])) {
            continue;
        }
        for (size_t index = 0; index < COUNT_OF(types); index++) {
            const size_t length = strlen(types[index]);
            if (strncasecmp(text, types[index], length) == 0 && !is_digit(text[length])) {
                return types[index];
            }
        }
    }
    return NULL;
}
