#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../unit/support.h"
#include "input/score.h"
#include "painter/attract.h"
#include "painter/drawing.h"

#define SECONDS(count) ((count)*NS_PER_S)

/* A daemon that sleeps for as long as it is allowed. */
struct hall {
    struct settings settings;
    struct attract *attract;
    struct attract_sheet sheet;
    int64_t time_ns, due_ns;
    int wakings;
    struct stroke_ids down;
    struct score seen; /* of the latest picture */
    void *scratch;
    int log, real_stderr;
};

static void take_contact(void *context, const struct contact *contact)
{
    struct hall *hall = context;
    assert_in_range(contact->id, VOICES_FIRST_ID, VOICES_FIRST_ID + CONTACT_LIMIT - 1);
    assert_in_range(contact->time_ns, score_end_ns(&hall->seen), hall->time_ns);
    assert_null(stroke_ids_follow(&hall->down, contact));
    score_add_contact(&hall->seen, contact);
}

static int open_hall(void **state)
{
    struct hall *hall = calloc(1, sizeof *hall);
    assert_int_equal(scratch_enter(&hall->scratch), 0);
    settings_init(&hall->settings);
    hall->settings.attract.after_s = 60;
    strcpy(hall->settings.attract.folder, "drawings");
    assert_int_equal(mkdir("drawings", 0700), 0);
    hall->log = open("log", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    hall->real_stderr = dup(STDERR_FILENO);
    hall->sheet.is_clear = true;
    hall->attract = attract_create(&(struct attract_setup){
        &hall->settings, {500, 250}, brush_spec_for_tone(10, 1), 7, 0, take_contact, hall});
    *state = hall;
    return 0;
}

static int close_hall(void **state)
{
    struct hall *hall = *state;
    attract_destroy(hall->attract);
    score_finish(&hall->seen);
    close(hall->log);
    close(hall->real_stderr);
    int result = scratch_leave(&hall->scratch);
    free(hall);
    return result;
}

/* Time stands still while a picture is prepared, so nothing depends on the machine's speed. */
static void wake_at(struct hall *hall, int64_t time_ns)
{
    dup2(hall->log, STDERR_FILENO);
    hall->time_ns = time_ns;
    hall->due_ns = attract_advance(hall->attract, time_ns, hall->sheet);
    while (attract_phase(hall->attract) == ATTRACT_PREPARING) {
        usleep(200);
        hall->due_ns = attract_advance(hall->attract, time_ns, hall->sheet);
    }
    dup2(hall->real_stderr, STDERR_FILENO);
    hall->wakings++;
    assert_true(hall->due_ns > time_ns);
}

static void run_for(struct hall *hall, int64_t duration_ns)
{
    int64_t end_ns = hall->time_ns + duration_ns;
    wake_at(hall, hall->time_ns);
    while (hall->time_ns < end_ns)
        wake_at(hall, hall->due_ns < end_ns ? hall->due_ns : end_ns);
}

static void run_until(struct hall *hall, enum attract_phase phase)
{
    int64_t end_ns = hall->time_ns + SECONDS(3600);
    for (wake_at(hall, hall->time_ns); attract_phase(hall->attract) != phase; wake_at(hall, hall->due_ns))
        assert_true(hall->due_ns < end_ns);
}

static void watch_picture(struct hall *hall)
{
    score_finish(&hall->seen);
    if (attract_phase(hall->attract) == ATTRACT_RESTING)
        wake_at(hall, hall->due_ns);
    run_until(hall, ATTRACT_RESTING);
}

static void touch(struct hall *hall, enum contact_phase phase)
{
    attract_notice(hall->attract, &(struct contact){.id = 3, .phase = phase, .time_ns = hall->time_ns});
}

static void tap(struct hall *hall)
{
    touch(hall, CONTACT_DOWN);
    touch(hall, CONTACT_UP);
}

static const struct contact *seen(const struct hall *hall, size_t index)
{
    assert_true(index < hall->seen.count);
    return &hall->seen.events[index].contact;
}

#define HALL_TEST(name)                       \
    static void name##_in(struct hall *hall); \
    static void name(void **state)            \
    {                                         \
        name##_in(*state);                    \
    }                                         \
    static void name##_in(struct hall *hall)

HALL_TEST(it_sleeps_until_the_sheet_has_been_left_alone)
{
    run_for(hall, SECONDS(50));
    tap(hall);
    run_until(hall, ATTRACT_PAINTING);
    assert_int_equal(seen(hall, 0)->time_ns, SECONDS(110));
    assert_in_range(hall->wakings, 1, 4);
}

HALL_TEST(a_resting_finger_holds_it_off_but_not_for_ever)
{
    touch(hall, CONTACT_DOWN);
    run_until(hall, ATTRACT_PAINTING);
    assert_int_equal(hall->time_ns, SECONDS(600));
    touch(hall, CONTACT_UP);
    run_until(hall, ATTRACT_PAINTING);
    assert_int_equal(hall->time_ns, SECONDS(660));
}

HALL_TEST(it_can_be_switched_off_in_mid_stroke)
{
    run_until(hall, ATTRACT_PAINTING);
    assert_int_equal(hall->down.count, 1);
    hall->settings.attract.after_s = 0;
    run_for(hall, SECONDS(86400));
    assert_true(hall->down.count == 0 && hall->seen.count == 2 && hall->due_ns == INT64_MAX);
}

HALL_TEST(it_rests_and_then_waits_for_a_fresh_sheet)
{
    watch_picture(hall);
    hall->sheet.is_clear = false;
    size_t count = hall->seen.count;
    assert_int_equal(attract_wish(hall->attract), ATTRACT_WISH_NONE);
    assert_int_equal(hall->due_ns, hall->time_ns + SECONDS(ATTRACT_REST_S));
    run_for(hall, SECONDS(300));
    assert_int_equal(attract_wish(hall->attract), ATTRACT_WISH_FRESH_SHEET);
    assert_int_equal(hall->seen.count, count);
    hall->sheet.is_clear = true;
    run_for(hall, SECONDS(1));
    assert_true(hall->seen.count > count && attract_wish(hall->attract) == ATTRACT_WISH_NONE);
}

HALL_TEST(it_yields_at_the_first_touch_whenever_that_comes)
{
    struct random random = random_seeded(1, 0);
    int lifts = 0;
    for (int i = 0; i < 12; i++) {
        run_until(hall, ATTRACT_PAINTING);
        run_for(hall, nanoseconds_of(random_between(&random, 0, 20)));
        size_t count = hall->seen.count + hall->down.count;
        bool was_down = hall->down.count;
        tap(hall);
        assert_int_equal(hall->down.count, 0);
        assert_true(!was_down || seen(hall, count - 1)->phase == CONTACT_UP);
        assert_int_equal(attract_wish(hall->attract), ATTRACT_WISH_ROOM);
        run_for(hall, SECONDS(59));
        assert_true(hall->seen.count == count && attract_wish(hall->attract) == ATTRACT_WISH_NONE);
        lifts += was_down;
    }
    assert_true(lifts > 0);
}

HALL_TEST(a_touch_may_come_while_a_picture_is_prepared)
{
    hall->settings.attract.subject = SUBJECT_MOUNTAINS;
    hall->time_ns = SECONDS(60);
    attract_advance(hall->attract, hall->time_ns, hall->sheet);
    tap(hall);
    score_finish(&hall->seen);
    while (attract_phase(hall->attract) != ATTRACT_PAINTING) {
        usleep(200);
        wake_at(hall, SECONDS(120));
    }
    assert_int_equal(seen(hall, 0)->time_ns, SECONDS(120));
}

HALL_TEST(a_sheet_that_keeps_everything_loses_only_untouched_pictures)
{
    hall->sheet = (struct attract_sheet){.keeps_everything = true};
    run_for(hall, SECONDS(100));
    assert_true(hall->seen.count == 0 && attract_wish(hall->attract) == ATTRACT_WISH_NONE);
    hall->sheet.is_clear = true;
    watch_picture(hall);
    hall->sheet.is_clear = false;
    run_until(hall, ATTRACT_RENEWING);
    assert_int_equal(attract_wish(hall->attract), ATTRACT_WISH_FRESH_SHEET);
    tap(hall);
    for (int i = 0; i < 200; i++) {
        assert_int_equal(attract_wish(hall->attract), ATTRACT_WISH_NONE);
        run_for(hall, SECONDS(1));
    }
}

HALL_TEST(it_does_not_rush_after_a_stall)
{
    run_until(hall, ATTRACT_PAINTING);
    wake_at(hall, hall->time_ns + SECONDS(3600));
    assert_in_range(hall->seen.count, 2, 3);
}

/* Only mountains use the wash, and only bamboo tilts the brush. */
static enum subject_kind subject_seen(const struct hall *hall)
{
    for (size_t i = 0; i < hall->seen.count; i++) {
        if (seen(hall, i)->brush.tool == TOOL_WASH)
            return SUBJECT_MOUNTAINS;
        if (vec2_length(seen(hall, i)->tilt_deg) > 0)
            return SUBJECT_BAMBOO;
    }
    return hall->seen.count < 10 ? SUBJECT_DRAWINGS : SUBJECT_ORCHIDS;
}

HALL_TEST(subjects_take_turns_in_varied_order)
{
    write_text("drawings/dot", "moyun-strokes 1\ndown 0 1 5 5\nup 1 1\n");
    enum subject_kind order[16];
    bool is_a_cycle = true;
    unsigned round = 0;
    for (size_t i = 0; i < LENGTH(order); i++) {
        watch_picture(hall);
        order[i] = subject_seen(hall);
        assert_true(i == 0 || order[i] != order[i - 1]);
        is_a_cycle = is_a_cycle && (i < 4 || order[i] == order[i - 4]);
        round = (i % 4 ? round : 0) | 1U << order[i];
        assert_int_equal(__builtin_popcount(round), i % 4 + 1);
    }
    assert_false(is_a_cycle);
    hall->settings.attract.subject = SUBJECT_ORCHIDS;
    for (int i = 0; i < 2; i++) {
        watch_picture(hall);
        assert_int_equal(subject_seen(hall), SUBJECT_ORCHIDS);
    }
}

static void assert_at(const struct contact *contact, float x_mm, float y_mm)
{
    assert_float_equal(contact->position_mm.x, x_mm, 0.01);
    assert_float_equal(contact->position_mm.y, y_mm, 0.01);
}

HALL_TEST(a_drawing_is_fitted_and_keeps_to_its_first_picture)
{
    hall->settings.attract.subject = SUBJECT_DRAWINGS;
    write_text("drawings/My 山.TXT",
               "\xef\xbb\xbfmoyun-strokes 1\r\nsheet 100 100\r\nset paper.kind bark\r\nclear 5\r\n"
               "brush width=4\r\ndown 900 1000 0 0\r\ndown 901 0 100 100\r\nup 902 1000\r\n"
               "move 9000 0 50 50\r\nclear 9001\r\ndown 9002 1 1 1\r\n");
    watch_picture(hall);
    assert_true(hall->seen.count == 5 && hall->down.count == 0 && hall->settings.paper.kind == PAPER_RAW);
    assert_at(seen(hall, 0), 125, 0);
    assert_at(seen(hall, 1), 375, 250);
    assert_at(seen(hall, 3), 250, 125);
    assert_float_equal(seen(hall, 0)->brush.width_mm, 10, 0.01);
    assert_true(seen(hall, 0)->id == seen(hall, 2)->id && seen(hall, 1)->id == seen(hall, 3)->id);
    assert_true(seen(hall, 0)->time_ns == SECONDS(60) && seen(hall, 3)->time_ns == SECONDS(122));
}

HALL_TEST(a_drawing_with_no_sheet_is_centred_by_its_ink)
{
    hall->settings.attract.subject = SUBJECT_DRAWINGS;
    write_text("drawings/far", "moyun-strokes 1\ndown 0 1 5000 900\nmove 1 1 7000 900\nup 1 1\n");
    watch_picture(hall);
    assert_in_range(seen(hall, 0)->position_mm.x, 20, 50);
    assert_at(seen(hall, 1), 500 - seen(hall, 0)->position_mm.x, 125);
}

static void write_dot(const char *path, int x_mm)
{
    char text[80];
    snprintf(text, sizeof text, "moyun-strokes 1\nsheet 500 250\ndown 0 1 %d 9\nup 1 1\n", x_mm);
    write_text(path, text);
}

static void expect_dot(struct hall *hall, float x_mm)
{
    watch_picture(hall);
    assert_at(seen(hall, 0), x_mm, 9);
}

HALL_TEST(the_folder_is_read_afresh_in_the_order_of_names)
{
    hall->settings.attract.subject = SUBJECT_DRAWINGS;
    write_dot("drawings/2.strokes", 2);
    write_dot("drawings/10.strokes", 10);
    expect_dot(hall, 2);
    write_dot("drawings/3.strokes", 3);
    expect_dot(hall, 3);
    expect_dot(hall, 10);
    assert_int_equal(unlink("drawings/2.strokes"), 0);
    expect_dot(hall, 3);
    assert_file_holds("log", "");
}

static int times_logged(const char *part)
{
    FILE *log = fopen("log", "re");
    int count = 0;
    for (char line[1024]; fgets(line, sizeof line, log);)
        count += strstr(line, part) != NULL;
    fclose(log);
    return count;
}

static void write_bad_files(void)
{
    write_text("drawings/a.SVG", "<svg/>");
    write_text("drawings/b", "moyun-strokes 1\ndown 0 1 5 5\nmove 1 1 five 5\n");
    write_text("drawings/c", "moyun-strokes 1\n");
    write_text("drawings/d", "Dear colleague,\n");
    write_dot("drawings/e", 1);
    assert_int_equal(truncate("drawings/e", (DRAWING_SIZE_LIMIT_MIB << 20) + 1), 0);
    assert_int_equal(mkfifo("drawings/f", 0600), 0);
    assert_int_equal(symlink("nowhere", "drawings/g"), 0);
    FILE *slow = fopen("drawings/h", "we");
    fputs("moyun-strokes 1\n", slow);
    for (int minute = 0; minute <= DRAWING_TIME_LIMIT_MIN + 1; minute++)
        fprintf(slow, "down %d 1 5 5\nup %d 1\n", 60 * minute, 60 * minute);
    fclose(slow);
    write_text("drawings/.hidden", "");
    assert_int_equal(mkdir("drawings/old", 0700), 0);
}

HALL_TEST(each_bad_file_is_skipped_and_reported_once)
{
    static const char *const reports[] = {"a.SVG is an SVG; turn it into a stroke file with moyun-import",
                                          "drawings/b:3: ",
                                          "c has no strokes",
                                          "d:1: not a stroke file",
                                          "e is larger than 16 MiB",
                                          "f is not a plain file",
                                          "cannot read drawings/g",
                                          "h takes more than 30 minutes"};
    hall->settings.attract.subject = SUBJECT_DRAWINGS;
    write_bad_files();
    write_dot("drawings/z", 26);
    for (int i = 0; i < 3; i++)
        expect_dot(hall, 26);
    for (size_t i = 0; i < LENGTH(reports); i++)
        assert_int_equal(times_logged(reports[i]), 1);
    assert_int_equal(times_logged(""), LENGTH(reports));
    write_dot("drawings/b", 2);
    expect_dot(hall, 2);
}

HALL_TEST(without_drawings_it_says_so_once_and_paints_its_own)
{
    hall->settings.attract.subject = SUBJECT_DRAWINGS;
    strcpy(hall->settings.attract.folder, "missing");
    for (int i = 0; i < 2; i++) {
        watch_picture(hall);
        assert_int_not_equal(subject_seen(hall), SUBJECT_DRAWINGS);
    }
    assert_int_equal(times_logged("cannot read the drawings in missing"), 1);
}

#define hall_test(name) cmocka_unit_test_setup_teardown(name, open_hall, close_hall)

int main(void)
{
    const struct CMUnitTest tests[] = {
        hall_test(it_sleeps_until_the_sheet_has_been_left_alone),
        hall_test(a_resting_finger_holds_it_off_but_not_for_ever),
        hall_test(it_can_be_switched_off_in_mid_stroke),
        hall_test(it_rests_and_then_waits_for_a_fresh_sheet),
        hall_test(it_yields_at_the_first_touch_whenever_that_comes),
        hall_test(a_touch_may_come_while_a_picture_is_prepared),
        hall_test(a_sheet_that_keeps_everything_loses_only_untouched_pictures),
        hall_test(it_does_not_rush_after_a_stall),
        hall_test(subjects_take_turns_in_varied_order),
        hall_test(a_drawing_is_fitted_and_keeps_to_its_first_picture),
        hall_test(a_drawing_with_no_sheet_is_centred_by_its_ink),
        hall_test(the_folder_is_read_afresh_in_the_order_of_names),
        hall_test(each_bad_file_is_skipped_and_reported_once),
        hall_test(without_drawings_it_says_so_once_and_paints_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
