#include <errno.h>
#include <string.h>
#include <xf86drm.h>

#include "cli/doctor.h"
#include "display/card.h"
#include "display/screen.h"

#define LOAD_DRIVER \
    "load the display driver; on a Raspberry Pi, put dtoverlay=vc4-kms-v3d in config.txt and reboot"
#define INSTALL_MESA "sudo apt install libgl1-mesa-dri libegl-mesa0 libgles2, or the board's own GPU driver"
#define EVICT_MASTER "sudo plymouth quit; sudo systemctl set-default multi-user.target; sudo reboot"

static void list_connector(const drmModeConnector *connector)
{
    char name[SCREEN_NAME_SIZE];
    screen_name_connector(connector, name);
    if (connector->connection == DRM_MODE_DISCONNECTED || connector->count_modes == 0) {
        doctor_note("  %s: no screen", name);
        return;
    }
    const drmModeModeInfo *mode =
        mode_choose(connector->modes, connector->count_modes, &(struct display_mode_setting){0});
    doctor_note("  %s: %s, %dx%d@%.4g", name,
                connector->connection == DRM_MODE_CONNECTED ? "connected" : "perhaps connected",
                mode->hdisplay, mode->vdisplay, mode_refresh_hz(mode));
}

static void list_card(const struct card *card)
{
    drmVersion *version = drmGetVersion(card->fd);
    doctor_note("%s: %s%s", card->path, version ? version->name : "unknown driver",
                drmIsKMS(card->fd) ? "" : ", which drives no screens");
    drmFreeVersion(version);
    drmModeRes *resources = drmModeGetResources(card->fd);
    for (int i = 0; resources && i < resources->count_connectors; i++) {
        drmModeConnector *connector = drmModeGetConnector(card->fd, resources->connectors[i]);
        if (connector)
            list_connector(connector);
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
}

static void examine_gpu(struct doctor *doctor, struct card *card)
{
    if (!card_start_gpu(card)) {
        doctor_complain(doctor, INSTALL_MESA "; a Raspberry Pi before the 4 has none",
                        "no OpenGL ES 3.1 driver serves %s", card->path);
        return;
    }
    doctor_note("  GPU: %s, %s", card->renderer, glGetString(GL_VERSION));
    if (card->is_software)
        doctor_complain(doctor, INSTALL_MESA, "%s is drawn in software, which is slow", card->path);
}

static void examine_screen(struct doctor *doctor, const struct card *card, const struct screen *screen)
{
    if (!drmIsMaster(card->fd) && strcmp(card->path, doctor->daemon_card) != 0)
        doctor_complain(doctor, EVICT_MASTER, "%s is held by another program: a desktop or a splash screen%s",
                        card->path,
                        doctor->daemon_card[0] ? "" : ", unless it is a moyun that cannot be asked");
    if (!mode_satisfies(&screen->mode, &doctor->settings.display.mode))
        doctor_complain(doctor, "set display.mode to auto, or to one in /sys/class/drm/*/modes",
                        "%s does not offer the mode in display.mode", screen->name);
}

/* False if it is known to have no screen for the sheet. */
static bool examine_card(struct doctor *doctor, const char *path)
{
    struct problem problem;
    struct card *card = card_open(path, &problem);
    if (!card) {
        doctor_complain(doctor, errno == EACCES ? DOCTOR_JOIN_GROUPS : LOAD_DRIVER, "%s", problem.text);
        return true;
    }
    list_card(card);
    if (drmIsKMS(card->fd) && drmSetClientCap(card->fd, DRM_CLIENT_CAP_ATOMIC, 1) != 0)
        doctor_complain(doctor, "use a newer kernel, or another card", "%s has no atomic mode setting", path);
    struct screen screen;
    struct screen_search search = screen_search_for_table(&doctor->settings.display, false);
    bool has_screen = screen_find(&screen, card->fd, &search);
    if (has_screen) {
        examine_screen(doctor, card, &screen);
        examine_gpu(doctor, card);
    }
    card_destroy(card);
    return has_screen;
}

void doctor_examine_graphics(struct doctor *doctor)
{
    const struct display_settings *settings = &doctor->settings.display;
    struct problem problem;
    glob_t paths;
    if (!card_list(settings, &paths, &problem))
        doctor_complain(doctor, settings->card[0] ? "set display.card to auto" : LOAD_DRIVER, "%s",
                        problem.text);
    bool has_screen = false;
    for (size_t i = 0; i < paths.gl_pathc; i++)
        has_screen |= examine_card(doctor, paths.gl_pathv[i]);
    card_explain_no_screen(settings, &problem);
    if (paths.gl_pathc && !has_screen)
        doctor_complain(doctor, "switch the screen on, and check its cable and display.connector", "%s",
                        problem.text);
    globfree(&paths);
}
