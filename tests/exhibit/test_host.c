/* The exhibit as a visitor meets it: fading, the wells on the screen, the painter, the basin and the air. */
#include <stdlib.h>
#include <string.h>

#include "../bench/spy.h"
#include "table.h"

enum { WIDTH_PX = 320, HEIGHT_PX = 180, FRAME_BYTES = 4 * WIDTH_PX * HEIGHT_PX };

static struct table table;
static uint8_t blank[FRAME_BYTES];

static struct settings quick_sheet(void)
{
    struct settings settings = small_sheet(200);
    settings.sim.lattice_width = 100;
    settings.paper.drying_s = 2;
    settings.exhibit.fade_s = 60;
    settings.attract.after_s = 0;
    return settings;
}

static void open_table(struct settings settings)
{
    table_init(&table, &settings, WIDTH_PX, HEIGHT_PX);
    desk_look(&table.desk);
    memcpy(blank, table.desk.rgba, sizeof blank);
}

static bool is_blank(void)
{
    desk_look(&table.desk);
    return memcmp(blank, table.desk.rgba, sizeof blank) == 0;
}

static void stroke_at(float x_mm, float water)
{
    struct brush_spec brush = brush_spec_for_tone(12, 0.9F);
    brush.water = water;
    desk_stroke(&table.desk, brush, (struct vec2){x_mm, 30}, (struct vec2){x_mm, 80}, 0.8F);
}

static double depth_at(float x_mm)
{
    desk_look(&table.desk);
    return desk_depth(&table.desk, (struct vec2){x_mm - 2, 48}, (struct vec2){x_mm + 2, 60});
}

static double cinnabar_share(void)
{
    double count = 0;
    for (int i = 0; i < FRAME_BYTES; i += 4)
        count += table.desk.rgba[i] > table.desk.rgba[i + 1] + 60;
    return count / (WIDTH_PX * HEIGHT_PX);
}

static void tap(struct vec2 at_mm, float duration_s)
{
    table_touch(&table, 9, CONTACT_DOWN, at_mm);
    table_run(&table, duration_s);
    table_touch(&table, 9, CONTACT_UP, at_mm);
    table_run(&table, 0.1F);
}

static void tap_well(enum well well, float duration_s)
{
    tap(well_layout_centre(&table.host.wells.layout, 0, well), duration_s);
}

TEST(each_mark_fades_by_its_own_age_and_leaves_no_ghost)
{
    for (int water = 0; water < 2; water++) {
        open_table(quick_sheet());
        table_run(&table, 100);
        stroke_at(100, water);
        tap_well(WELL_SEAL, 0.1F);
        tap((struct vec2){50, 60}, 0.1F);
        table_run(&table, 8);
        double fresh = depth_at(100);
        table_run(&table, 17);
        assert_true(fresh > 1 && depth_at(100) == fresh && cinnabar_share() > 0.005);
        stroke_at(122, water);
        table_run(&table, 8);
        double young = depth_at(122);
        table_run(&table, 17);
        assert_between(depth_at(100) / fresh, 0.02, 0.6);
        assert_true(depth_at(122) == young);
        table_run(&table, 55);
        assert_true(is_blank() && engine_is_clean(table.desk.engine));
        assert_int_equal(host_stir(&table.host, table.desk.time_ns), STIR_NONE);
        table_finish(&table);
    }
}

/* The cells just outside a dry stroke were never dated, so they look young when the ink's clock comes round.
 */
TEST(no_outline_stays_after_18_hours)
{
    open_table(quick_sheet());
    table.desk.time_ns = (RUNNING_PERIOD_S - 35) * NS_PER_S;
    table_run(&table, 1);
    stroke_at(100, 0);
    table_run(&table, 100);
    assert_true(is_blank());
    table_finish(&table);
}

TEST(nothing_fades_under_a_hand)
{
    open_table(quick_sheet());
    stroke_at(40, 1);
    stroke_at(160, 1);
    table_run(&table, 10);
    double before = depth_at(160);
    struct contact hand = {9, CONTACT_DOWN, table.desk.time_ns, {172, 54}, .brush = {.width_mm = 1}};
    engine_contact(table.desk.engine, &hand);
    table_run(&table, 70);
    assert_between(depth_at(40), -0.1, 0.1);
    assert_true(depth_at(160) == before);
    hand.phase = CONTACT_UP;
    engine_contact(table.desk.engine, &hand);
    table_run(&table, 70);
    assert_true(is_blank());
    table_finish(&table);
}

TEST(ink_that_waits_costs_nothing_and_a_curator_may_keep_it_for_ever)
{
    for (int keeps = 0; keeps < 2; keeps++) {
        struct settings settings = quick_sheet();
        settings.exhibit.fade_s = keeps ? 0 : 600;
        open_table(settings);
        stroke_at(100, 1);
        table_run(&table, 10);
        double before = depth_at(100);
        spy_reset();
        table_run(&table, 300);
        assert_int_equal(spy_calls(), 0);
        assert_int_equal(host_stir(&table.host, table.desk.time_ns), STIR_NONE);
        table_run(&table, 200);
        assert_int_equal(host_stir(&table.host, table.desk.time_ns), keeps ? STIR_NONE : STIR_SLOW);
        assert_int_equal(depth_at(100) == before, keeps);
        table_finish(&table);
    }
}

