// Edits that have been read and checked, and wait to be applied together.
#ifndef APP_EDIT_BATCH_H
#define APP_EDIT_BATCH_H

#include "edit/schedule.h"
#include "karst/edit.h"

enum { UNDO_DEPTH = 100 }; // The steps that history keeps when edits change places.

typedef struct batch batch;

// NULL if memory runs out.
batch *batch_create(karst_world *world);
void batch_destroy(batch *b);

// Fails, and adds nothing, if the world would refuse the edit.
karst_result batch_add(batch *b, const karst_edit *edit, karst_error *error);

// As the world's own. A group may go on from one application to the next.
void batch_begin_group(batch *b);
void batch_end_group(batch *b);
bool batch_is_in_group(const batch *b);

// Apply it before adding more than a few edits to a full one.
bool batch_is_full(const batch *b);

// Applies every edit. Unless it `keeps_history`, all but the last UNDO_DEPTH steps may be merged,
// and then cannot be undone. A signal interrupts it only if it takes over a second more, and never
// amid merged steps. That, or a failure, may leave the world inside a group.
karst_result batch_apply(batch *b, bool keeps_history, karst_error *error);

#endif
