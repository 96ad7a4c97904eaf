// The player as a caver made of boxes, lit by the world.
#include "names.h"
#include "play/draw/parts.h"

#define STRIDE 3.2                // Voxels walked in one swing to and fro.
#define WIDEST_SWING 0.7          // In radians.
#define LEAST_CAMERA_DISTANCE 0.7 // Any nearer, the body would fill the picture.

// clang-format off
#define SUIT   {226, 92, 36, 255}
#define DARK   {52, 56, 66, 255}
#define SKIN   {222, 172, 138, 255}
#define HELMET {250, 206, 48, 255}
#define PACK   {44, 104, 132, 255}
#define WOOD   {122, 86, 52, 255}
#define FLAME  {255, 214, 120, 255}

typedef enum joint { TRUNK, NECK, LEFT_HIP, RIGHT_HIP, LEFT_ARM, RIGHT_ARM, JOINT_COUNT } joint;

// X is to the right, Y up and Z ahead.
static const karst_vec3 joint_places[JOINT_COUNT] = {
    [NECK] = {0, 1.44, 0},         [LEFT_HIP] = {-0.11, 0.8, 0},  [RIGHT_HIP] = {0.11, 0.8, 0},
    [LEFT_ARM] = {-0.3, 1.34, 0},  [RIGHT_ARM] = {0.3, 1.34, 0},
};

typedef struct part {
    joint joint;
    karst_rgba colour;
    karst_vec3 centre, reach;
} part;

static const part body_parts[] = {
    {TRUNK,     SUIT,   {0, 1.13, 0},           {0.22, 0.29, 0.13}},
    {TRUNK,     DARK,   {0, 0.82, 0},           {0.225, 0.04, 0.135}},
    {TRUNK,     PACK,   {0, 1.15, -0.2},        {0.16, 0.2, 0.075}},
    {NECK,      SKIN,   {0, 0.12, 0},           {0.14, 0.15, 0.14}},
    {NECK,      WOOD,   {0, 0.13, -0.05},       {0.145, 0.1, 0.1}},
    {NECK,      HELMET, {0, 0.28, 0},           {0.165, 0.075, 0.165}},
    {NECK,      HELMET, {0, 0.215, 0.03},       {0.18, 0.012, 0.21}},
    {LEFT_HIP,  SUIT,   {0, -0.31, 0},          {0.095, 0.31, 0.1}},
    {LEFT_HIP,  DARK,   {0, -0.7, 0.025},       {0.1, 0.1, 0.13}},
    {RIGHT_HIP, SUIT,   {0, -0.31, 0},          {0.095, 0.31, 0.1}},
    {RIGHT_HIP, DARK,   {0, -0.7, 0.025},       {0.1, 0.1, 0.13}},
    {LEFT_ARM,  SUIT,   {0, -0.2, 0},           {0.07, 0.27, 0.08}},
    {LEFT_ARM,  DARK,   {0, -0.53, 0},          {0.06, 0.06, 0.07}},
    {RIGHT_ARM, SUIT,   {0, -0.2, 0},           {0.07, 0.27, 0.08}},
    {RIGHT_ARM, DARK,   {0, -0.53, 0},          {0.06, 0.06, 0.07}},
};

// The handle and the flame: in the raised arm, and as the eye sees them. The second pair is small
// and near, inside the body's box, so that it never pokes into a wall.
static const part torch_in_hand[] = {
    {LEFT_ARM,  WOOD,   {0, -0.55, 0.12},       {0.025, 0.025, 0.2}},
    {LEFT_ARM,  FLAME,  {0, -0.55, 0.37},       {0.05, 0.05, 0.07}},
};
static const part torch_in_view[] = {
    {TRUNK,     WOOD,   {-0.125, -0.1, 0.17},   {0.005, 0.045, 0.005}},
    {TRUNK,     FLAME,  {-0.125, -0.046, 0.17}, {0.008, 0.011, 0.008}},
};
// clang-format on

static karst_vec3 turned(heading way, karst_vec3 v) {
    const karst_vec3 across = vec3_scaled(heading_right(way), v.x);
    return vec3_along(vec3_along(across, heading_up(way), v.y), heading_forward(way), v.z);
}

static void draw_part(karst_overlay *overlay, const part *p, pose from, karst_light_sample light,
                      bool glows) {
    const karst_overlay_solid box = {
        .centre = vec3_along(from.position, turned(from.facing, p->centre), 1),
        .axes = {turned(from.facing, (karst_vec3){.x = p->reach.x}),
                 turned(from.facing, (karst_vec3){.y = p->reach.y}),
                 turned(from.facing, (karst_vec3){.z = p->reach.z})},
        .colour = p->colour,
        .light = light,
        .glows = glows};
    karst_overlay_box(overlay, &box);
}

static void draw_torch(karst_overlay *overlay, const part parts[2], pose from,
                       karst_light_sample light) {
    draw_part(overlay, &parts[0], from, light, false);
    draw_part(overlay, &parts[1], from, light, true);
}

static void find_joints(const game *g, pose joints[JOINT_COUNT]) {
    const player *p = &g->player;
    const bool is_walking = p->mode == PLAYER_WALKING && !g->is_frozen;
    const double speed = is_walking ? hypot(p->body.velocity.x, p->body.velocity.z) : 0;
    const double stride = p->stride + speed * g->step_share / STEPS_PER_SECOND;
    const double swing =
        WIDEST_SWING * fmin(1, speed / WALKING_SPEED) * sin(2 * PI * stride / STRIDE);
    const double pitches[JOINT_COUNT] = {
        [NECK] = 0.6 * p->facing.pitch,
        [LEFT_HIP] = swing,
        [RIGHT_HIP] = -swing,
        [LEFT_ARM] = g->torch ? 80 * DEGREE : -swing,
        [RIGHT_ARM] = g->stroke.hand != HAND_NONE ? PI / 2 + p->facing.pitch : swing};
    const karst_vec3 feet = player_feet(p, g->step_share);
    for (int i = 0; i < JOINT_COUNT; i++) {
        const karst_vec3 offset = turned((heading){p->facing.yaw, 0}, joint_places[i]);
        joints[i] = (pose){vec3_along(feet, offset, 1), {p->facing.yaw, pitches[i]}};
    }
}

void draw_figure(karst_overlay *overlay, const game *g) {
    karst_light_sample light;
    if (karst_world_sample_light(g->world, game_eye(g).position, &light, NULL) != KARST_OK) {
        light = (karst_light_sample){.sun = KARST_FULL_SUN};
    }
    if (hypot(g->chase.aside, g->chase.behind) < LEAST_CAMERA_DISTANCE) {
        if (g->torch && !g->hides_interface) {
            draw_torch(overlay, torch_in_view, game_camera(g), light);
        }
        return;
    }
    pose joints[JOINT_COUNT];
    find_joints(g, joints);
    for (size_t i = 0; i < COUNT_OF(body_parts); i++) {
        draw_part(overlay, &body_parts[i], joints[body_parts[i].joint], light, false);
    }
    if (g->torch) {
        draw_torch(overlay, torch_in_hand, joints[LEFT_ARM], light);
    }
}
