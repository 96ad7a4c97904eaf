// The language of karst edit.
#ifndef APP_EDIT_SCRIPT_H
#define APP_EDIT_SCRIPT_H

#include "source/stock.h"

// Calls ROW(verb, name, operands, effect) for each command. The parser goes by these operands.
#define FOR_EACH_VERB(ROW)                                                                         \
    ROW(SET, "set", "X Y Z BLOCK", "one block")                                                    \
    ROW(BOX, "box", "X0 Y0 Z0 X1 Y1 Z1 BLOCK", "blocks, with both corners")                        \
    ROW(SPHERE, "sphere", "X Y Z RADIUS BLOCK", "a ball of blocks")                                \
    ROW(CAPSULE, "capsule", "X0 Y0 Z0 X1 Y1 Z1 RADIUS BLOCK", "a rod of blocks")                   \
    ROW(STAMP, "stamp", "FILE X Y Z [ROTATION]", "a .vox model, by its lowest corner")             \
    ROW(DIG, "dig", "X Y Z RADIUS", "take out blocks and ground")                                  \
    ROW(ADD, "add", "X Y Z RADIUS [MATERIAL]", "a ball of ground")                                 \
    ROW(PAINT, "paint", "X Y Z RADIUS MATERIAL", "change the material of ground")                  \
    ROW(SMOOTH, "smooth", "X Y Z RADIUS [STRENGTH]", "round off ground")                           \
    ROW(FLATTEN, "flatten", "X Y Z RADIUS [STRENGTH] [MATERIAL]", "level ground to height Y")      \
    ROW(GROUND, "ground", "X Y Z DENSITY [MATERIAL]", "one sample of ground")                      \
    ROW(BEGIN, "begin", "", "start a group, which is saved whole or not at all")                   \
    ROW(END, "end", "", "end it")                                                                  \
    ROW(UNDO, "undo", "", "take back the last edit or group")                                      \
    ROW(REDO, "redo", "", "put it back")                                                           \
    ROW(FLUSH, "flush", "", "print 'saved' once all so far is durable")

#define VERB_CONSTANT(verb, name, operands, effect) VERB_##verb,

// VERB_NONE is a blank line or a comment.
typedef enum verb { FOR_EACH_VERB(VERB_CONSTANT) VERB_NONE } verb;

// A piece of a line, with no terminating zero.
typedef struct word {
    const char *text;
    size_t length;
} word;

typedef struct instruction {
    verb verb;
    double coordinates[6]; // Within the limit, and whole unless there is a radius.
    double radius, strength, rotation, density;
    uint8_t kind; // The block or the material.
    word file;    // It points into the line.
} instruction;

// A pure function of any bytes at all. Fails with KARST_ERROR_FORMAT, and says what is wrong.
karst_result script_parse(const char *line, size_t length, const stock *supplies, instruction *out,
                          karst_error *error);

// It must stay where it is, since an edit may point into it.
typedef struct edit_list {
    karst_edit edits[2];
    size_t count;
    karst_ground sample;
} edit_list;

// What an instruction from VERB_SET to VERB_GROUND does. Only a stamp needs `model`.
void script_make_edits(const instruction *what, const karst_model *model, edit_list *out);

#endif
