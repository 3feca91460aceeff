#include "../unit/support.h"
#include "brush/stroke.h"

enum { TRAIL_LIMIT = 4096 };

static const float width_mm = 10;

struct trail {
    struct stroke stroke;
    struct contact finger;
    struct tip tips[TRAIL_LIMIT]; /* the first ones */
    int count;
    struct tip last;
    float soaked;
};

static void take_dab(void *context, const struct dab *dab)
{
    struct trail *trail = context;
    const struct tip *tip = &dab->to;
    assert_true(isfinite(tip->centre_mm.x + tip->centre_mm.y + tip->heading.x + tip->heading.y +
                         tip->travelled_mm + tip->dryness + dab->push.x + dab->push.y));
    assert_true(tip->radius_mm >= 0 && tip->radius_mm < 500 && vec2_length(tip->squash) < 1);
    assert_true(tip->water >= 0 && tip->water < 4 && dab->soak >= 0 && dab->soak < 4);
    assert_true(tip->dense >= 0 && tip->dense <= 1 && tip->light >= 0 && tip->light <= 1);
    /* A gap between dabs would be a seam. */
    if (trail->count > 0)
        assert_memory_equal(&dab->from.centre_mm, &trail->last.centre_mm, sizeof(struct vec2));
    if (trail->count < TRAIL_LIMIT)
        trail->tips[trail->count++] = *tip;
    trail->last = *tip;
    trail->soaked += dab->soak;
}

static void land(struct trail *trail, struct contact finger, uint32_t seed)
{
    *trail = (struct trail){.finger = finger};
    stroke_begin(&trail->stroke, &finger, 1, random_seeded(seed, 0), (struct dab_sink){take_dab, trail});
}

static void move(struct trail *trail, struct vec2 to_mm, double after_s)
{
    trail->finger.phase = CONTACT_MOVE;
    trail->finger.position_mm = to_mm;
    trail->finger.time_ns += nanoseconds_of(after_s);
    stroke_move(&trail->stroke, &trail->finger);
}

static void lift(struct trail *trail, enum contact_phase phase)
{
    trail->finger.phase = phase;
    stroke_end(&trail->stroke, &trail->finger);
}

static void rule(struct trail *trail, struct brush_spec brush, float length_mm, float speed_mm_s)
{
    land(trail, (struct contact){.brush = brush}, 1);
    for (int i = 1; i <= length_mm / (0.01F * speed_mm_s); i++)
        move(trail, (struct vec2){i * 0.01F * speed_mm_s, 0}, 0.01);
}

static struct tip tip_after(struct brush_spec brush, float length_mm, float speed_mm_s)
{
    struct trail trail;
    rule(&trail, brush, length_mm, speed_mm_s);
    return trail.last;
}

static float turn_at(const struct tip *tip)
{
    struct vec2 before = vec2_sub(tip[0].centre_mm, tip[-1].centre_mm);
    struct vec2 after = vec2_sub(tip[1].centre_mm, tip[0].centre_mm);
    return fabsf(atan2f(before.x * after.y - before.y * after.x, vec2_dot(before, after)));
}

/* As an IR frame reports a quick circle: its points alone would turn by 0.4 radians at each. */
TEST(sparse_jittery_reports_give_a_smooth_curve_up_to_the_finger)
{
    const float radius_mm = 40;
    for (uint32_t seed = 0; seed < 50; seed++) {
        struct random random = random_seeded(seed, 1);
        struct trail trail;
        land(&trail,
             (struct contact){.position_mm = {radius_mm, 0}, .brush = brush_spec_for_tone(width_mm, 1)},
             seed);
        int landing_dabs = trail.count;
        for (int i = 1; i <= 30; i++) {
            struct vec2 jitter = {random_between(&random, -0.5F, 0.5F), random_between(&random, -0.5F, 0.5F)};
            move(&trail, vec2_along(jitter, vec2_heading(0.4F * i), radius_mm), 0.026);
            assert_true(vec2_distance(trail.last.centre_mm, trail.finger.position_mm) < trail.last.radius_mm);
        }
        for (int i = landing_dabs + 4; i + 1 < trail.count; i++) {
            assert_true(turn_at(&trail.tips[i]) < 0.28F);
            assert_float_equal(vec2_length(trail.tips[i].centre_mm), radius_mm, 1.6F);
            assert_float_equal(trail.tips[i].radius_mm, trail.tips[i + 1].radius_mm, 0.04F * width_mm);
        }
    }
}

/* Any more turning than the finger's own sine wave has is a wriggle. */
TEST(a_quick_zigzag_does_not_wriggle_out_of_its_turns)
{
    enum { LEGS = 12 };
    for (uint32_t seed = 0; seed < 50; seed++) {
        struct random random = random_seeded(seed, 2);
        const float swing_mm = random_between(&random, 18, 32);
        const float step = random_between(&random, 0.4F, 0.6F);
        const float advance_mm = 4.5F; /* for each radian */
        struct trail trail;
        land(&trail, (struct contact){.brush = brush_spec_for_tone(width_mm, 1)}, seed);
        int landing_dabs = trail.count;
        for (int i = 1; i * step < LEGS * PI; i++)
            move(&trail, (struct vec2){advance_mm * i * step, swing_mm * sinf(i * step)}, 0.026);
        float turning = 0;
        for (int i = landing_dabs; i + 1 < trail.count; i++)
            turning += turn_at(&trail.tips[i]);
        assert_float_equal(turning / (LEGS * 2 * atanf(swing_mm / advance_mm)), 1, 0.1F);
    }
}

