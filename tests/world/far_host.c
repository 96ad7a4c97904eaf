#include "world/far_host.h"

#include "base/coordinates.h"
#include "world/host.h"

#include <math.h>

static karst_result fill_plain(void *context, const karst_fill *fill, karst_error *error) {
    (void)error;
    const int32_t height = *(const int32_t *)context;
    const karst_region region = fill->region;
    const size_t area = (size_t)region.size.x * (size_t)region.size.z;
    for (int32_t slice = 0; slice < region.size.y; slice++) {
        const int32_t y = region.origin.y + slice * region.step;
        const double steps = (y + 0.5 - height) / region.step;
        const double density = fmin(fmax(128 + floor(KARST_DENSITY_PER_STEP * steps), 0), 255);
        for (size_t i = 0; fill->ground && i < area; i++) {
            fill->ground[(size_t)slice * area + i] = karst_ground_of(
                (uint8_t)density, steps > -3 ? KARST_MATERIAL_GRASS : KARST_MATERIAL_ROCK);
        }
        if (fill->blocks && y < height) {
            memset(fill->blocks + (size_t)slice * area, y == height - 1 ? KARST_GRASS : KARST_STONE,
                   area);
        }
    }
    return KARST_OK;
}

static karst_result bound_plain(void *context, const karst_region *region, karst_simd simd,
                                karst_span *span, karst_error *error) {
    (void)simd;
    (void)error;
    const int32_t height = *(const int32_t *)context;
    *span = (karst_span){height - 5 * region->step, height + 5 * region->step, 1};
    return KARST_OK;
}

karst_generator plain_generator(const int32_t *height, uint32_t layer) {
    return (karst_generator){
        .fill = fill_plain, .bound = bound_plain, .layers = layer, .context = (void *)height};
}

karst_world_desc far_world(karst_generator generator, double view_distance) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = generator;
    desc.view_distance = view_distance;
    desc.detail_distance = LEAST_DETAIL;
    desc.query_distance = 0;
    desc.coarse_first = 0;
    desc.threads = 0;
    return desc;
}

far_host *far_host_create(const karst_world_desc *desc, karst_vec3 position) {
    far_host *game = test_memory(sizeof *game);
    assert_ok(karst_smooth_mesher_create(NULL, KARST_SIMD_BEST, &game->mesher, NULL));
    assert_ok(karst_world_create(desc, &game->world, NULL));
    assert_ok(karst_world_add_viewer(game->world, position, &game->viewer, NULL));
    return game;
}

static void drop(far_host *game, far_mesh *mesh) {
    free(mesh->faces);
    free(mesh->rim);
    *mesh = game->meshes[--game->mesh_count];
}

void far_host_destroy(far_host *game) {
    while (game->mesh_count > 0) {
        drop(game, &game->meshes[0]);
    }
    karst_world_destroy(game->world);
    karst_smooth_mesher_destroy(game->mesher);
    free(game);
}

void far_host_move(far_host *game, karst_vec3 position) {
    assert_ok(karst_world_move_viewer(game->world, game->viewer, position, NULL));
}

void far_host_edit(far_host *game, karst_edit edit) {
    assert_true(karst_world_edit(game->world, &edit, NULL, NULL) >= 0);
}

static karst_vec3 place_of(const far_mesh *mesh, const float position[3]) {
    return (karst_vec3){(double)mesh->origin.x + position[0], (double)mesh->origin.y + position[1],
                        (double)mesh->origin.z + position[2]};
}

// Sides within a chunk are left to the mesher's own tests.
static bool is_on_rim(const far_mesh *mesh, const float from[3], const float to[3]) {
    const float last = (float)(KARST_CHUNK_SIZE << mesh->id.level) + 0.5F;
    bool found = mesh->id.part != 0;
    for (int axis = 0; axis < 3; axis++) {
        found |= from[axis] == to[axis] && (to[axis] == 0.5F || to[axis] == last);
    }
    return found;
}

static void add_ground(far_mesh *mesh, const karst_smooth_triangles *ground) {
    mesh->rim = twin_zeroed(ground->index_count + 1, sizeof *mesh->rim);
    for (const uint32_t *index = ground->indices; mesh->face_count < mesh->ground_count;
         index += 3) {
        face *added = &mesh->faces[mesh->face_count++];
        *added = (face){.look = ground->vertices[*index].dominant, .sun = KARST_FULL_SUN};
        for (int i = 0; i < 3; i++) {
            const karst_smooth_vertex *from = &ground->vertices[index[i]];
            const float *to = ground->vertices[index[(i + 1) % 3]].position;
            memcpy(added->corners[i], from->position, sizeof from->position);
            added->sun = (uint8_t)min_i32(added->sun, from->sun);
            if (is_on_rim(mesh, from->position, to)) {
                mesh->rim[mesh->rim_count++] =
                    (closure_edge){place_of(mesh, from->position), place_of(mesh, to)};
            }
        }
    }
}

