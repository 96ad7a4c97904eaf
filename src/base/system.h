// What the core asks of the operating system, beyond memory and threads.
#ifndef KARST_BASE_SYSTEM_H
#define KARST_BASE_SYSTEM_H

#include <stdint.h>

// How many processors this process may run on.
int32_t karst_processor_count(void);

#endif
