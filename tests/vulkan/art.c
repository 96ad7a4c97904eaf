// The default textures, and the flat colours that stand in for them.
#include "base/colour.h"
#include "support/test.h"
#include "vulkan/art/default_textures.h"

enum { TEXELS = TILE_SIZE * TILE_SIZE };

static default_textures painted;

static karst_rgba texel_of(int layer, int index) {
    return painted.tiles[layer][index / TILE_SIZE][index % TILE_SIZE];
}

// As light, with each texel weighted by its alpha.
static karst_rgba mean_of(int layer) {
    float red = 0, green = 0, blue = 0, alpha = 0;
    for (int i = 0; i < TEXELS; i++) {
        const karst_rgba texel = texel_of(layer, i);
        red += linear_from_srgb(texel.r) * (float)texel.a;
        green += linear_from_srgb(texel.g) * (float)texel.a;
        blue += linear_from_srgb(texel.b) * (float)texel.a;
        alpha += (float)texel.a;
    }
    return (karst_rgba){srgb_from_linear(red / alpha), srgb_from_linear(green / alpha),
                        srgb_from_linear(blue / alpha), (uint8_t)lroundf(alpha / TEXELS)};
}

static bool is_mean(karst_rgba flat, int layer, bool has_alpha, const char *owner) {
    karst_rgba mean = mean_of(layer);
    mean.a = has_alpha ? mean.a : 255;
    const bool is_near = abs(flat.r - mean.r) <= 1 && abs(flat.g - mean.g) <= 1 &&
                         abs(flat.b - mean.b) <= 1 && flat.a == mean.a;
    if (!is_near) {
        print_error("%s has {%d, %d, %d, %d} for layer %d, whose mean is {%d, %d, %d, %d}\n", owner,
                    flat.r, flat.g, flat.b, flat.a, layer, mean.r, mean.g, mean.b, mean.a);
    }
    return is_near;
}

static bool is_blended(const karst_block_type *type) {
    return type->flags & (KARST_BLOCK_TRANSLUCENT | KARST_BLOCK_LIQUID);
}

TEST(each_side_of_each_default_block_has_the_mean_colour_of_its_texture) {
    const karst_block_table *table = karst_default_blocks();
    int wrong = 0;
    for (uint32_t block = 1; block < table->count; block++) {
        const karst_block_type *type = &table->types[block];
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            wrong +=
                !is_mean(type->colours[side], type->textures[side], is_blended(type), type->name);
        }
    }
    assert_int_equal(wrong, 0);
}

// Moss and the canopies, which come last, have no textures of their own.
TEST(each_default_material_has_the_mean_colour_of_its_texture) {
    static const int layers[] = {
        KARST_TEXTURE_STONE,      KARST_TEXTURE_DIRT,       KARST_TEXTURE_GRASS_TOP,
        KARST_TEXTURE_SAND,       KARST_TEXTURE_SNOW,       KARST_TEXTURE_GRAVEL,
        KARST_TEXTURE_SANDSTONE,  KARST_TEXTURE_CLAY,       KARST_TEXTURE_DRY_GRASS_TOP,
        KARST_TEXTURE_TUNDRA_TOP, KARST_TEXTURE_PODZOL_TOP, KARST_TEXTURE_ICE,
        KARST_TEXTURE_COAL_ORE,   KARST_TEXTURE_IRON_ORE,   KARST_TEXTURE_GOLD_ORE};
    int wrong = 0;
    for (size_t material = 0; material < COUNT_OF(layers); material++) {
        const karst_rgba flat = karst_default_palette()->colours[material];
        wrong += !is_mean(flat, layers[material], false, "the palette");
    }
    assert_int_equal(wrong, 0);
}

static int count_with_alpha(int layer, int alpha) {
    int count = 0;
    for (int i = 0; i < TEXELS; i++) {
        count += texel_of(layer, i).a == alpha;
    }
    return count;
}

static void assert_alpha_suits(const karst_block_type *type, int layer) {
    const int solid = count_with_alpha(layer, 255), holes = count_with_alpha(layer, 0);
    assert_int_equal(solid + holes, is_blended(type) ? 0 : TEXELS);
    if (type->flags & KARST_BLOCK_PLANT) {
        assert_in_range(solid, TEXELS / 8, TEXELS / 2);
    } else if (type->flags & KARST_BLOCK_CUT_OUT) {
        assert_in_range(holes, TEXELS / 8, TEXELS / 3);
    } else {
        assert_int_equal(holes, 0);
    }
}

TEST(only_leaves_and_plants_have_holes_and_only_blended_blocks_are_translucent) {
    const karst_block_table *table = karst_default_blocks();
    for (uint32_t block = 1; block < table->count; block++) {
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            assert_alpha_suits(&table->types[block], table->types[block].textures[side]);
        }
    }
}

int main(void) {
    karst_textures_paint_defaults((karst_rgba *)&painted);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_of_each_default_block_has_the_mean_colour_of_its_texture),
        cmocka_unit_test(each_default_material_has_the_mean_colour_of_its_texture),
        cmocka_unit_test(only_leaves_and_plants_have_holes_and_only_blended_blocks_are_translucent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
