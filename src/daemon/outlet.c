#include "daemon/outlet.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "display/commit.h"

/* In breakdowns of one port, with no flip between them. */
#define REOPEN_CARD_AT 3
#define GIVE_UP_AT 6

bool outlet_init(struct outlet *outlet, const struct display_settings *settings, gpu_farewell *farewell,
                 void *context)
{
    *outlet = (struct outlet){
        .settings = settings,
        .farewell = farewell,
        .context = context,
        .fd = epoll_create1(EPOLL_CLOEXEC),
        .mirror.is_mirror = true,
    };
    if (outlet->fd < 0)
        log_error("cannot watch for page flips: %s", strerror(errno));
    return outlet->fd >= 0;
}

void outlet_finish(struct outlet *outlet)
{
    display_destroy(outlet->mirror.display);
    display_destroy(outlet->table.display);
    card_destroy(outlet->card);
    if (outlet->settings)
        close(outlet->fd);
    *outlet = (struct outlet){0};
}

static void release_card(struct outlet *outlet, bool is_lost, const char *reason)
{
    port_close(&outlet->mirror, reason);
    port_close(&outlet->table, reason);
    if (!outlet->card)
        return;
    outlet->farewell(outlet->context, is_lost);
    epoll_ctl(outlet->fd, EPOLL_CTL_DEL, outlet->card->fd, NULL);
    card_destroy(outlet->card);
    outlet->card = NULL;
    outlet->home_connector_id = 0;
}

bool outlet_check_card(struct outlet *outlet)
{
    if (outlet->card && card_is_gone(outlet->card)) {
        release_card(outlet, true, "the graphics card has gone");
    } else if (outlet->card && card_has_lost_context(outlet->card)) {
        outlet->table.breakdowns++;
        release_card(outlet, true, "the GPU was reset");
    }
    return outlet->card;
}

void outlet_release_card(struct outlet *outlet, const char *reason)
{
    outlet_check_card(outlet);
    release_card(outlet, false, reason);
}

void outlet_close_ports(struct outlet *outlet, const char *reason)
{
    int result = outlet->card ? commit_modeset(outlet->card->fd, &(struct layout){0}) : 0;
    if (result < 0 && outlet->blanking != BLANKING_REFUSED)
        log_warning("%s will not switch its screens off: %s", outlet->card->path, strerror(-result));
    outlet->blanking = result < 0 ? BLANKING_REFUSED : BLANKING_DONE;
    port_close(&outlet->mirror, reason);
    port_close(&outlet->table, reason);
}

static void blank(struct outlet *outlet)
{
    outlet_close_ports(outlet, "it was switched off with moyun ctl");
}

void outlet_switch(struct outlet *outlet, bool is_on)
{
    outlet->is_off = !is_on;
    outlet->blanking = BLANKING_UNTRIED;
    if (!is_on)
        blank(outlet);
}

static bool adopt_card(struct outlet *outlet, struct card *card)
{
    outlet->card = card;
    outlet->blanking = BLANKING_UNTRIED;
    if (epoll_ctl(outlet->fd, EPOLL_CTL_ADD, card->fd, &(struct epoll_event){.events = EPOLLIN}) < 0) {
        log_error("cannot watch %s: %s", card->path, strerror(errno));
        return false;
    }
    if (!card_start_gpu(card))
        return false;
    if (card->is_software && !outlet->table.breakdowns)
        log_warning("rendering in software, which is slow: no GPU driver serves %s", card->path);
    return true;
}

/* Of the mirror it spares only the connector: the table comes first for everything else. */
static bool find_table(const struct outlet *outlet, bool probes, struct screen *screen)
{
    struct screen_search search = screen_search_for_table(outlet->settings, probes || !outlet->table.display);
    search.favourite_connector_id = outlet->home_connector_id;
    if (outlet->mirror.display)
        search.taken.connector_id = display_screen(outlet->mirror.display)->connector_id;
    return screen_find(screen, outlet->card->fd, &search);
}

/* True if the port has a new display. */
static bool lead_to(struct outlet *outlet, struct port *port, const struct screen *screen,
                    const struct display_mode_setting *wanted)
{
    if (port->display && display_suits(port->display, screen))
        return false;
    if (!port->breakdowns && !mode_satisfies(&screen->mode, wanted))
        log_warning("%s does not offer the mode in display.%smode", screen->name,
                    port->is_mirror ? "mirror_" : "");
    return port_open(port, outlet->card, screen, port->is_mirror ? &outlet->table : &outlet->mirror);
}

