#pragma once

#include "daemon/dials.h"
#include "daemon/puppets.h"
#include "daemon/score_loader.h"
#include "input/osc/packet.h"

/* Carries out the OSC messages under /moyun/, which docs/show-control.md lists. */
struct orders {
    struct steward *steward;
    struct dials dials;
    struct puppets puppets;
    struct ration cuts;
    uint32_t next_seed;
    struct score_loader *loader; /* at work, perhaps for an order that was overtaken */
    struct commission brief;     /* of the latest order to play */
    enum { PLAY_UNWANTED, PLAY_WAITING, PLAY_PREPARING } play;
    int64_t polled_ns;
};

void orders_init(struct orders *orders, struct steward *steward);
void orders_finish(struct orders *orders);

bool orders_take(struct orders *orders, const struct osc_message *message, int64_t time_ns,
                 struct problem *problem);

/* Goes on with earlier orders. False if one of them has failed. */
int64_t orders_due_ns(const struct orders *orders);
bool orders_act(struct orders *orders, struct problem *problem);
