#include <glob.h>
#include <linux/magic.h>
#include <stdio.h>
#include <string.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "cli/doctor.h"
#include "store/folder.h"

#define SERVICE_STATE "/var/lib/moyun"
#define LEAST_ROOM_MB 200

/* Whether a kernel attribute can be read and has this value. */
static bool attribute_is(const char *folder, const char *name, const char *value)
{
    struct path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    FILE *stream = fopen(path.text, "re");
    if (!stream)
        return false;
    char word[32];
    bool is_so = fscanf(stream, "%31s", word) == 1 && strcmp(word, value) == 0;
    fclose(stream);
    return is_so;
}

static void examine_nvidia(struct doctor *doctor)
{
    const char *parameters = "/sys/module/nvidia_drm/parameters";
    if (access("/sys/module/nvidia", F_OK) != 0)
        return;
    if (access(parameters, F_OK) != 0 || attribute_is(parameters, "modeset", "N"))
        doctor_complain(doctor,
                        "echo options nvidia-drm modeset=1 | sudo tee /etc/modprobe.d/moyun.conf; "
                        "echo nvidia-drm | sudo tee /etc/modules-load.d/moyun.conf; sudo reboot",
                        "NVIDIA's mode setting is off");
    else if (!attribute_is(parameters, "modeset", "Y"))
        doctor_note("only root can tell whether NVIDIA's mode setting is on");
}

static void examine_supply(struct doctor *doctor)
{
    glob_t sensors = {0};
    glob("/sys/class/hwmon/*", 0, NULL, &sensors);
    for (size_t i = 0; i < sensors.gl_pathc; i++) {
        if (!attribute_is(sensors.gl_pathv[i], "name", "rpi_volt"))
            continue;
        if (attribute_is(sensors.gl_pathv[i], "in0_lcrit_alarm", "1"))
            doctor_complain(doctor, "use the official power supply, and give the screen one of its own",
                            "the Raspberry Pi has undervoltage, which slows it and damages its SD card");
        else
            doctor_note("the supply voltage is good now; journalctl -k -g voltage shows earlier dips");
    }
    globfree(&sensors);
}

static void examine_state(struct doctor *doctor)
{
    struct statfs disk;
    if (statfs(SERVICE_STATE, &disk) != 0 && statfs("/var/lib", &disk) != 0)
        return;
    double room_mb = (double)disk.f_bavail * (double)disk.f_bsize / 1e6;
    doctor_note("%s: %.0f MB free", SERVICE_STATE, room_mb);
    if (disk.f_type == TMPFS_MAGIC || disk.f_type == RAMFS_MAGIC || disk.f_type == OVERLAYFS_SUPER_MAGIC)
        doctor_complain(
            doctor, "mount a disk there; or on a Raspberry Pi, sudo raspi-config nonint disable_overlayfs",
            "%s is on a volatile file system, so a reboot loses the painting", SERVICE_STATE);
    else if (disk.f_flags & ST_RDONLY)
        doctor_complain(doctor, "sudo mount -o remount,rw $(findmnt -no TARGET -T " SERVICE_STATE ")",
                        "%s is read-only, so the painting is not saved", SERVICE_STATE);
    else if (room_mb < LEAST_ROOM_MB)
        doctor_complain(doctor, "sudo journalctl --vacuum-size=50M; sudo apt clean",
                        "the disk under %s is nearly full", SERVICE_STATE);
}

void doctor_examine_board(struct doctor *doctor)
{
    examine_state(doctor);
    examine_nvidia(doctor);
    examine_supply(doctor);
}
