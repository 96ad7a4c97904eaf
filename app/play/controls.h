// What the player is told of the controls, on the screen and by --help.
#ifndef APP_PLAY_CONTROLS_H
#define APP_PLAY_CONTROLS_H

// Calls ROW(keys, effect) for each.
#define FOR_EACH_CONTROL(ROW)                                                                      \
    ROW("W A S D", "move")                                                                         \
    ROW("Space", "jump, or rise")                                                                  \
    ROW("Shift", "sink, or dive")                                                                  \
    ROW("Ctrl", "run, or fly fast")                                                                \
    ROW("F", "fly or walk")                                                                        \
    ROW("C", "freeze movement")                                                                    \
    ROW("R, O", "start, overview")                                                                 \
    ROW("B", "free or lock cursor")                                                                \
    ROW("left click", "remove")                                                                    \
    ROW("right click", "place, or use brush")                                                      \
    ROW("middle click", "pick the target")                                                         \
    ROW("1-0, wheel", "choose a slot")                                                             \
    ROW("Q, E", "change its kind")                                                                 \
    ROW("-, =", "brush size")                                                                      \
    ROW("Z, Y", "undo, redo")                                                                      \
    ROW("T", "torch")                                                                              \
    ROW("[, ]", "earlier, later hour")                                                             \
    ROW("G", "next generator")                                                                     \
    ROW("Left, Right", "seed")                                                                     \
    ROW("Down, Up", "amplitude")                                                                   \
    ROW("H", "help")                                                                               \
    ROW("Tab", "hide the interface")                                                               \
    ROW("F1", "debug view")                                                                        \
    ROW("F2", "third person")                                                                      \
    ROW("F12", "screenshot")                                                                       \
    ROW("Esc", "quit")

#define CONTROL_LINE(keys, effect) "  " keys ": " effect "\n"
#define CONTROLS_TEXT FOR_EACH_CONTROL(CONTROL_LINE)

#endif
