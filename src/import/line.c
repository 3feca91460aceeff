#include "import/line.h"

#include "import/gesture.h"

#define FINEST_MM 0.5F
#define SPEED_MM_S 110
#define REPORT_S 0.012F
#define LOAD_WIDTHS 20 /* a load of 1 goes this far with ink to spare */
#define DIP_WIDTHS (100 * LOAD_WIDTHS)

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

static void write_dip(const struct writing *writing, struct brush_spec brush, int first, int last)
{
    struct hand *hand = writing->hand;
    brush.load = fmaxf(spine_widths(&writing->spine, last - first) / LOAD_WIDTHS, 1);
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
    hand_lift(hand, writing->flourish == 1 ? CONTACT_UP : CONTACT_CANCEL);
}

void line_paint(struct hand *hand, const struct mark *line, struct line_style style)
{
    float width_mm = fmaxf(line->width_px * style.weight * hand->pixel_mm, FINEST_MM);
    struct brush_spec brush = brush_spec_for_tone(width_mm, mark_tone(line));
    /* A fine line would be lost in the bleeding of a full brush. */
    brush.water = mixf(0.4F, 0.8F, smoothstepf(1, 12, width_mm));

    struct writing writing = {hand, spine_create(line->points, width_mm / hand->pixel_mm), NULL,
                              style.flourish};
    writing.touches = gesture_plan(&writing.spine);
    int last = writing.spine.last;
    int dip_steps = (int)clampf(DIP_WIDTHS / spine_widths(&writing.spine, 1), 1, (float)last);
    for (int first = 0; first < last; first += dip_steps)
        write_dip(&writing, brush, first, MIN(first + dip_steps, last));
    g_free(writing.touches);
    spine_finish(&writing.spine);
}
