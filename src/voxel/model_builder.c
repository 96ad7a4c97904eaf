// Gathering voxels into bricks, which a hash table finds by their place.
#include "base/coordinates.h"
#include "base/memory.h"
#include "base/result.h"
#include "voxel/model_bricks.h"

enum { FIRST_SLOT_COUNT = 64 };

// Bricks to a page. A model that would fill four large ones gets those from then on.
enum { SMALL_PAGE = 128, LARGE_PAGE = 4096 };

struct karst_model_builder {
    placed_brick *slots; // Open addressing, at most half full. A free slot has no voxels.
    size_t slot_count;   // 0 or a power of two.
    size_t brick_count;
    brick_pages pages;
    brick *next, *end; // What is unused of the last page.
    karst_allocator allocator;
};

// The slot that holds a place, or the free one where it belongs.
static placed_brick *find_slot(placed_brick *slots, size_t slot_count, karst_int3 at) {
    // Large odd factors carry every bit of a coordinate into the upper half of the sum.
    const uint64_t hash = (uint64_t)at.x * 0x9E3779B97F4A7C15 +
                          (uint64_t)at.y * 0xC2B2AE3D27D4EB4F + (uint64_t)at.z * 0xD6E8FEB86659FD93;
    for (size_t index = (size_t)(hash >> 32);; index++) {
        placed_brick *slot = &slots[index & (slot_count - 1)];
        if (!slot->voxels || int3_equal(slot->at, at)) {
            return slot;
        }
    }
}

static bool grow_slots(karst_model_builder *builder) {
    const size_t count = builder->slot_count ? 2 * builder->slot_count : FIRST_SLOT_COUNT;
    placed_brick *slots = memory_allocate_zeroed(&builder->allocator, count * sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t index = 0; index < builder->slot_count; index++) {
        if (builder->slots[index].voxels) {
            *find_slot(slots, count, builder->slots[index].at) = builder->slots[index];
        }
    }
    memory_release(&builder->allocator, builder->slots);
    builder->slots = slots;
    builder->slot_count = count;
    return true;
}

static bool add_page(karst_model_builder *builder) {
    brick_pages *pages = &builder->pages;
    const size_t count = builder->brick_count < 4 * LARGE_PAGE ? SMALL_PAGE : LARGE_PAGE;
    brick *page = MEMORY_RESERVE(&builder->allocator, pages->pages, pages->count + 1)
                      ? memory_allocate_untouched(&builder->allocator, count * sizeof *page)
                      : NULL;
    if (page) {
        pages->pages[pages->count++] = builder->next = page;
        builder->end = page + count;
    }
    return page != NULL;
}

static brick *new_brick(karst_model_builder *builder) {
    if (builder->next == builder->end && !add_page(builder)) {
        return NULL;
    }
    builder->brick_count++;
    return builder->next++;
}

// The brick at a place, made if need be. NULL means that memory ran out.
static brick *brick_at(karst_model_builder *builder, karst_int3 at) {
    if (2 * builder->brick_count >= builder->slot_count && !grow_slots(builder)) {
        return NULL;
    }
    placed_brick *slot = find_slot(builder->slots, builder->slot_count, at);
    if (!slot->voxels) {
        *slot = (placed_brick){.at = at, .voxels = new_brick(builder)};
    }
    return slot->voxels;
}

karst_result karst_model_builder_create(const karst_allocator *allocator,
                                        karst_model_builder **builder, karst_error *error) {
    REQUIRE(builder, error, "the place for the builder is NULL");
    *builder = NULL;
    TRY(check_allocator(allocator, error));
    const karst_allocator memory = allocator_or_default(allocator);
    *builder = memory_allocate(&memory, sizeof **builder);
    if (!*builder) {
        return out_of_memory(error);
    }
    **builder = (karst_model_builder){.allocator = memory};
    return KARST_OK;
}

void karst_model_builder_destroy(karst_model_builder *builder) {
    if (builder) {
        karst_brick_pages_release(&builder->pages, &builder->allocator);
        memory_release(&builder->allocator, builder->slots);
        memory_release(&builder->allocator, builder);
    }
}

karst_result karst_model_builder_brick(karst_model_builder *builder, karst_int3 voxel,
                                       karst_block **blocks, karst_error *error) {
    REQUIRE(builder && blocks, error, "the builder or the place for its blocks is NULL");
    REQUIRE(box_holds(all_coordinates(), voxel), error,
            "voxel (%d, %d, %d) is past the coordinate limit", voxel.x, voxel.y, voxel.z);
    *blocks = (karst_block *)brick_at(builder, brick_of(voxel));
    return *blocks ? KARST_OK : out_of_memory(error);
}

