// What each default texture is painted with. The default block table and palette hold their means.
#include "vulkan/art/coat.h"

// clang-format off
#define RGBA(hex) {(hex) >> 24 & 255, (hex) >> 16 & 255, (hex) >> 8 & 255, (hex) & 255}
#define COVER(paint, step, luck, name) {RGBA(paint), step, luck, .pattern = karst_paint_##name}
#define STREW(paint, step, luck, times, art) {RGBA(paint), step, luck, .stamps = (art), .count = (times)}
#define PLACE(paint, step, left, top, art) {RGBA(paint), step, .stamps = (art), .x = (left), .y = (top)}

#define ROCK 0x7E7D7BFF
#define EARTH 0x7C5D42FF
#define GREEN 0x608C3EFF
#define STRAW 0x9E9652FF
#define HEATH 0x788462FF
#define LITTER 0x605432FF
#define OAK 0x685036FF
#define BIRCH 0xD4D1C4FF
#define PINE 0x5C4130FF
#define SUCCULENT 0x528246FF
#define STALK 0x4E7C36FF
#define FROZEN 0xA4C6E6CC
#define FROST 0xCEE4F4E4
#define PANE 0xC4E0E824
#define GLINT 0xE8F4F884
#define LEADING 0xBED4DCD8
#define SEA 0x2866A0B0

#define BLADES "6/5/2|6../5.6/.25|.6/5./2."
#define NUGGETS ".65./6743/.321|75/42|.6../5754/2432/.11.|67./453/.21|64/.2"

#define STONE COVER(ROCK, 7, 1, rock), STREW(ROCK, 8, 2, 7, ".566/2112|56./122|66../2255/..21")
#define DIRT COVER(EARTH, 6, 3, soil), STREW(EARTH, 7, 4, 13, "65/21|6/1|.6/52/1.")
#define COBBLES COVER(0x797876FF, 10, 5, cobbles)
#define TURF(paint, luck) COVER(paint, 5, luck, turf), STREW(paint, 7, luck, 22, BLADES)
#define TURF_SIDE(paint, luck) DIRT, COVER(EARTH, 7, luck, fringe_shadow), COVER(paint, 6, luck, fringe)
#define LANTERN(paint) COVER(paint, 11, 1, flame), COVER(0x544232FF, 8, 1, rim)
#define LOG_END(wood, bark, luck) COVER(wood, 7, luck, rings), COVER(bark, 7, luck, rim)

