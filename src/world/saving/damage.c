// Reporting the stored records that jobs found damaged.
#include "karst/saving.h"
#include "world/world.h"

static void note(saving *state, edited_chunk *chunk, uint32_t damage) {
    if (damage >> KARST_RECORD_VOXELS & 1 && !chunk->packed.record) {
        chunk->packed.layers = 0;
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
    chunk->known_damage |= damage;
    chunk->unreported_damage |= damage;
}

void karst_adopt_damage(karst_world *world, const job *work) {
    for (size_t i = 0; i < work->source_count; i++) {
        const chunk_source *source = &work->sources[i];
        edited_chunk *chunk =
            source->damage ? archive_find(&world->edits.chunks, source->chunk) : NULL;
        if (chunk && source->damage & ~chunk->known_damage) {
            note(&world->saving, chunk, source->damage & ~chunk->known_damage);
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
    karst_fail(
        cause, KARST_ERROR_FORMAT,
        "the saved chunk %d, %d, %d, at voxel %d, %d, %d, is damaged: its edits do not show%s",
        chunk->x, chunk->y, chunk->z, voxel.x, voxel.y, voxel.z, is_lost ? "" : " from afar");
    oldest->unreported_damage = 0;
    world->saving.damaged = oldest->next_damaged;
    return true;
}
