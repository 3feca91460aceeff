#include "input/score.h"

#include <stdlib.h>

#include "util/alloc.h"

static void add(struct score *score, const struct stroke_event *event)
{
    if (score->count == score->room) {
        score->room = 2 * score->room + 256;
        score->events = alloc_resize(score->events, score->room, sizeof *score->events);
    }
    score->events[score->count++] = *event;
}

void score_add_contact(void *score, const struct contact *contact)
{
    add(score, &(struct stroke_event){.kind = STROKE_CONTACT, .contact = *contact});
}

int64_t score_end_ns(const struct score *score)
{
    return score->count ? score->events[score->count - 1].contact.time_ns : 0;
}

static bool has_room(const struct score *score, int64_t touched_ns, struct problem *problem)
{
    if (score->count == SCORE_EVENT_LIMIT)
        return problem_refuse(problem, "more than %d events; split the file", SCORE_EVENT_LIMIT);
    if (touched_ns > NS_PER_S * 3600 * SCORE_TOUCH_LIMIT_H)
        return problem_refuse(problem,
                              "the sheet is touched for more than %d hours; are the times in seconds?",
                              SCORE_TOUCH_LIMIT_H);
    return true;
}

bool score_read(struct score *score, struct stroke_reader *reader, struct problem *problem)
{
    score->sheet_mm = reader->sheet_mm;
    score->picture_width_px = reader->picture_width_px;
    score->picture_height_px = reader->picture_height_px;
    int64_t touched_ns = 0;
    bool is_touched = false;
    for (struct stroke_event event; stroke_reader_next(reader, &event, problem);) {
        if (event.kind == STROKE_END)
            return true;
        if (is_touched)
            touched_ns += event.contact.time_ns - score_end_ns(score);
        if (!has_room(score, touched_ns, problem)) {
            lines_locate(&reader->lines, problem);
            return false;
        }
        add(score, &event);
        is_touched = reader->down.count > 0;
    }
    return false;
}

void score_finish(struct score *score)
{
    free(score->events);
    *score = (struct score){0};
}
