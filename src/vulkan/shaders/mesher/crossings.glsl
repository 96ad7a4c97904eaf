// Where the surface passes through a word: 32 cells at a time, from the signs alone.
layout(binding = BINDING_SIGNS, std430) readonly buffer Signs {
    uint signs[];
};

// Bit i is about the cell or edge whose lowest sample is the word's sample i.
struct crossings {
    uint corners[8];
    uint cells;
    uvec3 edges;
};

// The signs `distance` samples on, and those one further.
uvec2 signs_ahead(uint word, uint distance) {
    uint place = word_place(min(word + distance / 32, CHUNK_WORDS - 2));
    uvec2 shifts = distance % 32 + uvec2(0, 1);
    return uvec2(signs[place]) >> shifts | uvec2(signs[place + 1] << 1) << 31 - shifts;
}

uint bits_below(int count) {
    return count >= 32 ? ~0u : (1u << max(count, 0)) - 1;
}

// Of the part of the word that lies in `row`, which starts at bit `start`: the samples that start
// one of the job's edges along X, Y and Z.
uvec3 edges_in_row(uint row, int start) {
    // The border wraps round to a number too large to pass.
    uint y = row / SAMPLES_ACROSS - 1, z = row % SAMPLES_ACROSS - 1;
    uint past_border = y <= job.cells_y && z <= job.cells_z ? ~bits_below(start + 1) : 0;
    uint samples = past_border & bits_below(start + 2 + int(job.cells_x));
    return uvec3(past_border & bits_below(start + 1 + int(job.cells_x)),
                 y < job.cells_y ? samples : 0, z < job.cells_z ? samples : 0);
}

crossings crossings_of(uint word) {
    crossings found;
    uint any_solid = 0, all_solid = ~0u;
    [[unroll]] for (uint line = 0; line < 4; line++) {
        uvec2 pair = signs_ahead(word, (line & 1) * STEPS.y + (line >> 1) * STEPS.z);
        found.corners[2 * line] = pair.x;
        found.corners[2 * line + 1] = pair.y;
        any_solid |= pair.x | pair.y;
        all_solid &= pair.x & pair.y;
    }
    uint row = word * 32 / SAMPLES_ACROSS;
    int start = int(row * SAMPLES_ACROSS - word * 32);
    uvec3 wanted = edges_in_row(row, start) | edges_in_row(row + 1, start + SAMPLES_ACROSS);
    found.cells = any_solid & ~all_solid & wanted.x & wanted.y & wanted.z;
    found.edges =
        (found.corners[0] ^ uvec3(found.corners[1], found.corners[2], found.corners[4])) & wanted;
    return found;
}

uint case_at(crossings found, uint bit) {
    uint cell_case = 0;
    [[unroll]] for (uint corner = 0; corner < 8; corner++) {
        cell_case |= (found.corners[corner] >> bit & 1) << corner;
    }
    return cell_case;
}
