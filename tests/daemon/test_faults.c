/* Time is the fake's, so "within 3 s" is exact on any machine. */
#include <xf86drmMode.h>

#include "stage.h"

#define BACK_NS (3 * NS_PER_S)

static const struct vec2 elsewhere = {0.75F, 0.75F};

static void assert_recovers(const struct fake_card *card, int screen)
{
    pass(BACK_NS);
    assert_true(shows_painting(card, screen));
    assert_false(status().display_is_lost);
    assert_true(show_makes_progress(&stage.show));
    paint_blot(elsewhere);
    assert_true(has_ink(card, screen, elsewhere));
}

TEST(a_card_that_loads_late_and_is_held_at_first_is_taken)
{
    pass(60 * NS_PER_S);
    assert_contains(status().news.text, "no graphics card");
    struct fake_card *card = fake_add_card(0);
    plug_screen(card, 0, 96, 64);
    card->is_held = true;
    pass(60 * NS_PER_S);
    assert_contains(status().news.text, "held by another program");
    assert_true(status().display_is_lost && show_makes_progress(&stage.show));
    assert_int_equal(fake.log_lines, 2);
    card->is_held = false;
    pass(BACK_NS);
    assert_true(has_paper(card, 0, BLOT));
}

TEST(the_card_with_the_screen_is_found_in_any_order)
{
    for (int first = 0; first < FAKE_CARDS; first++) {
        fake_add_card(first)->is_render_only = true;
        struct fake_card *doubtful = fake_add_card((first + 1) % FAKE_CARDS);
        plug_screen(doubtful, 0, 96, 64);
        doubtful->screens[0].is_uncertain = true;
        struct fake_card *wanted = fake_add_card((first + 2) % FAKE_CARDS);
        plug_screen(wanted, 1, 96, 64);
        pass(BACK_NS);
        assert_true(has_paper(wanted, 1, BLOT));
        assert_null(fake_picture(doubtful, 0));
        for (int i = 0; i < FAKE_CARDS; i++)
            fake_remove_card(i);
        pass(BACK_NS);
    }
}

TEST(a_night_without_the_screen_is_quiet_and_a_larger_one_shows_the_painting)
{
    struct fake_card *card = start_painted();
    plug_screen(card, 0, 0, 0);
    int lines = fake.log_lines;
    uint64_t frames = status().frames_drawn;
    pass(600 * NS_PER_S);
    assert_true(status().display_is_lost && show_makes_progress(&stage.show));
    assert_int_equal(fake.log_lines, lines + 1);
    assert_int_equal(status().frames_drawn, frames);
    plug_screen(card, 0, 192, 128);
    assert_recovers(card, 0);
    assert_int_equal(fake.gpu_starts, 1);
}

TEST(a_screen_is_followed_to_another_card)
{
    struct fake_card *old = start_painted();
    struct fake_card *new = fake_add_card(1);
    plug_screen(old, 0, 0, 0);
    plug_screen(new, 1, 96, 64);
    assert_recovers(new, 1);
}

TEST(a_card_that_vanishes_mid_stroke_is_awaited)
{
    start_painted();
    touch(CONTACT_DOWN, (struct vec2){0.5F, 0.9F});
    pass(50 * MS);
    fake_remove_card(0);
    pass(10 * NS_PER_S);
    assert_true(status().display_is_lost && show_makes_progress(&stage.show));
    touch(CONTACT_UP, elsewhere);
    struct fake_card *card = fake_add_card(1);
    plug_screen(card, 0, 96, 64);
    assert_recovers(card, 0);
}

TEST(a_lost_context_is_replaced)
{
    struct fake_card *card = start_painted();
    fake.gpu_is_reset = true;
    assert_recovers(card, 0);
    assert_int_equal(fake.gpu_starts, 2);
    assert_contains(fake.log, "the GPU was reset");
}

