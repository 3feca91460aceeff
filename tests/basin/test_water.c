#include <stdlib.h>

#include "../gpu/cells.h"
#include "basin/meter.h"
#include "basin/water.h"
#include "faces.h"

static double residual_after(int width, int height, int cycles, velocity_field *field, void *context)
{
    struct solver solver;
    assert_true(solver_init(&solver, width, height));
    struct faces faces = faces_of(width, height, field, context);
    faces_write(&faces, &solver);
    free(faces.all);
    double before = solver_divergence(&solver);
    while (cycles--)
        solver_cycle(&solver);
    double after = solver_divergence(&solver);
    solver_finish(&solver);
    return after / before;
}

TEST(projection_cuts_divergence_a_hundredfold)
{
    struct random random = random_seeded(1, 0);
    assert_between(residual_after(128, 128, 2, rough_field, &random), 0, 0.01);
    assert_between(residual_after(128, 128, 2, stirred_field, &(float){128}), 0, 0.01);
    assert_between(residual_after(1024, 1024, 2, stirred_field, &(float){1024}), 0, 0.01);
}

TEST(projection_converges_on_any_shape)
{
    struct random random = random_seeded(2, 0);
    assert_between(residual_after(4, 4, 3, rough_field, &random), 0, 0.01);
    assert_between(residual_after(256, 4, 3, rough_field, &random), 0, 0.01);
    for (int i = 0; i < 4; i++) {
        int width = 5 + random_below(&random, 250);
        int height = 5 + random_below(&random, 250);
        assert_between(residual_after(width, height, 3, stirred_field, &(float){width}), 0, 0.01);
    }
}

TEST(effort_follows_the_residual)
{
    assert_int_equal(solver_cycles_needed(1, 0, 0), 1);
    assert_int_equal(solver_cycles_needed(1, 0.1, 0.007), 1);
    assert_int_equal(solver_cycles_needed(1, 1, 0.07), 2);
    assert_int_equal(solver_cycles_needed(1, 100, 7), 2);
    assert_int_equal(solver_cycles_needed(2, 0.1, 0.0005), 1);
}

static void start(struct water *water, struct water_spec spec, velocity_field *field, void *context)
{
    spec.fastest = 1000;
    assert_true(water_init(water, &spec));
    struct faces faces = faces_of(spec.width, spec.height, field, context);
    faces_write_texture(&faces, &water->solver.velocity);
    free(faces.all);
}

static void run(struct water *water, int steps, int cycles)
{
    while (steps--) {
        water_advect(water, NULL, (struct vec2){0});
        for (int i = 0; i < cycles; i++)
            solver_cycle(&water->solver);
    }
}

/* Taylor and Green's four vortices, which keep their shape in a square basin. The context is its side. */
static struct vec2 vortices(struct vec2 at, void *context)
{
    float side = *(const float *)context;
    at = vec2_scale(at, 2 * PI / side);
    return vec2_scale((struct vec2){sinf(at.x) * cosf(at.y), -cosf(at.x) * sinf(at.y)}, 0.25F * side);
}

struct likeness {
    double share; /* of the vortices, in the water */
    double error; /* from them, as a share of them */
};

static struct likeness vortices_after_a_second(struct water_spec spec, float swirl)
{
    float side = spec.width;
    spec.swirls = swirl > 0;
    struct water water;
    start(&water, spec, vortices, &side);
    water.params.swirl = swirl * spec.step_s;
    run(&water, (int)lroundf(1 / spec.step_s), 2);
    struct faces found = faces_read(&water.solver);
    struct faces first = faces_of(spec.width, spec.height, vortices, &side);
    double sums[3] = {0};
    for (int i = 0; i < (spec.width + 1) * (spec.height + 1); i++) {
        struct vec2 now = {found.all[i].u, found.all[i].v};
        struct vec2 then = {first.all[i].u, first.all[i].v};
        sums[0] += vec2_dot(then, then);
        sums[1] += vec2_dot(then, now);
        sums[2] += pow(vec2_distance(now, then), 2);
    }
    free(found.all);
    free(first.all);
    water_finish(&water);
    return (struct likeness){sums[1] / sums[0], sqrt(sums[2] / sums[0])};
}

TEST(the_flow_errs_less_on_a_finer_grid)
{
    double errors[3];
    for (int i = 0; i < 3; i++) {
        int side = 16 << i;
        errors[i] = vortices_after_a_second((struct water_spec){side, side, .step_s = 2.0F / side}, 0).error;
    }
    assert_between(errors[0], 0, 0.1);
    assert_between(errors[1] / errors[0], 0, 0.65);
    assert_between(errors[2] / errors[1], 0, 0.75);
}

TEST(vortices_decay_at_the_set_viscosity_and_drag)
{
    const struct water_spec thin = {48, 48, .step_s = 1.0F / 30};
    double unhindered = vortices_after_a_second(thin, 0).share;
    for (int viscosity = 3; viscosity < 30; viscosity *= 8) {
        struct water_spec thick = thin;
        thick.viscosity = viscosity;
        double rate = -log(vortices_after_a_second(thick, 0).share / unhindered);
        assert_between(rate / (2 * viscosity * pow(2 * PI / 48, 2)), 0.9, 1.1);
    }
    struct water_spec shallow = thin;
    shallow.drag = 0.5F;
    assert_between(-log(vortices_after_a_second(shallow, 0).share / unhindered), 0.47, 0.53);
}

