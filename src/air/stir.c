#include "air/stir.h"

#include <stdlib.h>

#include "sim/model.h"
#include "util/alloc.h"
#include "util/box.h"

static const float hand_radius_mm = 22;
static const float gust_radius_mm = 44;
static const float gust_mm_s = 700;
static const float gust_lasts_s = 2.4F;

void stir_init(struct stir *stir, int width, int height, struct vec2 sheet_mm)
{
    *stir = (struct stir){
        .width = width,
        .height = height,
        .column_mm = {sheet_mm.x / width, sheet_mm.y / height},
        .gusts = alloc_zeroed((size_t)width * height, sizeof *stir->gusts),
        .columns = alloc_zeroed((size_t)width * height, sizeof *stir->columns),
    };
}

void stir_finish(struct stir *stir)
{
    free(stir->gusts);
    free(stir->columns);
}

void stir_contact(struct stir *stir, const struct contact *contact)
{
    for (struct stirrer *stirrer = stir->stirrers; stirrer < stir->stirrers + stir->count; stirrer++) {
        if (stirrer->id != contact->id || stirrer->has_lifted)
            continue;
        if (contact->phase == CONTACT_MOVE)
            stirrer->at_mm = contact->position_mm;
        else
            stirrer->has_lifted = true;
    }
    if (contact->phase == CONTACT_DOWN && stir->count < (int)LENGTH(stir->stirrers))
        stir->stirrers[stir->count++] = (struct stirrer){.id = contact->id,
                                                         .is_breath = contact->brush.tool == TOOL_BREATH,
                                                         .at_mm = contact->position_mm,
                                                         .ticked_mm = contact->position_mm};
}

static void follow(struct stirrer *stirrer)
{
    const float slowest_swipe_mm_s = 30;
    struct vec2 velocity_mm_s = vec2_scale(vec2_sub(stirrer->at_mm, stirrer->ticked_mm), TICKS_PER_S);
    stirrer->velocity_mm_s = vec2_mix(stirrer->velocity_mm_s, velocity_mm_s, 0.5F);
    if (vec2_length(stirrer->velocity_mm_s) > slowest_swipe_mm_s)
        stirrer->aim = vec2_unit_or(stirrer->velocity_mm_s, stirrer->aim);
    stirrer->ticks += stirrer->ticks < TICKS_PER_S;
}

/* From the nearest point of the way that it has come in this tick. */
static struct vec2 offset_mm(const struct stirrer *stirrer, struct vec2 at_mm)
{
    struct vec2 offset = vec2_sub(at_mm, stirrer->ticked_mm);
    struct vec2 way = vec2_sub(stirrer->at_mm, stirrer->ticked_mm);
    return vec2_along(offset, way, -clampf(vec2_dot(offset, way) / vec2_dot(way, way), 0, 1));
}

/* A swipe blows along itself, fanning out a little. A breath that stays put blows outward, as from a straw.
 */
static void blow(struct gust *gust, const struct stirrer *breath, struct vec2 offset)
{
    const int ticks_to_show_its_aim = 5;
    bool is_aimed = vec2_length(breath->aim) > 0;
    float strength = smoothstepf(1, 0.45F, vec2_length(offset));
    if (strength == 0 || (!is_aimed && breath->ticks < ticks_to_show_its_aim && !breath->has_lifted))
        return;
    struct vec2 way = vec2_unit_or(vec2_along(breath->aim, offset, 0.3F), breath->aim);
    gust->way = vec2_mix(gust->way, way, strength / (strength + gust->strength));
    gust->strength = fmaxf(gust->strength, strength);
}

static void obstruct(struct air_column *column, const struct stirrer *hand, struct vec2 offset)
{
    float solid = smoothstepf(1, 0.7F, vec2_length(offset));
    if (solid <= column->grip)
        return;
    column->grip = solid;
    column->velocity = vec2_scale(hand->velocity_mm_s, 1 / AIR_UNIT_MM_S);
}

static void sweep(struct stir *stir, const struct stirrer *stirrer)
{
    struct vec2 from = stirrer->ticked_mm;
    struct vec2 to = stirrer->at_mm;
    float radius = fmaxf(stirrer->is_breath ? gust_radius_mm : hand_radius_mm, 1.5F * stir->column_mm.x);
    struct box box = box_around((struct vec2){fminf(from.x, to.x) - radius, fminf(from.y, to.y) - radius},
                                (struct vec2){fmaxf(from.x, to.x) + radius, fmaxf(from.y, to.y) + radius},
                                (struct vec2){1 / stir->column_mm.x, 1 / stir->column_mm.y});
    box = box_clip(box, stir->width, stir->height);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            struct vec2 at_mm = {(x + 0.5F) * stir->column_mm.x, (y + 0.5F) * stir->column_mm.y};
            struct vec2 offset = vec2_scale(offset_mm(stirrer, at_mm), 1 / radius);
            if (stirrer->is_breath)
                blow(&stir->gusts[y * stir->width + x], stirrer, offset);
            else
                obstruct(&stir->columns[y * stir->width + x], stirrer, offset);
        }
    }
}

static void sweep_all(struct stir *stir, bool breaths)
{
    for (int i = stir->count - 1; i >= 0; i--) {
        struct stirrer *stirrer = &stir->stirrers[i];
        if (stirrer->is_breath != breaths)
            continue;
        follow(stirrer);
        sweep(stir, stirrer);
        stirrer->ticked_mm = stirrer->at_mm;
        if (stirrer->has_lifted)
            *stirrer = stir->stirrers[--stir->count];
    }
}

static struct air_column column_under(const struct gust *gust)
{
    float felt = smoothstepf(0, 0.25F, gust->strength);
    return (struct air_column){vec2_scale(gust->way, felt * gust_mm_s / AIR_UNIT_MM_S),
                               gust->strength > 0 ? 0.3F : 0, gust->strength};
}

void stir_tick(struct stir *stir)
{
    int count = stir->width * stir->height;
    for (struct gust *gust = stir->gusts; gust < stir->gusts + count; gust++) {
        gust->has_blown = gust->strength > 0;
        gust->strength = fmaxf(gust->strength - 1 / (gust_lasts_s * TICKS_PER_S), 0);
    }
    sweep_all(stir, true);
    stir->has_gusts = false;
    for (int i = 0; i < count; i++) {
        stir->gusts[i].has_blown |= stir->gusts[i].strength > 0;
        stir->has_gusts |= stir->gusts[i].has_blown;
        stir->columns[i] = column_under(&stir->gusts[i]);
    }
    sweep_all(stir, false);
}
