#include "harness/saves.h"

#include <math.h>
#include <sqlite3.h>

solid solid_of(const char *arguments) {
    run_ok("karst export %s -o seen.obj", arguments);
    const solid shape = read_obj("seen.obj");
    assert_int_equal(remove("seen.obj"), 0);
    return shape;
}

void assert_volume(const char *arguments, double volume) {
    assert_int_equal(llround(solid_of(arguments).volume), llround(volume));
}

void assert_same_mesh(const char *first, const char *second) {
    run_ok("karst export %s -o 1.ply && karst export %s -o 2.ply && cmp 1.ply 2.ply && rm ?.ply",
           first, second);
}

int edited_chunks(const char *path) {
    const outcome facts = run_ok("karst info '%s' --json", path);
    return (int)number_of(&facts, "edited_chunks");
}

void damage_chunk(const char *path, int x) {
    char sql[256];
    snprintf(sql, sizeof sql,
             "UPDATE contents SET frame = zeroblob(length(frame)) WHERE id = "
             "(SELECT content FROM entries WHERE kind = 0 AND x = %d AND y = 0 AND z = 0)",
             x);
    sqlite3 *file;
    assert_int_equal(sqlite3_open(path, &file), SQLITE_OK);
    assert_int_equal(sqlite3_exec(file, sql, NULL, NULL, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_changes(file), 1);
    sqlite3_close(file);
}
