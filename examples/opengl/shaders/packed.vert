// Packed quads: six vertices each, with no attributes and no indices.
uniform usamplerBuffer quads; // RG32UI: karst_quad.

out vec2 place; // In faces from the quad's lowest corner.
flat out ivec2 size;
flat out int first_face;

void main() {
    uvec2 quad = texelFetch(quads, gl_VertexID / 6).xy;
    vec3 block = vec3(bits(quad.x, 0, 6), bits(quad.x, 12, 6), bits(quad.x, 6, 6));
    size = ivec2(bits(quad.x, 18, 6), bits(quad.x, 24, 6)) + 1;
    first_face = int(quad.y);

    vec2 corner = corner_of(gl_VertexID);
    place = corner * vec2(size);
    // A plant's quad ends on the opposite side of its block.
    bool crosses = bits(quad.x, 30, 1) == 1u && corner.x == 1.0;
    float along_normal = float((side % 2 == 1) != crosses);
    vec3 position = block + AXES[side / 2] * along_normal + u_axis() * place.x + v_axis() * place.y;
    gl_Position = view_projection * vec4(origin + position, 1);
}
