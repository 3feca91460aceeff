#include "stage.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "settings/value.h"

struct steward stage;

static void make_quick(const void *context, struct settings *settings)
{
    (void)context;
    const char *const quick[] = {"display.card=./card[0-9]", "paper.breathing=0", "paper.drying_s=1",
                                 "paper.width_mm=100", "sim.lattice_width=32"};
    for (size_t i = 0; i < LENGTH(quick); i++)
        assert_true(settings_assign(settings, quick[i], &(struct problem){0}));
}

int stage_enter(void **state)
{
    memset(&fake, 0, sizeof fake);
    memset(&stage, 0, sizeof stage);
    fake.now_ns = 1000 * NS_PER_S;
    char folder[PATH_MAX];
    if (scratch_enter(state) != 0 || !realpath(".", folder))
        return -1;
    setenv("STATE_DIRECTORY", folder, true);
    setenv("CACHE_DIRECTORY", folder, true);
    setenv("RUNTIME_DIRECTORY", folder, true);
    stage.source = (struct settings_source){STAGE_CONFIG, make_quick, NULL};
    settings_init(&stage.settings);
    stage.settings.wells.edges = WELLS_NONE;
    stage.settings.brush.variety = stage.settings.exhibit.fade_s = stage.settings.attract.after_s = 0;
    make_quick(NULL, &stage.settings);
    return show_init(&stage.show, &stage.settings, NULL) ? 0 : -1;
}

int stage_leave(void **state)
{
    stage_stop();
    if (getenv("SHOW_LOG"))
        fputs(fake.log, stderr);
    return scratch_leave(state);
}

void stage_stop(void)
{
    show_finish(&stage.show);
    memset(&stage.show, 0, sizeof stage.show);
    for (int i = 0; i < FAKE_FRAMEBUFFERS; i++)
        assert_null(fake.framebuffers[i]);
}

void stage_crash(void)
{
    if (stage.show.saver.easel)
        archive_close(&stage.show.saver.archive);
    stage.show.saver.easel = NULL;
    stage_stop();
}

void stage_start(void)
{
    assert_true(show_init(&stage.show, &stage.settings, NULL));
    plug_device(PANEL, DEVICE_PANEL);
    pass(100 * MS);
}

void set(const char *assignment)
{
    assert_true(settings_assign(&stage.settings, assignment, &(struct problem){0}));
    assert_true(show_apply_settings(&stage.show));
}

void plug_screen(struct fake_card *card, int screen, int width_px, int height_px)
{
    card->screens[screen].width_px = width_px;
    card->screens[screen].height_px = height_px;
}

void deliver(struct seat_event event)
{
    fake.events[fake.event_count++] = event;
    show_read_input(&stage.show);
}

void plug_device(uint32_t serial, enum device_kind kind)
{
    deliver((struct seat_event){SEAT_DEVICE_ADDED,
                                .device = {.serial = serial, .kind = kind, .name = "A/b # \n"}});
}

void touch(enum contact_phase phase, struct vec2 place)
{
    deliver((struct seat_event){SEAT_SAMPLE, .sample = {.serial = PANEL,
                                                        .kind = DEVICE_PANEL,
                                                        .phase = phase,
                                                        .time_ns = fake.now_ns,
                                                        .position = place}});
}

void pass(int64_t duration_ns)
{
    int64_t end_ns = fake.now_ns + duration_ns;
    for (int64_t due_ns; (due_ns = show_due_ns(&stage.show)) <= end_ns && fake.now_ns <= end_ns;) {
        fake.now_ns = (due_ns > fake.now_ns ? due_ns : fake.now_ns) + NS_PER_US;
        assert_true(show_act(&stage.show));
        show_read_flip(&stage.show);
        saver_wait(&stage.show.saver); /* the disk does not keep the fake's time */
    }
    fake.now_ns = end_ns > fake.now_ns ? end_ns : fake.now_ns;
}

void pass_until_still(void)
{
    for (int rounds = 0; show_activity(&stage.show) == ACTIVITY_PAINTING; rounds++) {
        assert_true(rounds < 600);
        pass(100 * MS);
    }
}

void paint_blot(struct vec2 place)
{
    touch(CONTACT_DOWN, place);
    pass(200 * MS);
    touch(CONTACT_UP, place);
    pass_until_still();
}

struct fake_card *start_blank(void)
{
    struct fake_card *card = fake_add_card(0);
    plug_screen(card, 0, 96, 64);
    plug_device(PANEL, DEVICE_PANEL);
    pass(100 * MS);
    return card;
}

struct fake_card *start_painted(void)
{
    struct fake_card *card = start_blank();
    paint_blot(BLOT);
    assert_true(shows_painting(card, 0));
    return card;
}

struct show_status status(void)
{
    struct show_status status;
    show_get_status(&stage.show, &status);
    return status;
}

/* Negative on a dark screen. */
static int green_at(const struct fake_card *card, int screen, struct vec2 place)
{
    const struct gbm_bo *picture = fake_picture(card, screen);
    if (!picture)
        return -1;
    int x = (int)(place.x * picture->width_px);
    int y = (int)((1 - place.y) * picture->height_px);
    return picture->rgba[4 * (y * picture->width_px + x) + 1];
}

bool has_ink(const struct fake_card *card, int screen, struct vec2 place)
{
    return green_at(card, screen, place) > 0 && green_at(card, screen, place) < 160;
}

bool has_paper(const struct fake_card *card, int screen, struct vec2 place)
{
    return green_at(card, screen, place) > 200;
}

bool shows_painting(const struct fake_card *card, int screen)
{
    return has_ink(card, screen, BLOT) && has_paper(card, screen, (struct vec2){1 - BLOT.x, BLOT.y}) &&
           has_paper(card, screen, (struct vec2){BLOT.x, 1 - BLOT.y});
}

uint32_t picture_hash(const struct fake_card *card)
{
    const struct gbm_bo *picture = fake_picture(card, 0);
    assert_non_null(picture);
    uint32_t hash = 0;
    for (int i = 0; i < 4 * picture->width_px * picture->height_px; i++)
        hash = 16777619 * hash ^ picture->rgba[i];
    return hash;
}
