// Wavefront OBJ.
#include "base/memory.h"
#include "base/result.h"
#include "io/export/decimals.h"
#include "io/export/format.h"
#include "karst/chunk.h"

#include <math.h>

enum {
    LINE_LIMIT = 128,    // With room for the spare bytes of a copied word.
    COLOUR_UNIT = 10000, // Four decimal places.
};

// A short text that is made once and copied often, always at its full size.
typedef struct word {
    char text[23]; // Holds " vertex//normal" for any two 32-bit numbers.
    uint8_t length;
} word;

typedef struct obj_state {
    digit_tables digits;
    word levels[UINT8_MAX + 1];         // Each sRGB level, as a fraction of 1.
    word *corners;                      // How a face names each vertex of the part in hand.
    int32_t origin[3];                  // Of that part.
    word grid[3][KARST_CHUNK_SIZE + 1]; // On each axis, the whole coordinates of a chunk there.
    int32_t pass;                       // Of the last face.
    uint32_t normal_count;
    word last_colour;
    word last_normal; // As the end of a corner.
} obj_state;

static char *put_word(char *at, const word *text) {
    memcpy(at, text, sizeof *text);
    return at + text->length;
}

static int64_t millionths_of(int32_t whole, float rest) {
    return (int64_t)whole * MILLION + llrint((double)rest * MILLION);
}

static void end_word(word *text, const char *end) {
    text->length = (uint8_t)(end - text->text);
}

static char *end_line(char *at) {
    *at = '\n';
    return at + 1;
}

static karst_result begin_obj(mesh_file *file, karst_error *error) {
    obj_state *obj = file->state;
    fill_digit_tables(&obj->digits);
    for (int level = 0; level <= UINT8_MAX; level++) {
        // Rounded up, so that readers that truncate get the level back, as do those that round.
        const int fraction = (level * COLOUR_UNIT + UINT8_MAX - 1) / UINT8_MAX;
        word *text = &obj->levels[level];
        end_word(text, put_decimal(&obj->digits, text->text, fraction * (MILLION / COLOUR_UNIT)));
    }
    static const char header[] = "# Karst " KARST_VERSION "\n";
    karst_sink_write(&file->sink, header, sizeof header - 1);
    return karst_sink_check(&file->sink, error);
}

static char *put_normal(obj_state *obj, char *at, const float *normal) {
    at = put_bytes(at, "vn", 2);
    for (int axis = 0; axis < 3; axis++) {
        at = put_decimal(&obj->digits, at, millionths_of(0, normal[axis]));
    }
    char *number = put_bytes(obj->last_normal.text, "//", 2);
    end_word(&obj->last_normal, put_whole(&obj->digits, number, ++obj->normal_count));
    return end_line(at);
}

static void move_to(obj_state *obj, karst_int3 origin) {
    memcpy(obj->origin, &origin, sizeof obj->origin);
    for (int axis = 0; axis < 3; axis++) {
        for (int step = 0; step <= KARST_CHUNK_SIZE; step++) {
            word *text = &obj->grid[axis][step];
            end_word(text, put_decimal(&obj->digits, text->text,
                                       millionths_of(obj->origin[axis], (float)step)));
        }
    }
}

static inline char *put_coordinate(const obj_state *obj, char *at, int axis, float local) {
    const int32_t step = (int32_t)local;
    if ((float)step == local && step >= 0 && step <= KARST_CHUNK_SIZE) {
        return put_word(at, &obj->grid[axis][step]);
    }
    return put_decimal(&obj->digits, at, millionths_of(obj->origin[axis], local));
}

static char *put_position(const obj_state *obj, char *at, const float *position) {
    *at++ = 'v';
    at = put_coordinate(obj, at, 0, position[0]);
    at = put_coordinate(obj, at, 1, position[1]);
    return put_coordinate(obj, at, 2, position[2]);
}

static void spell_colour(obj_state *obj, const colour_tables *colours, const uint16_t *colour) {
    char text[2 * sizeof(word)], *at = text;
    for (int channel = 0; channel < 3; channel++) {
        at = put_word(at, &obj->levels[colours->srgb[colour[channel]]]);
    }
    memcpy(obj->last_colour.text, text, sizeof obj->last_colour.text);
    obj->last_colour.length = (uint8_t)(at - text);
}

static void name_corner(const obj_state *obj, word *corner, uint32_t vertex_number) {
    enum { LONGEST_NORMAL = 12 };
    char *at = put_whole(&obj->digits, put_bytes(corner->text, " ", 1), vertex_number);
    memcpy(at, obj->last_normal.text, LONGEST_NORMAL);
    end_word(corner, at + obj->last_normal.length);
}

static bool same_normal(const float *a, const float *b) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static void write_vertices(obj_state *obj, mesh_file *file, const mesh_part *part) {
    for (uint32_t index = 0; index < part->vertex_count; index++) {
        const mesh_vertex *vertex = &part->vertices[index];
        char *at = sink_begin(&file->sink);
        // Block meshes are sorted by side, so a chunk needs only six normals.
        if (index == 0 || !same_normal(vertex->normal, vertex[-1].normal)) {
            at = put_normal(obj, at, vertex->normal);
        }
        if (index == 0 || memcmp(vertex->colour, vertex[-1].colour, sizeof vertex->colour) != 0) {
            spell_colour(obj, &file->colours, vertex->colour);
        }
        at = put_word(put_position(obj, at, vertex->position), &obj->last_colour);
        sink_end(&file->sink, end_line(at));
        name_corner(obj, &obj->corners[index], file->vertex_count + index + 1);
    }
}

static void write_faces(const word *corners, sink *out, const uint32_t *indices, size_t count) {
    for (size_t done = 0, some; done < count; done += some) {
        some = items_in_record(count - done, LINE_LIMIT);
        char *at = sink_begin(out);
        for (size_t face = done; face < done + some; face++) {
            *at++ = 'f';
            for (size_t corner = 0; corner < 3; corner++) {
                at = put_word(at, &corners[indices[3 * face + corner]]);
            }
            at = end_line(at);
        }
        sink_end(out, at);
    }
}

// The format has no alpha, so clear faces get a material's name for the user to fill in.
static void begin_pass(obj_state *obj, sink *out, int32_t pass) {
    char *at = put_bytes(sink_begin(out), "usemtl ", 7);
    sink_end(out, end_line(put_bytes(at, pass_name(pass), strlen(pass_name(pass)))));
    obj->pass = pass;
}

static karst_result add_to_obj(mesh_file *file, const mesh_part *part, karst_error *error) {
    obj_state *obj = file->state;
    if (!MEMORY_RESERVE(&file->allocator, obj->corners, part->vertex_count)) {
        return out_of_memory(error);
    }
    move_to(obj, part->origin);
    write_vertices(obj, file, part);
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
        const karst_range range = karst_pass_range(0, part->index_count, part->clear, pass);
        if (range.count > 0 && pass != obj->pass) {
            begin_pass(obj, &file->sink, pass);
        }
        write_faces(obj->corners, &file->sink, part->indices + range.first, range.count / 3);
    }
    return KARST_OK;
}

static void release_obj(mesh_file *file) {
    const obj_state *obj = file->state;
    memory_release(&file->allocator, obj->corners);
}

const mesh_format karst_obj_format = {
    .extension = ".obj",
    .state_size = sizeof(obj_state),
    .vertex_size = sizeof "v 100 10 100 0.2 0.2 0.2",
    .triangle_size = sizeof "f 1000000//100 1000001//100 1000002//100",
    .size_limit = UINT64_MAX,
    .begin = begin_obj,
    .add = add_to_obj,
    .release = release_obj,
};
