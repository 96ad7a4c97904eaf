// Wavefront OBJ. Numbers are spelt out here, since printf would take most of the time and follows
// the host's locale.
#include "base/memory.h"
#include "base/result.h"
#include "io/export/format.h"
#include "karst/chunk.h"

#include <math.h>

enum {
    LINE_LIMIT = 128,       // With room for the spare bytes of a copied word.
    DECIMAL_UNIT = 1000000, // Six decimal places.
    COLOUR_UNIT = 10000,    // Four.
};

// A short text that is made once and copied often, always at its full size.
typedef struct word {
    char text[23]; // Holds " vertex//normal" for any two 32-bit numbers.
    uint8_t length;
} word;

typedef struct obj_state {
    char digit_pairs[100][2];
    word levels[UINT8_MAX + 1];         // Each sRGB level, as a fraction of 1.
    word *corners;                      // How a face names each vertex of the part in hand.
    int32_t origin[3];                  // Of that part.
    word grid[3][KARST_CHUNK_SIZE + 1]; // On each axis, the whole coordinates of a chunk there.
    int32_t pass;                       // Of the last face.
    uint32_t normal_count;
    word last_normal; // As the end of a corner.
} obj_state;

static char *put_word(char *at, const word *text) {
    memcpy(at, text, sizeof *text);
    return at + text->length;
}

static char *put_whole(const obj_state *obj, char *at, uint32_t number) {
    char *end = at + 1;
    for (uint64_t power = 10; power <= number; power *= 10) {
        end++;
    }
    for (char *pair = end; number >= 10; number /= 100) {
        pair -= 2;
        memcpy(pair, obj->digit_pairs[number % 100], 2);
    }
    if ((end - at) % 2 == 1) {
        *at = (char)('0' + number);
    }
    return end;
}

// Writes a point, then 1 to 999,999 millionths with no trailing zeros.
static char *put_fraction(const obj_state *obj, char *at, uint32_t millionths) {
    *at++ = '.';
    at = put_bytes(at, obj->digit_pairs[millionths / 10000], 2);
    at = put_bytes(at, obj->digit_pairs[millionths / 100 % 100], 2);
    at = put_bytes(at, obj->digit_pairs[millionths % 100], 2);
    while (at[-1] == '0') {
        at--;
    }
    return at;
}

// Writes a space, then `millionths` as a decimal with no trailing zeros.
static char *put_decimal(const obj_state *obj, char *at, int64_t millionths) {
    *at++ = ' ';
    *at = '-';
    at += millionths < 0;
    const uint64_t magnitude = (uint64_t)llabs(millionths);
    at = put_whole(obj, at, (uint32_t)(magnitude / DECIMAL_UNIT));
    const uint32_t fraction = (uint32_t)(magnitude % DECIMAL_UNIT);
    return fraction ? put_fraction(obj, at, fraction) : at;
}

static int64_t millionths_of(int32_t whole, float rest) {
    return (int64_t)whole * DECIMAL_UNIT + llrint((double)rest * DECIMAL_UNIT);
}

static void end_word(word *text, const char *end) {
    text->length = (uint8_t)(end - text->text);
}

static void end_line(sink *out, char *at) {
    *at = '\n';
    sink_end(out, at + 1);
}

static karst_result begin_obj(mesh_file *file, karst_error *error) {
    obj_state *obj = file->state;
    for (int pair = 0; pair < 100; pair++) {
        obj->digit_pairs[pair][0] = (char)('0' + pair / 10);
        obj->digit_pairs[pair][1] = (char)('0' + pair % 10);
    }
    for (int level = 0; level <= UINT8_MAX; level++) {
        // Rounded up, so that readers that truncate get the level back, as do those that round.
        const int fraction = (level * COLOUR_UNIT + UINT8_MAX - 1) / UINT8_MAX;
        word *text = &obj->levels[level];
        end_word(text, put_decimal(obj, text->text, fraction * (DECIMAL_UNIT / COLOUR_UNIT)));
    }
    static const char header[] = "# Karst " KARST_VERSION "\n";
    karst_sink_write(&file->sink, header, sizeof header - 1);
    return karst_sink_check(&file->sink, error);
}

