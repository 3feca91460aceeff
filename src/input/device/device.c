#include "input/device/device.h"

#include <libudev.h>
#include <linux/input-event-codes.h>
#include <stdio.h>
#include <stdlib.h>

#include "input/device/node.h"
#include "util/alloc.h"

/* A finger's id is its seat slot, which stays far below this. */
#define FIRST_DEVICE_ID 1000
#define LIGHTEST_PRESSURE 0.001F /* 0 would mean unknown */

struct device {
    struct device_info info;
    struct node *node;
    bool is_down;
    bool is_mouse; /* by its last motion, for one device can have both kinds of axis */
    struct vec2 position;
};

static bool find_kind(struct libinput_device *source, enum device_kind *kind)
{
    if (libinput_device_has_capability(source, LIBINPUT_DEVICE_CAP_TOUCH))
        *kind = DEVICE_PANEL;
    else if (libinput_device_has_capability(source, LIBINPUT_DEVICE_CAP_TABLET_TOOL))
        *kind = DEVICE_PEN;
    else if (libinput_device_pointer_has_button(source, BTN_LEFT) > 0)
        *kind = libinput_device_config_calibration_has_matrix(source) ? DEVICE_POINTER : DEVICE_MOUSE;
    else
        return false;
    return true;
}

static struct node *open_node(struct libinput_device *source)
{
    struct udev_device *entry = libinput_device_get_udev_device(source);
    struct node *node = entry ? node_open(udev_device_get_devnode(entry)) : NULL;
    udev_device_unref(entry);
    return node;
}

struct device *device_create(struct libinput_device *source, uint32_t serial)
{
    struct device_info info = {
        .serial = serial,
        .vendor = (uint16_t)libinput_device_get_id_vendor(source),
        .product = (uint16_t)libinput_device_get_id_product(source),
    };
    struct node *node = find_kind(source, &info.kind) ? open_node(source) : NULL;
    if (!node)
        return NULL;
    snprintf(info.name, sizeof info.name, "%s", libinput_device_get_name(source));
    snprintf(info.node, sizeof info.node, "%s", libinput_device_get_sysname(source));
    struct device *device = alloc_zeroed(1, sizeof *device);
    *device = (struct device){.info = info, .node = node, .is_mouse = info.kind == DEVICE_MOUSE};
    return device;
}

void device_destroy(struct device *device)
{
    if (!device)
        return;
    node_close(device->node);
    free(device);
}

const struct device_info *device_info(const struct device *device)
{
    return &device->info;
}

static bool from_touch(struct device *device, struct libinput_event *event, enum contact_phase phase,
                       struct sample *sample)
{
    struct libinput_event_touch *touch = libinput_event_get_touch_event(event);
    *sample = (struct sample){
        .id = (uint32_t)libinput_event_touch_get_seat_slot(touch),
        .kind = DEVICE_PANEL,
        .phase = phase,
        .time_ns = (int64_t)libinput_event_touch_get_time_usec(touch) * NS_PER_US,
    };
    if (phase == CONTACT_DOWN || phase == CONTACT_MOVE) {
        sample->position = (struct vec2){(float)libinput_event_touch_get_x_transformed(touch, 1),
                                         (float)libinput_event_touch_get_y_transformed(touch, 1)};
        node_complete_touch(device->node, libinput_event_touch_get_slot(touch), sample);
    }
    return true;
}

/* For a device with one contact. False if it was up and stays up. */
static bool follow(struct device *device, bool is_down, struct sample *sample)
{
    bool was_down = device->is_down;
    device->is_down = is_down;
    sample->id = FIRST_DEVICE_ID + device->info.serial;
    if (is_down == was_down)
        sample->phase = CONTACT_MOVE;
    else if (is_down)
        sample->phase = CONTACT_DOWN;
    else /* libinput lifts the pen of a device that is unplugged */
        sample->phase = node_is_gone(device->node) ? CONTACT_CANCEL : CONTACT_UP;
    return is_down || was_down;
}

