#include "daemon/intake.h"

#include "daemon/calibration_file.h"
#include "input/device/calibration.h"
#include "util/clock.h"
#include "util/log.h"

bool intake_init(struct intake *intake, struct intake_sink sink)
{
    *intake = (struct intake){
        .seat = seat_open(),
        .sink = sink,
        .sieve = {.pass = sink.take_sample, .context = sink.context},
    };
    return intake->seat;
}

void intake_finish(struct intake *intake)
{
    seat_close(intake->seat);
    intake->seat = NULL;
}

struct source *intake_find(struct intake *intake, uint32_t serial)
{
    for (int i = 0; i < intake->source_count; i++) {
        if (intake->sources[i].device.serial == serial)
            return &intake->sources[i];
    }
    return NULL;
}

static void announce(const struct device_info *device, const char *change)
{
    log_info("%s %s: %s (%s)", device_kind_name(device->kind), change, device->name, device->node);
}

static void add_source(struct intake *intake, const struct device_info *device)
{
    if (intake->source_count == DEVICE_LIMIT) {
        log_warning("ignoring %s: at most %d devices can paint", device->name, DEVICE_LIMIT);
        return;
    }
    struct source *source = &intake->sources[intake->source_count++];
    *source = (struct source){*device, CALIBRATION_AS_MOUNTED};
    intake->has_had_surface |= device->kind != DEVICE_MOUSE;
    struct problem problem;
    if (!calibration_file_read(calibration_file_path(device).text, &source->calibration, &problem))
        log_warning("%s; run moyun calibrate", problem.text);
    announce(device, "added");
}

static void remove_source(struct intake *intake, const struct device_info *device)
{
    struct source *source = intake_find(intake, device->serial);
    if (!source)
        return;
    sieve_forget_device(&intake->sieve, device->serial, clock_now_ns());
    *source = intake->sources[--intake->source_count];
    announce(device, "removed");
}

void intake_take(struct intake *intake, const struct seat_event *event)
{
    if (event->type == SEAT_DEVICE_ADDED)
        add_source(intake, &event->device);
    else if (event->type == SEAT_DEVICE_REMOVED)
        remove_source(intake, &event->device);
    else if (event->type == SEAT_KEY_PRESSED)
        intake->sink.take_key(intake->sink.context, event->key);
    else if (intake_find(intake, event->sample.serial))
        sieve_take(&intake->sieve, &event->sample);
}

void intake_read(struct intake *intake)
{
    struct seat_event events[64];
    for (size_t count; (count = seat_read(intake->seat, events, LENGTH(events))) > 0;) {
        for (size_t i = 0; i < count; i++)
            intake_take(intake, &events[i]);
    }
    sieve_expire(&intake->sieve, clock_now_ns());
}

bool intake_has_surface(const struct intake *intake)
{
    for (int i = 0; i < intake->source_count; i++) {
        if (intake->sources[i].device.kind != DEVICE_MOUSE)
            return true;
    }
    return false;
}

bool intake_is_lost(const struct intake *intake)
{
    return intake->has_had_surface ? !intake_has_surface(intake) : intake->source_count == 0;
}

bool source_calibrate(struct source *source, const struct affine *map)
{
    source->calibration = *map;
    folder_make(FOLDER_STATE);
    return calibration_file_write(calibration_file_path(&source->device).text, map);
}
