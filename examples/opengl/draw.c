#include "draw.h"

#include <cglm/cglm.h>
#include <string.h>

enum { TYPES = ARRAY_COUNT }; // The texture unit after those of a mesh's arrays.

painter make_painter(const karst_block_table *blocks) {
    struct {
        karst_rgba sides[KARST_SIDE_COUNT], glow;
    } types[KARST_BLOCK_TYPE_LIMIT] = {0};
    for (uint32_t i = 0; i < blocks->count; i++) {
        memcpy(types[i].sides, blocks->types[i].colours, sizeof types[i].sides);
        types[i].glow.r = blocks->types[i].glow != 0;
    }
    painter made = {.triangles = load_program("triangles.vert", "colour.frag"),
                    .packed = load_program("packed.vert", "packed.frag"),
                    .far = load_program("far.vert", "colour.frag"),
                    .types = upload_array(GL_RGBA8UI, types, sizeof types / 4, 4)};
    glGenVertexArrays(1, &made.no_attributes);
    return made;
}

static void prepare(GLuint program, const view *from) {
    vec3 forward = {(float)(from->target.x - from->eye.x), (float)(from->target.y - from->eye.y),
                    (float)(from->target.z - from->eye.z)};
    mat4 turn, matrix;
    glm_look(GLM_VEC3_ZERO, forward, GLM_YUP, turn);
    glm_perspective(glm_rad(60), (float)from->width / (float)from->height, 0.5F, 8192, matrix);
    glm_mat4_mul(matrix, turn, matrix);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE, matrix[0]);
    static const char *const units[] = {
        [QUADS] = "quads", [FACES] = "faces", [LAMPS] = "lamps", [TYPES] = "types"};
    for (GLint unit = 0; unit <= TYPES; unit++) {
        glUniform1i(glGetUniformLocation(program, units[unit]), unit);
    }
}

// The subtraction is in double, so floats need only reach as far as the eye can see.
static void use(GLuint program, karst_int3 origin, karst_vec3 eye) {
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "origin"), (float)(origin.x - eye.x),
                (float)(origin.y - eye.y), (float)(origin.z - eye.z));
}

static void bind(int unit, array items) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_BUFFER, items.texture);
}

static void draw_triangles(const painter *with, const mesh *chunk, int pass, karst_vec3 eye) {
    const karst_range range = chunk->index_ranges[pass];
    const size_t offset = range.first * sizeof(uint32_t);
    use(with->triangles, chunk->origin, eye);
    glBindVertexArray(chunk->layout);
    glDrawElements(GL_TRIANGLES, (GLsizei)range.count, GL_UNSIGNED_INT,
                   (const void *)offset); // NOLINT(performance-no-int-to-ptr)
}

static void draw_quads(const painter *with, const mesh *chunk, int pass, karst_vec3 eye) {
    const GLuint program = chunk->far_level < 0 ? with->packed : with->far;
    use(program, chunk->origin, eye);
    glUniform1f(glGetUniformLocation(program, "cell"), ldexpf(1, chunk->far_level));
    glUniform1i(glGetUniformLocation(program, "has_lamps"), chunk->arrays[LAMPS].texture != 0);
    glBindVertexArray(with->no_attributes);
    for (int unit = 0; unit < ARRAY_COUNT; unit++) {
        bind(unit, chunk->arrays[unit]);
    }
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const karst_range range = chunk->quad_ranges[pass][side];
        if (range.count > 0) {
            glUniform1i(glGetUniformLocation(program, "side"), side);
            glDrawArrays(GL_TRIANGLES, 6 * (GLint)range.first, 6 * (GLsizei)range.count);
        }
    }
}

void draw(const painter *with, const mesh_list *meshes, const view *from) {
    glViewport(0, 0, from->width, from->height);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glClearColor(0.45F, 0.62F, 0.9F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    prepare(with->triangles, from);
    prepare(with->packed, from);
    prepare(with->far, from);
    bind(TYPES, with->types);

    for (int pass = 0; pass < KARST_PASS_COUNT; pass++) {
        (pass == KARST_PASS_OPAQUE ? glEnable : glDisable)(GL_CULL_FACE);
        (pass == KARST_PASS_TRANSLUCENT ? glEnable : glDisable)(GL_BLEND);
        glDepthMask(pass != KARST_PASS_TRANSLUCENT);
        for (size_t i = 0; i < meshes->count; i++) {
            (from->is_packed ? draw_quads : draw_triangles)(with, &meshes->items[i], pass,
                                                            from->eye);
        }
    }
}
