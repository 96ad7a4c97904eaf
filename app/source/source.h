// Where terrain comes from: a file, or else a generator. Each kind is a row of the table in
// source.c.
#ifndef APP_SOURCE_SOURCE_H
#define APP_SOURCE_SOURCE_H

#include "karst/karst.h"
#include "options.h"

#include <jansson.h>

typedef struct source_kind source_kind;

typedef struct source {
    const source_kind *kind;
    void *state;  // The kind's own.
    json_t *name; // The path or the generator's name, made valid UTF-8.
    karst_generator generator;
    karst_moved_desc moved; // The generator may point to it, so a source must stay where it is.
    uint32_t layer;         // The KARST_LAYER_* that it fills.
    float iso;
    karst_palette palette;
    const karst_block_table *blocks;
    const uint8_t *colours_used; // Of a model, as in karst_model_info; otherwise NULL.
    karst_box map;
    karst_box subject;  // The part of a finite map that is worth looking at, which may be empty.
    char why_empty[96]; // For the message if it is.
    bool finite;
    bool has_biomes;
    bool landscape; // It is ground to stand on, rather than an object to go round.
} source;

struct source_kind {
    const char *extension;
    const char *noun;
    option_set takes; // Of SOURCE_OPTIONS.

    // Its values are solid or not by --iso, in either layer, and it is smooth by default.
    bool holds_densities;

    // Fills in a source, whose layer is chosen. If it sets `state`, `close` follows, even after a
    // failure.
    karst_result (*open)(const options *opts, source *out, karst_error *error);
    void (*close)(void *state);
    // A new object with what `karst info` says of a file, or NULL if memory runs out.
    json_t *(*describe)(const void *state);
};

// The extensions of the files that can be read, as a name_table.
const char *source_extension(int row);

karst_result source_open(const options *opts, source *out, karst_error *error);
void source_close(source *terrain);

static inline const char *source_name(const source *terrain) {
    return json_string_value(terrain->name);
}

// A box with its lowest corner at --origin. Fails if it would pass the limit of coordinates.
karst_result source_box_at_origin(const options *opts, karst_int3 size, karst_box *box,
                                  karst_error *error);

#endif