TEST(software_rendering_gives_way_to_a_gpu_that_loads_late)
{
    struct fake_card *card = start_painted();
    stage.show.outlet.card->is_software = false;
    show_note_new_gpu(&stage.show);
    pass(BACK_NS);
    assert_int_equal(fake.gpu_starts, 1);
    stage.show.outlet.card->is_software = true;
    show_note_new_gpu(&stage.show);
    assert_recovers(card, 0);
    assert_int_equal(fake.gpu_starts, 2);
}

TEST(a_bad_link_is_trained_again)
{
    struct fake_card *card = start_painted();
    card->screens[0].connector[P_LINK_STATUS] = DRM_MODE_LINK_STATUS_BAD;
    assert_recovers(card, 0);
}

TEST(a_flip_that_never_ends_is_given_up)
{
    struct fake_card *card = start_painted();
    card->screens[0].flips_to_lose = 1;
    show_request_frame(&stage.show);
    assert_recovers(card, 0);
    assert_contains(fake.log, "never finished a page flip");
}

TEST(a_refused_flip_is_tried_again_without_a_blink)
{
    struct fake_card *card = start_painted();
    card->screens[0].flips_to_refuse = 2;
    int flips = card->screens[0].flips;
    show_request_frame(&stage.show);
    pass(NS_PER_S);
    assert_int_equal(card->screens[0].flips, flips + 1);
    assert_int_equal(card->screens[0].modesets, 1);
}

static void fail_for_a_minute(int *faults)
{
    int lines = fake.log_lines;
    int starts = fake.gpu_starts;
    *faults = FAKE_FOREVER;
    show_request_frame(&stage.show);
    pass(60 * NS_PER_S);
    assert_true(status().display_is_lost);
    assert_false(show_makes_progress(&stage.show));
    assert_int_equal(fake.gpu_starts, starts + 1);
    assert_in_range(fake.log_lines - lines, 1, 8);
    *faults = 0;
}

TEST(lasting_faults_reopen_the_card_once_starve_the_watchdog_and_log_little)
{
    struct fake_card *card = start_painted();
    fail_for_a_minute(&card->screens[0].flips_to_lose);
    assert_recovers(card, 0);
    fail_for_a_minute(&card->screens[0].flips_to_refuse);
    assert_recovers(card, 0);
    plug_screen(card, 0, 192, 128);
    fail_for_a_minute(&card->modesets_to_refuse);
    assert_recovers(card, 0);
}

TEST(each_way_of_allocating_is_judged_by_gbm_egl_and_kms)
{
    struct fake_card *card = start_painted();
    assert_int_equal(fake_picture(card, 0)->allocation, BY_MODIFIERS);
    unsigned *judges[] = {&fake.refused_by_gbm, &fake.refused_by_egl, &fake.refused_by_kms};
    for (size_t i = 0; i < LENGTH(judges); i++) {
        for (unsigned taken = BY_FLAGS; taken <= BY_NO_FLAGS; taken *= 2) {
            *judges[i] = taken - 1;
            card->screens[0].connector[P_LINK_STATUS] = DRM_MODE_LINK_STATUS_BAD;
            pass(BACK_NS);
            assert_true(shows_painting(card, 0));
            assert_int_equal(fake_picture(card, 0)->allocation, taken);
        }
        *judges[i] = 0;
    }
}

TEST(a_mode_that_is_refused_is_reported_and_causes_no_restart)
{
    struct fake_card *card = start_painted();
    fake.refused_by_kms = BY_MODIFIERS | BY_FLAGS | BY_NO_FLAGS;
    plug_screen(card, 0, 192, 128);
    pass(20 * NS_PER_S);
    assert_contains(status().news.text, "accepts no buffer for HDMI-A-1 at 192x128");
    assert_true(status().display_is_lost && show_makes_progress(&stage.show));
    fake.refused_by_kms = 0;
    assert_recovers(card, 0);
}

TEST(a_display_that_is_switched_off_sleeps_and_ignores_touches)
{
    struct fake_card *card = start_painted();
    show_set_display_on(&stage.show, false);
    paint_blot((struct vec2){1 - BLOT.x, BLOT.y});
    pass(BACK_NS);
    assert_int_equal(card->screens[0].crtc[P_ACTIVE], 0);
    assert_false(status().display_is_on || status().display_is_lost);
    show_set_display_on(&stage.show, true);
    assert_recovers(card, 0);
}

