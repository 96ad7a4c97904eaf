#include "interrupt.h"

#include "failure.h"
#include "names.h"

#include <signal.h>
#include <stdatomic.h>

// Atomic, since the handler may run on any thread.
static atomic_int noted;

static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};

static void note(int number) {
    noted = number;
}

static void handle_with(void (*handler)(int)) {
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], NULL, &before);
        if (before.sa_handler != SIG_IGN) { // nohup must keep working.
            sigaction(numbers[i], &action, NULL);
        }
    }
}

void interrupt_defer(void) {
    handle_with(note);
}

void interrupt_block(bool blocks) {
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        sigaddset(&signals, numbers[i]);
    }
    pthread_sigmask(blocks ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL);
}

karst_result interrupt_check(karst_error *error) {
    return noted ? karst_fail(error, INTERRUPTED, "interrupted") : KARST_OK;
}

void interrupt_allow(void) {
    handle_with(SIG_DFL);
    if (noted) {
        raise(noted);
    }
}