TEST(a_crowd_leaves_the_paper_mostly_clear)
{
    struct settings settings = small_sheet(500);
    settings.sim.lattice_width = 80;
    table_init(&table, &settings, 640, 360);
    for (int place = 0; place < TABLE_PLACES; place++)
        table_admit(&table, place, 1000);
    table_run(&table, 150);
    assert_between(table_clear_share(&table), 0.5, 0.9);
    table_finish(&table);
}

TEST(the_wells_show_where_they_answer_in_every_rotation_and_stay_out_of_the_picture)
{
    for (int rotation = 0; rotation < 360; rotation += 90) {
        open_table(quick_sheet());
        table.desk.output.rotation_deg = rotation;
        tap_well(WELL_DENSE, 0.1F);
        table_look(&table);
        struct affine to_sheet = output_to_sheet(&table.desk.output, engine_sheet_mm(table.desk.engine));
        for (enum well well = WELL_DENSE; well <= WELL_WATER; well++) {
            struct vec2 at =
                output_place_of(&to_sheet, well_layout_centre(&table.host.wells.layout, 0, well));
            int green =
                table.desk.rgba[4 * ((int)(at.y * HEIGHT_PX) * WIDTH_PX + (int)(at.x * WIDTH_PX)) + 1];
            assert_int_equal(green / 90, well);
        }
        double with_ring = cinnabar_share();
        table_run(&table, WELLS_CHOICE_S);
        table_look(&table);
        assert_true(cinnabar_share() < with_ring);
        table.desk.output.rotation_deg = 0;
        assert_true(is_blank());
        table_finish(&table);
    }
}

static void run_until(enum attract_phase phase)
{
    for (int i = 0; attract_phase(table.host.attract) != phase; i++) {
        assert_true(i < 5000);
        table_run(&table, 1.0F / TICKS_PER_S);
    }
}

TEST(left_alone_it_clears_paints_and_signs_and_then_gives_way)
{
    struct settings settings = quick_sheet();
    settings.exhibit.fade_s = 3600;
    settings.attract = (struct attract_settings){.after_s = 5, .subject = SUBJECT_ORCHIDS};
    open_table(settings);
    tap((struct vec2){100, 54}, 1);
    run_until(ATTRACT_PREPARING);
    assert_true(is_blank());
    run_until(ATTRACT_RESTING);
    assert_int_equal(table.clears, 1);
    table_run(&table, 10);
    assert_between(table_clear_share(&table), 0.6, 0.99);
    assert_true(cinnabar_share() > 0);
    int strokes = table.strokes;
    table.settings.attract.after_s = 100;
    tap((struct vec2){100, 54}, 1);
    table_run(&table, 30);
    assert_int_equal(table.strokes, strokes + 1);
    assert_between(table_clear_share(&table), 0.98, 0.999);
    assert_true(cinnabar_share() == 0);
    assert_between(desk_depth(&table.desk, (struct vec2){99, 53}, (struct vec2){101, 55}), 1, 6);
    table_finish(&table);
}

static void open_keeping_table(enum exhibit_mode mode)
{
    struct settings settings = quick_sheet();
    settings.exhibit.fade_s = 0;
    settings.exhibit.mode = mode;
    settings.basin.clearing_s = 10;
    settings.attract = (struct attract_settings){.after_s = 5, .subject = SUBJECT_ORCHIDS};
    open_table(settings);
}

TEST(a_kept_painting_rests_and_is_not_the_painters_to_take)
{
    open_keeping_table(MODE_PAPER);
    tap((struct vec2){100, 54}, 1);
    table_run(&table, 30);
    assert_int_equal(host_stir(&table.host, table.desk.time_ns), STIR_NONE);
    host_withdraw(&table.host, table.desk.time_ns);
    assert_int_equal(table.clears, 0);
    table_finish(&table);
}

TEST(a_painter_who_is_called_away_leaves_no_picture_to_be_kept)
{
    open_keeping_table(MODE_PAPER);
    run_until(ATTRACT_PAINTING);
    table_run(&table, 5);
    assert_false(is_blank());
    host_withdraw(&table.host, table.desk.time_ns);
    run_until(ATTRACT_PAINTING);
    table_finish(&table);
}

TEST(marbling_spares_the_kept_paper_beneath)
{
    open_keeping_table(MODE_BASIN);
    tap((struct vec2){100, 54}, 0.1F);
    run_until(ATTRACT_PAINTING);
    assert_int_equal(table.clears, 0);
    table_finish(&table);
}

static double fixed_ink(void)
{
    return cells_total(&table.desk.sheet->lattice).fixed_dense;
}

