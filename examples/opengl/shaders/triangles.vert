// Plain triangles: the fields of karst_block_vertex, at any level of detail.
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 srgb;
layout(location = 2) in vec4 look;  // Block, side, occlusion and sun.
layout(location = 3) in vec4 lamps; // Red, green and blue, and whether the block glows.
out vec4 colour;

void main() {
    vec3 light = lamps.w != 0.0 ? vec3(1) : shade(int(look.y), look.z, look.w, lamps.rgb);
    colour = to_linear(srgb) * vec4(light, 1);
    gl_Position = view_projection * vec4(origin + position, 1);
}
