#include "daemon/report.h"

#include "basin/basin.h"
#include "daemon/message.h"

static void add_text(json_object *object, const char *name, const char *text)
{
    json_object_object_add(object, name, message_text(text));
}

static void add_flag(json_object *object, const char *name, bool flag)
{
    json_object_object_add(object, name, json_object_new_boolean(flag));
}

static void add_whole(json_object *object, const char *name, int64_t number)
{
    json_object_object_add(object, name, json_object_new_int64(number));
}

static void add_real(json_object *object, const char *name, double number)
{
    char text[32];
    snprintf(text, sizeof text, "%.6g", number);
    json_object_object_add(object, name, json_object_new_double_s(number, text));
}

static json_object *add(json_object *object, const char *name, json_object *member)
{
    json_object_object_add(object, name, member);
    return member;
}

static json_object *describe_size(int width, int height)
{
    json_object *size = json_object_new_object();
    add_whole(size, "width", width);
    add_whole(size, "height", height);
    return size;
}

static json_object *describe_screen(const struct screen_status *status)
{
    if (!*status->connector)
        return NULL;
    json_object *screen = describe_size(status->width_px, status->height_px);
    add_real(screen, "refresh_hz", status->refresh_hz);
    add_text(screen, "connector", status->connector);
    return screen;
}

static json_object *describe_display(const struct show_status *status)
{
    json_object *display = json_object_new_object();
    add_flag(display, "on", status->display_is_on);
    add_flag(display, "lost", status->display_is_lost);
    add_text(display, "news", status->news.text);
    add_text(display, "card", status->card);
    add(display, "table", describe_screen(&status->table));
    add(display, "mirror", describe_screen(&status->mirror));
    return display;
}

static json_object *describe_touch(const struct show_status *status)
{
    json_object *touch = json_object_new_object();
    add_flag(touch, "lost", status->touch_is_lost);
    json_object *devices = add(touch, "devices", json_object_new_array());
    for (int i = 0; i < status->device_count; i++) {
        json_object *device = json_object_new_object();
        add_text(device, "kind", device_kind_name(status->devices[i].kind));
        add_text(device, "name", status->devices[i].name);
        add_text(device, "node", status->devices[i].node);
        json_object_array_add(devices, device);
    }
    return touch;
}

static json_object *describe_durations(const struct percentiles *percentiles)
{
    json_object *durations = json_object_new_object();
    add_whole(durations, "count", percentiles->count);
    add_real(durations, "median", percentiles->median_ms);
    add_real(durations, "p95", percentiles->p95_ms);
    add_real(durations, "p99", percentiles->p99_ms);
    add_real(durations, "longest", percentiles->longest_ms);
    return durations;
}

static json_object *describe_frames(const struct show_status *status)
{
    json_object *frames = json_object_new_object();
    add_whole(frames, "drawn", (int64_t)status->frames_drawn);
    add(frames, "frame_ms", describe_durations(&status->frame));
    add(frames, "flip_gap_ms", describe_durations(&status->flip_gap));
    add(frames, "input_to_flip_ms", describe_durations(&status->input_to_flip));
    return frames;
}

static json_object *describe_sheet(const struct show *show)
{
    const struct easel *easel = &show->easel;
    if (!easel_is_set_up(easel))
        return NULL;
    const struct plane *cells = &easel->copy.planes[LAYER_CELLS];
    struct sheet_totals totals = sheet_copy_totals(&easel->copy);
    json_object *sheet = json_object_new_object();
    add(sheet, "picture", describe_size(easel->picture.width_px, easel->picture.height_px));
    add(sheet, "lattice", describe_size(cells->width, cells->height));
    add_real(sheet, "wet_share", totals.wet_share);
    add_real(sheet, "water", totals.water);
    add_real(sheet, "dense_ink", totals.dense_ink);
    add_real(sheet, "light_ink", totals.light_ink);
    add_flag(sheet, "playing", player_next_ns(&easel->player) != INT64_MAX);
    add_whole(sheet, "bytes_written", show->saver.archive.bytes_written);
    return sheet;
}

static json_object *describe_basin(const struct engine *engine)
{
    if (!engine || !engine_basin(engine))
        return NULL;
    struct basin_figures figures = basin_figures(engine_basin(engine));
    json_object *basin = describe_size(figures.width, figures.height);
    add_real(basin, "residual", figures.residual);
    add_real(basin, "divergence_per_s", figures.divergence_per_s);
    add_real(basin, "energy_mm2_s2", figures.energy_mm2_s2);
    add_real(basin, "dense_ink", figures.dense_ink);
    add_real(basin, "light_ink", figures.light_ink);
    return basin;
}

json_object *report_status(const struct steward *steward)
{
    struct show_status status;
    show_get_status(&steward->show, &status);
    json_object *report = json_object_new_object();
    add_flag(report, "healthy",
             !status.display_is_lost && !status.touch_is_lost && !*steward->show.easel.gpu_fault.text);
    add(report, "display", describe_display(&status));
    json_object *gpu = add(report, "gpu", json_object_new_object());
    add_text(gpu, "name", status.gpu);
    add_flag(gpu, "software", status.gpu_is_software);
    add(report, "touch", describe_touch(&status));
    add(report, "frames", describe_frames(&status));
    add(report, "sheet", describe_sheet(&steward->show));
    add(report, "basin", describe_basin(steward->show.easel.engine));
    json_object *problems = add(report, "problems", json_object_new_array());
    struct complaints complaints = steward_complaints(steward);
    for (int i = 0; i < complaints.count; i++)
        json_object_array_add(problems, message_text(complaints.texts[i]));
    return report;
}
