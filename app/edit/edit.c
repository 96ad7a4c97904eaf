// karst edit: applies a script from standard input to a saved world.
#include "clock.h"
#include "commands.h"
#include "edit/batch.h"
#include "edit/journal.h"
#include "edit/lines.h"
#include "edit/script.h"
#include "failure.h"
#include "interrupt.h"
#include "karst/vox.h"
#include "output.h"
#include "source/saved.h"
#include "worlds.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LULL_SECONDS 0.05     // With no input for this long, what has been read is applied.
#define GATHERING_SECONDS 0.5 // And it is after this long, whatever comes.
#define PAUSE_SECONDS 1.0     // With none for this long, it is flushed.

typedef unsigned long long line_number;

typedef struct editing {
    const source *terrain;
    stock supplies;
    journal past;
    karst_world *world;
    batch *pending;
    lines in;

    karst_model *model; // The last that was stamped.
    char *model_path;

    line_number group_line; // Where the outermost open group began.
    line_number kept_line;  // The last that a failure would not take back.
    double applied_at, read_at;
    bool has_unkept, has_warned;
    bool is_leaving; // The last read was the one that follows a signal.
} editing;

static karst_result apply(editing *e, bool keeps_history, karst_error *error) {
    TRY(batch_apply(e->pending, keeps_history, error));
    source_report_damage(e->terrain, e->world);
    e->applied_at = clock_seconds();
    return KARST_OK;
}

static void forget_model(editing *e) {
    karst_model_destroy(e->model);
    free(e->model_path);
    e->model = NULL;
    e->model_path = NULL;
}

static karst_result keep(editing *e, karst_error *error) {
    forget_model(e); // Whoever writes the script may now change that file.
    TRY(karst_world_flush(e->world, error));
    journal_commit(&e->past);
    saved_keep(e->terrain->saved);
    e->kept_line = e->in.number;
    e->has_unkept = e->has_warned = false;
    return KARST_OK;
}

static karst_result load_model(editing *e, word file, karst_error *error) {
    if (e->model && strlen(e->model_path) == file.length &&
        memcmp(e->model_path, file.text, file.length) == 0) {
        return KARST_OK;
    }
    forget_model(e);
    e->model_path = strndup(file.text, file.length);
    return e->model_path ? karst_vox_load(e->model_path, NULL, &e->model, NULL, error)
                         : out_of_memory(error);
}

static karst_result add_edits(editing *e, const instruction *what, karst_error *error) {
    if (what->verb == VERB_STAMP && load_model(e, what->file, error) < 0) {
        return KARST_ERROR_ARGUMENT; // Whatever the cause, it is this line's mistake.
    }
    edit_list list;
    script_make_edits(what, e->model, &list);
    karst_result result = KARST_OK;
    batch_begin_group(e->pending);
    for (size_t i = 0; i < list.count && result >= 0; i++) {
        result = batch_add(e->pending, &list.edits[i], error);
    }
    batch_end_group(e->pending);
    e->has_unkept |= result >= 0;
    return result;
}

static karst_result travel(editing *e, bool forward, karst_error *error) {
    TRY(apply(e, true, error));
    const karst_result result = (forward ? karst_world_redo : karst_world_undo)(e->world, error);
    if (result == KARST_DONE) {
        return karst_fail(error, KARST_ERROR_ARGUMENT, "there is nothing that can be %s",
                          forward ? "redone" : "undone");
    }
    e->has_unkept = true;
    return result;
}

static karst_result flush(editing *e, karst_error *error) {
    TRY(apply(e, false, error));
    TRY(keep(e, error));
    puts("saved");
    return output_flush(error);
}

static karst_result obey(editing *e, karst_error *error) {
    instruction what;
    TRY(script_parse(e->in.text, e->in.length, &e->supplies, &what, error));
    const bool is_in_group = batch_is_in_group(e->pending);
    switch (what.verb) {
    case VERB_NONE: return KARST_OK;
    case VERB_BEGIN:
        e->group_line = is_in_group ? e->group_line : e->in.number;
        batch_begin_group(e->pending);
        return KARST_OK;
    case VERB_END:
        if (!is_in_group) {
            return karst_fail(error, KARST_ERROR_FORMAT, "no group has begun");
        }
        batch_end_group(e->pending);
        return KARST_OK;
    case VERB_UNDO:
    case VERB_REDO:
    case VERB_FLUSH:
        if (is_in_group) {
            return karst_fail(error, KARST_ERROR_FORMAT, "the group of line %llu must end first",
                              e->group_line);
        }
        return what.verb == VERB_FLUSH ? flush(e, error) : travel(e, what.verb == VERB_REDO, error);
    default: return add_edits(e, &what, error);
    }
}

static bool is_mistake(karst_result result) {
    return result == KARST_ERROR_FORMAT || result == KARST_ERROR_ARGUMENT ||
           result == KARST_ERROR_LIMIT;
}

static karst_result take_line(editing *e, karst_error *error) {
    const karst_result result = obey(e, error);
    if (result >= 0) {
        return batch_is_full(e->pending) ? apply(e, false, error) : KARST_OK;
    }
    karst_fail(error, result, "line %llu: %s", (line_number)e->in.number, error->message);
    if (is_mistake(result) && isatty(STDIN_FILENO)) { // Whoever typed it can try again.
        fprintf(stderr, "karst: %s\n", error->message);
        return KARST_OK;
    }
    return result;
}

