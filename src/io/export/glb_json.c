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

// Each part has these, in this order, with indices for each pass in which it has any.
enum { VERTEX_VIEW, INDEX_VIEW, VIEWS_PER_PART };
enum { POSITIONS, NORMALS, COLOURS, INDICES };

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

static karst_range indices_of(const glb_part *part, int32_t pass) {
    return karst_pass_range(0, part->index_count, part->clear, pass);
}

void karst_glb_add_part(glb_contents *contents, glb_part part) {
    part.first_accessor = contents->accessor_count;
    contents->accessor_count += INDICES;
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
        contents->accessor_count += indices_of(&part, pass).count > 0;
        contents->has_pass[pass] |= indices_of(&part, pass).count > 0;
    }
    contents->parts[contents->part_count++] = part;
}

// Takes over both, either of which may be NULL. Gives NULL if it fails.
static json_t *with_item(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *materials_of(const glb_contents *contents) {
    static const char *const modes[KARST_PASS_COUNT] = {"OPAQUE", "MASK", "BLEND"};
    json_t *materials = json_array();
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
        if (contents->has_pass[pass]) {
            // clang-format off
            materials = with_item(materials, json_pack("{ss ss sb s{si sf}}",
                "name", pass_name(pass), "alphaMode", modes[pass], "doubleSided", pass != KARST_PASS_OPAQUE,
                "pbrMetallicRoughness", "metallicFactor", 0, "roughnessFactor", pass == KARST_PASS_TRANSLUCENT ? 0.125 : 1.0));
            // clang-format on
        }
    }
    return materials;
}

// Each of the next five gives an array of a part's items in one of the document's lists.

static json_t *children_of(const glb_contents *contents, int index) {
    (void)contents;
    return json_pack("[i]", index);
}

static json_t *nodes_of(const glb_contents *contents, int index) {
    const glb_part *part = &contents->parts[index];
    return json_pack("[{ss* si s[iii]}]", "name", *part->name.text ? part->name.text : NULL, "mesh",
                     index, "translation", part->origin.x, part->origin.y, part->origin.z);
}

static json_t *meshes_of(const glb_contents *contents, int index) {
    const glb_part *part = &contents->parts[index];
    const int first = part->first_accessor;
    json_t *primitives = json_array();
    for (int pass = 0, indices = first + INDICES, material = 0; pass < KARST_PASS_COUNT; pass++) {
        if (indices_of(part, pass).count > 0) {
            primitives = with_item(
                primitives, json_pack("{s{si si si} si si}", "attributes", "POSITION",
                                      first + POSITIONS, "NORMAL", first + NORMALS, "COLOR_0",
                                      first + COLOURS, "indices", indices++, "material", material));
        }
        material += contents->has_pass[pass];
    }
    return json_pack("[{so}]", "primitives", primitives);
}

static json_t *views_of(const glb_contents *contents, int index) {
    const glb_part *part = &contents->parts[index];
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

static json_t *accessors_of(const glb_contents *contents, int index) {
    const glb_part *part = &contents->parts[index];
    const int view = index * VIEWS_PER_PART + VERTEX_VIEW;
    const json_int_t count = part->vertex_count;
    const float *low = part->lowest;
    const float *high = part->highest;
    const bool has_alpha = part->clear.cut_out > 0 || part->clear.translucent > 0;
    // clang-format off
    json_t *accessors = json_pack("[{si si sI ss s[fff] s[fff]} {si si si sI ss} {si si si sb sI ss}]",
        "bufferView", view, "componentType", GLTF_FLOAT, "count", count, "type", "VEC3",
        "min", low[0], low[1], low[2], "max", high[0], high[1], high[2],

        "bufferView", view, "byteOffset", (int)offsetof(mesh_vertex, normal),
        "componentType", GLTF_FLOAT, "count", count, "type", "VEC3",

        "bufferView", view, "byteOffset", (int)offsetof(mesh_vertex, colour),
        "componentType", GLTF_UNSIGNED_SHORT, "normalized", true, "count", count,
        "type", has_alpha ? "VEC4" : "VEC3");
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
        const karst_range range = indices_of(part, pass);
        if (range.count > 0) {
            accessors = with_item(accessors, json_pack("{si sI si sI ss}",
                "bufferView", index * VIEWS_PER_PART + INDEX_VIEW,
                "byteOffset", range.first * (json_int_t)part->index_size,
                "componentType", part->index_size == 2 ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT,
                "count", (json_int_t)range.count, "type", "SCALAR"));
        }
    }
    // clang-format on
    return accessors;
}

static void append_list(json_text *text, const char *opening, const glb_contents *contents,
                        json_t *(*items_of)(const glb_contents *contents, int index)) {
    append_literal(text, opening);
    for (size_t index = 0; index < contents->part_count && !text->failed; index++) {
        append_literal(text, index == 0 ? "[" : ",");
        append_value(text, items_of(contents, (int)index), JSON_EMBED);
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
    append_value(&json, json_pack("{s{ss ss} so s[{sI}] si}",
        "asset", "version", "2.0", "generator", "Karst " KARST_VERSION,
        "materials", materials_of(contents),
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
