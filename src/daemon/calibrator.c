#include "daemon/calibrator.h"

#include "input/device/calibration.h"
#include "input/device/placement.h"
#include "util/log.h"

/* No touch prolongs either, so visitors get their sheet back if the technician walks away. */
#define TARGETS_NS (120 * NS_PER_S)
#define TRIAL_NS (30 * NS_PER_S)

const char *calibration_phase_name(enum calibration_phase phase)
{
    static const char *const names[] = {"none", "targets", "trial", "done", "failed"};
    return names[phase];
}

bool calibrator_is_active(const struct calibrator *calibrator)
{
    return calibrator->status.phase == CALIBRATION_TARGETS || calibrator->status.phase == CALIBRATION_TRIAL;
}

static void ask_for_target(struct calibrator *calibrator, const char *preface)
{
    targets_draw(&calibrator->slate, calibrator->done);
    problem_describe(&calibrator->status.news, "%stouch the red dot in target %d of %d", preface,
                     calibrator->done + 1, TARGET_COUNT);
}

void calibrator_start(struct calibrator *calibrator, const struct output *output, int64_t now_ns)
{
    slate_finish(&calibrator->slate);
    *calibrator =
        (struct calibrator){.status.phase = CALIBRATION_TARGETS, .deadline_ns = now_ns + TARGETS_NS};
    slate_init(&calibrator->slate, output);
    ask_for_target(calibrator, "");
}

void calibrator_stop(struct calibrator *calibrator, const char *reason)
{
    if (!calibrator_is_active(calibrator))
        return;
    bool is_stored = calibrator->status.phase == CALIBRATION_TRIAL;
    calibrator->status.phase = is_stored ? CALIBRATION_DONE : CALIBRATION_FAILED;
    problem_describe(&calibrator->status.news, "%s", is_stored ? "the calibration is stored" : reason);
    slate_finish(&calibrator->slate);
}

static void conclude(struct calibrator *calibrator, struct source *source, int64_t now_ns)
{
    struct affine map;
    if (!calibration_fit(calibrator->touches, targets, TARGET_COUNT, &map)) {
        calibrator->done = 0;
        ask_for_target(calibrator, "those touches do not agree, so once more: ");
    } else if (!source_calibrate(source, &map)) {
        calibrator_stop(calibrator,
                        "the calibration cannot be stored, and lasts only until a restart; see the log");
    } else {
        log_info("calibrated %s", source->device.name);
        calibrator->status.phase = CALIBRATION_TRIAL;
        calibrator->deadline_ns = now_ns + TRIAL_NS;
        targets_draw(&calibrator->slate, TARGET_COUNT);
        problem_describe(&calibrator->status.news, "%s is calibrated; draw to try it", source->device.name);
    }
}

/* A touch counts where it lifts, so a finger may slide onto the dot. */
static void aim(struct calibrator *calibrator, struct source *source, const struct sample *sample)
{
    if (sample->phase == CONTACT_DOWN && !calibrator->is_pressed &&
        (calibrator->done == 0 || sample->serial == calibrator->serial)) {
        calibrator->is_pressed = true;
        calibrator->contact_id = sample->id;
        calibrator->serial = sample->serial;
    }
    if (!calibrator->is_pressed || sample->id != calibrator->contact_id)
        return;
    calibrator->is_pressed = sample->phase == CONTACT_DOWN || sample->phase == CONTACT_MOVE;
    if (calibrator->is_pressed)
        calibrator->touches[calibrator->done] = sample->position;
    else if (sample->phase == CONTACT_UP && ++calibrator->done == TARGET_COUNT)
        conclude(calibrator, source, sample->time_ns);
    else
        ask_for_target(calibrator, "");
}

void calibrator_take(struct calibrator *calibrator, struct source *source, const struct sample *sample)
{
    if (sample->kind == DEVICE_MOUSE)
        return;
    if (calibrator->status.phase == CALIBRATION_TARGETS)
        aim(calibrator, source, sample);
    else
        targets_draw_touch(&calibrator->slate, placement_calibrate(&source->calibration, sample).position,
                           sample->phase);
}