TEST(another_console_gets_the_card)
{
    struct fake_card *card = start_painted();
    show_set_in_front(&stage.show, false);
    paint_blot((struct vec2){1 - BLOT.x, BLOT.y});
    pass(BACK_NS);
    assert_string_equal(status().card, "");
    show_set_in_front(&stage.show, true);
    assert_recovers(card, 0);
}

/* As the kernel's console does on a card that nobody holds. */
static void light_by_console(struct fake_card *card)
{
    plug_screen(card, 0, 96, 64);
    card->screens[0].crtc[P_ACTIVE] = 1;
}

static void assert_falls_asleep(const struct fake_card *card)
{
    pass(BACK_NS);
    assert_int_equal(card->screens[0].crtc[P_ACTIVE], 0);
    assert_contains(status().news.text, "switched off");
    assert_false(status().display_is_on || status().display_is_lost);
}

TEST(a_display_that_is_off_sleeps_again_whenever_its_card_comes_back)
{
    struct fake_card *card = start_painted();
    show_set_display_on(&stage.show, false);
    show_set_in_front(&stage.show, false);
    light_by_console(card);
    pass(BACK_NS);
    assert_int_equal(card->screens[0].crtc[P_ACTIVE], 1);
    show_set_in_front(&stage.show, true);
    assert_falls_asleep(card);

    fake.gpu_is_reset = true;
    light_by_console(card);
    assert_falls_asleep(card);

    fake_remove_card(0);
    pass(BACK_NS);
    card = fake_add_card(1);
    light_by_console(card);
    assert_falls_asleep(card);
    assert_non_null(stage.show.easel.engine); /* the night's clear or save needs it */
    show_set_display_on(&stage.show, true);
    assert_recovers(card, 0);
}

TEST(a_first_screen_that_comes_while_the_display_is_off_sleeps)
{
    show_set_display_on(&stage.show, false);
    struct fake_card *card = fake_add_card(0);
    light_by_console(card);
    assert_falls_asleep(card);
    show_set_display_on(&stage.show, true);
    pass(BACK_NS);
    assert_true(has_paper(card, 0, BLOT));
}

TEST(a_refusal_to_switch_off_is_logged_once_and_tried_again)
{
    struct fake_card *card = start_painted();
    int lines = fake.log_lines;
    card->modesets_to_refuse = FAKE_FOREVER;
    show_set_display_on(&stage.show, false);
    pass(60 * NS_PER_S);
    assert_contains(fake.log, "will not switch its screens off");
    assert_int_equal(fake.log_lines, lines + 2);
    card->modesets_to_refuse = 0;
    assert_falls_asleep(card);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_card_that_loads_late_and_is_held_at_first_is_taken),
        stage_test(the_card_with_the_screen_is_found_in_any_order),
        stage_test(a_night_without_the_screen_is_quiet_and_a_larger_one_shows_the_painting),
        stage_test(a_screen_is_followed_to_another_card),
        stage_test(a_card_that_vanishes_mid_stroke_is_awaited),
        stage_test(a_lost_context_is_replaced),
        stage_test(software_rendering_gives_way_to_a_gpu_that_loads_late),
        stage_test(a_bad_link_is_trained_again),
        stage_test(a_flip_that_never_ends_is_given_up),
        stage_test(a_refused_flip_is_tried_again_without_a_blink),
        stage_test(lasting_faults_reopen_the_card_once_starve_the_watchdog_and_log_little),
        stage_test(each_way_of_allocating_is_judged_by_gbm_egl_and_kms),
        stage_test(a_mode_that_is_refused_is_reported_and_causes_no_restart),
        stage_test(a_display_that_is_switched_off_sleeps_and_ignores_touches),
        stage_test(another_console_gets_the_card),
        stage_test(a_display_that_is_off_sleeps_again_whenever_its_card_comes_back),
        stage_test(a_first_screen_that_comes_while_the_display_is_off_sleeps),
        stage_test(a_refusal_to_switch_off_is_logged_once_and_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
