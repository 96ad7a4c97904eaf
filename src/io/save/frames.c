#include "io/save/frames.h"

#include "base/memory.h"
#include "io/save/terrain/terrain.h"

enum { LEVEL = 1 };                                // Level 3 takes twice as long, for 5% at most.
enum { DESCRIPTOR_AT = 4, HAS_CHECKSUM = 1 << 2 }; // In a frame's header.

size_t karst_record_limit(karst_record_kind kind) {
    switch (kind) {
    case KARST_RECORD_BLOB: return KARST_BLOB_BYTES_LIMIT;
    case RECORD_TERRAIN: return TERRAIN_PART_LIMIT;
    default: return KARST_CHUNK_BYTES_LIMIT;
    }
}

// Gives its size. The core builds only where the low byte comes first, as it does in the format.
static size_t write_label(const karst_record_key *key, uint32_t summary, uint8_t *label) {
    const uint32_t numbers[] = {(uint32_t)key->chunk.x, (uint32_t)key->chunk.y,
                                (uint32_t)key->chunk.z, summary};
    const size_t length = is_named(key->kind) ? strlen(key->name) : 0;
    label[0] = (uint8_t)key->kind;
    label[1] = (uint8_t)length;
    memcpy(label + 2, numbers, sizeof numbers);
    if (length) {
        memcpy(label + 2 + sizeof numbers, key->name, length);
    }
    return 2 + sizeof numbers + length;
}

static bool has_encoder(framer *framing) {
    if (!framing->encoder && (framing->encoder = ZSTD_createCCtx()) != NULL) {
        ZSTD_CCtx_setParameter(framing->encoder, ZSTD_c_compressionLevel, LEVEL);
        ZSTD_CCtx_setParameter(framing->encoder, ZSTD_c_checksumFlag, true);
    }
    return framing->encoder;
}

karst_result karst_frame_write(framer *framing, const karst_record *record, byte_string *frames,
                               karst_error *error) {
    // The plain bytes are put together after the room for their frame.
    const size_t most = LABEL_LIMIT + record->size, room = ZSTD_compressBound(most);
    if (!has_encoder(framing) ||
        !MEMORY_RESERVE(&framing->allocator, frames->bytes, frames->size + room + most)) {
        return out_of_memory(error);
    }
    uint8_t *frame = frames->bytes + frames->size, *plain = frame + room;
    const size_t label_size = write_label(&record->key, record->summary, plain);
    memcpy(plain + label_size, record->bytes, record->size);
    const size_t size =
        ZSTD_compress2(framing->encoder, frame, room, plain, label_size + record->size);
    if (ZSTD_isError(size)) {
        return out_of_memory(error); // With room for the bound, nothing else can fail.
    }
    frames->size += size;
    return KARST_OK;
}

static ZSTD_DCtx *take_decoder(framer *framing) {
    ZSTD_DCtx *decoder = NULL;
    for (size_t i = 0; i < SPARE_DECODERS && !decoder; i++) {
        decoder = atomic_exchange(&framing->decoders[i], NULL);
    }
    return decoder ? decoder : ZSTD_createDCtx();
}

static void return_decoder(framer *framing, ZSTD_DCtx *decoder) {
    for (size_t i = 0; i < SPARE_DECODERS && decoder; i++) {
        decoder = atomic_exchange(&framing->decoders[i], decoder);
    }
    ZSTD_freeDCtx(decoder);
}

static karst_result decompress(framer *framing, byte_string frame, byte_string plain,
                               karst_error *error) {
    ZSTD_DCtx *decoder = plain.bytes ? take_decoder(framing) : NULL;
    if (!decoder) {
        return out_of_memory(error);
    }
    const size_t size =
        ZSTD_decompressDCtx(decoder, plain.bytes, plain.size, frame.bytes, frame.size);
    return_decoder(framing, decoder);
    return size == plain.size ? KARST_OK : FAIL(error, KARST_ERROR_FORMAT, "it fails its checksum");
}

// The size of what is in a frame, or 0 unless it is exactly one, with a checksum.
static unsigned long long size_inside(byte_string frame) {
    const uint32_t magic = ZSTD_MAGICNUMBER;
    const bool is_whole = frame.size > DESCRIPTOR_AT &&
                          memcmp(frame.bytes, &magic, sizeof magic) == 0 &&
                          (frame.bytes[DESCRIPTOR_AT] & HAS_CHECKSUM) &&
                          ZSTD_findFrameCompressedSize(frame.bytes, frame.size) == frame.size;
    return is_whole ? ZSTD_getFrameContentSize(frame.bytes, frame.size) : 0;
}

karst_result karst_deliver(const karst_receiver *receiver, const void *bytes, size_t size,
                           karst_error *error) {
    void *room = receiver->extend(receiver->context, size);
    if (!room) {
        return out_of_memory(error);
    }
    memcpy(room, bytes, size);
    return KARST_OK;
}

karst_result karst_frame_read(framer *framing, const karst_record_key *key, uint32_t summary,
                              byte_string frame, const karst_receiver *receiver,
                              karst_error *error) {
    uint8_t label[LABEL_LIMIT];
    const size_t label_size = write_label(key, summary, label);
    const unsigned long long size = size_inside(frame);
    if (size <= label_size || size - label_size > karst_record_limit(key->kind)) {
        return FAIL(error, KARST_ERROR_FORMAT, "its bytes are cut short or malformed");
    }
    const byte_string plain = {memory_allocate(&framing->allocator, (size_t)size), (size_t)size};
    karst_result result = decompress(framing, frame, plain, error);
    if (result == KARST_OK && memcmp(plain.bytes, label, label_size) != 0) {
        result = FAIL(error, KARST_ERROR_FORMAT, "its bytes do not belong to its entry");
    }
    if (result == KARST_OK && receiver) {
        result = karst_deliver(receiver, plain.bytes + label_size, plain.size - label_size, error);
    }
    memory_release(&framing->allocator, plain.bytes);
    return result;
}

void karst_framer_finish(framer *framing) {
    ZSTD_freeCCtx(framing->encoder);
    for (size_t i = 0; i < SPARE_DECODERS; i++) {
        ZSTD_freeDCtx(framing->decoders[i]);
    }
}
