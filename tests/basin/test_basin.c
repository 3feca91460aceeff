#include <stdlib.h>

#include "../bench/spy.h"
#include "../gpu/desk.h"
#include "painter/marbler.h"
#include "tray.h"
#include "util/alloc.h"

enum { WIDTH = 201, HEIGHT = 151, PIXELS = WIDTH * HEIGHT };

static const float pixel_mm = 0.5F;
static const struct vec2 middle_mm = {50, 38};

static struct settings lasting_ink(void)
{
    struct settings settings = small_sheet(WIDTH * pixel_mm);
    settings.basin.clearing_s = 86400;
    return settings;
}

static void open_tray(struct tray *tray, struct settings settings)
{
    tray_init(tray, &settings, WIDTH, HEIGHT, 30);
}

static void drop(struct tray *tray, struct vec2 at_mm, int times)
{
    while (times--) {
        tray_tap(tray, at_mm, brush_spec_for_tone(6, 0.92F));
        tray_run(tray, 0.6);
    }
}

/* The dense ink, as it would be saved. */
struct floating {
    float at[PIXELS];
    double area_mm2;
    struct vec2 centre_mm;
};

static struct floating *read_ink(struct tray *tray)
{
    struct floating *ink = alloc_zeroed(1, sizeof *ink);
    uint32_t(*words)[4] = alloc_zeroed(PIXELS, sizeof *words);
    basin_keep(tray->basin);
    gpu_texture_read(basin_kept(tray->basin), words);
    for (int i = 0; i < PIXELS; i++) {
        int row = i / WIDTH;
        ink->at[i] = (float)(words[i][0] & 0xffff) / INK_QUANTA;
        float area_mm2 = ink->at[i] * pixel_mm * pixel_mm;
        ink->area_mm2 += area_mm2;
        ink->centre_mm =
            vec2_along(ink->centre_mm, (struct vec2){i % WIDTH + 0.5F, row + 0.5F}, pixel_mm * area_mm2);
    }
    ink->centre_mm = vec2_scale(ink->centre_mm, 1 / fmax(ink->area_mm2, 1e-9));
    free(words);
    return ink;
}

static double ink_mm2(struct tray *tray)
{
    struct floating *ink = read_ink(tray);
    double area_mm2 = ink->area_mm2;
    free(ink);
    return area_mm2;
}

static struct vec2 ink_centre_mm(struct tray *tray)
{
    struct floating *ink = read_ink(tray);
    struct vec2 centre_mm = ink->centre_mm;
    free(ink);
    return centre_mm;
}

/* In the picture last looked at, going outward from the middle, how often it turns from light to dark. */
static int dark_bands(const struct tray *tray, float angle)
{
    int bands = 0;
    bool is_dark = false;
    for (int out = 0; out < HEIGHT / 2 - 4; out++) {
        struct vec2 at = vec2_along(vec2_scale(middle_mm, 1 / pixel_mm), vec2_heading(angle), out);
        int green = tray->rgba[4 * ((int)at.y * WIDTH + (int)at.x) + 1];
        bands += !is_dark && green < 115;
        is_dark = green < (is_dark ? 160 : 115);
    }
    return bands;
}

TEST(taps_alone_give_rings_that_print_and_dry)
{
    struct settings settings = lasting_ink();
    settings.paper.drying_s = 10;
    struct tray tray;
    open_tray(&tray, settings);
    drop(&tray, middle_mm, 8);
    tray_look_at_water(&tray);
    for (int i = 0; i < 8; i++)
        assert_int_equal(dark_bands(&tray, 0.8F * i), 4);

    basin_print(tray.basin, &tray.sheet);
    assert_false(sheet_is_dry(&tray.sheet));
    assert_true(tray.sheet.uncopied.pixels.has_any);
    struct cell wet = cells_total(&tray.sheet.lattice);
    tray_dry(&tray);
    struct cell dry = cells_total(&tray.sheet.lattice);
    assert_between(dry.fixed_dense / wet.dense, 0.99, 1.01);
    assert_between(dry.rho + dry.surface, 0, 0);
    tray_look_at_paper(&tray);
    for (int i = 0; i < 8; i++)
        assert_int_equal(dark_bands(&tray, 0.8F * i), 4);
    tray_finish(&tray);
}

