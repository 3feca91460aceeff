/* Resting, overload, keys and calibration, from the seat to the screen. */
#include <unistd.h>

#include "daemon/calibration_file.h"
#include "stage.h"

static struct {
    int64_t cost_ns;
    int with_ticks, without_ticks;
} load;

void __real_easel_advance(struct easel *easel, int64_t time_ns, int tick_limit);
void __wrap_easel_advance(struct easel *easel, int64_t time_ns, int tick_limit);

void __wrap_easel_advance(struct easel *easel, int64_t time_ns, int tick_limit)
{
    __real_easel_advance(easel, time_ns, tick_limit);
    fake.now_ns += tick_limit * load.cost_ns;
    ++*(tick_limit ? &load.with_ticks : &load.without_ticks);
}

static int frames_in(int64_t duration_ns)
{
    uint64_t before = status().frames_drawn;
    pass(duration_ns);
    return (int)(status().frames_drawn - before);
}

TEST(an_idle_sheet_rests_and_wakes_on_the_first_touch)
{
    struct fake_card *card = start_painted();
    assert_int_equal(frames_in(60 * NS_PER_S), 0);
    set("paper.breathing=1");
    assert_in_range(frames_in(3 * NS_PER_S), 29, 32);
    pass(30 * MS);
    touch(CONTACT_DOWN, (struct vec2){0.75F, 0.75F});
    assert_int_equal(frames_in(NS_PER_US), 1);
    assert_false(has_paper(card, 0, (struct vec2){0.75F, 0.75F}));
    int lines = fake.log_lines;
    assert_in_range(frames_in(NS_PER_S), 59, 61);
    assert_int_equal(fake.log_lines, lines);
}

TEST(under_overload_the_bleeding_gives_way_to_the_finger)
{
    start_blank();
    load.cost_ns = 50 * MS;
    touch(CONTACT_DOWN, BLOT);
    pass(NS_PER_S);
    load.with_ticks = load.without_ticks = 0;
    pass(2 * NS_PER_S);
    assert_in_range(load.with_ticks, 8, 11);
    assert_in_range(load.without_ticks, 85, 120);
    touch(CONTACT_UP, BLOT);
    load.without_ticks = 0;
    pass(300 * MS);
    load.cost_ns = 0;
    assert_int_equal(load.without_ticks, 0);
}

TEST(a_parked_bag_lets_the_sheet_rest)
{
    start_blank();
    touch(CONTACT_DOWN, BLOT);
    pass(100 * MS);
    fake.now_ns += 60 * NS_PER_S;
    pass_until_still();
    touch(CONTACT_MOVE, (struct vec2){BLOT.x + 0.005F, BLOT.y});
    assert_int_equal(frames_in(10 * NS_PER_S), 0);
}

TEST(only_the_chosen_key_clears)
{
    struct fake_card *card = start_painted();
    deliver((struct seat_event){SEAT_KEY_PRESSED, .key = "F5"});
    set("input.clear_key=f5");
    deliver((struct seat_event){SEAT_KEY_PRESSED, .key = "F1"});
    pass_until_still();
    assert_true(shows_painting(card, 0));
    deliver((struct seat_event){SEAT_KEY_PRESSED, .key = "F5"});
    pass_until_still();
    assert_true(has_paper(card, 0, BLOT));
}

TEST(the_screen_is_turned_and_its_mode_set_while_somebody_paints)
{
    struct fake_card *card = start_blank();
    touch(CONTACT_DOWN, (struct vec2){0.5F, 0.1F});
    pass(100 * MS);
    set("display.rotation=180");
    pass(100 * MS);
    touch(CONTACT_MOVE, (struct vec2){0.5F, 0.12F});
    paint_blot(BLOT);
    assert_true(shows_painting(card, 0));
    assert_true(has_paper(card, 0, (struct vec2){0.5F, 0.5F}));

    touch(CONTACT_DOWN, BLOT);
    set("display.mode=333x222");
    plug_screen(card, 0, 333, 222);
    pass(100 * MS);
    assert_int_equal(status().table.width_px, 333);
}

static void unplug_device(uint32_t serial)
{
    deliver((struct seat_event){SEAT_DEVICE_REMOVED, .device.serial = serial});
}

TEST(a_mouse_does_not_hide_the_loss_of_the_panel)
{
    assert_true(status().touch_is_lost);
    plug_device(2, DEVICE_MOUSE);
    assert_false(status().touch_is_lost);
    plug_device(PANEL, DEVICE_PANEL);
    assert_int_equal(status().device_count, 2);
    unplug_device(PANEL);
    assert_true(status().touch_is_lost);
}

TEST(devices_past_the_limit_are_reported)
{
    for (int serial = 1; serial <= DEVICE_LIMIT + 1; serial++)
        plug_device(serial, DEVICE_PANEL);
    unplug_device(DEVICE_LIMIT + 1);
    assert_int_equal(status().device_count, DEVICE_LIMIT);
    assert_contains(fake.log, "at most 32 devices");
}

/* What a panel reports that has its axes swapped, one of them mirrored, and a margin. */
static struct vec2 askew(struct vec2 on_screen)
{
    return (struct vec2){0.1F + 0.8F * on_screen.y, 0.95F - 0.9F * on_screen.x};
}

