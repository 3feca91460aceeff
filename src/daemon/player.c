#include "daemon/player.h"

/* Four times what 32 fingers send. A denser score falls behind, and holds up no visitor. */
#define EVENTS_PER_FRAME 256

void player_start(struct player *player, struct score *score, struct vec2 sheet_mm, int64_t time_ns,
                  struct player_sink sink)
{
    *player = (struct player){
        .score = *score,
        .sink = sink,
        .shift_ns = score->count ? time_ns - score->events[0].contact.time_ns : 0,
        .page = page_of_sheet(score->sheet_mm.x > 0 ? score->sheet_mm : sheet_mm),
        .sheet_mm = sheet_mm,
    };
    *score = (struct score){0};
}

static void hand_over(void *context, const struct contact *contact)
{
    struct player *player = context;
    player->sink.take(player->sink.context, &(struct stroke_event){STROKE_CONTACT, *contact});
}

void player_stop(struct player *player, int64_t time_ns)
{
    voices_end_all(&player->voices, CONTACT_CANCEL, time_ns, hand_over, player);
    score_finish(&player->score);
    *player = (struct player){0};
}

static void perform(struct player *player, struct stroke_event event)
{
    struct contact *contact = &event.contact;
    contact->time_ns += player->shift_ns;
    drawing_place(contact, player->page, player->sheet_mm);
    if (event.kind != STROKE_CONTACT || voices_assign(&player->voices, contact))
        player->sink.take(player->sink.context, &event);
}

void player_advance(struct player *player, int64_t time_ns)
{
    for (int i = 0; i < EVENTS_PER_FRAME && player_next_ns(player) <= time_ns; i++)
        perform(player, player->score.events[player->next++]);
    if (player->score.events && player->next == player->score.count)
        player_stop(player, time_ns);
}

int64_t player_next_ns(const struct player *player)
{
    const struct score *score = &player->score;
    return player->next < score->count ? score->events[player->next].contact.time_ns + player->shift_ns
                                       : INT64_MAX;
}
