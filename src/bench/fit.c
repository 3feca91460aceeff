#include "bench/fit.h"

#include "bench/measure.h"

/* From the best down. A coarser lattice is hard to see, so it goes first. */
static const struct {
    int long_side_px;
    int pixels_per_cell;
} ladder[] = {{1920, 2}, {1920, 3}, {1920, 4}, {1440, 3}, {1280, 3}, {960, 3}, {640, 2}};

static double megapixels(struct extent extent)
{
    return 1e-6 * extent.width_px * extent.height_px;
}

bool fit_measure(struct pace *pace, struct extent screen)
{
    /* Large enough that a board's cost for each dispatch does not swamp the rest. */
    const struct extent picture = {1280, 720};
    struct settings settings;
    settings_init(&settings);
    struct trial trial;
    bool ready = trial_init(&trial, SCENE_CROWD, &settings, picture, screen);
    if (ready) {
        struct measurement crowd = trial_measure(&trial, 32, 0.5);
        *pace = (struct pace){
            .touch_ms = crowd.passes[PASS_TOUCH].median_ms / megapixels(picture),
            .shade_ms = crowd.passes[PASS_SHADE].median_ms / megapixels(picture),
            .step_ms = crowd.step.median_ms / megapixels(crowd.lattice),
            .present_ms = crowd.passes[PASS_PRESENT].median_ms,
        };
    }
    trial_finish(&trial);
    return ready;
}

static struct fit rung(size_t index, const struct settings *settings, struct extent screen)
{
    double scale = fmin(1, ladder[index].long_side_px / fmax(screen.width_px, screen.height_px));
    int width_px = settings->display.picture_width ? settings->display.picture_width
                                                   : (int)lround(screen.width_px * scale);
    int lattice_width = model_lattice_width(settings, width_px, ladder[index].pixels_per_cell);
    return (struct fit){extent_at_width(screen, width_px), lattice_width};
}

/* Above 30 Hz a tick and the shading of its bleeding fall in different frames. */
static double frame_ms(const struct pace *pace, struct settings settings, struct fit fit, double refresh_hz)
{
    settings.sim.lattice_width = fit.lattice_width;
    struct model model;
    model_init(&model, &settings, fit.picture.width_px, fit.picture.height_px);
    double tick_ms =
        pace->step_ms * model.steps_per_tick * megapixels((struct extent){model.width, model.height});
    double shade_ms = pace->shade_ms * megapixels(fit.picture);
    return pace->present_ms + pace->touch_ms * megapixels(fit.picture) +
           (refresh_hz >= 1.9 * TICKS_PER_S ? fmax(tick_ms, shade_ms) : tick_ms + shade_ms);
}

struct fit fit_choose(const struct pace *pace, const struct settings *settings, struct extent screen,
                      double refresh_hz)
{
    /* The rest is for a crowd that wets more of the sheet than the one measured. */
    const double usable_share = 0.8;
    refresh_hz = fmin(refresh_hz, MEASURE_FRAMES_PER_S);
    double allowed_ms = usable_share * 1000 / refresh_hz;
    /* Where presenting alone misses the pace, blurring the picture would not win it back. */
    if (pace)
        allowed_ms = fmax(allowed_ms, 1.5 * pace->present_ms);
    size_t index = 0;
    while (pace && index + 1 < LENGTH(ladder) &&
           frame_ms(pace, *settings, rung(index, settings, screen), refresh_hz) > allowed_ms)
        index++;
    return rung(index, settings, screen);
}
