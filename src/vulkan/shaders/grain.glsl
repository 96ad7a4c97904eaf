// The roughness of smooth ground from close by. It is fixed in the world and averages to nothing,
// so it fades out with distance and leaves no ring.

// Three times a rotation, so that no grid lines up with the terrain. Whole numbers keep the period.
const mat3 ASKEW = mat3(2, -1, 2, 2, 2, -1, -1, 2, 2);

// Value noise round 0 that repeats every 256: its slope, then its value.
vec4 noise_at(vec3 point) {
    vec3 cell = floor(point), within = point - cell;
    const uvec3 SPREAD = uvec3(0x8DA6B343u, 0xD8163841u, 0xCB1AB31Fu);
    uvec3 low = (uvec3(ivec3(cell)) & 255) * SPREAD, high = (uvec3(ivec3(cell) + 1) & 255) * SPREAD;
    uvec4 across = uvec4(low.x, high.x, low.x, high.x) ^ uvec4(low.y, low.y, high.y, high.y);
    uvec4 near_bits = across ^ low.z, far_bits = across ^ high.z;
    // Squaring mixes the low bits into the high ones, which are read as a signed fraction.
    vec4 near = vec4(ivec4(near_bits * near_bits)) / 2147483648.0;
    vec4 far = vec4(ivec4(far_bits * far_bits)) / 2147483648.0;

    vec3 ease = within * within * (3.0 - 2.0 * within);
    vec4 level = mix(near, far, ease.z), rise = far - near;
    vec2 row = mix(level.xy, level.zw, ease.y), rise_row = mix(rise.xy, rise.zw, ease.y);
    vec3 slope = vec3(row.y - row.x, mix(level.z - level.x, level.w - level.y, ease.x),
                      mix(rise_row.x, rise_row.y, ease.x));
    return vec4(slope * 6.0 * within * (1.0 - within), mix(row.x, row.y, ease.x));
}

// A slope and a height, repeating every GRAIN_PERIOD voxels. `footprint` is a pixel's width in
// voxels, and each layer is gone before its cells shrink to a pixel.
vec4 grain_at(vec3 place, float footprint) {
    vec3 point = ASKEW * place;
    vec4 grain = vec4(0.0);
    vec3 kept = clamp(1.1 - footprint * vec3(1.2, 4.8, 18.0), 0.0, 1.0);
    if (kept.x > 0.0) {
        grain += kept.x * noise_at(point * 0.25);
    }
    if (kept.y > 0.0) {
        grain += 0.9 * kept.y * noise_at(point + 0.5 * grain.w);
    }
    if (kept.z > 0.0) {
        grain += 0.8 * kept.z * noise_at(point * 3.75 + 0.5 * grain.w);
    }
    return vec4(grain.xyz * ASKEW / 3.0, grain.w);
}
