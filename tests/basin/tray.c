#include "tray.h"

#include <stdlib.h>

#include "util/alloc.h"

void tray_init(struct tray *tray, const struct settings *settings, int width_px, int height_px,
               int steps_per_s)
{
    struct model model;
    model_init(&model, settings, width_px, height_px);
    *tray = (struct tray){.basin = basin_create(&model, settings, steps_per_s),
                          .steps_per_s = steps_per_s,
                          .rgba = alloc_zeroed((size_t)width_px * height_px, 4)};
    if (!tray->basin || !sheet_init(&tray->sheet, &model) || !picture_init(&tray->picture, &model, settings))
        abort();
}

void tray_finish(struct tray *tray)
{
    basin_destroy(tray->basin);
    sheet_finish(&tray->sheet);
    picture_finish(&tray->picture);
    score_finish(&tray->score);
    free(tray->rgba);
}

static int64_t now_ns(const struct tray *tray)
{
    return tray->steps * NS_PER_S / tray->steps_per_s;
}

static void step(struct tray *tray)
{
    tray->steps++;
    for (; tray->played < tray->score.count; tray->played++) {
        const struct contact *contact = &tray->score.events[tray->played].contact;
        if (contact->time_ns > now_ns(tray))
            break;
        struct contact limited = contact_within_limits(contact, tray->sheet.model.sheet_mm);
        basin_contact(tray->basin, &limited);
    }
    basin_step(tray->basin, tray->steps);
}

void tray_run(struct tray *tray, double duration_s)
{
    for (long left = lround(duration_s * tray->steps_per_s); left > 0; left--)
        step(tray);
}

void tray_rest(struct tray *tray)
{
    while (tray->played < tray->score.count)
        step(tray);
    for (int left = 60 * tray->steps_per_s; left > 0 && !basin_is_still(tray->basin); left--)
        step(tray);
}

static void touch(struct tray *tray, struct contact contact, struct vec2 to_mm, double duration_s)
{
    struct vec2 from_mm = contact.position_mm;
    int steps = (int)ceil(duration_s * tray->steps_per_s);
    for (int i = 0; i <= steps + 1; i++) {
        contact.phase = i == 0 ? CONTACT_DOWN : i <= steps ? CONTACT_MOVE : CONTACT_UP;
        contact.time_ns = now_ns(tray);
        contact.position_mm = vec2_mix(from_mm, to_mm, (float)i / steps);
        basin_contact(tray->basin, &contact);
        step(tray);
    }
}

void tray_tap(struct tray *tray, struct vec2 at_mm, struct brush_spec brush)
{
    touch(tray, (struct contact){.position_mm = at_mm, .brush = brush}, at_mm, 0.05);
}

void tray_drag(struct tray *tray, struct vec2 from_mm, struct vec2 to_mm, double duration_s)
{
    touch(tray, (struct contact){.position_mm = from_mm, .brush = brush_spec_for_tone(11, 1)}, to_mm,
          duration_s);
}

void tray_dry(struct tray *tray)
{
    while (!sheet_is_dry(&tray->sheet))
        sheet_tick(&tray->sheet, ++tray->ticks);
}

void tray_look_at_water(struct tray *tray)
{
    basin_shade(tray->basin, &tray->picture.texture, true);
    gpu_texture_read(&tray->picture.texture, tray->rgba);
}

void tray_look_at_paper(struct tray *tray)
{
    tile_set_add_all(&tray->sheet.touched);
    picture_update(&tray->picture, &tray->sheet, true);
    gpu_texture_read(&tray->picture.texture, tray->rgba);
}
