#include "io/vox/nodes.h"

#include "base/memory.h"
#include "base/result.h"

// The entries of a dictionary that matter here. Those that are missing are empty.
typedef struct attributes {
    bool hidden;
    cursor rotation, translation, frame;
} attributes;

static attributes take_attributes(cursor *from) {
    attributes found = {0};
    for (uint32_t left = take_count(from); left > 0 && !from->overrun; left--) {
        const cursor key = take_string(from);
        const cursor value = take_string(from);
        if (text_is(key, "_hidden")) {
            found.hidden = text_is(value, "1");
        } else if (text_is(key, "_r")) {
            found.rotation = value;
        } else if (text_is(key, "_t")) {
            found.translation = value;
        } else if (text_is(key, "_f")) {
            found.frame = value;
        }
    }
    return found;
}

// Reads `count` numbers, which an empty text leaves as they are. Some exporters write them with a
// fraction, which is dropped.
static bool parse_integers(cursor text, int32_t *numbers, int count) {
    char copy[128] = "";
    if (text.left == 0 || text.left >= sizeof copy) {
        return text.left == 0;
    }
    char *next = memcpy(copy, text.next, text.left);
    for (int index = 0; index < count; index++) {
        const char *start = next;
        const long long number = strtoll(start, &next, 10);
        if (next == start || number < INT32_MIN || number > INT32_MAX) {
            return false;
        }
        numbers[index] = (int32_t)number;
        if (*next == '.') {
            next += 1 + strspn(next + 1, "0123456789");
        }
    }
    return next[strspn(next, " ")] == '\0';
}

// Whether a keyframe comes before all those seen so far, the earliest of which is at `*earliest`.
static bool is_earliest(attributes keyframe, int64_t *earliest) {
    int32_t frame = 0;
    (void)parse_integers(keyframe.frame, &frame, 1); // With no readable number, it is frame 0.
    if (frame >= *earliest) {
        return false;
    }
    *earliest = frame;
    return true;
}

static vox_node take_node(cursor *content) {
    vox_node node = {.id = take_integer(content), .layer = -1, .rotation = VOX_NO_ROTATION};
    node.hidden = take_attributes(content).hidden;
    return node;
}

static void take_children(cursor *content, uint32_t count, vox_node *node) {
    node->children = take_bytes(content, (uint64_t)count * sizeof(int32_t)).next;
    node->child_count = count;
}

static karst_result add_node(vox_document *document, vox_node node, karst_error *error) {
    if (!MEMORY_RESERVE(&document->allocator, document->nodes, document->node_count + 1)) {
        return out_of_memory(error);
    }
    document->nodes[document->node_count++] = node;
    return KARST_OK;
}

// Two bits each name the axis that the first and second rows take; three more are the rows' signs.
static bool is_rotation(int32_t code) {
    const int32_t first = code & 3;
    const int32_t second = code >> 2 & 3;
    return code >= 0 && code < 128 && first != 3 && second != 3 && first != second;
}

static karst_result set_pose(vox_node *node, attributes keyframe, karst_error *error) {
    int32_t code = 0;
    if (!parse_integers(keyframe.rotation, &code, 1) || (code != 0 && !is_rotation(code))) {
        return FAIL(error, KARST_ERROR_FORMAT, "node %d has an invalid rotation", node->id);
    }
    node->rotation = code ? (uint8_t)code : VOX_NO_ROTATION;
    if (!parse_integers(keyframe.translation, node->translation, 3)) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "the translation of node %d is not three 32-bit integers", node->id);
    }
    return KARST_OK;
}

karst_result karst_vox_read_transform(vox_document *document, cursor *content, karst_error *error) {
    vox_node node = take_node(content);
    take_children(content, 1, &node);
    take_integer(content); // Reserved.
    node.layer = take_integer(content);
    attributes first = {0};
    int64_t earliest = INT64_MAX;
    for (uint32_t left = take_count(content); left > 0 && !content->overrun; left--) {
        const attributes keyframe = take_attributes(content);
        if (is_earliest(keyframe, &earliest)) {
            first = keyframe;
        }
    }
    TRY(set_pose(&node, first, error));
    return add_node(document, node, error);
}

karst_result karst_vox_read_group(vox_document *document, cursor *content, karst_error *error) {
    vox_node node = take_node(content);
    take_children(content, take_count(content), &node);
    return add_node(document, node, error);
}

karst_result karst_vox_read_shape(vox_document *document, cursor *content, karst_error *error) {
    vox_node node = take_node(content); // With no models, it stays an empty group.
    int64_t earliest = INT64_MAX;
    for (uint32_t left = take_count(content); left > 0 && !content->overrun; left--) {
        const int32_t model = take_integer(content);
        if (is_earliest(take_attributes(content), &earliest)) {
            node.model = model;
            node.is_shape = true;
        }
    }
    return add_node(document, node, error);
}

karst_result karst_vox_read_layer(vox_document *document, cursor *content, karst_error *error) {
    const int32_t id = take_integer(content);
    if (!take_attributes(content).hidden || id < 0) {
        return KARST_OK;
    }
    if (!MEMORY_RESERVE(&document->allocator, document->hidden_layers,
                        document->hidden_layer_count + 1)) {
        return out_of_memory(error);
    }
    document->hidden_layers[document->hidden_layer_count++] = id;
    return KARST_OK;
}