TEST(slow_is_wider_and_wetter_than_fast)
{
    struct tip slow = tip_after(brush_spec_for_tone(width_mm, 1), 80, 30);
    struct tip fast = tip_after(brush_spec_for_tone(width_mm, 1), 80, 800);
    assert_float_equal(2 * slow.radius_mm, width_mm, 0.15F * width_mm);
    assert_true(fast.radius_mm < 0.65F * slow.radius_mm);
    assert_true(fast.water < 0.8F * slow.water && fast.dryness > slow.dryness);
}

TEST(the_load_runs_out_unless_it_is_a_wash)
{
    struct brush_spec brush = brush_spec_for_tone(width_mm, 1);
    struct tip fresh = tip_after(brush, 30, 100);
    struct tip spent = tip_after(brush, 600, 100);
    assert_true(fresh.dryness < 0.05F && spent.dryness > 0.35F && spent.water < 0.3F * fresh.water);
    brush.load = 20;
    assert_true(tip_after(brush, 600, 100).dryness < 0.05F);
    brush.load = 1;
    brush.tool = TOOL_WASH;
    struct tip wash = tip_after(brush, 600, 800);
    assert_true(wash.dryness == 0 && wash.water == tip_after(brush, 30, 100).water);
    assert_float_equal(2 * wash.radius_mm, width_mm, 0.01F);
}

TEST(lifting_leaves_a_tail_and_cancelling_none)
{
    struct trail trail;
    rule(&trail, brush_spec_for_tone(width_mm, 1), 60, 300);
    lift(&trail, CONTACT_UP);
    assert_true(trail.last.centre_mm.x > 65 && trail.last.radius_mm < 0.05F * width_mm);
    rule(&trail, brush_spec_for_tone(width_mm, 1), 60, 300);
    int count = trail.count;
    lift(&trail, CONTACT_CANCEL);
    assert_int_equal(trail.count, count);
}

TEST(a_resting_finger_pools_up_to_a_limit)
{
    struct trail trail;
    land(&trail, (struct contact){.brush = brush_spec_for_tone(width_mm, 1)}, 1);
    float soaked[3];
    for (int tick = 0; tick < 3 * 600; tick++) {
        stroke_wait(&trail.stroke, tick * NS_PER_S / 30);
        soaked[tick / 600] = trail.soaked;
    }
    assert_true(soaked[0] > 1 && soaked[2] == soaked[1]);
    assert_true(trail.last.radius_mm < 0.7F * width_mm);
}

static float any_number(struct random *random, float high)
{
    static const float odd[] = {0, -1, 1e-30F, 1e30F, NAN, INFINITY, -INFINITY};
    return random_below(random, 4) ? random_between(random, 0, high) : odd[random_below(random, LENGTH(odd))];
}

static struct contact any_contact(struct random *random)
{
    struct contact contact = {
        .position_mm = {any_number(random, 500), any_number(random, 300)},
        .pressure = any_number(random, 1),
        .size_mm = any_number(random, 40),
        .tilt_deg = {any_number(random, 90), any_number(random, 90)},
        .brush = {random_below(random, 2), any_number(random, 40), any_number(random, 1),
                  any_number(random, 1), any_number(random, 3), any_number(random, 1), any_number(random, 5),
                  0},
    };
    return contact_within_limits(&contact, (struct vec2){500, 300});
}

/* take_dab() does the checking. */
TEST(any_input_stays_finite)
{
    static const double gaps_s[] = {0, 1e-9, 0.008, 0.026, 1, 1e6};
    for (uint32_t seed = 0; seed < 200; seed++) {
        struct random random = random_seeded(seed, 2);
        struct trail trail;
        land(&trail, any_contact(&random), seed);
        for (int i = 0; i < 20; i++) {
            struct contact next = any_contact(&random);
            struct vec2 to_mm = random_below(&random, 4) ? next.position_mm : trail.finger.position_mm;
            next.time_ns =
                trail.finger.time_ns + nanoseconds_of(gaps_s[random_below(&random, LENGTH(gaps_s))]);
            stroke_wait(&trail.stroke, next.time_ns);
            trail.finger = next;
            move(&trail, to_mm, 0);
        }
        lift(&trail, CONTACT_UP);
        assert_true(trail.count > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sparse_jittery_reports_give_a_smooth_curve_up_to_the_finger),
        cmocka_unit_test(a_quick_zigzag_does_not_wriggle_out_of_its_turns),
        cmocka_unit_test(slow_is_wider_and_wetter_than_fast),
        cmocka_unit_test(the_load_runs_out_unless_it_is_a_wash),
        cmocka_unit_test(lifting_leaves_a_tail_and_cancelling_none),
        cmocka_unit_test(a_resting_finger_pools_up_to_a_limit),
        cmocka_unit_test(any_input_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
