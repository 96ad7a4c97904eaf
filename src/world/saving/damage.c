// Reporting the stored records that jobs found damaged.
#include "karst/saving.h"
#include "world/world.h"

static void note(karst_world *world, edited_chunk *chunk, const chunk_source *source) {
    saving *state = &world->saving;
    const uint32_t damage = source->damage & ~chunk->damage;
    if (damage >> KARST_RECORD_VOXELS & 1 && !chunk->packed.record) {
        chunk->packed.layers = 0;
        karst_void_patches_of(world, source->chunk);
    }
    if (damage >> KARST_RECORD_DIGEST & 1 && !chunk->packed.digest) {
        chunk->packed.digest_levels = 0;
    }
    if (!chunk->unreported_damage) {
        *(state->damaged ? &state->last_damaged->next_damaged : &state->damaged) = chunk;
        state->last_damaged = chunk;
        chunk->next_damaged = NULL;
    }
    chunk->damage |= damage;
    chunk->unreported_damage |= damage;
    if (!chunk->damage_cause) {
        karst_buffer_retain(chunk->damage_cause = source->damage_cause);
    }
}

void karst_adopt_damage(karst_world *world, const job *work) {
    for (size_t i = 0; i < work->source_count; i++) {
        const chunk_source *source = &work->sources[i];
        edited_chunk *chunk =
            source->damage ? archive_find(&world->edits.chunks, source->chunk) : NULL;
        // A chunk that has been edited since the job began has, or will have, other records.
        if (chunk && chunk->version == source->version && source->damage & ~chunk->damage) {
            note(world, chunk, source);
        }
    }
}

bool karst_world_poll_damage(karst_world *world, karst_int3 *chunk, karst_error *cause) {
    edited_chunk *oldest = world && chunk ? world->saving.damaged : NULL;
    if (!oldest) {
        return false;
    }
    *chunk = oldest->entry.place;
    const karst_int3 voxel = box_of_chunk(*chunk).min;
    const bool is_lost = oldest->unreported_damage >> KARST_RECORD_VOXELS & 1;
    const char *said = oldest->damage_cause;
    karst_fail(cause, KARST_ERROR_FORMAT,
               "the saved chunk %d, %d, %d, at voxel %d, %d, %d, is damaged: its edits do not "
               "show%s%s%s%s",
               chunk->x, chunk->y, chunk->z, voxel.x, voxel.y, voxel.z, is_lost ? "" : " from afar",
               said ? " (" : "", said ? said : "", said ? ")" : "");
    karst_buffer_release(&world->memory, said);
    oldest->damage_cause = NULL;
    oldest->unreported_damage = 0;
    world->saving.damaged = oldest->next_damaged;
    return true;
}
