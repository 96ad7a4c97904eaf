#include "play/game/hotbar.h"

#include "geometry.h"
#include "names.h"

static const double radii[] = {1.5, 2, 3, 4, 6, 8, 12, 16};
enum { FIRST_SIZE = 2, LAST_SIZE = COUNT_OF(radii) - 1 };

static const karst_block first_blocks[] = {KARST_BRICK, KARST_GLASS, KARST_PLANKS, KARST_LAMP,
                                           KARST_BLUE_LAMP};

static uint8_t material_or_next(const stock *supplies, uint8_t material) {
    return supplies->has_material[material] ? material : stock_next_material(supplies, material, 1);
}

hotbar hotbar_make(const stock *supplies) {
    hotbar h = {.stock = supplies, .size = FIRST_SIZE};
    slot *next = h.slots;
    karst_block stand_in = KARST_AIR;
    for (size_t i = 0; i < COUNT_OF(first_blocks); i++) {
        karst_block block = stock_find_block(supplies, first_blocks[i]);
        if (block == KARST_AIR) {
            block = stand_in = stock_next_block(supplies, stand_in, 1);
        }
        *next++ = (slot){TOOL_BLOCK, block};
    }
    *next++ = (slot){TOOL_ADD, material_or_next(supplies, KARST_MATERIAL_DIRT)};
    *next++ = (slot){.tool = TOOL_DIG};
    *next++ = (slot){.tool = TOOL_SMOOTH};
    *next++ = (slot){.tool = TOOL_FLATTEN};
    *next = (slot){TOOL_PAINT, material_or_next(supplies, KARST_MATERIAL_SAND)};
    return h;
}

void hotbar_choose(hotbar *h, int index) {
    h->chosen = (index % SLOT_COUNT + SLOT_COUNT) % SLOT_COUNT;
}

void hotbar_vary(hotbar *h, int direction) {
    slot *held = &h->slots[h->chosen];
    if (held->tool == TOOL_BLOCK) {
        held->kind = stock_next_block(h->stock, held->kind, direction);
    } else if (tool_lays_material(held->tool)) {
        held->kind = stock_next_material(h->stock, held->kind, direction);
    }
}

static bool can_hold(slot place, const karst_hit *hit) {
    return hit->layer == KARST_LAYER_BLOCKS ? place.tool == TOOL_BLOCK
                                            : tool_lays_material(place.tool);
}

void hotbar_pick(hotbar *h, const karst_hit *hit) {
    const uint8_t kind = hit->layer == KARST_LAYER_BLOCKS ? hit->block : hit->material;
    for (int index = 0; index < SLOT_COUNT; index++) {
        if (h->slots[index].tool == TOOL_BLOCK && can_hold(h->slots[index], hit) &&
            h->slots[index].kind == kind) {
            h->chosen = index;
            return;
        }
    }
    while (!can_hold(hotbar_held(h), hit)) {
        hotbar_choose(h, h->chosen + 1);
    }
    h->slots[h->chosen].kind = kind;
}

void hotbar_resize(hotbar *h, int steps) {
    h->size = (int)clamp(h->size + steps, 0, LAST_SIZE);
}

double hotbar_radius(const hotbar *h) {
    return radii[h->size];
}

label hotbar_name(const hotbar *h) {
    static const char *const verbs[] = {[TOOL_ADD] = "add ",
                                        [TOOL_DIG] = "dig",
                                        [TOOL_SMOOTH] = "smooth",
                                        [TOOL_FLATTEN] = "flatten",
                                        [TOOL_PAINT] = "paint "};
    const slot held = hotbar_held(h);
    if (held.tool == TOOL_BLOCK) {
        return stock_block_name(h->stock, held.kind);
    }
    const label material =
        tool_lays_material(held.tool) ? stock_material_name(h->stock, held.kind) : (label){0};
    label name;
    snprintf(name.text, sizeof name.text, "%s%.16s, radius %g", verbs[held.tool], material.text,
             hotbar_radius(h));
    return name;
}
