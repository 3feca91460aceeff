/* The painting, through restarts, crashes, bad files, a full disk and new settings. */
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "settings/value.h"
#include "stage.h"
#include "util/clock.h"

static const struct vec2 elsewhere = {0.75F, 0.75F};

static int64_t bytes_written(void)
{
    return stage.show.saver.archive.bytes_written;
}

static off_t size_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_size;
}

static const char *first_complaint(void)
{
    struct complaints complaints = steward_complaints(&stage);
    return complaints.count ? complaints.texts[0] : "";
}

TEST(a_clean_restart_shows_the_very_same_picture)
{
    struct fake_card *card = start_painted();
    pass(30 * NS_PER_S);
    paint_blot(elsewhere);
    pass(30 * NS_PER_S);
    uint32_t shown = picture_hash(card);
    stage_stop();
    stage_start();
    assert_int_equal(picture_hash(card), shown);
    assert_string_equal(first_complaint(), "");
}

TEST(wet_ink_comes_back_wet_and_dries)
{
    set("paper.drying_s=5");
    struct fake_card *card = start_blank();
    touch(CONTACT_DOWN, BLOT);
    pass(200 * MS);
    stage_stop();
    stage_start();
    struct sheet_totals wet = sheet_copy_totals(&stage.show.easel.copy);
    assert_true(wet.wet_share > 0.005 && wet.water > 0.005);
    pass_until_still();
    pass(NS_PER_S);
    struct sheet_totals dry = sheet_copy_totals(&stage.show.easel.copy);
    assert_true(dry.wet_share == 0 && dry.water == 0);
    assert_float_equal(dry.dense_ink, wet.dense_ink, 1e-6);
    assert_true(shows_painting(card, 0));
}

TEST(a_crash_loses_less_than_30_seconds_of_endless_painting)
{
    struct fake_card *card = start_blank();
    for (int delay_s = 0; delay_s < 20; delay_s += 9) {
        struct vec2 place = {0.2F + 0.03F * delay_s, 0.2F};
        for (int second = 0; second < delay_s + 29; second++) {
            touch(CONTACT_DOWN, second == delay_s ? place : (struct vec2){0.1F + 0.016F * second, 0.9F});
            pass(NS_PER_S);
            touch(CONTACT_UP, place);
        }
        stage_crash();
        stage_start();
        assert_true(has_ink(card, 0, place));
    }
}

TEST(slow_frames_do_not_hold_up_the_save)
{
    struct fake_card *card = fake_add_card(0);
    plug_screen(card, 0, 96, 64);
    set("sim.lattice_width=480");
    set("paper.width_mm=2000");
    set("paper.drying_s=3600");
    plug_device(PANEL, DEVICE_PANEL);
    pass(100 * MS);
    fake.slow_width_px = 96;
    fake.slow_frame_ns = 2 * NS_PER_S;
    touch(CONTACT_DOWN, BLOT);
    for (int i = 0; i < 14; i++) {
        tile_set_add_all(&engine_sheet(stage.show.easel.engine)->uncopied.cells);
        pass(NS_PER_S);
    }
    assert_true(bytes_written() > 0);
}

TEST(a_clear_is_saved_too)
{
    struct fake_card *card = start_painted();
    pass(30 * NS_PER_S);
    assert_true(steward_clear(&stage, &(struct problem){0}));
    pass(29 * NS_PER_S);
    stage_crash();
    stage_start();
    assert_true(has_paper(card, 0, BLOT));
}

TEST(the_painting_is_saved_while_the_gpu_is_away)
{
    start_painted();
    fake_remove_card(0);
    pass(29 * NS_PER_S);
    stage_crash();
    struct fake_card *card = fake_add_card(1);
    plug_screen(card, 0, 96, 64);
    stage_start();
    assert_true(shows_painting(card, 0));
}

