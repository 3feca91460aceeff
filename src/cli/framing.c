#include "cli/framing.h"

static const struct extent usual = {1920, 1080};

static struct extent fitted(struct vec2 shape, struct extent room)
{
    float height_px = room.width_px * shape.y / shape.x;
    float width_px = room.height_px * shape.x / shape.y;
    if (fabsf(height_px - room.height_px) < 1 || fabsf(width_px - room.width_px) < 1)
        return room;
    if (height_px < room.height_px)
        return (struct extent){room.width_px, (int)lroundf(height_px)};
    return (struct extent){(int)lroundf(width_px), room.height_px};
}

static struct extent suggested_by(const struct score *score)
{
    if (score->picture_width_px)
        return (struct extent){score->picture_width_px, score->picture_height_px};
    if (score->sheet_mm.x == 0)
        return usual;
    struct extent fit = fitted(score->sheet_mm, (struct extent){usual.width_px, usual.width_px});
    /* Video encoders refuse odd sizes. */
    return (struct extent){fit.width_px + fit.width_px % 2, fit.height_px + fit.height_px % 2};
}

bool framing_choose(struct framing *framing, struct extent asked, const struct score *score,
                    const struct settings *settings, struct problem *problem)
{
    const struct display_settings *display = &settings->display;
    struct extent room = asked.width_px ? extent_turned(asked, display->rotation_deg) : suggested_by(score);
    struct extent picture = room;
    if (score->sheet_mm.x > 0 && (asked.width_px || score->picture_width_px))
        picture = fitted(score->sheet_mm, room);
    if (display->picture_width && picture.width_px)
        picture = extent_at_width(picture, display->picture_width);
    *framing = (struct framing){.output = extent_turned(room, display->rotation_deg), .picture = picture};
    if (stroke_picture_fits(picture.width_px, picture.height_px))
        return true;
    return problem_refuse(problem, "the sheet would be %dx%d pixels, and each side must be from %d to %d",
                          picture.width_px, picture.height_px, STROKE_PICTURE_LOW_PX, STROKE_PICTURE_HIGH_PX);
}
