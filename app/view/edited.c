#include "view/edited.h"

#include "bytes.h"
#include "failure.h"
#include "geometry.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHED = 32,        // Chunks.
    MOST_COMPARED = 64, // More edited chunks than this count as changed all over.
    NEIGHBOURHOOD = 4,  // Chunks to each side.
};

typedef struct contents {
    karst_box box; // A chunk's part of the map, over which the arrays run.
    karst_block blocks[KARST_CHUNK_VOLUME];
    karst_ground ground[KARST_CHUNK_VOLUME];
} contents;

struct edited {
    const source *terrain;
    karst_simd simd;
    karst_stored_chunk *chunks;
    size_t count;
    const karst_stored_chunk *wanted; // The one that is being read.
    contents cache[CACHED];
    const karst_stored_chunk *cached[CACHED];
    size_t reads;
    contents original;
};

static karst_box box_of(const edited *e, const karst_stored_chunk *stored) {
    const karst_int3 c = stored->chunk;
    const karst_vec3 low = vec3_scaled(vec3_of(c), KARST_CHUNK_SIZE);
    const karst_vec3 high = vec3_along(low, (karst_vec3){1, 1, 1}, KARST_CHUNK_SIZE);
    return box_intersection((karst_box){karst_voxel_at(low), karst_voxel_at(high)},
                            e->terrain->map);
}

karst_result edited_open(const source *terrain, karst_simd simd, edited **out, karst_error *error) {
    *out = NULL;
    if (!terrain->store.list) {
        return KARST_OK;
    }
    edited *e = calloc(1, sizeof *e);
    if (!e) {
        return out_of_memory(error);
    }
    e->terrain = terrain;
    e->simd = simd;
    bytes listed = {0};
    const karst_receiver receiver = bytes_receiver(&listed);
    const karst_result result = terrain->store.list(terrain->store.context, &receiver, error);
    e->chunks = listed.data;
    for (size_t i = 0; result >= 0 && i < listed.size / sizeof *e->chunks; i++) {
        if (!box_is_empty(box_of(e, &e->chunks[i]))) {
            e->chunks[e->count++] = e->chunks[i];
        }
    }
    if (e->count > 0) {
        *out = e;
    } else {
        edited_close(e);
    }
    return result;
}

void edited_close(edited *e) {
    if (e) {
        free(e->chunks);
        free(e);
    }
}

static karst_result list_wanted(void *context, const karst_receiver *to, karst_error *error) {
    const edited *e = context;
    return bytes_hand_over(e->wanted, sizeof *e->wanted, to, error);
}

static karst_result read_record(void *context, const karst_record_key *key,
                                const karst_receiver *to, karst_error *error) {
    const karst_store *store = &((const edited *)context)->terrain->store;
    return store->read(store->context, key, to, error);
}

static karst_result read_whole(karst_world *world, contents *out, karst_error *error) {
    TRY(karst_world_add_viewer(world, box_centre(out->box), NULL, error));
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(world, &event, error)) == KARST_OK) {
    }
    TRY(result);
    TRY(karst_world_read_blocks(world, out->box, out->blocks, error));
    return karst_world_read_ground(world, out->box, out->ground, error);
}

// Through a world whose map is that one chunk. With no `stored` it is as it was generated.
static karst_result read_box(edited *e, karst_box box, const karst_stored_chunk *stored,
                             contents *out, karst_error *error) {
    karst_world_desc desc = source_describe_world(e->terrain);
    desc.map = out->box = box;
    desc.simd = e->simd;
    desc.threads = 0;
    desc.outputs = 0;
    desc.store = stored ? (karst_store){.list = list_wanted, .read = read_record, .context = e}
                        : (karst_store){0};
    e->wanted = stored;
    karst_world *world;
    TRY(karst_world_create(&desc, &world, error));
    const karst_result result = read_whole(world, out, error);
    karst_world_destroy(world);
    return result;
}

static karst_result obtain(edited *e, const karst_stored_chunk *stored, const contents **out,
                           karst_error *error) {
    size_t slot = 0;
    while (slot < CACHED && e->cached[slot] != stored) {
        slot++;
    }
    if (slot == CACHED) {
        slot = e->reads++ % CACHED;
        e->cached[slot] = NULL;
        TRY(read_box(e, box_of(e, stored), stored, &e->cache[slot], error));
        e->cached[slot] = stored;
    }
    *out = &e->cache[slot];
    return KARST_OK;
}

static size_t index_in(karst_box box, int32_t x, int32_t y, int32_t z) {
    const karst_int3 size = box_size(box);
    return ((size_t)(y - box.min.y) * (size_t)size.z + (size_t)(z - box.min.z)) * (size_t)size.x +
           (size_t)(x - box.min.x);
}

static karst_box box_of_region(const karst_region *region) {
    return box_moved((karst_box){.max = region->size}, region->origin);
}

