#include "daemon/herald.h"

#include <errno.h>
#include <lo/lo.h>
#include <unistd.h>

#include "input/osc/ration.h"
#include "util/clock.h"

#define TOUCH_PERIOD_NS (NS_PER_S / 100)
#define WETNESS_PERIOD_NS (NS_PER_S / 10)

static struct herald_voice *find_voice(struct herald *herald, const struct contact *contact)
{
    for (struct herald_voice *voice = herald->voices; voice < herald->voices + CONTACT_LIMIT; voice++) {
        if (contact->phase == CONTACT_DOWN
                ? !voice->is_taken
                : voice->is_taken && !voice->has_ended && voice->down.id == contact->id)
            return voice;
    }
    return NULL;
}

static void note(void *context, const struct contact *contact)
{
    struct herald *herald = context;
    struct herald_voice *voice = find_voice(herald, contact);
    if (!voice)
        return;
    herald->has_news = true;
    if (contact->phase == CONTACT_DOWN) {
        *voice = (struct herald_voice){.is_taken = true, .down = *contact, .told = *contact};
    } else if (contact->phase == CONTACT_MOVE) {
        voice->latest = *contact;
        voice->has_moved = true;
    } else {
        voice->has_ended = true;
    }
}

/* What the kernel cannot take at once is dropped. */
static void send_numbers(struct herald *herald, const char *address, const char *types, const float *numbers)
{
    lo_message message = lo_message_new();
    for (; *types; types++, numbers++) {
        if (*types == LO_INT32)
            lo_message_add_int32(message, (int32_t)*numbers);
        else
            lo_message_add_float(message, *numbers);
    }
    _Alignas(8) char bytes[128];
    size_t size;
    lo_message_serialise(message, address, bytes, &size);
    lo_message_free(message);
    bool is_sent = sendto(herald->socket, bytes, size, 0, &herald->hearer.any, sizeof herald->hearer) >= 0;
    herald->error = is_sent || errno == EAGAIN ? 0 : errno;
}

static struct vec2 place_of(const struct herald *herald, const struct contact *contact)
{
    struct vec2 sheet_mm = herald->easel->placement.sheet_mm;
    return (struct vec2){clampf(contact->position_mm.x / sheet_mm.x, 0, 1),
                         clampf(contact->position_mm.y / sheet_mm.y, 0, 1)};
}

static float pressure_of(const struct contact *contact)
{
    return contact->pressure > 0 ? contact->pressure : 0.5F;
}

static void tell_down(struct herald *herald, const struct contact *down, float number)
{
    struct vec2 place = place_of(herald, down);
    send_numbers(herald, "/moyun/touch/down", "ifffi",
                 (float[]){number, place.x, place.y, pressure_of(down), down->id < EASEL_FIRST_OWN_ID});
}

static void tell_move(struct herald *herald, struct herald_voice *voice, float number)
{
    const struct contact *latest = &voice->latest;
    struct vec2 place = place_of(herald, latest);
    float elapsed_s = fmaxf((float)seconds_of(latest->time_ns - voice->told.time_ns), 0.004F);
    float widths =
        vec2_distance(latest->position_mm, voice->told.position_mm) / herald->easel->placement.sheet_mm.x;
    send_numbers(herald, "/moyun/touch/move", "iffff",
                 (float[]){number, place.x, place.y, pressure_of(latest), widths / elapsed_s});
    voice->told = *latest;
}

static void tell_touches(struct herald *herald)
{
    for (int i = 0; i < CONTACT_LIMIT; i++) {
        struct herald_voice *voice = &herald->voices[i];
        if (!voice->is_taken)
            continue;
        if (!voice->is_announced)
            tell_down(herald, &voice->down, i);
        if (voice->has_moved)
            tell_move(herald, voice, i);
        if (voice->has_ended)
            send_numbers(herald, "/moyun/touch/up", "i", (float[]){i});
        voice->is_announced = true;
        voice->has_moved = false;
        voice->is_taken = !voice->has_ended;
    }
    herald->has_news = false;
}

/* Neither figure asks anything of the GPU. The count mends a hearer that missed a lift. */
static void tell_state(struct herald *herald)
{
    const struct easel *easel = herald->easel;
    float count = 0;
    for (int i = 0; i < CONTACT_LIMIT; i++)
        count += herald->voices[i].is_taken;
    send_numbers(herald, "/moyun/touches", "i", &count);
    if (!easel->engine)
        return;
    float reach = (float)tile_set_share(&engine_sheet(easel->engine)->wet.active.cells);
    float water = reach > 0 ? (float)sheet_copy_totals(&easel->copy).water : 0;
    send_numbers(herald, "/moyun/wetness", "ff", (float[]){reach, water});
}

bool herald_open(struct herald *herald, struct easel *easel, const char *address, struct problem *problem)
{
    if (!endpoint_parse_with_port(&herald->hearer, address, problem))
        return false;
    herald->socket = endpoint_open_sender(&herald->hearer, problem);
    if (herald->socket < 0)
        return false;
    herald->easel = easel;
    easel->watcher = (struct easel_watcher){note, herald};
    return true;
}

void herald_close(struct herald *herald)
{
    if (!herald->easel)
        return;
    for (int i = 0; i < CONTACT_LIMIT; i++)
        herald->voices[i].has_ended = true;
    tell_touches(herald);
    close(herald->socket);
    herald->easel->watcher = (struct easel_watcher){0};
    *herald = (struct herald){0};
}

int64_t herald_due_ns(const struct herald *herald)
{
    if (!herald->easel)
        return CLOCK_NEVER;
    return sooner(herald->wetness_due_ns, herald->has_news ? herald->told_ns + TOUCH_PERIOD_NS : CLOCK_NEVER);
}

void herald_act(struct herald *herald)
{
    int64_t now_ns = clock_now_ns();
    if (now_ns < herald_due_ns(herald))
        return;
    if (herald->has_news) {
        tell_touches(herald);
        herald->told_ns = now_ns;
    }
    if (now_ns >= herald->wetness_due_ns) {
        tell_state(herald);
        herald->wetness_due_ns = now_ns + WETNESS_PERIOD_NS;
    }
}
