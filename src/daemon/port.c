#include "daemon/port.h"

#include <string.h>

#include "util/clock.h"

#define FLIP_PATIENCE_NS NS_PER_S /* the frame is finished before the flip is asked for */
#define REFUSAL_LIMIT 3 /* a driver is busy now and then, and a new display makes the screen blink */
#define LOGGED_BREAKDOWNS 2

/* A lasting fault is retried every second, so only its first rounds are logged. */
static void tell(const struct port *port, enum log_level level)
{
    if (port->breakdowns <= LOGGED_BREAKDOWNS)
        log_write(level, "%s", port->news.text);
}

static void tell_if_new(struct port *port, enum log_level level, const struct problem *news)
{
    if (strcmp(news->text, port->news.text) == 0)
        return;
    port->news = *news;
    tell(port, level);
}

static void tell_showing(struct port *port, const struct card *card)
{
    const struct screen *screen = display_screen(port->display);
    struct problem news;
    problem_describe(&news, "%s on %s of %s at %dx%d@%.4g, drawn by %s",
                     port->is_mirror ? "mirroring" : "showing", screen->name, card->path,
                     screen->mode.hdisplay, screen->mode.vdisplay, mode_refresh_hz(&screen->mode),
                     card->renderer);
    tell_if_new(port, LOG_LEVEL_INFO, &news);
}

static void drop_display(struct port *port)
{
    display_destroy(port->display);
    port->display = NULL;
    port->flip_deadline_ns = 0;
    port->refusals = 0;
    port->is_behind = false;
}

void port_close(struct port *port, const char *reason)
{
    drop_display(port);
    struct problem news;
    problem_describe(&news, "%s: %s", port->is_mirror ? "not mirroring" : "waiting for a display", reason);
    if (!port->is_mirror || port->news.text[0] || port->breakdowns) /* most boxes never have a mirror */
        tell_if_new(port, LOG_LEVEL_WARNING, &news);
}

void port_break_down(struct port *port, const char *reason)
{
    port->breakdowns++;
    port_close(port, reason);
}

bool port_open(struct port *port, struct card *card, const struct screen *screen,
               const struct port *neighbour)
{
    drop_display(port);
    struct problem problem;
    port->display = display_create(card, screen, neighbour->display, &problem);
    port->is_mode_refused = !port->display;
    if (!port->display) {
        port_break_down(port, problem.text);
        return false;
    }
    port->output = (struct output){
        .width_px = screen->mode.hdisplay,
        .height_px = screen->mode.vdisplay,
        .breathes = true,
        .is_live = true,
    };
    port->is_behind = true;
    return true;
}

bool port_begin_frame(struct port *port)
{
    port->is_behind = port->display;
    if (!port->display || port->flip_deadline_ns)
        return false;
    display_bind(port->display);
    return true;
}

enum submission port_submit(struct port *port, const struct port *neighbour, const struct card *card)
{
    struct problem problem;
    enum submission submission = display_submit(port->display, neighbour->display, &port->landing, &problem);
    if (submission == SUBMISSION_FAILED) {
        if (++port->refusals == REFUSAL_LIMIT)
            port_break_down(port, problem.text);
        return submission;
    }
    port->refusals = 0;
    if (submission == SUBMISSION_SHOWN) {
        tell_showing(port, card);
    } else {
        port->is_behind = false;
        port->flip_deadline_ns = clock_now_ns() + FLIP_PATIENCE_NS;
    }
    return submission;
}

bool port_collect_flip(struct port *port, struct flip *flip)
{
    *flip = port->landing;
    port->landing = (struct flip){0};
    if (!flip->time_ns || !port->flip_deadline_ns)
        return false;
    display_note_flip(port->display);
    port->flip_deadline_ns = 0;
    bool was_quiet = port->breakdowns > LOGGED_BREAKDOWNS;
    port->breakdowns = 0;
    if (was_quiet)
        tell(port, LOG_LEVEL_INFO);
    return true;
}

void port_judge_deadline(struct port *port, int64_t now_ns)
{
    if (port->flip_deadline_ns && now_ns >= port->flip_deadline_ns)
        port_break_down(port, "the driver never finished a page flip");
}
