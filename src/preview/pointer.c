#include "preview/pointer.h"

#define MOUSE_ID 0
#define FINGER_ID_BITS 20

static struct vec2 below_caption(const struct pointer *pointer, float x_share, float y_share)
{
    return (struct vec2){x_share, (y_share - pointer->caption_share) / (1 - pointer->caption_share)};
}

static struct sample mouse_sample(const struct pointer *pointer, enum contact_phase phase, int x, int y)
{
    return (struct sample){
        .id = MOUSE_ID,
        .kind = DEVICE_POINTER,
        .phase = phase,
        .position =
            below_caption(pointer, (float)x / pointer->window_size.x, (float)y / pointer->window_size.y),
        .is_eraser = pointer->held_button == SDL_BUTTON_RIGHT,
    };
}

/* Under X11 and Wayland SDL gives every finger a pressure of 1, which means that it does not know. */
static struct sample finger_sample(const struct pointer *pointer, enum contact_phase phase,
                                   const SDL_TouchFingerEvent *finger)
{
    uint32_t panel = (uint32_t)finger->touchId << FINGER_ID_BITS;
    return (struct sample){
        .id = MOUSE_ID + 1 + panel + (uint32_t)finger->fingerId % (1U << FINGER_ID_BITS),
        .kind = DEVICE_PANEL,
        .phase = phase,
        .position = below_caption(pointer, finger->x, finger->y),
    };
}

static bool press(struct pointer *pointer, const SDL_MouseButtonEvent *event, struct sample *sample)
{
    if (pointer->held_button || (event->button != SDL_BUTTON_LEFT && event->button != SDL_BUTTON_RIGHT))
        return false;
    if ((float)event->y < pointer->caption_share * pointer->window_size.y)
        return false;
    pointer->held_button = event->button;
    *sample = mouse_sample(pointer, CONTACT_DOWN, event->x, event->y);
    return true;
}

static bool release(struct pointer *pointer, const SDL_MouseButtonEvent *event, struct sample *sample)
{
    if (event->button != pointer->held_button)
        return false;
    *sample = mouse_sample(pointer, CONTACT_UP, event->x, event->y);
    pointer->held_button = 0;
    return true;
}

bool pointer_sample(struct pointer *pointer, const SDL_Event *event, struct sample *sample)
{
    switch (event->type) {
    case SDL_MOUSEBUTTONDOWN:
        return press(pointer, &event->button, sample);
    case SDL_MOUSEBUTTONUP:
        return release(pointer, &event->button, sample);
    case SDL_MOUSEMOTION:
        *sample = mouse_sample(pointer, CONTACT_MOVE, event->motion.x, event->motion.y);
        return pointer->held_button;
    case SDL_FINGERDOWN:
        *sample = finger_sample(pointer, CONTACT_DOWN, &event->tfinger);
        return true;
    case SDL_FINGERMOTION:
        *sample = finger_sample(pointer, CONTACT_MOVE, &event->tfinger);
        return true;
    case SDL_FINGERUP:
        *sample = finger_sample(pointer, CONTACT_UP, &event->tfinger);
        return true;
    default:
        return false;
    }
}
