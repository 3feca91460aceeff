/* What the air does to the sheet. */
#include <stdlib.h>
#include <string.h>

#include "breeze.h"
#include "render/presenter.h"
#include "util/alloc.h"

static const struct per_ink black = {0.8F, 1};

static struct settings calm_sheet(float width_mm)
{
    struct settings settings = small_sheet(width_mm);
    settings.air.wind_mm_s = 0;
    return settings;
}

/* In quanta of a pixel, of which there must be four to a cell. */
struct stock {
    int64_t water, dense, light, stain;
};

static struct stock take_stock(const struct sheet *sheet)
{
    const struct gpu_texture *stain = &sheet->touch.stain;
    struct cell cells = cells_total(&sheet->lattice);
    struct stock stock = {llround(4 * WATER_QUANTA * (cells.rho + cells.surface)),
                          llround(4 * INK_QUANTA * (cells.dense + cells.fixed_dense)),
                          llround(4 * INK_QUANTA * (cells.light + cells.fixed_light)), 0};
    uint32_t(*texels)[4] = alloc_zeroed((size_t)stain->width * stain->height, sizeof *texels);
    gpu_texture_read(stain, texels);
    for (int i = 0; i < stain->width * stain->height; i++) {
        stock.dense += texels[i][0] & 0xffff;
        stock.light += texels[i][0] >> 16;
        stock.stain += texels[i][0] != 0;
    }
    free(texels);
    return stock;
}

static struct vec2 anywhere(struct random *random, struct vec2 sheet_mm)
{
    return (struct vec2){random_between(random, 0, sheet_mm.x), random_between(random, 0, sheet_mm.y)};
}

/* A pool, and a gust across it that may leave the sheet. */
static void blow_a_pool(struct breeze *breeze, struct random *random)
{
    struct vec2 at_mm = anywhere(random, breeze->desk.sheet->model.sheet_mm);
    struct vec2 way = vec2_heading(random_between(random, -PI, PI));
    float radius_mm = random_between(random, 6, 12);
    desk_drop(&breeze->desk, at_mm, radius_mm, 2, (struct per_ink){random_between(random, 0, 0.5F), 0.3F});
    breeze_swipe(breeze, TOOL_BREATH, vec2_along(at_mm, way, -10), vec2_along(at_mm, way, 60), 0.3F);
}

TEST(blowing_keeps_every_quantum_of_water_and_ink)
{
    static const struct {
        float width_mm;
        int columns, rows;
    } sheets[] = {{150, 128, 48}, {400, 128, 48}, {55, 384, 100}, {100, 171, 61}, {60, 20, 70}};
    for (uint32_t seed = 0; seed < LENGTH(sheets); seed++) {
        struct random random = random_seeded(seed, 0);
        struct settings settings = calm_sheet(sheets[seed].width_mm);
        settings.paper.kind = seed % 4;
        settings.sim.lattice_width = sheets[seed].columns;
        struct breeze breeze;
        breeze_init(&breeze, &settings, 2 * sheets[seed].columns, 2 * sheets[seed].rows);
        struct sheet *sheet = breeze.desk.sheet;
        sheet->lattice.step.evaporation = sheet->lattice.step.rim_evaporation = 0;
        for (int i = 0; i < 3; i++)
            blow_a_pool(&breeze, &random);
        sheet_lay_dabs(sheet);
        struct stock before = take_stock(sheet);
        do
            breeze_tick(&breeze);
        while (air_is_stirred(breeze.air));
        struct stock after = take_stock(sheet);
        assert_between(after.stain - before.stain, 20, 1e5);
        assert_int_equal(after.water, before.water);
        assert_int_equal(after.dense, before.dense);
        assert_int_equal(after.light, before.light);
        breeze_finish(&breeze);
    }
}

static void assert_same_sheet(struct desk *a, struct desk *b)
{
    assert_true(textures_match(lattice_flow(&a->sheet->lattice), lattice_flow(&b->sheet->lattice)));
    assert_true(textures_match(&a->sheet->lattice.fixed_ink, &b->sheet->lattice.fixed_ink));
    desk_look(a);
    desk_look(b);
    assert_memory_equal(a->rgba, b->rgba, (size_t)a->canvas.width * a->canvas.height * 4);
}

