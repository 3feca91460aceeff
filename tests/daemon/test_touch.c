#include "input/device/gauge.h"
#include "input/device/placement.h"
#include "render/output.h"
#include "support.h"

static struct placement turned_clockwise(void)
{
    const struct output output = {.width_px = 1000, .height_px = 500, .rotation_deg = 90};
    const struct vec2 sheet_mm = {480, 960};
    return (struct placement){.screen_to_sheet = output_to_sheet(&output, sheet_mm),
                              .sheet_mm = sheet_mm,
                              .brush = brush_spec_for_tone(10, 1)};
}

static void assert_near(struct vec2 seen, float x, float y)
{
    assert_float_equal(seen.x, x, 0.01);
    assert_float_equal(seen.y, y, 0.01);
}

TEST(usual_pressure_becomes_ordinary_whatever_the_range)
{
    struct gauge gauge;
    gauge_init(&gauge, 255);
    for (int i = 0; i < 5000; i++)
        gauge_pressure(&gauge, 20 + i % 21);
    assert_float_equal(gauge_pressure(&gauge, 30), 0.5, 0.03);
    assert_float_equal(gauge_pressure(&gauge, 15), 0.25, 0.03);
    assert_float_equal(gauge_pressure(&gauge, 255), 1, 0);
}

TEST(a_size_counts_only_when_it_varies_and_could_be_a_hand)
{
    struct gauge gauge = {0};
    assert_float_equal(gauge_size_mm(&gauge, 90, 10), 0, 0);
    assert_float_equal(gauge_size_mm(&gauge, 0, 10), 0, 0);
    assert_float_equal(gauge_size_mm(&gauge, 90, 10), 0, 0);
    assert_float_equal(gauge_size_mm(&gauge, 120, 10), 12, 0);
    assert_float_equal(gauge_size_mm(&gauge, 120, 0), 0, 0);
    assert_float_equal(gauge_size_mm(&gauge, 500, 1), 0, 0);
}

TEST(a_pens_tilt_turns_with_the_sheet)
{
    struct placement placement = turned_clockwise();
    struct contact contact =
        placement_apply(&placement, &(struct sample){.position = {1, 0.25F}, .tilt_deg = {30, 10}});
    assert_near(contact.position_mm, 120, 0);
    assert_near(contact.tilt_deg, 10, -30);
}

TEST(a_mouse_moves_in_the_sheets_directions_and_stays_on_it)
{
    struct placement placement = turned_clockwise();
    struct sample sample = {.kind = DEVICE_MOUSE, .position = {40, 80}};
    assert_near(placement_apply(&placement, &sample).position_mm, 10, 20);
    sample.position = (struct vec2){-1000, 10000};
    assert_near(placement_apply(&placement, &sample).position_mm, 0, 960);
}

TEST(an_eraser_holds_clear_water)
{
    struct placement placement = turned_clockwise();
    struct brush_spec brush = placement_apply(&placement, &(struct sample){.is_eraser = true}).brush;
    assert_true(brush.dense == 0 && brush.light == 0 && brush.water > 0);
    assert_true(placement_apply(&placement, &(struct sample){0}).brush.dense > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_pressure_becomes_ordinary_whatever_the_range),
        cmocka_unit_test(a_size_counts_only_when_it_varies_and_could_be_a_hand),
        cmocka_unit_test(a_pens_tilt_turns_with_the_sheet),
        cmocka_unit_test(a_mouse_moves_in_the_sheets_directions_and_stays_on_it),
        cmocka_unit_test(an_eraser_holds_clear_water),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
