// Tables whose rows are picked by a name or by a file's extension.
#ifndef APP_NAMES_H
#define APP_NAMES_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Gives the name of a table's row, or NULL for the row after its last.
typedef const char *name_table(int row);

// The row with this name, or -1.
int names_find(name_table *table, const char *name);

// The row whose name is the extension of `path`, in upper or lower case, or -1.
int names_find_extension(name_table *table, const char *path);

// Whether `length` bytes spell a name, in upper or lower case, with '_' and a space alike.
bool names_match(const char *name, const char *text, size_t length);

typedef struct name_list {
    char text[160];
} name_list;

// "a, b or c".
name_list names_list(name_table *table);

#endif
