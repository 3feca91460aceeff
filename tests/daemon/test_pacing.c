#include "daemon/pacer.h"
#include "daemon/timing.h"
#include "support.h"
#include "util/clock.h"

#define MS (NS_PER_S / 1000)
#define PERIOD_NS (20 * MS)
#define TICK_NS (33 * MS)

/* Draws one frame when the pacer says, and returns how long before its flip the input was taken. */
static int64_t draw_through(struct pacer *pacer, int64_t cost_ns, int64_t driver_ns)
{
    int64_t start_ns = pacer_next_start_ns(pacer, ACTIVITY_PAINTING);
    if (start_ns < pacer->last_flip.time_ns)
        start_ns = pacer->last_flip.time_ns;
    pacer_note_frame(pacer, ACTIVITY_PAINTING, start_ns, start_ns + cost_ns);
    int64_t ready_ns = start_ns + cost_ns + driver_ns;
    pacer_note_flip(pacer, (struct flip){(ready_ns / PERIOD_NS + 1) * PERIOD_NS, true});
    return pacer->last_flip.time_ns - start_ns;
}

static int64_t draw(struct pacer *pacer, int64_t cost_ns)
{
    return draw_through(pacer, cost_ns, 0);
}

static struct pacer steady_pacer(int64_t cost_ns)
{
    struct pacer pacer;
    pacer_init(&pacer, 50);
    for (int i = 0; i < PACER_MEMORY; i++)
        draw(&pacer, cost_ns);
    return pacer;
}

TEST(input_is_taken_late_and_no_flip_is_missed)
{
    struct pacer pacer = steady_pacer(6 * MS);
    for (int i = 0; i < 100; i++) {
        int64_t last_flip_ns = pacer.last_flip.time_ns;
        assert_in_range(draw(&pacer, i % 2 ? 6 * MS : MS), 7 * MS, 10 * MS);
        assert_int_equal(pacer.last_flip.time_ns, last_flip_ns + PERIOD_NS);
    }
}

TEST(a_dear_frame_is_heeded_and_then_forgotten)
{
    struct pacer pacer = steady_pacer(MS);
    draw(&pacer, 12 * MS);
    assert_in_range(draw(&pacer, 12 * MS), 12 * MS, PERIOD_NS);
    for (int i = 0; i < PACER_MEMORY; i++)
        draw(&pacer, MS);
    assert_in_range(draw(&pacer, MS), MS, 5 * MS);
}

TEST(a_slow_driver_gets_the_margin_that_it_needs)
{
    struct pacer pacer = steady_pacer(2 * MS);
    int missed = 0;
    for (int i = 0; i < 10000; i++)
        missed += draw_through(&pacer, 2 * MS, 8 * MS) > PERIOD_NS;
    assert_in_range(missed, 1, 15);
    assert_in_range(pacer.margin_ns, 7 * MS, 11 * MS);
}

TEST(overload_leaves_the_margin_alone)
{
    struct pacer pacer = steady_pacer(MS);
    int64_t margin_ns = pacer.margin_ns;
    for (int i = 0; i < 100; i++)
        draw(&pacer, 30 * MS);
    assert_int_equal(pacer.margin_ns, margin_ns);
}

TEST(without_vblank_the_rate_is_capped_and_does_not_drift)
{
    struct pacer pacer;
    pacer_init(&pacer, 50);
    for (int i = 1; i <= 100; i++) {
        int64_t start_ns = pacer_next_start_ns(&pacer, ACTIVITY_PAINTING);
        assert_int_equal(start_ns, i * PERIOD_NS);
        pacer_note_frame(&pacer, ACTIVITY_PAINTING, start_ns + MS, start_ns + 2 * MS);
        pacer_note_flip(&pacer, (struct flip){start_ns + 2 * MS, false});
    }
}

TEST(a_resting_sheet_is_drawn_rarely_and_wakes_at_once)
{
    struct pacer pacer = steady_pacer(MS);
    int64_t touch_ns = pacer.last_flip.time_ns + 2 * PERIOD_NS;
    assert_int_equal(pacer_next_start_ns(&pacer, ACTIVITY_NONE), CLOCK_NEVER);
    assert_true(pacer_next_start_ns(&pacer, ACTIVITY_BREATHING) > touch_ns);
    assert_true(pacer_next_start_ns(&pacer, ACTIVITY_PAINTING) < touch_ns);
}

TEST(only_a_gpu_with_time_to_spare_catches_up)
{
    struct pacer pacer = steady_pacer(MS);
    assert_int_equal(pacer_allow_ticks(&pacer, 0, TICK_NS, false), 2);
    draw(&pacer, 2 * PERIOD_NS);
    draw(&pacer, MS);
    assert_int_equal(pacer_allow_ticks(&pacer, 0, TICK_NS, false), 1);
    pacer_init(&pacer, 24);
    assert_int_equal(pacer_allow_ticks(&pacer, 0, TICK_NS, false), 3);
}

TEST(percentiles_hold_beyond_the_last_bin)
{
    struct histogram histogram = {0};
    for (int i = 1; i <= 99; i++)
        histogram_add(&histogram, i * MS);
    histogram_add(&histogram, 5000 * MS);
    assert_float_equal(histogram_percentile_ms(&histogram, 50), 50, 0.01);
    assert_float_equal(histogram_percentile_ms(&histogram, 99), 99, 0.01);
    assert_float_equal(histogram_percentile_ms(&histogram, 100), 5000, 0.01);
}

TEST(latency_runs_from_a_frames_oldest_input_to_its_own_flip)
{
    struct timing timing = {0};
    timing_note_input(&timing, 10 * MS);
    timing_note_input(&timing, 14 * MS);
    timing_note_frame(&timing, MS);
    timing_note_input(&timing, 19 * MS);
    timing_note_flip(&timing, 20 * MS);
    assert_int_equal(timing.input_to_flip.longest_ns, 10 * MS);
    timing_note_frame(&timing, MS);
    timing_note_flip(&timing, 40 * MS);
    assert_int_equal(timing.input_to_flip.longest_ns, 21 * MS);
    timing_note_rest(&timing);
    timing_note_flip(&timing, 900 * MS);
    assert_int_equal(timing.flip_gap.longest_ns, 20 * MS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_is_taken_late_and_no_flip_is_missed),
        cmocka_unit_test(a_dear_frame_is_heeded_and_then_forgotten),
        cmocka_unit_test(a_slow_driver_gets_the_margin_that_it_needs),
        cmocka_unit_test(overload_leaves_the_margin_alone),
        cmocka_unit_test(without_vblank_the_rate_is_capped_and_does_not_drift),
        cmocka_unit_test(a_resting_sheet_is_drawn_rarely_and_wakes_at_once),
        cmocka_unit_test(only_a_gpu_with_time_to_spare_catches_up),
        cmocka_unit_test(percentiles_hold_beyond_the_last_bin),
        cmocka_unit_test(latency_runs_from_a_frames_oldest_input_to_its_own_flip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
