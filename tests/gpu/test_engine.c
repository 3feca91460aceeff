/* The short cuts must change nothing, and no input may break the sheet. */
#include <stdlib.h>
#include <string.h>

#include "desk.h"

static struct settings any_small_settings(struct random *random)
{
    struct settings settings = random_settings(random);
    settings.sim.lattice_width = 40 + random_below(random, 90);
    settings.sim.tau = random_below(random, 2) ? 1 : settings.sim.tau;
    settings.paper.width_mm = settings.sim.lattice_width * random_between(random, 0.4F, 2);
    settings.debug.view = VIEW_PICTURE;
    settings.exhibit.mode = MODE_PAPER;
    settings.air.moves = TOGGLE_OFF;
    settings.seal = (struct seal_settings){0};
    return settings;
}

static bool frames_match(struct desk *a, struct desk *b)
{
    desk_look(a);
    desk_look(b);
    return memcmp(a->rgba, b->rgba, (size_t)a->canvas.width * a->canvas.height * 4) == 0;
}

static void assert_same_sheet(struct desk *a, struct desk *b)
{
    assert_true(textures_match(lattice_flow(&a->sheet->lattice), lattice_flow(&b->sheet->lattice)));
    assert_true(textures_match(&a->sheet->lattice.fixed_ink, &b->sheet->lattice.fixed_ink));
    assert_true(frames_match(a, b));
}

static void scribble_on_both(struct desk *desks, struct random *random, float duration_s)
{
    struct random copy = *random;
    desk_scribble(&desks[0], &copy, duration_s);
    desk_scribble(&desks[1], random, duration_s);
}

/* Returns the share of tiles that were skipped while some were not. */
static double check_tiles(uint32_t seed)
{
    struct random random = random_seeded(seed, 0);
    struct settings settings = any_small_settings(&random);
    settings.paper.drying_s = random_between(&random, 1, 2);
    settings.paper.edges_x = seed % 3;
    settings.paper.edges_y = seed / 3 % 3;
    int width = 150 + random_below(&random, 150);
    int height = 100 + random_below(&random, 100);
    struct desk desks[2];
    desk_init(&desks[0], &settings, width, height);
    desk_init(&desks[1], &settings, width, height);
    const struct tile_set *stepped = &desks[0].sheet->wet.active.cells;
    double skipped = 0;
    for (int tick = 0; tick < 300; tick++) {
        if (tick % 120 == 0)
            scribble_on_both(desks, &random, 1);
        wet_tiles_add(&desks[1].sheet->wet, (struct box){0, 0, stepped->width, stepped->height});
        desk_run(&desks[0], 1.0F / TICKS_PER_S);
        desk_run(&desks[1], 1.0F / TICKS_PER_S);
        skipped += stepped->has_any ? 1 - tile_set_share(stepped) : 0;
        if (tick % 13 == 0)
            assert_same_sheet(&desks[0], &desks[1]);
    }
    desk_finish(&desks[0]);
    desk_finish(&desks[1]);
    return skipped / 300;
}

TEST(visiting_only_wet_tiles_gives_the_same_bits_at_any_size)
{
    double skipped = 0;
    for (uint32_t seed = 0; seed < 9; seed++)
        skipped += check_tiles(seed) / 9;
    assert_between(skipped, 0.2, 1);
}

TEST(the_frame_rate_does_not_change_the_picture)
{
    struct settings settings = small_sheet(60);
    static const int rates[] = {60, 144, 24};
    for (size_t i = 0; i < LENGTH(rates); i++) {
        struct desk desks[2];
        desk_init(&desks[0], &settings, 230, 150);
        desk_init(&desks[1], &settings, 230, 150);
        desks[1].frame_ns = NS_PER_S / rates[i];
        struct random random = random_seeded(i, 1);
        scribble_on_both(desks, &random, 3);
        desk_run(&desks[0], 5);
        desk_run(&desks[1], 5);
        assert_same_sheet(&desks[0], &desks[1]);
        desk_finish(&desks[0]);
        desk_finish(&desks[1]);
    }
}

static void assert_sound(const struct lattice *lattice)
{
    struct cells cells = cells_read(lattice);
    for (const struct cell *cell = cells.at; cell < cells.at + cells.width * cells.height; cell++) {
        assert_true(cell->rho <= 1.25);
        assert_true(hypot(cell->momentum_x, cell->momentum_y) <= fmin(0.12, 0.2 * cell->rho) + 1e-5);
        assert_true(cell->rho + cell->surface > 0 ? cell->owner != 0 : cell->dense + cell->light == 0);
    }
    free(cells.at);
}