static void copy_shared_part(const contents *from, const karst_fill *fill) {
    const karst_box all = box_of_region(&fill->region), part = box_intersection(all, from->box);
    const size_t width = (size_t)box_size(part).x;
    for (int32_t y = part.min.y; y < part.max.y; y++) {
        for (int32_t z = part.min.z; z < part.max.z; z++) {
            const size_t to = index_in(all, part.min.x, y, z);
            const size_t at = index_in(from->box, part.min.x, y, z);
            if (fill->blocks) {
                memcpy(fill->blocks + to, from->blocks + at, width * sizeof *fill->blocks);
            } else {
                memcpy(fill->ground + to, from->ground + at, width * sizeof *fill->ground);
            }
        }
    }
}

static bool meets(const edited *e, const karst_stored_chunk *stored, karst_box box) {
    const int64_t x = (int64_t)stored->chunk.x * KARST_CHUNK_SIZE; // This settles most of them.
    return x < box.max.x && x + KARST_CHUNK_SIZE > box.min.x &&
           !box_is_empty(box_intersection(box_of(e, stored), box));
}

static karst_result fill_edited(void *context, const karst_fill *fill, karst_error *error) {
    edited *e = context;
    const karst_generator *own = &e->terrain->generator;
    if (fill->blocks ? own->layers != KARST_LAYER_GROUND : own->layers & KARST_LAYER_GROUND) {
        TRY(own->fill(own->context, fill, error));
    }
    const karst_box box = box_of_region(&fill->region);
    for (size_t i = 0; i < e->count && fill->region.step == 1; i++) {
        if (meets(e, &e->chunks[i], box)) {
            const contents *chunk;
            TRY(obtain(e, &e->chunks[i], &chunk, error));
            copy_shared_part(chunk, fill);
        }
    }
    return KARST_OK;
}

static karst_result bound_edited(void *context, const karst_region *region, karst_simd simd,
                                 karst_span *span, karst_error *error) {
    const edited *e = context;
    const karst_generator *own = &e->terrain->generator;
    TRY(own->bound(own->context, region, simd, span, error));
    karst_box columns = box_of_region(region);
    columns.min.y = e->terrain->map.min.y;
    columns.max.y = e->terrain->map.max.y;
    for (size_t i = 0; i < e->count; i++) {
        if (meets(e, &e->chunks[i], columns)) {
            span->bottom = MIN(span->bottom, box_of(e, &e->chunks[i]).min.y);
            span->top = MAX(span->top, box_of(e, &e->chunks[i]).max.y);
        }
    }
    return KARST_OK;
}

karst_generator edited_generator(edited *e) {
    return (karst_generator){.fill = fill_edited,
                             .bound = bound_edited,
                             .layers = KARST_LAYER_BLOCKS | KARST_LAYER_GROUND,
                             .sea = e->terrain->generator.sea,
                             .context = e};
}

static bool looks_different(karst_ground a, karst_ground b, float iso) {
    const bool is_solid = (float)karst_ground_density(a) <= iso;
    return is_solid != ((float)karst_ground_density(b) <= iso) ||
           (is_solid && karst_ground_material(a) != karst_ground_material(b));
}

static karst_result add_changes(edited *e, const karst_stored_chunk *stored, karst_box *changes,
                                karst_error *error) {
    const contents *now, *before = &e->original;
    TRY(obtain(e, stored, &now, error));
    TRY(read_box(e, now->box, NULL, &e->original, error));
    size_t i = 0;
    for (int32_t y = now->box.min.y; y < now->box.max.y; y++) {
        for (int32_t z = now->box.min.z; z < now->box.max.z; z++) {
            for (int32_t x = now->box.min.x; x < now->box.max.x; x++, i++) {
                if (now->blocks[i] != before->blocks[i] ||
                    looks_different(now->ground[i], before->ground[i], e->terrain->iso)) {
                    *changes = box_union(*changes, voxel_box((karst_int3){x, y, z}));
                }
            }
        }
    }
    return KARST_OK;
}

static karst_box around_nearest(const edited *e) {
    const karst_stored_chunk *nearest = e->chunks;
    for (const karst_stored_chunk *each = e->chunks; each < e->chunks + e->count; each++) {
        if (vec3_length(vec3_of(each->chunk)) < vec3_length(vec3_of(nearest->chunk))) {
            nearest = each;
        }
    }
    return box_grown(box_of(e, nearest), NEIGHBOURHOOD * KARST_CHUNK_SIZE);
}

karst_result edited_find_changes(edited *e, karst_box *changes, karst_error *error) {
    const karst_box scope = e->terrain->finite ? e->terrain->map : around_nearest(e);
    size_t count = 0;
    for (size_t i = 0; i < e->count; i++) {
        count += meets(e, &e->chunks[i], scope);
    }
    *changes = (karst_box){0};
    for (const karst_stored_chunk *each = e->chunks; each < e->chunks + e->count; each++) {
        if (!meets(e, each, scope)) {
            continue;
        }
        if (count <= MOST_COMPARED) {
            TRY(add_changes(e, each, changes, error));
        } else {
            *changes = box_union(*changes, box_of(e, each));
        }
    }
    return KARST_OK;
}
