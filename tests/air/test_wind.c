/* The air itself: the lattice against theory, then what hands, gusts and the draught do to it. */
#include <stdlib.h>

#include "air/wind.h"
#include "breeze.h"
#include "gpu/buffer.h"
#include "util/alloc.h"

/* In the order of air_wind.comp. */
static const int directions[AIR_DIRECTIONS][3] = {
    {0, 0, 0},  {1, 0, 0},  {-1, 0, 0},  {0, 1, 0},  {0, -1, 0}, {1, 1, 0},   {-1, -1, 0},
    {1, -1, 0}, {-1, 1, 0}, {0, 0, 1},   {0, 0, -1}, {1, 0, 1},  {-1, 0, -1}, {1, 0, -1},
    {-1, 0, 1}, {0, 1, 1},  {0, -1, -1}, {0, 1, -1}, {0, -1, 1},
};

struct parcel {
    double excess, u[3];
};

static int cell_count(const struct wind *wind)
{
    return wind->params.width * wind->params.height * wind->params.layers;
}

/* The caller frees them. */
static struct parcel *read_parcels(const struct wind *wind)
{
    int count = cell_count(wind);
    struct parcel *parcels = alloc_zeroed(count, sizeof *parcels);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, wind->populations[wind->current]);
    const float *populations = glMapBufferRange(
        GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)sizeof(float) * AIR_DIRECTIONS * count, GL_MAP_READ_BIT);
    assert_non_null(populations);
    for (int i = 0; i < AIR_DIRECTIONS * count; i++) {
        parcels[i % count].excess += populations[i];
        const int *e = directions[i / count];
        for (int axis = 0; axis < 3; axis++)
            parcels[i % count].u[axis] += e[axis] * (double)populations[i];
    }
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    return parcels;
}

struct summary {
    double mean_excess, greatest_excess, fastest, fastest_up;
};

static struct summary summarise(const struct wind *wind)
{
    struct summary summary = {0};
    struct parcel *parcels = read_parcels(wind);
    for (const struct parcel *parcel = parcels; parcel < parcels + cell_count(wind); parcel++) {
        double speed = hypot(hypot(parcel->u[0], parcel->u[1]), parcel->u[2]);
        assert_true(isfinite(speed + parcel->excess));
        summary.mean_excess += parcel->excess / cell_count(wind);
        summary.greatest_excess = fmax(summary.greatest_excess, fabs(parcel->excess));
        summary.fastest = fmax(summary.fastest, speed);
        summary.fastest_up = fmax(summary.fastest_up, parcel->u[2]);
    }
    free(parcels);
    return summary;
}

static struct wind small_box(int sides)
{
    struct wind wind;
    struct wind_params params = {.width = 21,
                                 .height = 10,
                                 .layers = 6,
                                 .sides = sides,
                                 .omega = wind_omega(0.02F),
                                 .drag = 0.025F,
                                 .swell = 1.5F};
    assert_true(wind_init(&wind, &params));
    return wind;
}

/* About so many columns in a hundred are held at a velocity of their own. */
static void shake(struct wind *wind, struct random *random, int percent, float speed)
{
    int count = wind->params.width * wind->params.height;
    struct air_column *columns = alloc_zeroed(count, sizeof *columns);
    for (int i = 0; i < count; i++)
        columns[i] = (struct air_column){{speed * random_bell(random), speed * random_bell(random)},
                                         .grip = random_below(random, 100) < percent};
    wind_set_columns(wind, columns);
    free(columns);
}

TEST(still_air_stays_still_even_around_resting_hands)
{
    for (int sides = AIR_WALL; sides <= AIR_PERIODIC; sides++) {
        struct wind wind = small_box(sides);
        struct random random = random_seeded(sides, 0);
        shake(&wind, &random, 10, 0);
        wind_run(&wind, 100);
        struct summary summary = summarise(&wind);
        assert_true(summary.fastest == 0 && summary.greatest_excess == 0);
        wind_finish(&wind);
    }
}

TEST(a_closed_or_periodic_box_keeps_its_mass)
{
    for (int sides = AIR_WALL; sides <= AIR_PERIODIC; sides += AIR_PERIODIC - AIR_WALL) {
        struct wind wind = small_box(sides);
        struct random random = random_seeded(sides, 1);
        wind.params.draught = (struct vec2){0.03F, 0.02F};
        for (int i = 0; i < 40; i++) {
            shake(&wind, &random, 10, 0.04F);
            wind_run(&wind, 25);
        }
        struct summary summary = summarise(&wind);
        assert_between(summary.fastest_up, 0.005, AIR_FASTEST);
        assert_between(summary.mean_excess, -1e-6, 1e-6);
        wind_finish(&wind);
    }
}

/* u = way cos(k . x), in half waves across the box. */
struct wave {
    int half_waves[3];
    double way[3];
};

static double wave_number(const struct wind *wind, const struct wave *wave, int axis)
{
    const int sizes[] = {wind->params.width, wind->params.height, wind->params.layers};
    return PI * wave->half_waves[axis] / sizes[axis];
}