/* Returns the share of tiles that were skipped. */
static double check_tiles(uint32_t seed)
{
    const int ticks = 130;
    struct settings settings = small_sheet(360);
    settings.paper.drying_s = 3;
    settings.paper.edges_x = settings.paper.edges_y = settings.air.sides = seed % 3;
    settings.sim.lattice_width = 150 + 47 * (int)seed;
    settings.sim.tau = seed == 1 ? 0.8F : 1;
    struct breeze breezes[2];
    for (int i = 0; i < 2; i++) {
        struct random random = random_seeded(seed, 1);
        breeze_init(&breezes[i], &settings, 421, 83);
        blow_a_pool(&breezes[i], &random);
    }
    const struct tile_set *stepped = &breezes[0].desk.sheet->wet.active.cells;
    double skipped = 0;
    for (int tick = 0; tick < ticks; tick++) {
        wet_tiles_add(&breezes[1].desk.sheet->wet, (struct box){0, 0, stepped->width, stepped->height});
        breeze_tick(&breezes[0]);
        breeze_tick(&breezes[1]);
        skipped += (1 - tile_set_share(stepped)) / ticks;
        if (tick % 13 == 12)
            assert_same_sheet(&breezes[0].desk, &breezes[1].desk);
    }
    assert_true(take_stock(breezes[0].desk.sheet).stain > 20);
    breeze_finish(&breezes[0]);
    breeze_finish(&breezes[1]);
    return skipped;
}

TEST(visiting_only_wet_tiles_gives_the_same_bits_under_a_gust)
{
    for (uint32_t seed = 0; seed < 3; seed++)
        assert_between(check_tiles(seed), 0.3, 1);
}

/* The inked stretches along a line down the sheet. */
struct crossing {
    int runs;
    float widest_mm;
};

static struct crossing cross(const struct desk *desk, float x_mm)
{
    float pixel_mm = desk->sheet->model.pixel_mm.x;
    struct crossing crossing = {0};
    int inked = 0;
    for (int y = 0; y < desk->canvas.height; y++) {
        inked = desk->rgba[4 * (y * desk->canvas.width + (int)(x_mm / pixel_mm)) + 1] < 190 ? inked + 1 : 0;
        crossing.runs += inked == 1;
        crossing.widest_mm = fmaxf(crossing.widest_mm, inked * pixel_mm);
    }
    return crossing;
}

TEST(a_gust_blows_a_pool_downwind_into_thin_runs_that_fork)
{
    struct settings settings = calm_sheet(240);
    struct breeze breeze;
    breeze_init(&breeze, &settings, 720, 270);
    desk_drop(&breeze.desk, (struct vec2){45, 45}, 10, 2.5F, black);
    breeze_run(&breeze, 1);
    breeze_swipe(&breeze, TOOL_BREATH, (struct vec2){20, 45}, (struct vec2){220, 45}, 0.7F);
    breeze_run(&breeze, 3.5F);
    desk_look(&breeze.desk);
    int most_runs = 0;
    for (int x_mm = 75; x_mm < 200; x_mm++) {
        int runs = cross(&breeze.desk, x_mm).runs;
        most_runs = runs > most_runs ? runs : most_runs;
    }
    assert_int_equal(cross(&breeze.desk, 22).runs, 0);
    assert_between(most_runs, 3, 30);
    assert_between(cross(&breeze.desk, 90).widest_mm, 0.3, 8);
    breeze_finish(&breeze);
}

TEST(one_long_gust_blows_every_small_pool_in_its_way)
{
    struct settings settings = calm_sheet(500);
    settings.paper.kind = PAPER_HALF_SIZED;
    struct breeze breeze;
    breeze_init(&breeze, &settings, 1000, 100);
    for (int x_mm = 30; x_mm < 480; x_mm += 60)
        desk_drop(&breeze.desk, (struct vec2){x_mm, 25}, 5, 2, black);
    breeze_swipe(&breeze, TOOL_BREATH, (struct vec2){0, 25}, (struct vec2){500, 25}, 0.8F);
    breeze_run(&breeze, 2);
    desk_look(&breeze.desk);
    for (int x_mm = 30; x_mm < 480; x_mm += 60)
        assert_true(cross(&breeze.desk, x_mm + 12).runs > 0);
    breeze_finish(&breeze);
}

static double water_around(const struct sheet *sheet, int x, int y)
{
    struct cells cells = cells_read(&sheet->lattice);
    double water = cell_at(&cells, x, y)->rho + cell_at(&cells, x, y)->surface;
    free(cells.at);
    return water;
}

TEST(paper_dries_faster_in_the_draught_than_in_the_shelter_of_a_hand)
{
    struct settings settings = small_sheet(400);
    settings.air.wind_mm_s = 300;
    settings.paper.drying_s = 20;
    settings.sim.lattice_width = 100;
    struct breeze breeze;
    breeze_init(&breeze, &settings, 200, 50);
    desk_drop(&breeze.desk, (struct vec2){200, 50}, 300, 1, black);
    breeze_swipe(&breeze, TOOL_BRUSH, (struct vec2){100, 50}, (struct vec2){100, 50}, 5);
    breeze_run(&breeze, 3);
    double still_air_dries = 3.0 / 20;
    assert_between((1 - water_around(breeze.desk.sheet, 25, 12)) / still_air_dries, 0.95, 1.3);
    assert_between((1 - water_around(breeze.desk.sheet, 75, 12)) / still_air_dries, 1.7, 3);
    breeze_finish(&breeze);
}

