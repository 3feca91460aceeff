#pragma once

#include "exhibit/engine.h"

enum scene_kind { SCENE_DRY, SCENE_SOLO, SCENE_CROWD, SCENE_FLOOD, SCENE_BASIN, SCENE_COUNT };

extern const char *const scene_names[SCENE_COUNT];

/* A fixed script. It is drawn to the sheet's scale, so it wets the same share of any sheet. */
struct scene {
    enum scene_kind kind;
    struct engine *engine;
    int64_t time_ns;
    int64_t reports;
};

/* What the scene needs changed in the settings of its engine. */
void scene_adjust(enum scene_kind kind, struct settings *settings);

/* Brings a new engine to where measuring starts, which is at the end of a tick. */
void scene_begin(struct scene *scene, enum scene_kind kind, struct engine *engine);

/* Queues what the fingers do up to that time. */
void scene_play(struct scene *scene, int64_t time_ns);
