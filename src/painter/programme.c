#include "painter/programme.h"

#include <stdlib.h>

#include "painter/painter.h"
#include "painter/portfolio.h"
#include "painter/signature.h"
#include "util/alloc.h"
#include "util/job.h"
#include "util/random.h"

struct programme {
    struct job job;

    /* The thread's alone, while there is one. */
    struct settings settings;
    struct portfolio portfolio;
    struct random random;
    uint32_t seeds[SUBJECT_MARBLING + 1];
    unsigned waiting; /* a bit for each subject that has not had its turn in this round */
    enum subject_kind last;
    struct score score;
};

struct programme *programme_create(uint32_t seed, struct vec2 sheet_mm, struct brush_spec brush)
{
    struct programme *programme = alloc_zeroed(1, sizeof *programme);
    programme->portfolio = (struct portfolio){.sheet_mm = sheet_mm, .brush = brush};
    programme->random = random_seeded(seed, 0xa77ac7);
    for (size_t i = 0; i < LENGTH(programme->seeds); i++)
        programme->seeds[i] = random_next(&programme->random);
    return programme;
}

void programme_destroy(struct programme *programme)
{
    job_wait(&programme->job);
    score_finish(&programme->score);
    portfolio_finish(&programme->portfolio);
    free(programme);
}

/* Each has one turn in a round, and none has two in a row. */
static enum subject_kind draw_subject(struct programme *programme)
{
    for (;;) {
        if (!(programme->waiting & ~(1U << programme->last)))
            programme->waiting = (2U << SUBJECT_DRAWINGS) - (1U << SUBJECT_BAMBOO);
        enum subject_kind subject = SUBJECT_BAMBOO + random_below(&programme->random, SUBJECT_DRAWINGS);
        if (subject != programme->last && programme->waiting & 1U << subject) {
            programme->waiting &= ~(1U << subject);
            return subject;
        }
    }
}

static bool try_subject(struct programme *programme, enum subject_kind subject)
{
    if (subject == SUBJECT_DRAWINGS)
        return portfolio_read_next(&programme->portfolio, &programme->settings, &programme->score);
    /* Successive seeds have different layouts. */
    painter_compose_subject(subject, programme->seeds[subject]++, programme->portfolio.sheet_mm,
                            score_add_contact, &programme->score);
    return true;
}

/* A curator's drawing is not the painter's to sign. */
static void sign(struct programme *programme)
{
    struct signature place = signature_place(&programme->score, programme->portfolio.sheet_mm);
    struct contact contact = {
        .time_ns = score_end_ns(&programme->score) + 2 * NS_PER_S,
        .position_mm = place.centre_mm,
        .brush = {TOOL_SEAL, .width_mm = fminf(place.side_mm, programme->settings.seal.size_mm)}};
    score_add_contact(&programme->score, &contact);
    contact.phase = CONTACT_UP;
    score_add_contact(&programme->score, &contact);
}

static void prepare(void *context)
{
    struct programme *programme = context;
    enum subject_kind subject = painter_subject(&programme->settings);
    score_finish(&programme->score);
    while (subject == SUBJECT_ANY || !try_subject(programme, subject))
        subject = draw_subject(programme);
    if (subject < SUBJECT_DRAWINGS && programme->settings.seal.size_mm > 0)
        sign(programme);
    programme->last = subject;
}

bool programme_begin(struct programme *programme, const struct settings *settings)
{
    if (job_is_running(&programme->job))
        return false;
    programme->settings = *settings;
    job_start(&programme->job, prepare, programme);
    return true;
}

const struct score *programme_take(struct programme *programme)
{
    return job_is_running(&programme->job) ? NULL : &programme->score;
}
