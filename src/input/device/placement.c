#include "input/device/placement.h"

static struct vec2 move_mouse(struct placement *placement, struct vec2 moved_px)
{
    struct vec2 sheet_mm = placement->sheet_mm;
    struct vec2 to_mm = vec2_along(placement->mouse_mm, moved_px, sheet_mm.x / MOUSE_PX_ACROSS_SHEET);
    placement->mouse_mm = (struct vec2){clampf(to_mm.x, 0, sheet_mm.x), clampf(to_mm.y, 0, sheet_mm.y)};
    return placement->mouse_mm;
}

static struct vec2 turn(const struct affine *map, struct vec2 on_screen)
{
    struct vec2 right = vec2_unit_or((struct vec2){map->xx, map->yx}, (struct vec2){1, 0});
    struct vec2 down = vec2_unit_or((struct vec2){map->xy, map->yy}, (struct vec2){0, 1});
    return vec2_along(vec2_scale(right, on_screen.x), down, on_screen.y);
}

struct sample placement_calibrate(const struct affine *calibration, const struct sample *sample)
{
    struct sample calibrated = *sample;
    calibrated.position = affine_apply(calibration, sample->position);
    calibrated.tilt_deg = turn(calibration, sample->tilt_deg);
    return calibrated;
}

struct contact placement_apply(struct placement *placement, const struct sample *sample)
{
    struct contact contact = {
        .id = sample->id,
        .phase = sample->phase,
        .time_ns = sample->time_ns - placement->epoch_ns,
        .position_mm = sample->kind == DEVICE_MOUSE
                           ? move_mouse(placement, sample->position)
                           : affine_apply(&placement->screen_to_sheet, sample->position),
        .pressure = sample->pressure,
        .size_mm = sample->size_mm,
        .tilt_deg = turn(&placement->screen_to_sheet, sample->tilt_deg),
        .brush = placement->brush,
    };
    /* Nothing lifts ink from xuan paper: the nearest thing to an eraser is clear water. */
    if (sample->is_eraser)
        contact.brush.dense = contact.brush.light = 0;
    return contact;
}
