// Filling and writing blocks, and counting those that an edit replaces.
#include "base/coordinates.h"
#include "base/simd/byte_rows.h"
#include "base/simd/words.h"
#include "voxel/edits/kinds.h"
#include "voxel/edits/shape.h"

// Fills those from `first` up to `end` of a row's blocks.
ALWAYS_INLINE void fill_row(const karst_block *restrict before, karst_block *restrict changes,
                            int32_t first, int32_t end, karst_block block) {
    for (int32_t x = first; x < end; x++) {
        changes[x] = before[x] ^ block;
    }
}

static void fill(const karst_shape *shape, karst_block block, karst_box piece,
                 const karst_block *before, karst_block *changes) {
    const extent space = extent_of(shape, 0);
    const karst_box part = box_intersection(centres_in(space), piece);
    if (shape->kind == KARST_SHAPE_BOX && box_encloses(part, piece)) {
        fill_row(before, changes, 0, (int32_t)box_volume(piece), block);
        return;
    }
    memset(changes, 0, box_volume(piece));
    for (int32_t y = part.min.y; y < part.max.y; y++) {
        for (int32_t z = part.min.z; z < part.max.z; z++) {
            const interval chord = shape->kind == KARST_SHAPE_BOX
                                       ? space.x
                                       : karst_capsule_chord(shape, y + 0.5, z + 0.5);
            const size_t row = box_index(piece, (karst_int3){piece.min.x, y, z});
            const int32_t first = clamp_i32(first_centre(chord), piece.min.x, piece.max.x);
            const int32_t end = clamp_i32(end_of_centres(chord), piece.min.x, piece.max.x);
            fill_row(before + row, changes + row, first - piece.min.x, end - piece.min.x, block);
        }
    }
}

static void write_array(const karst_block *blocks, karst_box box, karst_box piece,
                        const karst_block *restrict before, karst_block *restrict changes) {
    const int32_t width = box_size(piece).x;
    for (int32_t y = piece.min.y; y < piece.max.y; y++) {
        for (int32_t z = piece.min.z; z < piece.max.z; z++) {
            const karst_block *row = blocks + box_index(box, (karst_int3){piece.min.x, y, z});
            for (int32_t x = 0; x < width; x++) {
                *changes++ = *before++ ^ row[x];
            }
        }
    }
}

void KERNEL(set_blocks)(const recipe *prepared, karst_box piece, const karst_block *before,
                        karst_block *changes) {
    const karst_edit *edit = &prepared->edit;
    if (edit->kind == KARST_EDIT_FILL) {
        fill(&edit->shape, edit->block, piece, before, changes);
    } else {
        write_array(edit->blocks, edit->box, piece, before, changes);
    }
}

karst_block KERNEL(highest_block)(const karst_block *blocks, size_t count) {
    karst_block highest = 0;
    for (size_t i = 0; i < count; i++) {
        highest = blocks[i] > highest ? blocks[i] : highest;
    }
    return highest;
}

void KERNEL(count_replaced)(const karst_block *before, const karst_block *changes, size_t count,
                            uint32_t *replaced) {
    size_t at = 0;
    for (; at + LANES_8 <= count; at += LANES_8) {
        const vu8 blocks = load_u8(before + at);
        // A vector holds few types, so each is counted all at once.
        uint64_t left = top_bits_i8((blocks != KARST_AIR) & (load_u8(changes + at) != 0));
        while (left) {
            const karst_block block = before[at + lowest_bit_or_any(left)];
            const uint64_t same = left & equal_bits_u8(blocks, splat_u8(block));
            replaced[block] += (uint32_t)count_bits(same);
            left ^= same;
        }
    }
    for (; at < count; at++) {
        replaced[before[at]] += changes[at] && before[at] != KARST_AIR;
    }
}