// Twice the area that a face shows along an axis, which is negative if it looks the other way.
static double area_along(const face *shown, int axis) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const float *a = shown->corners[0], *b = shown->corners[1], *c = shown->corners[2];
    return ((double)b[u] - a[u]) * ((double)c[v] - a[v]) -
           ((double)b[v] - a[v]) * ((double)c[u] - a[u]);
}

// A closed surface shows as much of its back as of its front along each axis, and in the same
// place. All the terms are exact in doubles.
static void add_leaks(far_mesh *mesh, const face *added) {
    const int32_t origin[3] = {mesh->origin.x, mesh->origin.y, mesh->origin.z};
    for (int axis = 0; axis < 3; axis++) {
        const double area = area_along(added, axis);
        for (int i = 0; area != 0 && i < 3; i++) {
            const double place = 3.0 * origin[i] + added->corners[0][i] + added->corners[1][i] +
                                 added->corners[2][i];
            mesh->leaks[axis][i] += i == axis ? area : area * place;
        }
    }
}

static void add_blocks(far_mesh *mesh, const karst_block_triangles *blocks) {
    for (uint32_t first = 0; first < blocks->index_count; first += 3) {
        face *added = &mesh->faces[mesh->face_count++];
        *added =
            (face){.look = blocks->vertices[blocks->indices[first]].block, .sun = KARST_FULL_SUN};
        for (uint32_t i = 0; i < 3; i++) {
            const karst_block_vertex *corner = &blocks->vertices[blocks->indices[first + i]];
            memcpy(added->corners[i], corner->position, sizeof corner->position);
            added->sun = (uint8_t)min_i32(added->sun, corner->sun);
        }
        add_leaks(mesh, added);
    }
}

static void add_mesh(far_host *game, karst_event event) {
    if (event.ground.samples) {
        assert_int_equal(event.ground.level, event.chunk.level);
        assert_ok(karst_mesh_ground(game->mesher, &event.ground, &event.smooth, NULL));
    }
    assert_true(game->mesh_count < FAR_MESH_LIMIT);
    far_mesh *mesh = &game->meshes[game->mesh_count++];
    const size_t faces = (event.smooth.index_count + event.triangles.index_count) / 3;
    *mesh = (far_mesh){.id = event.chunk,
                       .origin = event.origin,
                       .hash = hash_meshes(&event),
                       .faces = twin_zeroed(faces + 1, sizeof *mesh->faces),
                       .ground_count = event.smooth.index_count / 3};
    add_ground(mesh, &event.smooth);
    add_blocks(mesh, &event.triangles);
}

far_mesh *far_host_find(far_host *game, karst_chunk_id id) {
    for (size_t i = 0; i < game->mesh_count; i++) {
        if (!memcmp(&game->meshes[i].id, &id, sizeof id)) {
            return &game->meshes[i];
        }
    }
    return NULL;
}

static void take(far_host *game, const karst_event *event) {
    const int32_t size = KARST_CHUNK_SIZE << event->chunk.level;
    const karst_int3 origin = {event->chunk.x * size, event->chunk.y * size, event->chunk.z * size};
    assert_memory_equal(&event->origin, &origin, sizeof origin);
    far_mesh *shown = far_host_find(game, event->chunk);
    if (shown) {
        drop(game, shown);
    }
    if (event->kind == KARST_EVENT_MESH) {
        add_mesh(game, *event);
    } else {
        assert_non_null(shown);
    }
}

bool far_host_poll(far_host *game) {
    bool any = false;
    for (karst_event event; karst_world_poll(game->world, &event); any = true) {
        take(game, &event);
    }
    return any;
}

bool far_host_frame(far_host *game) {
    assert_ok(karst_world_update(game->world, NULL));
    return far_host_poll(game);
}

karst_result far_host_wait(far_host *game) {
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(game->world, &event, NULL)) == KARST_OK) {
        take(game, &event);
    }
    return result;
}

void far_host_settle(far_host *game) {
    assert_int_equal(far_host_wait(game), KARST_DONE);
    assert_int_equal(karst_world_get_stats(game->world).meshes, game->mesh_count);
}

