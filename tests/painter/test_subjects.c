#include "../unit/support.h"
#include "painter/painter.h"
#include "painter/signature.h"

enum { SEEDS = 20, GRID = 48 };

static const struct vec2 usual_sheets[] = {{500, 281}, {500, 889}, {500, 375}, {300, 300}};

struct picture {
    enum subject_kind subject;
    uint32_t seed;
    struct vec2 sheet_mm;
    struct score score;
};

#define expect(picture, value, low, high) expect_between(picture, #value, value, low, high)

static void expect_between(const struct picture *picture, const char *name, double value, double low,
                           double high)
{
    if (!(value >= low && value <= high))
        fail_msg("subject %d, seed %u, sheet %gx%g: %s is %g, outside %g to %g", picture->subject,
                 picture->seed, (double)picture->sheet_mm.x, (double)picture->sheet_mm.y, name, value, low,
                 high);
}

static struct picture compose(enum subject_kind subject, uint32_t seed, struct vec2 sheet_mm)
{
    struct picture picture = {.subject = subject, .seed = seed, .sheet_mm = sheet_mm};
    painter_compose_subject(subject, seed, sheet_mm, score_add_contact, &picture.score);
    return picture;
}

static void check_all(const struct vec2 *sheets, size_t count, uint32_t seeds,
                      void (*check)(const struct picture *))
{
    for (enum subject_kind subject = SUBJECT_BAMBOO; subject <= SUBJECT_MOUNTAINS; subject++) {
        for (uint32_t i = 0; i < count * seeds; i++) {
            struct picture picture = compose(subject, i, sheets[i / seeds]);
            check(&picture);
            score_finish(&picture.score);
        }
    }
}

static struct vec2 share_of(const struct picture *picture, const struct contact *contact)
{
    return (struct vec2){contact->position_mm.x / picture->sheet_mm.x,
                         contact->position_mm.y / picture->sheet_mm.y};
}

static bool is_on_sheet(struct vec2 share)
{
    return share.x >= 0 && share.x < 1 && share.y >= 0 && share.y < 1;
}

/* The squares through which the middle of an inked brush passes. */
struct map {
    bool inked[GRID][GRID];
    int count;
};

static struct map map_of(const struct picture *picture)
{
    struct map map = {0};
    for (size_t i = 0; i < picture->score.count; i++) {
        const struct contact *contact = &picture->score.events[i].contact;
        struct vec2 share = share_of(picture, contact);
        if (!is_on_sheet(share) || contact->brush.dense + contact->brush.light == 0)
            continue;
        bool *square = &map.inked[(int)(share.y * GRID)][(int)(share.x * GRID)];
        map.count += !*square;
        *square = true;
    }
    return map;
}

static void check_form(const struct picture *picture)
{
    struct stroke_ids down = {0};
    int64_t time_ns = 0;
    expect(picture, picture->score.count, 500, 50000);
    for (size_t i = 0; i < picture->score.count; i++) {
        const struct contact *contact = &picture->score.events[i].contact;
        assert_null(stroke_ids_follow(&down, contact));
        expect(picture, down.count, 0, 1);
        expect(picture, contact->time_ns - time_ns, 0, 5 * NS_PER_S);
        expect(picture, share_of(picture, contact).x, -0.6, 1.6);
        expect(picture, share_of(picture, contact).y, -0.6, 1.6);
        expect(picture, contact->pressure, 0, 1);
        expect(picture, contact->brush.width_mm, 0.2, 200);
        expect(picture, contact->brush.dense, 0, 1);
        expect(picture, contact->brush.light, 0, 1);
        expect(picture, contact->brush.water, 0, 3);
        expect(picture, contact->brush.load, 0.05, 100);
        time_ns = contact->time_ns;
    }
    assert_int_equal(down.count, 0);
}

static void check_pace(const struct picture *picture)
{
    float usual_sheets_wide = sqrtf(picture->sheet_mm.x * picture->sheet_mm.y) / 375;
    expect(picture, seconds_of(score_end_ns(&picture->score)), 40, 200);
    for (size_t i = 1; i < picture->score.count; i++) {
        const struct contact *from = &picture->score.events[i - 1].contact;
        const struct contact *to = &picture->score.events[i].contact;
        double speed_mm_s =
            vec2_distance(from->position_mm, to->position_mm) / seconds_of(to->time_ns - from->time_ns);
        expect(picture, speed_mm_s / usual_sheets_wide, 0, 800);
    }
}

