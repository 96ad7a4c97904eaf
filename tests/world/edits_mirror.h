// A world beside a plain model of what its voxels, history and free lamps should be.
#ifndef WORLD_EDITS_MIRROR_H
#define WORLD_EDITS_MIRROR_H

#include "voxel/editing.h"
#include "world/host.h"

enum { MIRROR_STEP_LIMIT = 512, MIRROR_LAMP_LIMIT = 6 };

typedef struct mirrored_lamp {
    karst_lamp_id id; // 0 if there is none.
    karst_vec3 position;
    karst_glow glow;
} mirrored_lamp;

typedef struct mirror {
    host *game;
    karst_world_desc desc;
    karst_vec3 home;                       // From here the whole map is in reach.
    twin_voxels states[MIRROR_STEP_LIMIT]; // The first, and that after each step.
    size_t present, last;
    int open_groups;
    bool group_has_step;
    mirrored_lamp lamps[MIRROR_LAMP_LIMIT];
    karst_edit_report awaited[MIRROR_STEP_LIMIT]; // Of queued edits, oldest first.
    size_t awaited_count;
    size_t queued_count;
} mirror;

// The map must be small. Sets the distances, and loads nothing yet.
mirror *mirror_create(karst_world_desc desc);
void mirror_destroy(mirror *both);

// A mirror of stone up to `ground`, fully loaded.
mirror *mirror_of_plain(karst_box map, int32_t ground);

// These pass on the world's result, and change the model unless it is a failure.
karst_result mirror_edit(mirror *both, karst_edit edit);
karst_result mirror_undo(mirror *both);
karst_result mirror_redo(mirror *both);

// Adds or moves the lamp of a slot; with no glow, removes it.
karst_result mirror_set_lamp(mirror *both, size_t slot, karst_vec3 position, karst_glow glow);

void mirror_begin_group(mirror *both);
void mirror_end_group(mirror *both);

// Checks the world's voxels against the model. All must be loaded.
void mirror_check_voxels(const mirror *both);

// Comes home and settles. Checks voxels and reports, and light and meshes against a fresh world.
void mirror_check(mirror *both);

karst_edit edit_of_box(karst_box box, karst_block block);

#endif
