#include "display/mode.h"

#include <math.h>
#include <stddef.h>

#define SMOOTH_HZ 49
#define USUAL_HZ 60
#define FULL_HD_PX (1920 * 1200)

double mode_refresh_hz(const drmModeModeInfo *mode)
{
    if (!mode->clock || !mode->htotal || !mode->vtotal)
        return USUAL_HZ;
    double frames_hz = mode->clock * 1000.0 / mode->htotal / mode->vtotal;
    return mode->flags & DRM_MODE_FLAG_INTERLACE ? 2 * frames_hz : frames_hz;
}

bool mode_equals(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    return a->hdisplay == b->hdisplay && a->vdisplay == b->vdisplay && a->clock == b->clock &&
           a->htotal == b->htotal && a->vtotal == b->vtotal && a->flags == b->flags;
}

bool mode_satisfies(const drmModeModeInfo *mode, const struct display_mode_setting *wanted)
{
    if (!wanted->width)
        return true;
    if (mode->hdisplay != wanted->width || mode->vdisplay != wanted->height)
        return false;
    return wanted->refresh_hz == 0 || fabs(mode_refresh_hz(mode) - wanted->refresh_hz) < 1;
}

static int area_px(const drmModeModeInfo *mode)
{
    return mode->hdisplay * mode->vdisplay;
}

static bool is_smooth(const drmModeModeInfo *mode)
{
    return mode_refresh_hz(mode) > SMOOTH_HZ && !(mode->flags & DRM_MODE_FLAG_INTERLACE);
}

static bool have_same_shape(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
    return fabs((double)a->hdisplay * b->vdisplay / a->vdisplay / b->hdisplay - 1) < 0.07;
}

/* Progressive first, then larger, then nearer to the rate. */
static bool is_better(const drmModeModeInfo *mode, const drmModeModeInfo *best, double rate_hz)
{
    if (!best)
        return true;
    if ((mode->flags ^ best->flags) & DRM_MODE_FLAG_INTERLACE)
        return best->flags & DRM_MODE_FLAG_INTERLACE;
    if (area_px(mode) != area_px(best))
        return area_px(mode) > area_px(best);
    return fabs(mode_refresh_hz(mode) - rate_hz) < fabs(mode_refresh_hz(best) - rate_hz);
}

static const drmModeModeInfo *find_wanted(const drmModeModeInfo *modes, int count,
                                          const struct display_mode_setting *wanted)
{
    double rate_hz = wanted->refresh_hz > 0 ? wanted->refresh_hz : USUAL_HZ;
    const drmModeModeInfo *best = NULL;
    for (int i = 0; i < count; i++) {
        if (mode_satisfies(&modes[i], wanted) && is_better(&modes[i], best, rate_hz))
            best = &modes[i];
    }
    return best;
}

static const drmModeModeInfo *find_preferred(const drmModeModeInfo *modes, int count)
{
    for (int i = 0; i < count; i++) {
        if (modes[i].type & DRM_MODE_TYPE_PREFERRED)
            return &modes[i];
    }
    return &modes[0];
}

static const drmModeModeInfo *find_smooth(const drmModeModeInfo *modes, int count,
                                          const drmModeModeInfo *preferred)
{
    const drmModeModeInfo *best = NULL;
    for (const drmModeModeInfo *mode = modes; mode < modes + count; mode++) {
        if (is_smooth(mode) && have_same_shape(mode, preferred) && area_px(mode) <= FULL_HD_PX &&
            is_better(mode, best, USUAL_HZ))
            best = mode;
    }
    return best ? best : preferred;
}

const drmModeModeInfo *mode_choose(const drmModeModeInfo *modes, int count,
                                   const struct display_mode_setting *wanted)
{
    const drmModeModeInfo *mode = wanted->width ? find_wanted(modes, count, wanted) : NULL;
    if (mode)
        return mode;
    mode = find_preferred(modes, count);
    return is_smooth(mode) ? mode : find_smooth(modes, count, mode);
}