static void write_normal(obj_state *obj, sink *out, const float *normal) {
    char *at = put_bytes(sink_begin(out, LINE_LIMIT), "vn", 2);
    for (int axis = 0; axis < 3; axis++) {
        at = put_decimal(obj, at, millionths_of(0, normal[axis]));
    }
    end_line(out, at);
    at = put_bytes(obj->last_normal.text, "//", 2);
    end_word(&obj->last_normal, put_whole(obj, at, ++obj->normal_count));
}

static void move_to(obj_state *obj, karst_int3 origin) {
    memcpy(obj->origin, &origin, sizeof obj->origin);
    for (int axis = 0; axis < 3; axis++) {
        for (int step = 0; step <= KARST_CHUNK_SIZE; step++) {
            word *text = &obj->grid[axis][step];
            end_word(text,
                     put_decimal(obj, text->text, millionths_of(obj->origin[axis], (float)step)));
        }
    }
}

static char *put_coordinate(const obj_state *obj, char *at, int axis, float local) {
    const int32_t step = (int32_t)local;
    if ((float)step == local && step >= 0 && step <= KARST_CHUNK_SIZE) {
        return put_word(at, &obj->grid[axis][step]);
    }
    return put_decimal(obj, at, millionths_of(obj->origin[axis], local));
}

static void write_vertex(const obj_state *obj, mesh_file *file, const mesh_vertex *vertex) {
    char *at = put_bytes(sink_begin(&file->sink, LINE_LIMIT), "v", 1);
    for (int axis = 0; axis < 3; axis++) {
        at = put_coordinate(obj, at, axis, vertex->position[axis]);
    }
    for (int channel = 0; channel < 3; channel++) {
        at = put_word(at, &obj->levels[file->colours.srgb[vertex->colour[channel]]]);
    }
    end_line(&file->sink, at);
}

static void name_corner(const obj_state *obj, word *corner, uint32_t vertex_number) {
    enum { LONGEST_NORMAL = 12 };
    char *at = put_whole(obj, put_bytes(corner->text, " ", 1), vertex_number);
    memcpy(at, obj->last_normal.text, LONGEST_NORMAL);
    end_word(corner, at + obj->last_normal.length);
}

static void write_face(const word *corners, sink *out, const uint32_t *indices) {
    char *at = put_bytes(sink_begin(out, LINE_LIMIT), "f", 1);
    for (int corner = 0; corner < 3; corner++) {
        at = put_word(at, &corners[indices[corner]]);
    }
    end_line(out, at);
}

// The format has no alpha, so clear faces get a material's name for the user to fill in.
static void begin_pass(obj_state *obj, sink *out, int32_t pass) {
    char *at = put_bytes(sink_begin(out, LINE_LIMIT), "usemtl ", 7);
    end_line(out, put_bytes(at, pass_name(pass), strlen(pass_name(pass))));
    obj->pass = pass;
}

static bool same_normal(const float *a, const float *b) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static karst_result add_to_obj(mesh_file *file, const mesh_part *part, karst_error *error) {
    obj_state *obj = file->state;
    if (!MEMORY_RESERVE(&file->allocator, obj->corners, part->vertex_count)) {
        return out_of_memory(error);
    }
    move_to(obj, part->origin);
    for (uint32_t index = 0; index < part->vertex_count; index++) {
        const mesh_vertex *vertex = &part->vertices[index];
        // Block meshes are sorted by side, so a chunk needs only six normals.
        if (index == 0 || !same_normal(vertex->normal, vertex[-1].normal)) {
            write_normal(obj, &file->sink, vertex->normal);
        }
        write_vertex(obj, file, vertex);
        name_corner(obj, &obj->corners[index], file->vertex_count + index + 1);
    }
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
        const karst_range range = karst_pass_range(0, part->index_count, part->clear, pass);
        if (range.count > 0 && pass != obj->pass) {
            begin_pass(obj, &file->sink, pass);
        }
        for (uint32_t index = range.first; index < range.first + range.count; index += 3) {
            write_face(obj->corners, &file->sink, &part->indices[index]);
        }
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