// Nobody waits for this flush, so one that fails is tried again.
static void keep_after_pause(editing *e) {
    karst_error error;
    if (keep(e, &error) < 0 && !e->has_warned) {
        fprintf(stderr, "karst: %s; trying again\n", error.message);
        e->has_warned = true;
    }
    e->read_at = clock_seconds();
}

// After a signal, the lines that have arrived by then are still applied.
static karst_result wait_for_input(editing *e, karst_error *error) {
    if (e->is_leaving) {
        TRY(apply(e, false, error));
        return interrupt_check(error);
    }
    e->is_leaving = interrupt_check(NULL) < 0;
    const karst_result result = lines_read(&e->in, e->is_leaving ? 0 : LULL_SECONDS, error);
    TRY(result);
    if (interrupt_check(NULL) < 0) {
        e->in.has_ended = false; // Ctrl-C ends the script's writer too, perhaps in mid-line.
    }
    const double now = clock_seconds();
    if (result == KARST_OK) {
        e->read_at = now;
    }
    if (result == KARST_NOT_READY || now - e->applied_at > GATHERING_SECONDS) {
        TRY(apply(e, false, error));
    }
    if (e->has_unkept && now - e->read_at > PAUSE_SECONDS && !batch_is_in_group(e->pending)) {
        keep_after_pause(e);
    }
    return KARST_OK;
}

static karst_result follow_script(editing *e, karst_error *error) {
    e->applied_at = e->read_at = clock_seconds();
    for (karst_result result; (result = lines_next(&e->in, error)) != KARST_DONE;) {
        TRY(result);
        TRY(result == KARST_OK ? take_line(e, error) : wait_for_input(e, error));
    }
    if (batch_is_in_group(e->pending)) {
        return karst_fail(error, KARST_ERROR_FORMAT, "line %llu: this group never ends",
                          e->group_line);
    }
    TRY(apply(e, false, error));
    return keep(e, error);
}

static karst_result set_up(editing *e, const options *opts, const source *terrain,
                           karst_error *error) {
    e->terrain = terrain;
    stock_make(&e->supplies, terrain);
    karst_world_desc desc;
    TRY(world_describe(opts, terrain, WORLD_FOR_BATCH, &desc, error));
    e->past.behind = desc.store;
    desc.store = journal_store(&e->past);
    desc.outputs = 0;
    // A worker might note a signal late, after the half line that it cut short had been obeyed.
    interrupt_block(true);
    const karst_result created = karst_world_create(&desc, &e->world, error);
    interrupt_block(false);
    TRY(created);
    e->pending = batch_create(e->world);
    return e->pending ? KARST_OK : out_of_memory(error);
}

// Puts the file back as it was at the last flush, and adds that to the message.
static void give_up(editing *e, karst_error *error) {
    e->past.is_closed = true;
    karst_world_destroy(e->world);
    karst_error second;
    if (saved_is_kept(e->terrain->saved) && journal_roll_back(&e->past, &second) < 0) {
        karst_fail(error, error->code, "%s; some earlier lines could not be taken back: %s",
                   error->message, second.message);
    } else if (e->kept_line > 0) {
        karst_fail(error, error->code, "%s; %s keeps %s%llu", error->message,
                   source_name(e->terrain), e->kept_line > 1 ? "lines 1 to " : "line ",
                   e->kept_line);
    } else {
        karst_fail(error, error->code, "%s; %s %s", error->message, source_name(e->terrain),
                   saved_is_kept(e->terrain->saved) ? "is unchanged" : "was not made");
    }
}

// After a signal, every step that is complete is kept.
static void leave(editing *e) {
    saved_keep(e->terrain->saved);
    karst_error error;
    const karst_result result = karst_world_close(e->world, &error);
    if (result < 0) {
        karst_world_destroy(e->world); // Inside a group, this saves all before it.
    }
    if (result < 0 && result != KARST_ERROR_ARGUMENT) {
        fprintf(stderr, "karst: %s\n", error.message);
    }
}

static karst_result run_edit(const options *opts, const source *terrain, karst_error *error) {
    editing *e = calloc(1, sizeof *e);
    if (!e) {
        return out_of_memory(error);
    }
    interrupt_defer();
    karst_result result = set_up(e, opts, terrain, error);
    result = result < 0 ? result : follow_script(e, error);
    if (result >= 0 || result == INTERRUPTED) {
        leave(e);
    } else {
        give_up(e, error);
    }
    batch_destroy(e->pending);
    journal_free(&e->past);
    forget_model(e);
    free(e);
    return result;
}

static karst_result check_edit(const options *opts, karst_error *error) {
    if (!saved_path(opts)) {
        return karst_fail(error, WRONG_USAGE, "name a " SAVE_EXTENSION " file to edit with --save");
    }
    return saved_check_options(opts, error);
}

#define VERB_HELP(verb, name, operands, effect) "  " name " " operands " - " effect "\n"

const command edit_command = {
    .name = "edit",
    .arguments = "[SOURCE] --save FILE.karst",
    .summary = "apply edits from standard input",
    .details = "Opens or creates the world of --save, or changes a saved SOURCE in place.\n"
               "A bad line ends the run, and takes back all since the last flush or pause.\n"
               "A BLOCK is a name such as air, stone, dirt, brick, planks, glass, water or lamp,\n"
               "and a MATERIAL one such as rock, dirt, grass, sand or snow.\n\n"
               "Commands, one a line:\n" FOR_EACH_VERB(VERB_HELP),
    .takes = SOURCE_OPTIONS | OPTION(SAVE) | OPTION(PALETTE) | OPTION(THREADS),
    .use = SOURCE_TO_CHANGE,
    .check = check_edit,
    .run = run_edit,
};
