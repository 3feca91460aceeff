#pragma once

#include "daemon/port.h"

/* Called while the context is still current. If `is_lost`, nothing can be read from it any more. */
typedef void gpu_farewell(void *context, bool is_lost);

/* The way to whichever screens are there now, and the card whose GPU holds the sheet. */
struct outlet {
    const struct display_settings *settings;
    gpu_farewell *farewell;
    void *context;
    int fd;            /* readable when a flip has ended, whichever card is held */
    struct card *card; /* NULL until a screen is seen; kept while that is away, for the sheet lives on it */
    struct port table, mirror;
    bool has_new_table;         /* for the caller to clear */
    uint32_t home_connector_id; /* the card's first table, which gets its part back from a stand-in */
    bool is_off;                /* on purpose */
    bool is_in_background;      /* another virtual console is in front */
    enum { BLANKING_UNTRIED, BLANKING_REFUSED, BLANKING_DONE } blanking; /* of this card, while it is off */
};

/* Logs why it fails. Finish it either way; that says no farewell. */
bool outlet_init(struct outlet *outlet, const struct display_settings *settings, gpu_farewell *farewell,
                 void *context);
void outlet_finish(struct outlet *outlet);

/*
 * Looks for screens, on other cards too if this one has none. `probes` asks the monitors themselves, which is
 * slow. False if a card with a screen cannot draw; the log says why.
 */
bool outlet_refresh(struct outlet *outlet, bool probes);

/* Lets go of a card that has gone or was reset. False if none is held after that. */
bool outlet_check_card(struct outlet *outlet);

/* The next refresh starts afresh. */
void outlet_release_card(struct outlet *outlet, const char *reason);

/* Blanks the screens. The next refresh lights them again, unless `is_off`. */
void outlet_close_ports(struct outlet *outlet, const char *reason);

/* While it is off, each refresh sees to it that the screens are dark. */
void outlet_switch(struct outlet *outlet, bool is_on);

/* Gives both outputs the rotation in the settings. */
void outlet_turn_ports(struct outlet *outlet);

/* True if the table's flip has ended. */
bool outlet_read_flips(struct outlet *outlet, struct flip *table_flip);

/* False once the table has gone on failing after its card was opened afresh. */
bool outlet_is_sound(const struct outlet *outlet);
