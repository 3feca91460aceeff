/* The solver against results that are known exactly, or published. */
#include <stdlib.h>

#include "desk.h"

static struct lattice_spec wrapped(int width, int height, float tau)
{
    return (struct lattice_spec){width, height, EDGE_PERIODIC, EDGE_PERIODIC, .step.omega = 1 / tau};
}

static struct cells soaked(const struct plain *plain)
{
    struct cells cells = cells_read(&plain->lattice);
    for (int i = 0; i < cells.width * cells.height; i++)
        cells.at[i].rho = 1;
    return cells;
}

static void check_conservation(float tau, enum edge_kind edges)
{
    struct settings settings = small_sheet(50);
    settings.sim.tau = tau;
    settings.paper.edges_x = settings.paper.edges_y = edges;
    settings.paper.tilt_x_deg = edges == EDGE_PERIODIC ? 20 : 0;
    struct desk desk;
    desk_init(&desk, &settings, 198, 118);
    struct lattice *lattice = &desk.sheet->lattice;
    lattice->step.evaporation = lattice->step.rim_evaporation = 0;
    struct random random = random_seeded(1, 0);
    desk_scribble(&desk, &random, 2);
    desk_run(&desk, 2.1F);

    struct cell before = cells_total(lattice);
    desk_run(&desk, 10000.0F / (TICKS_PER_S * desk.sheet->model.steps_per_tick));
    struct cell after = cells_total(lattice);
    /* Whole quanta lose nothing. An amount that went negative would be cut off or wrap, and change its total.
     */
    assert_true(before.rho > 100 && before.dense > 10 && before.light > 10);
    assert_true(after.fixed_dense > 2 * before.fixed_dense);
    assert_between((after.rho + after.surface) / (before.rho + before.surface), 1, 1);
    assert_between((after.dense + after.fixed_dense) / (before.dense + before.fixed_dense), 1, 1);
    assert_between((after.light + after.fixed_light) / (before.light + before.fixed_light), 1, 1);
    desk_finish(&desk);
}

TEST(water_and_ink_are_conserved_over_ten_thousand_steps)
{
    check_conservation(1, EDGE_WALL);
    check_conservation(0.6F, EDGE_PERIODIC);
}

TEST(a_dry_sheet_never_changes_even_if_stepped)
{
    struct settings settings = small_sheet(50);
    settings.paper.drying_s = 2;
    settings.paper.tilt_y_deg = 30;
    struct desk desk;
    desk_init(&desk, &settings, 198, 118);
    struct random random = random_seeded(2, 0);
    desk_scribble(&desk, &random, 2);
    desk_dry(&desk);
    struct cells before = cells_read(&desk.sheet->lattice);
    assert_true(cells_total(&desk.sheet->lattice).fixed_dense > 10);
    for (int tick = 0; tick < 100; tick++) {
        wet_tiles_add(&desk.sheet->wet, (struct box){0, 0, before.width, before.height});
        sheet_tick(desk.sheet, tick);
    }
    struct cells after = cells_read(&desk.sheet->lattice);
    for (int i = 0; i < before.width * before.height; i++) {
        assert_true(after.at[i].rho + after.at[i].surface + after.at[i].dense + after.at[i].light == 0);
        assert_true(after.at[i].fixed_dense == before.at[i].fixed_dense);
        assert_true(after.at[i].fixed_light == before.at[i].fixed_light);
    }
    free(before.at);
    free(after.at);
    desk_finish(&desk);
}

static double ripple_height(const struct plain *plain)
{
    struct cells cells = cells_read(&plain->lattice);
    double sum = 0;
    for (int x = 0; x < cells.width; x++)
        sum += cell_at(&cells, x, 0)->rho * sin(2 * M_PI * x / cells.width);
    free(cells.at);
    return sum;
}

static void check_spreading(double kappa, float tau)
{
    enum { WIDTH = 128 };
    struct plain plain;
    plain_init(&plain, wrapped(WIDTH, 4, tau), (uint16_t)((1 - kappa) * PASS_QUANTA));
    struct cells cells = soaked(&plain);
    for (int i = 0; i < WIDTH * cells.height; i++)
        cells.at[i].rho = 0.8 + 0.4 * sin(2 * M_PI * i / WIDTH);
    cells_write(&plain.lattice, &cells);
    free(cells.at);

    double expected = (1 - kappa) / (6 * kappa);
    double k_squared = pow(2 * M_PI / WIDTH, 2);
    int ticks = (int)(0.5 / (expected * k_squared) / 2);
    plain_run(&plain, 20, 2);
    double before = ripple_height(&plain);
    plain_run(&plain, ticks, 2);
    double diffusion = log(before / ripple_height(&plain)) / (k_squared * 2 * ticks);
    assert_between(diffusion / expected, 0.97, 1.03);
    plain_finish(&plain);
}