TEST(any_strokes_and_settings_stay_in_range_and_make_nothing)
{
    for (uint32_t seed = 0; seed < 24; seed++) {
        struct random random = random_seeded(seed, 2);
        struct settings settings = any_small_settings(&random);
        struct desk desk;
        desk_init(&desk, &settings, 64 + random_below(&random, 200), 64 + random_below(&random, 100));
        desk_scribble(&desk, &random, 3);
        desk_run(&desk, 3.1F);
        struct cell before = cells_total(&desk.sheet->lattice);
        for (int i = 0; i < 4; i++) {
            desk_run(&desk, 1);
            assert_sound(&desk.sheet->lattice);
            struct cell after = cells_total(&desk.sheet->lattice);
            assert_true(after.rho + after.surface <= before.rho + before.surface);
            assert_true(after.dense + after.fixed_dense <= before.dense + before.fixed_dense);
            assert_true(after.light + after.fixed_light <= before.light + before.fixed_light);
            before = after;
        }
        desk_finish(&desk);
    }
}

TEST(absurd_contacts_do_no_harm)
{
    static const float values[] = {NAN, INFINITY, -INFINITY, 1e30F, -1e30F, 0, 1e-30F, 25, 1};
    struct settings settings = small_sheet(50);
    settings.paper.drying_s = 1;
    struct desk desk;
    desk_init(&desk, &settings, 96, 64);
    struct random random = random_seeded(3, 3);
    for (int i = 0; i < 600; i++) {
        float v[11];
        for (size_t j = 0; j < LENGTH(v); j++)
            v[j] = values[random_below(&random, LENGTH(values))];
        struct contact contact = {random_below(&random, 100),
                                  random_below(&random, 2),
                                  desk.time_ns - i % 7,
                                  {v[0], v[1]},
                                  v[2],
                                  v[3],
                                  {v[4], v[5]},
                                  {i % (TOOL_SEAL + 1), v[6], v[7], v[8], v[9], v[10], v[0], v[1]}};
        engine_contact(desk.engine, &contact);
        desk_run(&desk, 0.003F);
    }
    desk_run(&desk, 0.1F);
    assert_sound(&desk.sheet->lattice);
    for (uint32_t id = 0; id < 100; id++)
        engine_contact(desk.engine, &(struct contact){.id = id, .phase = CONTACT_UP});
    desk_dry(&desk);
    desk_finish(&desk);
}

/* On the screen, as shares of its width and height. */
static struct vec2 ink_centre(struct desk *desk)
{
    desk_look(desk);
    struct vec2 sum = {0, 0};
    float total = 0;
    for (int y = 0; y < desk->canvas.height; y++) {
        for (int x = 0; x < desk->canvas.width; x++) {
            float ink = fmaxf(200.0F - desk->rgba[4 * (y * desk->canvas.width + x) + 1], 0);
            sum = vec2_along(
                sum, (struct vec2){(x + 0.5F) / desk->canvas.width, (y + 0.5F) / desk->canvas.height}, ink);
            total += ink;
        }
    }
    return vec2_scale(sum, 1 / total);
}

TEST(a_stroke_to_the_upper_right_pushes_ink_there_in_every_rotation)
{
    for (int rotation = 0; rotation < 360; rotation += 90) {
        struct settings settings = small_sheet(80);
        struct desk desk;
        desk_init(&desk, &settings, 300, 300);
        desk.output.rotation_deg = rotation;
        struct affine map = output_to_sheet(&desk.output, engine_sheet_mm(desk.engine));
        desk_drop(&desk, (struct vec2){40, 40}, 60, 2, (struct per_ink){0, 0});
        desk_drop(&desk, affine_apply(&map, (struct vec2){0.4F, 0.6F}), 4, 3, (struct per_ink){0.6F, 0});
        desk_run(&desk, 0.2F);
        struct vec2 before = ink_centre(&desk);
        assert_between(vec2_distance(before, (struct vec2){0.4F, 0.6F}), 0, 0.01);

        desk_stroke(&desk, brush_spec_for_tone(20, 0), affine_apply(&map, (struct vec2){0.1F, 0.9F}),
                    affine_apply(&map, (struct vec2){0.9F, 0.1F}), 0.5F);
        desk_run(&desk, 2);
        struct vec2 moved_mm = vec2_scale(vec2_sub(ink_centre(&desk), before), 80);
        assert_between(moved_mm.x, 1.5, 15);
        assert_between(moved_mm.y, -15, -1.5);
        desk_finish(&desk);
    }
}