TEST(a_run_with_no_screen_leaves_the_file_alone)
{
    struct fake_card *card = start_painted();
    for (int width_px = 0; width_px <= 96; width_px += 96) {
        stage_stop();
        plug_screen(card, 0, width_px, width_px * 2 / 3);
        stage_start();
    }
    assert_true(shows_painting(card, 0));
}

TEST(another_resolution_or_shape_shows_it_whole)
{
    struct fake_card *card = start_painted();
    stage_stop();
    plug_screen(card, 0, 240, 160);
    stage.settings.sim.lattice_width = 50;
    stage_start();
    assert_true(shows_painting(card, 0));
    stage_stop();
    plug_screen(card, 0, 96, 192);
    stage_start();
    assert_true(has_ink(card, 0, (struct vec2){BLOT.x, (1 + BLOT.y) / 3}));
    assert_true(has_paper(card, 0, BLOT));
}

TEST(a_coarse_start_in_software_does_not_blur_the_painting_for_the_real_gpu)
{
    struct fake_card *card = start_painted();
    uint32_t shown = picture_hash(card);
    stage_stop();
    stage.settings.display.picture_width = 64;
    stage_start();
    stage.show.outlet.card->is_software = true;
    show_note_new_gpu(&stage.show);
    stage.settings.display.picture_width = 0;
    pass(3 * NS_PER_S);
    assert_int_equal(picture_hash(card), shown);
}

static int age_of_blot_s(void)
{
    const struct easel *easel = &stage.show.easel;
    const struct plane *cells = &easel->copy.planes[LAYER_CELLS];
    const uint16_t *cell = plane_point(cells, (int)(BLOT.x * cells->width), (int)(BLOT.y * cells->height));
    return (uint16_t)((fake.now_ns - easel->placement.epoch_ns) / NS_PER_S - cell[CELL_WET_AT_S]);
}

TEST(ink_ages_only_while_the_daemon_runs)
{
    start_blank();
    pass(50 * NS_PER_S);
    paint_blot(BLOT);
    pass(100 * NS_PER_S);
    for (int age_s = 100; age_s <= 200; age_s += 100) {
        stage_stop();
        fake.now_ns += 5000 * NS_PER_S;
        stage_start();
        assert_in_range(age_of_blot_s(), age_s - 1, age_s + 3);
        pass(100 * NS_PER_S);
    }
    fake.gpu_is_reset = true;
    pass(3 * NS_PER_S);
    paint_blot(BLOT);
    pass(10 * NS_PER_S);
    assert_in_range(age_of_blot_s(), 9, 13);
}

static void paint_as_the_exhibit(void)
{
    const struct contact down = {.position_mm = {70, 20}, .brush = engine_default_brush(&stage.settings)};
    engine_contact(stage.show.easel.engine, &down);
    pass(NS_PER_S);
    engine_contact(stage.show.easel.engine, &(struct contact){.phase = CONTACT_UP});
}

TEST(only_visitors_cause_writes)
{
    set("paper.breathing=1");
    start_blank();
    paint_as_the_exhibit();
    pass(45 * NS_PER_S);
    assert_int_not_equal(access("sheet", F_OK), 0);
    paint_blot(BLOT);
    for (int i = 0; i < 25; i++)
        paint_as_the_exhibit();
    int64_t written = bytes_written();
    assert_int_equal(written, size_of("sheet"));
    for (int i = 0; i < 45; i++)
        paint_as_the_exhibit();
    set("paper.seed=2");
    fake.gpu_is_reset = true;
    pass(45 * NS_PER_S);
    assert_int_equal(bytes_written(), written);
}

TEST(ink_that_bleeds_on_after_the_visitor_is_saved_dry)
{
    set("paper.drying_s=25");
    start_painted();
    pass(25 * NS_PER_S);
    stage_crash();
    stage_start();
    assert_true(sheet_copy_totals(&stage.show.easel.copy).water == 0);
}

