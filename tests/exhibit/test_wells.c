/* Whose brush a well changes, and what a stray hand cannot do. */
#include "../unit/support.h"
#include "wells/wells.h"

static const struct vec2 sheet_mm = {500, 281};
enum { BOTTOM = 0, TOP = 3 }; /* stations across from each other */

static struct {
    struct settings settings;
    struct wells wells;
    int64_t time_ns;
    struct stroke_log {
        struct contact landed; /* the latest */
        int landings, down, acts;
    } log;
} bench;

static void paint(void *context __attribute__((unused)), const struct contact *contact)
{
    bench.log.down += contact->phase == CONTACT_DOWN ? 1 : contact->phase == CONTACT_MOVE ? 0 : -1;
    if (contact->phase != CONTACT_DOWN)
        return;
    bench.log.landed = *contact;
    bench.log.landings++;
}

static void act(void *context __attribute__((unused)), enum well well, int station)
{
    assert_true(well >= WELL_PRINT && station < bench.wells.layout.station_count);
    bench.log.acts++;
}

static int set_up(void **state __attribute__((unused)))
{
    settings_init(&bench.settings);
    bench.settings.keep.base_url[0] = 'x';
    bench.time_ns = 0;
    bench.log = (struct stroke_log){0};
    wells_init(&bench.wells, &bench.settings, sheet_mm, 1, (struct wells_sink){paint, act, NULL});
    return 0;
}

static void pause_for(double duration_s)
{
    bench.time_ns += nanoseconds_of(duration_s);
    wells_advance(&bench.wells, bench.time_ns);
}

static void touch(enum contact_phase phase, struct vec2 at_mm, float size_mm)
{
    pause_for(0.05);
    wells_take(&bench.wells, &(struct contact){1, phase, bench.time_ns, at_mm, .size_mm = size_mm,
                                               .brush = brush_spec_for_tone(11, 0.92F)});
}

static struct brush_spec tap(struct vec2 at_mm)
{
    touch(CONTACT_DOWN, at_mm, 0);
    touch(CONTACT_UP, (struct vec2){0, 0}, 0);
    return bench.log.landed.brush;
}

static struct vec2 well_at(int station, enum well well)
{
    return well_layout_centre(&bench.wells.layout, station, well);
}

static bool is_water(struct brush_spec brush)
{
    return brush.dense + brush.light == 0;
}

TEST(a_choice_leaves_no_mark_shows_and_lapses)
{
    tap(well_at(BOTTOM, WELL_WATER));
    assert_int_equal(bench.log.landings, 0);
    assert_true(wells_ring(&bench.wells, BOTTOM, WELL_WATER, bench.time_ns) > 0.9);
    assert_true(wells_ring(&bench.wells, TOP, WELL_WATER, bench.time_ns) == 0);
    for (int i = 0; i < 3; i++) {
        assert_true(is_water(tap((struct vec2){125, 220})));
        pause_for(WELLS_CHOICE_S - 1);
    }
    pause_for(2);
    assert_true(wells_ring(&bench.wells, BOTTOM, WELL_WATER, bench.time_ns) == 0);
    assert_false(is_water(tap((struct vec2){125, 220})));
}

TEST(a_painter_across_the_table_keeps_their_brush_even_on_my_side)
{
    for (int y = 40; y < 240; y += 40) {
        assert_false(is_water(tap((struct vec2){125, y})));
        tap(well_at(BOTTOM, WELL_WATER));
    }
    pause_for(3.5);
    assert_true(is_water(tap((struct vec2){125, 220})));
}

TEST(alone_at_the_table_one_may_dip_here_and_paint_there)
{
    tap(well_at(BOTTOM, WELL_WATER));
    assert_true(is_water(tap((struct vec2){400, 40})));
    assert_true(is_water(tap((struct vec2){380, 60})));
}

static struct vec2 anywhere_in_the_middle(struct random *random)
{
    float x = random_between(random, 170, 250);
    return (struct vec2){x, random_between(random, 110, 200)};
}

