#pragma once

#include "cli/options.h"
#include "daemon/easel.h"
#include "daemon/pacer.h"
#include "preview/watch.h"
#include "preview/window.h"

/* The daemon's easel in a window. It follows the config file, and keeps nothing unless asked to. */
struct preview {
    const struct options *options;
    struct extent asked_screen; /* zero leaves it to the settings */
    struct settings settings;
    struct watch watch;
    struct window window;
    struct easel easel;
    struct pacer pacer;
    struct problem config_fault; /* shown until the file is mended; empty if it is sound */
    struct caption_text news;    /* of the last thing done */
    bool needs_frame, is_over, has_failed;
};

/* Logs why it fails. Finish it either way. */
bool preview_init(struct preview *preview, const struct options *options, struct extent asked_screen);
void preview_finish(struct preview *preview);

/* Both go to the caption and the log. */
void preview_tell(struct preview *preview, const char *format, ...) __attribute__((format(printf, 2, 3)));
void preview_complain(struct preview *preview, const char *text);

void preview_reload(struct preview *preview);

/* The painting stays, unless the screen's shape has changed. */
void preview_change_settings(struct preview *preview, const struct settings *settings);

/* `record_path` may be NULL. If the GPU has no room for it, the preview is over. */
void preview_take_fresh_sheet(struct preview *preview, const char *record_path);
void preview_stop_recording(struct preview *preview);