static double wave_shape(const struct wind *wind, const struct wave *wave, int cell)
{
    const int at[] = {cell % wind->params.width, cell / wind->params.width % wind->params.height,
                      cell / (wind->params.width * wind->params.height)};
    double phase = 0;
    for (int axis = 0; axis < 3; axis++)
        phase += wave_number(wind, wave, axis) * (at[axis] + 0.5);
    return cos(phase);
}

static void start_wave(struct wind *wind, const struct wave *wave)
{
    int count = cell_count(wind);
    float *populations = alloc_zeroed((size_t)AIR_DIRECTIONS * count, sizeof *populations);
    for (int i = count; i < AIR_DIRECTIONS * count; i++) {
        const int *e = directions[i / count];
        double weight = 1.0 / (18 * (abs(e[0]) + abs(e[1]) + abs(e[2])));
        double along = e[0] * wave->way[0] + e[1] * wave->way[1] + e[2] * wave->way[2];
        populations[i] = (float)(3 * weight * 0.005 * along * wave_shape(wind, wave, i % count));
    }
    gpu_buffer_replace(&wind->populations[wind->current], BUFFER_AIR, populations,
                       sizeof *populations * AIR_DIRECTIONS * count, GL_DYNAMIC_COPY);
    free(populations);
}

static double wave_height(const struct wind *wind, const struct wave *wave)
{
    struct parcel *parcels = read_parcels(wind);
    double sum = 0;
    for (int i = 0; i < 3 * cell_count(wind); i++)
        sum += parcels[i / 3].u[i % 3] * wave->way[i % 3] * wave_shape(wind, wave, i / 3);
    free(parcels);
    return sum;
}

static double measured_viscosity(struct wind_params params, const struct wave *wave)
{
    const int steps = 150;
    struct wind wind;
    assert_true(wind_init(&wind, &params));
    start_wave(&wind, wave);
    wind_run(&wind, 50);
    double before = wave_height(&wind, wave);
    wind_run(&wind, steps);
    double k =
        hypot(hypot(wave_number(&wind, wave, 0), wave_number(&wind, wave, 1)), wave_number(&wind, wave, 2));
    double viscosity = log(before / wave_height(&wind, wave)) / (k * k * steps);
    wind_finish(&wind);
    return viscosity;
}

TEST(a_shear_wave_decays_at_the_set_viscosity_whichever_way_it_lies)
{
    static const struct {
        struct wind_params box;
        struct wave wave;
    } cases[] = {
        {{.width = 32, .height = 2, .layers = 2}, {{2, 0, 0}, {0, 1, 0}}},
        {{.width = 32, .height = 32, .layers = 2}, {{2, 2, 0}, {1, -1, 0}}},
        {{.width = 2, .height = 2, .layers = 16}, {{0, 0, 1}, {1, 0, 0}}},
        {{.width = 2, .height = 2, .layers = 16}, {{0, 0, 1}, {0, 1, 0}}},
    };
    static const float viscosities[] = {0.02F, 0.1F};
    for (size_t i = 0; i < LENGTH(cases) * LENGTH(viscosities); i++) {
        struct wind_params params = cases[i / LENGTH(viscosities)].box;
        float viscosity = viscosities[i % LENGTH(viscosities)];
        params.sides = AIR_PERIODIC;
        params.omega = wind_omega(viscosity);
        double measured = measured_viscosity(params, &cases[i / LENGTH(viscosities)].wave);
        assert_between(measured / viscosity, 0.98, 1.02);
    }
}

TEST(an_absurd_gust_stays_in_range_and_dies_away)
{
    for (int sides = AIR_WALL; sides <= AIR_PERIODIC; sides++) {
        struct wind wind = small_box(sides);
        struct random random = random_seeded(sides, 2);
        for (int i = 0; i < 20; i++) {
            shake(&wind, &random, 5 * i, 1e4F);
            wind_run(&wind, 15);
            struct summary summary = summarise(&wind);
            assert_true(summary.fastest <= AIR_FASTEST + 1e-5 && summary.greatest_excess <= 0.5 + 1e-5);
        }
        shake(&wind, &random, 0, 0);
        wind_run(&wind, 600);
        assert_between(summarise(&wind).fastest * AIR_UNIT_MM_S, 0, 1);
        wind_finish(&wind);
    }
}

/* A strip of the default sheet, 500 by 125 mm. */
static void open_strip(struct breeze *breeze, struct air_settings air)
{
    struct settings settings = small_sheet(500);
    settings.air = air;
    breeze_init(breeze, &settings, 128, 32);
}

static struct vec2 mean_wind(const struct breeze *breeze)
{
    struct vec2 sum = {0, 0};
    for (int y = 5; y < 125; y += 23) {
        for (int x = 5; x < 500; x += 20)
            sum = vec2_add(sum, breeze_at(breeze, (struct vec2){x, y}));
    }
    return vec2_scale(sum, 1.0F / (6 * 25));
}

