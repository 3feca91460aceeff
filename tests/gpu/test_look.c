/* What painters expect of ink, measured on the frame that they would see. */
#include <stdlib.h>
#include <string.h>

#include "desk.h"

/* 80 mm square, at the usual pixel and cell. */
static void square_desk(struct desk *desk, enum paper_kind kind)
{
    struct settings settings = small_sheet(80);
    settings.paper.kind = kind;
    desk_init(desk, &settings, 308, 308);
}

static double depth_in(const struct desk *desk, float left, float top, float right, float bottom)
{
    return desk_depth(desk, (struct vec2){left, top}, (struct vec2){right, bottom});
}

struct crossing {
    double centre;             /* over one stroke alone */
    double above_it, below_it; /* the palest row of the second stroke near the first, likewise */
};

static double palest_row(const struct desk *desk, float from_mm, float to_mm)
{
    double palest = INFINITY;
    for (int i = 0; i < 4 * (to_mm - from_mm); i++)
        palest = fmin(palest, depth_in(desk, 37, from_mm + i / 4.0F, 43, from_mm + (i + 1) / 4.0F));
    return palest;
}

static struct crossing cross(bool after_drying)
{
    struct desk desk;
    square_desk(&desk, PAPER_RAW);
    struct brush_spec brush = brush_spec_for_tone(14, 0.3F);
    brush.load = 100;
    desk_stroke(&desk, brush, (struct vec2){0, 40}, (struct vec2){80, 40}, 1);
    desk_run(&desk, after_drying ? 60 : 3);
    desk_stroke(&desk, brush, (struct vec2){40, 0}, (struct vec2){40, 80}, 1);
    desk_dry(&desk);
    desk_look(&desk);
    double single = (depth_in(&desk, 14, 37, 24, 43) + depth_in(&desk, 56, 37, 66, 43)) / 2;
    struct crossing crossing = {depth_in(&desk, 37, 37, 43, 43) / single, palest_row(&desk, 27, 37) / single,
                                palest_row(&desk, 43, 53) / single};
    desk_finish(&desk);
    return crossing;
}

TEST(of_two_light_strokes_crossed_wet_the_first_stays_on_top)
{
    struct crossing wet = cross(false);
    assert_between(wet.centre, 0.9, 1.15);
    assert_between(wet.above_it, 0.2, 0.75);
    assert_between(wet.below_it, 0.2, 0.75);
}

TEST(light_strokes_crossed_after_drying_add_up)
{
    struct crossing dry = cross(true);
    assert_between(dry.centre, 1.7, 2.3);
    assert_between(dry.above_it, 0.85, 1.2);
    assert_between(dry.below_it, 0.85, 1.2);
}

/* The darkest row outside the middle of a wash, over the middle. */
static double rim_darkness(enum paper_kind kind)
{
    struct desk desk;
    square_desk(&desk, kind);
    struct brush_spec brush = brush_spec_for_tone(20, 0.3F);
    brush.tool = TOOL_WASH;
    desk_stroke(&desk, brush, (struct vec2){0, 40}, (struct vec2){80, 40}, 0.5F);
    desk_dry(&desk);
    desk_look(&desk);
    double darkest = 0;
    for (int i = 0; i < 60; i++)
        darkest = fmax(darkest, depth_in(&desk, 10, 20 + i / 4.0F, 70, 20.25F + i / 4.0F));
    double middle = depth_in(&desk, 10, 37, 70, 43);
    desk_finish(&desk);
    return darkest / middle;
}

TEST(only_sized_paper_gives_a_dark_rim)
{
    assert_between(rim_darkness(PAPER_SIZED), 1.25, 3);
    assert_between(rim_darkness(PAPER_HALF_SIZED), 0.9, 1.08);
    assert_between(rim_darkness(PAPER_RAW), 0.9, 1.08);
    assert_between(rim_darkness(PAPER_BARK), 0.9, 1.08);
}

TEST(the_five_tones_are_plainly_distinct)
{
    static const float tones[] = {0.16F, 0.4F, 0.62F, 0.82F, 1};
    struct desk desk;
    square_desk(&desk, PAPER_RAW);
    for (int i = 0; i < 5; i++) {
        desk_stroke(&desk, brush_spec_for_tone(9, tones[i]), (struct vec2){8 + 16 * i, 10},
                    (struct vec2){8 + 16 * i, 70}, 0.8F);
        desk_run(&desk, 0.9F);
    }
    desk_dry(&desk);
    desk_look(&desk);
    double paler = 0;
    for (int i = 0; i < 5; i++) {
        double darkness = 1 - exp(-depth_in(&desk, 6 + 16 * i, 25, 10 + 16 * i, 55) / 2.2);
        assert_between(darkness, fmax(paler + 0.08, tones[i] - 0.13), tones[i] + 0.1);
        paler = darkness;
    }
    desk_finish(&desk);
}

