#include <stdlib.h>
#include <string.h>

#include "input/score.h"
#include "input/stroke_writer.h"
#include "settings/value.h"
#include "support.h"

#define START "moyun-strokes 1\n"

struct reading {
    bool succeeded, was_cut_short;
    struct score score;
    struct settings settings;
    struct problem problem;
};

static struct reading read_stream(FILE *stream)
{
    struct reading reading = {0};
    struct stroke_reader reader;
    settings_init(&reading.settings);
    reading.succeeded =
        stroke_reader_init(&reader, stream, "my.strokes", &reading.settings, &reading.problem);
    reader.brush = brush_spec_for_tone(10, 1);
    reading.succeeded = reading.succeeded && score_read(&reading.score, &reader, &reading.problem);
    reading.was_cut_short = reader.was_cut_short;
    fclose(stream);
    return reading;
}

static struct reading read_bytes(const char *text, size_t size)
{
    return read_stream(fmemopen((char *)text, size, "r"));
}

static struct reading read_valid(const char *text, size_t size)
{
    struct reading reading = read_bytes(text, size);
    if (!reading.succeeded)
        fail_msg("%s", reading.problem.text);
    return reading;
}

static void assert_same_event(const struct stroke_event *a, const struct stroke_event *b)
{
    const struct contact *first = &a->contact, *second = &b->contact;
    assert_int_equal(a->kind, b->kind);
    assert_int_equal(first->time_ns, second->time_ns);
    assert_true(first->id == second->id && first->phase == second->phase);
    assert_memory_equal(&first->position_mm, &second->position_mm, sizeof first->position_mm);
    assert_true(first->pressure == second->pressure && first->size_mm == second->size_mm);
    assert_memory_equal(&first->tilt_deg, &second->tilt_deg, sizeof first->tilt_deg);
    assert_memory_equal(&first->brush, &second->brush, sizeof first->brush);
}

TEST(files_read_alike_however_they_were_saved)
{
    const char *const files[] = {
        START "sheet 200 100\nset paper.seed 7\nbrush tool=wash width=4 tone=0.5\n"
              "down 0.25 3 10 -20.5 pressure=0.75\nup 1 3\nclear 2",
        "\xEF\xBB\xBF# 竹\r\nMoyun-Strokes 1\r\n\r\nSHEET\t200\t100\r\nset paper.seed = \"7\"\r\n"
        "brush Tool = Wash\r\nbrush width=4.0 tone=.5 # pale\r\n  Down  2.5e-1 3.0 +10 -20.5 pressure = 0.75 "
        "\r\n"
        "UP\u00A01.000\u30003\r\nclear 2\r\n",
    };
    const struct stroke_event expected[] = {
        {STROKE_CONTACT,
         {3,
          CONTACT_DOWN,
          NS_PER_S / 4,
          {10, -20.5F},
          .pressure = 0.75F,
          .brush = {TOOL_WASH, 4, brush_spec_for_tone(4, 0.5F).dense, brush_spec_for_tone(4, 0.5F).light,
                    .water = 1, .load = 1}}},
        {STROKE_CONTACT, {3, CONTACT_UP, .time_ns = NS_PER_S}},
        {STROKE_CLEAR, {.time_ns = 2 * NS_PER_S}},
    };
    for (size_t i = 0; i < LENGTH(files); i++) {
        struct reading reading = read_valid(files[i], strlen(files[i]));
        assert_true(reading.score.sheet_mm.y == 100 && reading.settings.paper.width_mm == 200);
        assert_int_equal(reading.settings.paper.seed, 7);
        assert_int_equal(reading.score.count, LENGTH(expected));
        for (size_t j = 0; j < LENGTH(expected); j++)
            assert_same_event(&reading.score.events[j], &expected[j]);
        assert_false(reading.was_cut_short);
        score_finish(&reading.score);
    }
}

static void assert_refused(const char *text, const char *message)
{
    struct reading reading = read_bytes(text, strlen(text));
    assert_false(reading.succeeded);
    assert_contains(reading.problem.text, message);
    score_finish(&reading.score);
}

