#include "io/save/terrain/pieces.h"

#include "base/memory.h"

#include <stdio.h>

enum { PIECE_SIZE = 4 << 20 }; // Part of the format.
_Static_assert((int)PIECE_SIZE <= (int)TERRAIN_PART_LIMIT, "a piece is one string");

// The piece that holds a byte.
typedef struct piece_place {
    size_t size, offset;
} piece_place;

static piece_place place_of(const piece_run *run, uint64_t at) {
    const uint64_t left = run->length - at / PIECE_SIZE * PIECE_SIZE;
    return (piece_place){.size = left < PIECE_SIZE ? (size_t)left : PIECE_SIZE,
                         .offset = at % PIECE_SIZE};
}

typedef struct piece_name {
    char text[32];
} piece_name;

static piece_name name_of(const piece_run *run, uint64_t at) {
    piece_name name;
    (void)snprintf(name.text, sizeof name.text, "%s/%u", run->name, (uint32_t)(at / PIECE_SIZE));
    return name;
}

static size_t share_of(piece_place place, size_t size) {
    return size < place.size - place.offset ? size : place.size - place.offset;
}

karst_result karst_pieces_put(piece_run run,
                              karst_result (*write)(piece_run *run, const void *item,
                                                    karst_error *error),
                              const void *item, karst_error *error) {
    run.gathered = memory_allocate(&run.from->allocator, place_of(&run, 0).size);
    const karst_result result = run.gathered ? write(&run, item, error) : out_of_memory(error);
    memory_release(&run.from->allocator, run.gathered);
    return result;
}

karst_result karst_pieces_write(piece_run *run, const void *bytes, size_t size,
                                karst_error *error) {
    const terrain_parts *parts = &run->from->parts;
    for (size_t done = 0; done < size;) {
        const piece_place place = place_of(run, run->at);
        const size_t share = share_of(place, size - done);
        memcpy(run->gathered + place.offset, (const uint8_t *)bytes + done, share);
        if (place.offset + share == place.size) {
            TRY(parts->put(parts->context, name_of(run, run->at).text, run->gathered, place.size,
                           error));
        }
        done += share;
        run->at += share;
    }
    return KARST_OK;
}

static karst_result get_piece(const piece_run *run, uint64_t at, const uint8_t **bytes,
                              karst_error *error) {
    const piece_place place = place_of(run, at);
    const piece_name name = name_of(run, at);
    size_t size;
    TRY(karst_shelf_get(run->from, name.text, bytes, &size, error));
    if (size != place.size) {
        return FAIL(error, KARST_ERROR_FORMAT, "its record \"%s\" is %s", name.text,
                    size < place.size ? "cut short" : "too long");
    }
    return KARST_OK;
}

karst_result karst_pieces_check(const piece_run *run, karst_error *error) {
    const uint8_t *last;
    return run->length > PIECE_SIZE ? get_piece(run, run->length - 1, &last, error) : KARST_OK;
}

karst_result karst_pieces_read(piece_run *run, void *bytes, size_t size, karst_error *error) {
    for (size_t done = 0; done < size;) {
        const piece_place place = place_of(run, run->at);
        if (place.offset == 0) {
            TRY(get_piece(run, run->at, &run->piece, error));
        }
        const size_t share = share_of(place, size - done);
        memcpy((uint8_t *)bytes + done, run->piece + place.offset, share);
        done += share;
        run->at += share;
    }
    return KARST_OK;
}