TEST(the_draught_follows_its_settings_and_walls_stop_it)
{
    struct air_settings air = {.wind_mm_s = 200, .wind_deg = 150, .sides = EDGE_OPEN};
    struct breeze breeze;
    open_strip(&breeze, air);
    breeze_run(&breeze, 2.5F);
    assert_between(vec2_distance(mean_wind(&breeze), vec2_scale(vec2_heading(radians(150)), 200)), 0, 40);
    air_configure(breeze.air,
                  &(struct air_settings){.wind_mm_s = 50, .wind_deg = -90, .sides = EDGE_PERIODIC});
    breeze_run(&breeze, 3);
    assert_between(vec2_distance(mean_wind(&breeze), (struct vec2){0, -50}), 0, 12);
    air_configure(breeze.air, &(struct air_settings){.wind_mm_s = 50, .wind_deg = -90, .sides = EDGE_WALL});
    breeze_run(&breeze, 3);
    assert_between(vec2_length(mean_wind(&breeze)), 0, 10);
    breeze_finish(&breeze);
}

TEST(a_gust_comes_back_through_periodic_sides_only)
{
    for (enum edge_kind sides = EDGE_WALL; sides <= EDGE_PERIODIC; sides++) {
        struct breeze breeze;
        open_strip(&breeze, (struct air_settings){.sides = sides});
        breeze_swipe(&breeze, TOOL_BREATH, (struct vec2){400, 62}, (struct vec2){500, 62}, 0.2F);
        breeze_run(&breeze, 0.7F);
        float leaving = breeze_at(&breeze, (struct vec2){499, 62}).x;
        float returning = breeze_at(&breeze, (struct vec2){10, 62}).x;
        assert_between(leaving, sides == EDGE_WALL ? -300 : 400, sides == EDGE_WALL ? 300 : 800);
        assert_between(returning, sides == EDGE_PERIODIC ? 100 : -1, sides == EDGE_PERIODIC ? 800 : 1);
        breeze_finish(&breeze);
    }
}

TEST(a_moving_hand_pushes_air_aside_and_a_resting_one_gives_shelter)
{
    struct breeze breeze;
    open_strip(&breeze, (struct air_settings){.sides = EDGE_OPEN});
    breeze_swipe(&breeze, TOOL_BRUSH, (struct vec2){100, 62}, (struct vec2){300, 62}, 2);
    breeze_run(&breeze, 1);
    assert_between(breeze_at(&breeze, (struct vec2){195, 62}).x, 90, 110);
    assert_between(breeze_at(&breeze, (struct vec2){225, 62}).x, 10, 100);
    assert_between(breeze_at(&breeze, (struct vec2){217, 85}).y, 5, 100);
    assert_between(breeze_at(&breeze, (struct vec2){217, 39}).y, -100, -5);

    air_configure(breeze.air, &(struct air_settings){.wind_mm_s = 200, .sides = EDGE_OPEN});
    breeze_swipe(&breeze, TOOL_BRUSH, (struct vec2){400, 62}, (struct vec2){400, 62}, 3);
    breeze_run(&breeze, 2);
    assert_true(vec2_length(breeze_at(&breeze, (struct vec2){400, 62})) == 0);
    assert_between(breeze_at(&breeze, (struct vec2){425, 62}).x, -100, 100);
    breeze_finish(&breeze);
}

TEST(left_alone_the_air_comes_to_rest)
{
    struct breeze breeze;
    open_strip(&breeze, (struct air_settings){.sides = EDGE_PERIODIC});
    assert_true(air_is_at_rest(breeze.air));
    breeze_swipe(&breeze, TOOL_BREATH, (struct vec2){0, 62}, (struct vec2){500, 62}, 0.3F);
    breeze_run(&breeze, 1);
    assert_true(air_is_stirred(breeze.air));
    float last_mm_s = 0;
    for (int ticks = 0; !air_is_at_rest(breeze.air); ticks++) {
        assert_true(ticks < 15 * TICKS_PER_S);
        last_mm_s = vec2_length(breeze_at(&breeze, (struct vec2){250, 62}));
        breeze_tick(&breeze);
    }
    assert_between(last_mm_s, 0, 1);
    assert_true(vec2_length(mean_wind(&breeze)) == 0);
    breeze_finish(&breeze);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_air_stays_still_even_around_resting_hands),
        cmocka_unit_test(a_closed_or_periodic_box_keeps_its_mass),
        cmocka_unit_test(a_shear_wave_decays_at_the_set_viscosity_whichever_way_it_lies),
        cmocka_unit_test(an_absurd_gust_stays_in_range_and_dies_away),
        cmocka_unit_test(the_draught_follows_its_settings_and_walls_stop_it),
        cmocka_unit_test(a_gust_comes_back_through_periodic_sides_only),
        cmocka_unit_test(a_moving_hand_pushes_air_aside_and_a_resting_one_gives_shelter),
        cmocka_unit_test(left_alone_the_air_comes_to_rest),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