TEST(a_quick_second_tap_leaves_clear_water_inside_the_ring)
{
    for (int wait_steps = 0; wait_steps < 14; wait_steps += 4) {
        struct tray tray;
        open_tray(&tray, lasting_ink());
        tray_run(&tray, 0.1);
        tray_drag(&tray, (struct vec2){5, 5}, (struct vec2){12, 5}, 0.1); /* so that it settles often */
        tray_tap(&tray, middle_mm, brush_spec_for_tone(8, 1));
        tray_run(&tray, wait_steps / 30.0);
        tray_tap(&tray, middle_mm, brush_spec_for_tone(8, 1));
        tray_run(&tray, 0.7);
        struct floating *ink = read_ink(&tray);
        for (int x = 80; x < 120; x++)
            assert_true(ink->at[76 * WIDTH + x] == 0);
        assert_between(ink->area_mm2, 200, 650);
        free(ink);
        tray_finish(&tray);
    }
}

TEST(drops_and_stirring_keep_the_area_of_ink)
{
    struct tray tray;
    open_tray(&tray, lasting_ink());
    drop(&tray, middle_mm, 1);
    double first_mm2 = ink_mm2(&tray);
    assert_between(first_mm2, 100, 370);
    for (int i = 0; i < 3; i++) {
        tray_tap(&tray, vec2_along(middle_mm, vec2_heading(2 * i), 5), brush_spec_for_tone(5, 0));
        tray_run(&tray, 0.6);
    }
    assert_between(ink_mm2(&tray) / first_mm2, 0.98, 1.02);
    struct vec2 before_mm = ink_centre_mm(&tray);
    tray_drag(&tray, (struct vec2){20, 30}, (struct vec2){75, 30}, 1.2);
    tray_rest(&tray);
    assert_between(ink_centre_mm(&tray).x - before_mm.x, 2, 40);
    assert_between(ink_mm2(&tray) / first_mm2, 0.88, 1.12);
    assert_between(basin_figures(tray.basin).dense_ink * PIXELS * pixel_mm * pixel_mm / ink_mm2(&tray), 0.9,
                   1.1);
    tray_finish(&tray);
}

static void report(struct tray *tray, uint32_t id, enum contact_phase phase, struct vec2 at_mm)
{
    basin_contact(tray->basin, &(struct contact){id, phase, tray->steps * NS_PER_S / tray->steps_per_s, at_mm,
                                                 .size_mm = 16, .brush = brush_spec_for_tone(6, 1)});
}

TEST(only_a_tap_drops_ink)
{
    struct tray tray;
    open_tray(&tray, lasting_ink());
    report(&tray, 7, CONTACT_DOWN, middle_mm);
    report(&tray, 7, CONTACT_CANCEL, middle_mm);
    report(&tray, 8, CONTACT_UP, middle_mm);
    tray_tap(&tray, middle_mm, (struct brush_spec){TOOL_BREATH, .width_mm = 20, .dense = 1});
    report(&tray, 9, CONTACT_DOWN, middle_mm);
    tray_drag(&tray, (struct vec2){10, 10}, (struct vec2){30, 10}, 0.2);
    tray_run(&tray, 1);
    report(&tray, 9, CONTACT_UP, middle_mm);
    tray_run(&tray, 0.3);
    assert_false(basin_has_ink(tray.basin));
    report(&tray, 9, CONTACT_DOWN, middle_mm);
    report(&tray, 9, CONTACT_UP, middle_mm);
    tray_run(&tray, 0.1);
    assert_between(ink_mm2(&tray), 20, 370);
    tray_finish(&tray);
}

static float ink_under_a_finger(bool is_down)
{
    const struct vec2 finger_mm = {62, 38};
    struct tray tray;
    open_tray(&tray, lasting_ink());
    drop(&tray, (struct vec2){40, 38}, 1);
    if (is_down)
        report(&tray, 5, CONTACT_DOWN, finger_mm);
    tray_drag(&tray, (struct vec2){10, 38}, (struct vec2){46, 38}, 0.35);
    float most = 0;
    for (int look = 0; look < 8; look++) {
        tray_run(&tray, 0.2);
        struct floating *ink = read_ink(&tray);
        for (int i = 0; i < PIXELS; i++) {
            int row = i / WIDTH;
            if (vec2_distance(vec2_scale((struct vec2){i % WIDTH, row}, pixel_mm), finger_mm) < 5)
                most = fmaxf(most, ink->at[i]);
        }
        free(ink);
    }
    tray_finish(&tray);
    return most;
}

TEST(ink_goes_round_a_resting_finger)
{
    assert_between(ink_under_a_finger(false), 0.5, 1);
    assert_between(ink_under_a_finger(true), 0, 0);
}

