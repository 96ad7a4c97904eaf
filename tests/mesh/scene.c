#include "mesh/scene.h"

#include "support/test.h"

static void fill_chunk(twin_scene scene, karst_int3 chunk, karst_block *blocks, karst_block *hides,
                       uint8_t *sun, karst_glow *lamps) {
    const karst_int3 first = {chunk.x < 0 ? 63 : 0, chunk.y < 0 ? 63 : 0, chunk.z < 0 ? 63 : 0};
    const karst_int3 last = {chunk.x > 0 ? 0 : 63, chunk.y > 0 ? 0 : 63, chunk.z > 0 ? 0 : 63};
    memset(hides, 0, KARST_CHUNK_VOLUME);
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t z = first.z; z <= last.z; z++) {
            for (int32_t x = first.x; x <= last.x; x++) {
                const karst_int3 at = {chunk.x * 64 + x, chunk.y * 64 + y, chunk.z * 64 + z};
                const twin_cell cell = scene.cell_at(scene.context, at);
                hides[karst_chunk_index(x, y, z)] = cell.hides_faces;
                sun[karst_light_index(at.x, at.y, at.z)] = cell.sun;
                lamps[karst_light_index(at.x, at.y, at.z)] = cell.lamps;
                if (blocks) {
                    blocks[karst_chunk_index(x, y, z)] = cell.block;
                }
            }
        }
    }
}

static const karst_bits *mark(karst_bits *bits, const karst_block *blocks) {
    karst_bits_from_blocks(bits, blocks, NULL, 0, KARST_SIMD_BEST);
    return bits->used_slabs ? bits : NULL;
}

test_chunk *test_chunk_create(twin_scene scene) {
    static karst_block hides[KARST_CHUNK_VOLUME];
    test_chunk *chunk = test_memory(sizeof *chunk);
    karst_block *blocks = test_memory(KARST_CHUNK_VOLUME);
    uint8_t *sun = test_memory(KARST_LIGHT_VOLUME);
    karst_glow *lamps = test_memory(KARST_LIGHT_VOLUME * sizeof *lamps);
    karst_block_input *input = &chunk->input;
    for (int32_t i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        const karst_int3 offset = {i % 3 - 1, i / 9 - 1, i / 3 % 3 - 1};
        fill_chunk(scene, offset, i == KARST_NEIGHBOURHOOD_CENTRE ? blocks : NULL, hides, sun,
                   lamps);
        input->hides_faces[i] = mark(&chunk->hides_faces[i], hides);
    }
    input->filled = mark(&chunk->filled, blocks);
    if (!memcmp(&chunk->filled, &chunk->hides_faces[KARST_NEIGHBOURHOOD_CENTRE],
                sizeof(karst_bits))) {
        input->filled = input->hides_faces[KARST_NEIGHBOURHOOD_CENTRE];
    }
    chunk->light.sun = sun;
    chunk->lamps = lamps;
    input->blocks = blocks;
    input->light = &chunk->light;
    return chunk;
}

// The bits of each clear flag, which start at bit 4, and then of ground.
enum { CLEAR_KINDS = 5 };

void test_chunk_add_clear(test_chunk *chunk, twin_scene scene) {
    karst_block(*marks)[CLEAR_KINDS][KARST_CHUNK_VOLUME] =
        test_memory(KARST_NEIGHBOURHOOD * sizeof *marks);
    for (int32_t i = 0; i < KARST_LIGHT_VOLUME; i++) {
        const karst_int3 at = {i % 66 - 1, i / 66 / 66 - 1, i / 66 % 66 - 1};
        const twin_cell cell = scene.cell_at(scene.context, at);
        const uint32_t kinds = cell.clear >> 4 | (uint32_t)cell.is_ground << 4;
        for (int kind = 0; kind < CLEAR_KINDS; kind++) {
            marks[karst_neighbour_index(at.x >> 6, at.y >> 6, at.z >> 6)][kind]
                 [karst_chunk_index(at.x & 63, at.y & 63, at.z & 63)] = kinds >> kind & 1;
        }
    }
    karst_bits *bits = test_memory(sizeof(karst_bits[KARST_NEIGHBOURHOOD][CLEAR_KINDS]));
    karst_clear_input *clear = &chunk->clear;
    chunk->clear_bits = bits;
    for (int32_t i = 0; i < KARST_NEIGHBOURHOOD; i++, bits += CLEAR_KINDS) {
        clear->cut_out[i] = mark(&bits[0], marks[i][0]);
        clear->plants =
            i == KARST_NEIGHBOURHOOD_CENTRE ? mark(&bits[1], marks[i][1]) : clear->plants;
        clear->translucent[i] = mark(&bits[2], marks[i][2]);
        clear->liquid[i] = mark(&bits[3], marks[i][3]);
        clear->ground[i] = mark(&bits[4], marks[i][4]);
    }
    clear->shore = KARST_WATER;
    chunk->input.clear = clear;
    free(marks);
}

void test_chunk_destroy(test_chunk *chunk) {
    free(chunk->clear_bits);
    free((void *)chunk->input.blocks);
    free((void *)chunk->light.sun);
    free(chunk->lamps);
    free(chunk);
}

twin_cell ordinary_cell(int32_t block) {
    return (twin_cell){(karst_block)block, block != KARST_AIR, .sun = block ? 0 : KARST_FULL_SUN};
}

twin_cell noise_cell(const void *context, karst_int3 at) {
    const noise *n = context;
    const karst_int3 box = {(at.x + 3) >> n->grain.x, (at.y + 2) >> n->grain.y,
                            (at.z + 1) >> n->grain.z};
    uint64_t state = n->seed << 32 | (uint32_t)(box.x << 16 | box.y << 8 | box.z);
    state = random_bits(&state);
    const bool filled = random_between(&state, 0, 999) < n->per_mille;
    const int32_t block = filled ? random_between(&state, 1, n->types) : KARST_AIR;
    const int32_t sun = random_between(&state, 0, KARST_FULL_SUN + 1);
    return (twin_cell){(karst_block)block, block > n->clear_types,
                       (uint8_t)(sun > KARST_FULL_SUN ? KARST_LIGHT_OUTSIDE : sun),
                       .lamps = (karst_glow)(random_bits(&state) & KARST_GLOW(15, 15, 15))};
}

karst_block_mesher *test_mesher(karst_simd simd) {
    karst_block_mesher *mesher = NULL;
    assert_ok(karst_block_mesher_create(NULL, simd, &mesher, NULL));
    return mesher;
}
