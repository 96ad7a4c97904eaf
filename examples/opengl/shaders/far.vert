// Packed quads of coarser levels and their seams, each of one colour.
uniform usamplerBuffer quads; // RG32UI: karst_far_quad.
uniform float cell;           // Voxels across a cell of the mesh's level.
out vec4 colour;

void main() {
    uvec2 quad = texelFetch(quads, gl_VertexID / 6).xy;
    vec3 lowest = vec3(bits(quad.x, 0, 8), bits(quad.x, 16, 12), bits(quad.x, 8, 8));
    vec2 place = corner_of(gl_VertexID) * (vec2(bits(quad.y, 12, 8), bits(quad.y, 20, 12)) + 1.0);
    // Heights are in sixteenths of a cell, and occlusion in quarters.
    vec3 position = (lowest + u_axis() * place.x + v_axis() * place.y) * cell / vec3(1, 16, 1);
    vec3 light = shade(side, float(bits(quad.y, 8, 4)) / 4.0, bits(quad.x, 28, 4), vec3(0));
    colour = lit_block(bits(quad.y, 0, 8), light);
    gl_Position = view_projection * vec4(origin + position, 1);
}
