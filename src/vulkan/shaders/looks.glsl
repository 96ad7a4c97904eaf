// The block table. block_looks.h gives its bits.
layout(set = 0, binding = 1, std430) readonly buffer Looks {
    uint close_up[6 * 256];
    uint from_afar[6 * 256];
    uint blending[6 * 256];
};

vec3 flat_colour(uint look) {
    vec3 root = vec3(uvec3(look, look >> 10, look >> 20) & 1023) / 1023.0;
    return root * root;
}

bool glows(uint look) {
    return (look & 1 << 30) != 0;
}

float opacity_of(uint blend) {
    return float(blend & 255) / 255.0;
}

bool is_water(uint blend) {
    return (blend & 256) != 0;
}

bool is_foliage(uint blend) {
    return (blend & 512) != 0;
}

// Takes a look from close up. Flat colours, such as a model's, stay as they are.
bool is_mottled(uint look) {
    return look >> 30 == 2;
}
