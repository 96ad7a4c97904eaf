// Numbers as text, since printf would take most of an export's time and follows the host's locale.
// Each function gives the place after its text, and may spoil the six bytes from there.
#ifndef KARST_IO_EXPORT_DECIMALS_H
#define KARST_IO_EXPORT_DECIMALS_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { THOUSAND = 1000, MILLION = THOUSAND * THOUSAND };

typedef struct triple {
    char digits[3];
    uint8_t length;
} triple;

// Each number under a thousand.
typedef struct digit_tables {
    triple bare[THOUSAND];
    triple padded[THOUSAND]; // With leading zeros. The length leaves out the trailing ones.
} digit_tables;

static inline void fill_digit_tables(digit_tables *tables) {
    for (int n = 0; n < THOUSAND; n++) {
        triple *padded = &tables->padded[n], *bare = &tables->bare[n];
        *padded = (triple){{(char)('0' + n / 100), (char)('0' + n / 10 % 10), (char)('0' + n % 10)},
                           (uint8_t)((n > 0) + (n % 100 > 0) + (n % 10 > 0))};
        *bare = (triple){.length = (uint8_t)(1 + (n >= 10) + (n >= 100))};
        memcpy(bare->digits, padded->digits + 3 - bare->length, bare->length);
    }
}

static inline char *put_triple(char *at, const triple *text, size_t length) {
    memcpy(at, text, sizeof *text);
    return at + length;
}

static inline char *put_six_digits(const digit_tables *tables, char *at, uint32_t number) {
    at = put_triple(at, &tables->padded[number / THOUSAND], 3);
    return put_triple(at, &tables->padded[number % THOUSAND], 3);
}

static inline char *put_under_a_million(const digit_tables *tables, char *at, uint32_t number) {
    if (number < THOUSAND) {
        return put_triple(at, &tables->bare[number], tables->bare[number].length);
    }
    const triple *thousands = &tables->bare[number / THOUSAND];
    at = put_triple(at, thousands, thousands->length);
    return put_triple(at, &tables->padded[number % THOUSAND], 3);
}

static inline char *put_whole(const digit_tables *tables, char *at, uint32_t number) {
    if (number < MILLION) {
        return put_under_a_million(tables, at, number);
    }
    at = put_under_a_million(tables, at, number / MILLION);
    return put_six_digits(tables, at, number % MILLION);
}

// Writes a point, then 1 to 999,999 millionths with no trailing zeros.
static inline char *put_fraction(const digit_tables *tables, char *at, uint32_t millionths) {
    *at++ = '.';
    put_six_digits(tables, at, millionths);
    return millionths % THOUSAND ? at + 3 + tables->padded[millionths % THOUSAND].length
                                 : at + tables->padded[millionths / THOUSAND].length;
}

// Writes a space, then `millionths` as a decimal with no trailing zeros.
static inline char *put_decimal(const digit_tables *tables, char *at, int64_t millionths) {
    *at++ = ' ';
    *at = '-';
    at += millionths < 0;
    const uint64_t magnitude = (uint64_t)llabs(millionths);
    uint32_t fraction = (uint32_t)magnitude;
    if (magnitude < MILLION) { // As nearly all the parts of normals are.
        *at++ = '0';
    } else {
        at = put_whole(tables, at, (uint32_t)(magnitude / MILLION));
        fraction = (uint32_t)(magnitude % MILLION);
    }
    return fraction ? put_fraction(tables, at, fraction) : at;
}

#endif
