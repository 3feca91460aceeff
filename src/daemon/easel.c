#include "daemon/easel.h"

#include "util/clock.h"

#define LONG_SIDE_LIMIT_PX 1920

struct picture_size easel_choose_picture_size(const struct settings *settings, const struct output *output)
{
    bool is_on_its_side = output->rotation_deg % 180 != 0;
    double width_px = is_on_its_side ? output->height_px : output->width_px;
    double height_px = is_on_its_side ? output->width_px : output->height_px;
    double scale = settings->display.picture_width ? settings->display.picture_width / width_px
                                                   : fmin(1, LONG_SIDE_LIMIT_PX / fmax(width_px, height_px));
    return (struct picture_size){(int)lround(width_px * scale), (int)lround(height_px * scale)};
}

bool easel_init(struct easel *easel, const struct settings *settings, const struct output *output,
                const char *record_path)
{
    struct picture_size size = easel_choose_picture_size(settings, output);
    *easel = (struct easel){.engine = engine_create(settings, size.width_px, size.height_px)};
    if (!easel->engine)
        return false;
    easel->settings = settings;
    easel->picture = (struct extent){size.width_px, size.height_px};
    struct vec2 sheet_mm = engine_sheet_mm(easel->engine);
    easel->placement = (struct placement){
        .sheet_mm = sheet_mm,
        .mouse_mm = vec2_scale(sheet_mm, 0.5F),
        .epoch_ns = clock_now_ns(),
        .brush = engine_default_brush(settings),
    };
    if (!record_path)
        return true;
    struct stroke_header header = {settings, sheet_mm, size.width_px, size.height_px};
    easel->recording = stroke_writer_open(record_path, &header);
    return easel->recording;
}

bool easel_finish(struct easel *easel)
{
    bool is_complete = stroke_writer_close(easel->recording);
    engine_destroy(easel->engine);
    *easel = (struct easel){0};
    return is_complete;
}

void easel_lay_on(struct easel *easel, const struct output *output)
{
    easel->placement.screen_to_sheet = output_to_sheet(output, easel->placement.sheet_mm);
}

void easel_take(struct easel *easel, const struct sample *sample)
{
    struct contact contact = placement_apply(&easel->placement, sample);
    if (sample->hovers)
        return;
    contact.time_ns = engine_contact(easel->engine, &contact);
    if (!easel->recording)
        return;
    stroke_writer_contact(easel->recording, &contact);
    if (contact.phase == CONTACT_UP || contact.phase == CONTACT_CANCEL)
        stroke_writer_flush(easel->recording);
}

void easel_advance(struct easel *easel, int64_t time_ns, int tick_limit)
{
    engine_advance(easel->engine, time_ns - easel->placement.epoch_ns, tick_limit);
}

void easel_leave_gpu(struct easel *easel, bool is_lost)
{
    (void)is_lost;
    engine_destroy(easel->engine);
    easel->engine = NULL;
}

bool easel_return_to_gpu(struct easel *easel)
{
    easel->engine = engine_create(easel->settings, easel->picture.width_px, easel->picture.height_px);
    return easel->engine;
}

void easel_clear(struct easel *easel)
{
    int64_t time_ns = engine_clear(easel->engine, clock_now_ns() - easel->placement.epoch_ns);
    if (easel->recording)
        stroke_writer_clear(easel->recording, time_ns);
}