static bool from_pen(struct device *device, struct libinput_event *event, struct sample *sample)
{
    struct libinput_event_tablet_tool *pen = libinput_event_get_tablet_tool_event(event);
    struct libinput_tablet_tool *tool = libinput_event_tablet_tool_get_tool(pen);
    *sample = (struct sample){
        .kind = DEVICE_PEN,
        .time_ns = (int64_t)libinput_event_tablet_tool_get_time_usec(pen) * NS_PER_US,
        .position = {(float)libinput_event_tablet_tool_get_x_transformed(pen, 1),
                     (float)libinput_event_tablet_tool_get_y_transformed(pen, 1)},
        .tilt_deg = {(float)libinput_event_tablet_tool_get_tilt_x(pen),
                     (float)libinput_event_tablet_tool_get_tilt_y(pen)},
        .is_eraser = libinput_tablet_tool_get_type(tool) == LIBINPUT_TABLET_TOOL_TYPE_ERASER,
    };
    if (libinput_tablet_tool_has_pressure(tool))
        sample->pressure = clampf((float)libinput_event_tablet_tool_get_pressure(pen), LIGHTEST_PRESSURE, 1);
    bool is_down = libinput_event_tablet_tool_get_tip_state(pen) == LIBINPUT_TABLET_TOOL_TIP_DOWN;
    return follow(device, is_down, sample);
}

static struct vec2 mouse_motion(struct libinput_event_pointer *pointer)
{
    return (struct vec2){(float)libinput_event_pointer_get_dx(pointer),
                         (float)libinput_event_pointer_get_dy(pointer)};
}

static struct vec2 absolute_position(struct libinput_event_pointer *pointer)
{
    return (struct vec2){(float)libinput_event_pointer_get_absolute_x_transformed(pointer, 1),
                         (float)libinput_event_pointer_get_absolute_y_transformed(pointer, 1)};
}

static bool from_pointer(struct device *device, struct libinput_event *event, struct sample *sample)
{
    struct libinput_event_pointer *pointer = libinput_event_get_pointer_event(event);
    enum libinput_event_type type = libinput_event_get_type(event);
    if (type != LIBINPUT_EVENT_POINTER_BUTTON) {
        bool is_absolute = type == LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE;
        device->is_mouse = !is_absolute;
        device->position = is_absolute ? absolute_position(pointer) : mouse_motion(pointer);
    } else if (device->is_mouse) {
        device->position = (struct vec2){0};
    }
    *sample = (struct sample){
        .time_ns = (int64_t)libinput_event_pointer_get_time_usec(pointer) * NS_PER_US,
        .position = device->position,
        .kind = device->is_mouse ? DEVICE_MOUSE : DEVICE_POINTER,
    };
    sample->hovers = !follow(device, node_is_pressed(device->node, sample->time_ns), sample);
    /* A press may come to light with the motion after it, but the stroke starts under the cursor. */
    if (device->is_mouse && sample->phase == CONTACT_DOWN)
        sample->position = (struct vec2){0};
    return !sample->hovers || device->is_mouse;
}

static bool translate(struct device *device, struct libinput_event *event, struct sample *sample)
{
    switch (libinput_event_get_type(event)) {
    case LIBINPUT_EVENT_TOUCH_DOWN:
        return from_touch(device, event, CONTACT_DOWN, sample);
    case LIBINPUT_EVENT_TOUCH_MOTION:
        return from_touch(device, event, CONTACT_MOVE, sample);
    case LIBINPUT_EVENT_TOUCH_UP:
        return from_touch(device, event, CONTACT_UP, sample);
    case LIBINPUT_EVENT_TOUCH_CANCEL:
        return from_touch(device, event, CONTACT_CANCEL, sample);
    case LIBINPUT_EVENT_TABLET_TOOL_AXIS:
    case LIBINPUT_EVENT_TABLET_TOOL_TIP:
        return from_pen(device, event, sample);
    case LIBINPUT_EVENT_POINTER_MOTION:
    case LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE:
    case LIBINPUT_EVENT_POINTER_BUTTON:
        return from_pointer(device, event, sample);
    default:
        return false;
    }
}

bool device_translate(struct device *device, struct libinput_event *event, struct sample *sample)
{
    bool has_meaning = translate(device, event, sample);
    sample->serial = device->info.serial;
    return has_meaning;
}
