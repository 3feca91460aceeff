#include "daemon/outlet.h"

#include <string.h>
#include <systemd/sd-daemon.h>

#include "util/log.h"

static bool say(struct outlet *outlet, enum log_level level, const struct problem *news)
{
    if (strcmp(news->text, outlet->last_said.text) == 0)
        return false;
    outlet->last_said = *news;
    log_write(level, "%s", news->text);
    sd_notifyf(0, "STATUS=%.*s", (int)strcspn(news->text, "\n"), news->text);
    return true;
}

static void say_showing(struct outlet *outlet)
{
    const struct screen *screen = display_screen(outlet->display);
    const struct display_mode_setting *wanted = &outlet->settings->mode;
    struct problem news;
    problem_describe(&news, "showing on %s of %s at %dx%d@%.4g, drawn by %s", screen->name,
                     outlet->card->path, screen->mode.hdisplay, screen->mode.vdisplay,
                     mode_refresh_hz(&screen->mode), gpu_renderer_name());
    if (say(outlet, LOG_LEVEL_INFO, &news) && !mode_satisfies(&screen->mode, wanted))
        log_warning("%s does not offer the mode in display.mode", screen->name);
}

void outlet_drop_display(struct outlet *outlet, const char *reason)
{
    display_destroy(outlet->display);
    outlet->display = NULL;
    struct problem news;
    problem_describe(&news, "waiting for a display: %s", reason);
    say(outlet, LOG_LEVEL_WARNING, &news);
}

static bool start_gpu(struct card *card)
{
    if (!card_start_gpu(card))
        return false;
    if (gpu_is_software())
        log_warning("rendering in software, which is slow: no GPU driver serves %s", card->path);
    return true;
}

static bool find_screen(const struct outlet *outlet, bool probes, struct screen *screen)
{
    struct screen_search search = {
        .settings = outlet->settings,
        .favourite_connector_id = outlet->display ? display_screen(outlet->display)->connector_id : 0,
        .probes = probes,
    };
    return screen_find(screen, outlet->card->fd, &search);
}

static enum outlet_change refresh_display(struct outlet *outlet, bool probes)
{
    struct screen screen;
    bool is_found = find_screen(outlet, probes || !outlet->display, &screen);
    if (is_found && outlet->display && display_suits(outlet->display, &screen))
        return OUTLET_SAME;

    bool had_display = outlet->display;
    struct problem problem;
    card_explain_no_screen(outlet->settings, &problem);
    display_destroy(outlet->display);
    outlet->display = is_found ? display_create(outlet->card, &screen, &problem) : NULL;
    if (!outlet->display)
        outlet_drop_display(outlet, problem.text);
    return had_display || outlet->display ? OUTLET_NEW_DISPLAY : OUTLET_SAME;
}

enum outlet_change outlet_refresh(struct outlet *outlet, bool probes)
{
    if (outlet->card && card_is_gone(outlet->card)) {
        log_error("%s has gone, and the sheet with it", outlet->card->path);
        return OUTLET_BROKEN;
    }
    if (outlet->card)
        return refresh_display(outlet, probes);

    struct problem problem;
    outlet->card = card_acquire(outlet->settings, &problem);
    if (outlet->card)
        return start_gpu(outlet->card) ? refresh_display(outlet, true) : OUTLET_BROKEN;
    outlet_drop_display(outlet, problem.text);
    return OUTLET_SAME;
}

enum submission outlet_submit(struct outlet *outlet)
{
    struct problem problem;
    enum submission submission = display_submit(outlet->display, &problem);
    if (submission == SUBMISSION_FAILED)
        outlet_drop_display(outlet, problem.text);
    else if (submission == SUBMISSION_SHOWN)
        say_showing(outlet);
    return submission;
}

void outlet_finish(struct outlet *outlet)
{
    display_destroy(outlet->display);
    card_destroy(outlet->card);
    *outlet = (struct outlet){0};
}
