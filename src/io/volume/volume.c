// Making a volume of values, wherever they come from.
#include "base/coordinates.h"
#include "base/memory.h"
#include "base/result.h"
#include "io/share.h"
#include "io/volume/survey.h"
#include "voxel/ground.h"

karst_result karst_volume_check_desc(const karst_volume_desc *desc, karst_error *error) {
    const karst_int3 size = desc->size;
    REQUIRE((size.x > 0 && size.y > 0 && size.z > 0) || (size.x | size.y | size.z) == 0, error,
            "a volume's sides must be all positive or all 0, not %dx%dx%d", size.x, size.y, size.z);
    TRY(check_iso(desc->iso, error));
    REQUIRE(desc->layer == KARST_LAYER_BLOCKS || desc->layer == KARST_LAYER_GROUND, error,
            "layer must be KARST_LAYER_BLOCKS or KARST_LAYER_GROUND");
    TRY(check_allocator(&desc->allocator, error));
    return check_tasks(&desc->tasks, error);
}

karst_result karst_volume_check_size(karst_int3 size, karst_error *error) {
    if (size.x > KARST_VOLUME_SIDE_LIMIT || size.y > KARST_VOLUME_SIDE_LIMIT ||
        size.z > KARST_VOLUME_SIDE_LIMIT ||
        (int64_t)size.x * size.y * size.z > KARST_VOLUME_VOXEL_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "a size of %dx%dx%d is past the limit of %d voxels a side and 2^32 in all",
                    size.x, size.y, size.z, KARST_VOLUME_SIDE_LIMIT);
    }
    return KARST_OK;
}

typedef struct reading {
    karst_volume *volume;
    volume_reader reader;
    pthread_mutex_t lock; // Guards the volume's info.
} reading;

static void add_findings(reading *work, const karst_volume_info *slab) {
    karst_volume_info *whole = &work->volume->info;
    pthread_mutex_lock(&work->lock);
    whole->bounds = box_joined(whole->bounds, slab->bounds);
    whole->voxels += slab->voxels;
    whole->lowest = slab->lowest < whole->lowest ? slab->lowest : whole->lowest;
    whole->highest = slab->highest > whole->highest ? slab->highest : whole->highest;
    pthread_mutex_unlock(&work->lock);
}

static karst_result read_slab(void *context, size_t index, karst_error *error) {
    reading *work = context;
    const karst_volume *volume = work->volume;
    const size_t area = (size_t)volume->size.x * (size_t)volume->size.y;
    const int32_t first = (int32_t)index * TILE_SIZE;
    const int32_t end = min_i32(first + TILE_SIZE, volume->size.z);
    slab_survey slab = {.info.lowest = UINT8_MAX,
                        .peaks = memory_allocate(&volume->allocator, area)};
    karst_result result = slab.peaks ? KARST_OK : out_of_memory(error);
    for (int32_t z = first; z < end && result == KARST_OK; z++) {
        const size_t start = area * (size_t)z;
        result =
            work->reader.read(work->reader.context, start, volume->values + start, area, error);
        if (result == KARST_OK) {
            karst_volume_survey(volume, z, &slab);
        }
    }
    memory_release(&volume->allocator, slab.peaks);
    add_findings(work, &slab.info);
    return result;
}

static karst_result read_values(karst_volume *volume, volume_reader reader,
                                const karst_task_system *tasks, karst_error *error) {
    const karst_allocator *allocator = &volume->allocator;
    const size_t slabs = (size_t)tiles_across(volume->size.z);
    const size_t tile_count = (size_t)tiles_across(volume->size.x) * slabs;
    volume->values = memory_allocate(allocator, box_volume(volume->info.map));
    volume->tiles = memory_allocate_zeroed(allocator, tile_count * sizeof *volume->tiles);
    if (!volume->values || !volume->tiles || !karst_volume_reserve_means(volume)) {
        return out_of_memory(error);
    }
    reading work = {.volume = volume, .reader = reader};
    pthread_mutex_init(&work.lock, NULL);
    const karst_result result = karst_share_steps(tasks, slabs, read_slab, &work, error);
    pthread_mutex_destroy(&work.lock);
    return result;
}

karst_result karst_volume_read(volume_reader reader, const karst_volume_desc *desc,
                               karst_volume **made, karst_error *error) {
    karst_volume *volume = memory_allocate(&desc->allocator, sizeof *volume);
    if (!volume) {
        return out_of_memory(error);
    }
    const uint8_t threshold = highest_solid_density(desc->iso);
    *volume = (karst_volume){
        .allocator = desc->allocator,
        .info = {.map.max = desc->size,
                 .lowest = UINT8_MAX,
                 .world_iso = UINT8_MAX - ((float)threshold + 0.5F)},
        .size = desc->size,
        .layer = desc->layer,
        .threshold = threshold,
    };
    once_start(&volume->averaged);
    const karst_result result = read_values(volume, reader, &desc->tasks, error);
    if (result < 0) {
        karst_volume_destroy(volume);
        return result;
    }
    *made = volume;
    return KARST_OK;
}

void karst_volume_destroy(karst_volume *volume) {
    if (volume) {
        once_finish(&volume->averaged);
        memory_release(&volume->allocator, volume->values);
        memory_release(&volume->allocator, volume->means[0]);
        memory_release(&volume->allocator, volume->tiles);
        memory_release(&volume->allocator, volume);
    }
}

const karst_volume_info *karst_volume_get_info(const karst_volume *volume) {
    return volume ? &volume->info : NULL;
}
