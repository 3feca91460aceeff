/* How water and ink spread into dry paper, against what is measured on real paper. */
#include <stdlib.h>

#include "desk.h"

/* Least squares, on logarithms. */
static double power_law(const double *x, const double *y, int count)
{
    double sx = 0, sy = 0, sxx = 0, sxy = 0;
    for (int i = 0; i < count; i++) {
        sx += log(x[i]);
        sy += log(y[i]);
        sxx += log(x[i]) * log(x[i]);
        sxy += log(x[i]) * log(y[i]);
    }
    return (count * sxy - sx * sy) / (count * sxx - sx * sx);
}

static const float trough_mm = 3;

/* The top edge stands in water. */
static void feed(struct desk *desk, double until_s)
{
    const struct model *model = &desk->sheet->model;
    while (seconds_of(desk->time_ns) < until_s) {
        for (int i = 0; i < model->sheet_mm.x; i += 2)
            desk_drop(desk, (struct vec2){i, 0}, trough_mm, 2, (struct per_ink){0, 0});
        desk_run(desk, 0.1F);
    }
}

/* For each column, the wet length beyond the trough. The caller frees it. */
static double *front_mm(const struct desk *desk)
{
    struct cells cells = cells_read(&desk->sheet->lattice);
    const struct model *model = &desk->sheet->model;
    double *front = calloc(cells.width, sizeof *front);
    for (int y = 0; y < cells.height; y++) {
        for (int x = 0; x < cells.width; x++) {
            double filled = fmin(cell_at(&cells, x, y)->rho / model->pin, 1);
            front[x] += filled * model->cell_mm.y - trough_mm / cells.height;
        }
    }
    free(cells.at);
    return front;
}

TEST(a_fed_front_follows_washburn_at_the_speed_of_raw_xuan)
{
    static const double times_s[] = {4, 8, 15, 30, 60};
    struct settings settings = small_sheet(50);
    settings.paper.drying_s = 3600;
    struct desk desk;
    desk_init(&desk, &settings, 192, 230);
    int width = desk.sheet->model.width;
    double distances_mm[LENGTH(times_s)] = {0};
    for (size_t i = 0; i < LENGTH(times_s); i++) {
        feed(&desk, times_s[i]);
        double *front = front_mm(&desk);
        for (int x = 0; x < width; x++)
            distances_mm[i] += front[x] / width;
        free(front);
    }
    assert_between(power_law(times_s, distances_mm, LENGTH(times_s)), 0.45, 0.55);
    assert_between(pow(distances_mm[LENGTH(times_s) - 1], 2) / 60, 5, 44);
    desk_finish(&desk);
}

TEST(a_fed_front_is_as_rough_as_on_real_paper)
{
    static const double lags[] = {2, 3, 4, 6, 8, 12};
    struct settings settings = small_sheet(300);
    struct desk desk;
    desk_init(&desk, &settings, 1152, 128);
    feed(&desk, 25);
    double *front = front_mm(&desk);
    int width = desk.sheet->model.width;
    double steps_mm[LENGTH(lags)] = {0};
    for (size_t i = 0; i < LENGTH(lags); i++) {
        for (int x = 0; x + lags[i] < width; x++)
            steps_mm[i] += pow(front[x + (int)lags[i]] - front[x], 2) / (width - lags[i]);
        steps_mm[i] = sqrt(steps_mm[i]);
    }
    assert_between(power_law(lags, steps_mm, LENGTH(lags)), 0.4, 0.8);
    free(front);
    desk_finish(&desk);
}

/* The radius of a blot at the centre, from its area within 11 degrees of the axes or of the diagonals. */
static double radius_towards(const struct cells *cells, double angle)
{
    double area = 0;
    for (int y = 0; y < cells->height; y++) {
        for (int x = 0; x < cells->width; x++) {
            double bearing = atan2(y + 0.5 - cells->height / 2.0, x + 0.5 - cells->width / 2.0);
            if (cell_at(cells, x, y)->rho > 0.2)
                area += fmax(0, 1 - fabs(remainder(bearing - angle, M_PI / 2)) / (M_PI / 16));
        }
    }
    return sqrt(area * 8 / M_PI);
}

TEST(a_blot_on_uniform_paper_is_round)
{
    enum { SIZE = 128 };
    struct settings settings = small_sheet(SIZE * 0.52F);
    struct model model;
    model_init(&model, &settings, 2 * SIZE, 2 * SIZE);
    struct plain plain;
    plain_init(&plain, (struct lattice_spec){SIZE, SIZE, .step = model.step}, model_pore(&model, 1, 1));
    struct cells cells = cells_read(&plain.lattice);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++)
            cell_at(&cells, x, y)->surface = 5 * clampf(18 - hypotf(x - 63.5F, y - 63.5F), 0, 1);
    }
    cells_write(&plain.lattice, &cells);
    free(cells.at);
    for (int i = 0; i < 3; i++) {
        plain_run(&plain, 5 * TICKS_PER_S, model.steps_per_tick);
        cells = cells_read(&plain.lattice);
        assert_between(radius_towards(&cells, 0), 25, 60);
        assert_between(radius_towards(&cells, 0) / radius_towards(&cells, M_PI / 4), 0.97, 1.03);
        free(cells.at);
    }
    plain_finish(&plain);
}

