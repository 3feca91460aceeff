#include "basin/fingers.h"

#include <string.h>

static const float tap_slip_mm = 4;
static const float longest_tap_s = 0.7F;

static struct finger *find_finger(struct fingers *fingers, uint32_t id)
{
    for (struct finger *finger = fingers->down; finger < fingers->down + fingers->count; finger++) {
        if (finger->landing.id == id && !finger->has_lifted)
            return finger;
    }
    return NULL;
}

static void move_finger(struct finger *finger, struct vec2 to_mm)
{
    finger->stirs |= vec2_distance(to_mm, finger->landing.position_mm) > tap_slip_mm;
    if (finger->stirs)
        finger->aim_mm = to_mm;
}

static void lift_finger(struct fingers *fingers, struct finger *finger, const struct contact *contact)
{
    bool is_tap = contact->phase == CONTACT_UP && !finger->stirs &&
                  seconds_of(contact->time_ns - finger->landing.time_ns) <= longest_tap_s;
    if (is_tap && fingers->tap_count < TAP_LIMIT)
        fingers->taps[fingers->tap_count++] = finger->landing;
    finger->has_lifted = true;
}

void fingers_contact(struct fingers *fingers, const struct contact *contact)
{
    struct finger *finger = find_finger(fingers, contact->id);
    if (finger && contact->phase == CONTACT_MOVE)
        move_finger(finger, contact->position_mm);
    else if (finger)
        lift_finger(fingers, finger, contact);
    bool is_brush = contact->brush.tool == TOOL_BRUSH || contact->brush.tool == TOOL_WASH;
    if (contact->phase == CONTACT_DOWN && is_brush && fingers->count < OBSTACLE_LIMIT)
        fingers->down[fingers->count++] = (struct finger){
            .landing = *contact, .at_mm = contact->position_mm, .aim_mm = contact->position_mm};
}

bool fingers_take_tap(struct fingers *fingers, struct contact *tap)
{
    if (!fingers->tap_count)
        return false;
    *tap = fingers->taps[0];
    memmove(fingers->taps, fingers->taps + 1, --fingers->tap_count * sizeof *tap);
    return true;
}

static struct vec2 in_cells(struct vec2 mm, struct vec2 cell_mm)
{
    return (struct vec2){mm.x / cell_mm.x, mm.y / cell_mm.y};
}

/* It follows the reports closely but smoothly, since they do not keep time with the steps. */
static struct obstacle sweep(struct finger *finger, struct vec2 cell_mm, const struct water_params *water)
{
    const float lag_s = 0.02F;
    float size_mm = finger->landing.size_mm > 0 ? finger->landing.size_mm : 9;
    struct obstacle obstacle = {.from = in_cells(finger->at_mm, cell_mm),
                                .radius = fmaxf(clampf(0.5F * size_mm, 1, 15) / cell_mm.x, 1.5F)};
    finger->at_mm = vec2_mix(finger->aim_mm, finger->at_mm, expf(-water->step_s / lag_s));
    obstacle.to = in_cells(finger->at_mm, cell_mm);
    struct vec2 way = vec2_sub(obstacle.to, obstacle.from);
    obstacle.velocity = vec2_scale(way, 1 / fmaxf(water->step_s, vec2_length(way) / water->fastest));
    return obstacle;
}

float fingers_sweep(struct fingers *fingers, struct vec2 cell_mm, struct water_params *water)
{
    float fastest = 0;
    water->obstacle_count = fingers->count;
    fingers->count = 0;
    for (int i = 0; i < water->obstacle_count; i++) {
        water->obstacles[i] = sweep(&fingers->down[i], cell_mm, water);
        fastest = fmaxf(fastest, vec2_length(water->obstacles[i].velocity));
        if (!fingers->down[i].has_lifted)
            fingers->down[fingers->count++] = fingers->down[i];
    }
    return fastest;
}
