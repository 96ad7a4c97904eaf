// A run of bytes that grows, such as the answer of a store.
#ifndef APP_BYTES_H
#define APP_BYTES_H

#include "karst/store.h"

// Start with all zeros, and free `data`, even after a failure.
typedef struct bytes {
    void *data;
    size_t size, capacity;
} bytes;

// Makes them `size` longer, and gives the new part, or NULL if memory runs out.
void *bytes_extend(bytes *b, size_t size);

karst_receiver bytes_receiver(bytes *b);

// Gives on the bytes, as a store does.
karst_result bytes_hand_over(const void *data, size_t size, const karst_receiver *to,
                             karst_error *error);

#endif