karst_result karst_model_builder_add(karst_model_builder *builder, const karst_model_voxel *voxels,
                                     size_t count, karst_error *error) {
    REQUIRE(builder && (voxels || !count), error, "the builder or its voxels are NULL");
    // Voxels tend to follow their neighbours, so most need no look-up.
    karst_block *current = NULL;
    karst_int3 current_at = {0};
    for (size_t index = 0; index < count; index++) {
        const karst_int3 position = voxels[index].position;
        const karst_int3 at = brick_of(position);
        if (!current || !int3_equal(at, current_at)) {
            TRY(karst_model_builder_brick(builder, position, &current, error));
            current_at = at;
        }
        *voxel_in_brick((brick *)current, position) = voxels[index].block;
    }
    return KARST_OK;
}

karst_result karst_model_builder_finish(karst_model_builder *builder, const karst_palette *palette,
                                        karst_model **model, karst_error *error) {
    REQUIRE(model, error, "the place for the model is NULL");
    *model = NULL;
    REQUIRE(builder && palette, error, "the builder or the palette is NULL");
    const karst_allocator allocator = builder->allocator;
    karst_model *made = memory_allocate_zeroed(&allocator, sizeof *made);
    if (!made || !MEMORY_RESERVE(&allocator, made->bricks, builder->brick_count)) {
        memory_release(&allocator, made);
        return out_of_memory(error);
    }
    for (size_t index = 0; index < builder->slot_count; index++) {
        if (builder->slots[index].voxels) {
            made->bricks[made->brick_count++] = builder->slots[index];
        }
    }
    made->allocator = allocator;
    if (!karst_model_seal(made, palette)) {
        karst_model_destroy(made);
        return out_of_memory(error);
    }
    made->pages = builder->pages;
    memory_release(&allocator, builder->slots);
    *builder = (karst_model_builder){.allocator = allocator};
    *model = made;
    return KARST_OK;
}

// The part of an array over `box` that lies in one brick.
static brick cut_brick(const karst_block *blocks, karst_box box, karst_int3 at) {
    const karst_box part = box_intersection(box, box_of_brick(at));
    // The array may be too long for box_size.
    const size_t row_pitch = (size_t)((int64_t)box.max.x - box.min.x);
    const size_t slab_pitch = row_pitch * (size_t)((int64_t)box.max.z - box.min.z);
    const karst_int3 first = int3_sub(part.min, box.min), size = box_size(part);
    blocks += (size_t)first.y * slab_pitch + (size_t)first.z * row_pitch + (size_t)first.x;
    brick cut = {0};
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t z = 0; z < size.z; z++) {
            copy_brick_row(voxel_in_brick(&cut, int3_add(part.min, (karst_int3){0, y, z})),
                           blocks + (size_t)y * slab_pitch + (size_t)z * row_pitch, size.x);
        }
    }
    return cut;
}

static karst_result add_array(karst_model_builder *builder, const karst_block *blocks,
                              karst_box box, karst_error *error) {
    static const brick air;
    const karst_box bricks = box_coarser(box, BRICK_LEVEL);
    FOR_EACH_IN_BOX (at, bricks) {
        const brick cut = cut_brick(blocks, box, at);
        if (memcmp(&cut, &air, sizeof air) != 0) {
            brick *voxels = brick_at(builder, at);
            if (!voxels) {
                return out_of_memory(error);
            }
            *voxels = cut;
        }
    }
    return KARST_OK;
}

karst_result karst_model_from_array(const karst_block *blocks, karst_box box,
                                    const karst_palette *palette, const karst_allocator *allocator,
                                    karst_model **model, karst_error *error) {
    REQUIRE(model, error, "the place for the model is NULL");
    *model = NULL;
    REQUIRE(blocks && palette, error, "the blocks or the palette are NULL");
    REQUIRE(!box_is_empty(box) && box_encloses(all_coordinates(), box), error,
            "the box is empty or past the coordinate limit");
    karst_model_builder *builder;
    TRY(karst_model_builder_create(allocator, &builder, error));
    karst_result result = add_array(builder, blocks, box, error);
    if (result == KARST_OK) {
        result = karst_model_builder_finish(builder, palette, model, error);
    }
    karst_model_builder_destroy(builder);
    return result;
}
