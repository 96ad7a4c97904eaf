#ifndef FLAT_NOISE_GLSL
#define FLAT_NOISE_GLSL

// Value noise round 0 that repeats every 256: its slope, then its value.
vec3 flat_noise(vec2 point) {
    vec2 cell = floor(point), within = point - cell;
    uvec4 ends = (uvec4(ivec4(cell.xxyy) + ivec4(0, 1, 0, 1)) & 255) *
                 uvec4(0x8DA6B343u, 0x8DA6B343u, 0xD8163841u, 0xD8163841u);
    uvec4 bits = ends.xyxy ^ ends.zzww ^ 0x5BD1E995u;
    vec4 corners = vec4(ivec4(bits * bits)) / 2147483648.0;
    vec2 ease = within * within * (3.0 - 2.0 * within);
    vec2 row = mix(corners.xy, corners.zw, ease.y), rise = corners.zw - corners.xy;
    vec2 slope = vec2(row.y - row.x, mix(rise.x, rise.y, ease.x)) * 6.0 * within * (1.0 - within);
    return vec3(slope, mix(row.x, row.y, ease.x));
}

// From one octave to the next, which is turned and smaller. Whole numbers keep the period.
const mat2 NEXT_OCTAVE = mat2(2, 1, -1, 2);
const float OCTAVE_RATIO = sqrt(5.0);

#endif
