#include "preview/preview.h"

#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "seal/carving.h"
#include "settings/file.h"
#include "settings/value.h"
#include "util/log.h"

#define REFRESH_HZ 60

void preview_tell(struct preview *preview, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(preview->news.text, sizeof preview->news.text, format, arguments);
    va_end(arguments);
    preview->news.is_error = false;
    preview->needs_frame = true;
    log_info("%s", preview->news.text);
}

void preview_complain(struct preview *preview, const char *text)
{
    snprintf(preview->news.text, sizeof preview->news.text, "%s", text);
    preview->news.is_error = true;
    preview->needs_frame = true;
    log_error("%s", text);
}

/* The kiosk's, as a visitor sees it. */
static struct extent upright_screen(const struct preview *preview)
{
    const struct display_settings *display = &preview->settings.display;
    struct extent screen = preview->asked_screen;
    if (!screen.width_px)
        screen = (struct extent){display->mode.width, display->mode.height};
    return extent_turned(screen.width_px ? screen : (struct extent){1920, 1080}, display->rotation_deg);
}

/* The rest of the file still counts. The faulty seal is dropped, so that a mended one is carved afresh. */
static void try_seal(struct preview *preview, struct seal_settings *seal)
{
    if (carving_make(&(struct seal_face){0}, seal, &preview->config_fault))
        return;
    log_error("%s", preview->config_fault.text);
    *seal = (struct seal_settings){.size_mm = seal->size_mm};
}

static bool read_config(struct preview *preview, struct settings *settings)
{
    preview->config_fault.text[0] = '\0';
    preview->needs_frame = true;
    settings_init(settings);
    bool is_sound = settings_read_file(settings, preview->options->config_path, &preview->config_fault);
    if (!is_sound)
        log_error("%s", preview->config_fault.text);
    options_override(preview->options, settings);
    if (is_sound)
        try_seal(preview, &settings->seal);
    return is_sound;
}

void preview_stop_recording(struct preview *preview)
{
    struct stroke_writer *recording = preview->easel.recording;
    if (!recording)
        return;
    preview->easel.recording = NULL;
    if (stroke_writer_close(recording))
        preview_tell(preview, "the recording has ended");
    else
        preview_complain(preview, "the recording could not be written to its end");
}

void preview_take_fresh_sheet(struct preview *preview, const char *record_path)
{
    struct extent screen = upright_screen(preview);
    if (easel_is_set_up(&preview->easel))
        easel_finish(&preview->easel);
    easel_init(&preview->easel, &preview->settings,
               &(struct output){.width_px = screen.width_px, .height_px = screen.height_px}, record_path);
    preview->needs_frame = true;
    if (preview->easel.engine)
        easel_lay_on(&preview->easel, &preview->window.output);
    else
        preview->is_over = preview->has_failed = true;
}

static bool look_differs(const struct settings *a, const struct settings *b)
{
    for (const struct setting *row = settings_table; row < settings_table + settings_count; row++) {
        if (row->is_look && strcmp(setting_format(row, a).text, setting_format(row, b).text) != 0)
            return true;
    }
    return false;
}

void preview_change_settings(struct preview *preview, const struct settings *settings)
{
    struct settings before = preview->settings;
    preview->settings = *settings;
    preview->needs_frame = true;
    struct extent screen = upright_screen(preview);
    bool is_reshaped = memcmp(&screen, &preview->easel.screen, sizeof screen) != 0;
    /* A stroke file has one look and one shape from start to end. */
    if (is_reshaped || look_differs(&before, settings))
        preview_stop_recording(preview);
    if (is_reshaped) {
        preview_take_fresh_sheet(preview, NULL);
    } else if (!easel_retune(&preview->easel) && !easel_rebuild(&preview->easel)) {
        preview->settings = before;
        preview_complain(preview, "the GPU has no room for those settings, so the old ones stay");
    }
}

void preview_reload(struct preview *preview)
{
    struct settings settings;
    if (!read_config(preview, &settings))
        return;
    preview_tell(preview, "read %s", preview->watch.path);
    preview_change_settings(preview, &settings);
}

bool preview_init(struct preview *preview, const struct options *options, struct extent asked_screen)
{
    *preview = (struct preview){.options = options, .asked_screen = asked_screen};
    watch_init(&preview->watch, options->config_path ? options->config_path : settings_default_path());
    pacer_init(&preview->pacer, REFRESH_HZ);
    /* A slip in the file can be mended with the window open, and a slip in its name cannot. */
    if (!read_config(preview, &preview->settings) && access(preview->watch.path, R_OK) != 0)
        return false;
    if (!window_init(&preview->window, upright_screen(preview)))
        return false;
    preview_take_fresh_sheet(preview, NULL);
    if (preview->has_failed)
        return false;
    preview_tell(preview, "following %s", preview->watch.path);
    return true;
}

void preview_finish(struct preview *preview)
{
    if (easel_is_set_up(&preview->easel))
        preview->has_failed |= !easel_finish(&preview->easel);
    window_finish(&preview->window);
}