/* Stems, cliffs and hills may run off the sheet. */
static void check_space(const struct picture *picture)
{
    double off_sheet = 0;
    for (size_t i = 0; i < picture->score.count; i++)
        off_sheet += !is_on_sheet(share_of(picture, &picture->score.events[i].contact));
    expect(picture, off_sheet / picture->score.count, 0, 0.25);
    expect(picture, (double)map_of(picture).count / (GRID * GRID), 0.08, 0.5);
}

static void check_signature(const struct picture *picture)
{
    struct signature seal = signature_place(&picture->score, picture->sheet_mm);
    expect(picture, seal.centre_mm.x, seal.side_mm, picture->sheet_mm.x - seal.side_mm);
    expect(picture, seal.centre_mm.y, seal.side_mm, picture->sheet_mm.y - seal.side_mm);
    for (size_t i = 0; i < picture->score.count; i++)
        expect(picture, vec2_distance(seal.centre_mm, picture->score.events[i].contact.position_mm),
               seal.side_mm, INFINITY);
}

static void check_picture(const struct picture *picture)
{
    check_form(picture);
    check_pace(picture);
    check_space(picture);
    check_signature(picture);
}

TEST(pictures_are_sound_unhurried_and_mostly_empty)
{
    check_all(usual_sheets, LENGTH(usual_sheets), SEEDS, check_picture);
}

TEST(any_sheet_gets_sound_strokes)
{
    static const struct vec2 sheets[] = {{50, 28}, {2000, 1125}, {2000, 125}, {500, 140}, {100, 1600}};
    check_all(sheets, LENGTH(sheets), 5, check_form);
}

static void check_repeats(const struct picture *picture)
{
    struct picture again = compose(picture->subject, picture->seed, picture->sheet_mm);
    assert_int_equal(again.score.count, picture->score.count);
    for (size_t i = 0; i < again.score.count; i++) {
        const struct contact *first = &picture->score.events[i].contact;
        const struct contact *second = &again.score.events[i].contact;
        assert_true(first->time_ns == second->time_ns && first->pressure == second->pressure);
        assert_memory_equal(&first->position_mm, &second->position_mm, sizeof first->position_mm);
        assert_memory_equal(&first->brush, &second->brush, sizeof first->brush);
    }
    score_finish(&again.score);
}

TEST(a_seed_always_gives_the_same_picture)
{
    check_all(usual_sheets, 1, 5, check_repeats);
}

/* A preview on a laptop must match the board. Any change to a subject changes its figures. */
TEST(a_seed_gives_the_same_picture_on_every_machine)
{
    static const struct {
        double duration_s, travel_mm;
    } expected[] = {[SUBJECT_BAMBOO] = {794.66, 211688},
                    [SUBJECT_ORCHIDS] = {813.29, 130978},
                    [SUBJECT_MOUNTAINS] = {1441.37, 564529}};
    for (enum subject_kind subject = SUBJECT_BAMBOO; subject <= SUBJECT_MOUNTAINS; subject++) {
        double duration_s = 0;
        double travel_mm = 0;
        for (uint32_t seed = 1; seed <= 10; seed++) {
            struct picture picture = compose(subject, seed, usual_sheets[seed > 5]);
            const struct stroke_event *events = picture.score.events;
            for (size_t i = 1; i < picture.score.count; i++)
                travel_mm += vec2_distance(events[i - 1].contact.position_mm, events[i].contact.position_mm);
            duration_s += seconds_of(score_end_ns(&picture.score));
            score_finish(&picture.score);
        }
        if (fabs(duration_s - expected[subject].duration_s) > 0.1 ||
            fabs(travel_mm - expected[subject].travel_mm) > 5)
            fail_msg("subject %d gives {%.2f, %.0f}", subject, duration_s, travel_mm);
    }
}

/* Seeds ten apart share a layout and a side. */
static void check_differs(const struct picture *picture)
{
    struct map map = map_of(picture);
    for (uint32_t step = 1; step <= 10; step += 9) {
        struct picture other = compose(picture->subject, picture->seed + step, picture->sheet_mm);
        struct map other_map = map_of(&other);
        double shared = 0;
        for (int i = 0; i < GRID * GRID; i++)
            shared += map.inked[i / GRID][i % GRID] && other_map.inked[i / GRID][i % GRID];
        expect(picture, shared / (map.count + other_map.count - shared), 0, step == 1 ? 0.6 : 0.85);
        score_finish(&other.score);
    }
}

TEST(seeds_differ)
{
    check_all(usual_sheets, 1, 10, check_differs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_are_sound_unhurried_and_mostly_empty),
        cmocka_unit_test(any_sheet_gets_sound_strokes),
        cmocka_unit_test(a_seed_always_gives_the_same_picture),
        cmocka_unit_test(a_seed_gives_the_same_picture_on_every_machine),
        cmocka_unit_test(seeds_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
