#include "cli/ctl_status.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

#include "daemon/message.h"

/* Names come from devices, which must not be able to drive the terminal. */
__attribute__((format(printf, 2, 3))) static void print_row(const char *heading, const char *format, ...)
{
    char row[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row, sizeof row, format, arguments);
    va_end(arguments);
    printf("%-15s", heading);
    for (const char *c = row; *c; c++)
        putchar(iscntrl((unsigned char)*c) ? '?' : *c);
    putchar('\n');
}

static json_object *part(json_object *object, const char *name)
{
    return json_object_object_get(object, name);
}

static double number(json_object *object, const char *name)
{
    return json_object_get_double(part(object, name));
}

static size_t length(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

static void print_graphics(json_object *display, json_object *gpu)
{
    print_row("Display", "%s%s", number(display, "lost") ? "LOST; " : "", message_member(display, "news"));
    json_object *mirror = part(display, "mirror");
    if (mirror)
        print_row("Mirror", "%s at %gx%g@%.4g", message_member(mirror, "connector"), number(mirror, "width"),
                  number(mirror, "height"), number(mirror, "refresh_hz"));
    if (*message_member(gpu, "name"))
        print_row("GPU", "%s%s", message_member(gpu, "name"), number(gpu, "software") ? ", in software" : "");
}

static void print_touch(json_object *touch)
{
    if (number(touch, "lost"))
        print_row("Touch", "LOST; no touch panel is plugged in");
    json_object *devices = part(touch, "devices");
    for (size_t i = 0; i < length(devices); i++) {
        json_object *device = json_object_array_get_idx(devices, i);
        print_row("Touch", "%s: %s (%s)", message_member(device, "kind"), message_member(device, "name"),
                  message_member(device, "node"));
    }
}

static void print_durations(const char *heading, json_object *durations)
{
    if (number(durations, "count"))
        print_row(heading, "median %.1f ms, 99%% within %.1f, longest %.1f", number(durations, "median"),
                  number(durations, "p99"), number(durations, "longest"));
}

static void print_sheet(json_object *sheet)
{
    json_object *picture = part(sheet, "picture");
    json_object *lattice = part(sheet, "lattice");
    print_row("Sheet", "%gx%g pixels, %gx%g cells%s", number(picture, "width"), number(picture, "height"),
              number(lattice, "width"), number(lattice, "height"),
              number(sheet, "playing") ? ", playing a stroke file" : "");
    print_row("Ink", "%.1f%% wet; water %.4f, dense ink %.4f, light ink %.4f",
              100 * number(sheet, "wet_share"), number(sheet, "water"), number(sheet, "dense_ink"),
              number(sheet, "light_ink"));
    print_row("Saved", "%.1f MB since the start", number(sheet, "bytes_written") / 1e6);
}

static void print_basin(json_object *basin)
{
    print_row("Basin", "%gx%g cells; residual %.2g, divergence %.2g/s, energy %.3g mm2/s2",
              number(basin, "width"), number(basin, "height"), number(basin, "residual"),
              number(basin, "divergence_per_s"), number(basin, "energy_mm2_s2"));
    print_row("Floating", "dense ink %.4f, light ink %.4f", number(basin, "dense_ink"),
              number(basin, "light_ink"));
}

void ctl_status_print(json_object *status)
{
    print_graphics(part(status, "display"), part(status, "gpu"));
    print_touch(part(status, "touch"));
    json_object *frames = part(status, "frames");
    print_row("Frames", "%.0f drawn", number(frames, "drawn"));
    print_durations("Frame time", part(frames, "frame_ms"));
    print_durations("Flip gap", part(frames, "flip_gap_ms"));
    print_durations("Input to flip", part(frames, "input_to_flip_ms"));
    if (part(status, "sheet"))
        print_sheet(part(status, "sheet"));
    if (part(status, "basin"))
        print_basin(part(status, "basin"));
    json_object *problems = part(status, "problems");
    for (size_t i = 0; i < length(problems); i++)
        print_row("PROBLEM", "%s", json_object_get_string(json_object_array_get_idx(problems, i)));
}
