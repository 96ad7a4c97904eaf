#include "names.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static int find(name_table *table, const char *name, int (*compare)(const char *, const char *)) {
    for (int row = 0; table(row); row++) {
        if (compare(table(row), name) == 0) {
            return row;
        }
    }
    return -1;
}

int names_find(name_table *table, const char *name) {
    return find(table, name, strcmp);
}

int names_find_extension(name_table *table, const char *path) {
    const char *extension = strrchr(path, '.');
    return extension ? find(table, extension, strcasecmp) : -1;
}

static int folded(char letter) {
    return letter == ' ' ? '_' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool names_match(const char *name, const char *text, size_t length) {
    size_t same = 0;
    while (same < length && name[same] && folded(name[same]) == folded(text[same])) {
        same++;
    }
    return same == length && !name[same];
}

name_list names_list(name_table *table) {
    name_list list = {""};
    for (int row = 0; table(row); row++) {
        const char *separator = row == 0 ? "" : table(row + 1) ? ", " : " or ";
        const size_t used = strlen(list.text);
        snprintf(list.text + used, sizeof list.text - used, "%s%s", separator, table(row));
    }
    return list;
}
