#include "io/vox/scene.h"

#include "base/memory.h"

#include <stdlib.h>

// The turn from the file's axes to Karst's: (x, y, z) becomes (x, z, -y).
static const vox_transform z_up_to_y_up = {.axis = {0, 2, 1}, .sign = {1, 1, -1}};

// A node on the path from the root to the one being visited.
typedef struct step {
    vox_node *node;
    vox_transform transform; // With all of its parents'.
    uint32_t children_done;
} step;

typedef struct walk {
    vox_document *document;
    vox_visitor visit;
    void *context;
    uint32_t visits;
    uint32_t depth;
    step path[KARST_VOX_DEPTH_LIMIT];
} walk;

static int compare_ids(const void *a, const void *b) {
    const int32_t first = *(const int32_t *)a;
    const int32_t second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

static int compare_nodes(const void *a, const void *b) {
    return compare_ids(&((const vox_node *)a)->id, &((const vox_node *)b)->id);
}

static vox_node *find_node(const vox_document *document, int32_t id) {
    // MagicaVoxel numbers nodes from 0 without gaps.
    if ((uint32_t)id < document->node_count && document->nodes[id].id == id) {
        return &document->nodes[id];
    }
    const int32_t *found =
        bsearch(&id, document->node_ids, document->node_count, sizeof id, compare_ids);
    return found ? &document->nodes[found - document->node_ids] : NULL;
}

static int32_t child_id(const vox_node *node, size_t index) {
    return (int32_t)vox_word(node->children + sizeof(int32_t) * index);
}

// The format does not say which node is the root, though MagicaVoxel's is always 0. So it is the
// top of the tree that has the lowest id. In a cycle the climb gives up, and the walk refuses it.
static vox_node *find_root(const vox_document *document) {
    for (vox_node *node = document->nodes; node < document->nodes + document->node_count; node++) {
        for (uint32_t index = 0; index < node->child_count; index++) {
            vox_node *child = find_node(document, child_id(node, index));
            if (child) {
                child->parent = node;
            }
        }
    }
    vox_node *root = document->nodes;
    for (uint32_t climbed = 0; root->parent && climbed < document->node_count; climbed++) {
        root = root->parent;
    }
    return root;
}

// Finding the root follows every link, shown or not, so the walk's own limit comes too late.
static karst_result check_link_count(const vox_document *document, karst_error *error) {
    uint64_t links = 0;
    for (uint32_t index = 0; index < document->node_count; index++) {
        links += document->nodes[index].child_count;
    }
    if (links > KARST_VOX_VISIT_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "the scene graph has more than %d links",
                    KARST_VOX_VISIT_LIMIT);
    }
    return KARST_OK;
}

karst_result karst_vox_index_scene(vox_document *document, karst_error *error) {
    TRY(check_link_count(document, error));
    if (document->hidden_layers) {
        qsort(document->hidden_layers, document->hidden_layer_count, sizeof(int32_t), compare_ids);
    }
    if (!document->nodes) {
        return KARST_OK;
    }
    qsort(document->nodes, document->node_count, sizeof(vox_node), compare_nodes);
    if (!MEMORY_RESERVE(&document->allocator, document->node_ids, document->node_count)) {
        return out_of_memory(error);
    }
    for (uint32_t index = 0; index < document->node_count; index++) {
        const int32_t id = document->node_ids[index] = document->nodes[index].id;
        if (index > 0 && id == document->node_ids[index - 1]) {
            return FAIL(error, KARST_ERROR_FORMAT, "two nodes have the id %d", id);
        }
    }
    document->root = find_root(document);
    return KARST_OK;
}

static bool is_hidden(const vox_document *document, const vox_node *node) {
    return node->hidden || (!node->is_shape && document->hidden_layers &&
                            bsearch(&node->layer, document->hidden_layers,
                                    document->hidden_layer_count, sizeof(int32_t), compare_ids));
}

// Applies a node's pose first, then `parent`.
static vox_transform compose(const vox_transform *parent, const vox_node *node) {
    const int32_t first = node->rotation & 3;
    const int32_t second = node->rotation >> 2 & 3;
    const int32_t axes[3] = {first, second, 3 - first - second};
    vox_transform both;
    for (int i = 0; i < 3; i++) {
        const int32_t row = parent->axis[i];
        both.axis[i] = axes[row];
        both.sign[i] = node->rotation >> (4 + row) & 1 ? -parent->sign[i] : parent->sign[i];
        both.translation[i] =
            parent->translation[i] + (int64_t)parent->sign[i] * node->translation[row];
    }
    return both;
}

// A voxel goes to the cell that holds its centre, and a model turns about the corner at half its
// size, rounded down. On a reversed axis, the centre of voxel v lands in cell -v - 1.
static karst_result show_model(const walk *state, vox_model *model, vox_transform transform,
                               karst_error *error) {
    for (int i = 0; i < 3; i++) {
        const int32_t pivot = model->size[transform.axis[i]] / 2;
        transform.translation[i] += transform.sign[i] > 0 ? -pivot : pivot - 1;
    }
    return state->visit(state->context, model, &transform, error);
}

static karst_result enter_node(walk *state, vox_node *node, const vox_transform *parent,
                               karst_error *error) {
    const vox_document *document = state->document;
    if (node->being_walked) {
        return FAIL(error, KARST_ERROR_FORMAT, "the scene graph has a cycle through node %d",
                    node->id);
    }
    if (++state->visits > KARST_VOX_VISIT_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "the scene graph fans out to more than %d nodes",
                    KARST_VOX_VISIT_LIMIT);
    }
    if (is_hidden(document, node)) {
        return KARST_OK;
    }
    if (state->depth == KARST_VOX_DEPTH_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "the scene graph is more than %d nodes deep",
                    KARST_VOX_DEPTH_LIMIT);
    }
    if (!node->is_shape) {
        node->being_walked = true;
        state->path[state->depth++] = (step){.node = node, .transform = compose(parent, node)};
        return KARST_OK;
    }
    if ((uint32_t)node->model >= document->model_count) {
        return FAIL(error, KARST_ERROR_FORMAT, "node %d shows model %d, which is not in the file",
                    node->id, node->model);
    }
    return show_model(state, &document->models[node->model], *parent, error);
}

// Enters the next child of the deepest node on the path, or leaves that node if it has no more.
static karst_result advance(walk *state, karst_error *error) {
    step *last = &state->path[state->depth - 1];
    vox_node *node = last->node;
    if (last->children_done == node->child_count) {
        node->being_walked = false;
        state->depth--;
        return KARST_OK;
    }
    const int32_t id = child_id(node, last->children_done++);
    vox_node *child = find_node(state->document, id);
    if (!child) {
        return FAIL(error, KARST_ERROR_FORMAT, "node %d has child %d, which is not in the file",
                    node->id, id);
    }
    return enter_node(state, child, &last->transform, error);
}

karst_result karst_vox_walk_scene(vox_document *document, vox_visitor visit, void *context,
                                  karst_error *error) {
    walk state = {.document = document, .visit = visit, .context = context};
    if (document->node_count == 0) {
        return show_model(&state, &document->models[0], z_up_to_y_up, error);
    }
    TRY(enter_node(&state, document->root, &z_up_to_y_up, error));
    while (state.depth > 0) {
        TRY(advance(&state, error));
    }
    return KARST_OK;
}
