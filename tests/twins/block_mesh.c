#include "twins/block_mesh.h"

#include <string.h>

static bool in_chunk(karst_int3 voxel) {
    return (uint32_t)(voxel.x | voxel.y | voxel.z) < KARST_CHUNK_SIZE;
}

static int32_t index_of(karst_int3 voxel) {
    return karst_chunk_index(voxel.x, voxel.y, voxel.z);
}

static karst_int3 voxel_of(uint32_t index) {
    return karst_quad_block((karst_quad){.shape = index});
}

static bool is_set(const karst_bits *bits, karst_int3 at) {
    return bits && bits->rows[at.y & 63][at.z & 63] >> (at.x & 63) & 1;
}

static twin_cell input_cell(const void *context, karst_int3 at) {
    const karst_block_input *input = context;
    const karst_clear_input *clear = input->clear;
    const int32_t chunk = karst_neighbour_index(at.x >> 6, at.y >> 6, at.z >> 6);
    twin_cell cell = {.block = in_chunk(at) ? input->blocks[index_of(at)] : KARST_AIR,
                      .hides_faces = is_set(input->hides_faces[chunk], at),
                      .sun = KARST_FULL_SUN};
    if (clear) {
        cell.clear = (is_set(clear->cut_out[chunk], at) ? KARST_BLOCK_CUT_OUT : 0U) |
                     (is_set(clear->translucent[chunk], at) ? KARST_BLOCK_TRANSLUCENT : 0U) |
                     (is_set(clear->liquid[chunk], at) ? KARST_BLOCK_LIQUID : 0U) |
                     (in_chunk(at) && is_set(clear->plants, at) ? KARST_BLOCK_PLANT : 0U);
        cell.is_ground = is_set(clear->ground[chunk], at);
    }
    if (input->light) {
        cell.sun = input->light->sun ? input->light->sun[karst_light_index(at.x, at.y, at.z)]
                                     : (uint8_t)input->light->uniform_sun;
    }
    if (input->light && input->light->lamps) {
        cell.lamps = input->light->lamps[karst_light_index(at.x, at.y, at.z)];
    }
    return cell;
}

twin_scene twin_scene_of(const karst_block_input *input) {
    return (twin_scene){input_cell, input};
}

karst_int3 twin_step(karst_int3 voxel, int side, int32_t u, int32_t v, int32_t out) {
    const int32_t along = side % 2 ? out : -out;
    switch (side / 2) {
    case 0: return (karst_int3){voxel.x + along, voxel.y + v, voxel.z + u};
    case 1: return (karst_int3){voxel.x + u, voxel.y + along, voxel.z + v};
    default: return (karst_int3){voxel.x + u, voxel.y + v, voxel.z + along};
    }
}

static uint32_t brighter(uint32_t sun, twin_cell cell) {
    return cell.sun != KARST_LIGHT_OUTSIDE && cell.sun > sun ? cell.sun : sun;
}

// The cells that share a corner with the one in front of a face.
typedef struct corner_cells {
    twin_cell side_u, side_v, diagonal;
    bool is_walled_off;
} corner_cells;

static corner_cells cells_at(twin_scene scene, karst_int3 block, int side, uint32_t corner) {
    const int32_t u = corner & 1 ? 1 : -1;
    const int32_t v = corner & 2 ? 1 : -1;
    const twin_cell side_u = scene.cell_at(scene.context, twin_step(block, side, u, 0, 1));
    const twin_cell side_v = scene.cell_at(scene.context, twin_step(block, side, 0, v, 1));
    const twin_cell diagonal = scene.cell_at(scene.context, twin_step(block, side, u, v, 1));
    return (corner_cells){side_u, side_v, diagonal, side_u.hides_faces && side_v.hides_faces};
}

static twin_cell cell_beside(twin_scene scene, karst_int3 at, int32_t x, int32_t y, int32_t z) {
    return scene.cell_at(scene.context, (karst_int3){at.x + x, at.y + y, at.z + z});
}

