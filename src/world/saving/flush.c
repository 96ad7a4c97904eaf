// The calls that wait for a store.
#include "base/memory.h"
#include "karst/edit.h"
#include "karst/saving.h"
#include "world/world.h"

karst_result karst_world_save_status(const karst_world *world, karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    const saving *state = &world->saving;
    if (state->failure.code < 0) {
        return FAIL(error, state->failure.code, "%s", state->failure.message);
    }
    const bool waits = state->unsealed || state->sealed || state->write || state->blobs.count > 0 ||
                       world->edits.queue.count > 0;
    return waits ? KARST_QUEUED : KARST_OK;
}

// A failure may be that of a job which no queued edit needs, so each running job is allowed one.
karst_result karst_insist_on_edits(karst_world *world, karst_error *error) {
    enum { SPARE_TRIES = 3 };
    const edits *state = &world->edits;
    const uint64_t tries = world->jobs_running + SPARE_TRIES;
    karst_error cause;
    for (uint64_t fruitless = 0; state->queue.count > 0;) {
        const uint64_t before = state->parts_applied;
        const karst_result result = karst_world_finish_edits(world, &cause);
        fruitless = state->parts_applied > before ? 0 : fruitless + 1;
        if (fruitless == tries) {
            return FAIL(error, result, "%s", cause.message);
        }
    }
    return KARST_OK;
}

karst_result karst_save_all(karst_world *world, karst_error *error) {
    // What has been applied is saved even if the rest cannot be.
    const karst_result applied = karst_insist_on_edits(world, error);
    TRY(karst_write_now(world, error));
    return applied;
}

karst_result karst_world_flush(karst_world *world, karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    REQUIRE(writes_to_store(&world->desc), error, "the world has no store to write to");
    REQUIRE(world->edits.past.group_depth == 0, error, "cannot save inside a group of edits");
    return karst_save_all(world, error);
}

karst_result karst_world_close(karst_world *world, karst_error *error) {
    if (world && writes_to_store(&world->desc)) {
        TRY(karst_world_flush(world, error));
    }
    karst_world_destroy(world);
    return KARST_OK;
}
