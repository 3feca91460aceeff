#include "daemon/orders.h"

#include <stdio.h>
#include <string.h>

#include "input/stroke_format.h"
#include "settings/value.h"
#include "util/clock.h"
#include "util/text.h"

#define PREFIX "/moyun/"
#define POLL_NS (NS_PER_S / 100)
#define CUT_COST_NS (NS_PER_S / 2)
#define CUT_CREDIT_NS (2 * NS_PER_S)
#define STROKE_LIMIT_S 60

struct order {
    struct orders *orders;
    const struct osc_message *message;
    int64_t time_ns;
    struct problem *problem;
};

void orders_init(struct orders *orders, struct steward *steward)
{
    *orders = (struct orders){.steward = steward,
                              .dials.steward = steward,
                              .puppets.show = &steward->show,
                              .next_seed = (uint32_t)(clock_now_ns() / NS_PER_US)};
}

void orders_finish(struct orders *orders)
{
    puppets_cancel_all(&orders->puppets);
    score_loader_abandon(orders->loader);
}

static bool read_place(const double *numbers, struct vec2 *place, struct problem *problem)
{
    if (fabs(numbers[0] - 0.5) > 1 || fabs(numbers[1] - 0.5) > 1)
        return problem_refuse(problem, "positions run from 0 to 1, not to %g, %g", numbers[0], numbers[1]);
    *place = (struct vec2){(float)numbers[0], (float)numbers[1]};
    return true;
}

struct point {
    double name;
    struct vec2 place;
    float pressure;
};

static bool read_point(const struct order *order, struct point *point)
{
    double numbers[4] = {0};
    if (!osc_numbers(order->message, 0, 3, 4, numbers) || numbers[3] < 0 || numbers[3] > 1)
        return problem_refuse(order->problem, "it takes ID X Y, and perhaps a pressure from 0 to 1");
    *point = (struct point){numbers[0], .pressure = (float)numbers[3]};
    return read_place(numbers + 1, &point->place, order->problem);
}

static bool press(const struct order *order)
{
    struct point point;
    return read_point(order, &point) && steward_has_sheet(order->orders->steward, order->problem) &&
           puppets_press(&order->orders->puppets, point.name, point.place, point.pressure, order->time_ns,
                         order->problem);
}

static bool move(const struct order *order)
{
    struct point point;
    if (!read_point(order, &point))
        return false;
    puppets_move(&order->orders->puppets, point.name, point.place, point.pressure, order->time_ns);
    return true;
}

static bool lift(const struct order *order)
{
    double name;
    if (!osc_number(order->message, 0, &name))
        return problem_refuse(order->problem, "it takes ID");
    puppets_lift(&order->orders->puppets, name, order->time_ns);
    return true;
}

static bool trace(const struct order *order)
{
    double numbers[1 + 2 * PUPPET_POINT_LIMIT];
    if (!osc_numbers(order->message, 0, 3, LENGTH(numbers), numbers) || order->message->count % 2 == 0 ||
        numbers[0] <= 0 || numbers[0] > STROKE_LIMIT_S)
        return problem_refuse(order->problem, "it takes SECONDS, up to %d, and then X Y for 1 to %d points",
                              STROKE_LIMIT_S, PUPPET_POINT_LIMIT);
    struct puppet_path path = {.count = order->message->count / 2,
                               .duration_ns = nanoseconds_of(numbers[0]) + 1};
    for (int i = 0; i < path.count; i++) {
        if (!read_place(&numbers[1 + 2 * i], &path.points[i], order->problem))
            return false;
    }
    return steward_has_sheet(order->orders->steward, order->problem) &&
           puppets_trace(&order->orders->puppets, &path, order->time_ns, order->problem);
}

static bool read_tool(const struct order *order, int index, enum tool *tool)
{
    const char *name = osc_text(order->message, index);
    for (size_t i = 0; name && i < LENGTH(stroke_tool_names); i++) {
        *tool = (enum tool)i;
        if (text_same_name(name, stroke_tool_names[i]))
            return true;
    }
    return problem_refuse(order->problem, "there is no tool '%.40s'", name ? name : "");
}