// Whether the voxel, or one of the eight around it, holds liquid that is open from above.
static bool touches_open_liquid(twin_scene scene, karst_int3 at) {
    for (int32_t i = 0; i < 9; i++) {
        if (cell_beside(scene, at, i % 3 - 1, 0, i / 3 - 1).clear == KARST_BLOCK_LIQUID) {
            const twin_cell above = cell_beside(scene, at, i % 3 - 1, 1, i / 3 - 1);
            if (above.clear != KARST_BLOCK_LIQUID && !above.is_ground) {
                return true;
            }
        }
    }
    return false;
}

static bool has_face(twin_scene scene, karst_int3 at, int side, twin_cell own, twin_cell front) {
    const uint32_t clear = own.block ? own.clear : KARST_BLOCK_LIQUID;
    if (front.hides_faces || (clear && clear == front.clear)) {
        return false;
    }
    if (clear != KARST_BLOCK_LIQUID) {
        return true;
    }
    return side == KARST_SIDE_POS_Y ? touches_open_liquid(scene, at)
                                    : !own.is_ground && !front.is_ground;
}

static karst_face plant_face(twin_scene scene, karst_int3 at, int side) {
    const twin_cell own = cell_beside(scene, at, 0, 0, 0);
    const uint32_t sun = brighter(brighter(0, own), cell_beside(scene, at, 0, 1, 0));
    return side == KARST_SIDE_NEG_X || side == KARST_SIDE_POS_Z ? own.block | sun * 0x11110000 : 0;
}

int32_t twin_pass(twin_cell cell) {
    return !cell.block || cell.clear & (KARST_BLOCK_TRANSLUCENT | KARST_BLOCK_LIQUID)
               ? KARST_PASS_TRANSLUCENT
           : cell.clear ? KARST_PASS_CUT_OUT
                        : KARST_PASS_OPAQUE;
}

karst_face twin_face(twin_scene scene, karst_int3 block, int side, uint32_t shading) {
    const twin_cell own = scene.cell_at(scene.context, block);
    if (own.block == KARST_AIR && !own.is_ground) {
        return 0;
    }
    if (own.clear == KARST_BLOCK_PLANT) {
        return twin_reshade(plant_face(scene, block, side), shading);
    }
    const twin_cell front = scene.cell_at(scene.context, twin_step(block, side, 0, 0, 1));
    if (!has_face(scene, block, side, own, front)) {
        return 0;
    }
    karst_face face = own.block ? own.block : KARST_WATER;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const corner_cells cells = cells_at(scene, block, side, corner);
        uint32_t occlusion = 3;
        uint32_t sun = front.sun == KARST_LIGHT_OUTSIDE ? KARST_FULL_SUN : front.sun;
        sun = brighter(brighter(sun, cells.side_u), cells.side_v);
        if (!cells.is_walled_off) {
            occlusion = (uint32_t)(cells.side_u.hides_faces + cells.side_v.hides_faces +
                                   cells.diagonal.hides_faces);
            sun = brighter(sun, cells.diagonal);
        }
        face |= occlusion << (8 + 2 * corner) | sun << (16 + 4 * corner);
    }
    return twin_reshade(face, shading);
}

karst_face_lamps twin_face_lamps(twin_scene scene, karst_int3 block, int side) {
    const twin_cell front = scene.cell_at(scene.context, twin_step(block, side, 0, 0, 1));
    const twin_cell own = cell_beside(scene, block, 0, 0, 0);
    const karst_glow on_plant[4] = {own.lamps, cell_beside(scene, block, 0, 1, 0).lamps};
    karst_face_lamps lamps = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const corner_cells cells = cells_at(scene, block, side, corner);
        const karst_glow glows[4] = {front.lamps, cells.side_u.lamps, cells.side_v.lamps,
                                     cells.is_walled_off ? 0 : cells.diagonal.lamps};
        for (uint32_t colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
            uint64_t brightest = 0;
            for (int i = 0; i < 4; i++) {
                const uint32_t level = karst_glow_level(
                    own.clear == KARST_BLOCK_PLANT ? on_plant[i] : glows[i], colour);
                brightest = level > brightest ? level : brightest;
            }
            lamps |= brightest << (16 * corner + 4 * colour);
        }
    }
    return lamps;
}