TEST(wet_paper_spreads_water_at_the_derived_rate_for_any_tau)
{
    static const float taus[] = {0.6F, 1, 1.7F};
    for (size_t i = 0; i < LENGTH(taus); i++) {
        for (int quarters = 1; quarters <= 3; quarters++)
            check_spreading(quarters / 4.0, taus[i]);
    }
}

static double kinetic_energy(const struct plain *plain)
{
    struct cells cells = cells_read(&plain->lattice);
    double sum = 0;
    for (int i = 0; i < cells.width * cells.height; i++)
        sum += pow(cells.at[i].momentum_x, 2) + pow(cells.at[i].momentum_y, 2);
    free(cells.at);
    return sum;
}

static void check_vortex_decay(float tau)
{
    enum { SIZE = 64 };
    const double k = 2 * M_PI / SIZE;
    const double speed = 0.05;
    struct plain plain;
    plain_init(&plain, wrapped(SIZE, SIZE, tau), PASS_QUANTA);
    struct cells cells = soaked(&plain);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            *cell_at(&cells, x, y) =
                (struct cell){.rho = 1 - 0.75 * speed * speed * (cos(2 * k * x) + cos(2 * k * y)),
                              .momentum_x = -speed * cos(k * x) * sin(k * y),
                              .momentum_y = speed * sin(k * x) * cos(k * y)};
        }
    }
    cells_write(&plain.lattice, &cells);
    free(cells.at);

    double expected = (tau - 0.5) / 3;
    int ticks = (int)(1.5 / (4 * expected * k * k) / 2);
    plain_run(&plain, 10, 2);
    double before = kinetic_energy(&plain);
    plain_run(&plain, ticks, 2);
    double viscosity = log(before / kinetic_energy(&plain)) / (4 * k * k * 2 * ticks);
    assert_between(viscosity / expected, 0.98, 1.02);
    plain_finish(&plain);
}

TEST(a_taylor_green_vortex_decays_at_the_set_viscosity)
{
    check_vortex_decay(0.6F);
    check_vortex_decay(1);
    check_vortex_decay(1.4F);
}

static void check_channel(float tau)
{
    enum { HEIGHT = 24 };
    const double peak = 0.08;
    struct lattice_spec spec = wrapped(4, HEIGHT, tau);
    spec.edges_y = EDGE_WALL;
    spec.step.force.x = (float)(8 * (tau - 0.5) / 3 * peak / (HEIGHT * HEIGHT));
    struct plain plain;
    plain_init(&plain, spec, PASS_QUANTA);
    struct cells cells = soaked(&plain);
    cells_write(&plain.lattice, &cells);
    free(cells.at);
    plain_run(&plain, 1500, 4);

    cells = cells_read(&plain.lattice);
    double worst = 0;
    for (int y = 0; y < HEIGHT; y++) {
        double across = (y + 0.5) / HEIGHT;
        double speed = cell_at(&cells, 0, y)->momentum_x - spec.step.force.x / 2;
        worst = fmax(worst, fabs(speed / peak - 4 * across * (1 - across)));
    }
    assert_between(worst, 0, 0.02);
    free(cells.at);
    plain_finish(&plain);
}

TEST(a_body_force_gives_poiseuille_flow_between_walls)
{
    check_channel(0.75F);
    check_channel(1);
}

/* Ghia, Ghia and Shin (1982), J. Comput. Phys. 48, 387-411, tables I and II. NAN is a known misprint. */
static const struct {
    double y, u[2], x, v[2];
} ghia[] = {
    {0.0547, {-0.03717, -0.08186}, 0.0625, {0.09233, 0.18360}},
    {0.0625, {-0.04192, -0.09266}, 0.0703, {0.10091, 0.19713}},
    {0.0703, {-0.04775, -0.10338}, 0.0781, {0.10890, 0.20920}},
    {0.1016, {-0.06434, -0.14612}, 0.0938, {0.12317, 0.22965}},
    {0.1719, {-0.10150, -0.24299}, 0.1563, {0.16077, 0.28124}},
    {0.2813, {-0.15662, -0.32726}, 0.2266, {0.17507, 0.30203}},
    {0.4531, {-0.21090, -0.17119}, 0.2344, {0.17527, 0.30174}},
    {0.5000, {-0.20581, -0.11477}, 0.5000, {0.05454, 0.05186}},
    {0.6172, {-0.13641, 0.02135}, 0.8047, {-0.24533, -0.38598}},
    {0.7344, {0.00332, 0.16256}, 0.8594, {-0.22445, -0.44993}},
    {0.8516, {0.23151, 0.29093}, 0.9063, {-0.16914, NAN}},
    {0.9531, {0.68717, 0.55892}, 0.9453, {-0.10313, -0.22847}},
    {0.9609, {0.73722, 0.61756}, 0.9531, {-0.08864, -0.19254}},
    {0.9688, {0.78871, 0.68439}, 0.9609, {-0.07391, -0.15663}},
    {0.9766, {0.84123, 0.75837}, 0.9688, {-0.05906, -0.12146}},
};