TEST(a_stroke_has_no_beads_or_seams)
{
    struct desk desk;
    square_desk(&desk, PAPER_RAW);
    desk_stroke(&desk, brush_spec_for_tone(14, 0.35F), (struct vec2){-40, 40}, (struct vec2){120, 40}, 0.6F);
    desk_dry(&desk);
    desk_look(&desk);
    double worst = 0;
    for (int x = 5; x < 75; x++)
        worst = fmax(
            worst, fabs(depth_in(&desk, x, 37, x + 0.5F, 43) / depth_in(&desk, x - 3, 37, x + 3.5F, 43) - 1));
    assert_between(worst, 0, 0.08);
    desk_finish(&desk);
}

TEST(a_spent_brush_leaves_flying_white)
{
    struct desk desk;
    square_desk(&desk, PAPER_RAW);
    struct brush_spec brush = brush_spec_for_tone(14, 1);
    brush.load = 0.08F;
    desk_stroke(&desk, brush, (struct vec2){5, 40}, (struct vec2){90, 40}, 0.5F);
    desk_dry(&desk);
    desk_look(&desk);
    double palest = INFINITY;
    double darkest = 0;
    for (int i = 0; i < 32; i++) {
        double row = depth_in(&desk, 66, 36.1F + i * 0.26F, 72, 36.11F + i * 0.26F);
        palest = fmin(palest, row);
        darkest = fmax(darkest, row);
    }
    assert_between(depth_in(&desk, 5, 37, 12, 43), 4, 6);
    assert_between(palest, -0.1, 0.3);
    assert_between(darkest, 2.5, 6);
    desk_finish(&desk);
}

/* How much of a dark wash is left at its centre after a brush of clear water has rested there. */
TEST(clear_water_opens_wet_dense_ink)
{
    struct desk desk;
    square_desk(&desk, PAPER_RAW);
    desk_drop(&desk, (struct vec2){40, 40}, 28, 0.8F, (struct per_ink){0.3F, 0.5F});
    desk_run(&desk, 1);
    desk_stroke(&desk, brush_spec_for_tone(12, 0), (struct vec2){40, 40}, (struct vec2){40, 40}, 3);
    desk_dry(&desk);
    desk_look(&desk);
    assert_between(depth_in(&desk, 37, 37, 43, 43) / depth_in(&desk, 37, 18, 43, 24), 0.1, 0.55);
    desk_finish(&desk);
}

TEST(wet_paper_darkens_and_dries_back_to_clean)
{
    struct desk desk;
    square_desk(&desk, PAPER_RAW);
    desk_look(&desk);
    size_t size = (size_t)desk.canvas.width * desk.canvas.height * 4;
    uint8_t *blank = memcpy(test_malloc(size), desk.rgba, size);
    assert_between(depth_in(&desk, 0, 0, 79, 79), -0.02, 0.02);
    desk_stroke(&desk, brush_spec_for_tone(20, 0), (struct vec2){10, 40}, (struct vec2){70, 40}, 0.8F);
    desk_run(&desk, 2);
    desk_look(&desk);
    assert_between(depth_in(&desk, 20, 36, 60, 44), 0.08, 0.25);
    desk_dry(&desk);
    desk_look(&desk);
    assert_true(memcmp(blank, desk.rgba, size) == 0);
    test_free(blank);
    desk_finish(&desk);
}

TEST(breathing_is_slight_deeper_where_damp_and_leaves_no_trace)
{
    struct settings settings = small_sheet(80);
    settings.paper.drying_s = 3600;
    struct desk desk;
    desk_init(&desk, &settings, 128, 128);
    desk_drop(&desk, (struct vec2){20, 40}, 14, 0.6F, (struct per_ink){0, 0});
    desk_run(&desk, 5);
    desk_look(&desk);
    double still[] = {depth_in(&desk, 16, 36, 24, 44), depth_in(&desk, 56, 36, 64, 44)};
    double swing[] = {0, 0};
    desk.output.breathes = true;
    for (int i = 0; i < 20; i++) {
        desk_run(&desk, 0.5F);
        desk_look(&desk);
        swing[0] = fmax(swing[0], fabs(depth_in(&desk, 16, 36, 24, 44) - still[0]));
        swing[1] = fmax(swing[1], fabs(depth_in(&desk, 56, 36, 64, 44) - still[1]));
    }
    assert_between(swing[1], 0.008, 0.03);
    assert_between(swing[0] / swing[1], 1.5, 5);
    desk.output.breathes = false;
    desk_look(&desk);
    assert_true(depth_in(&desk, 56, 36, 64, 44) == still[1]);
    desk_finish(&desk);
}

