// Encoding and decoding groups of 64 bytes.
#include "base/simd/packing.h"
#include "voxel/codec_groups.h"

static const uint8_t zeros[GROUP_BYTES];

ALWAYS_INLINE const uint8_t *prediction_of(const uint8_t *group, uint32_t source, size_t distance) {
    return source == FROM_ZEROS ? zeros : group - distance;
}

typedef struct guess {
    uint32_t source;
    uint64_t wrong; // The bytes that differ from the prediction.
} guess;

// The source that gets the fewest bytes wrong; of equals, the first.
ALWAYS_INLINE guess best_guess(const uint8_t *cells, size_t at, const grouping *groups) {
    const uint8_t *group = cells + at;
    guess best = {FROM_ZEROS, nonzero_in_row(group)};
#pragma GCC unroll 2
    for (uint32_t source = FROM_ROWS; source <= FROM_SLABS; source++) {
        if (groups->distances[source] <= at) {
            const uint64_t wrong = ~equal_in_rows(group, group - groups->distances[source]);
            const bool better = count_bits(wrong) < count_bits(best.wrong);
            best.source = better ? source : best.source;
            best.wrong = better ? wrong : best.wrong;
        }
    }
    return best;
}

// How many groups in a row equal their predictions, given that the first does.
ALWAYS_INLINE size_t run_length(const uint8_t *group, size_t available, uint32_t source,
                                size_t distance) {
    const size_t most = available < COUNT_MASK ? available : COUNT_MASK;
    size_t count = 1;
    for (; count < most; count++) {
        group += GROUP_BYTES;
        if (~equal_in_rows(group, prediction_of(group, source, distance))) {
            break;
        }
    }
    return count;
}

size_t KERNEL(encode_groups)(const uint8_t *cells, const grouping *groups, uint8_t *bytes) {
    const grouping own = *groups; // Stores of bytes cannot change a copy.
    uint8_t *next = bytes;
    uint8_t *open_token = NULL; // Of the groups just stored verbatim.
    for (size_t at = 0, count; at < own.grouped; at += count * GROUP_BYTES) {
        const uint8_t *group = cells + at;
        const guess best = best_guess(cells, at, &own);
        const size_t distance = own.distances[best.source];
        const uint8_t stored = nonzero_bytes(best.wrong);
        count = 1;
        if (!best.wrong) {
            count = run_length(group, (own.grouped - at) / GROUP_BYTES, best.source, distance);
            *next++ = (uint8_t)(best.source << SOURCE_SHIFT | count);
            open_token = NULL;
        } else if (1 + count_bits(stored) + count_bits(best.wrong) < GROUP_BYTES) {
            *next++ = (uint8_t)(best.source << SOURCE_SHIFT);
            *next++ = stored;
            next += pack_word(next, best.wrong, stored);
            pack_differences(next, group, prediction_of(group, best.source, distance), best.wrong);
            next += count_bits(best.wrong);
            open_token = NULL;
        } else {
            if (open_token && (*open_token & COUNT_MASK) < COUNT_MASK) {
                ++*open_token;
            } else {
                open_token = next++;
                *open_token = VERBATIM << SOURCE_SHIFT;
            }
            memcpy(next, group, GROUP_BYTES);
            next += GROUP_BYTES;
        }
    }
    return (size_t)(next - bytes);
}

// Gives the number of bytes that it took, which may be more than there are.
ALWAYS_INLINE size_t decode_differences(const uint8_t *bytes, size_t size,
                                        const uint8_t *prediction, uint8_t *group) {
    uint8_t padded[DIFFERENCES_REACH];
    if (__builtin_expect(size < sizeof padded, false)) {
        bytes = memcpy(memset(padded, 0, sizeof padded), bytes, size);
    }
    const uint64_t wrong = unpack_word(bytes + 1, bytes[0]);
    const size_t header = 1 + count_bits(bytes[0]);
    unpack_differences(group, bytes + header, prediction, wrong);
    return header + count_bits(wrong);
}

// A group at a time, since each may be the next one's prediction.
ALWAYS_INLINE void decode_run(uint8_t *group, size_t length, uint32_t source, size_t distance) {
    for (const uint8_t *end = group + length; group < end; group += GROUP_BYTES) {
        const uint8_t *prediction = prediction_of(group, source, distance);
        for (int at = 0; at < GROUP_BYTES; at += LANES_8) {
            store_u8(group + at, load_u8(prediction + at));
        }
    }
}

bool KERNEL(decode_groups)(const uint8_t *bytes, size_t size, const grouping *groups,
                           uint8_t *cells) {
    const grouping own = *groups;
    size_t at = 0, read = 0;
    while (read < size) {
        const uint32_t source = bytes[read] >> SOURCE_SHIFT;
        const size_t count = bytes[read++] & COUNT_MASK;
        const size_t length = (count + (source == VERBATIM || count == 0)) * GROUP_BYTES;
        uint8_t *group = cells + at;
        if (length > own.grouped - at ||
            (source == VERBATIM ? length > size - read : own.distances[source] > at)) {
            return false;
        }
        if (source == VERBATIM) {
            memcpy(group, bytes + read, length);
            read += length;
        } else if (count == 0) {
            read += decode_differences(bytes + read, size - read,
                                       prediction_of(group, source, own.distances[source]), group);
        } else {
            decode_run(group, length, source, own.distances[source]);
        }
        at += length;
    }
    return read == size && at == own.grouped;
}
