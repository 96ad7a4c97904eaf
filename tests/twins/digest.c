#include "twins/digest.h"

void twin_compare_blocks(layer_change *change, digest_header *header) {
    const karst_block *before = change->before, *after = change->after;
    const karst_box chunk = box_of_chunk((karst_int3){0});
    block_rows *rows = &change->survey->rows;
    int32_t gained[KARST_BLOCK_TYPE_LIMIT] = {0};
    FOR_EACH_IN_BOX (at, chunk) {
        const int32_t i = karst_chunk_index(at.x, at.y, at.z), row = i / KARST_CHUNK_SIZE;
        rows->filled[0][row] |= (uint64_t)(before[i] != KARST_AIR) << at.x;
        rows->filled[1][row] |= (uint64_t)(after[i] != KARST_AIR) << at.x;
        if (before[i] != after[i]) {
            rows->differs[row] |= (uint64_t)1 << at.x;
            change->changed = box_joined(change->changed, box_of_voxel(at));
            change->count++;
            header->blocks_gained += (after[i] != KARST_AIR) - (before[i] != KARST_AIR);
            gained[after[i]] += after[i] != KARST_AIR;
        }
    }
    for (uint32_t block = 0; block < KARST_BLOCK_TYPE_LIMIT; block++) {
        if (gained[block] > gained[header->commonest_gained]) {
            header->commonest_gained = block;
        }
    }
}
