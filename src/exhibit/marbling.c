#include "exhibit/marbling.h"

#include "exhibit/engine.h"

static const int64_t least_print_ns = 4 * NS_PER_S, longest_print_ns = 45 * NS_PER_S;
static const int64_t draught_ns = 60 * NS_PER_S; /* after the last touch; then the water may rest */
static const float hurried_s = 8;

bool marbling_init(struct marbling *marbling, struct sheet *sheet, const struct settings *settings)
{
    /* A machine that was given a coarse lattice is one that cannot step the water at 60 Hz either. */
    int steps_per_tick = 5 * sheet->model.width > 2 * sheet->model.picture_width ? 2 : 1;
    *marbling = (struct marbling){basin_create(&sheet->model, settings, steps_per_tick * TICKS_PER_S), sheet,
                                  steps_per_tick, .touched_ns = -draught_ns};
    if (marbling->basin)
        sheet->floating = *basin_kept(marbling->basin);
    return marbling->basin;
}

void marbling_finish(struct marbling *marbling)
{
    basin_destroy(marbling->basin);
    *marbling = (struct marbling){0};
}

/* The hands that were in the water when it was printed must not take the print away at once. */
void marbling_take(struct marbling *marbling, const struct contact *contact)
{
    if (!marbling->basin)
        return;
    bool lands = contact->phase == CONTACT_DOWN;
    if (lands && contact->brush.tool != TOOL_SEAL &&
        contact->time_ns - marbling->printed_ns >= least_print_ns)
        marbling->shows_print = false;
    if (lands && marbling->shows_print)
        return;
    marbling->touched_ns = contact->time_ns;
    basin_contact(marbling->basin, contact);
}

void marbling_clear(struct marbling *marbling)
{
    marbling->shows_print = false;
    if (marbling->basin)
        basin_clear(marbling->basin);
}

void marbling_print(struct marbling *marbling, int64_t time_ns)
{
    basin_print(marbling->basin, marbling->sheet);
    marbling->shows_print = marbling->was_drawn_over = true;
    marbling->printed_ns = time_ns;
}

static bool feels_air(const struct marbling *marbling, const struct air *air, int64_t time_ns)
{
    return air_is_stirred(air) || (!air_is_at_rest(air) && time_ns - marbling->touched_ns < draught_ns);
}

static void step_water(struct marbling *marbling, const struct gpu_texture *wind, int64_t number)
{
    marbling->steps_left -= marbling_flows(marbling);
    if (marbling->hurries)
        basin_fade(marbling->basin, (double)(number - marbling->stepped) /
                                        (hurried_s * TICKS_PER_S * marbling->steps_per_tick));
    basin_set_wind(marbling->basin, wind);
    basin_step(marbling->basin, number);
}

void marbling_step(struct marbling *marbling, const struct air *air, int64_t time_ns)
{
    /* A tick is an odd number of nanoseconds, and its middle counts as reached. */
    int64_t number = (time_ns * marbling->steps_per_tick + marbling->steps_per_tick / 2) / ENGINE_TICK_NS;
    if (marbling->is_live && time_ns - marbling->printed_ns >= longest_print_ns)
        marbling->shows_print = false;
    if (number <= marbling->stepped || (marbling_flows(marbling) && !marbling->steps_left))
        return;
    if (marbling->shows_print)
        basin_pause(marbling->basin, number);
    else
        step_water(marbling, feels_air(marbling, air, time_ns) ? air_surface(air) : NULL, number);
    marbling->stepped = number;
}

bool marbling_flows(const struct marbling *marbling)
{
    return marbling->basin && !marbling->shows_print && !basin_is_still(marbling->basin);
}

bool marbling_drifts(const struct marbling *marbling)
{
    return marbling->basin && (marbling->shows_print || basin_has_ink(marbling->basin));
}

bool marbling_shade(struct marbling *marbling, const struct gpu_texture *picture)
{
    if (!marbling->basin || marbling->shows_print)
        return false;
    basin_shade(marbling->basin, picture, marbling->was_drawn_over);
    marbling->was_drawn_over = false;
    return true;
}

void marbling_keep(struct marbling *marbling, bool exactly)
{
    if (!marbling->basin || !basin_has_unkept_changes(marbling->basin, exactly))
        return;
    basin_keep(marbling->basin);
    tile_set_add_all(&marbling->sheet->uncopied_floating);
}

void marbling_restore(struct marbling *marbling)
{
    if (marbling->basin)
        basin_restore(marbling->basin, basin_kept(marbling->basin));
}
