// Where terrain comes from: a file, or else a generator. Each kind is a row of the table in
// source.c.
#ifndef APP_SOURCE_SOURCE_H
#define APP_SOURCE_SOURCE_H

#include "karst/karst.h"
#include "karst/save_file.h"
#include "options.h"

#include <jansson.h>

typedef struct source_kind source_kind;
typedef struct saved_world saved_world;

// What a command does with a saved world.
typedef enum source_use {
    SOURCE_TO_READ,
    SOURCE_TO_CHANGE,
    SOURCE_TO_DESCRIBE, // The source then has only a name, a kind and a state.
} source_use;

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
    const uint8_t *colours_used;        // Of a model, as in karst_model_info; otherwise NULL.
    const karst_terrain_desc *settings; // NULL unless it is generated.
    const karst_biomes_desc *biomes;    // NULL unless that is by biomes.
    saved_world *saved;                 // NULL unless it is a saved world,
    karst_store store;                  // whose edits are here.
    karst_box changes; // What they have changed, as far as it has been looked into.
    karst_box map;
    karst_box subject;  // The part of a finite map that is worth looking at, which may be empty.
    char why_empty[96]; // For the message if it is.
    bool finite;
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
    // Fails if a file that could be described is damaged. It may be NULL.
    karst_result (*find_fault)(const void *state, karst_error *error);
};

// The extensions of the files that can be read, as a name_table.
const char *source_extension(int row);

// NULL for a path with another extension.
const source_kind *source_kind_of(const char *path);

karst_result source_open(const options *opts, source_use use, source *out, karst_error *error);

// The same, for a SOURCE that is not a saved world, and without regard to --save.
karst_result source_open_unsaved(const options *opts, source *out, karst_error *error);

void source_close(source *terrain);

karst_result source_set_name(source *terrain, const char *name, karst_error *error);

// The library's defaults, with the source's terrain and edits.
karst_world_desc source_describe_world(const source *terrain);

// A world with no threads, for what needs no viewer.
karst_result source_create_bare_world(const source *terrain, karst_world **world,
                                      karst_error *error);

// Tells on standard error of the damaged chunks that a world has newly met, if there are any.
bool source_report_damage(const source *terrain, karst_world *world);

static inline const char *source_name(const source *terrain) {
    return json_string_value(terrain->name);
}

// A box with its lowest corner at --origin. Fails if it would pass the limit of coordinates.
karst_result source_box_at_origin(const options *opts, karst_int3 size, karst_box *box,
                                  karst_error *error);

// The same, for --size, which must be given.
karst_result source_box_of_size(const options *opts, karst_box *box, karst_error *error);

// "from X,Y,Z to X,Y,Z", with both corners.
spelling words_for_box(karst_box box);

#endif
