#pragma once

#include "display/display.h"
#include "render/output.h"
#include "util/log.h"

/* One part that a screen can play, the table's or the mirror's. It outlives the displays that play it. */
struct port {
    bool is_mirror;
    struct display *display; /* NULL while there is no screen */
    struct output output;    /* of the latest display */
    bool is_behind; /* the screen does not show the latest frame, or has yet to prove that it flips */
    struct flip landing;
    int64_t flip_deadline_ns; /* 0 unless a flip is pending */
    int refusals;             /* frames in a row that this display's driver refused */
    int breakdowns;           /* displays lost to faults since a flip last ended */
    bool is_mode_refused;     /* the last display could not even be made */
    struct problem news;
};

/* Replaces the display. `neighbour` is the card's other port. */
bool port_open(struct port *port, struct card *card, const struct screen *screen,
               const struct port *neighbour);

/* Both drop the display, if any, and say why. A breakdown is a fault, where closing is the way of the world.
 */
void port_close(struct port *port, const char *reason);
void port_break_down(struct port *port, const char *reason);

/* Binds the output for drawing. False if there is no screen, or it is busy with a flip. */
bool port_begin_frame(struct port *port);
enum submission port_submit(struct port *port, const struct port *neighbour, const struct card *card);

/* Call after card_read_flips(). True if this port's flip has ended; it is then in `flip`. */
bool port_collect_flip(struct port *port, struct flip *flip);
void port_judge_deadline(struct port *port, int64_t now_ns);