TEST(it_rests_without_work_and_clears_on_time)
{
    struct settings settings = lasting_ink();
    settings.basin.clearing_s = 100;
    struct tray tray;
    open_tray(&tray, settings);
    drop(&tray, middle_mm, 1);
    assert_false(basin_is_still(tray.basin));
    assert_between(basin_figures(tray.basin).energy_mm2_s2, 1e-3, 10);
    tray_rest(&tray);
    assert_true(basin_is_still(tray.basin));
    assert_between(basin_figures(tray.basin).energy_mm2_s2, 0, 0);
    double fresh_mm2 = ink_mm2(&tray);
    assert_true(basin_shade(tray.basin, &tray.picture.texture, false));
    spy_reset();
    tray_run(&tray, 0.3);
    assert_false(basin_shade(tray.basin, &tray.picture.texture, false));
    assert_false(basin_has_unkept_changes(tray.basin, false));
    assert_int_equal(spy_calls(), 0);

    basin_step(tray.basin, INT64_C(30) * 40);
    assert_true(basin_has_unkept_changes(tray.basin, false));
    assert_true(basin_shade(tray.basin, &tray.picture.texture, false));
    assert_between(ink_mm2(&tray) / fresh_mm2, 0.4, 0.7);
    basin_step(tray.basin, INT64_C(30) * 40 + 1);
    assert_between(basin_figures(tray.basin).dense_ink * PIXELS * pixel_mm * pixel_mm / ink_mm2(&tray), 0.9,
                   1.1);
    basin_step(tray.basin, INT64_C(30) * 104);
    assert_false(basin_has_ink(tray.basin));
    assert_between(ink_mm2(&tray), 0, 0);
    tray_finish(&tray);
}

TEST(kept_ink_comes_back_and_clearing_removes_it)
{
    struct tray tray;
    open_tray(&tray, lasting_ink());
    drop(&tray, middle_mm, 3);
    tray_drag(&tray, (struct vec2){20, 30}, (struct vec2){70, 40}, 0.4);
    struct floating *before = read_ink(&tray);
    tray_tap(&tray, middle_mm, brush_spec_for_tone(6, 1));
    basin_restore(tray.basin, basin_kept(tray.basin));
    struct floating *after = read_ink(&tray);
    assert_true(basin_has_ink(tray.basin));
    assert_memory_equal(before->at, after->at, sizeof before->at);
    basin_fade(tray.basin, 0.4);
    assert_between(ink_mm2(&tray) / before->area_mm2, 0.3, 0.65);
    free(before);
    free(after);

    tray_tap(&tray, (struct vec2){80, 20}, brush_spec_for_tone(6, 1));
    basin_clear(tray.basin);
    assert_between(ink_mm2(&tray), 0, 0);
    drop(&tray, (struct vec2){80, 20}, 1);
    assert_between(ink_mm2(&tray), 100, 370);
    tray_finish(&tray);
}

TEST(an_even_wind_carries_the_middle_downwind)
{
    struct gpu_texture wind;
    gpu_texture_init(&wind, GL_RGBA16F, 1, 1);
    gpu_texture_write(&wind, (float[4]){0, -800});
    struct tray tray;
    open_tray(&tray, lasting_ink());
    drop(&tray, middle_mm, 1);
    basin_set_wind(tray.basin, &wind);
    tray_run(&tray, 1.5);
    struct vec2 moved_mm = vec2_sub(ink_centre_mm(&tray), middle_mm);
    assert_between(moved_mm.y, -30, -4);
    assert_between(moved_mm.x, -2, 2);
    tray_finish(&tray);
    gpu_texture_finish(&wind);
}

/* More fingers than it has room for, some beyond the rim, tapping and thrashing. Watching must leave no
 * trace. */
static void riot(struct tray *tray, bool is_watched)
{
    struct random random = random_seeded(3, 0);
    for (int step = 0; step < 20; step++) {
        for (int i = 0; i < 40; i++) {
            struct vec2 at_mm = {random_between(&random, -50, 150), 0};
            at_mm.y = random_between(&random, -50, 120);
            uint32_t id = random_below(&random, 90);
            report(tray, id, random_below(&random, 3), at_mm);
        }
        tray_run(tray, 1.0 / 30);
        if (is_watched) {
            basin_shade(tray->basin, &tray->picture.texture, false);
            basin_keep(tray->basin);
        }
    }
    for (uint32_t id = 0; id < 90; id++)
        report(tray, id, CONTACT_CANCEL, middle_mm);
}

