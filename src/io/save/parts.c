#include "base/memory.h"
#include "io/save/save.h"

static karst_result put_part(void *context, const char *name, const void *bytes, size_t size,
                             karst_error *error) {
    karst_save *save = ((part_keeper *)context)->save;
    const karst_record record = {{.kind = RECORD_TERRAIN, .name = name}, bytes, size, 0, false};
    byte_string frame = {0};
    karst_result result = karst_frame_write(&save->framing, &record, &frame, error);
    if (result == KARST_OK) {
        result = karst_rows_put(&save->db, &record, frame, OVERWRITE, error);
    }
    memory_release(&save->framing.allocator, frame.bytes);
    return result;
}

// A record comes in one piece.
static void *room_for_part(void *context, size_t size) {
    part_keeper *keeper = context;
    keeper->last.size = size;
    return MEMORY_RESERVE(&keeper->save->framing.allocator, keeper->last.bytes, size)
               ? keeper->last.bytes
               : NULL;
}

static karst_result get_part(void *context, const char *name, const void **bytes, size_t *size,
                             karst_error *error) {
    part_keeper *keeper = context;
    const karst_record_key key = {.kind = RECORD_TERRAIN, .name = name};
    keeper->last.size = 0;
    TRY(karst_save_read_record(keeper->save, &key, &(karst_receiver){room_for_part, keeper},
                               error));
    *size = keeper->last.size;
    *bytes = *size ? keeper->last.bytes : NULL;
    return KARST_OK;
}

terrain_parts karst_save_parts(part_keeper *keeper) {
    return (terrain_parts){put_part, get_part, keeper};
}