TEST(a_basin_is_printed_by_holding_its_well_and_comes_back_at_a_touch)
{
    struct settings settings = quick_sheet();
    settings.exhibit.mode = MODE_BASIN;
    open_table(settings);
    tap((struct vec2){100, 54}, 0.1F);
    table_run(&table, 3);
    double afloat = depth_at(100);
    tap_well(WELL_PRINT, 0.3F);
    assert_true(afloat > 1 && sheet_is_dry(table.desk.sheet) && fixed_ink() == 0);
    tap_well(WELL_PRINT, 1.5F);
    tap((struct vec2){30, 54}, 0.1F);
    table_run(&table, 8);
    assert_true(fixed_ink() > 0 && depth_at(100) > 1);
    assert_between(depth_at(30), -0.1, 0.1);
    tap((struct vec2){30, 54}, 0.1F);
    table_run(&table, 3);
    assert_true(depth_at(30) > 1 && depth_at(100) > 1);
    table_finish(&table);
}

static void open_basin_with_a_drop(void)
{
    struct settings settings = quick_sheet();
    settings.exhibit.mode = MODE_BASIN;
    open_table(settings);
    tap((struct vec2){100, 54}, 0.1F);
    for (int waited_s = 0; !engine_is_still(table.desk.engine); waited_s++) {
        assert_true(waited_s < 60);
        table_run(&table, 1);
    }
}

TEST(floating_ink_does_not_clear_behind_a_print)
{
    open_basin_with_a_drop();
    double afloat = depth_at(100);
    tap_well(WELL_PRINT, 1.5F);
    table_run(&table, 46);
    assert_between(depth_at(100) / afloat, 0.95, 1);
    table_finish(&table);
}

static bool saves_floating_ink(bool exactly)
{
    tile_set_empty(&table.desk.sheet->uncopied_floating);
    engine_report_changes(table.desk.engine, exactly);
    return table.desk.sheet->uncopied_floating.has_any;
}

TEST(a_little_clearing_is_saved_only_by_an_exact_save)
{
    open_basin_with_a_drop();
    assert_true(saves_floating_ink(false));
    table_run(&table, 10);
    assert_false(saves_floating_ink(false));
    assert_true(saves_floating_ink(true));
    assert_false(saves_floating_ink(true));
    table_finish(&table);
}

TEST(the_breath_well_blows_ink_on_paper_and_on_water_and_lays_none)
{
    for (enum exhibit_mode mode = MODE_PAPER; mode <= MODE_BASIN; mode++) {
        struct settings settings = quick_sheet();
        settings.exhibit.mode = mode;
        settings.paper.drying_s = 20;
        settings.air = (struct air_settings){TOGGLE_ON, .sides = EDGE_OPEN};
        open_table(settings);
        tap_well(WELL_DENSE, 0.1F);
        tap((struct vec2){80, 54}, mode == MODE_PAPER ? 2 : 0.1F);
        table_run(&table, 1);
        tap_well(WELL_BREATH, 0.1F);
        desk_look(&table.desk);
        const struct vec2 downwind_mm[] = {{102, 25}, {170, 85}};
        double before = desk_depth(&table.desk, downwind_mm[0], downwind_mm[1]);
        for (int i = 0; i <= 40; i++) {
            enum contact_phase phase = i % 20 == 0 ? CONTACT_DOWN : i % 20 == 19 ? CONTACT_UP : CONTACT_MOVE;
            table_touch(&table, 9, i == 40 ? CONTACT_UP : phase, (struct vec2){30 + 6 * (i % 20), 54});
            table_run(&table, 1.0F / TICKS_PER_S);
        }
        table_run(&table, 3);
        assert_between(depth_at(36), -0.1, 0.15);
        assert_between(desk_depth(&table.desk, downwind_mm[0], downwind_mm[1]) - before, 0.01, 3);
        table_finish(&table);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mark_fades_by_its_own_age_and_leaves_no_ghost),
        cmocka_unit_test(no_outline_stays_after_18_hours),
        cmocka_unit_test(a_kept_painting_rests_and_is_not_the_painters_to_take),
        cmocka_unit_test(a_painter_who_is_called_away_leaves_no_picture_to_be_kept),
        cmocka_unit_test(marbling_spares_the_kept_paper_beneath),
        cmocka_unit_test(nothing_fades_under_a_hand),
        cmocka_unit_test(ink_that_waits_costs_nothing_and_a_curator_may_keep_it_for_ever),
        cmocka_unit_test(a_crowd_leaves_the_paper_mostly_clear),
        cmocka_unit_test(the_wells_show_where_they_answer_in_every_rotation_and_stay_out_of_the_picture),
        cmocka_unit_test(left_alone_it_clears_paints_and_signs_and_then_gives_way),
        cmocka_unit_test(a_basin_is_printed_by_holding_its_well_and_comes_back_at_a_touch),
        cmocka_unit_test(floating_ink_does_not_clear_behind_a_print),
        cmocka_unit_test(a_little_clearing_is_saved_only_by_an_exact_save),
        cmocka_unit_test(the_breath_well_blows_ink_on_paper_and_on_water_and_lays_none),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