TEST(a_riot_stays_in_range_repeats_exactly_and_dies_down)
{
    struct settings settings = lasting_ink();
    settings.basin = (struct basin_settings){.viscosity = 0, .swirl = 3, .gold = 1, .clearing_s = 300};
    struct tray trays[2];
    for (int i = 0; i < 2; i++) {
        open_tray(&trays[i], settings);
        spy_reset();
        riot(&trays[i], i);
        assert_int_equal(spy.allocations, 0);
        tray_run(&trays[i], 0.3);
        tray_look_at_water(&trays[i]);
    }
    assert_memory_equal(trays[0].rgba, trays[1].rgba, sizeof(uint32_t) * PIXELS);
    assert_between(basin_figures(trays[0].basin).energy_mm2_s2, 1, 260 * 260);
    assert_between(basin_figures(trays[0].basin).residual, 0, 0.5);
    tray_rest(&trays[0]);
    assert_true(basin_is_still(trays[0].basin));
    tray_finish(&trays[0]);
    tray_finish(&trays[1]);
}

static int gold_pixels_near(struct tray *tray, struct vec2 at_mm, float radius_mm)
{
    tray_look_at_water(tray);
    int count = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        size_t row = i / WIDTH;
        bool is_near = vec2_distance(vec2_scale((struct vec2){i % WIDTH, row}, pixel_mm), at_mm) < radius_mm;
        count += is_near && tray->rgba[4 * i] > tray->rgba[4 * i + 2] + 50;
    }
    return count;
}

TEST(gold_makes_way_for_a_drop)
{
    struct settings settings = lasting_ink();
    settings.basin.gold = 1;
    struct tray tray;
    open_tray(&tray, settings);
    assert_between(gold_pixels_near(&tray, middle_mm, 14), 20, PIXELS);
    tray_tap(&tray, middle_mm, brush_spec_for_tone(14, 0));
    tray_run(&tray, 0.6);
    assert_between(gold_pixels_near(&tray, middle_mm, 14), 0, 10);
    tray_finish(&tray);
}

TEST(each_debug_view_shows_something_of_its_own)
{
    uint32_t sums[VIEW_TILES + 1] = {0};
    for (int view = 0; view <= VIEW_TILES; view++) {
        struct settings settings = lasting_ink();
        settings.debug.view = view;
        struct tray tray;
        open_tray(&tray, settings);
        tray_tap(&tray, middle_mm, brush_spec_for_tone(6, 0.9F));
        tray_drag(&tray, (struct vec2){20, 30}, (struct vec2){70, 40}, 0.2);
        tray_look_at_water(&tray);
        for (int i = 0; i < 4 * PIXELS; i++)
            sums[view] += abs(tray.rgba[i] - tray.rgba[i % 4]);
        assert_true(sums[view] > 10000);
        for (int other = 0; other < view; other++)
            assert_int_not_equal(sums[view], sums[other]);
        tray_finish(&tray);
    }
}

static void assert_is_orderly(const struct score *score, struct vec2 sheet_mm)
{
    int down = 0;
    for (size_t i = 0; i < score->count; i++) {
        const struct contact *contact = &score->events[i].contact;
        assert_true(i == 0 || contact->time_ns >= score->events[i - 1].contact.time_ns);
        assert_true(contact->position_mm.x >= 0 && contact->position_mm.x <= sheet_mm.x);
        assert_true(contact->position_mm.y >= 0 && contact->position_mm.y <= sheet_mm.y);
        down += (contact->phase == CONTACT_DOWN) - (contact->phase >= CONTACT_UP);
        assert_in_range(down, 0, 8);
    }
    assert_int_equal(down, 0);
    assert_in_range(score_end_ns(score), 15 * NS_PER_S, 90 * NS_PER_S);
}

TEST(the_marbler_keeps_to_any_sheet)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        struct random random = random_seeded(seed, 9);
        struct vec2 sheet_mm = {random_between(&random, 100, 1500), 0};
        sheet_mm.y = sheet_mm.x * random_between(&random, 0.3F, 2);
        struct score score = {0};
        marbler_compose(seed, sheet_mm, score_add_contact, &score);
        assert_is_orderly(&score, sheet_mm);
        score_finish(&score);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taps_alone_give_rings_that_print_and_dry),
        cmocka_unit_test(a_quick_second_tap_leaves_clear_water_inside_the_ring),
        cmocka_unit_test(drops_and_stirring_keep_the_area_of_ink),
        cmocka_unit_test(only_a_tap_drops_ink),
        cmocka_unit_test(ink_goes_round_a_resting_finger),
        cmocka_unit_test(it_rests_without_work_and_clears_on_time),
        cmocka_unit_test(kept_ink_comes_back_and_clearing_removes_it),
        cmocka_unit_test(an_even_wind_carries_the_middle_downwind),
        cmocka_unit_test(a_riot_stays_in_range_repeats_exactly_and_dies_down),
        cmocka_unit_test(gold_makes_way_for_a_drop),
        cmocka_unit_test(each_debug_view_shows_something_of_its_own),
        cmocka_unit_test(the_marbler_keeps_to_any_sheet),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
