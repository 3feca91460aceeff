/* What the rest of the daemon may ask of the show. */
#include <stdio.h>
#include <string.h>
#include <systemd/sd-daemon.h>

#include "daemon/show.h"
#include "util/clock.h"

/* Call before touches change hands, so that whoever saw a contact begin sees it end. */
static void lift_contacts(struct show *show)
{
    sieve_bar_all(&show->intake.sieve, clock_now_ns());
}

static void search_at_once(struct show *show)
{
    show->search_due_ns = SEARCH_AT_ONCE;
}

static struct screen_status describe_port(const struct port *port)
{
    struct screen_status status = {0};
    if (!port->display)
        return status;
    const struct screen *screen = display_screen(port->display);
    snprintf(status.connector, sizeof status.connector, "%s", screen->name);
    status.width_px = screen->mode.hdisplay;
    status.height_px = screen->mode.vdisplay;
    status.refresh_hz = mode_refresh_hz(&screen->mode);
    return status;
}

void show_get_status(const struct show *show, struct show_status *status)
{
    const struct outlet *outlet = &show->outlet;
    *status = (struct show_status){
        .display_is_on = !outlet->is_off,
        .display_is_lost = !outlet->is_off && (!outlet->table.display || outlet->table.breakdowns),
        .touch_is_lost = intake_is_lost(&show->intake),
        .news = outlet->table.news,
        .table = describe_port(&outlet->table),
        .mirror = describe_port(&outlet->mirror),
        .gpu_is_software = outlet->card && outlet->card->is_software,
        .device_count = show->intake.source_count,
        .frames_drawn = show->frames_drawn,
        .frame = histogram_summarise(&show->timing.frame),
        .flip_gap = histogram_summarise(&show->timing.flip_gap),
        .input_to_flip = histogram_summarise(&show->timing.input_to_flip),
    };
    snprintf(status->card, sizeof status->card, "%s", outlet->card ? outlet->card->path : "");
    snprintf(status->gpu, sizeof status->gpu, "%s", outlet->card ? outlet->card->renderer : "");
    for (int i = 0; i < status->device_count; i++)
        status->devices[i] = show->intake.sources[i].device;
}

void show_request_frame(struct show *show)
{
    show->needs_frame = true;
}

void show_set_display_on(struct show *show, bool is_on)
{
    if (is_on != show->outlet.is_off)
        return;
    lift_contacts(show);
    outlet_switch(&show->outlet, is_on);
    search_at_once(show);
}

void show_set_in_front(struct show *show, bool is_in_front)
{
    show->outlet.is_in_background = !is_in_front;
    if (!is_in_front)
        outlet_release_card(&show->outlet, "another virtual console is in front");
    search_at_once(show);
}

void show_note_new_gpu(struct show *show)
{
    if (show->outlet.card && show->outlet.card->is_software)
        outlet_release_card(&show->outlet, "another GPU has appeared");
    search_at_once(show);
}

bool show_makes_progress(const struct show *show)
{
    return outlet_is_sound(&show->outlet);
}

void show_ask_for_patience(void)
{
    sd_notify(0, "EXTEND_TIMEOUT_USEC=300000000");
}

static bool apply_to_easel(struct show *show)
{
    if (easel_retune(&show->easel))
        return true;
    lift_contacts(show);
    show_ask_for_patience();
    saver_wait(&show->saver);
    return easel_rebuild(&show->easel);
}

bool show_apply_settings(struct show *show)
{
    if (!apply_to_easel(show))
        return false;
    const struct display_settings *wanted = &show->settings->display;
    if (wanted->rotation_deg != show->applied.rotation_deg)
        lift_contacts(show); /* they would leap across the sheet */
    if (strcmp(wanted->card, show->applied.card) != 0)
        outlet_release_card(&show->outlet, "display.card has changed");
    else if (strcmp(wanted->connector, show->applied.connector) != 0 ||
             strcmp(wanted->mirror, show->applied.mirror) != 0)
        outlet_close_ports(&show->outlet, "the choice of screens has changed");
    show->applied = *wanted;
    show->outlet.mirror.breakdowns = 0;
    outlet_turn_ports(&show->outlet);
    search_at_once(show);
    show->needs_frame = true;
    return true;
}

bool show_start_calibration(struct show *show, struct problem *problem)
{
    if (!show->outlet.table.display)
        return problem_refuse(problem, "cannot show the targets: %s", show->outlet.table.news.text);
    if (!intake_has_surface(&show->intake))
        return problem_refuse(problem, "no touch panel or pen is plugged in; try moyun doctor");
    lift_contacts(show);
    calibrator_start(&show->calibrator, &show->outlet.table.output, clock_now_ns());
    show->needs_frame = true;
    return true;
}

void show_stop_calibration(struct show *show)
{
    if (!calibrator_is_active(&show->calibrator))
        return;
    lift_contacts(show);
    calibrator_stop(&show->calibrator, "it ended before the last target was touched; nothing has changed");
    show->needs_frame = true;
}

struct calibration_status show_calibration(const struct show *show)
{
    return show->calibrator.status;
}
