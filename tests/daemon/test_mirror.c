#include "stage.h"

#define BACK_NS (3 * NS_PER_S)

/* How many flips the table makes in a second of painting. */
static int table_rate(const struct fake_card *card)
{
    touch(CONTACT_DOWN, BLOT);
    pass(200 * MS);
    int flips = card->screens[0].flips;
    pass(NS_PER_S);
    flips = card->screens[0].flips - flips;
    touch(CONTACT_UP, BLOT);
    pass_until_still();
    return flips;
}

TEST(a_late_mirror_is_turned_and_letterboxed_and_leaves_the_table_alone)
{
    struct fake_card *card = start_painted();
    set("display.mirror_rotation=90");
    plug_screen(card, 1, 128, 96);
    pass(BACK_NS);
    assert_string_equal(status().mirror.connector, "HDMI-A-2");
    assert_true(has_ink(card, 1, (struct vec2){0.625F, 0.25F}));
    assert_true(has_paper(card, 1, (struct vec2){0.375F, 0.25F}));
    const struct vec2 bar = {0.2F, 0.5F};
    assert_false(has_ink(card, 1, bar) || has_paper(card, 1, bar));
    paint_blot((struct vec2){0.75F, 0.75F});
    assert_true(has_ink(card, 1, (struct vec2){0.375F, 0.75F}));
    plug_screen(card, 1, 0, 0);
    pass(BACK_NS);
    assert_string_equal(status().mirror.connector, "");
    assert_true(shows_painting(card, 0));
    assert_int_equal(card->screens[0].modesets, 1);
}

static void wake_the_mirror_first(void)
{
    struct fake_card *card = fake_add_card(0);
    plug_screen(card, 0, 128, 128);
    pass(BACK_NS);
    assert_true(status().display_is_lost);
    plug_screen(card, 1, 96, 64);
    plug_device(PANEL, DEVICE_PANEL);
    pass(BACK_NS);
    paint_blot(BLOT);
    assert_true(shows_painting(card, 1));
    assert_true(has_ink(card, 0, (struct vec2){0.25F, 1 / 3.0F}));
}

TEST(a_mirror_that_wakes_first_does_not_shape_a_pinned_table)
{
    set("display.connector=HDMI-A-2");
    wake_the_mirror_first();
}

TEST(a_pinned_mirror_never_becomes_the_table)
{
    set("display.mirror=hdmi-a-1");
    wake_the_mirror_first();
}

TEST(the_table_gets_its_part_back_in_the_morning)
{
    struct fake_card *card = start_painted();
    plug_screen(card, 1, 192, 128);
    pass(BACK_NS);
    plug_screen(card, 0, 0, 0);
    pass(BACK_NS);
    assert_true(status().display_is_lost && shows_painting(card, 1));
    plug_screen(card, 1, 0, 0);
    pass(BACK_NS);
    plug_screen(card, 1, 192, 128);
    pass(BACK_NS);
    assert_true(shows_painting(card, 1));
    plug_screen(card, 0, 96, 64);
    pass(BACK_NS);
    assert_string_equal(status().table.connector, "HDMI-A-1");
    assert_true(shows_painting(card, 0) && shows_painting(card, 1));
}

TEST(a_stuck_or_slow_mirror_does_not_pace_the_table)
{
    struct fake_card *card = start_painted();
    plug_screen(card, 1, 192, 128);
    pass(BACK_NS);
    card->screens[1].flips_to_lose = FAKE_FOREVER;
    assert_in_range(table_rate(card), 59, 61);
    pass(60 * NS_PER_S);
    assert_in_range(card->screens[1].modesets, 2, 3);
    assert_true(show_makes_progress(&stage.show) && !status().display_is_lost);

    card->screens[1].flips_to_lose = 0;
    assert_true(show_find_screen(&stage.show, true));
    fake.slow_width_px = 192;
    fake.slow_frame_ns = 40 * MS;
    assert_in_range(table_rate(card), 52, 61);
    assert_true(shows_painting(card, 1));
}

TEST(settings_turn_the_table_and_switch_the_mirror_off_at_once)
{
    struct fake_card *card = start_painted();
    plug_screen(card, 1, 192, 128);
    pass(BACK_NS);
    set("display.rotation=180");
    pass(100 * MS);
    assert_true(has_ink(card, 0, (struct vec2){0.75F, 0.75F}) && shows_painting(card, 1));
    set("display.mirror=off");
    pass(100 * MS);
    assert_null(fake_picture(card, 1));
    paint_blot((struct vec2){0.25F, 0.75F});
    assert_true(has_ink(card, 0, (struct vec2){0.25F, 0.75F}));
}

TEST(only_the_table_shows_the_wells)
{
    set("wells.edges=bottom");
    struct fake_card *card = start_blank();
    plug_screen(card, 1, 96, 64);
    pass(BACK_NS);
    const struct well_layout *layout = &stage.show.easel.host.wells.layout;
    struct vec2 well = output_place_of(&stage.show.easel.placement.screen_to_sheet,
                                       well_layout_centre(layout, 0, WELL_DENSE));
    assert_true(has_ink(card, 0, well));
    assert_true(has_paper(card, 1, well));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(only_the_table_shows_the_wells),
        stage_test(a_late_mirror_is_turned_and_letterboxed_and_leaves_the_table_alone),
        stage_test(a_mirror_that_wakes_first_does_not_shape_a_pinned_table),
        stage_test(a_pinned_mirror_never_becomes_the_table),
        stage_test(the_table_gets_its_part_back_in_the_morning),
        stage_test(a_stuck_or_slow_mirror_does_not_pace_the_table),
        stage_test(settings_turn_the_table_and_switch_the_mirror_off_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
