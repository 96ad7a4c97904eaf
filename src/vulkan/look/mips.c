#include "vulkan/look/mips.h"

#include "base/colour.h"

enum { LEVELS = UINT8_MAX + 1, HALF = LEVELS / 2 };

typedef struct light_sum {
    double red, green, blue;
} light_sum;

static void list_light(float light[LEVELS]) {
    for (int byte = 0; byte < LEVELS; byte++) {
        light[byte] = linear_from_srgb((uint8_t)byte);
    }
}

static void add_light(light_sum *sum, const float light[LEVELS], karst_rgba pixel) {
    sum->red += light[pixel.r];
    sum->green += light[pixel.g];
    sum->blue += light[pixel.b];
}

static karst_rgba mean_of(light_sum sum, double count, uint8_t alpha) {
    return (karst_rgba){srgb_from_linear((float)(sum.red / count)),
                        srgb_from_linear((float)(sum.green / count)),
                        srgb_from_linear((float)(sum.blue / count)), alpha};
}

float karst_fill_holes(karst_rgba *pixels, size_t count) {
    float light[LEVELS];
    list_light(light);
    light_sum sum = {0};
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        if (pixels[i].a >= HALF) {
            add_light(&sum, light, pixels[i]);
            shown++;
        }
    }
    const karst_rgba hole = mean_of(sum, shown > 0 ? (double)shown : 1, 0);
    for (size_t i = 0; i < count; i++) {
        const karst_rgba own = pixels[i];
        pixels[i] = own.a < HALF ? hole : (karst_rgba){own.r, own.g, own.b, UINT8_MAX};
    }
    return (float)shown / (float)count;
}

// Each result lands no later than the first pixel that it was made from.
void karst_halve_texture(karst_rgba *pixels, size_t size) {
    float light[LEVELS];
    list_light(light);
    karst_rgba *result = pixels;
    for (size_t row = 0; row < size; row += 2) {
        for (size_t column = 0; column < size; column += 2) {
            light_sum sum = {0};
            int alpha = 2;
            for (size_t i = 0; i < 4; i++) {
                const karst_rgba pixel = pixels[(row + i / 2) * size + column + i % 2];
                add_light(&sum, light, pixel);
                alpha += pixel.a;
            }
            *result++ = mean_of(sum, 4, (uint8_t)(alpha / 4));
        }
    }
}

// The alpha that the given share of the pixels lie above. Those that equal it count in part, so it
// may fall between two levels.
static float threshold_of(const karst_rgba *pixels, size_t count, float coverage) {
    size_t counts[LEVELS] = {0};
    for (size_t i = 0; i < count; i++) {
        counts[pixels[i].a]++;
    }
    float wanted = coverage * (float)count;
    int level = UINT8_MAX;
    for (; level > 0 && (float)counts[level] <= wanted; level--) {
        wanted -= (float)counts[level];
    }
    const float part = counts[level] ? wanted / (float)counts[level] : 0.5f;
    return fminf(fmaxf((float)level + 64 * (0.5f - part), 16), UINT8_MAX - 16);
}

void karst_copy_with_coverage(const karst_rgba *pixels, size_t count, float coverage,
                              karst_rgba *copy) {
    const float threshold = threshold_of(pixels, count, coverage);
    for (size_t i = 0; i < count; i++) {
        karst_rgba pixel = pixels[i];
        // Two straight pieces, which keep 0 and 255 and take the threshold to a half.
        const float alpha = (float)pixel.a;
        const float moved = alpha < threshold ? alpha / threshold
                                              : 1 + (alpha - threshold) / (UINT8_MAX - threshold);
        pixel.a = (uint8_t)lroundf(moved * UINT8_MAX / 2);
        copy[i] = pixel;
    }
}