TEST(a_lone_visitor_has_their_choice_all_over_the_middle)
{
    for (uint32_t seed = 0; seed < 100; seed++) {
        struct random random = random_seeded(seed, 3);
        set_up(NULL);
        bool wants_water = false;
        for (int stroke = 0; stroke < 20; stroke++) {
            if (stroke % 5 == 3) {
                wants_water = !wants_water;
                tap(well_at(BOTTOM, wants_water ? WELL_WATER : WELL_DENSE));
                pause_for(random_between(&random, 0.4F, 3));
            }
            assert_int_equal(is_water(tap(anywhere_in_the_middle(&random))), wants_water);
            pause_for(random_between(&random, 0.4F, 8));
        }
    }
}

TEST(a_painter_who_pauses_keeps_their_own_side_and_their_own_choice)
{
    for (int has_dipped = 0; has_dipped < 2; has_dipped++) {
        const struct vec2 at_mm = {125, has_dipped ? 130 : 70};
        set_up(NULL);
        if (has_dipped)
            tap(well_at(TOP, WELL_DENSE));
        tap(at_mm);
        pause_for(1);
        tap(well_at(BOTTOM, WELL_WATER));
        pause_for(1);
        assert_false(is_water(tap(at_mm)));
    }
}

TEST(a_newcomer_does_not_get_the_choice_of_one_who_is_painting)
{
    tap(well_at(BOTTOM, WELL_WATER));
    struct contact other = {2, CONTACT_DOWN, bench.time_ns, {125, 230}, .brush = brush_spec_for_tone(11, 1)};
    wells_take(&bench.wells, &other);
    pause_for(1);
    assert_false(is_water(tap((struct vec2){125, 120})));
}

TEST(in_company_the_middle_is_not_shared)
{
    struct contact other = {2, CONTACT_DOWN, bench.time_ns, {480, 140}, .brush = brush_spec_for_tone(11, 1)};
    wells_take(&bench.wells, &other);
    tap((struct vec2){125, 120});
    wells_cancel_all(&bench.wells, bench.time_ns);
    for (int is_alone = 0; is_alone < 2; is_alone++) {
        pause_for(1);
        tap(well_at(BOTTOM, WELL_WATER));
        pause_for(1);
        assert_int_equal(is_water(tap((struct vec2){125, 120})), is_alone);
        pause_for(WELLS_COMPANY_S);
        tap((struct vec2){125, 120});
    }
}

TEST(a_finger_slides_from_a_well_onto_the_paper)
{
    touch(CONTACT_DOWN, well_at(BOTTOM, WELL_LIGHT), 0);
    touch(CONTACT_MOVE, (struct vec2){125, 240}, 0);
    assert_int_equal(bench.log.down, 1);
    assert_true(bench.log.landed.position_mm.y == 240 && bench.log.landed.brush.dense == 0);
}

TEST(the_seal_stamps_once_and_faces_its_visitor)
{
    for (int station = 0; station < bench.wells.layout.station_count; station++) {
        pause_for(20);
        struct vec2 centre_mm = bench.wells.layout.stations[station].centre_mm;
        struct vec2 near_mm = vec2_mix(centre_mm, vec2_scale(sheet_mm, 0.5F), 0.3F);
        touch(CONTACT_DOWN, well_at(station, WELL_SEAL), 0);
        touch(CONTACT_MOVE, near_mm, 0);
        touch(CONTACT_UP, (struct vec2){0, 0}, 0);
        struct contact seal = bench.log.landed;
        assert_true(seal.brush.tool == TOOL_SEAL && seal.position_mm.x == near_mm.x);
        struct vec2 foot = vec2_heading(radians(seal.brush.turn_deg + 90));
        assert_true(vec2_dot(foot, vec2_sub(centre_mm, near_mm)) > 30);
        assert_int_equal(tap(near_mm).tool, TOOL_BRUSH);
    }
}

