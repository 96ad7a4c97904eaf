// Gathers the samples that a vertex depends on.
#include "mesh/smooth/vertex_math.h"

layout(binding = BINDING_INPUT, std430) readonly buffer Input {
    uint input_words[];
};

uint input_word(uint place) {
    return input_words[job_number() * (INPUT_BYTES / 4) + place];
}

// Sixteen bits: a sample, or a cell's lamps.
uint input_half(uint place) {
    return input_word(place / 2) >> place % 2 * 16 & 0xFFFF;
}

float density_at(uint place) {
    return float(input_half(place) & 255);
}

// The 3x3x3 samples around one, X fastest, then Y, then Z.
void gather_around(uint centre, out uint around[27]) {
    [[unroll]] for (uint line = 0; line < 9; line++) {
        uint place = centre - 1 + (line % 3 - 1) * STEPS.y + (line / 3 - 1) * STEPS.z;
        uint low = input_word(place / 2), high = input_word(place / 2 + 1);
        bool odd = place % 2 != 0;
        around[3 * line] = odd ? low >> 16 : low & 0xFFFF;
        around[3 * line + 1] = odd ? high & 0xFFFF : low >> 16;
        around[3 * line + 2] = odd ? high >> 16 : high & 0xFFFF;
    }
}

// Counts one material in each round, and most vertices need one or two.
int look_of_materials(uint around[27]) {
    int voters[27];
    int material = -1;
    [[unroll]] for (uint i = 0; i < 27; i++) {
        voters[i] = (around[i] & 255) <= uint(job.level) ? int(around[i] >> 8) : -1;
        material = max(material, voters[i]);
    }
    int first = 0, second = 0;
    do {
        int tally = material, next = -1;
        [[unroll]] for (uint i = 0; i < 27; i++) {
            tally += voters[i] == material ? 256 : 0;
            next = max(next, voters[i] < material ? voters[i] : -1);
        }
        second = max(second, min(first, tally));
        first = max(first, tally);
        material = next;
    } while (material >= 0);
    return look_of_tallies(first, second);
}

// Counting the border, so 1 more than in the chunk's coordinates.
uvec3 coordinates_of(uint place) {
    return uvec3(place % STEPS.z, place / STEPS.y, place / STEPS.z % SAMPLES_ACROSS);
}

int sun_at(uint cell) {
    if (job.sun != SUN_FROM_ARRAY) {
        return int(job.sun);
    }
    return int(input_word((SUN_OFFSET + cell) / 4) >> cell % 4 * 8 & 255);
}

uint lamps_at(uint cell) {
    return job.has_lamps != 0 ? input_half(LAMPS_OFFSET / 2 + cell) : 0;
}

// The six words of the vertex on the edge from sample `low` along an axis.
uint[6] vertex_on_edge(uint low, uint axis, bool low_is_solid) {
    uint high = low + (axis == 0 ? STEPS.x : axis == 1 ? STEPS.y : STEPS.z);
    vec2 ends = vec2(density_at(low), density_at(high));
    bool open_is_near = OPEN_END_IS_NEARER(ends.x + ends.y, floor(job.level));
    bool low_is_near = low_is_solid != open_is_near;
    uint near = low_is_near ? low : high, far = low_is_near ? high : low;
    uvec3 near_at = coordinates_of(near);
    ivec3 toward_far = ivec3(equal(uvec3(axis), uvec3(0, 1, 2))) * (low_is_near ? 1 : -1);
    vec3 near_end = vec3(near_at - 1 + uvec3(job.offset_x, job.offset_y, job.offset_z));
    uint around[27];
    gather_around(near, around);

    smooth_edge edge;
    edge.near_density = low_is_near ? ends.x : ends.y;
    edge.far_density = low_is_near ? ends.y : ends.x;
    [[unroll]] for (uint k = 0; k < 3; k++) {
        uint apart = uvec3(1, 3, 9)[k];
        edge.near_end[k] = near_end[k];
        edge.toward_far[k] = float(toward_far[k]);
        edge.near_slopes[k] = float(around[13 + apart] & 255) - float(around[13 - apart] & 255);
        edge.far_slopes[k] = density_at(far + STEPS[k]) - density_at(far - STEPS[k]);
    }
    smooth_shape shape = shape_on_edge(edge, job.level, job.spacing);
    uvec3 open_at = open_is_near ? near_at : near_at + toward_far;
    uint cell = (open_at.y * LIGHT_ACROSS + open_at.z) * LIGHT_ACROSS + open_at.x;
    int look = look_of_materials(around) | look_of_light(sun_at(cell));
    return uint[](floatBitsToUint(shape.position[0]), floatBitsToUint(shape.position[1]),
                  floatBitsToUint(shape.position[2]), shape.normal_xy,
                  shape.normal_z | lamps_at(cell) << 16, look);
}

// The lowest sample of one of a cell's twelve edges, whose axis is edge / 4.
uint edge_start(uint cell, uint edge) {
    return cell + (edge & 1) * (edge < 4 ? STEPS.y : STEPS.x) +
           (edge >> 1 & 1) * (edge < 8 ? STEPS.z : STEPS.y);
}
