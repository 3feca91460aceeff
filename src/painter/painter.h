#pragma once

#include "input/contact.h"
#include "settings/settings.h"

/* Composes a picture and hands over its contacts in time order, from time 0. The usual subject is bamboo. */
void painter_compose_subject(enum subject_kind subject, uint32_t seed, struct vec2 sheet_mm,
                             contact_handler *handler, void *context);

static inline enum subject_kind painter_subject(const struct settings *settings)
{
    return settings->exhibit.mode == MODE_BASIN ? SUBJECT_MARBLING : settings->attract.subject;
}

static inline void painter_compose(uint32_t seed, struct vec2 sheet_mm, contact_handler *handler,
                                   void *context)
{
    painter_compose_subject(SUBJECT_BAMBOO, seed, sheet_mm, handler, context);
}
