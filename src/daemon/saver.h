#pragma once

#include "daemon/easel.h"
#include "store/allowance.h"
#include "store/archive.h"

/*
 * Keeps the easel's copy fresh, in case the GPU is lost, and saves it soon after visitors have worked. What
 * the exhibit does by itself causes no write, and goes along with the next one. All zeros does nothing.
 */
struct saver {
    struct easel *easel; /* borrowed */
    struct archive archive;
    struct allowance allowance;
    int64_t bytes_spent; /* of those that the archive wrote */
    enum { SAVER_RESTING, SAVER_COLLECTING, SAVER_WRITING } phase;
    int64_t round_began_ns;
    bool was_moving;     /* since then */
    int64_t save_due_ns; /* CLOCK_NEVER if none is */
    int64_t save_began_ns;
    bool wants_exact, is_exact; /* the next save, and the one under way */
    uint64_t saves_begun, saves_ended;
};

/* Puts the saved sheet on an easel that was just set up. */
void saver_open(struct saver *saver, struct easel *easel);

/* Puts the file's sheet in place of the easel's once more. */
void saver_reopen(struct saver *saver);

/* Saves whatever is on the sheet, and waits for that. */
void saver_close(struct saver *saver);

/* Call it about once a second, and at a frame's pace while it is busy. It does not wait for GPU or disk. */
void saver_act(struct saver *saver, int64_t now_ns);
bool saver_is_busy(const struct saver *saver);

/* Call before anything else changes the easel's copy. */
void saver_wait(struct saver *saver);

/* The save has ended once `saves_ended` reaches the result. */
uint64_t saver_save_now(struct saver *saver);
