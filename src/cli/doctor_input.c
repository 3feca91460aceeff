#include <string.h>
#include <systemd/sd-device.h>
#include <unistd.h>

#include "cli/doctor.h"
#include "util/maths.h"

/* libinput goes by the same marks. */
static const char *kind_of(sd_device *device)
{
    static const char *const kinds[][2] = {{"ID_INPUT_TOUCHSCREEN", "touch panel"},
                                           {"ID_INPUT_TABLET", "pen"},
                                           {"ID_INPUT_TOUCHPAD", "touchpad"},
                                           {"ID_INPUT_MOUSE", "mouse or absolute pointer"}};
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        const char *value;
        if (sd_device_get_property_value(device, kinds[i][0], &value) >= 0 && strcmp(value, "1") == 0)
            return kinds[i][1];
    }
    return NULL;
}

/* True if it can paint. */
static bool examine_device(struct doctor *doctor, sd_device *device)
{
    const char *kind = kind_of(device);
    const char *node;
    if (!kind || sd_device_get_devname(device, &node) < 0)
        return false;
    const char *name = "";
    sd_device *parent;
    if (sd_device_get_parent(device, &parent) >= 0)
        sd_device_get_sysattr_value(parent, "name", &name);
    doctor_note("%s: %s, %s", node, kind, name);
    if (access(node, R_OK | W_OK) != 0)
        doctor_complain(doctor, DOCTOR_JOIN_GROUPS, "this user may not open %s", node);
    return true;
}

void doctor_examine_input(struct doctor *doctor)
{
    bool can_paint = false;
    sd_device_enumerator *list = NULL;
    if (sd_device_enumerator_new(&list) >= 0 &&
        sd_device_enumerator_add_match_subsystem(list, "input", true) >= 0 &&
        sd_device_enumerator_add_match_sysname(list, "event*") >= 0) {
        for (sd_device *device = sd_device_enumerator_get_device_first(list); device;
             device = sd_device_enumerator_get_device_next(list))
            can_paint |= examine_device(doctor, device);
    }
    sd_device_enumerator_unref(list);
    if (!can_paint && !doctor->settings.osc.port)
        doctor_complain(doctor, "plug in the screen's USB cable, and watch sudo dmesg --follow",
                        "there is no touch panel, pen or mouse");
}
