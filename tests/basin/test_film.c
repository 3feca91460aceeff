#include <stdlib.h>

#include "../gpu/cells.h"
#include "basin/film.h"
#include "faces.h"
#include "util/alloc.h"
#include "util/random.h"

enum { PIXELS_PER_CELL = 4 };
enum method { CUBIC, BILINEAR };

/* A square film, in a current that stays as it is given. A step takes a second. */
struct trough {
    struct film film;
    struct gpu_texture velocity;
    int side;
    float (*ink)[4]; /* as last written or read */
};

/* Takes a point in shares of the side, and a context. */
typedef float pattern(struct vec2 at, void *context);

static void trough_init(struct trough *trough, int side, enum method method, velocity_field *field,
                        void *context)
{
    int cells = side / PIXELS_PER_CELL;
    *trough = (struct trough){.side = side, .ink = alloc_zeroed((size_t)side * side, sizeof *trough->ink)};
    struct faces faces = faces_of(cells, cells, field, context);
    gpu_texture_init(&trough->velocity, GL_RGBA16F, cells + 1, cells + 1);
    faces_write_texture(&faces, &trough->velocity);
    free(faces.all);
    struct film_params look = {.picture = {side, side}, .pixel_mm = 1, .step_s = 1};
    assert_true(film_init(&trough->film, &trough->velocity, &look));
    if (method == BILINEAR) {
        glDeleteProgram(trough->film.settle_program.everywhere);
        trough->film.settle_program.everywhere =
            gpu_program_compute(&shader_basin_settle_comp, "#define WITH_BILINEAR\n");
    }
}

static void trough_finish(struct trough *trough)
{
    film_finish(&trough->film);
    gpu_texture_finish(&trough->velocity);
    free(trough->ink);
}

static struct vec2 point_of(const struct trough *trough, int index)
{
    int row = index / trough->side;
    return vec2_scale((struct vec2){index % trough->side + 0.5F, row + 0.5F}, 1.0F / trough->side);
}

static void pour(struct trough *trough, pattern *amount, void *context)
{
    for (int i = 0; i < trough->side * trough->side; i++)
        trough->ink[i][0] = trough->ink[i][1] = amount(point_of(trough, i), context);
    gpu_texture_write(&trough->film.ink, trough->ink);
}

static void carry(struct trough *trough, int settlings, int steps_in_each)
{
    while (settlings--) {
        for (int i = 0; i < steps_in_each; i++)
            film_drift(&trough->film);
        film_settle(&trough->film);
    }
    gpu_texture_read(&trough->film.ink, trough->ink);
}

static double error_from(const struct trough *trough, pattern *amount, void *context)
{
    double sum = 0;
    for (int i = 0; i < trough->side * trough->side; i++) {
        float expected = amount(point_of(trough, i), context);
        sum += fabsf(trough->ink[i][0] - expected) + fabsf(trough->ink[i][1] - expected);
    }
    return sum / (2 * trough->side * trough->side);
}

static struct vec2 even_current(struct vec2 at, void *pixels)
{
    (void)at;
    return vec2_scale(*(struct vec2 *)pixels, 1.0F / PIXELS_PER_CELL);
}

/* From a quarter to three quarters, in amounts that the film holds exactly. */
static float speckle(struct vec2 at, void *context)
{
    (void)context;
    return 0.25F + (float)(random_hash((uint32_t)(at.x * 1e3F) + 1000 * (uint32_t)(at.y * 1e3F)) % 65) / 128;
}

static float even_ink(struct vec2 at, void *amount)
{
    (void)at;
    return *(float *)amount;
}

TEST(zero_velocity_changes_nothing)
{
    struct trough trough;
    trough_init(&trough, 60, CUBIC, even_current, &(struct vec2){0});
    pour(&trough, speckle, NULL);
    carry(&trough, 20, 2);
    assert_between(error_from(&trough, speckle, NULL), 0, 0);
    trough_finish(&trough);
}

TEST(a_constant_field_stays_constant)
{
    float amount = 1229.0F / FILM_LEVELS;
    struct trough trough;
    trough_init(&trough, 60, CUBIC, stirred_field, &(float){15});
    pour(&trough, even_ink, &amount);
    carry(&trough, 20, 2);
    assert_between(error_from(&trough, even_ink, &amount), 0, 0);
    trough_finish(&trough);
}

TEST(bilinear_spreads_a_unit_cell_binomially)
{
    for (int is_down = 0; is_down < 2; is_down++) {
        const int first = 16 * 32 + 16;
        int next = is_down ? 32 : 1;
        struct trough trough;
        trough_init(&trough, 32, BILINEAR, even_current, &(struct vec2){0.5F * !is_down, 0.5F * is_down});
        trough.ink[first][0] = 1;
        gpu_texture_write(&trough.film.ink, trough.ink);
        carry(&trough, 2, 1);
        for (int i = 0; i < 32 * 32; i++) {
            float expected = i == first + next ? 0.5F : i == first || i == first + 2 * next ? 0.25F : 0;
            assert_float_equal(trough.ink[i][0], expected, 0.001);
        }
        trough_finish(&trough);
    }
}

