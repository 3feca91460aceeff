#pragma once

#include "daemon/steward.h"
#include "settings/table.h"

#define DIAL_LIMIT 128

/*
 * The look settings, as a sensor or a fader turns them. Only the latest value of each counts, and it waits
 * until it costs no frame. Set `steward`, and zero the rest.
 */
struct dials {
    struct steward *steward;
    struct settings wanted;
    struct dial {
        enum { DIAL_AT_REST, DIAL_TURNED, DIAL_NEEDS_NEW_SHEET } state;
        int64_t ready_ns;
    } dials[DIAL_LIMIT]; /* as in the table of settings */
    int64_t rebuild_due_ns, rebuilt_ns;
    unsigned reload_count;
};

/* NULL for any key but a look setting's. */
const struct setting *dials_find(const char *key);

bool dials_turn(struct dials *dials, const struct setting *setting, const char *value,
                struct problem *problem);

/* The picture is about to change anyway, so what needs a new sheet need not wait for the ink to dry. */
void dials_note_cut(struct dials *dials);

int64_t dials_due_ns(const struct dials *dials);
void dials_act(struct dials *dials);