karst_face twin_reshade(karst_face face, uint32_t shading) {
    if (face && !(shading & KARST_SHADE_LIGHT)) {
        face |= 0xFFFF0000;
    }
    return shading & KARST_SHADE_OCCLUSION ? face : face & 0xFFFF00FF;
}

void twin_chunk_faces(const karst_block_input *input, uint32_t shading, twin_faces *faces) {
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        for (uint32_t index = 0; index < KARST_CHUNK_VOLUME; index++) {
            faces->sides[side][index] =
                twin_face(twin_scene_of(input), voxel_of(index), side, shading);
            const bool is_lit = faces->sides[side][index] && shading & KARST_SHADE_LIGHT;
            faces->lamps[side][index] =
                is_lit ? twin_face_lamps(twin_scene_of(input), voxel_of(index), side) : 0;
        }
    }
}

static bool spread_quad(const karst_quad_mesh *mesh, uint32_t index, int side, twin_faces *all) {
    const karst_quad quad = mesh->quads[index];
    karst_face *faces = all->sides[side];
    const uint32_t width = karst_quad_width(quad);
    for (uint32_t i = 0; i < width * karst_quad_height(quad); i++) {
        const karst_int3 block =
            twin_step(karst_quad_block(quad), side, (int32_t)(i % width), (int32_t)(i / width), 0);
        if (!in_chunk(block) || faces[index_of(block)] ||
            (mesh->faces && quad.face + i >= mesh->face_count)) {
            return false;
        }
        faces[index_of(block)] = mesh->faces ? mesh->faces[quad.face + i] : quad.face;
        if (mesh->lamps) {
            all->lamps[side][index_of(block)] = mesh->lamps[mesh->faces ? quad.face + i : index];
        }
    }
    return true;
}

bool twin_spread_mesh(const karst_quad_mesh *mesh, twin_faces *faces) {
    memset(faces, 0, sizeof *faces);
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        for (uint32_t i = mesh->side_starts[side]; i < mesh->side_starts[side + 1]; i++) {
            if (!spread_quad(mesh, i, side, faces)) {
                return false;
            }
        }
    }
    return true;
}

// How many faces from `start` on along U, up to `limit`, agree with `face`.
static int32_t run_length(const karst_face *faces, karst_int3 start, int side, karst_face face,
                          uint32_t key, int32_t limit) {
    int32_t length = 0;
    for (; length < limit; length++) {
        const karst_int3 at = twin_step(start, side, length, 0, 0);
        if (!in_chunk(at) || !faces[index_of(at)] || (faces[index_of(at)] ^ face) & key) {
            break;
        }
    }
    return length;
}

static void clear_widest_quad(karst_face *faces, karst_int3 start, int side, uint32_t key) {
    const karst_face face = faces[index_of(start)];
    const int32_t width = run_length(faces, start, side, face, key, KARST_CHUNK_SIZE);
    for (; run_length(faces, start, side, face, key, width) == width;
         start = twin_step(start, side, 0, 1, 0)) {
        for (int32_t u = 0; u < width; u++) {
            faces[index_of(twin_step(start, side, u, 0, 0))] = 0;
        }
    }
}

uint32_t twin_greedy_count(twin_faces *faces, uint32_t key) {
    uint32_t count = 0;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        for (uint32_t index = 0; index < KARST_CHUNK_VOLUME; index++) {
            if (faces->sides[side][index]) {
                clear_widest_quad(faces->sides[side], voxel_of(index), side, key);
                count++;
            }
        }
    }
    return count;
}