static bool dip(const struct order *order)
{
    struct puppets *puppets = &order->orders->puppets;
    if (!order->message->count) {
        puppets->has_brush = false;
        return true;
    }
    static const double ranges[][2] = {{0.2, 200}, {0, 1}, {0, 3}};
    double numbers[LENGTH(ranges)];
    for (size_t i = 0; i < LENGTH(ranges); i++) {
        if (!osc_number(order->message, (int)i, &numbers[i]) || numbers[i] < ranges[i][0] ||
            numbers[i] > ranges[i][1])
            return problem_refuse(order->problem,
                                  "it takes a width of 0.2 to 200 mm, a tone of 0 to 1 and water of 0 to 3");
    }
    struct brush_spec brush = brush_spec_for_tone((float)numbers[0], (float)numbers[1]);
    brush.water = (float)numbers[2];
    if (order->message->count > (int)LENGTH(ranges) && !read_tool(order, LENGTH(ranges), &brush.tool))
        return false;
    puppets->brush = brush;
    puppets->has_brush = true;
    return true;
}

/* A button on a control surface sends 1 when it is pressed, and 0 when it is let go. */
static bool is_release(const struct order *order)
{
    double number;
    return osc_numbers(order->message, 0, 1, 1, &number) && number == 0;
}

static bool begin_cut(const struct order *order)
{
    struct orders *orders = order->orders;
    if (!steward_has_sheet(orders->steward, order->problem))
        return false;
    if (!ration_take(&orders->cuts, order->time_ns, CUT_COST_NS, CUT_CREDIT_NS))
        return problem_refuse(order->problem, "clear, print and play may come twice a second");
    dials_note_cut(&orders->dials);
    orders->play = PLAY_UNWANTED;
    return true;
}

static bool clear(const struct order *order)
{
    return is_release(order) || (begin_cut(order) && steward_clear(order->orders->steward, order->problem));
}

static bool print(const struct order *order)
{
    return is_release(order) || (begin_cut(order) && steward_print(order->orders->steward, order->problem));
}

static bool stop(const struct order *order)
{
    if (is_release(order))
        return true;
    order->orders->play = PLAY_UNWANTED;
    puppets_cancel_all(&order->orders->puppets);
    return steward_play(order->orders->steward, &(struct score){0}, order->problem);
}

static bool read_whole(const struct order *order, int index, uint32_t *whole)
{
    double number;
    if (!osc_numbers(order->message, index, 1, 1, &number) || number < 0 || number > UINT32_MAX ||
        number != floor(number))
        return false;
    *whole = (uint32_t)number;
    return true;
}

static bool read_brief(const struct order *order, struct commission *brief)
{
    const char *name = osc_text(order->message, 0);
    if (order->message->count && !name) {
        brief->subject = SUBJECT_DRAWINGS;
        return read_whole(order, 0, &brief->number);
    }
    struct settings chosen = {.attract.subject = SUBJECT_ANY};
    if (name && !settings_set(&chosen, "attract.subject", name, order->problem))
        return false;
    brief->number = order->orders->next_seed++;
    if (order->message->count > 1 && !read_whole(order, 1, &brief->number))
        return false;
    brief->subject = chosen.attract.subject;
    if (order->orders->steward->settings.exhibit.mode == MODE_BASIN)
        brief->subject = SUBJECT_MARBLING;
    if (brief->subject == SUBJECT_ANY)
        brief->subject = SUBJECT_BAMBOO + brief->number % (SUBJECT_DRAWINGS - SUBJECT_BAMBOO);
    return brief->subject != SUBJECT_DRAWINGS || order->message->count > 1;
}

static bool play(const struct order *order)
{
    struct orders *orders = order->orders;
    struct commission brief = {0};
    if (is_release(order))
        return true;
    if (!read_brief(order, &brief))
        return problem_refuse(
            order->problem,
            "it takes a drawing's number, or one of the painter's subjects and perhaps a seed");
    if (!begin_cut(order))
        return false;
    brief.sheet_mm = orders->steward->show.easel.placement.sheet_mm;
    brief.brush = orders->steward->show.easel.placement.brush;
    brief.settings = orders->steward->settings;
    orders->brief = brief;
    orders->play = PLAY_WAITING;
    return true;
}

