#include "brush/brushes.h"

static bool owner_is_taken(const struct brushes *brushes, int owner)
{
    for (int i = 0; i < brushes->count; i++) {
        if (brushes->strokes[i].dab.owner == owner)
            return true;
    }
    return false;
}

/* The mark that has lain unused the longest is the likeliest to have dried away. */
static int next_owner(struct brushes *brushes)
{
    int tries = OWNER_LIMIT;
    do
        brushes->last_owner = brushes->last_owner % OWNER_LIMIT + 1;
    while (--tries && owner_is_taken(brushes, brushes->last_owner));
    return brushes->last_owner;
}

struct random brushes_next_chance(struct brushes *brushes)
{
    return random_seeded(~brushes->seed, brushes->begun++);
}

static void begin(struct brushes *brushes, const struct contact *contact)
{
    bool paints = contact->brush.tool == TOOL_BRUSH || contact->brush.tool == TOOL_WASH;
    if (!paints || brushes->count == CONTACT_LIMIT)
        return;
    stroke_begin(&brushes->strokes[brushes->count], contact, next_owner(brushes),
                 brushes_next_chance(brushes), brushes->sink);
    brushes->count++;
}

static struct stroke *find(struct brushes *brushes, uint32_t id)
{
    for (int i = 0; i < brushes->count; i++) {
        if (brushes->strokes[i].finger.id == id)
            return &brushes->strokes[i];
    }
    return NULL;
}

void brushes_take(struct brushes *brushes, const struct contact *contact)
{
    struct stroke *stroke = find(brushes, contact->id);
    if (stroke && contact->phase == CONTACT_MOVE) {
        stroke_move(stroke, contact);
    } else if (stroke) {
        stroke_end(stroke, contact);
        *stroke = brushes->strokes[--brushes->count];
    }
    if (contact->phase == CONTACT_DOWN)
        begin(brushes, contact);
}

void brushes_wait(struct brushes *brushes, int64_t time_ns)
{
    for (int i = 0; i < brushes->count; i++)
        stroke_wait(&brushes->strokes[i], time_ns);
}