TEST(only_a_steady_finger_keeps_the_picture_and_only_once)
{
    tap(well_at(BOTTOM, WELL_KEEP));
    touch(CONTACT_DOWN, well_at(BOTTOM, WELL_KEEP), 60);
    pause_for(5);
    touch(CONTACT_DOWN, well_at(BOTTOM, WELL_KEEP), 9);
    touch(CONTACT_MOVE, well_at(BOTTOM, WELL_KEEP), 60);
    pause_for(5);
    assert_int_equal(bench.log.acts, 0);
    touch(CONTACT_DOWN, well_at(BOTTOM, WELL_KEEP), 9);
    pause_for(WELLS_HOLD_S / 2);
    assert_float_equal(wells_ring(&bench.wells, BOTTOM, WELL_KEEP, bench.time_ns), 0.5, 0.01);
    pause_for(5);
    pause_for(5);
    assert_int_equal(bench.log.acts, 1);
    touch(CONTACT_DOWN, well_at(BOTTOM, WELL_KEEP), 9);
    wells_take(&bench.wells, &(struct contact){1, CONTACT_UP, .time_ns = bench.time_ns + 2 * NS_PER_S});
    assert_int_equal(bench.log.acts, 2); /* though no frame came between */
    assert_int_equal(bench.log.landings, 0);
}

TEST(a_palm_chooses_nothing)
{
    touch(CONTACT_DOWN, well_at(BOTTOM, WELL_WATER), 60);
    assert_false(is_water(tap((struct vec2){125, 220})));
}

/* A panel sees the first edge of a palm before the rest. */
TEST(a_palm_that_lands_small_leaves_the_choice_as_it_was)
{
    for (int has_dipped = 0; has_dipped < 2; has_dipped++) {
        if (has_dipped)
            tap(well_at(BOTTOM, WELL_LIGHT));
        touch(CONTACT_DOWN, well_at(BOTTOM, WELL_WATER), 15);
        touch(CONTACT_MOVE, well_at(BOTTOM, WELL_WATER), 60);
        touch(CONTACT_UP, well_at(BOTTOM, WELL_WATER), 60);
        struct brush_spec brush = tap((struct vec2){125, 220});
        assert_false(is_water(brush));
        assert_int_equal(brush.dense == 0, has_dipped);
    }
}

static struct brush_spec tap_by_another(struct vec2 at_mm)
{
    struct contact contact = {2, CONTACT_DOWN, bench.time_ns, at_mm, .brush = brush_spec_for_tone(11, 0.92F)};
    wells_take(&bench.wells, &contact);
    contact.phase = CONTACT_UP;
    wells_take(&bench.wells, &contact);
    return bench.log.landed.brush;
}

TEST(a_seal_that_is_carried_is_nobody_elses_however_long_it_takes)
{
    touch(CONTACT_DOWN, well_at(BOTTOM, WELL_SEAL), 0);
    touch(CONTACT_MOVE, (struct vec2){125, 200}, 0);
    assert_int_equal(tap_by_another((struct vec2){400, 60}).tool, TOOL_BRUSH);
    assert_int_equal(tap_by_another((struct vec2){200, 230}).tool, TOOL_BRUSH);
    pause_for(WELLS_CHOICE_S + 1);
    tap_by_another(well_at(BOTTOM, WELL_WATER));
    touch(CONTACT_UP, (struct vec2){0, 0}, 0);
    assert_int_equal(bench.log.landed.brush.tool, TOOL_SEAL);
    assert_true(is_water(tap_by_another((struct vec2){200, 230})));
}