/* A number stands for a choice by its place in the list, so that a switch can send 0 and 1. */
static struct setting_text word_number(const struct setting *setting, double number, bool is_float)
{
    struct setting_text word;
    if (is_float && setting->type == SETTING_REAL)
        snprintf(word.text, sizeof word.text, "%s", text_of_float((float)number).text);
    else
        snprintf(word.text, sizeof word.text, "%.15g", number);
    for (int i = 0; setting->type == SETTING_CHOICE && setting->choices[i]; i++) {
        if (number == i)
            snprintf(word.text, sizeof word.text, "%s", setting->choices[i]);
    }
    return word;
}

static bool turn_dial(const struct order *order, const char *name)
{
    char key[64];
    snprintf(key, sizeof key, "%s", name);
    char *slash = strchr(key, '/');
    if (slash)
        *slash = '.';
    const struct setting *setting = dials_find(key);
    if (!setting)
        return problem_refuse(order->problem, "it is neither an order nor a look setting");
    const struct osc_message *message = order->message;
    struct dials *dials = &order->orders->dials;
    double number;
    if (osc_numbers(message, 0, 1, 1, &number))
        return dials_turn(dials, setting, word_number(setting, number, message->types[0] == LO_FLOAT).text,
                          order->problem);
    return message->count == 1 && osc_text(message, 0)
               ? dials_turn(dials, setting, osc_text(message, 0), order->problem)
               : problem_refuse(order->problem, "it takes one value: %s", setting_range(setting).text);
}

bool orders_take(struct orders *orders, const struct osc_message *message, int64_t time_ns,
                 struct problem *problem)
{
    static const struct {
        const char *name;
        bool (*carry_out)(const struct order *order);
    } verbs[] = {{"down", press},  {"move", move}, {"up", lift},     {"stroke", trace}, {"brush", dip},
                 {"clear", clear}, {"play", play}, {"print", print}, {"stop", stop}};
    if (strncmp(message->address, PREFIX, strlen(PREFIX)) != 0)
        return problem_refuse(problem, "addresses begin with " PREFIX " or /tuio/");
    const struct order order = {orders, message, time_ns, problem};
    const char *name = message->address + strlen(PREFIX);
    for (size_t i = 0; i < LENGTH(verbs); i++) {
        if (strcmp(name, verbs[i].name) == 0)
            return verbs[i].carry_out(&order);
    }
    return turn_dial(&order, name);
}

static bool deliver_commission(struct orders *orders, struct problem *problem)
{
    struct score score;
    bool is_sound = score_loader_finish(orders->loader, &score, problem);
    bool is_wanted = orders->play == PLAY_PREPARING;
    orders->loader = NULL;
    if (is_wanted) {
        orders->play = PLAY_UNWANTED;
        is_sound = is_sound && steward_play(orders->steward, &score, problem);
    }
    score_finish(&score);
    return is_sound || !is_wanted;
}

static bool pursue_play(struct orders *orders, struct problem *problem)
{
    orders->polled_ns = clock_now_ns();
    if (orders->loader)
        return !score_loader_is_done(orders->loader) || deliver_commission(orders, problem);
    if (orders->play != PLAY_WAITING)
        return true;
    orders->loader = score_loader_commission(&orders->brief);
    orders->play = PLAY_PREPARING;
    return true;
}

int64_t orders_due_ns(const struct orders *orders)
{
    int64_t due_ns = sooner(dials_due_ns(&orders->dials), puppets_due_ns(&orders->puppets));
    return orders->loader || orders->play == PLAY_WAITING ? sooner(due_ns, orders->polled_ns + POLL_NS)
                                                          : due_ns;
}

bool orders_act(struct orders *orders, struct problem *problem)
{
    dials_act(&orders->dials);
    puppets_act(&orders->puppets);
    return pursue_play(orders, problem);
}
