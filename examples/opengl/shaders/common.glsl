// Comes before every other shader here.
uniform mat4 view_projection; // From positions relative to the camera.
uniform vec3 origin;          // The chunk's lowest corner, relative to the camera.
uniform int side;             // Of the quads being drawn: -X, +X, -Y, +Y, -Z or +Z.
uniform usamplerBuffer types; // RGBA8UI. Seven for each block: its sides' colours, then its glow.

const vec3 SKY = vec3(0.45, 0.62, 0.9);
const vec3 AXES[3] = vec3[](vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1));

uint bits(uint word, int first, int count) {
    return (word >> first) & ((1u << count) - 1u);
}

vec3 u_axis() {
    return AXES[side / 2 == 0 ? 2 : 0];
}

vec3 v_axis() {
    return AXES[side / 2 == 1 ? 2 : 1];
}

// Where a quad's six vertices lie along U and V, counter-clockwise from outside.
vec2 corner_of(int vertex) {
    const int corners[6] = int[](0, 1, 3, 0, 3, 2);
    vec2 corner = vec2(corners[vertex % 6] & 1, corners[vertex % 6] >> 1);
    return side == 1 || side == 3 || side == 4 ? corner.yx : corner;
}

// The formula of karst/shading.h by day, with each axis a little darker than the last.
vec3 shade(int facing, float occlusion, float sun, vec3 lamps) {
    float openness = 1.0 - 0.75 * cos((1.0 - occlusion / 5.0) * 1.5707963);
    float day = pow(0.75, 15.0 - sun);
    return vec3(0.75, 1, 0.55)[facing / 2] * openness * (day + lamps * lamps / 225.0 * (1.0 - day));
}

vec4 to_linear(vec4 srgb) {
    return vec4(pow(srgb.rgb, vec3(2.2)), srgb.a);
}

// A side of a block in linear colour. One that glows is not shaded.
vec4 lit_block(uint block, vec3 light) {
    vec4 colour = to_linear(vec4(texelFetch(types, int(block) * 7 + side)) / 255.0);
    bool glows = texelFetch(types, int(block) * 7 + 6).r != 0u;
    return glows ? colour : colour * vec4(light, 1);
}

vec4 in_haze(vec4 colour, float depth) {
    return vec4(mix(SKY, colour.rgb, exp(-depth / 1500.0)), colour.a);
}
