#include <string.h>

#include "input/device/calibration.h"
#include "input/device/sieve.h"
#include "support.h"

#define MS (NS_PER_S / 1000)
#define EPOCH_NS (1000 * NS_PER_S)

/* Each device has one contact here, and its kind is its serial. */
struct desk {
    struct sieve sieve;
    int64_t now_ns;
    int passed[CONTACT_CANCEL + 1]; /* by phase */
    int hovers;
    bool is_down[DEVICE_MOUSE + 1];
};

static const struct vec2 spot = {0.3F, 0.6F};

static void receive(void *context, const struct sample *sample)
{
    struct desk *desk = context;
    desk->hovers += sample->hovers;
    if (sample->hovers)
        return;
    assert_int_equal(desk->is_down[sample->id], sample->phase != CONTACT_DOWN);
    desk->is_down[sample->id] = sample->phase == CONTACT_DOWN || sample->phase == CONTACT_MOVE;
    desk->passed[sample->phase]++;
}

static void clear(struct desk *desk)
{
    *desk = (struct desk){.sieve = {.pass = receive, .context = desk}, .now_ns = EPOCH_NS};
}

static void report(struct desk *desk, enum device_kind kind, enum contact_phase phase, struct vec2 place)
{
    struct sample sample = {
        .id = kind, .serial = kind, .kind = kind, .phase = phase, .time_ns = desk->now_ns, .position = place};
    sieve_take(&desk->sieve, &sample);
    sieve_expire(&desk->sieve, desk->now_ns);
}

/* True if it painted. */
static bool tap_at(struct desk *desk, int64_t time_ms, struct vec2 place)
{
    int before = desk->passed[CONTACT_DOWN];
    desk->now_ns = EPOCH_NS + time_ms * MS;
    report(desk, DEVICE_PANEL, CONTACT_DOWN, place);
    desk->now_ns += 40 * MS;
    report(desk, DEVICE_PANEL, CONTACT_UP, (struct vec2){0});
    return desk->passed[CONTACT_DOWN] > before;
}

static struct vec2 anywhere(struct random *random)
{
    return (struct vec2){random_between(random, 0.4F, 1), random_between(random, 0, 1)};
}

TEST(a_trembling_bag_is_cancelled_after_a_minute_and_paints_again_when_dragged)
{
    struct desk desk;
    clear(&desk);
    report(&desk, DEVICE_PANEL, CONTACT_DOWN, spot);
    for (int second = 1; second < 200; second++) {
        desk.now_ns += NS_PER_S;
        report(&desk, DEVICE_PANEL, CONTACT_MOVE, (struct vec2){spot.x + 0.005F * (second % 2), spot.y});
        assert_int_equal(sieve_is_touched(&desk.sieve), second < 60);
    }
    assert_int_equal(desk.passed[CONTACT_MOVE], 60);
    assert_int_equal(desk.passed[CONTACT_CANCEL], 1);
    report(&desk, DEVICE_PANEL, CONTACT_MOVE, (struct vec2){0.5F, 0.5F});
    report(&desk, DEVICE_PANEL, CONTACT_UP, spot);
    assert_int_equal(desk.passed[CONTACT_UP], 1);
}

TEST(a_contact_that_leaps_across_the_screen_begins_a_new_stroke)
{
    struct desk desk;
    clear(&desk);
    report(&desk, DEVICE_PANEL, CONTACT_DOWN, (struct vec2){0.1F, 0.2F});
    report(&desk, DEVICE_PANEL, CONTACT_MOVE, (struct vec2){0.4F, 0.2F});
    report(&desk, DEVICE_PANEL, CONTACT_MOVE, (struct vec2){0.9F, 0.2F});
    report(&desk, DEVICE_PANEL, CONTACT_UP, (struct vec2){0});
    const int expected[] = {[CONTACT_DOWN] = 2, [CONTACT_MOVE] = 1, [CONTACT_UP] = 1, [CONTACT_CANCEL] = 1};
    assert_memory_equal(desk.passed, expected, sizeof expected);
}

TEST(a_slow_long_stroke_is_never_cancelled)
{
    struct desk desk;
    clear(&desk);
    report(&desk, DEVICE_PANEL, CONTACT_DOWN, spot);
    for (int second = 1; second < 600; second++) {
        desk.now_ns += NS_PER_S;
        report(&desk, DEVICE_PANEL, CONTACT_MOVE, (struct vec2){spot.x + 0.001F * second, spot.y});
    }
    assert_int_equal(desk.passed[CONTACT_CANCEL], 0);
}

TEST(a_jammed_mouse_button_stops_painting_and_still_moves_the_cursor)
{
    struct desk desk;
    clear(&desk);
    report(&desk, DEVICE_MOUSE, CONTACT_DOWN, (struct vec2){0});
    desk.now_ns += 61 * NS_PER_S;
    sieve_expire(&desk.sieve, desk.now_ns);
    report(&desk, DEVICE_MOUSE, CONTACT_MOVE, (struct vec2){2, 0});
    assert_int_equal(desk.passed[CONTACT_CANCEL], 1);
    assert_int_equal(desk.hovers, 1);
}

TEST(a_bag_that_flickers_at_random_is_ignored_after_a_minute)
{
    struct desk desk;
    clear(&desk);
    struct random random = random_seeded(1, 0);
    int64_t time_ms = 0;
    for (; time_ms < 300000; time_ms += (int64_t)random_between(&random, 100, 1900))
        assert_int_equal(tap_at(&desk, time_ms, spot), time_ms < 60000);
    assert_true(tap_at(&desk, time_ms + 5000, spot));
}

