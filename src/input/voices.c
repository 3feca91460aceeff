#include "input/voices.h"

bool voices_assign(struct voices *voices, struct contact *contact)
{
    bool lands = contact->phase == CONTACT_DOWN;
    for (uint32_t i = 0; i < CONTACT_LIMIT; i++) {
        struct voice *voice = &voices->at[i];
        if (lands ? !voice->is_down : voice->is_down && voice->score_id == contact->id) {
            *voice = (struct voice){lands || contact->phase == CONTACT_MOVE, contact->id};
            contact->id = VOICES_FIRST_ID + i;
            return true;
        }
    }
    return false;
}

void voices_end_all(struct voices *voices, enum contact_phase phase, int64_t time_ns,
                    contact_handler *handler, void *context)
{
    for (uint32_t i = 0; i < CONTACT_LIMIT; i++) {
        if (!voices->at[i].is_down)
            continue;
        voices->at[i].is_down = false;
        handler(context, &(struct contact){.id = VOICES_FIRST_ID + i, .phase = phase, .time_ns = time_ns});
    }
}
