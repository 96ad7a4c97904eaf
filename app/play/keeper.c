#include "play/keeper.h"

#include "clock.h"
#include "failure.h"
#include "names.h"
#include "paths.h"
#include "play/game/building.h"
#include "source/saved.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define NOTE_SECONDS 1.0

// The screen has little room for a path.
static const char *without_path(const char *message, const char *path) {
    const char *found = strstr(message, path);
    return found && found[strlen(path)] == ':' ? found + strlen(path) + strlen(": ") : message;
}

static void tell_of_writes(keeper *k) {
    game *g = k->game;
    karst_error error;
    if (karst_world_save_status(g->world, &error) < 0) {
        notice_post(&g->alarm, "NOT SAVED: %s",
                    without_path(error.message, source_name(k->terrain)));
    } else if (g->alarm.seconds_left > 0) {
        g->alarm = (notice){0};
        notice_post(&g->notice, "Saving works again");
    }
}

void keeper_follow(keeper *k) {
    game *g = k->game;
    if (!k->terrain->saved) {
        return;
    }
    if (clock_seconds() >= k->next_note) {
        k->next_note = clock_seconds() + NOTE_SECONDS;
        karst_error error;
        notice_failure(&g->notice, memory_write(g, &k->noted, &error), &error);
    }
    if (source_report_damage(k->terrain, g->world)) {
        notice_post(&g->notice, "Part of the save is damaged, and shows as it was generated");
    }
    tell_of_writes(k);
}

// `folder` is empty for the current one. `path` gets the file's name.
static karst_result write_in(const game *g, const char *folder, char path[PATH_MAX],
                             karst_error *error) {
    for (unsigned number = 1;; number++) {
        snprintf(path, PATH_MAX, "%s%skarst-%04u" SAVE_EXTENSION, folder, *folder ? "/" : "",
                 number);
        if (!file_exists(path)) {
            const karst_result result =
                saved_write_copy(g->world, &g->hotbar.stock->palette, path, error);
            if (result >= 0 || !file_exists(path)) { // Or another game has just taken the name.
                return result;
            }
        }
    }
}

// A failure is that of the current folder.
static karst_result write_anywhere(const game *g, char path[PATH_MAX], karst_error *error) {
    const char *const others[] = {getenv("HOME"), getenv("TMPDIR"), "/var/tmp", "/tmp"};
    const karst_result first = write_in(g, "", path, error);
    for (size_t i = 0; first < 0 && i < COUNT_OF(others); i++) {
        karst_error ignored;
        if (others[i] && write_in(g, others[i], path, &ignored) >= 0) {
            return KARST_OK;
        }
    }
    return first;
}

static karst_result flush_or_rescue(const game *g, karst_error *error) {
    if (karst_world_flush(g->world, error) >= 0) {
        return KARST_OK;
    }
    char path[PATH_MAX];
    karst_error second;
    if (write_anywhere(g, path, &second) < 0) {
        return karst_fail(error, error->code, "%s; nor can a copy be made: %s", error->message,
                          second.message);
    }
    karst_fail(error, error->code, "%s; the world, with every edit, is in %s instead",
               error->message, path);
    return KARST_DONE;
}

karst_result keeper_finish(keeper *k, karst_error *error) {
    game *g = k->game;
    building_release(g, g->stroke.hand);
    if (!k->terrain->saved && !game_has_edits(g)) {
        return KARST_OK;
    }
    (void)memory_write(g, &k->noted, error); // The edits matter more.
    if (k->terrain->saved) {
        return flush_or_rescue(g, error);
    }
    char path[PATH_MAX];
    TRY(write_anywhere(g, path, error));
    fprintf(k->news, "Saved the world as %s\n", path);
    return KARST_OK;
}