static void refresh_table(struct outlet *outlet, const struct screen *screen)
{
    const struct screen *mirror = outlet->mirror.display ? display_screen(outlet->mirror.display) : NULL;
    if (mirror && (mirror->crtc_id == screen->crtc_id || mirror->plane_id == screen->plane_id))
        port_close(&outlet->mirror, "the table needs its part of the card");
    outlet->has_new_table |= lead_to(outlet, &outlet->table, screen, &outlet->settings->mode);
    if (!outlet->home_connector_id && screen->is_certain)
        outlet->home_connector_id = screen->connector_id;
}

static void lose_table(struct outlet *outlet, const struct problem *reason)
{
    outlet->table.breakdowns = 0;
    port_close(&outlet->table, reason->text);
}

/* Setting a mode holds the table up, so a mirror that keeps failing waits for the next hotplug. */
static void refresh_mirror(struct outlet *outlet, const struct screen *table, bool probes)
{
    const struct display_settings *settings = outlet->settings;
    struct port *mirror = &outlet->mirror;
    if (strcasecmp(settings->mirror, "off") == 0 || (mirror->breakdowns >= REOPEN_CARD_AT && !probes))
        return;
    struct screen_search search = {
        .connector = settings->mirror,
        .shunned = settings->connector,
        .mode = settings->mirror_mode,
        .favourite_connector_id = mirror->display ? display_screen(mirror->display)->connector_id : 0,
        .taken = outlet->table.display ? *display_screen(outlet->table.display) : *table,
    };
    struct screen screen;
    if (screen_find(&screen, outlet->card->fd, &search) && (screen.is_certain || settings->mirror[0]))
        lead_to(outlet, mirror, &screen, &settings->mirror_mode);
    else
        port_close(mirror, "no second screen is connected");
}

void outlet_turn_ports(struct outlet *outlet)
{
    outlet->table.output.rotation_deg = outlet->settings->rotation_deg;
    outlet->mirror.output.rotation_deg = outlet->settings->mirror_rotation_deg;
}

static void refresh_ports(struct outlet *outlet, bool probes, struct screen *table)
{
    *table = (struct screen){0};
    struct problem problem;
    card_explain_no_screen(outlet->settings, &problem);
    if (find_table(outlet, probes, table))
        refresh_table(outlet, table);
    else
        lose_table(outlet, &problem);
    refresh_mirror(outlet, table, probes);
    outlet_turn_ports(outlet);
}

/* The card that should be held in place of the present one, if any. */
static struct card *find_better_card(struct outlet *outlet, bool probes)
{
    struct problem problem;
    if (!outlet->card) {
        struct card *card = card_acquire(outlet->settings, &problem);
        if (!card)
            lose_table(outlet, &problem);
        return card;
    }
    struct screen table;
    refresh_ports(outlet, probes, &table);
    bool is_content = table.is_certain || (table.connector_id && !probes);
    return is_content ? NULL : card_acquire_another(outlet->settings, outlet->card);
}

/* The kernel's console lights a card that nobody holds. A sleeping screen may seem absent, so a held one
 * stays. */
static bool keep_dark(struct outlet *outlet)
{
    struct card *card = outlet->card ? NULL : card_acquire(outlet->settings, &(struct problem){0});
    if (card && !adopt_card(outlet, card))
        return false;
    if (outlet->blanking != BLANKING_DONE)
        blank(outlet);
    return true;
}

bool outlet_refresh(struct outlet *outlet, bool probes)
{
    outlet_check_card(outlet);
    if (outlet->is_in_background)
        return true;
    if (outlet->is_off)
        return keep_dark(outlet);
    /* Some drivers never admit that the GPU was reset. */
    if (outlet->card && outlet->table.breakdowns == REOPEN_CARD_AT && !outlet->table.display)
        release_card(outlet, false, "the graphics card keeps failing");
    struct card *card = find_better_card(outlet, probes);
    if (!card)
        return true;
    if (outlet->card)
        release_card(outlet, false, "the screen is on another card now");
    if (!adopt_card(outlet, card))
        return false;
    refresh_ports(outlet, true, &(struct screen){0});
    return true;
}

bool outlet_read_flips(struct outlet *outlet, struct flip *table_flip)
{
    if (outlet->card)
        card_read_flips(outlet->card);
    port_collect_flip(&outlet->mirror, &(struct flip){0});
    return port_collect_flip(&outlet->table, table_flip);
}

/* A restart would not make the card accept a mode. */
bool outlet_is_sound(const struct outlet *outlet)
{
    return outlet->table.breakdowns < GIVE_UP_AT || outlet->table.is_mode_refused || outlet->is_off ||
           outlet->is_in_background;
}
