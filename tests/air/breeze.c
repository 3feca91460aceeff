#include "breeze.h"

#include <stdlib.h>

#include "util/alloc.h"

void breeze_init(struct breeze *breeze, const struct settings *settings, int width_px, int height_px)
{
    struct settings without_air = *settings;
    without_air.air.moves = TOGGLE_OFF;
    *breeze = (struct breeze){0};
    desk_init(&breeze->desk, &without_air, width_px, height_px);
    breeze->air = air_create(&settings->air, breeze->desk.sheet);
    assert_non_null(breeze->air);
}

void breeze_finish(struct breeze *breeze)
{
    air_destroy(breeze->air);
    desk_finish(&breeze->desk);
}

void breeze_swipe(struct breeze *breeze, enum tool tool, struct vec2 from_mm, struct vec2 to_mm,
                  float duration_s)
{
    size_t i = 0;
    while (breeze->swipes[i].ticks)
        assert_true(++i < LENGTH(breeze->swipes));
    breeze->swipes[i] = (struct swipe){tool, from_mm, to_mm, 1 + (int)(duration_s * TICKS_PER_S), 0};
}

static void report(struct air *air, struct swipe *swipe, uint32_t id)
{
    bool ends = swipe->done == swipe->ticks;
    air_contact(air, &(struct contact){.id = id,
                                       .phase = swipe->done == 0 ? CONTACT_DOWN
                                                : ends           ? CONTACT_UP
                                                                 : CONTACT_MOVE,
                                       .position_mm = vec2_mix(swipe->from_mm, swipe->to_mm,
                                                               (float)swipe->done / swipe->ticks),
                                       .brush.tool = swipe->tool});
    swipe->done++;
    swipe->ticks = ends ? 0 : swipe->ticks;
}

void breeze_tick(struct breeze *breeze)
{
    struct desk *desk = &breeze->desk;
    for (uint32_t i = 0; i < LENGTH(breeze->swipes); i++) {
        if (breeze->swipes[i].ticks)
            report(breeze->air, &breeze->swipes[i], i);
    }
    desk->time_ns += ENGINE_TICK_NS;
    air_tick(breeze->air, desk->time_ns / ENGINE_TICK_NS);
    engine_advance(desk->engine, desk->time_ns, 1);
}

void breeze_run(struct breeze *breeze, float duration_s)
{
    for (long i = lroundf(duration_s * TICKS_PER_S); i > 0; i--)
        breeze_tick(breeze);
}

/* GLES 3.1 cannot draw to a half-float texture without an extension, but every driver that runs tests has it.
 */
struct vec2 breeze_at(const struct breeze *breeze, struct vec2 at_mm)
{
    const struct gpu_texture *surface = air_surface(breeze->air);
    struct vec2 sheet_mm = breeze->desk.sheet->model.sheet_mm;
    float(*texels)[4] = alloc_zeroed((size_t)surface->width * surface->height, sizeof *texels);
    gpu_texture_read(surface, texels);
    const float *texel = texels[(int)(at_mm.y / sheet_mm.y * surface->height) * surface->width +
                                (int)(at_mm.x / sheet_mm.x * surface->width)];
    struct vec2 velocity = {texel[0], texel[1]};
    free(texels);
    return velocity;
}
