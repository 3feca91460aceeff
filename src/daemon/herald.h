#pragma once

#include "daemon/easel.h"
#include "input/osc/endpoint.h"

/* Sends touches and wetness as OSC. A frame only leaves notes with it; they are sent between frames. */
struct herald {
    struct easel *easel; /* NULL while it is closed, which all zeros is */
    int socket;
    struct endpoint hearer;
    struct herald_voice {
        bool is_taken, is_announced, has_moved, has_ended;
        struct contact down, latest, told;
    } voices[CONTACT_LIMIT];
    bool has_news;
    int64_t told_ns, wetness_due_ns;
    int error; /* of the latest attempt to send */
};

bool herald_open(struct herald *herald, struct easel *easel, const char *address, struct problem *problem);

/* Tells of the end of every touch first. */
void herald_close(struct herald *herald);

int64_t herald_due_ns(const struct herald *herald);
void herald_act(struct herald *herald);