TEST(a_phantom_is_learnt_in_a_crowd_and_no_visitors_tap_is_lost)
{
    struct desk desk;
    clear(&desk);
    struct random random = random_seeded(2, 0);
    for (int beat = 0; beat < 300; beat++) {
        int64_t time_ms = 13000 * beat;
        if (beat < 10 || beat % 7)
            assert_int_equal(tap_at(&desk, time_ms + (int64_t)random_between(&random, 0, 60), spot),
                             beat < 4);
        for (int visitor = 0; visitor < 30; visitor++)
            assert_true(tap_at(&desk, time_ms + 110 + 100 * visitor, anywhere(&random)));
        if (beat >= 4)
            assert_true(tap_at(&desk, time_ms + (int64_t)random_between(&random, 4000, 12000), spot));
    }
}

TEST(a_stroke_that_starts_on_a_phantoms_beat_paints)
{
    struct desk desk;
    clear(&desk);
    for (int beat = 0; beat < 6; beat++)
        tap_at(&desk, 13000 * beat, spot);
    desk.now_ns = EPOCH_NS + 6 * 13000 * MS;
    report(&desk, DEVICE_PANEL, CONTACT_DOWN, spot);
    assert_false(sieve_is_touched(&desk.sieve));
    report(&desk, DEVICE_PANEL, CONTACT_MOVE, (struct vec2){spot.x + 0.02F, spot.y});
    assert_true(sieve_is_touched(&desk.sieve));
}

TEST(a_visitor_may_drum_on_one_spot)
{
    struct desk desk;
    clear(&desk);
    for (int beat = 0; beat < 60; beat++)
        assert_true(tap_at(&desk, 300 * beat, spot));
    struct random random = random_seeded(3, 0);
    for (int64_t time_ms = 30000; time_ms < 85000; time_ms += (int64_t)random_between(&random, 450, 550))
        assert_true(tap_at(&desk, time_ms, spot));
}

static void touch_both(struct desk *desk, enum device_kind first, enum device_kind second)
{
    for (enum contact_phase phase = CONTACT_DOWN; phase <= CONTACT_UP; phase++) {
        report(desk, first, phase, spot);
        desk->now_ns += 8 * MS;
        report(desk, second, phase, spot);
    }
    desk->now_ns += NS_PER_S;
}

TEST(a_panel_that_is_also_a_pointer_paints_once_until_it_is_unplugged)
{
    for (int pointer_leads = 0; pointer_leads <= 1; pointer_leads++) {
        struct desk desk;
        clear(&desk);
        for (int i = 0; i < 3; i++)
            touch_both(&desk, pointer_leads ? DEVICE_POINTER : DEVICE_PANEL,
                       pointer_leads ? DEVICE_PANEL : DEVICE_POINTER);
        assert_int_equal(desk.passed[CONTACT_MOVE], 3);
        assert_int_equal(desk.passed[CONTACT_CANCEL], pointer_leads);
        report(&desk, DEVICE_POINTER, CONTACT_DOWN, (struct vec2){0.9F, 0.9F});
        assert_false(sieve_is_touched(&desk.sieve));
        sieve_forget_device(&desk.sieve, DEVICE_PANEL, desk.now_ns);
        report(&desk, DEVICE_POINTER, CONTACT_UP, spot);
        report(&desk, DEVICE_POINTER, CONTACT_DOWN, spot);
        assert_true(sieve_is_touched(&desk.sieve));
    }
}

TEST(a_pen_outranks_its_echo_and_two_real_devices_both_paint)
{
    struct desk desk;
    clear(&desk);
    report(&desk, DEVICE_PANEL, CONTACT_DOWN, spot);
    report(&desk, DEVICE_PEN, CONTACT_DOWN, spot);
    assert_true(desk.is_down[DEVICE_PEN] && !desk.is_down[DEVICE_PANEL]);
    report(&desk, DEVICE_PANEL, CONTACT_UP, spot);
    report(&desk, DEVICE_PANEL, CONTACT_DOWN, (struct vec2){0.9F, 0.9F});
    report(&desk, DEVICE_POINTER, CONTACT_DOWN, (struct vec2){0.1F, 0.1F});
    assert_true(desk.is_down[DEVICE_PANEL] && desk.is_down[DEVICE_POINTER]);
    sieve_forget_device(&desk.sieve, DEVICE_POINTER, desk.now_ns);
    assert_true(desk.is_down[DEVICE_PANEL] && !desk.is_down[DEVICE_POINTER]);
}

TEST(touches_in_a_line_give_no_calibration)
{
    const struct vec2 line[] = {{0.1F, 0.1F}, {0.3F, 0.3F}, {0.5F, 0.5F}, {0.9F, 0.9F}};
    assert_false(calibration_fit(line, line, LENGTH(line), &(struct affine){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trembling_bag_is_cancelled_after_a_minute_and_paints_again_when_dragged),
        cmocka_unit_test(a_contact_that_leaps_across_the_screen_begins_a_new_stroke),
        cmocka_unit_test(a_slow_long_stroke_is_never_cancelled),
        cmocka_unit_test(a_jammed_mouse_button_stops_painting_and_still_moves_the_cursor),
        cmocka_unit_test(a_bag_that_flickers_at_random_is_ignored_after_a_minute),
        cmocka_unit_test(a_phantom_is_learnt_in_a_crowd_and_no_visitors_tap_is_lost),
        cmocka_unit_test(a_stroke_that_starts_on_a_phantoms_beat_paints),
        cmocka_unit_test(a_visitor_may_drum_on_one_spot),
        cmocka_unit_test(a_panel_that_is_also_a_pointer_paints_once_until_it_is_unplugged),
        cmocka_unit_test(a_pen_outranks_its_echo_and_two_real_devices_both_paint),
        cmocka_unit_test(touches_in_a_line_give_no_calibration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
