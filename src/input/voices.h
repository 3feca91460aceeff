#pragma once

#include "input/contact.h"

/* They take the CONTACT_LIMIT ids from this one on, which are beyond those of any device. */
#define VOICES_FIRST_ID 0xffffff00U

/* Gives a score's contacts ids of their own while it is performed. All zeros has none down. */
struct voices {
    struct voice {
        bool is_down;
        uint32_t score_id;
    } at[CONTACT_LIMIT];
};

/* Rewrites its id. False for a contact that makes no sense here. */
bool voices_assign(struct voices *voices, struct contact *contact);

/* Hands over a contact of that phase and time for each that is down. */
void voices_end_all(struct voices *voices, enum contact_phase phase, int64_t time_ns,
                    contact_handler *handler, void *context);