TEST(a_spent_allowance_saves_coarsely_and_the_last_save_makes_that_good)
{
    struct fake_card *card = start_painted();
    pass(30 * NS_PER_S);
    stage.show.saver.allowance = (struct allowance){250e6, fake.now_ns};
    touch(CONTACT_DOWN, elsewhere);
    pass(18 * NS_PER_S);
    touch(CONTACT_MOVE, elsewhere);
    pass(5 * NS_PER_S);
    assert_int_equal(stage.show.saver.archive.saving.fidelity, FIDELITY_QUARTER);
    touch(CONTACT_UP, elsewhere);
    pass(60 * NS_PER_S);
    assert_int_equal(stage.show.saver.archive.saving.fidelity, FIDELITY_ROUNDED);
    stage.show.saver.allowance.used_bytes = 1e9;
    paint_blot(elsewhere);
    pass(60 * NS_PER_S);
    assert_int_equal(stage.show.saver.archive.saving.fidelity, FIDELITY_EIGHTH);
    pass(600 * NS_PER_S);
    assert_int_equal(stage.show.saver.archive.saving.fidelity, FIDELITY_ROUNDED);
    assert_true(stage.show.saver.save_due_ns == CLOCK_NEVER);
    assert_in_range(stage.show.saver.bytes_spent, 1000, bytes_written());
    stage_crash();
    stage_start();
    assert_true(shows_painting(card, 0) && has_ink(card, 0, elsewhere));
}

TEST(a_damaged_or_newer_file_is_set_aside_and_reported)
{
    static const char newer[] = "moyun-sheet\n\2\0\0\0";
    write_text("sheet", "rubbish");
    start_painted();
    assert_contains(first_complaint(), "is damaged; it is kept as");
    stage_stop();
    write_text("sheet", "more rubbish");
    stage_start();
    stage_stop();
    write_bytes("sheet", newer, sizeof newer);
    stage_start();
    assert_contains(first_complaint(), "newer version");
    paint_blot(BLOT);
    pass(30 * NS_PER_S);
    assert_true(bytes_written() > 0);
    assert_file_holds("sheet.damaged-1", "rubbish");
    assert_file_holds("sheet.damaged-2", "more rubbish");
    assert_int_equal(size_of("sheet.newer-1"), sizeof newer);
}

TEST(what_comes_before_the_damage_is_shown_and_saved_again)
{
    struct fake_card *card = start_painted();
    pass(30 * NS_PER_S);
    paint_blot(elsewhere);
    pass(30 * NS_PER_S);
    stage_crash();
    FILE *stream = fopen("sheet", "r+");
    fseek(stream, -4, SEEK_END);
    fputs("oops", stream);
    fclose(stream);
    stage_start();
    assert_contains(first_complaint(), "only its older part is back");
    stage_crash();
    stage_start();
    assert_true(shows_painting(card, 0) && has_paper(card, 0, elsewhere));
}

