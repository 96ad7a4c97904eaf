// The lamplight of a whole chunk, as four windows side by side.
#include "light/lamps.h"

// The run of cells that holds one slab of a box.
typedef struct cell_run {
    karst_glow *cells;
    size_t count;
} cell_run;

static cell_run written_slab(chunk_lamplight *light, int32_t y) {
    const karst_box box = light->written;
    return (cell_run){light->cells + karst_light_index(-1, y, box.min.z),
                      (size_t)box_size(box).z * KARST_LIGHT_SIZE};
}

static bool is_lit(chunk_lamplight *light) {
    karst_glow any = 0;
    for (int32_t y = light->written.min.y; !any && y < light->written.max.y; y++) {
        const cell_run run = written_slab(light, y);
        for (size_t i = 0; i < run.count; i++) {
            any |= run.cells[i];
        }
    }
    return any != 0;
}

const karst_glow *KERNEL(light_lamps)(chunk_lamplight *light, light_window *window,
                                      const karst_light_input *input) {
    for (int32_t y = light->written.min.y; y < light->written.max.y; y++) {
        const cell_run run = written_slab(light, y);
        memset(run.cells, 0, run.count * sizeof *run.cells);
    }
    light->written = (karst_box){0};
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        const int32_t x = quarter % 2 * TARGET_WIDTH - 1, z = quarter / 2 * TARGET_WIDTH - 1;
        const karst_box target = {{x, -1, z},
                                  {x + TARGET_WIDTH, KARST_CHUNK_SIZE + 1, z + TARGET_WIDTH}};
        const canvas to = {light->cells + karst_light_index(x, -1, z), KARST_LIGHT_SIZE,
                           RESULT_AREA, TARGET_WIDTH};
        KERNEL(place_window)(window, input, target, 0);
        light->written = box_joined(light->written, KERNEL(shine_lamps)(window, to));
    }
    return is_lit(light) ? light->cells : NULL;
}
