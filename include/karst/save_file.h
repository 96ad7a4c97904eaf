// A world in one file: its terrain's settings, and a store for its edits. Part of karst-io.
#ifndef KARST_SAVE_FILE_H
#define KARST_SAVE_FILE_H

#include "karst/biomes.h"
#include "karst/heightmap.h"
#include "karst/saving.h"
#include "karst/volume.h"

enum { KARST_SAVE_FORMAT = 2 }; ///< The version that is written, and the newest that can be read.

typedef int32_t karst_save_access;
enum {
    /// Creates the file, or opens one whose terrain is the one asked for.
    KARST_SAVE_OPEN_OR_CREATE = 0,
    KARST_SAVE_CREATE, ///< Fails if the file exists.
    KARST_SAVE_OPEN,   ///< Takes the terrain from the file, which must exist.
    /// Likewise, and edits stay in memory. Its only write is to undo a commit that a kill cut
    /// short.
    KARST_SAVE_READ,
};

typedef struct karst_save_desc {
    karst_save_access access;
    /// A generator of your own, or a built-in one with hooks, cannot be stored. The file holds this
    /// name and version and a hash of some of its voxels, and opens only with the same again.
    const char *generator_name;
    uint32_t generator_version;
    /// The game's table as it is today, in place of the world's or the file's; or NULL. A table may
    /// add types to the file's and change their looks and glow, which is saved unless only reading.
    const karst_block_table *blocks;
    /// The materials' colours, which likewise replace the file's. With NULL, a new file has the
    /// default ones, or its model's.
    const karst_palette *palette;
    karst_allocator allocator; ///< SQLite and zstd take their own working memory from malloc.
} karst_save_desc;

typedef int32_t karst_terrain_kind;
enum {
    KARST_TERRAIN_CUSTOM = 0,
    KARST_TERRAIN_HILLS,
    KARST_TERRAIN_RIDGED,
    KARST_TERRAIN_CAVES,
    KARST_TERRAIN_BIOMES,
    KARST_TERRAIN_MODEL,
    KARST_TERRAIN_HEIGHTMAP,
    KARST_TERRAIN_VOLUME,
};

/// What a file holds. It and all that it points to last as long as the save.
typedef struct karst_save_info {
    uint32_t format; ///< As it was on opening. The first write makes it KARST_SAVE_FORMAT.
    uint32_t is_new; ///< Not 0 if opening created it.
    karst_terrain_kind kind;
    const char *generator_name; ///< "hills", "model" and so on, or the custom generator's.
    uint32_t generator_version;
    uint32_t layers; ///< The KARST_LAYER_* bits that the generator fills.
    karst_box map;
    float iso;
    const karst_terrain_desc *terrain; ///< NULL unless it is hills, ridged, caves or biomes.
    const karst_biomes_desc *biomes;   ///< NULL unless it is biomes.
    const karst_model *model;          ///< These three are NULL unless it is of that kind.
    const karst_heightmap *heightmap;
    const karst_volume *volume;
    karst_int3 offset; ///< How far karst_generator_moved has moved any of those.
    const karst_block_table *blocks;
    karst_palette palette;
} karst_save_info;

typedef struct karst_save karst_save;

KARST_API karst_save_desc karst_save_defaults(void);

/// Opens or creates a file, and sets the generator, blocks, iso level, map and store of `world`,
/// ready for karst_world_create. A new file takes the first four from `world`, and keeps its own
/// copy of any model, heightmap or volume. One save at a time may write a file: a second fails at
/// once with KARST_ERROR_SYSTEM. One world at a time may write to a save, and it must keep those
/// four: otherwise karst_world_create fails with KARST_ERROR_ARGUMENT. Worlds that only read may be
/// many, and may have a smaller map.
///
/// `desc` may be NULL for the defaults. With KARST_SAVE_READ so may `world`, to look at a file
/// without its custom generator. A failure leaves the file and `world` untouched. Messages start
/// with the path, which is UTF-8.
KARST_API karst_result karst_save_open(const char *path, const karst_save_desc *desc,
                                       karst_world_desc *world, karst_save **save,
                                       karst_error *error);

/// "Save as": applies a world's queued edits, and writes its terrain, edited chunks and blobs to a
/// new file, on this thread. The file gets its name only once it is whole and durable, and never
/// replaces another. The world keeps its own store, if it has one. `desc` is as for
/// karst_save_open, but for its access. Fails with KARST_ERROR_ARGUMENT inside a group.
KARST_API karst_result karst_save_copy(karst_world *world, const char *path,
                                       const karst_save_desc *desc, karst_error *error);

/// Call it after its world is closed. All that was written is durable already. Accepts NULL.
KARST_API void karst_save_close(karst_save *save);

/// NULL gives NULL.
KARST_API const karst_save_info *karst_save_get_info(const karst_save *save);

typedef struct karst_save_report {
    uint64_t edited_chunks, blobs;
    uint64_t damaged;        ///< Records that fail their checks.
    uint64_t set_aside;      ///< Damaged records that edits have since replaced, which are kept.
    karst_error first_fault; ///< Its code is KARST_OK if the file is sound.
} karst_save_report;

/// Reads and checks the whole file. Damage is not a failure: it goes in the report. Any thread may
/// call it, while the world runs.
KARST_API karst_result karst_save_check(karst_save *save, karst_save_report *report,
                                        karst_error *error);

#endif
