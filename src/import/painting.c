#include "import/painting.h"

#include "import/wash.h"

#define TILE_PX 8
#define SAME_TONE 0.1F
/* All waits together, in drying times. Each takes a share of what is left, so the first few are whole. */
#define PATIENCE 12
#define WAIT_SHARE 0.15

/* The last wash on a tile of the page. */
struct damp {
    double dry_at_s;
    float tone;
};

struct painting {
    struct damp *tiles;
    int columns;
    struct damp latest; /* of the mark in hand */
};

typedef void tile_action(struct damp *tile, struct damp *latest);

static struct damp *tile_at(const struct painting *painting, struct pixel at)
{
    return &painting->tiles[at.y / TILE_PX * painting->columns + at.x / TILE_PX];
}

static void for_tiles_under(struct painting *painting, const struct mark *mark, tile_action *action)
{
    if (mark->points) {
        for (guint i = 0; i < mark->points->len; i++)
            action(tile_at(painting, pixel_at(g_array_index(mark->points, struct vec2, i))),
                   &painting->latest);
        return;
    }
    FOR_EACH_PIXEL (at, mark->box) {
        if (*grid_cell(&mark->area, at))
            action(tile_at(painting, at), &painting->latest);
    }
}

static void find_wettest(struct damp *tile, struct damp *latest)
{
    if (fabsf(tile->tone - latest->tone) > SAME_TONE)
        latest->dry_at_s = fmax(latest->dry_at_s, tile->dry_at_s);
}

static void wet(struct damp *tile, struct damp *latest)
{
    *tile = *latest;
}

static double time_until_dry(struct painting *painting, const struct mark *mark, double now_s)
{
    /* Equal tones may run together, unless one is meant to show through the other. */
    painting->latest = (struct damp){now_s, mark_is_glaze(mark) ? INFINITY : mark_tone(mark)};
    for_tiles_under(painting, mark, find_wettest);
    return painting->latest.dry_at_s - now_s;
}

void painting_perform(struct hand *hand, const GArray *marks, struct line_style style, float drying_s)
{
    struct box box = marks_box(marks);
    struct painting painting = {.columns = box.right / TILE_PX + 1};
    painting.tiles = g_new0(struct damp, (size_t)painting.columns * (box.bottom / TILE_PX + 1));
    double patience_s = PATIENCE * drying_s;
    for (guint i = 0; i < marks->len; i++) {
        const struct mark *mark = marks_at(marks, i);
        double wait_s = fmin(time_until_dry(&painting, mark, hand->time_s), WAIT_SHARE * patience_s);
        hand->time_s += wait_s;
        patience_s -= wait_s;
        if (mark->points) {
            line_paint(hand, mark, style);
        } else {
            wash_paint(hand, mark);
            painting.latest = (struct damp){hand->time_s + drying_s, mark_tone(mark)};
            for_tiles_under(&painting, mark, wet);
        }
    }
    g_free(painting.tiles);
}