TEST(confinement_feeds_vortices)
{
    struct water_spec spec = {32, 32, .step_s = 1.0F / 30};
    double plain = vortices_after_a_second(spec, 0).share;
    assert_between(vortices_after_a_second(spec, 1).share / plain, 1.05, 1.5);
}

static struct vec2 no_current(struct vec2 at, void *context)
{
    (void)at, (void)context;
    return (struct vec2){0};
}

TEST(still_water_stays_still)
{
    struct water water;
    start(&water, (struct water_spec){40, 23, 0.03F, .viscosity = 5, .swirls = true}, no_current, NULL);
    water.params.swirl = 0.1F;
    water.params.obstacles[water.params.obstacle_count++] = (struct obstacle){{9, 9}, {9, 9}, .radius = 3};
    run(&water, 5, 1);
    struct faces faces = faces_read(&water.solver);
    for (int i = 0; i < 41 * 24; i++)
        assert_true(faces.all[i].u == 0 && faces.all[i].v == 0);
    free(faces.all);
    water_finish(&water);
}

static void assert_walls_hold(const struct faces *faces)
{
    for (int y = 0; y < faces->height; y++)
        assert_true(face_at(faces, 0, y)->u == 0 && face_at(faces, faces->width, y)->u == 0);
    for (int x = 0; x < faces->width; x++)
        assert_true(face_at(faces, x, 0)->v == 0 && face_at(faces, x, faces->height)->v == 0);
}

static void assert_moves_as_one(const struct faces *faces, const struct obstacle *finger)
{
    for (int y = 1; y < faces->height; y++) {
        for (int x = 1; x < faces->width; x++) {
            if (vec2_distance((struct vec2){x, y}, finger->to) < finger->radius - 1)
                assert_true(face_at(faces, x, y)->u == finger->velocity.x &&
                            face_at(faces, x, y)->v == finger->velocity.y);
        }
    }
}

TEST(nothing_crosses_a_wall_or_a_finger)
{
    const struct obstacle fingers[] = {
        {{20, 30}, {20, 30}, .radius = 6},
        {{44, 14}, {45, 15}, .velocity = {16, 16}, .radius = 4},
        {{0, 50}, {1, 50}, .velocity = {32, 0}, .radius = 5}, /* it crosses the rim, and brings water in */
    };
    struct water water;
    start(&water, (struct water_spec){64, 64, 0.03F, .viscosity = 2}, vortices, &(float){64});
    for (size_t i = 0; i < LENGTH(fingers); i++)
        water.params.obstacles[water.params.obstacle_count++] = fingers[i];
    run(&water, 1, 0);
    double before = solver_divergence(&water.solver);
    run(&water, 1, 6);
    assert_between(solver_divergence(&water.solver) / before, 0, 0.001);
    run(&water, 10, 1);
    struct faces faces = faces_read(&water.solver);
    assert_walls_hold(&faces);
    for (size_t i = 0; i < LENGTH(fingers); i++)
        assert_moves_as_one(&faces, &fingers[i]);
    free(faces.all);
    water_finish(&water);
}

TEST(the_meter_agrees_with_the_cpu)
{
    struct water water;
    struct meter meter;
    struct reading reading;
    start(&water, (struct water_spec){70, 70, .step_s = 0.001F}, vortices, &(float){70});
    assert_true(meter_init(&meter));
    water.params.obstacles[water.params.obstacle_count++] =
        (struct obstacle){{0, 9}, {1, 9}, {9, 0}, .radius = 3};
    run(&water, 1, 0);
    double before = solver_divergence(&water.solver);
    struct film any_film = {.ink = water.solver.velocity};
    meter_before(&meter, &water.solver, &any_film);
    solver_cycle(&water.solver);
    meter_after(&meter, &water.solver, &any_film);
    assert_true(meter_read(&meter, &reading));
    assert_between(reading.divergence_before / before, 0.999, 1.001);
    assert_between(reading.divergence / solver_divergence(&water.solver), 0.99, 1.01);
    assert_between(reading.mean_speed2 / (0.5 * 17.5 * 17.5), 0.95, 1.05);
    assert_between(reading.top_speed / 17.5, 0.95, 2.5);
    meter_finish(&meter);
    water_finish(&water);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(projection_cuts_divergence_a_hundredfold),
        cmocka_unit_test(projection_converges_on_any_shape),
        cmocka_unit_test(effort_follows_the_residual),
        cmocka_unit_test(the_flow_errs_less_on_a_finer_grid),
        cmocka_unit_test(vortices_decay_at_the_set_viscosity_and_drag),
        cmocka_unit_test(confinement_feeds_vortices),
        cmocka_unit_test(still_water_stays_still),
        cmocka_unit_test(nothing_crosses_a_wall_or_a_finger),
        cmocka_unit_test(the_meter_agrees_with_the_cpu),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
