#include "import/line.h"

#include "import/gesture.h"

#define FINEST_MM 0.5F
#define SPEED_MM_S 110
#define REPORT_S 0.012F
#define WATER 0.8F
#define FULLEST_LOAD 100

struct writing {
    struct hand *hand;
    struct spine spine;
    struct touch *touches;
    float flourish;
};

static struct vec2 point_at(const struct writing *writing, int index)
{
    float shift_px = writing->spine.width_px * writing->flourish * writing->flourish;
    return vec2_along(writing->spine.points[index], writing->touches[index].shift, shift_px);
}

/* The pressure that gives the planned width at an ordinary speed. 0 would mean unknown. */
static float pressure_at(const struct writing *writing, int index)
{
    float width = mixf(1, writing->touches[index].width, writing->flourish);
    return clampf((width / 0.9F - 0.15F) / 1.7F, 0.01F, 1);
}

/* The ink for so many steps. A plain line has some to spare, and calligraphy ends nearly dry. */
static float load_for(const struct writing *writing, int steps)
{
    return spine_widths(&writing->spine, steps) / mixf(14, 33, writing->flourish * writing->flourish);
}

static void write_dip(const struct writing *writing, struct brush_spec brush, int first, int last)
{
    struct hand *hand = writing->hand;
    brush.load = fmaxf(load_for(writing, last - first), 0.2F);
    hand_down(hand, &brush, point_at(writing, first), pressure_at(writing, first));
    float unreported_s = 0;
    for (int i = first + 1; i <= last; i++) {
        float speed_mm_s = SPEED_MM_S * writing->touches[i].pace;
        unreported_s += writing->spine.step_px * hand->pixel_mm / speed_mm_s;
        if (unreported_s < REPORT_S && i < last)
            continue;
        hand_move(hand, point_at(writing, i), pressure_at(writing, i), speed_mm_s);
        unreported_s = 0;
    }
    /* Only a point is drawn out into a tail. Anything else ends where the line does. */
    hand_lift(hand, pressure_at(writing, last) < 0.1F ? CONTACT_UP : CONTACT_CANCEL);
}

void line_paint(struct hand *hand, const struct mark *line, struct line_style style)
{
    float width_mm = fmaxf(line->width_px * style.weight * hand->pixel_mm, FINEST_MM);
    struct brush_spec brush = brush_spec_for_tone(width_mm, mark_tone(line));
    brush.water = WATER;

    struct writing writing = {hand, spine_create(line->points, width_mm / hand->pixel_mm), NULL,
                              style.flourish};
    writing.touches = gesture_plan(&writing.spine);
    int last = writing.spine.last;
    int dip_steps = (int)clampf(FULLEST_LOAD / load_for(&writing, 1), 1, (float)last);
    for (int first = 0; first < last; first += dip_steps)
        write_dip(&writing, brush, first, MIN(first + dip_steps, last));
    g_free(writing.touches);
    spine_finish(&writing.spine);
}
