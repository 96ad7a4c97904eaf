#include "play/memory.h"

#include "failure.h"

#include <string.h>

#define BLOB_NAME "sandbox.player"
#define DIGITS 14 // A ten-thousandth of a voxel, at the limit of coordinates.

static json_t *pose_as_json(pose p) {
    return json_pack("[fffff]", p.position.x, p.position.y, p.position.z, p.facing.yaw,
                     p.facing.pitch);
}

static bool read_pose(json_t *list, pose *p) {
    karst_vec3 *at = &p->position;
    return json_unpack(list, "[FFFFF]", &at->x, &at->y, &at->z, &p->facing.yaw, &p->facing.pitch) ==
               0 &&
           fmax(fabs(at->x), fmax(fabs(at->y), fabs(at->z))) < KARST_COORDINATE_LIMIT &&
           fabs(p->facing.pitch) <= PI / 2 + 1e-9;
}

static json_t *slots_as_json(const slot *slots) {
    json_t *list = json_array();
    for (int i = 0; i < SLOT_COUNT; i++) {
        if (json_array_append_new(list, json_pack("[ii]", slots[i].tool, slots[i].kind)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static bool read_slots(json_t *list, const karst_block_table *blocks, slot *slots) {
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        int held, kind;
        if (json_unpack(json_array_get(list, i), "[ii]", &held, &kind) != 0 || held < TOOL_BLOCK ||
            held > TOOL_PAINT || kind < 0 ||
            kind >= (held == TOOL_BLOCK ? (int)blocks->count : KARST_MATERIAL_LIMIT)) {
            return false;
        }
        slots[i] = (slot){(tool)held, (uint8_t)kind};
    }
    return true;
}

static json_t *game_as_json(const game *g) {
    const player *p = &g->player;
    // clang-format off
    return json_pack("{so sb so sf so si si sb sb}",
                     "feet", pose_as_json((pose){p->body.position, p->facing}),
                     "flying", p->mode == PLAYER_FLYING,
                     "start", g->places.has_start ? pose_as_json(g->places.start) : json_null(),
                     "hour", g->hour,
                     "slots", slots_as_json(g->hotbar.slots),
                     "chosen", g->hotbar.chosen,
                     "brush_size", g->hotbar.size,
                     "torch", g->torch != 0,
                     "third_person", g->is_third_person);
    // clang-format on
}

static bool read_json(json_t *all, const karst_block_table *blocks, memory *m) {
    json_t *feet, *start, *slots;
    int flying, torch, third_person;
    if (json_unpack(all, "{so sb so sF so si si sb sb}", "feet", &feet, "flying", &flying, "start",
                    &start, "hour", &m->hour, "slots", &slots, "chosen", &m->chosen, "brush_size",
                    &m->brush_size, "torch", &torch, "third_person", &third_person) != 0) {
        return false;
    }
    m->is_flying = flying;
    m->has_torch = torch;
    m->is_third_person = third_person;
    m->has_start = read_pose(start, &m->start);
    return read_pose(feet, &m->feet) && read_slots(slots, blocks, m->slots) && m->hour >= 0 &&
           m->hour <= 24 && m->brush_size >= 0 && m->brush_size <= UINT8_MAX;
}

karst_result memory_read(const source *terrain, memory *out, karst_error *error) {
    if (!terrain->saved) {
        return KARST_DONE;
    }
    karst_world *world;
    TRY(source_create_bare_world(terrain, &world, error));
    char text[sizeof(memory_text)];
    size_t size = 0;
    karst_error cause;
    if (karst_world_get_blob(world, BLOB_NAME, text, sizeof text, &size, &cause) < 0) {
        fprintf(stderr, "karst: %s; the player starts afresh\n", cause.message);
        size = 0;
    }
    karst_world_destroy(world);
    json_t *all = json_loadb(text, size, 0, NULL);
    const bool makes_sense = read_json(all, terrain->blocks, out);
    json_decref(all);
    return makes_sense ? KARST_OK : KARST_DONE;
}

karst_result memory_write(const game *g, memory_text *last, karst_error *error) {
    json_t *all = game_as_json(g);
    memory_text now = {""};
    const size_t size =
        all ? json_dumpb(all, now.text, sizeof now.text - 1, JSON_REAL_PRECISION(DIGITS)) : 0;
    json_decref(all);
    if (size == 0 || size >= sizeof now.text) {
        return out_of_memory(error);
    }
    if (strcmp(now.text, last->text) != 0) {
        TRY(karst_world_set_blob(g->world, BLOB_NAME, now.text, size, error));
        *last = now;
    }
    return KARST_OK;
}

void memory_restore_kit(const memory *m, game *g) {
    memcpy(g->hotbar.slots, m->slots, sizeof m->slots);
    hotbar_choose(&g->hotbar, m->chosen);
    hotbar_resize(&g->hotbar, m->brush_size - g->hotbar.size);
    g->is_third_person = m->is_third_person;
    if (m->has_torch) {
        game_toggle_torch(g);
    }
}