static void limit_files_to(rlim_t bytes)
{
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

TEST(a_full_disk_is_reported_once_and_the_save_is_made_good)
{
    struct fake_card *card = start_painted();
    pass(30 * NS_PER_S);
    int lines = fake.log_lines;
    limit_files_to(size_of("sheet") + 20);
    paint_blot(elsewhere);
    pass(200 * NS_PER_S);
    limit_files_to(RLIM_INFINITY);
    assert_contains(first_complaint(), "cannot write");
    assert_int_equal(fake.log_lines, lines + 1);
    pass(25 * NS_PER_S);
    assert_string_equal(first_complaint(), "");
    stage_crash();
    stage_start();
    assert_true(has_ink(card, 0, elsewhere));
}

TEST(a_second_daemon_does_not_touch_the_file)
{
    start_painted();
    struct archive second;
    struct sheet_copy copy;
    archive_open(&second, &copy);
    assert_contains(second.failure.text, "another daemon");
    archive_save(&second, &stage.show.easel.copy, 0, FIDELITY_EXACT);
    archive_close(&second);
    assert_int_not_equal(access("sheet", F_OK), 0);
}

TEST(a_file_that_is_set_aside_only_at_a_later_save_is_reported_then)
{
    struct archive other;
    struct sheet_copy copy;
    archive_open(&other, &copy);
    start_painted();
    write_text("sheet", "the other daemon's");
    archive_close(&other);
    pass(30 * NS_PER_S);
    assert_file_holds("sheet.unread-1", "the other daemon's");
    assert_contains(first_complaint(), "sheet.unread-1");
    assert_contains(fake.log, first_complaint());
}

TEST(each_look_setting_shows_at_once_as_it_would_after_a_restart)
{
    struct fake_card *card = start_painted();
    struct random random = random_seeded(5, 0);
    for (const struct setting *setting = settings_table; setting < settings_table + settings_count;
         setting++) {
        if (!setting->is_look || strcmp(setting->key, "sim.lattice_width") == 0)
            continue;
        struct setting_text before = setting_format(setting, &stage.settings);
        struct setting_text value = before;
        while (strcmp(value.text, before.text) == 0) {
            struct settings other = random_settings(&random);
            value = setting_format(setting, &other);
        }
        assert_true(steward_set(&stage, setting->key, value.text, &(struct problem){0}));
        pass(100 * MS);
        uint32_t live = picture_hash(card);
        stage_stop();
        stage_start();
        if (picture_hash(card) != live)
            fail_msg("%s = %s", setting->key, value.text);
        assert_true(steward_set(&stage, setting->key, before.text, &(struct problem){0}));
    }
    pass(100 * MS);
    assert_true(shows_painting(card, 0));
}

TEST(drying_tilt_and_brush_change_under_the_finger)
{
    set("paper.drying_s=3600");
    struct fake_card *card = start_blank();
    touch(CONTACT_DOWN, BLOT);
    pass(100 * MS);
    set("paper.drying_s=1");
    set("paper.tilt_y_deg=20");
    set("brush.tone=0");
    touch(CONTACT_MOVE, (struct vec2){0.5F, BLOT.y});
    pass(300 * MS);
    touch(CONTACT_UP, BLOT);
    paint_blot(elsewhere);
    assert_true(has_ink(card, 0, (struct vec2){0.4F, BLOT.y}) && has_paper(card, 0, elsewhere));
    assert_true(engine_sheet(stage.show.easel.engine)->lattice.step.drift.y > 0);
}

TEST(new_sizes_keep_the_painting_and_the_touches_in_place)
{
    struct fake_card *card = start_painted();
    set("sim.lattice_width=48");
    set("display.picture_width=192");
    set("paper.width_mm=120");
    paint_blot(elsewhere);
    assert_int_equal(stage.show.easel.picture.width_px, 192);
    assert_true(shows_painting(card, 0) && has_ink(card, 0, elsewhere));
}

TEST(floating_ink_comes_back_after_a_stop_a_crash_and_new_settings)
{
    set("exhibit.mode=basin");
    struct fake_card *card = start_blank();
    for (int crashes = 0; crashes < 2; crashes++) {
        struct vec2 place = crashes ? elsewhere : BLOT;
        touch(CONTACT_DOWN, place);
        touch(CONTACT_UP, place);
        pass(crashes ? 29 * NS_PER_S : 2 * NS_PER_S);
        crashes ? stage_crash() : stage_stop();
        stage_start();
        assert_true(has_ink(card, 0, place) && has_ink(card, 0, BLOT));
    }
    assert_true(steward_set(&stage, "basin.viscosity", "3", &(struct problem){0}));
    pass(NS_PER_S);
    assert_true(has_ink(card, 0, elsewhere));
    assert_false(has_ink(card, 0, (struct vec2){0.75F, 0.2F}));
}

TEST(a_seal_comes_back_and_fades_by_its_age_with_no_write)
{
    set("exhibit.fade_s=100");
    struct fake_card *card = start_blank();
    uint32_t blank = picture_hash(card);
    struct contact seal = {
        .time_ns = clock_now_ns(), .position_mm = {30, 30}, .brush = {TOOL_SEAL, .width_mm = 30}};
    easel_paint(&stage.show.easel, seal);
    show_request_frame(&stage.show);
    pass(40 * NS_PER_S);
    uint32_t sealed = picture_hash(card);
    assert_int_not_equal(sealed, blank);
    stage_stop();
    stage_start();
    assert_int_equal(picture_hash(card), sealed);
    pass(70 * NS_PER_S);
    assert_int_equal(picture_hash(card), blank);
    assert_int_equal(bytes_written(), 0);
}

TEST(young_ink_still_fades_away_on_a_new_engine)
{
    set("exhibit.fade_s=100");
    struct fake_card *card = start_blank();
    uint32_t blank = picture_hash(card);
    pass(3600 * NS_PER_S);
    paint_blot(BLOT);
    set("paper.kind=sized");
    set("paper.kind=raw");
    pass(20 * NS_PER_S);
    assert_true(shows_painting(card, 0));
    pass(100 * NS_PER_S);
    assert_int_equal(picture_hash(card), blank);
}

/* By then its age has come round to nothing, whether the display was off or the curator kept it. */
TEST(ink_that_has_waited_18_hours_still_fades_away)
{
    struct fake_card *card = start_blank();
    uint32_t blank = picture_hash(card);
    for (int is_kept = 0; is_kept < 2; is_kept++) {
        set(is_kept ? "exhibit.fade_s=0" : "exhibit.fade_s=100");
        paint_blot(BLOT);
        show_set_display_on(&stage.show, is_kept);
        fake.now_ns += RUNNING_PERIOD_S * NS_PER_S;
        show_set_display_on(&stage.show, true);
        set("exhibit.fade_s=100");
        pass(120 * NS_PER_S);
        assert_int_equal(picture_hash(card), blank);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_seal_comes_back_and_fades_by_its_age_with_no_write),
        stage_test(young_ink_still_fades_away_on_a_new_engine),
        stage_test(ink_that_has_waited_18_hours_still_fades_away),
        stage_test(floating_ink_comes_back_after_a_stop_a_crash_and_new_settings),
        stage_test(a_clean_restart_shows_the_very_same_picture),
        stage_test(wet_ink_comes_back_wet_and_dries),
        stage_test(a_crash_loses_less_than_30_seconds_of_endless_painting),
        stage_test(slow_frames_do_not_hold_up_the_save),
        stage_test(a_clear_is_saved_too),
        stage_test(the_painting_is_saved_while_the_gpu_is_away),
        stage_test(a_run_with_no_screen_leaves_the_file_alone),
        stage_test(another_resolution_or_shape_shows_it_whole),
        stage_test(a_coarse_start_in_software_does_not_blur_the_painting_for_the_real_gpu),
        stage_test(ink_ages_only_while_the_daemon_runs),
        stage_test(only_visitors_cause_writes),
        stage_test(ink_that_bleeds_on_after_the_visitor_is_saved_dry),
        stage_test(a_spent_allowance_saves_coarsely_and_the_last_save_makes_that_good),
        stage_test(a_damaged_or_newer_file_is_set_aside_and_reported),
        stage_test(what_comes_before_the_damage_is_shown_and_saved_again),
        stage_test(a_full_disk_is_reported_once_and_the_save_is_made_good),
        stage_test(a_second_daemon_does_not_touch_the_file),
        stage_test(a_file_that_is_set_aside_only_at_a_later_save_is_reported_then),
        stage_test(each_look_setting_shows_at_once_as_it_would_after_a_restart),
        stage_test(drying_tilt_and_brush_change_under_the_finger),
        stage_test(new_sizes_keep_the_painting_and_the_touches_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