TEST(a_dry_sheet_does_no_ink_work_in_any_wind)
{
    struct settings settings = small_sheet(300);
    settings.paper.drying_s = 1;
    struct breeze breeze;
    breeze_init(&breeze, &settings, 300, 60);
    struct sheet *sheet = breeze.desk.sheet;
    desk_drop(&breeze.desk, (struct vec2){50, 30}, 10, 0.5F, black);
    breeze_run(&breeze, 1.5F);
    desk_look(&breeze.desk);
    breeze_swipe(&breeze, TOOL_BREATH, (struct vec2){20, 30}, (struct vec2){280, 30}, 0.5F);
    for (int tick = 0; tick < 30; tick++) {
        breeze_tick(&breeze);
        assert_true(sheet_is_dry(sheet) && !sheet->bled.has_any && !sheet->touched.has_any);
    }
    assert_between(breeze_at(&breeze, (struct vec2){50, 30}).x, 300, 800);
    breeze_finish(&breeze);
}

TEST(clearing_takes_the_ink_in_flight_too)
{
    struct settings settings = calm_sheet(200);
    struct breeze breeze;
    breeze_init(&breeze, &settings, 400, 100);
    desk_drop(&breeze.desk, (struct vec2){30, 25}, 10, 2.5F, black);
    breeze_swipe(&breeze, TOOL_BREATH, (struct vec2){10, 25}, (struct vec2){190, 25}, 0.3F);
    breeze_run(&breeze, 0.7F);
    assert_true(take_stock(breeze.desk.sheet).stain > 0);
    sheet_clear(breeze.desk.sheet);
    air_clear(breeze.air);
    desk_drop(&breeze.desk, (struct vec2){150, 25}, 5, 0.1F, (struct per_ink){0, 0});
    breeze_run(&breeze, 1);
    struct stock stock = take_stock(breeze.desk.sheet);
    assert_int_equal(stock.dense + stock.light, 0);
    breeze_finish(&breeze);
}

/* How far the light at that column swings through one breath. */
static double swing(struct desk *desk, struct presenter *presenter, float x_mm)
{
    double least = INFINITY;
    double most = -INFINITY;
    for (int64_t second = 0; second < 9; second++) {
        presenter_draw(presenter, engine_picture(desk->engine), &desk->output, second * NS_PER_S);
        gpu_canvas_read(&desk->canvas, desk->rgba);
        double depth = desk_depth(desk, (struct vec2){x_mm - 10, 40}, (struct vec2){x_mm + 10, 60});
        least = fmin(least, depth);
        most = fmax(most, depth);
    }
    return most - least;
}

TEST(the_sheet_breathes_deeper_only_where_the_air_passes)
{
    struct settings settings = calm_sheet(400);
    struct breeze breeze;
    breeze_init(&breeze, &settings, 240, 60);
    struct presenter calm;
    struct presenter windy;
    assert_true(presenter_init(&calm, 1) && presenter_init(&windy, 1));
    assert_true(presenter_feel_wind(&windy, air_surface(breeze.air)));
    breeze_swipe(&breeze, TOOL_BREATH, (struct vec2){250, 50}, (struct vec2){390, 50}, 0.2F);
    breeze_run(&breeze, 0.5F);
    desk_look(&breeze.desk);
    breeze.desk.output.breathes = true;
    assert_between(swing(&breeze.desk, &windy, 330) / swing(&breeze.desk, &calm, 330), 1.8, 2.8);
    assert_between(swing(&breeze.desk, &windy, 30) / swing(&breeze.desk, &calm, 30), 0.9, 1.1);
    presenter_finish(&calm);
    presenter_finish(&windy);
    breeze_finish(&breeze);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blowing_keeps_every_quantum_of_water_and_ink),
        cmocka_unit_test(visiting_only_wet_tiles_gives_the_same_bits_under_a_gust),
        cmocka_unit_test(a_gust_blows_a_pool_downwind_into_thin_runs_that_fork),
        cmocka_unit_test(one_long_gust_blows_every_small_pool_in_its_way),
        cmocka_unit_test(paper_dries_faster_in_the_draught_than_in_the_shelter_of_a_hand),
        cmocka_unit_test(the_sheet_breathes_deeper_only_where_the_air_passes),
        cmocka_unit_test(a_dry_sheet_does_no_ink_work_in_any_wind),
        cmocka_unit_test(clearing_takes_the_ink_in_flight_too),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
