#include "edit/script.h"

#include "failure.h"
#include "names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0" // Text that is copied from a web page has them.
#define FARTHEST (KARST_COORDINATE_LIMIT - 1)
#define SHOWN(w) (int)((w).length < 40 ? (w).length : 40), (w).text // For %.*s.

#define VERB_ROW(verb, name, operands, effect) {name, operands},
static const struct { const char *name, *operands; } verbs[] = {FOR_EACH_VERB(VERB_ROW){0}};

static const char *verb_name(int row) {
    return verbs[row].name;
}

static word word_of(const char *text) {
    return (word){text, strlen(text)};
}

static void skip(word *rest, size_t count) {
    *rest = (word){rest->text + count, rest->length - count};
}

static bool starts_with(word w, const char *text) {
    return w.length >= strlen(text) && memcmp(w.text, text, strlen(text)) == 0;
}

// The bytes of the blank at the front, or 0.
static size_t blank_at(word w) {
    if (starts_with(w, NO_BREAK_SPACE)) {
        return strlen(NO_BREAK_SPACE);
    }
    return w.length > 0 && (*w.text == ' ' || (*w.text >= '\t' && *w.text <= '\r'));
}

// Takes a word, or what stands between double quotes, off the front. False at a comment or the end.
static bool take_word(word *rest, word *out) {
    while (blank_at(*rest)) {
        skip(rest, blank_at(*rest));
    }
    if (rest->length == 0 || *rest->text == '#') {
        return false;
    }
    const char *closing = *rest->text == '"' ? memchr(rest->text + 1, '"', rest->length - 1) : NULL;
    if (closing) {
        *out = (word){rest->text + 1, (size_t)(closing - rest->text) - 1};
        skip(rest, out->length + 2);
        return true;
    }
    *out = (word){rest->text, 0};
    while (rest->length > 0 && !blank_at(*rest) && *rest->text != '#') {
        out->length++;
        skip(rest, 1);
    }
    return true;
}

// NaN unless the word is a decimal number.
static double number_in(word w) {
    char text[40] = "";
    if (w.length == 0 || w.length >= sizeof text) {
        return NAN;
    }
    memcpy(text, w.text, w.length);
    char *end;
    const long whole = strtol(text, &end, 10); // Several times as fast as strtod.
    if (*end == '\0' && w.length < 10) {
        return (double)whole;
    }
    const double number = strtod(text, &end);
    return *end == '\0' && !strpbrk(text, "xX") ? number : NAN;
}

typedef struct range {
    double least, most;
    bool is_whole;
} range;

static bool is_in(range allowed, double number) {
    return number >= allowed.least && number <= allowed.most &&
           (!allowed.is_whole || number == floor(number));
}

static karst_result read_number(word operand, word given, range allowed, double *number,
                                karst_error *error) {
    *number = number_in(given);
    if (is_in(allowed, *number)) {
        return KARST_OK;
    }
    return karst_fail(error, KARST_ERROR_FORMAT,
                      "%.*s must be a %snumber from %.10g to %.10g, not '%.*s'", SHOWN(operand),
                      allowed.is_whole ? "whole " : "", allowed.least, allowed.most, SHOWN(given));
}

// `named` is what the word names, or -1 if it has to be a number.
static karst_result read_kind(word given, int named, uint32_t count, const char *noun,
                              uint8_t *kind, karst_error *error) {
    const double number = named >= 0 ? named : number_in(given);
    if (!is_in((range){0, count - 1, true}, number)) {
        return karst_fail(error, KARST_ERROR_FORMAT, "this world has no %s called '%.*s'", noun,
                          SHOWN(given));
    }
    *kind = (uint8_t)number;
    return KARST_OK;
}

typedef struct reading {
    const stock *supplies;
    instruction *out;
    double *coordinate; // The next to be read.
} reading;

static bool is_called(word operand, const char *name) {
    return names_match(name, operand.text, operand.length);
}

static karst_result read_operand(reading *r, word operand, word given, karst_error *error) {
    instruction *out = r->out;
    if (operand.length <= 2) {
        const bool has_radius = strstr(verbs[out->verb].operands, "RADIUS");
        const range allowed = {-KARST_COORDINATE_LIMIT, FARTHEST, !has_radius};
        return read_number(operand, given, allowed, r->coordinate++, error);
    }
    if (is_called(operand, "BLOCK")) {
        return read_kind(given, stock_block_named(r->supplies, given.text, given.length),
                         r->supplies->blocks.count, "block", &out->kind, error);
    }
    if (is_called(operand, "MATERIAL")) {
        return read_kind(given, stock_material_named(r->supplies, given.text, given.length),
                         KARST_MATERIAL_LIMIT, "material", &out->kind, error);
    }
    if (is_called(operand, "RADIUS")) {
        return read_number(operand, given, (range){0, FARTHEST, false}, &out->radius, error);
    }
    if (is_called(operand, "STRENGTH")) {
        return read_number(operand, given, (range){0, 1, false}, &out->strength, error);
    }
    if (is_called(operand, "ROTATION")) {
        const range allowed = {0, KARST_ROTATION_COUNT - 1, true};
        return read_number(operand, given, allowed, &out->rotation, error);
    }
    if (is_called(operand, "DENSITY")) {
        return read_number(operand, given, (range){0, UINT8_MAX, true}, &out->density, error);
    }
    if (starts_with(given, "\"")) {
        return karst_fail(error, KARST_ERROR_FORMAT, "%.*s has no closing quote", SHOWN(given));
    }
    out->file = given;
    return KARST_OK;
}