TEST(a_sheet_of_another_shape_is_centred_and_touched_where_it_shows)
{
    struct settings settings = small_sheet(80);
    struct desk desk;
    desk_init(&desk, &settings, 320, 160);
    desk.output.rotation_deg = 90;
    struct affine map = output_to_sheet(&desk.output, engine_sheet_mm(desk.engine));
    desk_drop(&desk, affine_apply(&map, (struct vec2){0.55F, 0.25F}), 3, 0.5F, (struct per_ink){1, 0});
    desk_look(&desk);
    const uint8_t *row = &desk.rgba[4 * 320 * 40 + 1];
    assert_true(row[4 * 119] == 0 && row[4 * 120] > 200 && row[4 * 199] > 200 && row[4 * 200] == 0);
    assert_true(row[4 * 176] < 50);
    desk_finish(&desk);
}

TEST(ink_reaches_the_finger_in_the_same_frame_however_late_the_sheet_is)
{
    struct settings settings = small_sheet(200);
    struct desk desk;
    desk_init(&desk, &settings, 768, 128);
    struct contact finger = {.position_mm = {10, 16}, .brush = engine_default_brush(&settings)};
    for (int i = 0; i < 12; i++) {
        engine_contact(desk.engine, &finger);
        engine_advance(desk.engine, finger.time_ns, 0);
        desk_look(&desk);
        assert_true(desk_depth(&desk, finger.position_mm,
                               vec2_add(finger.position_mm, (struct vec2){0.3F, 0.3F})) > 1);
        finger.phase = CONTACT_MOVE;
        finger.time_ns += 26000000;
        finger.position_mm.x += 1 + 2 * i;
    }
    desk_finish(&desk);
}

TEST(clearing_gives_the_blank_sheet_back)
{
    struct settings settings = small_sheet(60);
    settings.sim.tau = 0.8F;
    struct desk desks[2];
    desk_init(&desks[0], &settings, 230, 150);
    desk_init(&desks[1], &settings, 230, 150);
    struct random random = random_seeded(4, 4);
    desk_scribble(&desks[0], &random, 2);
    desk_run(&desks[0], 2.1F);
    assert_false(frames_match(&desks[0], &desks[1]));
    engine_queue(desks[0].engine, &(struct stroke_event){.kind = STROKE_CLEAR});
    desk_run(&desks[0], 0.1F);
    assert_true(engine_is_still(desks[0].engine));
    assert_same_sheet(&desks[0], &desks[1]);
    desk_finish(&desks[0]);
    desk_finish(&desks[1]);
}

TEST(each_debug_view_shows_its_own_field)
{
    for (enum view_kind view = VIEW_VELOCITY; view <= VIEW_TILES; view++) {
        struct settings settings = small_sheet(60);
        settings.debug.view = view;
        struct desk desks[2];
        desk_init(&desks[0], &settings, 230, 150);
        desk_init(&desks[1], &settings, 230, 150);
        desk_drop(&desks[0], (struct vec2){30, 20}, 6, 2, (struct per_ink){0, 1});
        desk_run(&desks[0], 0.5F);
        assert_int_equal(frames_match(&desks[0], &desks[1]), view == VIEW_DENSE || view == VIEW_PAPER);
        desk_drop(&desks[0], (struct vec2){10, 20}, 6, 2, (struct per_ink){1, 0});
        assert_int_equal(frames_match(&desks[0], &desks[1]), view == VIEW_PAPER);
        desk_finish(&desks[0]);
        desk_finish(&desks[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(visiting_only_wet_tiles_gives_the_same_bits_at_any_size),
        cmocka_unit_test(the_frame_rate_does_not_change_the_picture),
        cmocka_unit_test(any_strokes_and_settings_stay_in_range_and_make_nothing),
        cmocka_unit_test(absurd_contacts_do_no_harm),
        cmocka_unit_test(a_stroke_to_the_upper_right_pushes_ink_there_in_every_rotation),
        cmocka_unit_test(a_sheet_of_another_shape_is_centred_and_touched_where_it_shows),
        cmocka_unit_test(ink_reaches_the_finger_in_the_same_frame_however_late_the_sheet_is),
        cmocka_unit_test(clearing_gives_the_blank_sheet_back),
        cmocka_unit_test(each_debug_view_shows_its_own_field),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