TEST(a_fault_names_its_line_and_cause)
{
    const char *const cases[][2] = {
        {"\n", "not a stroke file"},
        {"<svg/>\n", "my.strokes:1: not a stroke file"},
        {"moyun-strokes 2\n", "needs a newer Moyun"},
        {START "sheet 500\n", "my.strokes:2: the sheet's height is missing"},
        {START "picture 9000x100\n", "each from 16 to 8192"},
        {START "set paper.sed 1\n", "the nearest is paper.seed"},
        {START "set display.card /dev/null\n", "not a look setting"},
        {START "clear 0\nsheet 500 300\n", "my.strokes:3: sheet, picture and set must come before"},
        {START "brush widht=3\n", "the nearest is width"},
        {START "brush tome=0.3\n", "the nearest is tone"},
        {START "brush tools=wash\n", "the nearest is tool"},
        {START "brush water=4\n", "from 0 to 3"},
        {START "brush tool=pen\n", "brush, wash, breath or seal"},
        {START "dwon 0 1 2 3\n", "unknown word 'dwon'"},
        {START "down 0 1 2\n", "y is missing"},
        {START "down 0 1 2,5 3\n", "decimal point"},
        {START "down 0 1 nan 3\n", "x cannot be 'nan'"},
        {START "down 0 1 2 3 0.5\n", "expected name=value"},
        {START "down 0 1.5 2 3\n", "whole number"},
        {START "down 1700000000 1 2 3\n", "from 0 to 315360000"},
        {START "down 2 1 0 0\nup 1 1\n", "my.strokes:3: time goes backwards"},
        {START "down 0 1 0 0\ndown 0 1 0 0\n", "contact 1 is already down"},
        {START "move 0 1 0 0\n", "contact 1 is not down"},
        {START "down 0 1 0 0\nup 1 1 5 5\n", "unexpected '5 5'"},
        {START "down 0 1 0 0\nup 86401 1\n", "my.strokes:3: the sheet is touched for more than 24 hours"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

TEST(one_contact_too_many_is_refused)
{
    char text[2048] = START;
    for (int id = 0; id <= CONTACT_LIMIT; id++)
        sprintf(strchr(text, '\0'), "down 0 %d 1 1\n", id);
    assert_refused(text, "my.strokes:66: contact 64 is one too many");
}

TEST(a_recording_survives_being_cut_anywhere)
{
    const char header[] = START "recording\n";
    const char whole[] = START "recording\ndown 1 1 125 250\nmove 2 1 125 250\nup 3 1\n";
    for (size_t size = strlen(header); size < strlen(whole); size++) {
        char text[sizeof whole + 64] = {0}; /* a power cut can leave zeros */
        memcpy(text, whole, size);
        struct reading reading = read_valid(text, size % 2 ? size : sizeof text);
        const struct score *score = &reading.score;
        assert_int_equal(reading.was_cut_short, size > strlen(header));
        for (size_t i = 0; i < score->count; i++) {
            const struct contact *contact = &score->events[i].contact;
            assert_true(i + 1 < score->count ? contact->position_mm.y == 250
                                             : contact->phase == CONTACT_CANCEL);
        }
        score_finish(&reading.score);
    }
}

static struct contact random_contact(struct random *random, uint32_t id, enum contact_phase phase)
{
    struct contact contact = {.id = id, .phase = phase};
    if (phase == CONTACT_UP || phase == CONTACT_CANCEL)
        return contact;
    contact.position_mm = (struct vec2){random_between(random, -50, 550), random_between(random, -50, 350)};
    contact.pressure = random_between(random, 0, 1);
    contact.size_mm = random_between(random, 0, 30);
    contact.tilt_deg = (struct vec2){random_between(random, -90, 90), random_between(random, -90, 90)};
    if (phase == CONTACT_DOWN)
        contact.brush = (struct brush_spec){
            random_below(random, 2),        random_between(random, 1, 200),   random_between(random, 0, 1),
            random_between(random, 0, 1),   random_between(random, 0, 3),     random_between(random, -1, 1),
            random_between(random, 1, 100), random_between(random, -360, 360)};
    return contact;
}

/* Four hands, each of which lands, moves and lifts, years into an exhibition. */
static struct score random_score(struct random *random)
{
    struct score score = {0};
    int64_t time_ns = random_below(random, 300000000) * NS_PER_S;
    for (int i = 0; i < 20; i++) {
        enum contact_phase lift = random_below(random, 2) ? CONTACT_UP : CONTACT_CANCEL;
        enum contact_phase phase = i < 4 ? CONTACT_DOWN : i < 16 ? CONTACT_MOVE : lift;
        struct contact contact = random_contact(random, UINT32_MAX - i % 4, phase);
        contact.time_ns = time_ns += random_below(random, NS_PER_S);
        score_add_contact(&score, &contact);
    }
    return score;
}

static char *written(const struct score *score, const struct settings *settings, size_t *size)
{
    char *text;
    FILE *stream = open_memstream(&text, size);
    const struct stroke_header header = {settings, {settings->paper.width_mm, 281.25F}, 1280, 720};
    struct stroke_writer *writer = stroke_writer_on_stream(stream, "memory", &header);
    for (size_t i = 0; i < score->count; i++)
        stroke_writer_contact(writer, &score->events[i].contact);
    stroke_writer_event(writer, &(struct stroke_event){STROKE_CLEAR, {.time_ns = score_end_ns(score) + 1}});
    assert_true(stroke_writer_close(writer));
    fclose(stream);
    return text;
}

static void assert_same_look(const struct settings *a, const struct settings *b)
{
    for (const struct setting *row = settings_table; row < settings_table + settings_count; row++) {
        if (row->is_look)
            assert_memory_equal((const char *)a + row->offset, (const char *)b + row->offset, row->size);
    }
}

TEST(anything_written_reads_back_exactly)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        struct random random = random_seeded(seed, 0);
        struct settings settings = random_settings(&random);
        struct score score = random_score(&random);
        size_t size;
        char *text = written(&score, &settings, &size);
        struct reading reading = read_valid(text, size);

        assert_same_look(&reading.settings, &settings);
        assert_true(reading.score.sheet_mm.y == 281.25F && reading.score.picture_height_px == 720);
        assert_int_equal(reading.score.count, score.count + 1);
        for (size_t i = 0; i < score.count; i++)
            assert_same_event(&reading.score.events[i], &score.events[i]);
        assert_same_event(&reading.score.events[score.count],
                          &(struct stroke_event){STROKE_CLEAR, {.time_ns = score_end_ns(&score) + 1}});
        score_finish(&reading.score);
        score_finish(&score);
        free(text);
    }
}

TEST(wild_contacts_are_written_so_that_they_read)
{
    const struct contact wild[] = {
        {9, CONTACT_MOVE, .time_ns = 0},
        {1,
         CONTACT_DOWN,
         5,
         {NAN, INFINITY},
         .pressure = 7,
         .brush = {.width_mm = 0, .load = 0, .side = NAN}},
        {1, CONTACT_DOWN, .time_ns = 6},
        {1, CONTACT_UP, .time_ns = -1},
    };
    struct score score = {0};
    for (size_t i = 0; i < LENGTH(wild); i++)
        score_add_contact(&score, &wild[i]);
    struct settings settings;
    settings_init(&settings);
    size_t size;
    char *text = written(&score, &settings, &size);
    struct reading reading = read_valid(text, size);
    assert_int_equal(reading.score.count, 3);
    assert_int_equal(score_end_ns(&reading.score), 5);
    score_finish(&reading.score);
    score_finish(&score);
    free(text);
}

static void assert_playable(const struct score *score)
{
    struct stroke_ids down = {0};
    for (size_t i = 0; i < score->count; i++) {
        const struct stroke_event *event = &score->events[i];
        assert_true(i == 0 || event->contact.time_ns >= event[-1].contact.time_ns);
        assert_true(isfinite(vec2_length(event->contact.position_mm)));
        assert_true(event->kind != STROKE_CONTACT || !stroke_ids_follow(&down, &event->contact));
    }
    assert_int_equal(down.count, 0);
}

TEST(a_damaged_file_is_refused_or_playable)
{
    for (uint32_t seed = 0; seed < 1000; seed++) {
        struct random random = random_seeded(seed, 1);
        struct settings settings = random_settings(&random);
        struct score score = random_score(&random);
        size_t size;
        char *text = written(&score, &settings, &size);
        damage(text, size, &random);
        struct reading reading = read_bytes(text, size);
        if (reading.succeeded)
            assert_playable(&reading.score);
        else
            assert_contains(reading.problem.text, "my.strokes:");
        score_finish(&reading.score);
        score_finish(&score);
        free(text);
    }
}

TEST(a_new_recording_keeps_the_one_before)
{
    write_text("day.strokes", "yesterday");
    struct stroke_writer *writer =
        stroke_writer_open("day.strokes", &(struct stroke_header){.sheet_mm = {500, 300}});
    assert_non_null(writer);
    assert_file_holds("day.strokes.old", "yesterday");
    assert_file_holds("day.strokes", START "sheet 500 300\nrecording\n");
    assert_true(stroke_writer_close(writer));
}

TEST(a_full_disk_is_reported)
{
    const struct stroke_header header = {.sheet_mm = {500, 300}};
    assert_null(stroke_writer_open("absent/day.strokes", &header));
    char room[8];
    FILE *stream = fmemopen(room, sizeof room, "w");
    assert_false(stroke_writer_close(stroke_writer_on_stream(stream, "a small disk", &header)));
    fclose(stream);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_read_alike_however_they_were_saved),
        cmocka_unit_test(a_fault_names_its_line_and_cause),
        cmocka_unit_test(one_contact_too_many_is_refused),
        cmocka_unit_test(a_recording_survives_being_cut_anywhere),
        cmocka_unit_test(anything_written_reads_back_exactly),
        cmocka_unit_test(wild_contacts_are_written_so_that_they_read),
        cmocka_unit_test(a_damaged_file_is_refused_or_playable),
        scratch_test(a_new_recording_keeps_the_one_before),
        scratch_test(a_full_disk_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
