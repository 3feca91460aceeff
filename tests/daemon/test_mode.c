#include "bench/fit.h"
#include "display/mode.h"
#include "support.h"

static drmModeModeInfo mode(int width, int height, int refresh_hz)
{
    return (drmModeModeInfo){
        .hdisplay = width, .vdisplay = height, .htotal = 5000, .vtotal = 2400, .clock = 12000 * refresh_hz};
}

static drmModeModeInfo preferred(drmModeModeInfo plain)
{
    plain.type |= DRM_MODE_TYPE_PREFERRED;
    return plain;
}

static drmModeModeInfo interlaced(drmModeModeInfo plain)
{
    plain.flags |= DRM_MODE_FLAG_INTERLACE;
    plain.clock /= 2;
    return plain;
}

#define CHOSEN(modes, ...) \
    (mode_choose(modes, LENGTH(modes), &(struct display_mode_setting){__VA_ARGS__}) - (modes))

TEST(a_smooth_preferred_mode_is_taken)
{
    const drmModeModeInfo modes[] = {mode(1920, 1080, 60), preferred(mode(3840, 2160, 60))};
    assert_int_equal(CHOSEN(modes, 0), 1);
}

TEST(full_hd_at_60_beats_4k_at_30)
{
    const drmModeModeInfo modes[] = {preferred(mode(3840, 2160, 30)),
                                     mode(1600, 1200, 60),
                                     interlaced(mode(1920, 1080, 60)),
                                     mode(1920, 1080, 120),
                                     mode(1920, 1080, 50),
                                     mode(1920, 1080, 60),
                                     mode(1280, 720, 60)};
    assert_int_equal(CHOSEN(modes, 0), 5);
}

TEST(a_slow_mode_beats_one_of_another_shape)
{
    const drmModeModeInfo modes[] = {mode(1024, 768, 60), preferred(mode(3840, 2160, 30))};
    assert_int_equal(CHOSEN(modes, 0), 1);
}

TEST(a_configured_mode_is_taken_if_it_is_offered)
{
    const drmModeModeInfo modes[] = {preferred(mode(1920, 1080, 60)), mode(1280, 720, 50),
                                     mode(1280, 720, 60), mode(3840, 2160, 30)};
    assert_int_equal(CHOSEN(modes, 1280, 720, 0), 2);
    assert_int_equal(CHOSEN(modes, 1280, 720, 50), 1);
    assert_int_equal(CHOSEN(modes, 3840, 2160, 0), 3);
    assert_int_equal(CHOSEN(modes, 1280, 720, 75), 0);
    assert_int_equal(CHOSEN(modes, 800, 600, 0), 0);
}

TEST(the_picture_has_the_turned_screens_shape)
{
    const struct {
        int width_px, height_px, rotation_deg, picture_width;
        struct extent expected;
    } cases[] = {
        {800, 480, 0, 0, {800, 480}},        {3840, 2160, 180, 0, {1920, 1080}},
        {3840, 2160, 90, 0, {1080, 1920}},   {1440, 2560, 0, 0, {1080, 1920}},
        {3840, 2160, 0, 3840, {3840, 2160}}, {1920, 1080, 270, 540, {540, 960}},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct settings settings;
        settings_init(&settings);
        settings.display.picture_width = cases[i].picture_width;
        struct extent screen =
            extent_turned((struct extent){cases[i].width_px, cases[i].height_px}, cases[i].rotation_deg);
        struct extent size = fit_choose(NULL, &settings, screen, 60).picture;
        assert_memory_equal(&size, &cases[i].expected, sizeof size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_smooth_preferred_mode_is_taken),
        cmocka_unit_test(full_hd_at_60_beats_4k_at_30),
        cmocka_unit_test(a_slow_mode_beats_one_of_another_shape),
        cmocka_unit_test(a_configured_mode_is_taken_if_it_is_offered),
        cmocka_unit_test(the_picture_has_the_turned_screens_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
