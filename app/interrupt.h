// Lets a command clear away a half-written file before Ctrl-C or a kill ends it.
#ifndef APP_INTERRUPT_H
#define APP_INTERRUPT_H

#include "karst/base.h"

// From now on SIGINT, SIGTERM and SIGHUP are only noted.
void interrupt_defer(void);

// Keeps those signals from this thread, or lets them in again. Threads that it starts meanwhile
// never take one.
void interrupt_block(bool blocks);

// Fails with INTERRUPTED if one has been noted.
karst_result interrupt_check(karst_error *error);

// Undoes interrupt_defer. A signal that was noted now ends the process, so a shell's loop stops
// too.
void interrupt_allow(void);

#endif
