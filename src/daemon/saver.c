/*
 * A stroke is on the disk within 30 seconds: 20 of waiting for more, at most 5 of collecting it from the GPU
 * a batch at a time, and the rest for the disk.
 */
#include "daemon/saver.h"

#include "util/clock.h"

#define SAVE_PERIOD_NS (20 * NS_PER_S)
#define COLLECTING_LIMIT_NS (5 * NS_PER_S)
#define ROUND_PERIOD_NS (2 * NS_PER_S)
#define QUIET_NS (600 * NS_PER_S) /* in which the allowance regains a whole sheet of changes */
#define DRYING_TIMES 5            /* in which the deepest pool is gone */

void saver_open(struct saver *saver, struct easel *easel)
{
    *saver = (struct saver){.easel = easel, .save_due_ns = CLOCK_NEVER};
    sheet_copy_finish(&easel->copy);
    archive_open(&saver->archive, &easel->copy);
    if (easel->copy.is_unsaved) /* what was rescued from a damaged file */
        saver_save_now(saver);
    easel_restore(easel);
}

void saver_reopen(struct saver *saver)
{
    if (*saver->archive.finding.text || saver->wants_exact)
        return; /* the file is gone, or somebody awaits a save */
    archive_close(&saver->archive);
    sheet_clear(engine_sheet(saver->easel->engine));
    saver_open(saver, saver->easel);
}

static void write_copy(struct saver *saver, int64_t now_ns, enum fidelity fidelity)
{
    int64_t running_s = (now_ns - saver->easel->placement.epoch_ns) / NS_PER_S;
    archive_save(&saver->archive, &saver->easel->copy, (uint16_t)running_s, fidelity);
}

/* Ink that has not changed has still aged. */
void saver_close(struct saver *saver)
{
    struct easel *easel = saver->easel;
    if (!easel)
        return;
    saver_wait(saver);
    if (easel->engine)
        easel_leave_gpu(easel, false);
    if (easel->copy.is_unsaved || !sheet_copy_is_blank(&easel->copy))
        write_copy(saver, clock_now_ns(), FIDELITY_EXACT);
    archive_close(&saver->archive);
    *saver = (struct saver){0};
}

void saver_wait(struct saver *saver)
{
    archive_wait(&saver->archive);
}

uint64_t saver_save_now(struct saver *saver)
{
    saver->save_due_ns = 0;
    saver->wants_exact = true;
    return saver->saves_begun + 1;
}

static void plan_save(struct saver *saver, int64_t from_ns)
{
    if (from_ns + SAVE_PERIOD_NS < saver->save_due_ns)
        saver->save_due_ns = from_ns + SAVE_PERIOD_NS;
}

static void begin_round(struct saver *saver, int64_t now_ns)
{
    saver->round_began_ns = now_ns;
    saver->was_moving = false;
    if (saver->easel->engine)
        copier_begin_round(&saver->easel->copier);
}

/* The last one comes as soon as the sheet is dry. */
static bool round_is_due(struct saver *saver, int64_t now_ns)
{
    const struct easel *easel = saver->easel;
    bool is_moving = easel->engine && !engine_is_still(easel->engine);
    saver->was_moving |= is_moving;
    return !copier_is_busy(&easel->copier) &&
           (now_ns >= saver->round_began_ns + ROUND_PERIOD_NS || (saver->was_moving && !is_moving));
}

/* Water that is still there long after the last visitor is the exhibit's own. */
static bool work_is_drying(const struct easel *easel, int64_t now_ns)
{
    return easel->engine && !engine_is_still(easel->engine) && easel->worked_ns &&
           seconds_of(now_ns - easel->worked_ns) < DRYING_TIMES * easel->settings->paper.drying_s;
}

static void begin_save(struct saver *saver, int64_t now_ns)
{
    saver->phase = SAVER_COLLECTING;
    saver->saves_begun++;
    saver->save_began_ns = now_ns;
    saver->save_due_ns = CLOCK_NEVER;
    saver->is_exact = saver->wants_exact;
    saver->wants_exact = false;
    if (work_is_drying(saver->easel, now_ns))
        plan_save(saver, now_ns);
    if (saver->easel->engine && saver->is_exact)
        easel_flush(saver->easel);
    if (saver->easel->engine)
        engine_report_changes(saver->easel->engine, saver->is_exact);
    begin_round(saver, now_ns);
}

static void end_save(struct saver *saver, int64_t now_ns)
{
    saver->phase = SAVER_RESTING;
    saver->saves_ended++;
    allowance_spend(&saver->allowance, saver->archive.bytes_written - saver->bytes_spent);
    saver->bytes_spent = saver->archive.bytes_written;
    if (*saver->archive.failure.text)
        plan_save(saver, now_ns);
    else if (saver->easel->copy.is_unsaved) /* it was coarse */
        plan_save(saver, now_ns + QUIET_NS);
}

static enum fidelity choose_fidelity(struct saver *saver, int64_t now_ns)
{
    if (now_ns - saver->easel->worked_ns > QUIET_NS && saver->save_due_ns == CLOCK_NEVER)
        return FIDELITY_ROUNDED;
    return allowance_grant(&saver->allowance, now_ns, saver->save_due_ns == CLOCK_NEVER);
}

/* Where frames are very slow, a batch for each would take too long. */
static void collect(struct saver *saver, int64_t now_ns)
{
    struct easel *easel = saver->easel;
    bool is_overdue = now_ns - saver->save_began_ns > COLLECTING_LIMIT_NS;
    if (is_overdue && copier_is_busy(&easel->copier))
        copier_catch_up(&easel->copier, &easel->copy);
    if (!is_overdue && copier_is_busy(&easel->copier))
        return;
    saver->phase = SAVER_WRITING;
    if (saver->is_exact)
        write_copy(saver, now_ns, FIDELITY_EXACT);
    else if (easel->copy.is_unsaved || *saver->archive.failure.text)
        write_copy(saver, now_ns, choose_fidelity(saver, now_ns));
}

void saver_act(struct saver *saver, int64_t now_ns)
{
    struct easel *easel = saver->easel;
    if (easel && easel->worked_ns && easel->worked_ns >= saver->save_began_ns)
        plan_save(saver, easel->worked_ns);
    if (!easel || !archive_is_idle(&saver->archive))
        return;
    if (saver->phase == SAVER_WRITING)
        end_save(saver, now_ns);
    if (saver->phase == SAVER_RESTING && now_ns >= saver->save_due_ns)
        begin_save(saver, now_ns);
    else if (round_is_due(saver, now_ns))
        begin_round(saver, now_ns);
    copier_step(&easel->copier, &easel->copy);
    if (saver->phase == SAVER_COLLECTING)
        collect(saver, now_ns);
}

bool saver_is_busy(const struct saver *saver)
{
    return saver->easel &&
           (saver->phase != SAVER_RESTING || saver->wants_exact || copier_is_busy(&saver->easel->copier));
}
