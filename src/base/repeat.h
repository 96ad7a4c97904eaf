// Repeats an initialiser, so that a table can be constant data.
#ifndef KARST_BASE_REPEAT_H
#define KARST_BASE_REPEAT_H

#define TIMES_4(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define TIMES_16(...) TIMES_4(TIMES_4(__VA_ARGS__))
#define TIMES_64(...) TIMES_4(TIMES_16(__VA_ARGS__))

#endif
