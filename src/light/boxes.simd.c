// The cells of a field that lie in a box.
#include "base/coordinates.h"
#include "base/simd/vector.h"
#include "light/field.h"

// The three masks whose AND is a box's part of a brick's slab.
typedef struct box_masks {
    uint64_t x[ROW_BRICKS], z[ROW_BRICKS]; // By brick.
    uint64_t y[FIELD_SIZE];                // By slab.
} box_masks;

// Of the cells of the brick at `place`, those before `limit`, with `width` bits for each.
static uint64_t cells_before(int32_t place, int32_t limit, int32_t width) {
    const int32_t bits = clamp_i32(limit - place * BRICK_SIZE, 0, BRICK_SIZE) * width;
    return bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
}

static void mask_box(box_masks *masks, karst_box box) {
    for (int32_t i = 0; i < ROW_BRICKS; i++) {
        masks->x[i] = (cells_before(i, box.max.x, 1) & ~cells_before(i, box.min.x, 1)) * FIRST_X;
        masks->z[i] =
            cells_before(i, box.max.z, BRICK_SIZE) & ~cells_before(i, box.min.z, BRICK_SIZE);
    }
    for (int32_t y = 0; y < FIELD_SIZE; y++) {
        masks->y[y] = y >= box.min.y && y < box.max.y ? UINT64_MAX : 0;
    }
}

ALWAYS_INLINE vu64 box_slabs(const box_masks *box, size_t x, size_t slab, size_t z) {
    return load_u64(box->y + slab) & (box->x[x] & box->z[z]);
}

ALWAYS_INLINE void clip_brick(light_field *field, const box_masks *box, size_t x, size_t band,
                              size_t z) {
    const size_t at = brick_at(x, band, z);
    uint64_t *sources = UNPADDED(field->lit[ODD])[at].slabs, *open = field->open[at].slabs;
    vu64 any_open = {0};
    for (size_t y = 0; y < BRICK_SIZE; y += LANES_64) {
        const vu64 inside = box_slabs(box, x, band * BRICK_SIZE + y, z);
        store_u64(sources + y, load_u64(sources + y) & inside);
        store_u64(open + y, load_u64(open + y) & inside);
        any_open |= load_u64(open + y);
    }
    field->has_dark[at] = any_bit(any_open) ? field->has_dark[at] : 0;
}

void KERNEL(clip_field)(light_field *field, karst_box box) {
    if (box_encloses(box, (karst_box){.max = {FIELD_SIZE, FIELD_SIZE, FIELD_SIZE}})) {
        return;
    }
    box_masks masks;
    mask_box(&masks, box);
    for (size_t band = 0; band < ROW_BRICKS; band++) {
        for (size_t z = 0; z < ROW_BRICKS; z++) {
            for (size_t x = 0; x < ROW_BRICKS; x++) {
                clip_brick(field, &masks, x, band, z);
            }
        }
    }
}

ALWAYS_INLINE vu64 lit_slabs(const light_field *field, size_t at, size_t y) {
    return load_u64(UNPADDED(field->lit[EVEN])[at].slabs + y) |
           load_u64(UNPADDED(field->lit[ODD])[at].slabs + y);
}

bool KERNEL(result_is_lit)(const light_field *field) {
    box_masks result;
    mask_box(&result, result_box());
    for (size_t band = LAST_RESULT_BRICK; band >= FIRST_RESULT_BRICK; band--) {
        vu64 lit = {0};
        for (size_t z = FIRST_RESULT_BRICK; z <= LAST_RESULT_BRICK; z++) {
            for (size_t x = FIRST_RESULT_BRICK; x <= LAST_RESULT_BRICK; x++) {
                for (size_t y = 0; y < BRICK_SIZE; y += LANES_64) {
                    lit |= lit_slabs(field, brick_at(x, band, z), y) &
                           box_slabs(&result, x, band * BRICK_SIZE + y, z);
                }
            }
        }
        if (any_bit(lit)) {
            return true;
        }
    }
    return false;
}
