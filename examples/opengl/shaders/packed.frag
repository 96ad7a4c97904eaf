// Finds the face under the pixel, and blends the light at its four corners.
uniform usamplerBuffer faces; // R32UI: karst_face.
uniform usamplerBuffer lamps; // RGBA16UI: karst_face_lamps, with a corner in each component.
uniform bool has_lamps;

in vec2 place;
flat in ivec2 size;
flat in int first_face;
out vec4 pixel;

void main() {
    ivec2 cell = clamp(ivec2(place), ivec2(0), size - 1);
    int index = first_face + cell.y * size.x + cell.x;
    uint face = texelFetch(faces, index).r;
    uvec4 glows = has_lamps ? texelFetch(lamps, index) : uvec4(0);

    vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        vec3 glow = vec3(bits(glows[i], 0, 4), bits(glows[i], 4, 4), bits(glows[i], 8, 4));
        corners[i] = shade(side, bits(face, 8 + 2 * i, 2), bits(face, 16 + 4 * i, 4), glow);
    }
    vec2 share = clamp(place - vec2(cell), 0.0, 1.0);
    vec3 low = mix(corners[0], corners[1], share.x), high = mix(corners[2], corners[3], share.x);
    pixel = in_haze(lit_block(bits(face, 0, 8), mix(low, high, share.y)), 1.0 / gl_FragCoord.w);
}
