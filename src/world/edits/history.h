// The steps that can be undone and redone. A step is a list of patches, each of which holds the XOR
// of old and new cells, so applying it again undoes it.
#ifndef KARST_WORLD_EDITS_HISTORY_H
#define KARST_WORLD_EDITS_HISTORY_H

#include "karst/base.h"

typedef struct byte_list {
    uint8_t *bytes;
    size_t size;
} byte_list;

typedef struct history_step {
    struct history_step *older, *newer;
    byte_list patches;
    uint32_t queued_edits, queued_replays; // It lasts while either needs it.
    bool is_remembered;
    bool holds_saving; // Until it has nothing queued.
    uint8_t slot;      // In its page.
} history_step;

typedef struct step_page step_page;

typedef struct history {
    const karst_allocator *allocator;
    uint64_t bytes, limit;
    history_step *oldest, *newest;
    history_step *done; // The newest that is not undone.
    uint32_t group_depth;
    history_step *group;    // The open group's, once it has had an edit.
    step_page *filling;     // Has room, or is NULL.
    step_page *roomy_pages; // The others that are at least half free.
} history;

// step_pages.c. A new step is blank, or NULL if memory runs out.
history_step *karst_step_allocate(history *past);
void karst_step_release(history *past, history_step *step);

// The step that an edit made now would belong to, or NULL if memory runs out. Until the edit enters
// it, it is no part of history, and karst_step_let_go drops a new one.
history_step *karst_history_step(history *past);
void karst_history_enter(history *past, history_step *step);

// Recording cannot fail once there is room.
bool karst_step_make_room(history *past, history_step *step, size_t size);
void karst_step_record(history_step *step, byte_list patches);

// Keeps history under its limit, and frees the step if nothing has a use for it.
void karst_step_let_go(history *past, history_step *step);

// The step that undo or redo would apply, or NULL; and moving past it.
history_step *karst_history_peek(history *past, bool forward);
void karst_history_move(history *past, bool forward);

// The patches that undo or redo would apply, while no edit is queued. There may be none.
byte_list karst_history_next_patches(const history *past, bool forward);

// Leaves nothing to undo or redo, the open group included.
void karst_history_forget_all(history *past);

void karst_history_end_group(history *past);
void karst_history_finish(history *past);

#endif
