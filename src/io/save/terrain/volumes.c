// A volume in a file.
#include "base/coordinates.h"
#include "base/result.h"
#include "io/save/terrain/pieces.h"
#include "io/save/terrain/plan.h"
#include "io/volume/volume.h"

#include <string.h>

static bool recognise_volume(const karst_generator *generator, plan *terrain) {
    const karst_volume *volume = generator->context;
    if (generator->fill != karst_generator_volume(NULL).fill ||
        !karst_same_generator(generator, karst_generator_volume(volume))) {
        return false;
    }
    terrain->volume = volume;
    terrain->scan = (karst_volume_desc){.size = volume->size, (float)volume->threshold + 0.5F};
    return true;
}

static karst_generator generator_of_volume(const plan *terrain) {
    return karst_generator_volume(terrain->volume);
}

static void walk_volume(walker *walk, plan *terrain) {
    karst_walk_int3(walk, "volume's size", &terrain->scan.size);
    karst_walk_f32(walk, "volume's iso level", &terrain->scan.iso);
}

static piece_run values_of(shelf *from, karst_int3 size) {
    return (piece_run){from, "volume", .length = box_volume((karst_box){.max = size})};
}

static karst_result write_values(piece_run *run, const void *values, karst_error *error) {
    return karst_pieces_write(run, values, (size_t)run->length, error);
}

static karst_result put_volume(shelf *from, const plan *terrain, karst_error *error) {
    return karst_pieces_put(values_of(from, terrain->scan.size), write_values,
                            terrain->volume->values, error);
}

static karst_result read_values(void *run, uint64_t start, void *values, size_t count,
                                karst_error *error) {
    (void)start;
    return karst_pieces_read(run, values, count, error);
}

static karst_result check_scan(const karst_volume_desc *desc, karst_error *error) {
    TRY(karst_volume_check_desc(desc, error));
    REQUIRE(desc->size.x > 0, error, "the volume has no size");
    return karst_volume_check_size(desc->size, error);
}

static karst_result get_volume(shelf *from, plan *terrain, karst_error *error) {
    const karst_volume_desc desc = {terrain->scan.size, terrain->scan.iso, terrain->layers,
                                    .allocator = from->allocator};
    TRY(karst_as_damage(check_scan(&desc, error), error));
    piece_run run = values_of(from, desc.size);
    TRY(karst_pieces_check(&run, error));
    karst_volume *volume;
    TRY(karst_volume_read((volume_reader){read_values, &run}, &desc, &volume, error));
    terrain->volume = volume;
    return KARST_OK;
}

static karst_result compare_volume(const plan *saved, const plan *asked, karst_error *error) {
    const karst_int3 size = saved->scan.size;
    const uint8_t *a = saved->volume->values, *b = asked->volume->values;
    if (memcmp(a, b, box_volume((karst_box){.max = size})) == 0) {
        return KARST_OK;
    }
    int64_t index = 0;
    while (a[index] == b[index]) {
        index++;
    }
    return FAIL(error, KARST_ERROR_ARGUMENT,
                "the volume's value at (%d, %d, %d) is %u in the file, but %u was asked for",
                (int)(index % size.x), (int)(index / size.x % size.y),
                (int)(index / size.x / size.y), a[index], b[index]);
}

const kind_rules karst_volume_rules = {recognise_volume, generator_of_volume, walk_volume,
                                       put_volume,       get_volume,          compare_volume};