TEST(a_light_stroke_shows_on_paper_that_clear_water_has_wetted)
{
    struct settings settings = small_sheet(80);
    struct desk desk;
    desk_init(&desk, &settings, 240, 240);
    desk_stroke(&desk, brush_spec_for_tone(24, 0), (struct vec2){25, 10}, (struct vec2){25, 70}, 1);
    desk_run(&desk, 4);
    desk_stroke(&desk, brush_spec_for_tone(12, 0.3F), (struct vec2){72, 40}, (struct vec2){5, 40}, 1);
    desk_dry(&desk);
    desk_look(&desk);
    assert_between(depth_in(&desk, 22, 37, 28, 43) / depth_in(&desk, 52, 37, 58, 43), 0.5, 1.2);
    desk_finish(&desk);
}

/* Scans of dense ink on xuan vary by 7 to 10 levels. */
TEST(dense_black_shows_the_paper_and_has_no_pinholes)
{
    for (enum paper_kind kind = PAPER_RAW; kind <= PAPER_BARK; kind++) {
        struct desk desk;
        square_desk(&desk, kind);
        desk_drop(&desk, (struct vec2){40, 40}, 80, 1, (struct per_ink){1, 1});
        desk_drop(&desk, (struct vec2){40, 40}, 80, 2, (struct per_ink){1, 1});
        desk_run(&desk, 0.5F);
        desk_look(&desk);
        const int count = desk.canvas.width * desk.canvas.height;
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < count; i++) {
            int green = desk.rgba[4 * i + 1];
            assert_in_range(green, 0, 90);
            sum += green;
            squares += green * green;
        }
        assert_between(sqrt(squares / count - pow(sum / count, 2)), 3, 10);
        desk_finish(&desk);
    }
}

/* The steepest change in depth over two rows of pixels, across a stroke's footprint. */
static double footprint_step(float water)
{
    struct desk desk;
    square_desk(&desk, PAPER_RAW);
    struct brush_spec brush = brush_spec_for_tone(20, 0.5F);
    brush.water = water;
    desk_stroke(&desk, brush, (struct vec2){10, 40}, (struct vec2){70, 40}, 1.5F);
    desk_dry(&desk);
    desk_look(&desk);
    const float pixel_mm = 80.0F / 308;
    double steepest = 0;
    for (int row = 105; row < 154; row++) {
        float top_mm = (row + 0.2F) * pixel_mm;
        steepest = fmax(steepest, depth_in(&desk, 36, top_mm + 2 * pixel_mm, 44, top_mm + 3.6F * pixel_mm) -
                                      depth_in(&desk, 36, top_mm, 44, top_mm + 1.6F * pixel_mm));
    }
    double share = steepest / depth_in(&desk, 36, 37, 44, 43);
    desk_finish(&desk);
    return share;
}

TEST(a_flooded_stroke_loses_its_outline_in_the_bleed)
{
    assert_between(footprint_step(0.7F), 0.3, 1);
    assert_between(footprint_step(2), 0, 0.15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_light_stroke_shows_on_paper_that_clear_water_has_wetted),
        cmocka_unit_test(dense_black_shows_the_paper_and_has_no_pinholes),
        cmocka_unit_test(a_flooded_stroke_loses_its_outline_in_the_bleed),
        cmocka_unit_test(of_two_light_strokes_crossed_wet_the_first_stays_on_top),
        cmocka_unit_test(light_strokes_crossed_after_drying_add_up),
        cmocka_unit_test(only_sized_paper_gives_a_dark_rim),
        cmocka_unit_test(the_five_tones_are_plainly_distinct),
        cmocka_unit_test(a_stroke_has_no_beads_or_seams),
        cmocka_unit_test(a_spent_brush_leaves_flying_white),
        cmocka_unit_test(clear_water_opens_wet_dense_ink),
        cmocka_unit_test(wet_paper_darkens_and_dries_back_to_clean),
        cmocka_unit_test(breathing_is_slight_deeper_where_damp_and_leaves_no_trace),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
