// The part of a save file that regenerates its terrain, as named strings of bytes. Their format is
// in docs/save-terrain.md. Messages have no path in front.
#ifndef KARST_IO_SAVE_TERRAIN_TERRAIN_H
#define KARST_IO_SAVE_TERRAIN_TERRAIN_H

#include "karst/save_file.h"

enum { TERRAIN_PART_LIMIT = 4 << 20 }; // Bytes in one string.

// Where the strings are kept. Names are short and ASCII, and no string is empty.
typedef struct terrain_parts {
    // Adds a string, or replaces the one of that name.
    karst_result (*put)(void *context, const char *name, const void *bytes, size_t size,
                        karst_error *error);
    // Gives a string that lasts until the next call, or NULL if there is none of that name. Fails
    // with KARST_ERROR_FORMAT for one that is damaged or longer than TERRAIN_PART_LIMIT.
    karst_result (*get)(void *context, const char *name, const void **bytes, size_t *size,
                        karst_error *error);
    void *context;
} terrain_parts;

typedef struct saved_terrain saved_terrain;

// For a new file: puts the terrain of `world`, then gets it back as a copy of its own. Terrain
// that cannot be saved is refused before the first put. No argument but `error` may be NULL.
karst_result karst_saved_terrain_create(const terrain_parts *parts, const karst_save_desc *desc,
                                        const karst_world_desc *world, saved_terrain **terrain,
                                        karst_error *error);

// For an existing file, by the rules of `desc->access`. `world` may be NULL. It puts only as
// its last step, when the blocks or the palette have been updated, and never for KARST_SAVE_READ.
karst_result karst_saved_terrain_open(const terrain_parts *parts, const karst_save_desc *desc,
                                      const karst_world_desc *world, saved_terrain **terrain,
                                      karst_error *error);

// Accepts NULL.
void karst_saved_terrain_destroy(saved_terrain *terrain);

// All but `format` and `is_new`, which are 0. What it points to lasts as long as `terrain`.
karst_save_info karst_saved_terrain_info(const saved_terrain *terrain);

// Sets the generator, blocks, iso level and map of the `world` that `terrain` was made with.
void karst_saved_terrain_apply(const saved_terrain *terrain, karst_world_desc *world);

// Refuses a world in which the stored chunks would mean something else. Its table is not NULL.
karst_result karst_saved_terrain_match(const saved_terrain *terrain, const karst_world_desc *world,
                                       karst_error *error);

#endif