// The height of a face that looks up, over a point from its mesh's origin.
static double height_over(const face *shown, double x, double z) {
    const double area = area_along(shown, 1);
    double height = 0;
    for (int i = 0; i < 3; i++) {
        const float *a = shown->corners[(i + 1) % 3], *b = shown->corners[(i + 2) % 3];
        const double share = (a[2] - z) * (b[0] - x) - (a[0] - x) * (b[2] - z);
        if (area <= 0 || share < 0) {
            return -INFINITY;
        }
        height += share / area * shown->corners[i][1];
    }
    return height;
}

double far_face_height(const far_mesh *mesh, const face *shown, double x, double z) {
    return mesh->origin.y + height_over(shown, x - mesh->origin.x, z - mesh->origin.z);
}

summit far_host_summit(const far_host *game, double x, double z, double ceiling) {
    summit best = {-INFINITY, 0, 0, -1};
    for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
        const double half = (KARST_CHUNK_SIZE / 2 << mesh->id.level) + 1;
        const double local_x = x - mesh->origin.x, local_z = z - mesh->origin.z;
        const bool is_over = fabs(local_x - half) <= half && fabs(local_z - half) <= half;
        for (size_t i = 0; is_over && i < mesh->face_count; i++) {
            const face *shown = &mesh->faces[i];
            const double height = far_face_height(mesh, shown, x, z);
            if (height > best.height && height < ceiling) {
                best = (summit){height, shown->look, shown->sun, mesh->id.level};
            }
        }
    }
    return best;
}

void far_host_view_at_level(far_host *game, karst_vec3 point, int level) {
    // Between where the level's chunks are split and where their parents cease to be.
    const double size = KARST_CHUNK_SIZE << level;
    const double gap = level == 0 ? 0 : 0.75 * LEAST_DETAIL * (1 << level) + 24;
    far_host_move(game, (karst_vec3){floor(point.x / size) * size - gap, point.y, point.z});
    far_host_settle(game);
}

uint32_t far_host_levels(const far_host *game, bool of_seams) {
    uint32_t levels = 0;
    for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
        levels |= (uint32_t)((mesh->id.part != 0) == of_seams) << mesh->id.level;
    }
    return levels;
}

uint64_t far_host_hash(const far_host *game) {
    uint64_t sum = 0;
    for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
        sum += hash_words(mesh->hash, &mesh->id, sizeof mesh->id);
    }
    return sum;
}

void assert_ground_is_closed(const far_host *game, karst_vec3 centre, double distance) {
    closure set = {.room = 1};
    for (size_t i = 0; i < game->mesh_count; i++) {
        set.room += game->meshes[i].rim_count;
    }
    set.edges = twin_zeroed(set.room, sizeof *set.edges);
    for (const far_mesh *mesh = game->meshes; mesh < game->meshes + game->mesh_count; mesh++) {
        memcpy(set.edges + set.count, mesh->rim, mesh->rim_count * sizeof *mesh->rim);
        set.count += mesh->rim_count;
    }
    for (size_t i = closure_open_edges(&set); i-- > 0;) {
        const karst_vec3 at = set.edges[i].from, to = set.edges[i].to;
        if (hypot(hypot(at.x - centre.x, at.z - centre.z), at.y - centre.y) <= distance) {
            fail_msg("the ground is open from %g, %g, %g to %g, %g, %g", at.x, at.y, at.z, to.x,
                     to.y, to.z);
        }
    }
    closure_free(&set);
}

void assert_blocks_are_closed(const far_host *game) {
    for (int term = 0; term < 9; term++) {
        double leak = 0;
        for (size_t i = 0; i < game->mesh_count; i++) {
            leak += game->meshes[i].leaks[term / 3][term % 3];
        }
        if (leak != 0) {
            fail_msg("blocks leak along axis %d by %g", term / 3, leak);
        }
    }
}

summit summit_at(const far_host *game, double x, double z, int level) {
    const summit found = far_host_summit(game, x, z, INFINITY);
    assert_int_equal(found.level, level);
    return found;
}

void assert_near(double value, double expected, double tolerance, int level) {
    if (!(fabs(value - expected) <= tolerance)) {
        fail_msg("at level %d, %g is not within %g of %g", level, value, tolerance, expected);
    }
}

karst_edit removal(uint32_t layer, karst_shape shape) {
    return layer == KARST_LAYER_GROUND ? karst_edit_dig(shape) : karst_edit_fill(shape, KARST_AIR);
}