const coat karst_texture_coats[KARST_TEXTURE_COUNT][COAT_LIMIT] = {
    [KARST_TEXTURE_STONE] = {STONE},
    [KARST_TEXTURE_COAL_ORE] = {STONE, STREW(0x2E2E34FF, 12, 1, 7, NUGGETS)},
    [KARST_TEXTURE_IRON_ORE] = {STONE, STREW(0xBA8462FF, 16, 2, 7, NUGGETS)},
    [KARST_TEXTURE_GOLD_ORE] = {STONE, STREW(0xDCB03EFF, 17, 3, 6, NUGGETS)},
    [KARST_TEXTURE_CRYSTAL] = {COVER(0x68D0E2FF, 14, 2, facets)},
    [KARST_TEXTURE_COBBLESTONE] = {COBBLES},
    [KARST_TEXTURE_MOSSY_COBBLESTONE] = {COBBLES, COVER(0x58763CFF, 9, 3, moss)},
    [KARST_TEXTURE_GRAVEL] = {
        COVER(0x706A64FF, 7, 6, soil),
        STREW(0x8E8070FF, 9, 1, 15, "65/42|.65/542/.1.|6/2"),
        STREW(0x888786FF, 10, 7, 17, "66./543/.11|65/31|75/42")},

    [KARST_TEXTURE_DIRT] = {DIRT, STREW(0x867868FF, 9, 9, 3, "5/1|53")},
    [KARST_TEXTURE_SAND] = {COVER(0xD4C496FF, 3, 7, drifts),
                            STREW(0xD4C496FF, 4, 3, 9, ".66./6226|66/.22|1")},
    [KARST_TEXTURE_SANDSTONE] = {COVER(0xC8AA78FF, 5, 8, strata)},
    [KARST_TEXTURE_CLAY] = {COVER(0xA86C4CFF, 4, 9, rock),
                            STREW(0xA86C4CFF, 4, 5, 5, "5665/.222|.66/621")},
    [KARST_TEXTURE_SNOW] = {COVER(0xE6ECF4FF, 2, 10, drifts),
                            STREW(0xE2E9F4FF, 3, 6, 9, ".66./6226|8|66./.22")},

    [KARST_TEXTURE_GRASS_TOP] = {TURF(GREEN, 11)},
    [KARST_TEXTURE_GRASS_SIDE] = {TURF_SIDE(GREEN, 11)},
    [KARST_TEXTURE_DRY_GRASS_TOP] = {TURF(STRAW, 13)},
    [KARST_TEXTURE_DRY_GRASS_SIDE] = {TURF_SIDE(STRAW, 13)},
    [KARST_TEXTURE_TUNDRA_TOP] = {TURF(HEATH, 15), STREW(0x8C927AFF, 5, 2, 6, "54/.3|.5/43"),
                                  STREW(0x807858FF, 5, 8, 7, "43|4/3")},
    [KARST_TEXTURE_TUNDRA_SIDE] = {TURF_SIDE(HEATH, 15)},
    [KARST_TEXTURE_PODZOL_TOP] = {COVER(LITTER, 5, 17, soil), STREW(0x545E32FF, 5, 4, 9, "54/43|.5/43"),
                                  STREW(0x745C36FF, 6, 1, 18, "5./.4|.5/4.|543|5/4")},
    [KARST_TEXTURE_PODZOL_SIDE] = {TURF_SIDE(LITTER, 17)},

    [KARST_TEXTURE_BRICK] = {COVER(0xA49686FF, 6, 1, drifts), COVER(0x9A5240FF, 7, 2, bricks)},
    [KARST_TEXTURE_PLANKS] = {COVER(0xA48054FF, 7, 22, boards)},
    [KARST_TEXTURE_LAMP] = {LANTERN(0xFFD084FF)},
    [KARST_TEXTURE_RED_LAMP] = {LANTERN(0xFA5440FF)},
    [KARST_TEXTURE_GREEN_LAMP] = {LANTERN(0x5CDE68FF)},
    [KARST_TEXTURE_BLUE_LAMP] = {LANTERN(0x5490FFFF)},

    [KARST_TEXTURE_OAK_LOG_TOP] = {LOG_END(0xAA8658FF, OAK, 1)},
    [KARST_TEXTURE_OAK_LOG_SIDE] = {COVER(OAK, 7, 1, furrows)},
    [KARST_TEXTURE_BIRCH_LOG_TOP] = {LOG_END(0xC4AC7CFF, BIRCH, 2)},
    [KARST_TEXTURE_BIRCH_LOG_SIDE] = {COVER(BIRCH, 4, 2, drifts), STREW(0xACA698FF, 8, 6, 7, "44|345"),
                                      STREW(0x4A4640FF, 14, 1, 4, "64336/.56|535|.545/6346")},
    [KARST_TEXTURE_PINE_LOG_TOP] = {LOG_END(0x9C744AFF, PINE, 3)},
    [KARST_TEXTURE_PINE_LOG_SIDE] = {COVER(PINE, 7, 3, scales)},
    [KARST_TEXTURE_CACTUS_TOP] = {LOG_END(0x669450FF, SUCCULENT, 4),
                                  PLACE(0xCECA92FF, 9, 4, 4, "4......4///...55/...44///4......4")},
    [KARST_TEXTURE_CACTUS_SIDE] = {COVER(SUCCULENT, 7, 4, ribs),
                                   PLACE(0xCECA92FF, 9, 1, 1,
                                         "5.......4//....4.......5///3.......5//....5.......3///4.......4///....4.......5")},

    [KARST_TEXTURE_OAK_LEAVES] = {STREW(0x36602CFF, 6, 4, 27, "44./443/.3|44/43"),
                                  STREW(0x487832FF, 8, 6, 25, "65./543/.31|65/42|.65/543/32.|64/31")},
    [KARST_TEXTURE_BIRCH_LEAVES] = {STREW(0x5C7E36FF, 6, 3, 26, "44/43/.2"),
                                    STREW(0x789840FF, 8, 6, 25, "65/43/.2|.6/54/2.|65/42")},
    [KARST_TEXTURE_PINE_LEAVES] = {STREW(0x2A4C38FF, 5, 7, 25, ".44./4433"),
                                   STREW(0x366042FF, 8, 4, 19, "..3../.434./6.5.6|.3./434/6.6|3../.43/.56")},

    [KARST_TEXTURE_TALL_GRASS] = {PLACE(GREEN, 7, 0, 3,
        "......7/"
        "......6....7/"
        "..7...56...6/"
        "..6....5..56/"
        "..56...5..5...7/"
        "...5.6.4..4..6/"
        "7..4.5.46.4..5/"
        ".6.4.4.3543.45/"
        ".54.34.343..4/"
        "..4.333.32.43.6/"
        "..33.23232.3.4/"
        "...2.2212.223/"
        "...21.1101.11")},
    [KARST_TEXTURE_RED_FLOWER] = {
        PLACE(STALK, 8, 4, 8, "...3/...4/...4..66/65.4.54/.44343/..23/...2/..121"),
        PLACE(0xC43830FF, 13, 4, 3, "..665/.65654/5544443/.43432/..221"),
        PLACE(0x3E2A28FF, 8, 7, 5, "4")},
    [KARST_TEXTURE_YELLOW_FLOWER] = {
        PLACE(STALK, 8, 3, 9, "...4/...4/...4....4/6...4..4/.54.3.35/..33232/...121"),
        PLACE(0xE8C43EFF, 11, 4, 5, ".656/65154/.543/..2....65/......6153/.......32")},
    [KARST_TEXTURE_DEAD_BUSH] = {PLACE(0x846440FF, 9, 1, 4,
        "......6/"
        "..6...5....6/"
        "..5....5..5/"
        "...4...4..4..6/"
        "6..45.4..4..5/"
        ".55.4.4..344/"
        "...4.33.3/"
        "....3.3.3..55/"
        ".....323.44/"
        "......223/"
        "......21/"
        "......21")},
    [KARST_TEXTURE_GLOWING_MUSHROOM] = {
        PLACE(0xB0D6C8FF, 11, 5, 10, "21/43/53/53....2/53....4/442...3"),
        PLACE(0x5CD6BAFF, 15, 2, 6, "..5665/.586564/54554843/.222211..65/........5843/........2211")},

    [KARST_TEXTURE_GLASS] = {COVER(PANE, 0, 0, drifts), COVER(LEADING, 7, 1, rim),
                             PLACE(GLINT, 4, 3, 3, "..5/.5..4/5..4/..4/.4///.........4/........4/.......4")},
    [KARST_TEXTURE_ICE] = {COVER(FROZEN, 2, 5, soil),
                           STREW(FROST, 4, 3, 5, "...3/..4/.4/2|.3/2|..3/34/...2")},
    [KARST_TEXTURE_WATER] = {COVER(SEA, 3, 6, rock), STREW(SEA, 5, 2, 7, ".666/5...5|566")},
};
// clang-format on