static karst_result read_operands(word rest, const stock *supplies, instruction *out,
                                  karst_error *error) {
    const char *name = verbs[out->verb].name, *usage = verbs[out->verb].operands;
    reading r = {supplies, out, out->coordinates};
    word wanted = word_of(usage), operand, given;
    while (take_word(&wanted, &operand)) {
        const bool is_optional = *operand.text == '[';
        if (take_word(&rest, &given)) {
            const word bare = is_optional ? (word){operand.text + 1, operand.length - 2} : operand;
            TRY(read_operand(&r, bare, given, error));
        } else if (!is_optional) {
            return karst_fail(error, KARST_ERROR_FORMAT, "%.*s is missing: %s takes %s",
                              SHOWN(operand), name, usage);
        }
    }
    if (take_word(&rest, &given)) {
        return karst_fail(error, KARST_ERROR_FORMAT, "'%.*s' is too much: %s takes %s",
                          SHOWN(given), name, *usage ? usage : "nothing");
    }
    return KARST_OK;
}

karst_result script_parse(const char *line, size_t length, const stock *supplies, instruction *out,
                          karst_error *error) {
    *out = (instruction){.verb = VERB_NONE, .strength = 1};
    if (memchr(line, '\0', length)) {
        return karst_fail(error, KARST_ERROR_FORMAT,
                          "it has a zero byte: a script must be text, in UTF-8 or UTF-16");
    }
    word rest = {line, length}, first;
    // Files that were joined have a mark on later lines too.
    if (starts_with(rest, BYTE_ORDER_MARK)) {
        skip(&rest, strlen(BYTE_ORDER_MARK));
    }
    if (!take_word(&rest, &first)) {
        return KARST_OK;
    }
    for (int row = 0; verb_name(row); row++) {
        if (is_called(first, verb_name(row))) {
            out->verb = (verb)row;
            return read_operands(rest, supplies, out, error);
        }
    }
    return karst_fail(error, KARST_ERROR_FORMAT, "'%.*s' is not %s", SHOWN(first),
                      names_list(verb_name).text);
}

// The voxels at two corners, and all between them.
static karst_box box_between(karst_vec3 a, karst_vec3 b) {
    return (karst_box){
        karst_voxel_at((karst_vec3){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)}),
        {(int32_t)fmax(a.x, b.x) + 1, (int32_t)fmax(a.y, b.y) + 1, (int32_t)fmax(a.z, b.z) + 1}};
}

static karst_edit first_edit(const instruction *what, const karst_model *model,
                             const karst_ground *sample) {
    const double *c = what->coordinates;
    const karst_vec3 at = {c[0], c[1], c[2]}, other = {c[3], c[4], c[5]}, up = {0, 1, 0};
    const karst_shape ball = karst_shape_sphere(at, what->radius);
    const uint8_t kind = what->kind;
    const float strength = (float)what->strength;
    switch (what->verb) {
    case VERB_SET: return karst_edit_fill(karst_shape_voxels(box_between(at, at)), kind);
    case VERB_BOX: return karst_edit_fill(karst_shape_voxels(box_between(at, other)), kind);
    case VERB_CAPSULE: return karst_edit_fill(karst_shape_capsule(at, other, what->radius), kind);
    case VERB_STAMP:
        return karst_edit_stamp(model, karst_voxel_at(at), (uint32_t)what->rotation, NULL);
    case VERB_DIG: return karst_edit_dig(ball);
    case VERB_ADD: return karst_edit_add(ball, kind);
    case VERB_PAINT: return karst_edit_paint(ball, kind);
    case VERB_SMOOTH: return karst_edit_smooth(ball, strength);
    case VERB_FLATTEN: return karst_edit_flatten(ball, at, up, strength, kind);
    case VERB_GROUND: return karst_edit_write_ground(box_between(at, at), sample);
    default: return karst_edit_fill(ball, kind);
    }
}

void script_make_edits(const instruction *what, const karst_model *model, edit_list *out) {
    out->sample = karst_ground_of((uint8_t)what->density, what->kind);
    out->edits[0] = first_edit(what, model, &out->sample);
    out->count = 1;
    if (what->verb == VERB_DIG) {
        out->edits[out->count++] = karst_edit_fill(out->edits[0].shape, KARST_AIR);
    }
}
