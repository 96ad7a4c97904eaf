// Opening, creating and closing a save file.
#include "base/memory.h"
#include "io/file.h"
#include "io/file_error.h"
#include "io/output.h"
#include "io/save/save.h"
#include "io/save/writer.h"

typedef struct request {
    karst_save_desc desc;
    const karst_world_desc *world;
    terrain_parts parts;
    karst_world *original; // Whose edits a new file starts with, or NULL.
} request;

karst_save_desc karst_save_defaults(void) {
    return (karst_save_desc){.access = KARST_SAVE_OPEN_OR_CREATE};
}

// The journal of a world that was cut off and then deleted would be played back into the new one.
static karst_result remove_stray_journal(const char *path, const char *suffix, karst_error *error) {
    char *journal = sqlite3_mprintf("%s%s", path, suffix);
    if (!journal) {
        return out_of_memory(error);
    }
    bool has_journal = false, has_world = true;
    karst_result result = karst_file_find(journal, &has_journal, error);
    if (result == KARST_OK && has_journal) {
        result = karst_file_find(path, &has_world, error); // Another creator may have won by now.
    }
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    if (result == KARST_OK && !has_world && system->xDelete(system, journal, true) != SQLITE_OK) {
        result = FAIL(error, KARST_ERROR_SYSTEM, "cannot remove the old journal beside it");
    }
    sqlite3_free(journal);
    return result;
}

static karst_result fill_new_file(karst_save *save, const char *temporary_path,
                                  const request *asked, karst_error *error) {
    TRY(karst_database_create(&save->db, temporary_path, error));
    TRY(karst_saved_terrain_create(&asked->parts, &asked->desc, asked->world, &save->terrain,
                                   error));
    TRY(karst_database_run(&save->db, "COMMIT", "write it", error));
    if (asked->original) {
        const karst_store store = {.write = karst_save_write_records,
                                   .context = save,
                                   .has_fixed_terrain =
                                       karst_save_store(save, true).has_fixed_terrain};
        TRY(karst_world_copy_to(asked->original, &store, error));
    }
    TRY(remove_stray_journal(save->path, "-wal", error));
    return remove_stray_journal(save->path, "-journal", error);
}

// The file gets its name only once it is whole. Gives KARST_DONE if another has taken that.
static karst_result create_file(karst_save *save, const request *asked, karst_error *error) {
    TRY(karst_database_check_path(save->path, error));
    output out;
    TRY(karst_output_open(&out, save->path, error));
    karst_result result = fill_new_file(save, out.temporary_path, asked, error);
    karst_database_close(&save->db);
    if (result == KARST_OK) {
        result = karst_output_commit_new(&out, error);
    } else {
        karst_output_discard(&out);
    }
    if (result != KARST_OK) {
        karst_saved_terrain_destroy(save->terrain);
        save->terrain = NULL;
    }
    return result;
}

static karst_result find_or_create(karst_save *save, const request *asked, karst_error *error) {
    const karst_save_access access = asked->desc.access;
    bool exists;
    TRY(karst_file_find(save->path, &exists, error));
    if (!exists && (access == KARST_SAVE_OPEN || access == KARST_SAVE_READ)) {
        return FAIL(error, KARST_ERROR_SYSTEM, "cannot open it: there is no such file");
    }
    const karst_result created = exists ? KARST_DONE : create_file(save, asked, error);
    if (created == KARST_DONE && access == KARST_SAVE_CREATE) {
        return FAIL(error, KARST_ERROR_SYSTEM, "cannot create it: it exists already");
    }
    return created;
}

static karst_result open_file(karst_save *save, const request *asked, karst_error *error) {
    const bool writes = asked->desc.access != KARST_SAVE_READ;
    TRY(find_or_create(save, asked, error));
    TRY(karst_database_open(&save->db, save->path, writes, error));
    if (writes) {
        TRY(karst_writer_claim(&save->db, error));
    }
    TRY(karst_database_number(&save->db, QUERY_VERSION, &save->first_version, error));
    const bool is_new = save->terrain;
    if (!is_new) {
        TRY(karst_saved_terrain_open(&asked->parts, &asked->desc, asked->world, &save->terrain,
                                     error));
    }
    save->info = karst_saved_terrain_info(save->terrain);
    save->info.format = save->db.format;
    save->info.is_new = is_new;
    return writes ? karst_writer_finish(&save->db, KARST_OK, error) : KARST_OK;
}

static karst_result allocate_save(const char *path, const karst_allocator *allocator,
                                  karst_save **created, karst_error *error) {
    TRY(check_allocator(allocator, error));
    const size_t path_size = strlen(path) + 1;
    karst_save *save = memory_allocate_zeroed(allocator, sizeof *save + path_size);
    if (!save || pthread_mutex_init(&save->lock, NULL) != 0) {
        memory_release(allocator, save);
        return out_of_memory(error);
    }
    save->framing.allocator = *allocator;
    memcpy(save->path, path, path_size);
    *created = save;
    return KARST_OK;
}

karst_result karst_save_open(const char *path, const karst_save_desc *desc, karst_world_desc *world,
                             karst_save **save, karst_error *error) {
    REQUIRE(save, error, "there is nowhere to put the save");
    *save = NULL;
    REQUIRE(path && *path, error, "the path is NULL or empty");
    part_keeper keeper = {0};
    const request asked = {desc ? *desc : karst_save_defaults(), world, karst_save_parts(&keeper),
                           NULL};
    const karst_save_access access = asked.desc.access;
    REQUIRE(access >= KARST_SAVE_OPEN_OR_CREATE && access <= KARST_SAVE_READ, error,
            "%d is no kind of access", access);
    REQUIRE(world || access == KARST_SAVE_READ, error, "only KARST_SAVE_READ takes a NULL world");

    TRY(about_file(allocate_save(path, &asked.desc.allocator, &keeper.save, error), path, error));
    const karst_result result = open_file(keeper.save, &asked, error);
    memory_release(&asked.desc.allocator, keeper.last.bytes);
    if (result < 0) {
        karst_save_close(keeper.save);
        return about_file(result, path, error);
    }
    *save = keeper.save;
    if (world) {
        karst_saved_terrain_apply((*save)->terrain, world);
        world->store = karst_save_store(*save, access != KARST_SAVE_READ);
    }
    return KARST_OK;
}

karst_result karst_save_copy(karst_world *world, const char *path, const karst_save_desc *desc,
                             karst_error *error) {
    REQUIRE(world && path && *path, error, "the world or the path is NULL, or the path is empty");
    part_keeper keeper = {0};
    request asked = {desc ? *desc : karst_save_defaults(), karst_world_get_desc(world),
                     karst_save_parts(&keeper), world};
    asked.desc.access = KARST_SAVE_CREATE;
    TRY(about_file(allocate_save(path, &asked.desc.allocator, &keeper.save, error), path, error));
    const karst_result result = find_or_create(keeper.save, &asked, error);
    memory_release(&asked.desc.allocator, keeper.last.bytes);
    karst_save_close(keeper.save);
    return about_file(result, path, error);
}

void karst_save_close(karst_save *save) {
    if (!save) {
        return;
    }
    karst_database_close(&save->db);
    karst_saved_terrain_destroy(save->terrain);
    karst_framer_finish(&save->framing);
    pthread_mutex_destroy(&save->lock);
    memory_release(&save->framing.allocator, save);
}

const karst_save_info *karst_save_get_info(const karst_save *save) {
    return save ? &save->info : NULL;
}