/* Radii are those of discs with the same area. */
struct blot {
    double water_mm, light_mm, dense_mm;
    double axis_ratio;
    struct vec2 centre_mm;
};

static struct blot measure_blot(const struct desk *desk, double ink_trace)
{
    struct cells cells = cells_read(&desk->sheet->lattice);
    struct vec2 cell_mm = desk->sheet->model.cell_mm;
    double n = 0, light = 0, dense = 0, sx = 0, sy = 0, sxx = 0, syy = 0, sxy = 0;
    for (int y = 0; y < cells.height; y++) {
        for (int x = 0; x < cells.width; x++) {
            const struct cell *cell = cell_at(&cells, x, y);
            light += cell->light + cell->fixed_light > ink_trace;
            dense += cell->dense + cell->fixed_dense > ink_trace;
            double wet = cell->rho + cell->surface > 0.05;
            n += wet;
            sx += wet * x, sy += wet * y, sxx += wet * x * x, syy += wet * y * y, sxy += wet * x * y;
        }
    }
    free(cells.at);
    double xx = sxx - sx * sx / n, yy = syy - sy * sy / n, split = hypot(xx - yy, 2 * (sxy - sx * sy / n));
    double area = cell_mm.x * cell_mm.y / M_PI;
    return (struct blot){sqrt(n * area),
                         sqrt(light * area),
                         sqrt(dense * area),
                         sqrt((xx + yy + split) / (xx + yy - split)),
                         {(float)(sx / n + 0.5) * cell_mm.x, (float)(sy / n + 0.5) * cell_mm.y}};
}

static struct blot blot_on(struct settings settings)
{
    struct desk desk;
    desk_init(&desk, &settings, 256, 256);
    desk_drop(&desk, (struct vec2){32, 32}, 8, 3, (struct per_ink){0.6F, 0.6F});
    desk_run(&desk, 14);
    struct blot blot = measure_blot(&desk, 0.04);
    desk_finish(&desk);
    return blot;
}

TEST(a_blot_on_real_paper_is_nearly_round)
{
    struct settings settings = small_sheet(64);
    for (settings.paper.seed = 1; settings.paper.seed <= 4; settings.paper.seed++)
        assert_between(blot_on(settings).axis_ratio, 1, 1.15);
}

TEST(water_outruns_light_ink_and_light_outruns_dense)
{
    struct blot blot = blot_on(small_sheet(64));
    assert_between(blot.water_mm - blot.light_mm, 0.2, 4);
    assert_between(blot.light_mm - blot.dense_mm, 0.2, 4);
}

TEST(sizing_holds_water_back)
{
    struct settings settings = small_sheet(64);
    double raw_mm = blot_on(settings).water_mm;
    settings.paper.kind = PAPER_HALF_SIZED;
    double half_sized_mm = blot_on(settings).water_mm;
    settings.paper.kind = PAPER_SIZED;
    double sized_mm = blot_on(settings).water_mm;
    assert_between(raw_mm - half_sized_mm, 1, 10);
    assert_between(half_sized_mm - sized_mm, 1, 10);
    assert_between(sized_mm, 7.5, 9);
}

TEST(a_blot_is_the_same_size_on_any_lattice)
{
    struct settings settings = small_sheet(64);
    struct blot blots[3];
    for (int i = 0; i < 3; i++) {
        settings.sim.lattice_width = 60 << i;
        blots[i] = blot_on(settings);
    }
    for (int i = 0; i < 2; i++) {
        assert_between(blots[i].water_mm / blots[i + 1].water_mm, 0.9, 1.1);
        assert_between(blots[i].dense_mm / blots[i + 1].dense_mm, 0.9, 1.1);
    }
}

TEST(water_runs_down_a_tilted_table)
{
    struct settings settings = small_sheet(64);
    struct vec2 level_mm = blot_on(settings).centre_mm;
    settings.paper.tilt_x_deg = -30;
    settings.paper.tilt_y_deg = 30;
    struct vec2 run_mm = vec2_sub(blot_on(settings).centre_mm, level_mm);
    assert_between(run_mm.x, -20, -2);
    assert_between(run_mm.y, 2, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fed_front_follows_washburn_at_the_speed_of_raw_xuan),
        cmocka_unit_test(a_fed_front_is_as_rough_as_on_real_paper),
        cmocka_unit_test(a_blot_on_uniform_paper_is_round),
        cmocka_unit_test(a_blot_on_real_paper_is_nearly_round),
        cmocka_unit_test(water_outruns_light_ink_and_light_outruns_dense),
        cmocka_unit_test(sizing_holds_water_back),
        cmocka_unit_test(a_blot_is_the_same_size_on_any_lattice),
        cmocka_unit_test(water_runs_down_a_tilted_table),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
