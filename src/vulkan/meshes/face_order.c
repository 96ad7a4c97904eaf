#include "vulkan/meshes/face_order.h"

#include "base/coordinates.h"

#include <stdlib.h>

enum { SIDE_SHIFT = 18, KEY_COUNT = 2 * (3 * (KARST_CHUNK_SIZE + 1) + 1) };

static void split_quad(karst_quad quad, int32_t side, karst_quad *faces) {
    const uint32_t width = karst_quad_width(quad), height = karst_quad_height(quad);
    const uint32_t along_u = side / 2 == 0 ? KARST_CHUNK_SIZE : 1;
    const uint32_t along_v = side / 2 == 1 ? KARST_CHUNK_SIZE : KARST_CHUNK_AREA;
    for (uint32_t i = 0; i < width * height; i++) {
        const uint32_t block = quad.shape + i % width * along_u + i / width * along_v;
        faces[i] =
            (karst_quad){block % KARST_CHUNK_VOLUME | (uint32_t)side << SIDE_SHIFT | QUAD_LONE_FACE,
                         quad.face + i};
    }
}

uint64_t karst_lone_faces_list(const karst_quad_mesh *packed, karst_quad *faces) {
    uint64_t count = 0;
    for (int32_t side = 0; side < KARST_SIDE_COUNT; side++) {
        const karst_range quads = karst_quad_range(packed, side, KARST_PASS_TRANSLUCENT);
        for (uint32_t i = 0; i < quads.count; i++) {
            const karst_quad quad = packed->quads[quads.first + i];
            if (faces) {
                split_quad(quad, side, faces + count);
            }
            count += (uint64_t)karst_quad_width(quad) * karst_quad_height(quad);
        }
    }
    return count;
}

// Twice the distance of the nearer of the face's two cells. Where two blocks meet, the face of the
// further one counts one more.
static uint32_t key_of(karst_quad face, karst_int3 eye) {
    const karst_int3 block = karst_quad_block(face);
    const int32_t apart[3] = {block.x - eye.x, block.y - eye.y, block.z - eye.z};
    const uint32_t side = face.shape >> SIDE_SHIFT & 7;
    const bool faces_eye = side % 2 ? apart[side / 2] < 0 : apart[side / 2] > 0;
    return (uint32_t)(2 * (abs(apart[0]) + abs(apart[1]) + abs(apart[2])) - faces_eye);
}

void karst_lone_faces_sort(const karst_quad *faces, uint32_t count, karst_int3 eye, uint32_t *order,
                           uint32_t *indices) {
    // From outside the chunk, the order is the same as from just beside it.
    eye = (karst_int3){max_i32(-1, min_i32(eye.x, KARST_CHUNK_SIZE)),
                       max_i32(-1, min_i32(eye.y, KARST_CHUNK_SIZE)),
                       max_i32(-1, min_i32(eye.z, KARST_CHUNK_SIZE))};
    uint32_t places[KEY_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        places[key_of(faces[i], eye)]++;
    }
    for (uint32_t key = KEY_COUNT, next = 0; key-- > 0;) {
        const uint32_t alike = places[key];
        places[key] = next;
        next += alike;
    }
    for (uint32_t i = 0; i < count; i++) {
        order[places[key_of(faces[i], eye)]++] = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        for (int k = 0; k < QUAD_INDICES; k++) {
            *indices++ = 4 * order[i] + QUAD_CORNERS[k];
        }
    }
}
