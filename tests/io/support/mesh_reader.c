#include "io/support/mesh_reader.h"

#include "io/support/folder.h"
#include "karst/export.h"

#include <jansson.h>
#include <math.h>

static corner *add_corner(soup *mesh) {
    // The array doubles whenever its count reaches a power of two.
    if ((mesh->count & (mesh->count - 1)) == 0) {
        corner *grown = test_memory((2 * mesh->count + 1) * sizeof *grown);
        if (mesh->corners) {
            memcpy(grown, mesh->corners, mesh->count * sizeof *grown);
        }
        free(mesh->corners);
        mesh->corners = grown;
    }
    return &mesh->corners[mesh->count++];
}

static corner corner_at(const soup *list, size_t index) {
    assert_true(index < list->count);
    return index < list->count ? list->corners[index] : (corner){0};
}

static uint32_t unsigned_at(const char *bytes, size_t size) {
    uint32_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

static double float_at(const char *bytes) {
    float value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static void parse_triple(char **text, double *numbers) {
    for (int index = 0; index < 3; index++) {
        const char *start = *text;
        numbers[index] = strtod(start, text);
        assert_true(*start == ' ' && *text != start);
    }
}

static int32_t pass_named(const char *text, const char *const names[KARST_PASS_COUNT]) {
    for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
        if (strncmp(text, names[pass], strlen(names[pass])) == 0) {
            return pass;
        }
    }
    fail_msg("no pass is called %.20s", text);
    return 0;
}

static void read_obj(char *text, soup *mesh) {
    soup vertices = {0}, normals = {0};
    int32_t pass = KARST_PASS_OPAQUE;
    assert_int_equal(*text, '#');
    for (text += strcspn(text, "\n") + 1; *text; text++) {
        const char *keyword = text;
        text += strcspn(text, " ");
        if (strncmp(keyword, "v ", 2) == 0) {
            corner *vertex = add_corner(&vertices);
            parse_triple(&text, vertex->position);
            parse_triple(&text, vertex->colour);
        } else if (strncmp(keyword, "vn ", 3) == 0) {
            parse_triple(&text, add_corner(&normals)->normal);
        } else if (strncmp(keyword, "usemtl ", 7) == 0) {
            pass = pass_named(text + 1, (const char *[]){"opaque\n", "cut_out\n", "translucent\n"});
            text += strcspn(text, "\n");
        } else {
            assert_memory_equal(keyword, "f ", 2);
            for (int index = 0; index < 3; index++) {
                corner *added = add_corner(mesh);
                *added = corner_at(&vertices, strtoul(text, &text, 10) - 1);
                added->alpha = 1;
                added->pass = pass;
                assert_memory_equal(text, "//", 2);
                const corner normal = corner_at(&normals, strtoul(text + 2, &text, 10) - 1);
                memcpy(added->normal, normal.normal, sizeof normal.normal);
            }
        }
        assert_int_equal(*text, '\n');
    }
    free(vertices.corners);
    free(normals.corners);
}

static const char *after(const char *text, const char *words) {
    const char *found = strstr(text, words);
    assert_non_null(found);
    return found + strlen(words);
}

static void read_ply(const char *bytes, size_t size, soup *mesh) {
    enum { VERTEX_SIZE = 40, FACE_SIZE = 13 };
    assert_memory_equal(bytes, "ply\nformat binary_little_endian 1.0\n", 36);
    const size_t vertex_count = strtoul(after(bytes, "\nelement vertex "), NULL, 10);
    const size_t face_count = strtoul(after(bytes, "\nelement face "), NULL, 10);
    const char *vertices = after(bytes, "\nend_header\n");
    const char *face = vertices + vertex_count * VERTEX_SIZE;
    assert_ptr_equal(face + face_count * FACE_SIZE, bytes + size);
    for (; face < bytes + size; face += FACE_SIZE) {
        assert_int_equal(*face, 3);
        for (size_t index = 0; index < 3; index++) {
            const size_t number = unsigned_at(face + 1 + 4 * index, 4);
            assert_true(number < vertex_count);
            const char *vertex = vertices + number * VERTEX_SIZE;
            corner *added = add_corner(mesh);
            *added = (corner){.alpha = unsigned_at(vertex + 39, 1) / 255.0};
            memcpy(added->position, vertex, sizeof added->position);
            for (size_t axis = 0; axis < 3; axis++) {
                added->normal[axis] = float_at(vertex + 24 + 4 * axis);
                added->colour[axis] = unsigned_at(vertex + 36 + axis, 1) / 255.0;
            }
        }
    }
}

static size_t number_in(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

// The item of one of the document's lists that a key of `object` names.
static const json_t *follow(const json_t *root, const char *list, const json_t *object,
                            const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    const json_t *item = json_array_get(json_object_get(root, list), number_in(object, key));
    assert_non_null(item);
    return item;
}

typedef struct accessor {
    const char *bytes;
    size_t count, stride, type;
    bool has_four;
    const json_t *json;
} accessor;

enum { GLTF_UNSIGNED_SHORT = 5123, GLTF_FLOAT = 5126 };

static size_t buffer_length(const json_t *root) {
    return number_in(json_array_get(json_object_get(root, "buffers"), 0), "byteLength");
}

// What glTF 2.0 demands under "Data Alignment". Only the views of vertices have a stride.
static void check_layout(const json_t *root, const json_t *view, const json_t *found) {
    const size_t size = number_in(found, "componentType") == GLTF_UNSIGNED_SHORT ? 2 : 4;
    const char *type = json_string_value(json_object_get(found, "type"));
    const bool is_index = strcmp(type, "SCALAR") == 0;
    const size_t element = size * (is_index ? 1 : (size_t)(type[3] - '0'));
    const size_t stride = is_index ? element : number_in(view, "byteStride");
    const size_t start = number_in(view, "byteOffset"), length = number_in(view, "byteLength");
    const size_t offset = number_in(found, "byteOffset"), count = number_in(found, "count");
    assert_true(is_index == !json_object_get(view, "byteStride"));
    assert_int_equal((start | offset | stride) % (is_index ? size : 4), 0);
    assert_true(count > 0 && offset + stride * (count - 1) + element <= length);
    assert_true(start + length <= buffer_length(root));
}

static accessor accessor_of(const json_t *root, const char *data, const json_t *object,
                            const char *key) {
    const json_t *found = follow(root, "accessors", object, key);
    const json_t *view = follow(root, "bufferViews", found, "bufferView");
    check_layout(root, view, found);
    return (accessor){data + number_in(view, "byteOffset") + number_in(found, "byteOffset"),
                      number_in(found, "count"),
                      number_in(view, "byteStride"),
                      number_in(found, "componentType"),
                      strcmp(json_string_value(json_object_get(found, "type")), "VEC4") == 0,
                      found};
}

static double component(accessor from, size_t vertex, size_t axis) {
    const char *element = from.bytes + vertex * from.stride;
    return from.type == GLTF_FLOAT ? float_at(element + 4 * axis)
                                   : unsigned_at(element + 2 * axis, 2) / 65535.0;
}

// They must be the very floats, not merely around them.
static void check_bounds(accessor positions) {
    for (size_t axis = 0; axis < 3; axis++) {
        double lowest = INFINITY, highest = -INFINITY;
        for (size_t vertex = 0; vertex < positions.count; vertex++) {
            lowest = fmin(lowest, component(positions, vertex, axis));
            highest = fmax(highest, component(positions, vertex, axis));
        }
        const json_t *min = json_array_get(json_object_get(positions.json, "min"), axis);
        const json_t *max = json_array_get(json_object_get(positions.json, "max"), axis);
        assert_true(min && (float)json_number_value(min) == lowest);
        assert_true(max && (float)json_number_value(max) == highest);
    }
}

static void read_primitive(const json_t *root, const char *data, const json_t *node,
                           const json_t *primitive, soup *mesh) {
    const json_t *material = follow(root, "materials", primitive, "material");
    const int32_t pass = pass_named(json_string_value(json_object_get(material, "alphaMode")),
                                    (const char *[]){"OPAQUE", "MASK", "BLEND"});
    assert_int_equal(json_is_true(json_object_get(material, "doubleSided")),
                     pass != KARST_PASS_OPAQUE);
    const json_t *attributes = json_object_get(primitive, "attributes");
    const accessor positions = accessor_of(root, data, attributes, "POSITION");
    const accessor normals = accessor_of(root, data, attributes, "NORMAL");
    const accessor colours = accessor_of(root, data, attributes, "COLOR_0");
    const accessor indices = accessor_of(root, data, primitive, "indices");
    const size_t index_size = indices.type == GLTF_UNSIGNED_SHORT ? 2 : 4;
    const size_t restart = index_size == 2 ? UINT16_MAX : UINT32_MAX;
    check_bounds(positions);
    const json_t *translation = json_object_get(node, "translation");
    for (size_t index = 0; index < indices.count; index++) {
        const size_t vertex = unsigned_at(indices.bytes + index * index_size, index_size);
        assert_true(vertex < positions.count && vertex != restart);
        corner *added = add_corner(mesh);
        *added =
            (corner){.alpha = colours.has_four ? component(colours, vertex, 3) : 1, .pass = pass};
        for (size_t axis = 0; axis < 3; axis++) {
            added->position[axis] = json_number_value(json_array_get(translation, axis)) +
                                    component(positions, vertex, axis);
            added->normal[axis] = component(normals, vertex, axis);
            added->colour[axis] = component(colours, vertex, axis);
        }
    }
}

static void read_node(const json_t *root, const char *data, const json_t *node, soup *mesh) {
    const json_t *primitives = json_object_get(follow(root, "meshes", node, "mesh"), "primitives");
    for (size_t index = 0; index < json_array_size(primitives); index++) {
        read_primitive(root, data, node, json_array_get(primitives, index), mesh);
    }
}

static void read_glb(const char *bytes, size_t size, soup *mesh) {
    assert_memory_equal(bytes, "glTF\2\0\0\0", 8);
    assert_int_equal(unsigned_at(bytes + 8, 4), size);
    const size_t json_size = unsigned_at(bytes + 12, 4);
    const char *data = bytes + 28 + json_size;
    assert_memory_equal(data - 4, "BIN", 4);
    assert_ptr_equal(data + unsigned_at(data - 8, 4), bytes + size);
    json_t *root = json_loadb(bytes + 20, json_size, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(root);
    assert_int_equal((json_size | size) % 4, 0);
    assert_in_range(unsigned_at(data - 8, 4) - buffer_length(root), 0, 3);
    const json_t *shown = json_object_get(follow(root, "scenes", root, "scene"), "nodes");
    for (size_t index = 0; index < json_array_size(shown); index++) {
        const size_t node = (size_t)json_integer_value(json_array_get(shown, index));
        read_node(root, data, json_array_get(json_object_get(root, "nodes"), node), mesh);
    }
    json_decref(root);
}

soup read_mesh(const char *path) {
    size_t size;
    char *bytes = read_file(path, &size);
    soup mesh = {0};
    switch (karst_mesh_format_of(path)) {
    case KARST_FORMAT_GLB: read_glb(bytes, size, &mesh); break;
    case KARST_FORMAT_OBJ: read_obj(bytes, &mesh); break;
    default: read_ply(bytes, size, &mesh);
    }
    free(bytes);
    return mesh;
}