static void tap_target(const struct fake_card *card, int index, struct vec2 on_screen)
{
    pass(NS_PER_S);
    assert_false(has_paper(card, 0, targets[index]));
    assert_true(has_paper(card, 0, (struct vec2){0.3F, 0.5F}));
    touch(CONTACT_DOWN, askew(on_screen));
    touch(CONTACT_UP, (struct vec2){0});
}

static struct fake_card *start_calibrating(void)
{
    struct fake_card *card = start_painted();
    plug_screen(card, 0, 384, 256);
    pass(3 * NS_PER_S);
    assert_true(show_start_calibration(&stage.show, &(struct problem){0}));
    return card;
}

TEST(a_calibration_outlives_a_replug_and_a_rotation)
{
    struct fake_card *card = start_calibrating();
    for (int i = 0; i < TARGET_COUNT; i++)
        tap_target(card, i, targets[i == 2 ? 1 : i]);
    assert_contains(show_calibration(&stage.show).news.text, "do not agree");
    for (int i = 0; i < TARGET_COUNT; i++)
        tap_target(card, i, targets[i]);
    const struct vec2 trial = {0.8F, 0.3F};
    paint_blot(askew(trial));
    assert_int_equal(show_calibration(&stage.show).phase, CALIBRATION_TRIAL);
    assert_true(has_ink(card, 0, trial));
    pass(32 * NS_PER_S);
    assert_int_equal(show_calibration(&stage.show).phase, CALIBRATION_DONE);
    assert_true(shows_painting(card, 0));

    unplug_device(PANEL);
    plug_device(PANEL, DEVICE_PANEL);
    set("display.rotation=180");
    pass(100 * MS);
    paint_blot(askew(trial));
    assert_true(has_ink(card, 0, trial));
}

TEST(an_abandoned_calibration_gives_the_sheet_back)
{
    struct problem problem;
    assert_false(show_start_calibration(&stage.show, &problem));
    struct fake_card *card = start_calibrating();
    tap_target(card, 0, targets[0]);
    pass(122 * NS_PER_S);
    assert_int_equal(show_calibration(&stage.show).phase, CALIBRATION_FAILED);
    assert_true(shows_painting(card, 0));
    unplug_device(PANEL);
    assert_false(show_start_calibration(&stage.show, &problem));
    assert_contains(problem.text, "no touch panel");
}

TEST(a_damaged_calibration_is_named_and_ignored)
{
    const char *const cases[][2] = {{"# note\n1 0 0\n0 x 0\n", "bad:3: "}, {"1 0 0\n", "two rows"},
                                    {"1 0\n0 1 0\n", "bad:1: "},           {"1 0 0 0\n0 1 0\n", "only three"},
                                    {"1 0 nan\n0 1 0\n", "bad:1: "},       {"", "two rows"},
                                    {"1 0 0\n0 1 0\n0 0 1\n", "bad:3: "}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct affine map = {.xx = 7};
        struct problem problem;
        write_text("bad", cases[i][0]);
        assert_false(calibration_file_read("bad", &map, &problem));
        assert_contains(problem.text, cases[i][1]);
        assert_true(map.xx == 7);
    }
}

TEST(it_paints_by_itself_only_while_it_is_seen_and_nothing_plays)
{
    set("attract.after_s=5");
    start_blank();
    show_set_display_on(&stage.show, false);
    pass(30 * NS_PER_S);
    assert_int_equal(attract_phase(stage.show.easel.host.attract), ATTRACT_WAITING);
    show_set_display_on(&stage.show, true);
    struct score pause = {0};
    for (int phase = 0; phase < 2; phase++)
        score_add_contact(&pause, &(struct contact){.phase = CONTACT_UP, .time_ns = 60 * NS_PER_S * phase});
    easel_play(&stage.show.easel, &pause);
    pass(30 * NS_PER_S);
    assert_int_equal(attract_phase(stage.show.easel.host.attract), ATTRACT_WAITING);
    for (int i = 0; !sheet_copy_totals(&stage.show.easel.copy).light_ink; i++) {
        assert_true(i < 600);
        pass(NS_PER_S);
    }
    assert_int_equal(stage.show.saver.archive.bytes_written, 0);
}

TEST(a_restart_does_not_make_the_painters_picture_a_kept_one)
{
    set("attract.after_s=5");
    struct fake_card *card = start_blank();
    uint32_t blank = picture_hash(card);
    for (int i = 0; picture_hash(card) == blank; i++) {
        assert_true(i < 600);
        pass(NS_PER_S);
    }
    stage_stop();
    stage_start();
    assert_int_equal(picture_hash(card), blank);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(it_paints_by_itself_only_while_it_is_seen_and_nothing_plays),
        stage_test(a_restart_does_not_make_the_painters_picture_a_kept_one),
        stage_test(an_idle_sheet_rests_and_wakes_on_the_first_touch),
        stage_test(under_overload_the_bleeding_gives_way_to_the_finger),
        stage_test(a_parked_bag_lets_the_sheet_rest),
        stage_test(only_the_chosen_key_clears),
        stage_test(the_screen_is_turned_and_its_mode_set_while_somebody_paints),
        stage_test(a_mouse_does_not_hide_the_loss_of_the_panel),
        stage_test(devices_past_the_limit_are_reported),
        stage_test(a_calibration_outlives_a_replug_and_a_rotation),
        stage_test(an_abandoned_calibration_gives_the_sheet_back),
        stage_test(a_damaged_calibration_is_named_and_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
