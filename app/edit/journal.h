// A store in front of another, which can put that one back as it was at the last commit. So a long
// script is saved as it goes, and one that fails still leaves no part of itself.
#ifndef APP_EDIT_JOURNAL_H
#define APP_EDIT_JOURNAL_H

#include "karst/store.h"

#include <stdatomic.h>

typedef struct journal_entry journal_entry;

// Set `behind`, and the rest to zeros. It takes chunks and digests, and must stay where it is.
typedef struct journal {
    karst_store behind;
    void *entries;          // A search tree of every record that has been listed or written.
    journal_entry *changed; // Those written since the last commit.
    size_t changed_count;
    bool has_written;      // Since then.
    atomic_bool is_closed; // Writes are dropped.
} journal;

karst_store journal_store(journal *j);

// Call it only when the world has nothing left to write.
void journal_commit(journal *j);

// Call it once the world is gone.
karst_result journal_roll_back(journal *j, karst_error *error);

void journal_free(journal *j);

#endif