TEST(strokes_vary_unless_that_is_off)
{
    float palest = 1;
    int shaded = 0;
    for (int i = 0; i < 50; i++) {
        struct brush_spec brush = tap((struct vec2){250, 140});
        palest = fminf(palest, brush.dense);
        shaded += brush.side != 0;
        assert_true(brush.light == 1 && brush.width_mm > 9 && brush.width_mm < 13);
    }
    assert_true(palest < 0.25 && shaded > 10 && shaded < 30);
    bench.settings.brush.variety = 0;
    struct brush_spec plain = brush_spec_for_tone(11, 0.92F);
    struct brush_spec brush = tap((struct vec2){250, 140});
    assert_memory_equal(&brush, &plain, sizeof plain);
}

TEST(wells_lie_on_any_sheet_and_apart)
{
    for (uint32_t seed = 0; seed < 300; seed++) {
        struct random random = random_seeded(seed, 0);
        struct settings settings = random_settings(&random);
        struct vec2 size_mm = {settings.paper.width_mm,
                               settings.paper.width_mm * random_between(&random, 0.25F, 4)};
        struct well_layout layout = well_layout_make(&settings, size_mm);
        assert_int_equal(layout.station_count == 0, settings.wells.edges == WELLS_NONE);
        for (int i = 0; i < layout.station_count * layout.well_count; i++) {
            int station = i / layout.well_count;
            enum well well = layout.wells[i % layout.well_count];
            struct vec2 at_mm = well_layout_centre(&layout, station, well);
            float margin_mm = fminf(fminf(at_mm.x, size_mm.x - at_mm.x), fminf(at_mm.y, size_mm.y - at_mm.y));
            assert_true(margin_mm > layout.size_mm / 2);
            assert_int_equal(well_layout_nearest_station(&layout, at_mm), station);
            assert_int_equal(well_layout_find(&layout, station, at_mm), well);
        }
    }
}

TEST(every_stroke_that_begins_ends)
{
    struct random random = random_seeded(4, 4);
    for (int i = 0; i < 20000; i++) {
        struct contact contact = {.id = random_below(&random, 200), .time_ns = bench.time_ns};
        contact.phase = random_below(&random, 4);
        contact.position_mm.x = random_between(&random, 0, 500);
        contact.position_mm.y = random_between(&random, 240, 281);
        wells_take(&bench.wells, &contact);
        pause_for(0.02);
        bench.settings.wells.edges = i / 997 % 6;
        wells_retune(&bench.wells);
    }
    assert_true(bench.log.down > 0);
    wells_cancel_all(&bench.wells, bench.time_ns);
    assert_true(bench.log.landings > 1000);
    assert_int_equal(bench.log.down, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_choice_leaves_no_mark_shows_and_lapses, set_up),
        cmocka_unit_test_setup(a_painter_across_the_table_keeps_their_brush_even_on_my_side, set_up),
        cmocka_unit_test_setup(alone_at_the_table_one_may_dip_here_and_paint_there, set_up),
        cmocka_unit_test(a_lone_visitor_has_their_choice_all_over_the_middle),
        cmocka_unit_test(a_painter_who_pauses_keeps_their_own_side_and_their_own_choice),
        cmocka_unit_test_setup(a_newcomer_does_not_get_the_choice_of_one_who_is_painting, set_up),
        cmocka_unit_test_setup(in_company_the_middle_is_not_shared, set_up),
        cmocka_unit_test_setup(a_finger_slides_from_a_well_onto_the_paper, set_up),
        cmocka_unit_test_setup(the_seal_stamps_once_and_faces_its_visitor, set_up),
        cmocka_unit_test_setup(only_a_steady_finger_keeps_the_picture_and_only_once, set_up),
        cmocka_unit_test_setup(a_palm_chooses_nothing, set_up),
        cmocka_unit_test_setup(a_palm_that_lands_small_leaves_the_choice_as_it_was, set_up),
        cmocka_unit_test_setup(a_seal_that_is_carried_is_nobody_elses_however_long_it_takes, set_up),
        cmocka_unit_test_setup(strokes_vary_unless_that_is_off, set_up),
        cmocka_unit_test(wells_lie_on_any_sheet_and_apart),
        cmocka_unit_test_setup(every_stroke_that_begins_ends, set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
