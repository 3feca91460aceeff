#include "daemon/puppets.h"

#include "util/clock.h"

#define STEP_NS (NS_PER_S / 120)

static void paint(struct puppets *puppets, struct puppet *puppet, enum contact_phase phase, float pressure,
                  int64_t time_ns)
{
    struct easel *easel = &puppets->show->easel;
    struct vec2 sheet_mm = easel->placement.sheet_mm;
    if (!easel->engine)
        phase = CONTACT_CANCEL;
    puppet->is_down = phase == CONTACT_DOWN || phase == CONTACT_MOVE;
    puppet->due_ns = time_ns + (puppet->path.count ? STEP_NS : PUPPET_PATIENCE_S * NS_PER_S);
    easel_paint(easel,
                (struct contact){.id = EASEL_FIRST_OWN_ID + (uint32_t)(puppet - puppets->puppets),
                                 .phase = phase,
                                 .time_ns = time_ns,
                                 .position_mm = {puppet->place.x * sheet_mm.x, puppet->place.y * sheet_mm.y},
                                 .pressure = pressure,
                                 .brush = puppets->has_brush ? puppets->brush : easel->placement.brush});
    show_request_frame(puppets->show);
}

static struct puppet *find(struct puppets *puppets, double name)
{
    for (struct puppet *puppet = puppets->puppets; puppet < puppets->puppets + PUPPET_LIMIT; puppet++) {
        if (puppet->is_down && puppet->name == name)
            return puppet;
    }
    return NULL;
}

static bool begin(struct puppets *puppets, const struct puppet *wanted, float pressure,
                  struct problem *problem)
{
    struct puppet *puppet = puppets->puppets;
    while (puppet < puppets->puppets + PUPPET_LIMIT && puppet->is_down)
        puppet++;
    if (puppet == puppets->puppets + PUPPET_LIMIT)
        return problem_refuse(problem, "at most %d strokes can be down at once", PUPPET_LIMIT);
    if (!ration_take_ink(&puppets->ink, wanted->began_ns, true, 0))
        return problem_refuse(problem, "strokes come too fast");
    *puppet = *wanted;
    paint(puppets, puppet, CONTACT_DOWN, pressure, wanted->began_ns);
    return true;
}

static void move(struct puppets *puppets, struct puppet *puppet, struct vec2 place, float pressure,
                 int64_t time_ns)
{
    if (!ration_take_ink(&puppets->ink, time_ns, false, vec2_distance(puppet->place, place)))
        return;
    puppet->place = place;
    paint(puppets, puppet, CONTACT_MOVE, pressure, time_ns);
}

bool puppets_press(struct puppets *puppets, double name, struct vec2 place, float pressure, int64_t time_ns,
                   struct problem *problem)
{
    puppets_lift(puppets, name, time_ns);
    return begin(puppets, &(struct puppet){.name = name, .place = place, .began_ns = time_ns}, pressure,
                 problem);
}

void puppets_move(struct puppets *puppets, double name, struct vec2 place, float pressure, int64_t time_ns)
{
    struct puppet *puppet = find(puppets, name);
    if (puppet)
        move(puppets, puppet, place, pressure, time_ns);
}

void puppets_lift(struct puppets *puppets, double name, int64_t time_ns)
{
    struct puppet *puppet = find(puppets, name);
    if (puppet)
        paint(puppets, puppet, CONTACT_UP, 0, time_ns);
}

bool puppets_trace(struct puppets *puppets, const struct puppet_path *path, int64_t time_ns,
                   struct problem *problem)
{
    const struct puppet wanted = {.name = NAN, .place = path->points[0], .path = *path, .began_ns = time_ns};
    return begin(puppets, &wanted, 0, problem);
}

void puppets_cancel_all(struct puppets *puppets)
{
    for (struct puppet *puppet = puppets->puppets; puppet < puppets->puppets + PUPPET_LIMIT; puppet++) {
        if (puppet->is_down)
            paint(puppets, puppet, CONTACT_CANCEL, 0, clock_now_ns());
    }
}

static struct vec2 place_along(const struct puppet_path *path, int64_t elapsed_ns)
{
    int last = path->count - 1;
    float at = last * clampf((float)elapsed_ns / path->duration_ns, 0, 1);
    int from = (int)at;
    return vec2_mix(path->points[from], path->points[from < last ? from + 1 : last], at - from);
}

/* Steps keep their own times, so that slow frames cut no corners. */
static void step(struct puppets *puppets, struct puppet *puppet)
{
    int64_t time_ns = puppet->due_ns;
    int64_t elapsed_ns = time_ns - puppet->began_ns;
    puppet->due_ns += STEP_NS;
    if (!puppet->path.count) {
        paint(puppets, puppet, CONTACT_CANCEL, 0, time_ns);
        return;
    }
    move(puppets, puppet, place_along(&puppet->path, elapsed_ns), 0, time_ns);
    if (elapsed_ns >= puppet->path.duration_ns)
        paint(puppets, puppet, CONTACT_UP, 0, time_ns);
}

int64_t puppets_due_ns(const struct puppets *puppets)
{
    int64_t due_ns = CLOCK_NEVER;
    for (int i = 0; i < PUPPET_LIMIT; i++) {
        if (puppets->puppets[i].is_down)
            due_ns = sooner(due_ns, puppets->puppets[i].due_ns);
    }
    return due_ns;
}

void puppets_act(struct puppets *puppets)
{
    int64_t now_ns = clock_now_ns();
    for (int64_t due_ns; (due_ns = puppets_due_ns(puppets)) <= now_ns;) {
        for (struct puppet *puppet = puppets->puppets; puppet < puppets->puppets + PUPPET_LIMIT; puppet++) {
            if (puppet->is_down && puppet->due_ns == due_ns)
                step(puppets, puppet);
        }
    }
}
