// Each value is built, written out and freed in turn, since a tree of the whole document would
// take ten times the memory of its text.
#include "io/export/glb_json.h"

#include "base/memory.h"
#include "base/result.h"

#include <jansson.h>

enum {
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_ARRAY_BUFFER = 34962,
    GLTF_ELEMENT_ARRAY_BUFFER = 34963,
    FLOAT_DIGITS = 9,    // Enough to bring any float back exactly.
    TEXT_PER_PART = 832, // A little more than is usual.
};

// Each part has these, in this order.
enum { VERTEX_VIEW, INDEX_VIEW, VIEWS_PER_PART };
enum { POSITIONS, NORMALS, COLOURS, INDICES, ACCESSORS_PER_PART };

typedef struct json_text {
    const karst_allocator *allocator;
    char *bytes;
    size_t length;
    bool failed;
} json_text;

static int append_bytes(const char *bytes, size_t size, void *context) {
    json_text *text = context;
    if (text->failed || !MEMORY_RESERVE(text->allocator, text->bytes, text->length + size)) {
        text->failed = true;
        return -1;
    }
    memcpy(text->bytes + text->length, bytes, size);
    text->length += size;
    return 0;
}

static void append_literal(json_text *text, const char *literal) {
    append_bytes(literal, strlen(literal), text);
}

// Frees the value, which is NULL if it could not be built. `flags` are jansson's.
static void append_value(json_text *text, json_t *value, size_t flags) {
    flags |= JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(FLOAT_DIGITS);
    if (json_dump_callback(value, append_bytes, text, flags) != 0) {
        text->failed = true;
    }
    json_decref(value);
}

// Each of the next five gives an array of a part's items in one of the document's lists.

static json_t *children_of(const glb_part *part, int index) {
    (void)part;
    return json_pack("[i]", index);
}

static json_t *nodes_of(const glb_part *part, int index) {
    return json_pack("[{ss* si s[iii]}]", "name", *part->name.text ? part->name.text : NULL, "mesh",
                     index, "translation", part->origin.x, part->origin.y, part->origin.z);
}

static json_t *meshes_of(const glb_part *part, int index) {
    (void)part;
    const int first = index * ACCESSORS_PER_PART;
    return json_pack("[{s[{s{si si si} si si}]}]", "primitives", "attributes", "POSITION",
                     first + POSITIONS, "NORMAL", first + NORMALS, "COLOR_0", first + COLOURS,
                     "indices", first + INDICES, "material", 0);
}

static json_t *views_of(const glb_part *part, int index) {
    (void)index;
    const json_int_t offset = part->offset;
    const json_int_t vertex_bytes = part->vertex_count * (json_int_t)sizeof(mesh_vertex);
    const json_int_t index_bytes = part->index_count * (json_int_t)part->index_size;
    // clang-format off
    return json_pack("[{si sI sI si si} {si sI sI si}]",
        "buffer", 0, "byteOffset", offset, "byteLength", vertex_bytes,
        "byteStride", (int)sizeof(mesh_vertex), "target", GLTF_ARRAY_BUFFER,

        "buffer", 0, "byteOffset", offset + vertex_bytes, "byteLength", index_bytes,
        "target", GLTF_ELEMENT_ARRAY_BUFFER);
    // clang-format on
}

static json_t *accessors_of(const glb_part *part, int index) {
    const int view = index * VIEWS_PER_PART + VERTEX_VIEW;
    const json_int_t count = part->vertex_count;
    const float *low = part->lowest;
    const float *high = part->highest;
    // clang-format off
    return json_pack("[{si si sI ss s[fff] s[fff]} {si si si sI ss} {si si si sb sI ss} {si si sI ss}]",
        "bufferView", view, "componentType", GLTF_FLOAT, "count", count, "type", "VEC3",
        "min", low[0], low[1], low[2], "max", high[0], high[1], high[2],

        "bufferView", view, "byteOffset", (int)offsetof(mesh_vertex, normal),
        "componentType", GLTF_FLOAT, "count", count, "type", "VEC3",

        "bufferView", view, "byteOffset", (int)offsetof(mesh_vertex, colour),
        "componentType", GLTF_UNSIGNED_SHORT, "normalized", true, "count", count, "type", "VEC3",

        "bufferView", index * VIEWS_PER_PART + INDEX_VIEW,
        "componentType", part->index_size == 2 ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT,
        "count", (json_int_t)part->index_count, "type", "SCALAR");
    // clang-format on
}

static void append_list(json_text *text, const char *opening, const glb_contents *contents,
                        json_t *(*items_of)(const glb_part *part, int index)) {
    append_literal(text, opening);
    for (size_t index = 0; index < contents->part_count && !text->failed; index++) {
        append_literal(text, index == 0 ? "[" : ",");
        append_value(text, items_of(&contents->parts[index], (int)index), JSON_EMBED);
    }
    append_literal(text, "]");
}

karst_result karst_glb_describe(const glb_contents *contents, const karst_allocator *allocator,
                                char **text, size_t *length, karst_error *error) {
    json_text json = {.allocator = allocator,
                      .bytes = memory_allocate(allocator, contents->part_count * TEXT_PER_PART)};
    json.failed = !json.bytes;
    append_literal(&json, "{");
    // clang-format off
    append_value(&json, json_pack("{s{ss ss} s[{ss s{si si}}] s[{sI}] si}",
        "asset", "version", "2.0", "generator", "Karst " KARST_VERSION,
        "materials", "name", "voxels", "pbrMetallicRoughness", "metallicFactor", 0, "roughnessFactor", 1,
        "buffers", "byteLength", (json_int_t)contents->data_size,
        "scene", 0), JSON_EMBED);
    // clang-format on
    append_list(&json, ",\"scenes\":[{\"nodes\":", contents, children_of);
    append_list(&json, "}],\"nodes\":", contents, nodes_of);
    append_list(&json, ",\"meshes\":", contents, meshes_of);
    append_list(&json, ",\"bufferViews\":", contents, views_of);
    append_list(&json, ",\"accessors\":", contents, accessors_of);
    append_literal(&json, "}");
    *text = json.bytes;
    *length = json.length;
    return json.failed ? out_of_memory(error) : KARST_OK;
}
