// Each value is built, written out and freed in turn, since a tree of the whole document would
// take ten times the memory of its text.
#include "io/export/glb_json.h"

#include "base/memory.h"
#include "base/result.h"
#include "base/simd/narrowing.h"

#include <jansson.h>
#include <math.h>

enum {
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_ARRAY_BUFFER = 34962,
    GLTF_ELEMENT_ARRAY_BUFFER = 34963,
    FLOAT_DIGITS = 9, // Enough to bring any float back exactly.
};

// Each part has these, in this order, with indices for each pass in which it has any.
enum { VERTEX_VIEW, INDEX_VIEW, VIEWS_PER_PART };
enum { POSITIONS, NORMALS, COLOURS, INDICES };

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

// Adds an array's items to a list, which `opening` starts if they are those of the first part.
static void append_items(json_text *text, int part, const char *opening, json_t *items) {
    append_literal(text, part == 0 ? opening : ",");
    append_value(text, items, JSON_EMBED);
}

static karst_result check_texts(const glb_document *document, karst_error *error) {
    for (int text = 0; text < TEXT_COUNT; text++) {
        if (document->texts[text].failed) {
            return out_of_memory(error);
        }
    }
    return KARST_OK;
}

// Takes over both, either of which may be NULL. Gives NULL if it fails.
static json_t *with_item(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static karst_range indices_of(const mesh_part *part, int32_t pass) {
    return karst_pass_range(0, part->index_count, part->clear, pass);
}

static int material_for(glb_document *document, int32_t pass) {
    int material = 0;
    while (material < document->material_count && document->material_passes[material] != pass) {
        material++;
    }
    document->material_passes[material] = pass;
    document->material_count += material == document->material_count;
    return material;
}

static json_t *nodes_of(const mesh_part *part, int index) {
    return json_pack("[{ss* si s[iii]}]", "name", *part->name.text ? part->name.text : NULL, "mesh",
                     index, "translation", part->origin.x, part->origin.y, part->origin.z);
}

// Gives the part its accessors' numbers, and its materials.
static json_t *meshes_of(glb_document *document, const mesh_part *part) {
    const int first = document->accessor_count;
    document->accessor_count += INDICES;
    json_t *primitives = json_array();
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
        if (indices_of(part, pass).count > 0) {
            // clang-format off
            primitives = with_item(primitives, json_pack("{s{si si si} si si}",
                "attributes", "POSITION", first + POSITIONS, "NORMAL", first + NORMALS, "COLOR_0", first + COLOURS,
                "indices", document->accessor_count++, "material", material_for(document, pass)));
            // clang-format on
        }
    }
    return json_pack("[{so}]", "primitives", primitives);
}

// The first three lanes are the axes.
typedef struct bounds {
    vf32 lowest, highest;
} bounds;

static bounds bounds_of(const mesh_part *part) {
    _Static_assert(sizeof(vf32) <= sizeof(mesh_vertex), "a load stays within its vertex");
    bounds box = {splat_f32(INFINITY), splat_f32(-INFINITY)};
    for (size_t index = 0; index < part->vertex_count; index++) {
        const vf32 position = load_f32(&part->vertices[index]);
        box = (bounds){lesser_f32(box.lowest, position), greater_f32(box.highest, position)};
    }
    return box;
}

static json_t *accessors_of(const mesh_part *part, int index) {
    const int view = index * VIEWS_PER_PART + VERTEX_VIEW;
    const json_int_t count = part->vertex_count, index_size = index_size_of(part);
    const bounds box = bounds_of(part);
    const vf32 low = box.lowest, high = box.highest;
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
                "byteOffset", range.first * index_size,
                "componentType", index_size == 2 ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT,
                "count", (json_int_t)range.count, "type", "SCALAR"));
        }
    }
    // clang-format on
    return accessors;
}

karst_result karst_glb_describe_part(glb_document *document, const mesh_part *part,
                                     karst_error *error) {
    const int index = document->part_count++;
    json_text *texts = document->texts;
    append_items(&texts[TEXT_NODES], index, ",\"nodes\":[", nodes_of(part, index));
    append_items(&texts[TEXT_MESHES], index, "],\"meshes\":[", meshes_of(document, part));
    append_items(&texts[TEXT_ACCESSORS], index, "],\"accessors\":[", accessors_of(part, index));
    return check_texts(document, error);
}

static json_t *materials_of(const glb_document *document) {
    static const char *const modes[KARST_PASS_COUNT] = {"OPAQUE", "MASK", "BLEND"};
    json_t *materials = json_array();
    for (int material = 0; material < document->material_count; material++) {
        const int32_t pass = document->material_passes[material];
        // clang-format off
        materials = with_item(materials, json_pack("{ss ss sb s{si sf}}",
            "name", pass_name(pass), "alphaMode", modes[pass], "doubleSided", pass != KARST_PASS_OPAQUE,
            "pbrMetallicRoughness", "metallicFactor", 0, "roughnessFactor", pass == KARST_PASS_TRANSLUCENT ? 0.125 : 1.0));
        // clang-format on
    }
    return materials;
}

karst_result karst_glb_describe_scene(glb_document *document, uint64_t data_size,
                                      karst_error *error) {
    json_t *nodes = json_array();
    for (int index = 0; index < document->part_count; index++) {
        nodes = with_item(nodes, json_integer(index));
    }
    append_literal(&document->texts[TEXT_SCENE], "{");
    // clang-format off
    append_value(&document->texts[TEXT_SCENE], json_pack("{s{ss ss} so s[{sI}] si s[{so}]}",
        "asset", "version", "2.0", "generator", "Karst " KARST_VERSION,
        "materials", materials_of(document),
        "buffers", "byteLength", (json_int_t)data_size,
        "scene", 0, "scenes", "nodes", nodes), JSON_EMBED);
    // clang-format on
    return check_texts(document, error);
}

static json_t *views_of(glb_span span) {
    const json_int_t offset = span.offset, vertex_bytes = span.vertex_bytes;
    // clang-format off
    return json_pack("[{si sI sI si si} {si sI sI si}]",
        "buffer", 0, "byteOffset", offset, "byteLength", vertex_bytes,
        "byteStride", (int)sizeof(mesh_vertex), "target", GLTF_ARRAY_BUFFER,

        "buffer", 0, "byteOffset", offset + vertex_bytes, "byteLength", (json_int_t)span.index_bytes,
        "target", GLTF_ELEMENT_ARRAY_BUFFER);
    // clang-format on
}

karst_result karst_glb_describe_spans(glb_document *document, const glb_span *spans,
                                      karst_error *error) {
    json_text *text = &document->texts[TEXT_VIEWS];
    for (int index = 0; index < document->part_count && !text->failed; index++) {
        append_items(text, index, "],\"bufferViews\":[", views_of(spans[index]));
    }
    append_literal(text, "]}");
    return check_texts(document, error);
}

uint64_t karst_glb_document_length(const glb_document *document) {
    uint64_t length = 0;
    for (int text = 0; text < TEXT_COUNT; text++) {
        length += document->texts[text].length;
    }
    return length;
}

void karst_glb_document_start(glb_document *document, const karst_allocator *allocator) {
    for (int text = 0; text < TEXT_COUNT; text++) {
        document->texts[text].allocator = allocator;
    }
}

void karst_glb_document_release(glb_document *document) {
    for (int text = 0; text < TEXT_COUNT; text++) {
        memory_release(document->texts[text].allocator, document->texts[text].bytes);
    }
}
