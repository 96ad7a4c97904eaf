// A run of bytes of any known length, kept as the strings "name/0", "name/1" and so on.
#ifndef KARST_IO_SAVE_TERRAIN_PIECES_H
#define KARST_IO_SAVE_TERRAIN_PIECES_H

#include "io/save/terrain/fields.h"

// Set the first three fields. Nothing else may use the shelf while a run is being read.
typedef struct piece_run {
    shelf *from;
    const char *name;
    uint64_t length;
    uint64_t at;
    uint8_t *gathered;    // The piece being written.
    const uint8_t *piece; // The piece being read.
} piece_run;

// Has `write` give all of the bytes to karst_pieces_write.
karst_result karst_pieces_put(piece_run run,
                              karst_result (*write)(piece_run *run, const void *item,
                                                    karst_error *error),
                              const void *item, karst_error *error);

karst_result karst_pieces_write(piece_run *run, const void *bytes, size_t size, karst_error *error);

// Fails unless the last piece is there, so that a false length is found before memory is taken.
karst_result karst_pieces_check(const piece_run *run, karst_error *error);

karst_result karst_pieces_read(piece_run *run, void *bytes, size_t size, karst_error *error);

#endif
