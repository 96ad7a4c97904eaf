#include "bytes.h"

#include "failure.h"
#include "geometry.h"

#include <stdlib.h>
#include <string.h>

void *bytes_extend(bytes *b, size_t size) {
    if (!b->data || b->size + size > b->capacity) {
        const size_t capacity = MAX(b->size + size, 2 * b->capacity + 1);
        void *data = realloc(b->data, capacity);
        if (!data) {
            return NULL;
        }
        b->data = data;
        b->capacity = capacity;
    }
    b->size += size;
    return (uint8_t *)b->data + b->size - size;
}

static void *extend(void *context, size_t size) {
    return bytes_extend(context, size);
}

karst_receiver bytes_receiver(bytes *b) {
    return (karst_receiver){extend, b};
}

karst_result bytes_hand_over(const void *data, size_t size, const karst_receiver *to,
                             karst_error *error) {
    if (size > 0) {
        void *room = to->extend(to->context, size);
        if (!room) {
            return out_of_memory(error);
        }
        memcpy(room, data, size);
    }
    return KARST_OK;
}
