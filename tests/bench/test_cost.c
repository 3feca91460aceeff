/* The work that a frame is given. These count calls and bytes, so they hold on a machine of any speed. */
#include <stdlib.h>

#include "../gpu/cells.h"
#include "bench/fit.h"
#include "bench/measure.h"
#include "sim/sheet.h"
#include "spy.h"

static const struct extent full_hd = {1920, 1080};

static void begin(struct trial *trial, enum scene_kind scene, struct extent size)
{
    struct settings settings;
    settings_init(&settings);
    assert_true(trial_init(trial, scene, &settings, size, size));
}

TEST(a_dry_sheet_is_only_presented)
{
    struct trial trial;
    begin(&trial, SCENE_DRY, (struct extent){480, 270});
    assert_true(cells_total(&engine_sheet(trial.scene.engine)->lattice).fixed_dense > 1);
    spy_reset();
    for (int i = 0; i < 20; i++)
        trial_frame(&trial);
    assert_int_equal(spy_calls(), 2 * 20); /* the picture, and the wells over it */
    assert_string_equal(spy.current->name, "sprite");
    trial_finish(&trial);
}

TEST(a_crowd_at_1080p_takes_few_calls_no_allocation_and_little_memory)
{
    struct trial trial;
    spy_reset();
    begin(&trial, SCENE_CROWD, full_hd);
    double screen_bytes = 4.0 * full_hd.width_px * full_hd.height_px;
    assert_between((spy.texture_bytes - screen_bytes) / 1e6, 40, 96);
    struct measurement crowd = trial_measure(&trial, 16, 0);
    assert_between(crowd.wet_share, 0.15, 0.2);
    assert_between(crowd.stepped_share, crowd.wet_share, 2 * crowd.wet_share);
    for (int i = 0; i < 16; i++) {
        spy_reset();
        trial_frame(&trial);
        glFinish();
        assert_in_range(spy_calls(), 2, 8);
        assert_int_equal(spy.allocations, 0);
    }
    trial_finish(&trial);
}

TEST(every_cell_of_a_flood_is_wet_and_moving)
{
    struct trial trial;
    begin(&trial, SCENE_FLOOD, (struct extent){160, 90});
    struct cells cells = cells_read(&engine_sheet(trial.scene.engine)->lattice);
    for (int i = 0; i < cells.width * cells.height; i++)
        assert_true(cells.at[i].rho > 0 && hypot(cells.at[i].momentum_x, cells.at[i].momentum_y) > 0);
    free(cells.at);
    trial_finish(&trial);
}

static void assert_fit(struct fit fit, int width_px, int height_px, int lattice_width)
{
    assert_int_equal(fit.picture.width_px, width_px);
    assert_int_equal(fit.picture.height_px, height_px);
    assert_int_equal(fit.lattice_width, lattice_width);
}

TEST(a_slower_machine_gets_a_coarser_lattice_and_then_a_smaller_picture)
{
    struct settings settings;
    settings_init(&settings);
    const struct extent ultra_hd = {3840, 2160};
    assert_fit(fit_choose(NULL, &settings, ultra_hd, 60), 1920, 1080, 960);
    assert_fit(fit_choose(NULL, &settings, (struct extent){480, 800}, 60), 480, 800, 240);
    struct pace pace = {.touch_ms = 1, .shade_ms = 3, .step_ms = 15, .present_ms = 4};
    assert_fit(fit_choose(&pace, &settings, ultra_hd, 60), 1920, 1080, 640);
    pace.shade_ms = 8;
    assert_fit(fit_choose(&pace, &settings, ultra_hd, 60), 1280, 720, 426);
    assert_fit(fit_choose(&pace, &settings, ultra_hd, 30), 1920, 1080, 640);
    pace.shade_ms = 800;
    assert_fit(fit_choose(&pace, &settings, ultra_hd, 60), 640, 360, 320);
    settings.display.picture_width = 3840;
    settings.sim.lattice_width = 1000;
    assert_fit(fit_choose(&pace, &settings, ultra_hd, 60), 3840, 2160, 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dry_sheet_is_only_presented),
        cmocka_unit_test(a_crowd_at_1080p_takes_few_calls_no_allocation_and_little_memory),
        cmocka_unit_test(every_cell_of_a_flood_is_wet_and_moving),
        cmocka_unit_test(a_slower_machine_gets_a_coarser_lattice_and_then_a_smaller_picture),
    };
    return run_on_gpu(tests, LENGTH(tests));
}