static float ramp(struct vec2 at, void *context)
{
    (void)context;
    return 2 * at.x;
}

/* Any lopsided weight shows as a shift, and an exact half would hide it. */
TEST(the_cubic_moves_a_ramp_exactly)
{
    struct trough trough;
    trough_init(&trough, 32, CUBIC, even_current, &(struct vec2){0.25F, 0});
    pour(&trough, ramp, NULL);
    carry(&trough, 4, 1);
    assert_between(trough.ink[16 * 32 + 14][0] * 16, 13.45, 13.55);
    trough_finish(&trough);
}

TEST(advection_makes_no_new_extremes)
{
    for (uint32_t seed = 0; seed < 3; seed++) {
        struct random random = random_seeded(seed, 0);
        struct trough trough;
        trough_init(&trough, 64, CUBIC, rough_field, &random);
        trough.film.params.step_s = 0.03F * powf(5, seed);
        pour(&trough, speckle, NULL);
        for (int round = 0; round < 5; round++) {
            carry(&trough, 1, 1);
            for (int i = 0; i < 64 * 64; i++)
                assert_true(trough.ink[i][0] >= 0.25F && trough.ink[i][0] <= 0.75F);
        }
        assert_between(error_from(&trough, speckle, NULL), 0.01, 1);
        trough_finish(&trough);
    }
}

struct turning {
    float cells;
    int steps; /* for a whole turn */
};

static struct vec2 rotation(struct vec2 at, void *context)
{
    const struct turning *turning = context;
    return vec2_scale((struct vec2){0.5F * turning->cells - at.y, at.x - 0.5F * turning->cells},
                      2 * PI / turning->steps);
}

static double error_of_a_turn(pattern *shape, int side, enum method method, int settlings, int steps_in_each)
{
    struct turning turning = {(float)side / PIXELS_PER_CELL, settlings * steps_in_each};
    struct trough trough;
    trough_init(&trough, side, method, rotation, &turning);
    pour(&trough, shape, NULL);
    carry(&trough, settlings, steps_in_each);
    double error = error_from(&trough, shape, NULL);
    trough_finish(&trough);
    return error;
}

/* Zalesak's. */
static float slotted_disc(struct vec2 at, void *context)
{
    (void)context;
    bool in_slot = fabsf(at.x - 0.5F) < 0.025F && at.y > 0.15F;
    return vec2_distance(at, (struct vec2){0.5F, 0.25F}) < 0.15F && !in_slot;
}

TEST(a_slotted_disc_keeps_its_shape)
{
    double bilinear = error_of_a_turn(slotted_disc, 128, BILINEAR, 120, 1);
    assert_between(error_of_a_turn(slotted_disc, 128, CUBIC, 120, 1) / bilinear, 0, 0.5);
    assert_between(error_of_a_turn(slotted_disc, 128, CUBIC, 10, 12) / bilinear, 0, 0.25);
}

/* The picture may not depend on when the bands were done. */
TEST(settling_in_bands_loses_no_motion)
{
    struct turning turning = {32, 60};
    struct trough trough;
    trough_init(&trough, 128, CUBIC, rotation, &turning);
    pour(&trough, slotted_disc, NULL);
    for (int step = 0; step < turning.steps; step++) {
        if (step % 6 == 1)
            film_begin_settling(&trough.film);
        film_settle_further(&trough.film, 0.3F);
        film_drift(&trough.film);
    }
    carry(&trough, 1, 0);
    assert_between(error_from(&trough, slotted_disc, NULL) / error_of_a_turn(slotted_disc, 128, CUBIC, 10, 6),
                   0.8, 1.2);
    trough_finish(&trough);
}

static float hill(struct vec2 at, void *context)
{
    (void)context;
    return smoothstepf(0.17F, 0, vec2_distance(at, (struct vec2){0.5F, 0.3F}));
}

TEST(the_ink_errs_less_on_a_finer_grid)
{
    double errors[3];
    for (int i = 0; i < 3; i++)
        errors[i] = error_of_a_turn(hill, 32 << i, CUBIC, 5 << i, 6);
    assert_between(errors[1] / errors[0], 0, 0.5);
    assert_between(errors[2] / errors[1], 0, 0.6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_velocity_changes_nothing),
        cmocka_unit_test(a_constant_field_stays_constant),
        cmocka_unit_test(bilinear_spreads_a_unit_cell_binomially),
        cmocka_unit_test(the_cubic_moves_a_ramp_exactly),
        cmocka_unit_test(advection_makes_no_new_extremes),
        cmocka_unit_test(a_slotted_disc_keeps_its_shape),
        cmocka_unit_test(settling_in_bands_loses_no_motion),
        cmocka_unit_test(the_ink_errs_less_on_a_finer_grid),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