/* In the paper's frame, where y runs up to the lid. */
static struct vec2 cavity_velocity(const struct cells *cells, double x, double y)
{
    struct vec2 at = {(float)(x * cells->width - 0.5), (float)((1 - y) * cells->height - 0.5)};
    struct vec2 sum = {0, 0};
    for (int corner = 0; corner < 4; corner++) {
        int column = (int)at.x + corner % 2;
        int row = (int)at.y + corner / 2;
        const struct cell *cell = cell_at(cells, column, row);
        sum = vec2_along(sum, (struct vec2){(float)cell->momentum_x, (float)-cell->momentum_y},
                         (1 - fabsf(at.x - column)) * (1 - fabsf(at.y - row)));
    }
    return sum;
}

static void check_cavity(int column, float reynolds, int size, int steps)
{
    const float lid_speed = 0.1F;
    float tau = 0.5F + 3 * lid_speed * size / reynolds;
    struct plain plain;
    plain_init(&plain, (struct lattice_spec){size, size, .step = {.omega = 1 / tau, .lid_speed = lid_speed}},
               PASS_QUANTA);
    struct cells cells = soaked(&plain);
    cells_write(&plain.lattice, &cells);
    free(cells.at);
    plain_run(&plain, steps / 100, 100);

    cells = cells_read(&plain.lattice);
    double worst = 0;
    for (size_t i = 0; i < LENGTH(ghia); i++) {
        worst = fmax(worst, fabs(cavity_velocity(&cells, 0.5, ghia[i].y).x / lid_speed - ghia[i].u[column]));
        worst = fmax(worst, fabs(cavity_velocity(&cells, ghia[i].x, 0.5).y / lid_speed - ghia[i].v[column]));
    }
    assert_between(worst, 0, 0.015);
    free(cells.at);
    plain_finish(&plain);
}

TEST(a_driven_cavity_matches_ghia)
{
    check_cavity(0, 100, 64, 10000);
    check_cavity(1, 400, 96, 28000);
}

struct edge_result {
    double kept, across;
};

static struct edge_result drop_at_left_edge(enum edge_kind edges)
{
    struct settings settings = small_sheet(50);
    settings.paper.edges_x = edges;
    struct desk desk;
    desk_init(&desk, &settings, 198, 118);
    struct lattice *lattice = &desk.sheet->lattice;
    lattice->step.evaporation = 0;
    desk_drop(&desk, (struct vec2){2, 15}, 5, 2, (struct per_ink){0.5F, 0.5F});
    sheet_lay_dabs(desk.sheet);
    double poured = cells_total(lattice).surface;
    desk_run(&desk, 10);
    struct cell total = cells_total(lattice);
    struct cells cells = cells_read(lattice);
    struct edge_result result = {(total.rho + total.surface) / poured,
                                 cell_at(&cells, cells.width - 2, 30)->rho};
    free(cells.at);
    desk_finish(&desk);
    return result;
}

TEST(edges_hold_drain_or_wrap)
{
    struct edge_result wall = drop_at_left_edge(EDGE_WALL);
    assert_true(wall.kept == 1 && wall.across == 0);
    struct edge_result open = drop_at_left_edge(EDGE_OPEN);
    assert_true(open.kept < 0.5 && open.across == 0);
    struct edge_result periodic = drop_at_left_edge(EDGE_PERIODIC);
    assert_true(periodic.kept == 1 && periodic.across > 0.3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_and_ink_are_conserved_over_ten_thousand_steps),
        cmocka_unit_test(a_dry_sheet_never_changes_even_if_stepped),
        cmocka_unit_test(wet_paper_spreads_water_at_the_derived_rate_for_any_tau),
        cmocka_unit_test(a_taylor_green_vortex_decays_at_the_set_viscosity),
        cmocka_unit_test(a_body_force_gives_poiseuille_flow_between_walls),
        cmocka_unit_test(a_driven_cavity_matches_ghia),
        cmocka_unit_test(edges_hold_drain_or_wrap),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
