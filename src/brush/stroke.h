#pragma once

#include "brush/path.h"
#include "input/contact.h"
#include "shaders/layout.h"
#include "util/random.h"

typedef void dab_handler(void *context, const struct dab *dab);

struct dab_sink {
    dab_handler *handler;
    void *context;
};

/* One contact's brush, from landing to lifting. */
struct stroke {
    struct dab_sink sink;
    struct brush_spec brush;
    struct contact finger; /* the latest report */
    struct path path;
    struct dab dab;  /* the last one: its `to` is where the brush is now */
    float character; /* sets this stroke's wobble and slant */
    float speed_mm_s;
    float eased_radius_mm; /* between what the hand asks for and what the tip has */
    float used;            /* of the load */
    float pooled;          /* water given while resting here */
    int64_t moved_ns, rested_ns;
};

/* `owner` is 1 to OWNER_LIMIT, and marks the paper that this stroke wets. */
void stroke_begin(struct stroke *stroke, const struct contact *contact, int owner, struct random random,
                  struct dab_sink sink);
void stroke_move(struct stroke *stroke, const struct contact *contact);

/* Call it often while the contact is down: a finger at rest sends no reports. */
void stroke_wait(struct stroke *stroke, int64_t time_ns);
void stroke_end(struct stroke *stroke, const struct contact *contact);
