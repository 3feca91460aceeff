#include "daemon/tailor.h"

#include <GLES3/gl31.h>
#include <string.h>

#include "gpu/context.h"
#include "store/folder.h"
#include "store/staged_file.h"
#include "util/log.h"

/* A slower screen today may be a faster one tomorrow, and the sheet outlives it. */
#define REFRESH_HZ 60

/* Only this very build reads it back, so it is written as it lies in memory. */
struct note {
    char subject[384];
    struct pace pace;
};

static bool recall(struct note *note, const char *path)
{
    FILE *stream = fopen(path, "re");
    if (!stream)
        return false;
    struct note found;
    bool is_current = fread(&found, sizeof found, 1, stream) == 1 &&
                      memcmp(found.subject, note->subject, sizeof found.subject) == 0;
    fclose(stream);
    if (is_current)
        *note = found;
    return is_current;
}

static bool write_note(FILE *stream, void *note)
{
    return fwrite(note, sizeof(struct note), 1, stream) == 1;
}

static bool measure(struct note *note, const char *path, struct extent screen)
{
    if (!fit_measure(&note->pace, screen))
        return false;
    struct problem problem;
    folder_make(FOLDER_CACHE);
    if (!staged_file_write(path, write_note, note, &problem))
        log_warning("the GPU will be measured again: %s", problem.text);
    return true;
}

static bool depends_on_pace(const struct settings *settings, struct extent screen)
{
    const struct pace hopeless = {.touch_ms = INFINITY};
    struct fit finest = fit_choose(NULL, settings, screen, REFRESH_HZ);
    struct fit coarsest = fit_choose(&hopeless, settings, screen, REFRESH_HZ);
    return finest.lattice_width != coarsest.lattice_width ||
           finest.picture.width_px != coarsest.picture.width_px;
}

struct fit tailor_fit(struct tailor *tailor, const struct settings *settings, struct extent screen)
{
    if (!tailor->is_measured && depends_on_pace(settings, screen)) {
        struct note note = {0};
        snprintf(note.subject, sizeof note.subject, "moyun %s, %s, %s, %dx%d\n", MOYUN_VERSION,
                 gpu_renderer_name(), glGetString(GL_VERSION), screen.width_px, screen.height_px);
        struct path path = folder_path(FOLDER_CACHE, gpu_is_software() ? "pace-in-software" : "pace");
        tailor->is_measured = recall(&note, path.text) || measure(&note, path.text, screen);
        tailor->pace = note.pace;
    }
    return fit_choose(tailor->is_measured ? &tailor->pace : NULL, settings, screen, REFRESH_HZ);
}
